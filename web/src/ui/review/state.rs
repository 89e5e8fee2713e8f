//! The review screen's shared state, and the searches that fill it.

use crate::model::study::{self, Opened};
use crate::ui::controls::Step;
use crate::ui::{searching, services, task};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use std::collections::HashMap;
use whiteout_core::Move;
use whiteout_game::review::{Class, Effort, Review, Summary};
use whiteout_game::tree::{Game, NodeId};

const REPLAY_STEP_MS: u32 = 750;

/// A line that is being played out on the board.
#[derive(Clone, PartialEq)]
pub struct Replay {
    /// The move that it explains, or the position that it starts from.
    pub origin: NodeId,
    pub nodes: Vec<NodeId>,
}

#[derive(Clone, Copy)]
pub struct State {
    pub review: RwSignal<Review>,
    /// The start and the moves that the game came with. All other nodes are variations.
    pub played: StoredValue<Vec<NodeId>>,
    pub current: RwSignal<NodeId>,
    pub effort: RwSignal<Effort>,
    pub replay: RwSignal<Option<Replay>>,
    /// The share of the searches that is done, until all are.
    pub progress: RwSignal<Option<f64>>,
    pub warning: RwSignal<Option<&'static str>>,
    pub classes: Memo<HashMap<NodeId, Class>>,
    pub summary: Memo<Option<Summary>>,
    /// Changes when moves are added.
    pub tree_size: Memo<usize>,
    /// The error that the player is trying to improve on.
    pub retrying: RwSignal<Option<NodeId>>,
    autoplay: RwSignal<bool>,
}

impl State {
    pub fn new(mut opened: Opened) -> Self {
        if opened.game.end() != Game::ROOT {
            opened.game.seal();
            let game = opened.game.clone();
            services::library()
                .run(async move |store, profile| store.save_game(&profile, &game, None).await.map(drop));
        }
        let review = searching::blank_review(opened.game);
        let played = review.main_nodes();
        let current = RwSignal::new(played[opened.ply.unwrap_or(0).min(played.len() - 1)]);
        let (review, progress) = (RwSignal::new(review), RwSignal::new(Some(0.0)));
        let state = Self {
            review,
            played: StoredValue::new(played),
            current,
            effort: RwSignal::default(),
            replay: RwSignal::new(None),
            progress,
            warning: RwSignal::new(None),
            classes: Memo::new(move |_| {
                review.with(|review| {
                    review.game.node_ids().filter_map(|node| Some((node, review.class(node)?))).collect()
                })
            }),
            summary: Memo::new(move |_| progress.read().is_none().then(|| review.read().summary()).flatten()),
            tree_size: Memo::new(move |_| review.read().game.node_count()),
            retrying: RwSignal::new(None),
            autoplay: RwSignal::new(false),
        };
        state.search_game();
        state.search_variations();
        state.play_replays();
        state
    }

    /// Whether there is a game, and not just a position.
    pub fn has_game(self) -> bool {
        self.played.read_value().len() > 1
    }

    pub fn is_played(self, node: NodeId) -> bool {
        self.played.read_value().contains(&node)
    }

    pub fn go_to(self, node: NodeId) {
        self.autoplay.set(false);
        self.replay.update(|replay| drop(replay.take_if(|replay| !replay.nodes.contains(&node))));
        self.current.set(node);
    }

    pub fn step(self, step: Step) {
        let (review, now) = (self.review.read_untracked(), self.current.get_untracked());
        let in_replay = self
            .replay
            .read_untracked()
            .as_ref()
            .and_then(|replay| replay.nodes.iter().skip_while(|&&node| node != now).nth(1).copied());
        let target = match step {
            Step::First => Some(Game::ROOT),
            Step::Back => review.game[now].parent,
            Step::Forward => in_replay.or(review.game.continuation(now).next()),
            Step::Last => review.game.continuation(now).last(),
        };
        drop(review);
        target.into_iter().for_each(|node| self.go_to(node));
    }

    pub fn try_move(self, mv: Move) {
        let node = self.review.write().game.play(self.current.get_untracked(), mv);
        self.replay.set(None);
        self.go_to(node);
    }

    /// Plays `moves` out from `start`, on behalf of `origin`.
    pub fn show_line(self, origin: NodeId, start: NodeId, moves: &[Move]) {
        let nodes = [vec![start], study::add_line(&mut self.review.write().game, start, moves)].concat();
        self.current.set(if nodes.get(1) == Some(&origin) { origin } else { start });
        self.replay.set(Some(Replay { origin, nodes }));
        self.autoplay.set(true);
    }

    /// Where "back" leads, if the board has left the game.
    pub fn way_back(self) -> Option<NodeId> {
        let now = self.current.get();
        let left = || study::branch_point(&self.review.read_untracked().game, &self.played.read_value(), now);
        self.replay
            .read()
            .as_ref()
            .map(|replay| replay.origin)
            .or_else(|| (self.has_game() && !self.is_played(now)).then(left))
    }

    fn play_replays(self) {
        task::follow(move || {
            let nodes = self
                .replay
                .get()
                .filter(|_| self.autoplay.get())
                .map(|replay| replay.nodes)
                .unwrap_or_default();
            async move {
                for node in nodes
                    .into_iter()
                    .skip_while(|&node| node != self.current.get_untracked())
                    .skip(1)
                    .collect::<Vec<_>>()
                {
                    TimeoutFuture::new(REPLAY_STEP_MS).await;
                    self.current.set(node);
                }
            }
        });
    }

    fn search_game(self) {
        // The first review takes the effort of a stored one, and so needs no searches.
        let is_first = std::rc::Rc::new(std::cell::Cell::new(true));
        task::follow(move || {
            let (is_first, effort) = (is_first.clone(), self.effort.get());
            async move {
                self.progress.set(Some(0.0));
                let (library, game) = (services::library(), self.review.read_untracked().game.clone());
                let stored = async {
                    let (store, profile) = library.ready().await.ok()?;
                    store.saved_review(&store.find_game(&profile, &game).await.ok()??).await.ok()?
                };
                let stored = stored.await;
                let deeper = stored
                    .as_deref()
                    .and_then(Review::saved_effort)
                    .filter(|&stored| stored == Effort::Deep && stored != effort);
                if let Some(deeper) = deeper.filter(|_| is_first.replace(false)) {
                    return self.effort.set(deeper);
                }
                is_first.set(false);
                let openings = services::reviewer().openings().await;
                self.warning.set(
                    openings
                        .is_none()
                        .then_some("The opening book could not be loaded, so book moves are not marked."),
                );
                self.review.update(|review| {
                    *review = Review::new(review.game.clone(), effort, openings.unwrap_or_default());
                    review.restore(&stored.unwrap_or_default());
                });
                let settled = searching::settle(self.review, &self.played.get_value(), &|done| {
                    self.progress.set(Some(done))
                })
                .await;
                self.progress.set(None);
                if searching::check(settled).is_some()
                    && self.has_game()
                    && effort != Effort::Quick
                    && self.warning.read_untracked().is_none()
                {
                    let review = self.review.get_untracked();
                    library.run(async move |store, profile| {
                        let Some(id) = store.find_game(&profile, &game).await? else { return Ok(()) };
                        store.record_review(&id, &review).await.map(drop)
                    });
                }
            }
        });
    }

    /// Grades whatever move outside the game the player has arrived at.
    fn search_variations(self) {
        let effort = Memo::new(move |_| self.review.read().effort);
        task::follow(move || {
            let node = self.current.get();
            let wanted = !self.is_played(node) && self.replay.read().is_none();
            // A change of effort starts a new review, and so must this.
            effort.with(|_| ());
            async move {
                if wanted {
                    searching::check(searching::verdict(self.review, node).await);
                }
            }
        });
    }
}
