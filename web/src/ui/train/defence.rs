//! Seeing danger in the player's own games: what is threatened, and whether a move is safe.

use super::desk::{Desk, Mood, Speech, plain};
use super::{cards::line_of, exercise::Exercise, quota, task::Task};
use crate::browser::{engine::EngineError, fresh_random, now_ms, sound};
use crate::model::text;
use crate::ui::states::{Empty, Failure, Loading};
use crate::ui::{context, controls::is_fresh, icon::icons, searching, task};
use leptos::prelude::*;
use whiteout_core::{GameLine, Move, Position};
use whiteout_game::coach::{Family, Mark, Remark, Role, Tone};
use whiteout_game::{san, tree::Game};
use whiteout_library::cards::Card;

/// A sound move is looked for among so many of the player's moves before the error.
const EARLIER_MOVES: usize = 3;

#[derive(Clone)]
struct Safety {
    position: Position,
    last_move: Option<Move>,
    mv: Move,
    is_safe: bool,
    remark: Remark,
}

#[derive(Clone)]
enum Question {
    Threat(Task),
    Safety(Box<Safety>),
}

#[derive(Clone)]
enum Dealt {
    Loading,
    NoneLeft,
    Failed(EngineError),
    Question(Card, Question),
}

/// `line` ends with the player's error. The answer to the question whether a move is safe is as often yes as no.
async fn question(line: GameLine, opponent: &str) -> Result<Option<Question>, EngineError> {
    let game = Game::from_line(&line);
    let nodes: Vec<_> = std::iter::once(Game::ROOT).chain(game.main_line()).collect();
    let (review, plies) = (RwSignal::new(searching::blank_review(game)), line.moves().len());
    let (before, position) = (nodes[plies - 1], line.positions()[plies - 1]);
    searching::answer(review, |review| review.pending_threat(before), &|_| ()).await?;
    let threat = review.read_untracked().threatened_move(before);
    if let (Some(threat), Some(passed), Some(last)) = (threat, position.after_pass(), plies.checked_sub(2)) {
        let context = format!(
            "{opponent} has just played {}.",
            san::write_line(&line.positions()[last], &line.moves()[last..=last])
        );
        return Ok(Some(Question::Threat(Task::show_threat(passed, threat, context))));
    }
    let wants_safe = fresh_random().below(2) == 0;
    let earlier = (1..=plies).rev().step_by(2).skip(1).take(if wants_safe { EARLIER_MOVES } else { 0 });
    for ply in earlier.chain([plies]) {
        let Some(verdict) = searching::verdict(review, nodes[ply]).await? else { continue };
        let is_struck = verdict
            .reasons
            .iter()
            .any(|reason| reason.role == Role::Allowed && reason.kind.family() == Family::Tactics);
        if if ply == plies { is_struck } else { !is_struck && verdict.is_as_good() } {
            let (position, mv) = (line.positions()[ply - 1], line.moves()[ply - 1]);
            let last_move = line.moves()[..ply - 1].last().copied();
            let remark = verdict.refutation.unwrap_or(verdict.remark);
            return Ok(Some(Question::Safety(Box::new(Safety {
                position,
                last_move,
                mv,
                is_safe: !is_struck,
                remark,
            }))));
        }
    }
    Ok(None)
}

async fn deal(cards: StoredValue<Vec<Card>>) -> Dealt {
    while let Some(card) = cards.try_update_value(Vec::pop).flatten() {
        let Some(line) = line_of(&card).await else { continue };
        match question(line, &card.opponent).await {
            Ok(Some(question)) => return Dealt::Question(card, question),
            Ok(None) => {}
            Err(error) => return Dealt::Failed(error),
        }
    }
    Dealt::NoneLeft
}

/// With a `quota`, it is a step of today's session, of so many positions.
#[component]
pub fn DefenceScreen(quota: Option<usize>) -> impl IntoView {
    let library = context::library();
    let all = library.catalog.read_untracked().defences(&library.profile.read_untracked(), now_ms());
    let is_empty = all.is_empty();
    let cards = StoredValue::new(all.into_iter().rev().map(|entry| entry.0).collect::<Vec<_>>());
    let ((turn, next), dealt) = (quota::turns(quota), RwSignal::new(Dealt::Loading));
    task::follow(move || {
        turn.track();
        dealt.set(Dealt::Loading);
        async move { dealt.set(deal(cards).await) }
    });
    move || {
        match dealt.get() {
        Dealt::Loading => view! { <Loading text="Finding a position in your games…" /> }.into_any(),
        Dealt::Failed(error) => view! {
            <Failure title="No position could be set" text=error.to_string()><button class="primary" on:click=move |_| turn.notify()>"Try again"</button></Failure>
        }.into_any(),
        Dealt::NoneLeft => view! {
            <main class="page">
                <h1>"Defence"</h1>
                <Empty icon=icons::LuShield title=if is_empty { "No positions yet" } else { "That was the last one" } text="These come from the moments in your reviewed games when you overlooked a blow.">
                    <a class="button primary" href="#/library">"Fetch your games"</a>
                    <a class="button" href="#/train">"Other training"</a>
                </Empty>
            </main>
        }.into_any(),
        Dealt::Question(card, question) => untrack(|| {
            let aside = RwSignal::new(format!("Against {}", card.opponent));
            let on_result = Callback::new(move |solved| {
                let card = card.clone();
                library.run(async move |store, profile| {
                    let days = store.record_defence(&profile, &card, solved).await?.days_from(now_ms());
                    aside.try_set(format!("Comes back in {}", text::count(days, "day")));
                    Ok(())
                });
            });
            match question {
                Question::Threat(task) => view! { <Exercise title="Defence".to_string() task on_result next=("Next", next) aside /> }.into_any(),
                Question::Safety(safety) => view! { <IsItSafe safety=*safety on_result next aside /> }.into_any(),
            }
        }),
    }
    }
}

#[component]
fn IsItSafe(
    safety: Safety,
    on_result: Callback<bool>,
    next: Callback<()>,
    aside: RwSignal<String>,
) -> impl IntoView {
    let Safety { position, last_move, mv, is_safe, remark } = safety;
    let prompt = format!(
        "You are thinking of {}. Look at every check, capture and threat that it allows.",
        san::write_line(&position, &[mv])
    );
    let asking = Remark { marks: vec![Mark::of_move(mv, Tone::Note)], ..plain(prompt) };
    let speech = RwSignal::new(Speech { mood: Mood::Neutral, heading: "Is this move safe?", remark: asking });
    let is_answered = Memo::new(move |_| speech.read().mood != Mood::Neutral);
    let answer = Callback::new(move |says_safe: bool| {
        let is_right = says_safe == is_safe;
        let heading =
            [["No, it is not safe", "No, it is safe"], ["Right: it is not safe", "Right: it is safe"]]
                [usize::from(is_right)][usize::from(is_safe)];
        context::sound(if is_right { sound::SUCCESS } else { sound::FAILURE });
        speech.set(Speech {
            mood: if is_right { Mood::Right } else { Mood::Wrong },
            heading,
            remark: remark.clone(),
        });
        on_result.run(is_right);
    });
    let shown = Signal::derive(move || {
        if is_answered.get() { (position.after(mv), Some(mv)) } else { (position, last_move) }
    });
    view! {
        <Desk title="Defence".to_string() aside shown bottom=position.side_to_move() is_open=false.into() on_move=Callback::new(drop) speech>
            <div class="actions" class:fresh=is_fresh(move || is_answered.track())>
                <button hidden=is_answered on:click=move |_| answer.run(false)>"Not safe"</button>
                <button hidden=is_answered on:click=move |_| answer.run(true)>"Safe"</button>
                <button class="primary" hidden=move || !is_answered.get() on:click=move |_| next.run(())>"Next"</button>
            </div>
        </Desk>
    }
}
