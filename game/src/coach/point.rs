//! The tactical point of a line, if it has one.

use super::material::{self, Gain};
use super::motifs::{self, Sighting};
use crate::review::Finding;
use whiteout_core::{Move, Position, Score};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Prize {
    Mate(i32),
    Material(Gain),
}

/// What a line achieves, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub start: Position,
    /// As much of the line as shows it.
    pub moves: Vec<Move>,
    pub prize: Prize,
    pub sightings: Vec<Sighting>,
}

impl Point {
    /// What the mover in `start` gets from `finding`. If `previous` captured, that counts against
    /// the gain: taking back wins nothing.
    pub fn of(start: &Position, finding: &Finding, previous: Option<(&Position, Move)>) -> Option<Self> {
        let (prize, plies) = match finding.score {
            Score::Mate(moves @ 1..) => {
                let shown =
                    material::positions(start, &finding.moves).last().is_some_and(Position::is_checkmate);
                shown.then_some((Prize::Mate(moves), finding.moves.len()))
            }
            _ => None,
        }
        .or_else(|| {
            let counted = previous.filter(|(_, mv)| mv.is_noisy());
            let line: Vec<Move> =
                counted.map(|(_, mv)| mv).into_iter().chain(finding.moves.iter().copied()).collect();
            let gain =
                material::gain(counted.map_or(start, |(position, _)| position), &line, start.side_to_move())?;
            let plies = gain.plies - usize::from(counted.is_some());
            Some((Prize::Material(gain), plies))
        })?;
        let moves = finding.moves.get(..plies).filter(|moves| !moves.is_empty())?.to_vec();
        Some(Self { start: *start, sightings: motifs::find(start, &moves, previous), moves, prize })
    }

    /// In pawns, with mate above all material.
    pub fn size(&self) -> i32 {
        match &self.prize {
            Prize::Mate(_) => 100,
            Prize::Material(gain) => gain.points,
        }
    }
}
