//! Puzzles near the solver's rating.

use super::{Exercise, Task};
use crate::browser::{fresh_random, http};
use crate::ui::{context, task};
use leptos::prelude::*;
use whiteout_game::coach::Motif;
use whiteout_game::puzzle::Puzzle;

#[derive(Clone)]
enum Dealt {
    Loading,
    Failed,
    Puzzle(Puzzle),
}

/// With a `motif`, puzzles that show it, if there are any.
#[component]
pub fn PuzzlesScreen(motif: Option<Motif>) -> impl IntoView {
    let (library, file) = (context::library(), StoredValue::new(String::new()));
    let (dealt, aside) = (RwSignal::new(Dealt::Loading), RwSignal::new(String::new()));
    let next = Callback::new(move |()| {
        let solver = library.catalog.read_untracked().solver(&library.profile.read_untracked().id);
        let pick = |motif| solver.next(&file.read_value(), motif, &mut fresh_random());
        aside.set(format!("Your puzzle rating is {}.", solver.rating()));
        dealt.set(pick(motif).or_else(|| pick(None)).map_or(Dealt::Failed, Dealt::Puzzle));
    });
    task::follow(move || async move {
        // Without a library there is no rating, but there are puzzles.
        let (_, bytes) = futures::join!(library.ready(), http::bytes("book/puzzles.tsv", "*/*"));
        file.set_value(String::from_utf8_lossy(&bytes.unwrap_or_default()).into());
        next.run(());
    });
    move || {
        match dealt.get() {
        Dealt::Loading => view! { <main aria-busy="true"></main> }.into_any(),
        Dealt::Failed => view! { <main class="page"><h1>"Puzzles"</h1><p class="notice" role="alert">"The puzzles could not be loaded. Check your connection and reload."</p></main> }.into_any(),
        Dealt::Puzzle(puzzle) => untrack(|| {
            let task = Task::solve(&puzzle, motif);
            let on_result = Callback::new(move |solved| record(puzzle.clone(), solved, aside));
            view! { <Exercise task on_result next=("Next puzzle", next) aside /> }.into_any()
        }),
    }
    }
}

fn record(puzzle: Puzzle, solved: bool, aside: RwSignal<String>) {
    context::library().run(async move |store, profile| {
        let [before, after] = store.record_puzzle(&profile, &puzzle, solved).await?;
        let motifs: String =
            puzzle.motifs.iter().filter(|_| solved).map(|motif| format!(" {}.", motif.title())).collect();
        let (change, rating) = (after - before, puzzle.rating);
        aside.try_set(format!(
            "Your puzzle rating is {after} ({change:+}). This one is rated about {rating}.{motifs}"
        ));
        Ok(())
    });
}
