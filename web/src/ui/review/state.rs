//! The review screen's shared state, and what the player can do to it.

use super::keeper::Keeper;
use super::open::Loaded;
use super::place::{Place, Tab};
use crate::model::guide::Guide;
use crate::model::{move_list::move_name, study::Opened};
use crate::ui::context;
use crate::ui::controls::Step;
use leptos::prelude::*;
use std::collections::HashMap;
use whiteout_core::{Color, Move};
use whiteout_game::coach::Line;
use whiteout_game::review::{Class, Effort, Review, Summary, Verdict};
use whiteout_game::tree::{Change, Edit, Game, History, NodeId, Path};

/// What the coach is talking about.
#[derive(Clone, PartialEq)]
pub enum Mode {
    /// The move that led to the board's position.
    Browsing,
    Threat,
    /// The player is to show what they would play in place of this move.
    WhyNot(NodeId),
    /// The player is to show the move that belongs in place of this one.
    Correcting(NodeId),
    Guided(Guide),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    /// With the share that is done.
    Labels(f64),
    Reasons,
    Done,
    /// The engine has failed.
    Stopped,
}

#[derive(Clone, Copy)]
pub struct State {
    /// Notifies of new searches. Changes to its game are told by `edits`.
    pub review: RwSignal<Review>,
    pub edits: RwSignal<u32>,
    /// The start and the moves of the game itself.
    pub played: StoredValue<Vec<NodeId>>,
    pub current: RwSignal<NodeId>,
    pub mode: RwSignal<Mode>,
    pub flipped: RwSignal<bool>,
    pub bottom: Memo<Color>,
    pub effort: RwSignal<Effort>,
    pub progress: RwSignal<Progress>,
    pub lacks_book: RwSignal<bool>,
    pub classes: Memo<HashMap<NodeId, Class>>,
    /// Of the current move.
    pub verdict: Memo<Option<Verdict>>,
    pub summary: Memo<Option<Summary>>,
    pub keeper: Keeper,
    pub history: RwSignal<History>,
    pub tab: RwSignal<Tab>,
    /// Whether the details cover the board, on a screen without room for both.
    pub shows_details: RwSignal<bool>,
    pub shows_lines: RwSignal<bool>,
    /// The move at which the player began to ask the coach.
    asked_at: RwSignal<Option<NodeId>>,
}

impl State {
    pub fn new(loaded: &Loaded, place: Place) -> Self {
        let Opened { mut game, black, ply, line, .. } = loaded.opened.clone();
        let place = if place.ply.is_some() { place } else { Place { ply, line, ..place } };
        let has_game = loaded.analysis.is_none();
        let played: Vec<NodeId> =
            std::iter::once(Game::ROOT).chain(game.main_line().filter(|_| has_game)).collect();
        let unsaved = place.unsaved_game().filter(|_| !loaded.is_saved);
        let edits = RwSignal::new(unsaved.is_some().into());
        if let Some(mut unsaved) = unsaved {
            if has_game {
                unsaved.seal();
            }
            game.adopt(&unsaved);
        }
        let current = place.node(&mut game, &played);
        // A link's own line is listed. One that was left to a repertoire joins it only with its answer.
        if !loaded.is_saved
            && !loaded.opened.line.is_empty()
            && loaded.analysis.as_ref().is_none_or(|id| id.repertoire_side().is_none())
        {
            _ = game.apply(current, &Edit::Restore(Default::default()));
            edits.set(1);
        }
        let current = RwSignal::new(current);
        let guide = place.guide.filter(|guide| guide.plies.iter().all(|ply| (1..played.len()).contains(ply)));

        // A deep review that is stored needs no searches.
        let stored = loaded.saved_review.as_deref().and_then(Review::saved_effort);
        let effort = stored.filter(|&effort| effort == Effort::Deep).unwrap_or_default();
        let review = RwSignal::new(Review::new(game, effort, Default::default()));
        let (flipped, progress) =
            (RwSignal::new(place.flipped.unwrap_or(black)), RwSignal::new(Progress::Labels(0.0)));
        let shows_lines = RwSignal::new(place.shows_lines.unwrap_or(played.len() == 1));
        Self {
            review,
            edits,
            played: StoredValue::new(played),
            current,
            mode: RwSignal::new(guide.map_or(Mode::Browsing, Mode::Guided)),
            flipped,
            bottom: Memo::new(move |_| if flipped.get() { Color::Black } else { Color::White }),
            effort: RwSignal::new(effort),
            progress,
            lacks_book: RwSignal::new(false),
            classes: Memo::new(move |_| {
                let review = review.read();
                review.game.node_ids().filter_map(|node| Some((node, review.class(node)?))).collect()
            }),
            verdict: Memo::new(move |_| review.read().verdict(current.get())),
            summary: Memo::new(move |_| {
                matches!(progress.get(), Progress::Reasons | Progress::Done)
                    .then(|| review.read_untracked().summary())?
            }),
            keeper: Keeper::new(loaded),
            history: RwSignal::default(),
            tab: RwSignal::new(place.tab.unwrap_or(match &loaded.analysis {
                None => Tab::Summary,
                Some(id) if id.repertoire_side().is_some() => Tab::Explorer,
                Some(_) => Tab::Notes,
            })),
            shows_details: RwSignal::new(place.shows_details),
            shows_lines,
            asked_at: RwSignal::new(None),
        }
    }

    /// Whether there is a game, and not just a position.
    pub fn has_game(self) -> bool {
        self.played.read_value().len() > 1
    }

    /// The colour whose repertoire this is.
    pub fn repertoire_side(self) -> Option<Color> {
        self.keeper.analysis.read_value().as_ref()?.repertoire_side()
    }

    /// Reads the game, and follows its edits.
    pub fn game<T>(self, read: impl FnOnce(&Game) -> T) -> T {
        self.edits.track();
        read(&self.review.read_untracked().game)
    }

    /// The last ply of the game itself on the way to the current move.
    pub fn ply(self) -> usize {
        let mut path: Vec<NodeId> = self.review.read_untracked().game.ancestors(self.current.get()).collect();
        path.reverse();
        path.iter().zip(self.played.read_value().iter()).take_while(|(a, b)| a == b).count() - 1
    }

    /// The current move, or the last before it that is in the move list.
    pub fn listed(self) -> NodeId {
        self.game(|game| {
            game.ancestors(self.current.get()).find(|&node| game.is_kept(node)).unwrap_or(Game::ROOT)
        })
    }

    pub fn is_guided(self) -> bool {
        matches!(*self.mode.read(), Mode::Guided(_))
    }

    /// Whether the coach still needs searches for what it is saying.
    pub fn is_asking_engine(self) -> bool {
        let (review, node) = (self.review.read(), self.current.get());
        let is_threat = self.mode.get() == Mode::Threat;
        let queries = if is_threat { review.pending_threat(node) } else { review.pending(&[node]) };
        !queries.is_empty()
    }

    pub fn go_to(self, node: NodeId) {
        if self.review.read_untracked().game.is_kept(node) {
            self.asked_at.set(None);
        }
        self.mode.set(Mode::Browsing);
        self.current.set(node);
    }

    pub fn step(self, step: Step) {
        let now = self.current.get_untracked();
        let target = self.game(|game| match step {
            Step::First => Some(Game::ROOT),
            Step::Back => game[now].parent,
            Step::Forward => game.main_child(now),
            Step::Last => game.continuation(now).last(),
        });
        self.go_to(target.unwrap_or(now));
    }

    /// Takes the current move back, for the player to show another.
    pub fn ask_why_not(self) {
        let node = self.current.get_untracked();
        let Some(parent) = self.game(|game| game[node].parent) else { return };
        self.asked_at.update(|asked| _ = asked.get_or_insert(node));
        self.current.set(parent);
        self.mode.set(Mode::WhyNot(node));
    }

    /// A move on the board makes a variation. One that only puts a question to the coach stays outside the game.
    pub fn try_move(self, mv: Move) {
        let from = self.current.get_untracked();
        if !self.game(|game| game[from].position.is_legal(mv)) {
            return;
        }
        let (node, mode) = (self.review.write_untracked().game.explore(from, mv), self.mode.get_untracked());
        if let Mode::Guided(guide) = mode {
            self.mode.set(Mode::Guided(Guide { tries: guide.tries + 1, ..guide }));
            return self.current.set(node);
        }
        match mode {
            Mode::Correcting(wrong) => return self.correct(wrong, mv),
            Mode::WhyNot(_) => {}
            _ if !self.has_game() || self.game(|game| game.is_kept(from)) => _ = self.add_line(&[mv]),
            _ => {}
        }
        self.go_to(node);
    }

    /// Where `line` branches off, if it starts at the current move or just before it.
    pub fn start_of(self, line: &Line) -> Option<NodeId> {
        self.game(|game| {
            game.ancestors(self.current.get()).take(2).find(|&node| game[node].position == line.start)
        })
    }

    /// A move in the middle of a line that the coach is showing.
    pub fn try_move_after(self, line: &Line, mv: Move) {
        let Some(start) = self.start_of(line).filter(|_| line.end().is_legal(mv)) else { return };
        let nodes =
            self.review.write_untracked().game.explore_line(start, &[&line.moves[..], &[mv]].concat());
        if !self.has_game() {
            self.edit(nodes[line.moves.len()], Edit::Restore(Default::default()));
        }
        self.asked_at.update(|asked| _ = asked.get_or_insert(self.current.get_untracked()));
        self.go_to(nodes[line.moves.len()]);
    }

    /// Where "back" leads, if the board has left the game.
    pub fn way_back(self) -> Option<NodeId> {
        let home = if self.has_game() { self.played.read_value()[self.ply()] } else { self.listed() };
        (home != self.current.get()).then(|| self.asked_at.get().unwrap_or(home))
    }

    pub fn edit(self, node: NodeId, edit: Edit) {
        self.change(vec![(node, edit)]);
    }

    /// Changes the game, here and in the library. A note on a game that was only viewed saves it, and any
    /// change saves an analysis.
    pub fn change(self, change: Change) {
        let is_note = |(_, edit): &(NodeId, Edit)| {
            matches!(
                edit,
                Edit::Comment(_) | Edit::Assess(_) | Edit::Draw(_) | Edit::Tag(..) | Edit::Result(_)
            )
        };
        if !self.keeper.is_saved.get_untracked() && (!self.has_game() || change.iter().any(is_note)) {
            self.keeper.save(self.game(Game::clone), None);
            if self.has_game() {
                context::notices().info("The game is now in your library, with your notes.");
            }
        }
        self.record(|history, game| history.apply(game, change));
    }

    /// Takes a step of [`History`], and returns the place of its last edit.
    pub fn record(self, step: impl FnOnce(&mut History, &mut Game) -> Vec<(Path, Edit)>) -> Option<Path> {
        let made = step(&mut self.history.write(), &mut self.review.write_untracked().game);
        let last = made.last().map(|(path, _)| path.clone());
        made.into_iter().for_each(|(path, edit)| self.keeper.edit(path, edit));
        *self.edits.write() += u32::from(last.is_some());
        last
    }

    /// Makes `moves` from the current position part of the tree, and returns the node after each.
    pub fn add_line(self, moves: &[Move]) -> Vec<NodeId> {
        let nodes = self.review.write_untracked().game.explore_line(self.current.get_untracked(), moves);
        if let Some(&last) = nodes.last().filter(|&&last| !self.game(|game| game.is_kept(last))) {
            self.edit(last, Edit::Restore(Default::default()));
        }
        nodes
    }

    /// Takes the current move back, for the player to show the right one.
    pub fn ask_for_correction(self) {
        let node = self.current.get_untracked();
        self.current.set(self.game(|game| game[node].parent).unwrap_or(node));
        self.mode.set(Mode::Correcting(node));
        self.shows_details.set(false);
    }

    fn correct(self, wrong: NodeId, mv: Move) {
        let correction = self.review.write_untracked().game.correction(wrong, mv);
        let Some(correction) = correction else { return self.go_to(wrong) };
        if let Some(misfit) = correction.misfit {
            let name = self.game(|game| move_name(game, misfit));
            context::notices()
                .info(format!("{name} cannot be played any more, so the old line stays as a variation."));
        }
        self.change(correction.change);
        self.go_to(correction.node);
    }
}
