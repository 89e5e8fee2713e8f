//! What the review says of a move, a position and the game.

use super::accuracy::Phase;
use super::judge::Judge;
use super::{Class, Probe, Query, Review};
use crate::chances::win_percent;
use crate::coach::wording::{self, Outline};
use crate::coach::{self, Diagnosis, Kind, Motif, Part, Proof, Reason, Remark, Text};
use crate::san;
use crate::tree::NodeId;
use whiteout_core::{Color, Move};

/// A move that loses fewer points than this does as well as the best for a player.
const AS_GOOD: f64 = 3.0;

/// What the story needs of an error. The whole diagnoses of a long game would take tens of megabytes.
struct ErrorMove {
    node: NodeId,
    side: Color,
    loss: f64,
    cause: Option<Kind>,
}

/// What the review says of one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub class: Class,
    /// The engine's choice in the position before the move.
    pub best: Move,
    /// The mover's winning chances in percent.
    pub win_before: f64,
    pub win_after: f64,
    /// For an error, the motifs of its refutation; else those of what the move wins.
    pub motifs: Vec<Motif>,
    /// The most important first.
    pub reasons: Vec<Reason>,
    pub remark: Remark,
    /// For an error, what is wrong with it, without naming a better move.
    pub refutation: Option<Remark>,
    /// The idea, the piece and the move: the better one for an error, else the move itself.
    pub hints: [Remark; 3],
    /// Whether the coach's questions have all been answered.
    pub is_final: bool,
    /// `remark` as plain text.
    pub comment: String,
    /// `refutation` as plain text.
    pub objection: Option<String>,
    /// The lines of `remark` that start before the move.
    pub proofs: Vec<Proof>,
}

impl Verdict {
    /// Whether an exercise should accept the move in place of the best.
    pub fn is_as_good(&self) -> bool {
        !self.class.is_error() && (self.class != Class::Good || self.win_before - self.win_after < AS_GOOD)
    }
}

/// A game in a few sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Story {
    /// Whom the advice is for.
    pub side: Color,
    pub text: Text,
    pub practice: Option<Kind>,
}

impl Review {
    /// [`Self::class`] with its explanation.
    pub fn verdict(&self, node: NodeId) -> Option<Verdict> {
        let (judge, diagnosis) = self.diagnose(node)?;
        let judge = judge.in_full();
        let case = &judge.case;
        let (remark, refutation) = (diagnosis.remark(case), diagnosis.refutation(case));
        let demos = remark.demos.iter().filter(|demo| demo.start == *case.before());
        Some(Verdict {
            class: diagnosis.class,
            best: judge.best_move(),
            win_before: case.win_before(),
            win_after: case.win_after(),
            motifs: diagnosis.motifs(case),
            is_final: judge.open_queries().is_empty(),
            hints: diagnosis.hints(case),
            reasons: diagnosis.reasons,
            comment: remark.text.to_string(),
            objection: refutation.as_ref().map(|refutation| refutation.text.to_string()),
            proofs: demos.map(|demo| Proof { label: demo.label, moves: demo.moves() }).collect(),
            remark,
            refutation,
        })
    }

    pub(super) fn diagnose(&self, node: NodeId) -> Option<(Judge<'_>, Diagnosis)> {
        let judge = Judge::new(self, node)?;
        let diagnosis = Diagnosis::of(&judge.case, judge.grade().ok()?);
        Some((judge, diagnosis))
    }

    /// The searches that [`Self::threat`] still needs.
    pub fn pending_threat(&self, node: NodeId) -> Vec<Query> {
        self.threat_or_needs(node).err().unwrap_or_default()
    }

    /// What the opponent of the side to move at `node` threatens.
    pub fn threat(&self, node: NodeId) -> Option<Remark> {
        self.threat_or_needs(node).ok()
    }

    /// The move that begins [`Self::threat`], if it would mate or win material.
    pub fn threatened_move(&self, node: NodeId) -> Option<Move> {
        coach::threatened_move(&self.scene(node, None)?)
    }

    fn threat_or_needs(&self, node: NodeId) -> Result<Remark, Vec<Query>> {
        let scene = self.scene(node, None).ok_or_else(|| vec![Query { node, probe: Probe::Scan }])?;
        let remark = coach::threat(&scene);
        match scene.oracle.open_questions().first() {
            Some(&question) => Err(vec![self.query(node, None, question)]),
            None => Ok(remark),
        }
    }

    /// The game's story for `side`, or else for the side that lost more. `None` until all moves have a class.
    pub fn story(&self, side: Option<Color>) -> Option<Story> {
        let mut errors = Vec::new();
        for node in self.game.main_line().filter(|&node| self.game[node].mv.is_some()) {
            if self.class(node)?.is_error() {
                let (Judge { case, .. }, diagnosis) = self.diagnose(node)?;
                let cause = diagnosis.reasons.first().map(|reason| reason.kind);
                errors.push(ErrorMove { node, side: case.scene.us(), loss: case.loss(), cause });
            }
        }
        let of = |side: Color| errors.iter().filter(move |error| error.side == side);
        let lost = |side: Color| of(side).map(|error| error.loss).sum::<f64>();
        let side =
            side.unwrap_or(if lost(Color::Black) > lost(Color::White) { Color::Black } else { Color::White });
        let costs = Kind::all().filter_map(|kind| {
            let caused = of(side).filter(|error| error.cause == Some(kind));
            let losses: Vec<f64> = caused.map(|error| error.loss).collect();
            (!losses.is_empty()).then(|| (kind, losses.len(), losses.iter().sum::<f64>()))
        });
        let practice = costs.max_by(|a, b| a.2.total_cmp(&b.2)).map(|(kind, count, _)| (kind, count));
        let count = of(side).count();

        let opening_plies = self.phases().iter().take_while(|&&phase| phase == Phase::Opening).count();
        let nodes = self.main_nodes();
        let after_opening = nodes.get(opening_plies).filter(|_| opening_plies > 0);
        let worst = errors.iter().max_by(|a, b| a.loss.total_cmp(&b.loss));
        let turn = worst.and_then(|&ErrorMove { node, .. }| {
            let (judge, diagnosis) = self.diagnose(node)?;
            let name = format!("{} {}", san::number(self.game.before(node)), self.game.san(node));
            Some((Part::GameMove { name, node }, judge.case, diagnosis))
        });
        let text = wording::story(Outline {
            side,
            opening: self.opening(self.game.end()).map(|(_, name)| name),
            after_opening: after_opening.and_then(|&node| self.white_centipawns(node)).map(win_percent),
            turn,
            practice,
            errors: count,
        });
        (nodes.len() > 1).then_some(Story { side, text, practice: practice.map(|(kind, _)| kind) })
    }
}
