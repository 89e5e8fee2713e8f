//! Games without a search. The ordering net draws the moves, and the labels keep the game close, so a
//! new game costs little more than its labels. A net learns more from many games than from few.

use super::walks::best_capture;
use anyhow::Result;
use whiteout_core::internals::ordering::{LastMoves, PRIOR_ONE, priors};
use whiteout_core::internals::{Kernel, UNITS_PER_LOGIT};
use whiteout_core::{Color, Move, PieceKind, Position, Random};

const MAX_STRIDES: usize = 64;
/// The least distance between two positions that are labelled.
const PLIES_APART: usize = 3;
const PLIES_TO_SETTLE: usize = 5;
/// A game has stalled after this many plies with no capture or pawn move.
const STALLED: u32 = 24;
const MAX_SETBACKS: usize = 6;
const DEAD: i32 = UNITS_PER_LOGIT / 16;
/// Above 1, since a search also visits unlikely moves.
const TEMPERATURE: f32 = 1.25;

/// A position, and the moves that led to it.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    last: LastMoves,
}

pub struct Player {
    kernel: Kernel,
    quiets: Vec<Move>,
    priors: Vec<i32>,
}

impl Player {
    pub fn new() -> Self {
        Self { kernel: Kernel::best(), quiets: Vec::new(), priors: Vec::new() }
    }

    /// Plays on from `start`, and has `label` give the mover's value of a quiet position every few plies.
    pub fn play(
        &mut self,
        start: &Position,
        random: &mut Random,
        mut label: impl FnMut(&Position, &mut Random) -> Result<Option<i32>>,
    ) -> Result<()> {
        let allowed = UNITS_PER_LOGIT / 2 + random.below(2 * UNITS_PER_LOGIT as usize) as i32;
        let (mut node, mut lead, mut setbacks) = (Node { position: *start, last: [None; 2] }, i32::MAX, 0);
        for _ in 0..MAX_STRIDES {
            if setbacks == MAX_SETBACKS || node.position.halfmove_clock() >= STALLED {
                break;
            }
            setbacks += 1;
            let Some(next) = self.stride(node, random) else { continue };
            // Most positions after a blunder are not worth their label.
            if material_gap(&next.position) > material_gap(&node.position) + 2 && random.below(4) > 0 {
                continue;
            }
            // A stride that widens the lead too far is taken back.
            if let Some(value) = label(&next.position, random)?
                && value.abs() <= allowed.max(lead)
            {
                (node, lead, setbacks) = (next, value.abs(), 0);
                // Dead draws would go on for long, and teach little.
                if lead < DEAD && node.position.occupied().len() <= 14 && random.below(3) == 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// A quiet position a few plies on. Whatever hangs on the way is taken.
    fn stride(&mut self, mut node: Node, random: &mut Random) -> Option<Node> {
        let plies = PLIES_APART + random.below(2);
        for ply in 0..plies + PLIES_TO_SETTLE {
            let (position, moves) = (&node.position, node.position.legal_moves());
            let mv = match best_capture(position, &moves) {
                Some(mv) => mv,
                None if ply >= plies && !position.in_check() && !moves.is_empty() => return Some(node),
                None => self.choose(&node, &moves, random)?,
            };
            node = Node { position: position.after(mv), last: [Some(mv), node.last[0]] };
        }
        None
    }

    /// Now and then an exchange, and otherwise a quiet move by its prior.
    fn choose(
        &mut self,
        Node { position, last }: &Node,
        moves: &[Move],
        random: &mut Random,
    ) -> Option<Move> {
        if position.in_check() {
            return (0..3)
                .filter_map(|_| random.choose(moves).copied())
                .max_by_key(|&mv| position.see(mv, 0));
        }
        let threshold = if random.below(32) == 0 { -250 } else { 0 };
        let mut exchanges = moves.iter().filter(|mv| mv.is_noisy());
        if let Some(&mv) = exchanges.find(|&&mv| random.below(6) == 0 && position.see(mv, threshold)) {
            return Some(mv);
        }
        self.quiets.clear();
        self.quiets.extend(moves.iter().filter(|mv| !mv.is_noisy()));
        self.priors.resize(self.quiets.len(), 0);
        priors(self.kernel, position, *last, &self.quiets, &mut self.priors);
        let mut total = 0;
        for prior in &mut self.priors {
            total += (20.0 + *prior as f32 / (PRIOR_ONE as f32 * TEMPERATURE)).exp2() as i32;
            *prior = total;
        }
        let drawn = random.below(total.max(1) as usize) as i32;
        self.quiets.get(self.priors.partition_point(|&sum| sum <= drawn)).copied()
    }
}

/// How many points of material one side is ahead.
fn material_gap(position: &Position) -> i32 {
    let points = |kind: PieceKind| {
        let [white, black] = Color::ALL.map(|color| position.pieces(color, kind).len() as i32);
        (white - black) * kind.points()
    };
    PieceKind::ALL.map(points).iter().sum::<i32>().abs()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::games::is_quiet;

    /// The positions that get a label in 30 games, with material as the label.
    fn labelled(units_per_point: i32) -> Vec<Position> {
        let (mut player, mut random, mut seen) = (Player::new(), Random::new(1), Vec::new());
        for _ in 0..30 {
            let label = |position: &Position, _: &mut Random| {
                seen.push(*position);
                Ok(Some(DEAD + units_per_point * material_gap(position)))
            };
            player.play(&Position::default(), &mut random, label).unwrap();
        }
        seen
    }

    #[test]
    fn games_are_quiet_where_labelled_reach_endings_and_are_kept_close() {
        let (close, loose) = (labelled(UNITS_PER_LOGIT), labelled(0));
        assert!(close.iter().all(is_quiet) && close.iter().any(|position| position.occupied().len() < 12));
        let gap = |all: &[Position]| all.iter().map(material_gap).sum::<i32>() as f32 / all.len() as f32;
        assert!(gap(&close) < gap(&loose) / 2.0, "{} and {}", gap(&close), gap(&loose));
    }
}
