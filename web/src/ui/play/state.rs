//! The game in progress: its clocks, the engine's replies, and keeping it.

use crate::browser::engine::{Engine, EngineError, Role, Status};
use crate::browser::{fresh_random, now_ms, sound, storage, uptime_ms};
use crate::model::play;
use crate::ui::{services, task};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use whiteout_core::{Color, GameLine, Move};
use whiteout_game::contest::{Contest, Stop};
use whiteout_game::tree::{Game, Outcome};

const STORAGE_KEY: &str = "play";
const TICK_MS: u32 = 100;

#[derive(Clone, Copy)]
pub struct State {
    pub contest: RwSignal<Contest>,
    /// What the current turn has taken. It stands still while the screen is closed.
    pub spent_ms: RwSignal<u64>,
    /// The ply being looked at, if it is not the latest.
    pub browsing: RwSignal<Option<usize>>,
    pub shown: Memo<GameLine>,
    pub flipped: RwSignal<bool>,
    /// Why the opponent has not moved. Clearing it asks again.
    pub failure: RwSignal<Option<EngineError>>,
}

impl State {
    pub fn new() -> Self {
        let report = |reason| {
            services::report(format!(
                "Your last game could not be opened: {reason}. A copy of it stays in the browser's storage."
            ))
        };
        let (contest, spent_ms) = storage::read(STORAGE_KEY, play::restore)
            .map_err(report)
            .ok()
            .flatten()
            .unwrap_or((play::first_game(), 0));
        let (contest, browsing) = (RwSignal::new(contest), RwSignal::new(None));
        let shown = Memo::new(move |_| {
            let mut line = contest.read().line.clone();
            line.truncate(browsing.get().unwrap_or(usize::MAX));
            line
        });
        let state = Self {
            contest,
            spent_ms: RwSignal::new(spent_ms),
            browsing,
            shown,
            flipped: RwSignal::new(false),
            failure: RwSignal::new(None),
        };
        // With a worker of its own, the opponent never waits for a hint or for the coach.
        let opponent = services::engine().sibling(Role::Essential);
        let status = opponent.status.clone();
        let can_move = Memo::new(move |_| {
            matches!(status.get(), Status::Ready { .. }) && state.failure.read().is_none()
        });
        task::follow(move || state.answer(opponent.clone(), contest.get(), can_move.get()));
        task::follow(move || state.run_clock(contest.get(), can_move.get()));
        state
    }

    /// Every change of the game goes through here.
    pub fn change(self, change: impl FnOnce(&mut Contest)) {
        let before = self.contest.get_untracked();
        self.contest.update(change);
        let contest = self.contest.get_untracked();
        if contest.line != before.line || contest.turn().is_none() || before.stop.is_some() {
            self.spent_ms.set(0);
        }
        self.browsing.set(None);
        self.failure.set(None);
        self.save();
        if let Some((outcome, _)) =
            contest.result().filter(|_| before.turn().is_some() && contest.last_own_ply().is_some())
        {
            services::sound(if outcome == Outcome::Win(!contest.player) {
                sound::FAILURE
            } else {
                sound::SUCCESS
            });
            let game = self.game();
            let side = Some(contest.player);
            services::library()
                .run(async move |store, profile| store.save_game(&profile, &game, side).await.map(drop));
        }
    }

    pub fn play(self, side: Color, mv: Move) {
        self.change(|contest| contest.play(side, mv, self.spent_ms.get_untracked()));
    }

    pub fn start(self, contest: Contest) {
        self.spent_ms.set(0);
        self.flipped.set(false);
        self.change(|current| *current = contest);
    }

    pub fn show(self, ply: usize) {
        self.browsing.set((ply < self.contest.read_untracked().line.moves().len()).then_some(ply));
    }

    pub fn game(self) -> Game {
        let mut game = self.contest.read_untracked().to_game();
        whiteout_game::clock::stamp(&mut game, now_ms() / 1000);
        game
    }

    fn save(self) {
        if !storage::save(
            STORAGE_KEY,
            &play::save(&self.contest.read_untracked(), self.spent_ms.get_untracked()),
        ) {
            services::report(
                "The browser's storage is blocked or full, so this game will be lost when the page closes.",
            );
        }
    }

    /// The engine's clock runs only while it can move.
    async fn run_clock(self, contest: Contest, is_ready: bool) {
        if contest.ticking().is_none_or(|color| color != contest.player && !is_ready) {
            return;
        }
        let (started, before) = (uptime_ms(), self.spent_ms.get_untracked());
        for tick in 1.. {
            TimeoutFuture::new(TICK_MS).await;
            self.spent_ms.set(before + uptime_ms() - started);
            if contest.is_out_of_time(self.spent_ms.get_untracked()) {
                return self.change(|contest| contest.stop = Some(Stop::Flagged));
            } else if tick % 5 == 0 {
                self.save();
            }
        }
    }

    async fn answer(self, opponent: Engine, contest: Contest, can_move: bool) {
        let request = play::engine_request(&contest, self.spent_ms.get_untracked());
        match contest.turn().filter(|_| can_move) {
            None => return,
            Some(side) if side == contest.player => return opponent.wake(request.threads),
            Some(_) => {}
        }
        let pause = TimeoutFuture::new(contest.natural_pause_ms(&mut fresh_random()) as u32);
        let analysis = opponent.search(request, |_| ()).await;
        pause.await;
        match analysis.and_then(|analysis| analysis.best_move().ok_or(EngineError::Unusable)) {
            Ok(mv) => self.play(!contest.player, mv),
            Err(error) => self.failure.set(Some(error)),
        }
    }
}
