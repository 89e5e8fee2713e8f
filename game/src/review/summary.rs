//! The figures for a whole game.

use super::accuracy::{self, Phase};
use super::judge::Judge;
use super::{Class, Review};
use crate::chances::{CEILING, lichess_centipawns, win_percent};
use crate::order::sort_few;
use crate::tree::NodeId;
use whiteout_core::Color;

const TURNING_POINTS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct SideSummary {
    /// `None` for a side with no moves.
    pub accuracy: Option<f64>,
    /// In the order of [`Phase::ALL`].
    pub phase_accuracy: [Option<f64>; 3],
    /// In centipawns on lichess's scale.
    pub average_loss: Option<f64>,
    /// In the order of [`Class::ALL`].
    pub counts: [usize; 11],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// White's, then Black's.
    pub sides: [SideSummary; 2],
    /// The errors that cost the most, in the order of the game.
    pub turning_points: Vec<NodeId>,
}

impl Review {
    /// White's advantage at `node` on lichess's scale, within its ceiling.
    pub fn white_centipawns(&self, node: NodeId) -> Option<f64> {
        let for_white = self.game[node].position.side_to_move().pick(-1.0, 1.0);
        Some(for_white * lichess_centipawns(self.movers_score(node)?).clamp(-CEILING, CEILING))
    }

    /// The phase at each of [`Self::main_nodes`]. A game never goes back to an earlier one.
    pub fn phases(&self) -> Vec<Phase> {
        let reached = |latest: &mut Phase, node: NodeId| {
            *latest = Phase::of(&self.game[node].position).max(*latest);
            Some(*latest)
        };
        self.main_nodes().into_iter().scan(Phase::Opening, reached).collect()
    }

    /// `None` until every position of the game has had a first look.
    pub fn summary(&self) -> Option<Summary> {
        let nodes = self.main_nodes();
        let centipawns: Vec<f64> =
            nodes.iter().map(|&node| self.white_centipawns(node)).collect::<Option<_>>()?;
        let chances: Vec<f64> = centipawns.iter().copied().map(win_percent).collect();
        let classes: Vec<Option<Class>> = nodes[1..].iter().map(|&node| self.class(node)).collect();
        let phases = self.phases();

        let side = |color: Color| {
            let is_own = |&ply: &usize| {
                self.game[nodes[ply]].position.side_to_move() == color
                    && self.game[nodes[ply + 1]].mv.is_some()
            };
            let plies: Vec<usize> = (0..classes.len()).filter(is_own).collect();
            let accuracy_in = |phase: Option<Phase>| {
                accuracy::of_plies(
                    &chances,
                    plies
                        .iter()
                        .filter(|&&ply| phase.is_none_or(|phase| phases[ply] == phase))
                        .map(|&ply| (ply, color)),
                )
            };
            let lost: f64 = plies
                .iter()
                .map(|&ply| (color.pick(1.0, -1.0) * (centipawns[ply] - centipawns[ply + 1])).max(0.0))
                .sum();
            SideSummary {
                accuracy: accuracy_in(None),
                phase_accuracy: Phase::ALL.map(|phase| accuracy_in(Some(phase))),
                average_loss: (!plies.is_empty()).then(|| lost.abs() / plies.len() as f64),
                counts: Class::ALL
                    .map(|class| plies.iter().filter(|&&ply| classes[ply] == Some(class)).count()),
            }
        };

        let errors = (1..nodes.len()).filter(|&index| classes[index - 1].is_some_and(Class::is_error));
        let mut losses: Vec<(usize, f64)> =
            errors.filter_map(|index| Some((index, Judge::new(self, nodes[index])?.case.loss()))).collect();
        losses.retain(|&(_, loss)| loss >= 5.0);
        sort_few(&mut losses, |&(_, loss)| -loss);
        losses.truncate(TURNING_POINTS);
        sort_few(&mut losses, |&(index, _)| index);
        Some(Summary {
            sides: Color::ALL.map(side),
            turning_points: losses.into_iter().map(|(index, _)| nodes[index]).collect(),
        })
    }
}
