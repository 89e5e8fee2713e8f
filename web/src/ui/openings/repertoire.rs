//! The repertoire for one colour: what is due, what it lacks, and the games that left it.

use super::own_band;
use crate::browser::{files, now_ms};
use crate::model::{route::Route, text};
use crate::ui::context::{self, IndexContext};
use crate::ui::{pgn_input::PgnInput, task};
use leptos::prelude::*;
use whiteout_core::{Color, Position};
use whiteout_game::repertoire::{Departure, Gap, Repertoire};
use whiteout_game::{pgn, san, tree::Game};
use whiteout_library::drill::{self, Standing};
use whiteout_library::{Result, Row, StudyId, openings};

const LISTED: usize = 6;

#[component]
pub fn RepertoireCards(side: Color, index: IndexContext) -> impl IntoView {
    let library = context::library();
    let stored = Memo::new(move |_| {
        library.catalog.read().analysis(&library.profile.read().id, &StudyId::repertoire(side)).cloned()
    });
    let repertoire = Memo::new(move |_| {
        stored.track();
        context::notices()
            .check(library.catalog.read_untracked().repertoire(&library.profile.read().id, side))
    });
    let questions = Memo::new(move |_| {
        repertoire.read().iter().flat_map(|found| found.questions(&Position::default())).collect::<Vec<_>>()
    });
    let state = move || {
        let (catalog, profile, now) = (library.catalog.read(), library.profile.read(), now_ms());
        let standings: Vec<Standing> =
            questions.read().iter().map(|position| catalog.standing(&profile.id, position, now)).collect();
        let count = |wanted| standings.iter().filter(|&&standing| standing == wanted).count();
        let moves = text::count(standings.len(), "move");
        match standings.iter().min() {
            None => "Choose your moves once, and drill them until they stick. Play them on a board, import a PGN with variations, or start from what you already play.".into(),
            Some(Standing::Resting(due)) => format!("{moves} to remember. The next is due in {}.", text::count((due - now).div_ceil(86_400_000) as usize, "day")),
            Some(_) => format!("{moves} to remember: {} due, {} new.", count(Standing::Due), count(Standing::New)),
        }
    };
    let is_empty = move || questions.read().is_empty();
    let propose = move |_| {
        let tree = openings::propose(&library.games.read(), &index.index.read(), side);
        match tree.end() {
            Game::ROOT => {
                context::notices().info(format!("No move has come up twice yet in your games as {side}."))
            }
            _ => library.run(async move |_, _| add(side, vec![tree]).await),
        }
    };
    let import = move |event| {
        let inputs: Vec<PgnInput> = files::picked(&event).iter().map(PgnInput::file).collect();
        library.run(async move |_, _| {
            let mut trees = Vec::new();
            for input in inputs {
                let take = async |games| -> Result<()> {
                    trees.extend(games);
                    Ok(())
                };
                input.read(take).await?;
            }
            if trees.is_empty() { Ok(()) } else { add(side, trees).await }
        });
    };
    view! {
        <section class="card" aria-label="Repertoire">
            <h2>{format!("Your repertoire as {side}")}</h2>
            <p>{state}</p>
            <div class="actions wrapping">
                <a class="button primary" hidden=is_empty href=Route::Drill(side).fragment()>"Drill"</a>
                <a class="button" class:primary=is_empty href=Route::of_analysis(&StudyId::repertoire(side), &[]).fragment()>"Edit on a board"</a>
                <label class="button picker">"Import PGN" <input type="file" class="hidden" multiple on:change=import /></label>
                <button disabled=move || index.reading.read().is_some() on:click=propose>"Add from my games"</button>
            </div>
        </section>
        <Show when=move || !is_empty()>
            <div class="tiles"><Gaps repertoire side /><Departures repertoire side index /></div>
        </Show>
    }
}

/// Merges the lines of `trees` in, and offers to undo it.
async fn add(side: Color, mut trees: Vec<Game>) -> Result<()> {
    let (context, id, blank) =
        (context::library(), StudyId::repertoire(side), Game::new(Position::default()));
    let ((library, profile), all) = (context.ready().await?, trees.len());
    trees.retain(|tree| tree[Game::ROOT].position == Position::default());
    for tree in &mut trees {
        tree.remove_review();
        (tree.tags, tree.outcome) = Default::default();
    }
    let merge = |game: &mut Game| {
        let before = game.clone();
        trees.iter().for_each(|tree| _ = game.merge_lines(tree));
        // What is too large to be read again must not be stored.
        if game.node_count() > pgn::MAX_MOVES || pgn::write(game).len() > pgn::MAX_GAME_BYTES {
            *game = before;
            return None;
        }
        Some((game.node_count() - before.node_count(), before, pgn::write(game)))
    };
    let Some((added, before, after)) = library.edit_analysis(&profile, &id, &blank, merge).await? else {
        context::report(format!(
            "A repertoire holds at most {} moves, so nothing was added.",
            pgn::MAX_MOVES
        ));
        return Ok(());
    };
    if trees.len() < all {
        context::report(format!(
            "{} did not begin in the starting position, and had to be left out.",
            text::count(all - trees.len(), "game")
        ));
    }
    context::notices().undoable(
        format!("Added {} to the repertoire.", text::count(added, "move")),
        move || {
            let (id, profile, before, after) = (id.clone(), profile.clone(), before.clone(), after.clone());
            context.run(async move |library, _| {
                let undo = |game: &mut Game| (pgn::write(game) == after).then(|| game.clone_from(&before));
                if library.edit_analysis(&profile, &id, &before, undo).await?.is_none() {
                    context::notices().info("The repertoire has changed since, so it stays as it is.");
                }
                Ok(())
            });
        },
    );
    Ok(())
}

#[component]
fn Gaps(repertoire: Memo<Option<Repertoire>>, side: Color) -> impl IntoView {
    let (band, gaps) = (Memo::new(|_| own_band()), RwSignal::new(Err("Loading the games of other players…")));
    task::follow(move || {
        let (band, repertoire) = (band.get(), repertoire.get());
        async move {
            let found = context::explorer(band)
                .await
                .zip(repertoire)
                .map(|(explorer, repertoire)| repertoire.gaps(&explorer));
            gaps.set(found.ok_or("The games of other players need a connection the first time."));
        }
    });
    let row = move |gap: Gap| {
        view! {
            <li>
                <a class="button entry" href=Route::of_analysis(&StudyId::repertoire(side), &gap.moves).fragment()>
                    <span class="title">{san::write_line(&Position::default(), &gap.moves)}</span>
                    <span class="quiet">{format!("1 game in {:.0}", 1.0 / gap.share)}</span>
                </a>
            </li>
        }
    };
    view! {
        <section class="card" aria-label="Gaps">
            <h2>"Not answered yet"</h2>
            {move || match gaps.get() {
                Err(reason) => view! { <p class="quiet">{reason}</p> }.into_any(),
                Ok(gaps) if gaps.is_empty() => view! { <p class="quiet">"It answers every reply that is common at your rating."</p> }.into_any(),
                Ok(gaps) => view! {
                    <p class="quiet">"The likeliest replies at your rating. Choose one to add your answer."</p>
                    <ul class="entries">{gaps.into_iter().take(LISTED).map(row).collect_view()}</ul>
                }
                .into_any(),
            }}
        </section>
    }
}

#[component]
fn Departures(repertoire: Memo<Option<Repertoire>>, side: Color, index: IndexContext) -> impl IntoView {
    let library = context::library();
    let departures = Memo::new(move |_| {
        repertoire
            .read()
            .iter()
            .flat_map(|found| drill::departures(found, &library.games.read(), &index.index.read()))
            .collect::<Vec<_>>()
    });
    Effect::new(move || {
        for (row, left) in departures.get().into_iter().filter(|found| found.1.is_lapse_of(side)) {
            library.run(async move |store, profile| {
                store.record_lapse(&profile, &left.position, &row.entry.id).await
            });
        }
    });
    let row = move |(row, left): (Row, Departure)| {
        view! {
            <li>
                <a class="button entry stacked" class:lapse=left.is_lapse_of(side) href=Route::Stored { id: row.entry.id.clone(), ply: Some(left.ply) }.fragment()>
                    <span class="title">{text::departure(&left, side)}</span>
                    <span class="quiet">{format!("Against {}, {}", row.opponent().unwrap_or_default(), row.entry.summary.date).trim_end_matches([',', ' ']).to_string()}</span>
                </a>
            </li>
        }
    };
    view! {
        <section class="card" aria-label="Games that left it">
            <h2>"Where your games left it"</h2>
            <ul class="entries">{move || departures.get().into_iter().take(LISTED).map(row).collect_view()}</ul>
            <Show when=move || departures.read().is_empty()><p class="quiet">{format!("None of your latest games as {side} has left it.")}</p></Show>
        </section>
    }
}
