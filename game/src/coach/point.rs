//! The tactical point of a line: the mate or the material that it forces.

use super::board::{in_danger, lead, reach, value_at};
use super::material::{self, Gain};
use super::motifs::{self, Pattern};
use super::{Finding, Line, Motif, Oracle, Want};
use crate::chances::win_percent_of;
use whiteout_core::{Color, Move, PieceKind, Position, Score};

/// A line whose end is judged this many points away from its start holds a mistake.
const DRIFT: f64 = 12.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Prize {
    Mate(i32),
    Material(Gain),
}

/// Where a line starts, and from where its material is counted.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub position: &'a Position,
    /// The move that led to it, and where that was played.
    pub previous: Option<(&'a Position, Move)>,
    /// Whether what `previous` took is counted too, so that taking back wins nothing.
    pub mid_trade: bool,
    /// Whether to count on to the largest gain, and not stop at the first.
    pub in_full: bool,
}

impl<'a> Origin<'a> {
    pub fn at(position: &'a Position) -> Self {
        Self { position, previous: None, mid_trade: false, in_full: false }
    }

    /// `moves`, from where the count starts.
    pub fn counted(&self, moves: &[Move]) -> Line {
        match self.previous.filter(|_| self.mid_trade) {
            Some((position, mv)) => Line::new(position, &[&[mv], moves].concat()),
            None => Line::new(self.position, moves),
        }
    }
}

/// What a line achieves, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Point {
    /// As much of the line as shows it.
    pub line: Line,
    /// The index of the winner's first move.
    pub first: usize,
    pub prize: Prize,
    pub patterns: Vec<Pattern>,
}

impl Point {
    /// What the side to move after `lead_in` gets from `finding`.
    pub fn of(origin: Origin, lead_in: &[Move], finding: &Finding) -> Option<Self> {
        let (whole, first) = (Line::new(origin.position, &[lead_in, &finding.moves].concat()), lead_in.len());
        let (prize, plies) = match finding.score {
            Score::Mate(moves @ 1..) => (Prize::Mate(moves), whole.moves.len()),
            Score::Mate(_) => return None,
            Score::Centipawns(_) => {
                let counted = origin.counted(&whole.moves);
                let gain = material::gain(&counted, whole.side(first), origin.in_full)?;
                let plies = (gain.plies + whole.moves.len()).checked_sub(counted.moves.len())?;
                (Prize::Material(gain), plies)
            }
        };
        let (line, earlier) = (whole.cut(plies), whole.at(first.saturating_sub(1)));
        let previous = lead_in.last().map(|&mv| (&earlier, mv)).or(origin.previous);
        (plies > first).then(|| Self { patterns: motifs::find(&line, first, previous), line, first, prize })
    }

    /// [`Self::of`], unless a fresh search from the end of the line undoes the gain.
    pub fn checked(origin: Origin, lead_in: &[Move], finding: &Finding, oracle: &Oracle) -> Option<Self> {
        let point = Self::of(origin, lead_in, finding)?;
        let Prize::Material(gain) = &point.prize else { return Some(point) };
        let Some(mut sequel) = oracle.search(&point.line.moves, Want::Best, 2) else { return Some(point) };
        let winners_turn = point.line.side(point.line.moves.len()) == point.winner();
        let agrees = |sequel: &Finding| {
            let chances = win_percent_of(if winners_turn { sequel.score } else { -sequel.score });
            (-2.0 * DRIFT..DRIFT).contains(&(chances - win_percent_of(finding.score)))
        };
        // The small search may be the one that is wrong.
        if !agrees(sequel) {
            sequel = oracle.search(&point.line.moves, Want::Best, 12).filter(|sequel| agrees(sequel))?;
        }
        let moves = [&point.line.moves[point.first..], &sequel.moves].concat();
        let again = Self::of(origin, lead_in, &Finding { score: finding.score, moves })?;
        let kept = again.gain().map_or(gain.kept, |second| second.kept.min(gain.kept));
        // Only as much is claimed as both searches show.
        let mut point = if 2 * again.size() < point.size() { again } else { point };
        if let Prize::Material(gain) = &mut point.prize {
            gain.kept = kept.min(gain.kept);
        }
        Some(point)
    }

    pub fn winner(&self) -> Color {
        self.line.side(self.first)
    }

    pub fn first_move(&self) -> Move {
        self.line.moves[self.first]
    }

    pub fn gain(&self) -> Option<&Gain> {
        if let Prize::Material(gain) = &self.prize { Some(gain) } else { None }
    }

    /// In pawns, with mate above all material.
    pub fn size(&self) -> i32 {
        self.gain().map_or(100, |gain| gain.points)
    }

    /// The material that is surely won since the start of the line itself.
    pub fn sure_gain(&self) -> Option<i32> {
        let gain = self.gain()?;
        let since_start = lead(&self.line.end(), self.winner()) - lead(&self.line.start, self.winner());
        Some(since_start - (gain.points - gain.kept)).filter(|&points| points > 0)
    }

    /// How many moves of the winner neither capture, check, nor attack what is then taken or chased.
    pub fn quiet_moves(&self) -> usize {
        let (positions, moves) = (self.line.positions(), &self.line.moves);
        let is_forcing = |ply: usize| {
            let hits = reach(&positions[ply + 1], moves[ply].to());
            moves[ply].is_noisy()
                || positions[ply].in_check()
                || positions[ply + 1].in_check()
                || self.patterns.iter().any(|pattern| pattern.ply == ply)
                || moves.get(ply + 1).is_some_and(|reply| hits.contains(reply.from()))
                || moves.get(ply + 2).is_some_and(|next| next.is_capture() && hits.contains(next.to()))
        };
        (self.first..moves.len()).step_by(2).filter(|&ply| !is_forcing(ply)).count()
    }

    /// How many moves of either side could as well have been others: the more, the less the line proves.
    pub fn slack(&self) -> usize {
        let (positions, moves) = (self.line.positions(), &self.line.moves);
        let is_free = |&ply: &usize| {
            let is_awaited = self.patterns.iter().any(|pattern| pattern.ply + 1 == ply);
            let position = &positions[ply];
            !(moves[ply].is_noisy()
                || position.in_check()
                || in_danger(position, moves[ply].from())
                || is_awaited)
        };
        self.quiet_moves() + (self.first + 3..moves.len()).step_by(2).filter(is_free).count()
    }

    /// Whether the line is short and forcing enough to put its gain down to the first move.
    pub fn is_convincing(&self) -> bool {
        let plies = self.line.moves.len() - self.first;
        let wins_piece =
            self.gain().is_some_and(|gain| gain.taken.iter().any(|&kind| kind != PieceKind::Pawn));
        match (self.size(), self.slack()) {
            (1, slack) if !wins_piece => plies + 2 * slack <= 7 && slack <= 1 && self.quiet_moves() == 0,
            (1 | 2, slack) => slack <= 1 || (slack == 2 && plies <= 6),
            (_, slack) => slack <= 3 || self.gain().is_none_or(|gain| gain.promotes),
        }
    }

    /// The pattern that explains it best. One far down the line is a detail, not the reason.
    pub fn pattern(&self) -> Option<&Pattern> {
        let named = |motifs: &[Motif]| self.patterns.iter().find(|pattern| motifs.contains(&pattern.motif));
        if self.gain().is_none() {
            return named(&[Motif::SmotheredMate, Motif::BackRankMate]);
        }
        let explains = |pattern: &&Pattern| match pattern.motif {
            Motif::HangingPiece => self.gain().is_some_and(|gain| {
                gain.taken.first().copied() == self.line.at(self.first).captured(self.first_move())
            }),
            Motif::Promotion => self.gain().is_some_and(|gain| gain.promotes),
            Motif::Skewer if value_at(&self.line.at(pattern.ply + 1), pattern.targets[1]) == 1 => false,
            // An even trade lures nothing.
            Motif::Attraction
                if self.line.at(pattern.ply).see(self.line.moves[pattern.ply], 0)
                    && self.line.moves[pattern.ply].is_capture() =>
            {
                false
            }
            Motif::TrappedPiece | Motif::Fork | Motif::Skewer => pattern.ply <= self.first + 4,
            Motif::Clearance => {
                pattern.ply == self.first
                    && !self.first_move().is_capture()
                    && self.line.moves.len() <= self.first + 6
            }
            _ => pattern.ply <= self.first + 2,
        };
        // Clearing a line is only ever the means to something else.
        self.patterns.iter().filter(explains).min_by_key(|pattern| pattern.motif == Motif::Clearance)
    }
}
