//! Puzzles near the solver's rating.

use super::{exercise::Exercise, task::Task};
use crate::browser::{fresh_random, http, site_file};
use crate::ui::states::{Failure, Loading};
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
        aside.set(format!("Your rating: {}", solver.rating()));
        dealt.set(pick(motif).or_else(|| pick(None)).map_or(Dealt::Failed, Dealt::Puzzle));
    });
    let tries = RwSignal::new(0);
    let load = move || async move {
        // Without a library there is no rating, but there are puzzles.
        let address = site_file("book/puzzles.tsv");
        let (_, bytes) = futures::join!(library.ready(), http::bytes(&address, "*/*"));
        file.set_value(String::from_utf8_lossy(&bytes.unwrap_or_default()).into());
        next.run(());
    };
    task::follow(move || {
        tries.track();
        dealt.set(Dealt::Loading);
        load()
    });
    move || {
        match dealt.get() {
        Dealt::Loading => view! { <Loading text="Loading the puzzles…" /> }.into_any(),
        Dealt::Failed => view! {
            <Failure title="The puzzles could not be loaded" text="Check your connection. Once they have loaded, they work offline.">
                <button class="primary" on:click=move |_| *tries.write() += 1>"Try again"</button>
            </Failure>
        }.into_any(),
        Dealt::Puzzle(puzzle) => untrack(|| {
            let task = Task::solve(&puzzle, motif);
            let theme = motif.filter(|motif| puzzle.motifs.contains(motif)).map_or("Puzzle", Motif::title);
            let on_result = Callback::new(move |solved| record(puzzle.clone(), solved, aside));
            view! { <Exercise title=theme.into() task on_result next=("Next puzzle", next) aside /> }.into_any()
        }),
    }
    }
}

fn record(puzzle: Puzzle, solved: bool, aside: RwSignal<String>) {
    context::library().run(async move |store, profile| {
        let [before, after] = store.record_puzzle(&profile, &puzzle, solved).await?;
        let (change, rating) = (after - before, puzzle.rating);
        aside.try_set(format!("Your rating: {after} ({change:+}) · Puzzle: {rating}"));
        Ok(())
    });
}
