//! The rules that give a move its class.

use super::{Class, Finding, Probe, Query, Review, Verdict, sacrifice};
use crate::chances::{lichess_centipawns, win_percent_of};
use crate::clock::Thinking;
use crate::coach::{self, Case};
use crate::tree::NodeId;
use whiteout_core::{Move, Position, Score};

const EXCELLENT: f64 = 2.0;
const INACCURACY: f64 = 5.0;
const MISTAKE: f64 = 10.0;
const BLUNDER: f64 = 15.0;
/// A first look that finds this much loss may be hiding an error.
const SUSPICIOUS: f64 = 4.0;
const MISSED_CHANCES: f64 = 60.0;
const MISSED_MATE_MOVES: i32 = 3;
const SOUND_SACRIFICE: f64 = 45.0;
const ALREADY_WON: f64 = 80.0;
const STILL_WINNING: f64 = 70.0;
const STILL_ALIVE: f64 = 30.0;

/// The searches that are still needed.
type Needs = Vec<Query>;

pub(super) struct Judge<'a> {
    review: &'a Review,
    node: NodeId,
    parent: NodeId,
    before: &'a Position,
    mv: Move,
    best: &'a Finding,
    reply: &'a Finding,
    /// The mover's score after the move.
    score_after: Score,
    pub win_before: f64,
    pub win_after: f64,
}

impl Review {
    /// The score of the side that has just moved. A game that ends in a draw by rule ends level.
    pub fn movers_score(&self, node: NodeId) -> Option<Score> {
        let score = self.finding(node)?.score;
        let claimed = self.game.main_child(node).is_none() && self.game.line_to(node).ending().is_some();
        Some(match score {
            Score::Mate(0) => Score::Mate(1),
            _ if claimed => Score::Centipawns(0),
            Score::Mate(moves @ ..0) => Score::Mate(1 - moves),
            other => -other,
        })
    }
}

impl<'a> Judge<'a> {
    /// `None` at the root, for a null move, and until both positions have had a first look.
    pub fn new(review: &'a Review, node: NodeId) -> Option<Self> {
        let (parent, mv) = (review.game[node].parent?, review.game[node].mv?);
        let (best, reply, score_after) =
            (review.finding(parent)?, review.finding(node)?, review.movers_score(node)?);
        let (win_before, win_after) = (win_percent_of(best.score), win_percent_of(score_after));
        Some(Self {
            review,
            node,
            parent,
            before: review.game.before(node),
            mv,
            best,
            reply,
            score_after,
            win_before,
            win_after,
        })
    }

    pub fn grade(&self) -> Result<Class, Needs> {
        if self.before.legal_moves().len() == 1 {
            return Ok(Class::Forced);
        }
        if self.reply.score == Score::Mate(0) {
            return Ok(Class::Best);
        }
        if self.review.openings.games(self.before, self.mv).is_some() && self.loss() < MISTAKE {
            return Ok(Class::Book);
        }
        // Also when the engine chose the move: its score fell, so it may have overlooked something.
        if self.loss() >= SUSPICIOUS || self.error().is_some() {
            self.look_deeper()?;
        }
        if let Some(class) = self.error().filter(|_| !self.is_best()) {
            if !self.before.in_check() {
                self.need(self.parent, Probe::Threat)?;
            }
            return Ok(if self.is_miss(class) { Class::Miss } else { class });
        }
        Ok(if self.is_brilliant()? {
            Class::Brilliant
        } else if self.is_great()? {
            Class::Great
        } else if self.is_best() {
            Class::Best
        } else if self.loss() < EXCELLENT {
            Class::Excellent
        } else {
            Class::Good
        })
    }

    pub fn verdict(&self, class: Class) -> Verdict {
        let (game, evidence) = (&self.review.game, &self.review.evidence);
        let advice = coach::explain(&Case {
            class,
            before: self.before,
            previous: game[self.parent].mv.map(|mv| (game.before(self.parent), mv)),
            mv: self.mv,
            best: self.best,
            reply: self.reply,
            score_after: self.score_after,
            alternative: evidence.get(self.node, Probe::Alternative),
            acceptance: evidence.get(self.node, Probe::Acceptance),
            threat: evidence.get(self.parent, Probe::Threat),
            master_games: self.review.openings.games(self.before, self.mv),
            opening: (class == Class::Book)
                .then(|| self.review.opening(self.node))
                .flatten()
                .map(|(_, name)| name),
            thinking: Thinking::of(game, self.node),
        });
        Verdict {
            class,
            best: self
                .best
                .moves
                .first()
                .copied()
                .filter(|_| self.reply.score != Score::Mate(0))
                .unwrap_or(self.mv),
            win_before: self.win_before,
            win_after: self.win_after,
            motifs: advice.motifs,
            comment: advice.comment,
            objection: advice.objection,
            proofs: advice.proofs,
        }
    }

    pub fn loss(&self) -> f64 {
        self.win_before - self.win_after
    }

    fn is_best(&self) -> bool {
        self.best.moves.first() == Some(&self.mv)
    }

    /// Lichess's rules: by the loss, except that mates count even where the chances hardly move.
    fn error(&self) -> Option<Class> {
        let by_margin = |centipawns: f64| match centipawns {
            999.0.. => Class::Inaccuracy,
            700.0.. => Class::Mistake,
            _ => Class::Blunder,
        };
        match (self.best.score, self.score_after) {
            (Score::Centipawns(_), Score::Mate(..0)) => Some(by_margin(-lichess_centipawns(self.best.score))),
            (Score::Mate(1..), Score::Centipawns(_)) => Some(by_margin(lichess_centipawns(self.score_after))),
            _ => [(BLUNDER, Class::Blunder), (MISTAKE, Class::Mistake), (INACCURACY, Class::Inaccuracy)]
                .into_iter()
                .find_map(|(least, class)| (self.loss() >= least).then_some(class)),
        }
    }

    fn is_miss(&self, class: Class) -> bool {
        if matches!(self.best.score, Score::Mate(1..=MISSED_MATE_MOVES)) && self.win_after > 50.0 {
            return true;
        }
        let Some(previous) = Judge::new(self.review, self.parent) else { return false };
        let earlier = 100.0 - previous.win_before;
        class != Class::Inaccuracy
            && previous.loss() >= MISTAKE
            && self.win_before >= MISSED_CHANCES
            && self.win_after >= earlier - INACCURACY
    }

    fn is_brilliant(&self) -> Result<bool, Needs> {
        let sound = (self.is_best() || self.loss() < EXCELLENT) && self.win_after >= SOUND_SACRIFICE;
        // If the engine prefers another move that wins too, the game was won without this one.
        let needless = !self.is_best() && self.win_before >= ALREADY_WON;
        if !sound || needless || sacrifice::acceptances(self.before, self.mv).is_empty() {
            return Ok(false);
        }
        if win_percent_of(self.need(self.node, Probe::Alternative)?.score) >= ALREADY_WON {
            return Ok(false);
        }
        let acceptance = self.need(self.node, Probe::Acceptance)?;
        if win_percent_of(-acceptance.score) < SOUND_SACRIFICE
            || !sacrifice::is_real(self.before, self.mv, acceptance, self.win_after >= ALREADY_WON)
        {
            return Ok(false);
        }
        self.look_deeper().map(|()| true)
    }

    fn is_great(&self) -> Result<bool, Needs> {
        let previous = self.review.game[self.parent].mv;
        if !self.is_best()
            || self.win_after < STILL_ALIVE
            || coach::is_obvious(self.before, self.mv, previous)
        {
            return Ok(false);
        }
        for probe in [Probe::Glance, Probe::Alternative] {
            let other = win_percent_of(self.need(self.node, probe)?.score);
            if other >= STILL_WINNING || self.win_before.min(self.win_after) - other < BLUNDER {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn look_deeper(&self) -> Result<(), Needs> {
        let missing: Needs = [self.parent, self.node]
            .into_iter()
            .filter_map(|node| self.need(node, Probe::Deep).err())
            .flatten()
            .collect();
        if missing.is_empty() { Ok(()) } else { Err(missing) }
    }

    fn need(&self, node: NodeId, probe: Probe) -> Result<&'a Finding, Needs> {
        self.review.evidence.get(node, probe).ok_or_else(|| vec![Query { node, probe }])
    }
}
