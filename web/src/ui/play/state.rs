//! The game in progress: its clocks, the engine's replies, and keeping it.

use crate::browser::engine::{Engine, EngineError, Role, Status};
use crate::browser::{attention, fresh_random, now_ms, sound, storage, uptime_ms};
use crate::model::play::{self, Session};
use crate::model::route::Route;
use crate::ui::{context, task};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use whiteout_core::{Color, GameLine, Move};
use whiteout_game::contest::{Contest, Opponent, Stop};
use whiteout_game::tree::{Game, Outcome};
use whiteout_library::GameId;

const STORAGE_KEY: &str = "play";
const TICK_MS: u32 = 100;

#[derive(Clone, Copy)]
pub struct State {
    pub contest: RwSignal<Contest>,
    /// Its clock stands still while the screen is closed.
    pub session: RwSignal<Session>,
    /// The ply being looked at, if it is not the latest.
    pub browsing: RwSignal<Option<usize>>,
    pub shown: Memo<GameLine>,
    pub flipped: RwSignal<bool>,
    /// Why the opponent has not moved. Clearing it asks again.
    pub failure: RwSignal<Option<EngineError>>,
    /// The unfinished game that this one has replaced, until the player moves.
    pub replaced: RwSignal<Option<(Contest, Session)>>,
    /// Where the library has the game, once it is over.
    stored: RwSignal<Option<GameId>>,
}

impl State {
    pub fn new() -> Self {
        let report = |reason| {
            context::report(format!(
                "Your last game could not be opened: {reason}. A copy of it stays in the browser's storage."
            ))
        };
        let (contest, session) = storage::read(STORAGE_KEY, play::restore)
            .map_err(report)
            .ok()
            .flatten()
            .unwrap_or((play::first_game(), Session::default()));
        let (contest, browsing) = (RwSignal::new(contest), RwSignal::new(None));
        let shown = Memo::new(move |_| {
            let mut line = contest.read().line.clone();
            line.truncate(browsing.get().unwrap_or(usize::MAX));
            line
        });
        let state = Self {
            contest,
            session: RwSignal::new(session),
            browsing,
            shown,
            flipped: RwSignal::new(false),
            failure: RwSignal::new(None),
            replaced: RwSignal::new(None),
            stored: RwSignal::new(None),
        };
        if untrack(|| state.is_over() && state.has_moved()) {
            state.find_in_library();
        }
        // With a worker of its own, the opponent never waits for a hint or for the coach.
        let opponent = context::engine().sibling(Role::Essential);
        let status = opponent.status.clone();
        let can_move = Memo::new(move |_| {
            matches!(status.get(), Status::Ready { .. }) && state.failure.read().is_none()
        });
        task::follow(move || state.answer(opponent.clone(), contest.get(), can_move.get()));
        task::follow(move || state.run_clock(contest.get(), can_move.get()));
        state
    }

    pub fn is_over(self) -> bool {
        self.contest.read().turn().is_none()
    }

    pub fn has_moved(self) -> bool {
        self.contest.read().last_own_ply().is_some()
    }

    /// Whether the player is to move in the position that is shown.
    pub fn is_own_turn(self) -> bool {
        self.contest.with(|contest| contest.turn() == Some(contest.player)) && self.browsing.read().is_none()
    }

    /// Every change of the game goes through here.
    pub fn change(self, change: impl FnOnce(&mut Contest)) {
        let before = self.contest.get_untracked();
        self.contest.update(change);
        let contest = self.contest.get_untracked();
        if contest.line != before.line || contest.turn().is_none() || before.stop.is_some() {
            self.session.write().spent_ms = 0;
        }
        let has_moved = contest.last_own_ply().is_some();
        if has_moved {
            self.key();
            self.replaced.set(None);
        }
        self.show_game();
        if let Some((outcome, _)) = contest.result().filter(|_| before.turn().is_some() && has_moved) {
            let has_lost = outcome == Outcome::Win(!contest.player);
            context::sound(if has_lost { sound::FAILURE } else { sound::SUCCESS });
            let (key, game) = (self.key(), self.game());
            self.stored.set(None);
            context::library().run(async move |library, profile| {
                self.stored.try_set(Some(library.keep_played(&profile, &key, &game, contest.player).await?));
                Ok(())
            });
        }
    }

    pub fn play(self, side: Color, mv: Move) {
        self.change(|contest| contest.play(side, mv, self.spent_ms()));
    }

    pub fn start(self, mut contest: Contest) {
        if let Opponent::Adaptive(_) = contest.opponent {
            contest.opponent = play::adaptive_opponent(&context::library().games.read_untracked());
        }
        if untrack(|| !self.is_over() && self.has_moved()) {
            self.replaced.set(Some((self.contest.get_untracked(), self.session.get_untracked())));
        }
        self.open((contest, Session::default()));
    }

    pub fn bring_back_replaced(self) {
        let replaced = self.replaced.write().take();
        replaced.into_iter().for_each(|game| self.open(game));
    }

    fn open(self, (contest, session): (Contest, Session)) {
        self.contest.set(contest);
        self.session.set(session);
        self.flipped.set(false);
        self.stored.set(None);
        self.show_game();
    }

    fn show_game(self) {
        self.browsing.set(None);
        self.failure.set(None);
        self.save();
    }

    pub fn show(self, ply: usize) {
        self.browsing.set((ply < self.contest.read_untracked().line.moves().len()).then_some(ply));
    }

    pub fn game(self) -> Game {
        let mut game = self.contest.read_untracked().to_game();
        let began_ms = self.session.get_untracked().began_ms.unwrap_or_else(now_ms);
        whiteout_game::clock::stamp(&mut game, began_ms / 1000);
        game
    }

    /// Where the finished game is reviewed. If the library lacks it, the address carries it.
    pub fn review(self) -> Route {
        match self.stored.get() {
            Some(id) => Route::Stored { id, ply: None },
            None => Route::of_game(&self.game(), self.contest.read().player, None),
        }
    }

    /// The game's key in the library. The first call gives it one.
    fn key(self) -> String {
        self.session.write().began_ms.get_or_insert_with(now_ms).to_string()
    }

    /// Also stores the ending again, in case the page closed before that was done.
    fn find_in_library(self) {
        let had_key = self.session.get_untracked().began_ms.is_some();
        let (key, game, side) = (self.key(), self.game(), self.contest.read_untracked().player);
        let library = context::library();
        leptos::task::spawn_local(async move {
            // Without the library, or if the game has been deleted, its review still opens.
            let Ok((library, profile)) = library.ready().await else { return };
            if had_key {
                drop(library.keep_played(&profile, &key, &game, side).await);
            }
            let id = library.find_played(&profile, &key, &game).await.ok().flatten();
            if id.is_some() && self.stored.try_set(id).is_none() {
                self.save();
            }
        });
    }

    fn spent_ms(self) -> u64 {
        self.session.get_untracked().spent_ms
    }

    fn save(self) {
        if !storage::save(
            STORAGE_KEY,
            &play::save(&self.contest.read_untracked(), self.session.get_untracked()),
        ) {
            context::report(
                "The browser's storage is blocked or full, so this game will be lost when the page closes.",
            );
        }
    }

    /// The engine's clock runs only while it can move.
    async fn run_clock(self, contest: Contest, is_ready: bool) {
        let Some(color) = contest.ticking().filter(|&color| color == contest.player || is_ready) else {
            return;
        };
        let is_low =
            |spent_ms| contest.remaining_ms(color, spent_ms) < contest.control.map(play::low_time_ms);
        let (started, before) = (uptime_ms(), self.spent_ms());
        for tick in 1.. {
            TimeoutFuture::new(TICK_MS).await;
            let spent_ms = before + uptime_ms() - started;
            if color == contest.player && is_low(spent_ms) && !is_low(self.spent_ms()) {
                context::sound(sound::LOW_TIME);
            }
            self.session.write().spent_ms = spent_ms;
            if contest.is_out_of_time(spent_ms) {
                return self.change(|contest| contest.stop = Some(Stop::Flagged));
            } else if tick % 5 == 0 {
                self.save();
            }
        }
    }

    async fn answer(self, opponent: Engine, contest: Contest, can_move: bool) {
        let request = play::engine_request(&contest, self.spent_ms());
        match contest.turn().filter(|_| can_move) {
            None => return,
            Some(side) if side == contest.player => return opponent.wake(request.threads),
            Some(_) => {}
        }
        attention::let_page_draw().await;
        let chances = match request.rating {
            Some(rating) => opponent.priors(&contest.line, rating).await.ok(),
            None => None,
        };
        let pause =
            TimeoutFuture::new(contest.natural_pause_ms(chances.as_deref(), &mut fresh_random()) as u32);
        let analysis = opponent.search(request, |_| ()).await;
        pause.await;
        match analysis.and_then(|analysis| analysis.best_move().ok_or(EngineError::Unusable)) {
            Ok(mv) => self.play(!contest.player, mv),
            Err(error) => self.failure.set(Some(error)),
        }
    }
}
