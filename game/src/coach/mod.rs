//! The coach: says why a move is good or bad, and claims only what a line shows.
//!
//! Detectors compare the line played with the best one, and return typed [`Reason`]s. They may put
//! [`Question`]s for more searches. Words come last, in `wording`, and nothing reads them back.

mod board;
mod case;
mod class;
mod draws;
mod errors;
mod facts;
mod features;
mod kind;
mod line;
mod material;
mod merits;
mod motifs;
mod people;
mod point;
mod question;
mod reason;
mod remark;
pub(crate) mod sacrifice;
mod search;
mod showing;
mod threats;
pub(crate) mod wording;

pub(crate) use case::{Case, Scene};
pub use class::Class;
pub(crate) use errors::gives_away;
pub(crate) use facts::is_obvious;
pub use kind::{Family, Kind, Motif};
pub use line::Line;
pub(crate) use question::Oracle;
pub use question::{Question, Want};
pub use reason::{Claim, Reason, Role};
use remark::say;
pub use remark::{Demo, Mark, Part, Remark, Step, Text, Tone};
pub use search::{Answer, Finding, Search};
pub(crate) use showing::threat;
pub(crate) use threats::threatened_move;

use people::Note;
use point::{Origin, Point};
use whiteout_core::{Move, Score};

/// A [`Demo`] without its captions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub label: &'static str,
    pub moves: Vec<Move>,
}

/// What the coach has found out about a move.
pub(crate) struct Diagnosis {
    pub class: Class,
    pub reasons: Vec<Reason>,
    /// The move, and the reply to show with the play after it.
    played: Line,
    note: Option<Note>,
}

impl Diagnosis {
    pub fn of(case: &Case, class: Class) -> Self {
        // Hints may speak of the opponent's threat, so it is asked about for every move.
        threats::against(&case.scene);
        if !class.is_error() {
            let reasons = merits::reasons(case, class);
            let is_praise = reasons.iter().all(|reason| reason.role == Role::Achieved);
            let note = is_praise.then(|| people::temptation(case, class)).flatten();
            return Self { class, reasons, played: case.played_line(), note };
        }
        let reply =
            &people::natural_reply(case).unwrap_or_else(|| case.scene.continued(&[case.mv], case.reply));
        let mut reasons = errors::reasons(case, class, reply);
        // A lost piece says more than a mate that was coming anyway, or that is still far off.
        let is_secondary = reasons.is_empty() || case.loss() < 5.0 || matches!(reply.score, Score::Mate(4..));
        if let Some(giveaway) = errors::giveaway(case).filter(|_| is_secondary) {
            reasons.retain(|reason| reason.role != Role::Allowed);
            reasons.insert(0, giveaway);
        }
        let if_taken =
            reasons.first().and_then(Reason::point).and_then(|point| people::if_taken(case, point));
        let note = if_taken.or_else(|| match reasons.first() {
            Some(reason) if reason.role == Role::Allowed => {
                let point = reason.point().filter(|point| point.line.moves.len() > 3);
                point.and_then(|point| people::hard_reply(case, point.first_move()))
            }
            _ if class == Class::Inaccuracy => None,
            _ => people::hard_best(case),
        });
        Self { class, reasons, played: Line::new(case.before(), &reply.preceded_by(case.mv).moves), note }
    }

    fn first(&self, role: Role) -> Option<&Reason> {
        self.reasons.iter().find(|reason| reason.role == role)
    }

    /// The motifs of the refutation, or of what a sound move wins.
    pub fn motifs(&self, case: &Case) -> Vec<Motif> {
        let own = self.reasons.iter().filter(|reason| reason.role != Role::Missed).find_map(Reason::point);
        let mut patterns = own.map(|point| point.patterns.clone()).unwrap_or_default();
        if let Some(Note::IfTaken(point)) = &self.note
            && point.first == 3
        {
            patterns.extend(motifs::find(&point.line, 1, Some((case.before(), case.mv))));
        }
        // A refutation may have its motifs and yet win no more than the error took.
        if patterns.is_empty() && self.class.is_error() {
            let refutation =
                Point::of(Origin::at(&case.after()), &[], case.reply).map(|point| point.line.moves.len());
            let line =
                case.played_line().cut(1 + refutation.unwrap_or(if self.class.is_serious() { 3 } else { 0 }));
            patterns = motifs::find(&line, 1, Some((case.before(), case.mv)));
        }
        let mut motifs: Vec<Motif> = Vec::new();
        for pattern in patterns {
            if !motifs.contains(&pattern.motif) {
                motifs.push(pattern.motif);
            }
        }
        motifs
    }
}
