//! The searches that a review asks for, and their results.

use super::Review;
use crate::chances::win_percent_of;
use crate::coach::{Answer, Finding, Question, Search, Want};
use crate::tree::{Game, NodeId};
use std::collections::HashMap;
use whiteout_core::{GameLine, Move, Score};

/// The table size is part of a search's result, so every host must use this one.
pub const HASH_MEGABYTES: usize = 8;
/// For a player whose rating the game does not give.
const USUAL_RATING: u32 = 1500;
/// Deep searches of one position and the next that differ by so many points cannot both be right.
pub(super) const CONTRADICTION: f64 = 10.0;
/// The size of a careful search for the second best move, in sixths of a first look.
pub(super) const CAREFUL: u8 = 12;

/// How hard to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    Quick,
    #[default]
    Standard,
    Deep,
}

impl Effort {
    pub const ALL: [Self; 3] = [Self::Quick, Self::Standard, Self::Deep];

    pub fn name(self) -> &'static str {
        ["quick", "standard", "deep"][self as usize]
    }

    /// Nodes for the first look at each position.
    pub fn nodes(self) -> u64 {
        [12_000, 40_000, 600_000][self as usize]
    }
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Probe {
    /// The first look at the position.
    Scan,
    /// A longer one, before a move to or from it is called an error or brilliant.
    Deep,
    /// A follow-up.
    Ask(Question),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub node: NodeId,
    pub probe: Probe,
}

impl Query {
    /// For the best move at `node` other than `mv`.
    pub(super) fn alternative(node: NodeId, mv: Move, sixths: u8) -> Self {
        Self { node, probe: Probe::Ask(Question::here(Want::Without(mv), sixths)) }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    answers: HashMap<NodeId, Vec<(Probe, Answer)>>,
    /// The best play where the game's later moves have shown a deep search wrong.
    corrections: HashMap<NodeId, Finding>,
}

impl Evidence {
    pub fn at(&self, node: NodeId) -> &[(Probe, Answer)] {
        self.answers.get(&node).map_or(&[], Vec::as_slice)
    }

    pub fn answer(&self, Query { node, probe }: Query) -> Option<&Answer> {
        self.at(node).iter().find(|entry| entry.0 == probe).map(|entry| &entry.1)
    }

    pub fn get(&self, node: NodeId, probe: Probe) -> Option<&Finding> {
        self.answer(Query { node, probe })?.finding()
    }

    pub fn deep(&self, node: NodeId) -> Option<&Finding> {
        self.corrections.get(&node).or_else(|| self.get(node, Probe::Deep))
    }

    pub fn best(&self, node: NodeId) -> Option<&Finding> {
        self.deep(node).or_else(|| self.get(node, Probe::Scan))
    }

    pub fn record(&mut self, game: &Game, Query { node, probe }: Query, mut answer: Answer) {
        // A search that is stopped as it changes its mind may give little more than a move.
        if let (Answer::Line(deep), Some(scan)) = (&mut answer, self.get(node, Probe::Scan))
            && probe == Probe::Deep
            && matches!(deep.score, Score::Centipawns(_))
            && scan.moves.starts_with(&deep.moves)
        {
            deep.moves.clone_from(&scan.moves);
        }
        let answers = self.answers.entry(node).or_default();
        answers.retain(|entry| entry.0 != probe);
        answers.push((probe, answer));
        for (distance, node) in game.ancestors(node).enumerate() {
            let old = self.corrections.remove(&node);
            self.corrections.extend(self.correction(game, node).map(|finding| (node, finding)));
            if distance > 0 && old.as_ref() == self.corrections.get(&node) {
                break;
            }
        }
    }

    /// The best play at `node` in the light of the position after the game's move, if that differs widely.
    fn correction(&self, game: &Game, node: NodeId) -> Option<Finding> {
        let (own, next) = (self.get(node, Probe::Deep)?, game.main_child(node)?);
        let mv = game[next].mv.filter(|_| game.recent_line(next).ending().is_none())?;
        let mut played = self.deep(next)?.preceded_by(mv);
        played.moves.truncate(Finding::PLIES);
        let gain = win_percent_of(played.score) - win_percent_of(own.score);
        if gain <= -CONTRADICTION && own.moves.first() == Some(&mv) {
            let other = self.answer(Query::alternative(node, mv, CAREFUL))?.finding()?;
            return Some(if other.score.rank() > played.score.rank() { other.clone() } else { played });
        }
        (gain >= CONTRADICTION).then_some(played)
    }
}

impl Review {
    /// What to search for `query`.
    pub fn search(&self, Query { node, probe }: Query) -> Search {
        let (mut line, nodes) = (self.history(node), self.effort.nodes());
        let question = match probe {
            Probe::Scan => return Search::new(line, nodes),
            Probe::Deep => return Search::new(line, 4 * nodes),
            Probe::Ask(question) => question,
        };
        for step in question.path() {
            match step {
                Some(mv) => line.push(*mv),
                None => line = GameLine::new(line.position().after_pass().unwrap_or(*line.position())),
            }
        }
        let position = *line.position();
        let is_wanted = |mv: &Move| match question.want {
            Want::Best | Want::People => false,
            Want::Without(other) => *mv != other,
            Want::CaptureOn(square) => mv.is_capture() && mv.to() == square,
        };
        let rating = || self.game.tag(position.side_to_move().pick("WhiteElo", "BlackElo"))?.parse().ok();
        Search {
            line,
            moves: position.legal_moves().into_iter().filter(is_wanted).collect(),
            nodes: (nodes * u64::from(question.sixths) / 6).max(1),
            rating: (question.want == Want::People)
                .then(|| rating().filter(|rating| (100..4000).contains(rating)).unwrap_or(USUAL_RATING)),
        }
    }

    /// The moves that lead to `node`: the last two, and all that the rules for draws look at.
    pub(super) fn history(&self, node: NodeId) -> GameLine {
        let Some((parent, mv)) = self.game[node].parent.zip(self.game[node].mv) else {
            return GameLine::new(self.game[node].position);
        };
        let mut line = self.game.recent_line(parent);
        line.push(mv);
        line
    }
}
