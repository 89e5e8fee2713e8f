//! The coach: says why a move is good or bad, and claims only what a line shows.

mod facts;
pub(crate) mod material;
mod motifs;
mod point;
mod reason;
mod wording;

pub(crate) use facts::is_obvious;
pub use motifs::Motif;

use crate::clock::Thinking;
use crate::review::{Class, Finding};
use whiteout_core::{Move, Position, Score};

/// All that the coach is told about a move.
pub(crate) struct Case<'a> {
    pub class: Class,
    pub before: &'a Position,
    /// The opponent's last move, and the position it was played in.
    pub previous: Option<(&'a Position, Move)>,
    pub mv: Move,
    /// The best play before the move and after it.
    pub best: &'a Finding,
    pub reply: &'a Finding,
    pub score_after: Score,
    pub alternative: Option<&'a Finding>,
    pub acceptance: Option<&'a Finding>,
    pub threat: Option<&'a Finding>,
    pub master_games: Option<u16>,
    pub opening: Option<&'a str>,
    pub thinking: Option<Thinking>,
}

/// A line that shows a claim. It starts in the position before the move that is being explained.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// What it shows, for a button.
    pub label: &'static str,
    pub moves: Vec<Move>,
}

pub(crate) struct Advice {
    pub motifs: Vec<Motif>,
    pub comment: String,
    pub objection: Option<String>,
    pub proofs: Vec<Proof>,
}

pub(crate) fn explain(case: &Case) -> Advice {
    let reason = reason::find(case);
    Advice {
        motifs: reason.motifs(),
        proofs: reason.proofs(case),
        comment: wording::comment(case, &reason),
        objection: wording::objection(case, &reason),
    }
}

/// How many plies of `finding` show that it mates or wins material after `previous`, and by which motifs.
pub fn tactic(previous: (&Position, Move), finding: &Finding) -> Option<(usize, Vec<Motif>)> {
    let point = point::Point::of(&previous.0.after(previous.1), finding, Some(previous))?;
    Some((point.moves.len(), point.sightings.iter().map(|sighting| sighting.motif).collect()))
}
