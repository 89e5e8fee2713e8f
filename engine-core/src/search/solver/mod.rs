//! Exact results for up to four pieces, worked out when a game gets there, so that no file is needed.

mod layout;
mod placement;
mod slice;

use crate::board::{Bitboard, Color, Piece, PieceKind, Position, Square};
use crate::tablebases::{Tablebases, Verdict};
use placement::{Placement, Unit};
use slice::{Slice, Slices};
use std::sync::LazyLock;

/// Kings included.
pub(super) const MAX_PIECES: usize = 4;
/// Past this, the next ending starts afresh. The largest, pawn against pawn, takes about half.
const CACHE_BYTES: usize = 32 << 20;

/// The endings that have been worked out, and those that are under way.
#[derive(Default)]
pub(super) struct Solver {
    slices: Slices,
}

impl Solver {
    /// Works until all moves of `root` can be ranked, and says whether they can. `may_go_on` is asked
    /// every few milliseconds; what was done by then is kept for the next call.
    pub fn solve(&mut self, root: &Position, may_go_on: &mut dyn FnMut() -> bool) -> bool {
        let children = root.legal_moves().into_iter().map(|mv| root.after(mv)).collect::<Vec<_>>();
        let placements = |position: &Position| Color::ALL.map(|attacker| Placement::of(position, attacker));
        let [Some((white, _)), Some((black, _))] = placements(root) else { return false };
        if !self.slices.contains_key(&white.key())
            && self.slices.values().map(Slice::bytes).sum::<usize>() > CACHE_BYTES
        {
            self.slices.clear();
        }
        // Only an en passant capture leads to a slice that the root's own does not need.
        [white, black].into_iter().all(|placement| self.solve_slice(placement, true, may_go_on))
            && (children.iter().flat_map(placements).flatten())
                .all(|(placement, _)| self.solve_slice(placement, false, may_go_on))
    }

    fn solve_slice(
        &mut self,
        example: Placement,
        distances: bool,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> bool {
        loop {
            let known =
                self.slices.get_mut(&example.key()).filter(|slice| slice.has_distances() || !distances);
            match known {
                Some(slice) if slice.is_solved() => return true,
                _ if !may_go_on() => return false,
                Some(slice) => slice.step(),
                None => match Slice::new(example, distances, &self.slices) {
                    Ok(slice) => drop(self.slices.insert(example.key(), slice)),
                    Err(needed) if self.solve_slice(needed, false, may_go_on) => {}
                    Err(_) => return false,
                },
            }
        }
    }

    /// Whether `attacker` wins, leaving en passant aside, and in how many plies if that is known.
    fn probe(&self, position: &Position, attacker: Color) -> Option<(bool, Option<u8>)> {
        let (placement, black_king) = Placement::of(position, attacker)?;
        let slice = self.slices.get(&placement.key()).filter(|slice| slice.is_solved())?;
        let mover = if position.side_to_move() == attacker { Color::White } else { Color::Black };
        let wins = slice.won_by_white(&placement, mover).contains(black_king);
        Some((wins, slice.distance(&placement, black_king, mover)))
    }
}

impl Tablebases for Solver {
    fn max_men(&self) -> usize {
        MAX_PIECES
    }

    // No win with four pieces takes fifty moves.
    fn verdict(&self, position: &Position) -> Option<Verdict> {
        let mover = position.side_to_move();
        let verdict = match (self.probe(position, mover)?.0, self.probe(position, !mover)?.0) {
            (true, _) => Verdict::Win,
            (_, true) => Verdict::Loss,
            _ => Verdict::Draw,
        };
        match position.legal_moves().iter().find(|mv| mv.is_en_passant()) {
            Some(&capture) => Some(verdict.max(-self.verdict(&position.after(capture))?)),
            None => Some(verdict),
        }
    }

    fn distance(&self, position: &Position) -> Option<i32> {
        let mover = position.side_to_move();
        Some(match (self.probe(position, mover)?, self.probe(position, !mover)?) {
            ((true, plies), _) => plies?.into(),
            (_, (true, plies)) => -i32::from(plies?.max(1)),
            _ => 0,
        })
    }
}

/// Whether the side with the pawn wins a position of king and pawn against king.
pub(crate) fn wins_with_lone_pawn(position: &Position, strong: Color) -> bool {
    static SOLVED: LazyLock<Solver> = LazyLock::new(|| {
        let mut solver = Solver::default();
        for square in !Bitboard::rank(Color::White, 0) & !Bitboard::rank(Color::White, 7) {
            let pawn = Unit { piece: Piece::new(Color::White, PieceKind::Pawn), square };
            let example = Placement { king: Square::new(0, 0), units: [Some(pawn), None] };
            solver.solve_slice(example, false, &mut || true);
        }
        solver
    });
    SOLVED.probe(position, strong).is_some_and(|(wins, _)| wins)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    fn random_position(pieces: &str, random: &mut Random) -> Position {
        loop {
            let mut squares = ['1'; 64];
            pieces.chars().for_each(|letter| squares[random.below(64)] = letter);
            let ranks: Vec<String> = squares.chunks(8).map(|rank| rank.iter().collect()).collect();
            let fen = format!("{} {} - - 0 1", ranks.join("/"), ["w", "b"][random.below(2)]);
            match Position::from_fen(&fen) {
                Ok(position) if position.occupied().len() == pieces.len() => return position,
                _ => {}
            }
        }
    }

    /// With mates at the leaves, this property has just one solution.
    #[test]
    fn every_verdict_and_distance_follows_from_the_moves() {
        let mut random = Random::new(1);
        for pieces in ["KPk", "KQkr", "KRkn", "KBNk", "Kkrp", "KBkp", "KPPk", "KPkp"] {
            let mut solver = Solver::default();
            for _ in 0..40 {
                let position = random_position(pieces, &mut random);
                assert!(solver.solve(&position, &mut || true));
                let children: Vec<_> = position.legal_moves().iter().map(|&mv| position.after(mv)).collect();
                let without_moves = if position.in_check() { Verdict::Loss } else { Verdict::Draw };
                let best = children.iter().map(|child| -solver.verdict(child).unwrap()).max();
                assert_eq!(solver.verdict(&position), Some(best.unwrap_or(without_moves)), "{position:?}");

                let plies = |child: &Position| match child.halfmove_clock() {
                    0 => 1,
                    _ => 1 - solver.distance(child).unwrap(),
                };
                let wins = children.iter().filter(|child| solver.verdict(child) == Some(Verdict::Loss));
                if let Some(fastest) = wins.map(plies).min() {
                    let distance = solver.distance(&position).unwrap();
                    assert!(distance == fastest || distance == fastest - 1, "{position:?}");
                }
            }
        }
    }

    #[test]
    fn a_double_step_does_not_pass_a_pawn_that_can_take_it() {
        // Only a4 would outrun the black king, and bxa3 answers it.
        let position = Position::from_fen("8/8/8/8/1p6/6k1/P7/K7 w - - 0 1").unwrap();
        let mut solver = Solver::default();
        assert!(solver.solve(&position, &mut || true));
        assert_eq!(solver.verdict(&position), Some(Verdict::Draw));
        assert_eq!(solver.verdict(&position.after(position.parse_uci("a2a4").unwrap())), Some(Verdict::Draw));
    }

    #[test]
    fn interrupted_work_is_resumed() {
        let position = Position::from_fen("8/8/8/4k3/8/8/8/KR6 w - - 0 1").unwrap();
        let mut solver = Solver::default();
        let mut solve_a_little = || {
            let mut steps = 0..3;
            solver.solve(&position, &mut || steps.next().is_some())
        };
        assert!(!solve_a_little());
        assert!((0..20).any(|_| solve_a_little()));
        assert_eq!(solver.verdict(&position), Some(Verdict::Win));
    }
}
