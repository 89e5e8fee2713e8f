//! What the coach says during a game.

use super::aids::{Aids, Question};
use super::state::State;
use crate::model::guide::HINTS;
use crate::model::move_list::move_name;
use crate::ui::coach::{DemoButtons, Overlay, Speech, SpeechView};
use crate::ui::context::settings;
use leptos::prelude::*;
use whiteout_game::coach::{Remark, Text};
use whiteout_game::contest::Contest;
use whiteout_game::review::Class;

/// The answer to the player's question, and otherwise the word on their last move. `None` if it is not wanted.
pub fn speech(state: State, aids: Aids) -> Option<Speech> {
    match aids.question.get() {
        Question::None => settings().read().coach.then(|| comment(state, aids)),
        Question::Hint(step) => Some(hint(aids, step)),
        Question::Threat => {
            let (review, node) = (aids.review.read(), aids.node.get());
            let asking = Speech::plain("What is the threat?", "Looking…");
            Some(match review.threat(node).filter(|_| review.pending_threat(node).is_empty()) {
                Some(remark) => Speech { remark, ..asking },
                None => asking.pending(),
            })
        }
    }
}

fn hint(aids: Aids, step: usize) -> Speech {
    let asking = Speech::plain(format!("Hint {} of {HINTS}", step + 1), "Looking…");
    let Some(verdict) = aids.hint.get() else { return asking.pending() };
    let mut remark = verdict.hints[step].clone();
    if step + 1 == HINTS {
        remark.text = Text::join([remark.text, verdict.remark.text], " ");
        remark.demos = verdict.remark.demos;
    }
    Speech { remark, ..asking }
}

fn comment(state: State, aids: Aids) -> Speech {
    let (review, shown) = (aids.review.read(), aids.node.get());
    let (player, is_live) = (state.contest.read().player, state.browsing.read().is_none());
    // The word on the engine's last move would give the answer to it away.
    let is_subject = |node: &_| !is_live || review.game[*node].position.side_to_move() != player;
    let Some(node) =
        review.game.ancestors(shown).find(is_subject).filter(|&node| review.game[node].mv.is_some())
    else {
        return Speech::plain(
            "Coach",
            "I will say a word on each of your moves. The settings can switch me off.",
        );
    };
    let name = move_name(&review.game, node);
    let Some(verdict) = review.verdict(node) else {
        return Speech::plain(name, "Looking at this move…").pending();
    };
    let mut remark = verdict.remark;
    if node != shown {
        // They were for the position before the reply.
        remark.marks.clear();
        if matches!(review.class(shown), Some(Class::Mistake | Class::Blunder)) {
            let chance = Text::from("The reply was an error: look for your chance.".to_string());
            remark = Remark { text: Text::join([remark.text, chance], " "), ..remark };
        }
    }
    Speech {
        class: Some(verdict.class),
        heading: format!("{name} · {}", verdict.class.title()),
        aside: String::new(),
        remark,
        is_pending: !verdict.is_final,
    }
}

#[component]
pub fn Coach(state: State, aids: Aids, speech: Memo<Option<Speech>>, overlay: Overlay) -> impl IntoView {
    let is_shown = Memo::new(move |_| speech.read().is_some());
    let speech = Memo::new(move |_| speech.get().unwrap_or_default());
    let offers_retreat = Memo::new(move |_| {
        matches!(speech.read().class, Some(Class::Blunder | Class::Miss)) && state.browsing.read().is_none()
    });
    let may_ask = move || settings().read().hints && state.is_own_turn();
    let threat = move || {
        view! { <button disabled=move || !may_ask() hidden=move || !settings().read().hints on:click=move |_| aids.question.set(Question::Threat)>"What is the threat?"</button> }
    };
    view! {
        <Show when=move || is_shown.get()>
            <div class="coach">
                <SpeechView speech overlay />
                <DemoButtons overlay>
                    <Show when=move || offers_retreat.get() fallback=threat>
                        <button class="primary" on:click=move |_| state.change(Contest::take_back)>"Take it back"</button>
                    </Show>
                </DemoButtons>
            </div>
        </Show>
    }
}
