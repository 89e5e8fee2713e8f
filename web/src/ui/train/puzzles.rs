//! Puzzles near the solver's rating.

use super::{Exercise, Task};
use crate::browser::{database, fresh_random, http};
use crate::model::backup::PUZZLES;
use crate::model::{puzzles::Solver, versioned};
use crate::ui::{services, task};
use leptos::{prelude::*, task::spawn_local};
use whiteout_game::puzzle::Puzzle;

const KEY: &str = "solver";

#[component]
pub fn PuzzlesScreen() -> impl IntoView {
    let (solver, file, is_kept) =
        (RwSignal::new(Solver::default()), StoredValue::new(String::new()), StoredValue::new(false));
    // `Some(None)` if the puzzles cannot be had.
    let (puzzle, aside) = (RwSignal::new(None::<Option<Puzzle>>), RwSignal::new(String::new()));
    let next = Callback::new(move |()| {
        aside.set(format!("Your puzzle rating is {}.", solver.read_untracked().rating));
        puzzle.set(Some(solver.read_untracked().next(&file.read_value(), &mut fresh_random())));
    });
    task::follow(move || async move {
        let stored = database::get(PUZZLES, KEY).await.map_err(|fault| fault.0.to_string());
        let unreadable = |reason| {
            format!(
                "Your puzzle rating could not be read: {reason}. It stays stored, and today's puzzles are not counted."
            )
        };
        if let Ok(stored) = stored
            .and_then(|text| text.as_deref().map(versioned::read).transpose().map_err(unreadable))
            .map_err(services::report)
        {
            solver.set(stored.unwrap_or_default());
            is_kept.set_value(true);
        }
        file.set_value(
            String::from_utf8_lossy(&http::bytes("book/puzzles.tsv", "*/*").await.unwrap_or_default()).into(),
        );
        next.run(());
    });
    move || {
        match puzzle.get() {
        None => view! { <main></main> }.into_any(),
        Some(None) => view! { <main class="page"><h1>"Puzzles"</h1><p class="notice" role="alert">"The puzzles could not be loaded. Check your connection and reload."</p></main> }.into_any(),
        Some(Some(puzzle)) => {
            let mut task = Task { line: puzzle.line.clone(), prompt: "Find the one move that wins.".into(), played: None, solution: puzzle.line.moves()[1..].to_vec() };
            task.line.truncate(1);
            let on_result = Callback::new(move |solved| {
                let change = solver.write().record(&puzzle, solved);
                let motifs: String = puzzle.motifs.iter().filter(|_| solved).map(|motif| format!(" {}.", motif.title())).collect();
                aside.set(format!("Your puzzle rating is {} ({change:+}). This one is rated about {}.{motifs}", solver.read_untracked().rating, puzzle.rating));
                let changes = [(PUZZLES, KEY.to_string(), Some(versioned::write(&*solver.read_untracked())))];
                if is_kept.get_value() {
                    spawn_local(async move { database::write(&changes).await.unwrap_or_else(|fault| services::report(fault.0)) });
                }
            });
            untrack(|| view! { <Exercise task on_result next=("Next puzzle", next) aside /> }.into_any())
        }
    }
    }
}
