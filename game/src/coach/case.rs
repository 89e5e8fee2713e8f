//! All that the coach is told about a move.

use super::board::lead;
use super::point::Origin;
use super::{Class, Finding, Line, Oracle, Want};
use crate::chances::win_percent_of;
use crate::clock::Thinking;
use whiteout_core::{Color, GameLine, Move, Position, Score};

/// A position in a game, and the best play from it.
pub(crate) struct Scene<'a> {
    /// The latest moves of the game, back to the last capture or pawn move at least.
    pub history: GameLine,
    pub best: &'a Finding,
    /// For questions whose paths start here.
    pub oracle: Oracle<'a>,
}

impl Scene<'_> {
    pub fn position(&self) -> &Position {
        self.history.position()
    }

    pub fn us(&self) -> Color {
        self.position().side_to_move()
    }

    /// The move `plies` ago, and the position that it was played in.
    pub(super) fn earlier(&self, plies: usize) -> Option<(&Position, Move)> {
        let index = self.history.moves().len().checked_sub(plies)?;
        Some((&self.history.positions()[index], self.history.moves()[index]))
    }

    pub fn previous(&self) -> Option<Move> {
        self.history.moves().last().copied()
    }

    pub(super) fn origin(&self) -> Origin<'_> {
        let lead_at = |position: &Position| lead(position, self.us());
        // If the last capture only took back, nothing is owed.
        let is_owed =
            [1, 2].into_iter().map_while(|plies| self.earlier(plies).filter(|(_, mv)| mv.is_noisy()));
        let mid_trade = is_owed.map(|(position, _)| lead_at(position)).min() > Some(lead_at(self.position()));
        Origin { previous: self.earlier(1), mid_trade, ..Origin::at(self.position()) }
    }

    /// `finding`, the play after `lead_in`, with more moves if its search stopped as it changed its mind.
    pub(super) fn continued(&self, lead_in: &[Move], finding: &Finding) -> Finding {
        let is_cut = (1..4).contains(&finding.moves.len())
            && matches!(finding.score, Score::Centipawns(score) if score != 0);
        let path = [lead_in, &finding.moves].concat();
        let sequel = is_cut.then(|| self.oracle.search(&path, Want::Best, 6)).flatten();
        let moves = finding.moves.iter().chain(sequel.iter().flat_map(|sequel| &sequel.moves));
        Finding { score: finding.score, moves: moves.copied().collect() }
    }

    pub(super) fn best_line(&self) -> Line {
        Line::new(self.position(), &self.best.moves)
    }
}

/// A move, and the best play after it.
pub(crate) struct Case<'a> {
    pub scene: Scene<'a>,
    pub mv: Move,
    pub reply: &'a Finding,
    /// The mover's.
    pub score_after: Score,
    /// The best of the other moves, if the label needed it.
    pub alternative: Option<&'a Finding>,
    pub master_games: Option<u16>,
    pub opening: Option<&'a str>,
    pub thinking: Option<Thinking>,
}

impl Case<'_> {
    pub fn before(&self) -> &Position {
        self.scene.position()
    }

    pub fn after(&self) -> Position {
        self.before().after(self.mv)
    }

    pub fn is_best(&self) -> bool {
        self.scene.best.moves.first() == Some(&self.mv)
    }

    pub fn win_before(&self) -> f64 {
        win_percent_of(self.scene.best.score)
    }

    pub fn win_after(&self) -> f64 {
        win_percent_of(self.score_after)
    }

    /// In points of winning chances.
    pub fn loss(&self) -> f64 {
        self.win_before() - self.win_after()
    }

    /// The move and the play after it, as a search from before the move.
    pub(super) fn played(&self) -> Finding {
        Finding { score: self.score_after, ..self.reply.preceded_by(self.mv) }
    }

    pub(super) fn played_line(&self) -> Line {
        Line::new(self.before(), &self.played().moves)
    }

    /// Whether the move captures the piece that has just moved.
    pub(super) fn takes_back(&self) -> bool {
        self.mv.is_capture() && self.scene.previous().is_some_and(|last| last.to() == self.mv.to())
    }

    /// Where to count the opponent's gains from. What the move takes back is no gain of the mover's.
    pub(super) fn origin_of_reply(&self) -> Origin<'_> {
        let origin = self.scene.origin();
        Origin { mid_trade: origin.mid_trade && self.takes_back(), ..origin }
    }

    /// How the clock may have caused an error of this class.
    pub(super) fn rush(&self, class: Class) -> Option<Rush> {
        let thinking = self.thinking?;
        let base_ms = thinking.control.base_ms;
        if thinking.had_ms < (base_ms / 10).min(60_000) {
            return Some(Rush::ShortOfTime(thinking.had_ms.div_ceil(1000)));
        }
        // In bullet every move is fast.
        let hasty = base_ms >= 180_000
            && thinking.had_ms >= 60_000
            && thinking.spent_ms <= (base_ms / 200).clamp(1000, 5000);
        (hasty && class != Class::Inaccuracy)
            .then_some(Rush::TooFast(thinking.spent_ms.div_ceil(1000).max(1)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rush {
    /// So few seconds were left.
    ShortOfTime(u64),
    /// So few seconds were spent, with plenty left.
    TooFast(u64),
}
