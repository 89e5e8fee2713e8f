//! What there is to practise.

use crate::browser::now_ms;
use crate::model::{route::Route, text};
use crate::ui::context;
use leptos::prelude::*;
use whiteout_library::{Cause, cards::Deck};

/// `score` is of the round that has just ended: the cards solved at the first try, and all.
#[component]
pub fn Overview(
    deck: Memo<Deck>,
    cause: Option<Cause>,
    score: (usize, usize),
    start: Callback<()>,
) -> impl IntoView {
    let library = context::library();
    let all =
        move || cause.map(|_| view! { <a class="button" href="#/train">"Practise all your mistakes"</a> });
    let state = move || {
        match deck.get() {
        Deck { due: 0, new: 0, next: None, .. } if cause.is_some() => view! {
            <p>"None of the serious errors in your library is of this kind. They come from games that you have saved or synced."</p>
            {all()}
        }
        .into_any(),
        Deck { due: 0, new: 0, next: None, .. } => view! {
            <p>"Each mistake, miss and blunder in your reviewed games becomes a position to practise. There are none yet."</p>
            <a class="button primary" href="#/library">"Fetch your games"</a>
        }
        .into_any(),
        Deck { due: 0, new: 0, next: Some(next), .. } => view! {
            <p>{format!("All done for now. The next position is due in {}.", text::count(next.days_from(now_ms()), "day"))}</p>
            {all()}
        }
        .into_any(),
        Deck { due, new, .. } => view! {
            <p>{format!("{due} due again, {new} new. Find a better move before you see the answer.")}</p>
            <button class="primary" on:click=move |_| start.run(())>"Start"</button>
        }
        .into_any(),
    }
    };
    let (solved, tried) = score;
    let score = (tried > 0)
        .then(|| format!("You solved {solved} of {} at the first try.", text::count(tried, "position")));
    let motif = if let Some(Cause::Reason(kind)) = cause { kind.motif() } else { None };
    let rating = move || library.catalog.read().solver(&library.profile.read().id).rating();
    view! {
        <main class="page">
            <h1>{cause.map_or("Train".into(), |cause| format!("Train: {}", cause.title()))}</h1>
            <p class="lead">{cause.map_or("Positions come back just before you would forget them: soon if you miss them, and ever later as you get them right.", Cause::advice)}</p>
            {score.map(|score| view! { <p class="card round-score" role="status">{score}</p> })}
            <div class="tiles pair">
                <section class="card"><h2>"Your mistakes"</h2>{state}</section>
                <section class="card">
                    <h2>"Puzzles"</h2>
                    <p>{move || format!("Tactics from real games, near your rating of {}.", rating())}</p>
                    <a class="button" href=Route::Puzzles { motif }.fragment()>"Solve puzzles"</a>
                </section>
                <section class="card">
                    <h2>"Openings"</h2>
                    <p>"Build a repertoire for each colour, and drill it on the same schedule."</p>
                    <a class="button" href="#/openings">"Your repertoire"</a>
                </section>
            </div>
        </main>
    }
}
