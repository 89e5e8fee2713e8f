//! Puzzles near the solver's rating, and those that were failed before.

use super::{exercise::Exercise, quota, task::Task};
use crate::browser::dawn_ms;
use crate::ui::states::{Failure, Loading};
use crate::ui::{context, task};
use leptos::prelude::*;
use whiteout_game::puzzle::{Puzzle, Theme};
use whiteout_library::puzzles::{self, Solver};

/// Outside a session, one puzzle in this many is a failed one that is due.
const RETURNING_TURN: usize = 3;

#[derive(Clone, PartialEq)]
pub enum Source {
    Theme(Option<Theme>),
    /// Those that are due today.
    Returning,
    /// This one by its key, and then any.
    Failed(String),
}

#[derive(Clone)]
enum Dealt {
    Loading,
    Failed,
    /// With whether it has been tried before.
    Puzzle(Puzzle, bool),
}

/// Without a library there is no history, but there are puzzles.
pub async fn solver() -> Solver {
    let library = context::library();
    drop(library.ready().await);
    library.catalog.read_untracked().solver(&library.profile.read_untracked().id)
}

#[component]
pub fn NoPuzzles(retry: Callback<()>) -> impl IntoView {
    view! {
        <Failure title="The puzzles could not be loaded" text="Check your connection. Once they have loaded, they work offline.">
            <button class="primary" on:click=move |_| retry.run(())>"Try again"</button>
        </Failure>
    }
}

/// With a `quota`, it is a step of today's session, of so many puzzles.
#[component]
pub fn PuzzlesScreen(source: Source, quota: Option<usize>) -> impl IntoView {
    let theme = if let Source::Theme(theme) = source { theme } else { None };
    let (dealt, aside) = (RwSignal::new(Dealt::Loading), RwSignal::new(String::new()));
    let (turn, next) = quota::turns(quota);
    task::follow(move || {
        let (turn, source) = (turn.get(), source.clone());
        async move {
            let solver = solver().await;
            let is_due = quota.is_none() && turn % RETURNING_TURN == 0;
            let known = match source {
                Source::Failed(key) if turn == 0 => solver.failed(&key),
                Source::Returning => solver.returning(dawn_ms()).into_iter().next(),
                _ => solver
                    .returning(dawn_ms())
                    .into_iter()
                    .find(|puzzle| is_due && theme.is_none_or(|theme| puzzle.themes.contains(&theme))),
            };
            let rating = theme.map_or(solver.rating(), |theme| solver.theme_ratings()[&theme].0);
            let puzzle = match known {
                None => context::choose_puzzle(&solver, rating.value(), theme).await,
                known => known,
            };
            aside.set(match quota {
                Some(quota) => format!("{} of {quota}", turn + 1),
                None => format!("Your rating: {}", solver.rating()),
            });
            let is_known = |puzzle: &Puzzle| solver.failed(&puzzles::key(puzzle)).is_some();
            dealt
                .set(puzzle.map_or(Dealt::Failed, |puzzle| Dealt::Puzzle(puzzle.clone(), is_known(&puzzle))));
        }
    });
    move || match dealt.get() {
        Dealt::Loading => view! { <Loading text="Loading the puzzles…" /> }.into_any(),
        Dealt::Failed => view! { <NoPuzzles retry=Callback::new(move |()| turn.notify()) /> }.into_any(),
        Dealt::Puzzle(puzzle, is_known) => untrack(|| {
            let task = Task::solve(&puzzle, theme);
            let title = RwSignal::new(
                theme.map_or(if is_known { "Another try" } else { "Puzzle" }, Theme::title).to_string(),
            );
            let on_result = Callback::new(move |solved| {
                if let Some(first) = puzzle.themes.first().filter(|_| solved && theme.is_none()) {
                    title.set(first.title().into());
                }
                record(puzzle.clone(), solved, aside);
            });
            view! { <Exercise title task on_result next=("Next puzzle", next) aside /> }.into_any()
        }),
    }
}

fn record(puzzle: Puzzle, solved: bool, aside: RwSignal<String>) {
    context::library().run(async move |store, profile| {
        let [before, after] = store.record_puzzle(&profile, &puzzle, solved).await?;
        aside.try_set(match (before == after, solved) {
            (true, true) => "It will not come again".into(),
            (true, false) => "Comes back tomorrow".into(),
            _ => format!(
                "Your rating: {} ({:+}) · Puzzle: {}",
                after.value(),
                after.value() - before.value(),
                puzzle.rating
            ),
        });
        Ok(())
    });
}
