//! Puzzles that get harder: against the clock, or until the first miss.

use super::puzzles::{NoPuzzles, solver};
use super::{attempt::Attempt, exercise::Solving, task::Task};
use crate::browser::uptime_ms;
use crate::model::route::Route;
use crate::ui::{context, controls::is_fresh, states::Loading, task};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use whiteout_game::{clock, puzzle::Puzzle};
use whiteout_library::puzzles::{self, Run};

const TIME_MS: u64 = 180_000;
const FIRST_RATING: i32 = 600;
const RATING_STEP: i32 = 50;
/// How long a right answer and a wrong one stay on the board.
const PAUSES_MS: [u32; 2] = [450, 1300];

#[derive(Clone, PartialEq)]
enum Stage {
    Before,
    Loading,
    Unloadable,
    Solving(Puzzle),
    After,
}

#[derive(Clone, Copy)]
struct State {
    run: Run,
    stage: RwSignal<Stage>,
    solved: RwSignal<usize>,
    missed: RwSignal<Vec<Puzzle>>,
    /// The best score before this run.
    best: StoredValue<usize>,
    left_ms: RwSignal<u64>,
}

/// Its title, its rules, and the number of misses that end it.
fn rules(run: Run) -> (&'static str, &'static str, usize) {
    match run {
        Run::Timed => (
            "Timed run",
            "Solve as many as you can in three minutes. They get harder, and the third miss ends the run.",
            3,
        ),
        Run::Streak => (
            "Streak",
            "Take all the time you need. The puzzles get harder, and the first miss ends the streak.",
            1,
        ),
    }
}

impl State {
    fn best_so_far(self) -> usize {
        let library = context::library();
        library.catalog.read().solver(&library.profile.read().id).best(self.run)
    }

    fn start(self) {
        self.best.set_value(untrack(|| self.best_so_far()));
        self.solved.set(0);
        self.missed.set(Vec::new());
        self.left_ms.set(TIME_MS);
        self.stage.set(Stage::Loading);
    }

    async fn deal(self) {
        let number = self.solved.get_untracked() + self.missed.read_untracked().len();
        let puzzle =
            context::choose_puzzle(&solver().await, FIRST_RATING + RATING_STEP * number as i32, None).await;
        self.stage.set(puzzle.map_or(Stage::Unloadable, Stage::Solving));
    }

    /// The score is kept at once, so that leaving the page loses no record.
    fn count(self, puzzle: Puzzle, is_solved: bool) {
        if is_solved {
            *self.solved.write() += 1;
        } else {
            self.missed.write().push(puzzle.clone());
        }
        let solved = self.solved.get_untracked();
        context::library().run(async move |store, profile| match is_solved {
            true => store.record_run(&profile, self.run, solved).await,
            false => store.record_miss_in_run(&profile, &puzzle).await,
        });
    }

    async fn go_on(self, is_solved: bool) {
        TimeoutFuture::new(PAUSES_MS[usize::from(!is_solved)]).await;
        if self.missed.read_untracked().len() >= rules(self.run).2 {
            self.stage.set(Stage::After);
        } else {
            self.deal().await;
        }
    }

    async fn run_clock(self) {
        let end = uptime_ms() + self.left_ms.get_untracked();
        while uptime_ms() < end {
            self.left_ms.set(end.saturating_sub(uptime_ms()));
            TimeoutFuture::new(200).await;
        }
        self.stage.set(Stage::After);
    }
}

#[component]
pub fn RunScreen(run: Run) -> impl IntoView {
    let stage = RwSignal::new(Stage::Before);
    let state = State {
        run,
        stage,
        solved: Default::default(),
        missed: Default::default(),
        best: Default::default(),
        left_ms: Default::default(),
    };
    let is_ticking = Memo::new(move |_| run == Run::Timed && matches!(*stage.read(), Stage::Solving(_)));
    let is_loading = Memo::new(move |_| *stage.read() == Stage::Loading);
    task::follow(move || {
        let (is_ticking, is_loading) = (is_ticking.get(), is_loading.get());
        async move {
            if is_ticking {
                state.run_clock().await;
            } else if is_loading {
                state.deal().await;
            }
        }
    });
    move || {
        let now = stage.get();
        untrack(|| match now {
            Stage::Before | Stage::After => {
                view! { <Interval state is_over=now == Stage::After /> }.into_any()
            }
            Stage::Loading => view! { <Loading text="Loading the puzzles…" /> }.into_any(),
            Stage::Unloadable => {
                view! { <NoPuzzles retry=Callback::new(move |()| stage.set(Stage::Loading)) /> }.into_any()
            }
            Stage::Solving(puzzle) => view! { <Turn state puzzle /> }.into_any(),
        })
    }
}

#[component]
fn Turn(state: State, puzzle: Puzzle) -> impl IntoView {
    let (task, result) = (Task::solve(&puzzle, None), RwSignal::new(None));
    let on_result = Callback::new(move |is_solved| {
        state.count(puzzle.clone(), is_solved);
        result.set(Some(is_solved));
    });
    task::follow(move || {
        let result = result.get();
        async move {
            if let Some(is_solved) = result {
                state.go_on(is_solved).await;
            }
        }
    });
    let aside = Signal::derive(move || match state.run {
        Run::Timed => format!(
            "{} solved · {} missed · {}",
            state.solved.get(),
            state.missed.read().len(),
            clock::face(state.left_ms.get())
        ),
        Run::Streak => format!("{} in a row", state.solved.get()),
    });
    view! {
        <Solving title=rules(state.run).0.to_string() aside attempt=Attempt::new(task, on_result)>
            <div class="actions" class:fresh=is_fresh(|| ())><button on:click=move |_| state.stage.set(Stage::After)>"Stop here"</button></div>
        </Solving>
    }
}

/// Before a run, or after one.
#[component]
fn Interval(state: State, is_over: bool) -> impl IntoView {
    let ((title, rules, _), solved) = (rules(state.run), state.solved.get_untracked());
    let record = move || match state.best_so_far() {
        _ if is_over && solved > state.best.get_value() => "That is your best so far.".into(),
        0 => "You have no record yet.".into(),
        best => format!("Your best is {best}."),
    };
    let link = |puzzle: &Puzzle| {
        let theme = puzzle.themes.first().map_or("Puzzle", |theme| theme.title());
        view! { <li><a class="button" href=Route::FailedPuzzle(puzzles::key(puzzle)).fragment()><span>{theme}</span><span class="quiet">{puzzle.rating}</span></a></li> }
    };
    let missed: Vec<_> = state.missed.read_untracked().iter().map(link).collect();
    view! {
        <main class="page">
            <h1>{title}</h1>
            <p class="lead">{rules} " Your rating is not touched."</p>
            <section class="card score" class:fresh=is_fresh(|| ())>
                {is_over.then(|| view! { <p role="status"><b>{solved}</b> " solved"</p> })}
                <p>{record}</p>
                <button class="primary" on:click=move |_| state.start()>{if is_over { "Go again" } else { "Start" }}</button>
            </section>
            {(!missed.is_empty()).then(|| view! { <section class="card"><h2>"Look at what you missed"</h2><ul class="doors">{missed}</ul></section> })}
        </main>
    }
}
