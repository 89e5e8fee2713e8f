//! The rules that give a move its class.

use super::evidence::{CAREFUL, CONTRADICTION};
use super::{Class, Finding, Probe, Query, Review};
use crate::chances::{lichess_centipawns, win_percent_of};
use crate::clock::Thinking;
use crate::coach::sacrifice::{self, Sacrifice};
use crate::coach::{self, Case, Oracle, Question, Scene};
use crate::tree::NodeId;
use whiteout_core::{Move, Score};

const EXCELLENT: f64 = 2.0;
const INACCURACY: f64 = 5.0;
const MISTAKE: f64 = 10.0;
const BLUNDER: f64 = 15.0;
/// A first look that finds this much loss may be hiding an error.
const SUSPICIOUS: f64 = 4.0;
const MISSED_CHANCES: f64 = 60.0;
const MISSED_MATE_MOVES: i32 = 3;
/// A sacrifice is needless if another move has these chances.
const ALREADY_WON: f64 = 95.0;
const STILL_WINNING: f64 = 70.0;
const STILL_ALIVE: f64 = 30.0;
/// The size of a rough search for the second best move, in sixths of a first look.
const GLANCE: u8 = 1;

/// The searches that are still needed.
type Needs = Vec<Query>;

pub(super) struct Judge<'a> {
    review: &'a Review,
    node: NodeId,
    parent: NodeId,
    pub case: Case<'a>,
}

impl Review {
    /// The score of the side that has just moved. A game that ends in a draw by rule ends level.
    pub fn movers_score(&self, node: NodeId) -> Option<Score> {
        let score = self.finding(node)?.score;
        let claimed = self.game.main_child(node).is_none() && self.game.recent_line(node).ending().is_some();
        Some(match score {
            Score::Mate(0) => Score::Mate(1),
            _ if claimed => Score::Centipawns(0),
            Score::Mate(moves @ ..0) => Score::Mate(1 - moves),
            other => -other,
        })
    }

    /// The position at `node` for the coach. What it asks about the move to `next` is kept there.
    pub(super) fn scene(&self, node: NodeId, next: Option<NodeId>) -> Option<Scene<'_>> {
        let oracle = Oracle::new(move |question| self.evidence.answer(self.query(node, next, question)));
        Some(Scene { history: self.history(node), best: self.finding(node)?, oracle })
    }

    /// Neighbouring moves ask much the same, and share the answers in this way.
    pub(super) fn query(&self, node: NodeId, next: Option<NodeId>, question: Question) -> Query {
        let moved = next.and_then(|next| Some((next, question.after(self.game[next].mv?)?)));
        let (node, question) = moved.unwrap_or((node, question));
        Query { node, probe: Probe::Ask(question) }
    }
}

impl<'a> Judge<'a> {
    /// `None` at the root, for a null move, and until both positions have had a first look.
    pub fn new(review: &'a Review, node: NodeId) -> Option<Self> {
        let (parent, mv) = (review.game[node].parent?, review.game[node].mv?);
        let case = Case {
            reply: review.finding(node)?,
            scene: review.scene(parent, Some(node))?,
            mv,
            score_after: review.movers_score(node)?,
            alternative: review.evidence.get(parent, Query::alternative(parent, mv, CAREFUL).probe),
            master_games: review.openings.games(review.game.before(node), mv),
            opening: None,
            thinking: None,
        };
        Some(Self { review, node, parent, case })
    }

    /// With what only the words need.
    pub fn in_full(mut self) -> Self {
        let name = || self.review.opening(self.node).map(|(_, name)| name);
        self.case.opening = self.case.master_games.and_then(|_| name());
        self.case.thinking = Thinking::of(&self.review.game, self.node);
        self
    }

    /// What the coach has asked about this move and not been told.
    pub fn open_queries(&self) -> Needs {
        let questions = self.case.scene.oracle.open_questions().into_iter();
        questions.map(|question| self.review.query(self.parent, Some(self.node), question)).collect()
    }

    pub fn grade(&self) -> Result<Class, Needs> {
        let (case, loss) = (&self.case, self.case.loss());
        if case.reply.score == Score::Mate(0) && case.before().legal_moves().len() > 1 {
            return Ok(Class::Best);
        }
        if case.master_games.is_some() && loss < MISTAKE && case.before().legal_moves().len() > 1 {
            return Ok(Class::Book);
        }
        let is_forced = case.before().legal_moves().len() == 1;
        // Also when the engine chose the move, or the score rose: then it has overlooked something.
        if loss <= -CONTRADICTION || (!is_forced && (loss >= SUSPICIOUS || self.error().is_some())) {
            self.look_deeper()?;
        }
        if is_forced {
            return Ok(Class::Forced);
        }
        if case.is_best() && loss >= CONTRADICTION {
            self.alternative(CAREFUL)?;
        }
        if let Some(class) = self.error().filter(|_| !case.is_best()) {
            return Ok(if self.is_miss(class) { Class::Miss } else { class });
        }
        Ok(if self.is_brilliant()? {
            Class::Brilliant
        } else if self.is_great()? {
            Class::Great
        } else if case.is_best() {
            Class::Best
        } else if coach::gives_away(case) {
            // Material means nothing in a position that is still drawn without it.
            if (case.win_after() - 50.0).abs() < EXCELLENT { Class::Good } else { Class::Inaccuracy }
        } else if loss < EXCELLENT {
            Class::Excellent
        } else {
            Class::Good
        })
    }

    /// The engine's choice, or the move itself if it mates.
    pub fn best_move(&self) -> Move {
        let best = self.case.scene.best.moves.first().copied();
        best.filter(|_| self.case.reply.score != Score::Mate(0)).unwrap_or(self.case.mv)
    }

    /// Lichess's rules: by the loss, except that mates count even where the chances hardly move.
    fn error(&self) -> Option<Class> {
        let (before, after) = (self.case.scene.best.score, self.case.score_after);
        let by_margin = |centipawns: f64| match centipawns {
            999.0.. => Class::Inaccuracy,
            700.0.. => Class::Mistake,
            _ => Class::Blunder,
        };
        match (before, after) {
            (Score::Centipawns(_), Score::Mate(..0)) => Some(by_margin(-lichess_centipawns(before))),
            (Score::Mate(1..), Score::Centipawns(_)) => Some(by_margin(lichess_centipawns(after))),
            _ => [(BLUNDER, Class::Blunder), (MISTAKE, Class::Mistake), (INACCURACY, Class::Inaccuracy)]
                .into_iter()
                .find_map(|(least, class)| (self.case.loss() >= least).then_some(class)),
        }
    }

    fn is_miss(&self, class: Class) -> bool {
        let case = &self.case;
        if matches!(case.scene.best.score, Score::Mate(1..=MISSED_MATE_MOVES)) && case.win_after() > 50.0 {
            return true;
        }
        let Some(previous) = Judge::new(self.review, self.parent) else { return false };
        class != Class::Inaccuracy
            && previous.case.loss() >= MISTAKE
            && case.win_before() >= MISSED_CHANCES
            && case.win_after() >= 100.0 - previous.case.win_before() - INACCURACY
    }

    fn is_brilliant(&self) -> Result<bool, Needs> {
        let case = &self.case;
        let sound = (case.is_best() || case.loss() < INACCURACY) && case.win_after() >= sacrifice::SOUND;
        // If the engine prefers another move that wins too, the game was won without this one.
        let needless = !case.is_best() && case.win_before() >= ALREADY_WON;
        if !sound || needless || sacrifice::offer(case).is_none() {
            return Ok(false);
        }
        let sacrifice = sacrifice::of(case);
        if let needs @ [_, ..] = &self.open_queries()[..] {
            return Err(needs.to_vec());
        }
        let other = match sacrifice {
            Some(Sacrifice::Real) => self.alternative(GLANCE)?.score,
            Some(Sacrifice::Poisoned) if case.is_best() => self.alternative(CAREFUL)?.score,
            _ => return Ok(false),
        };
        let mates_sooner =
            matches!(case.score_after, Score::Mate(1..)) && case.score_after.rank() > other.rank();
        let margin = if case.mv.is_capture() { EXCELLENT } else { MISTAKE };
        let is_idle =
            sacrifice == Some(Sacrifice::Poisoned) && case.win_before() - win_percent_of(other) < margin;
        if (is_idle || win_percent_of(other) >= ALREADY_WON) && !mates_sooner {
            return Ok(false);
        }
        self.look_deeper().map(|()| true)
    }

    fn is_great(&self) -> Result<bool, Needs> {
        let case = &self.case;
        if !case.is_best()
            || case.win_after() < STILL_ALIVE
            || coach::is_obvious(case.before(), case.mv, case.scene.previous())
        {
            return Ok(false);
        }
        for sixths in [GLANCE, CAREFUL] {
            let other = win_percent_of(self.alternative(sixths)?.score);
            if other >= STILL_WINNING || case.win_before().min(case.win_after()) - other < BLUNDER {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn look_deeper(&self) -> Result<(), Needs> {
        let missing: Needs = [self.parent, self.node]
            .into_iter()
            .filter_map(|node| self.need(Query { node, probe: Probe::Deep }).err())
            .flatten()
            .collect();
        if missing.is_empty() { Ok(()) } else { Err(missing) }
    }

    fn alternative(&self, sixths: u8) -> Result<&'a Finding, Needs> {
        self.need(Query::alternative(self.parent, self.case.mv, sixths))
    }

    fn need(&self, query: Query) -> Result<&'a Finding, Needs> {
        self.review.evidence.get(query.node, query.probe).ok_or_else(|| vec![query])
    }
}
