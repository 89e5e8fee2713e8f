//! Ronald de Man's Syzygy endgame tables.
//!
//! The probing crates keep global state, cannot take Windows paths or build for ARM Linux, and read
//! past the end of a truncated file. Here every read is checked, so a damaged table fails its probe.

mod catalogue;
mod index;
mod material;
mod pairs;
mod table;

use material::Material;
use std::collections::HashMap;
use table::{Kind, Table};
use whiteout_core::{Move, PieceKind, Position, Tablebases, Verdict};

pub struct Syzygy {
    tables: HashMap<(Material, Kind), Table>,
    max_pieces: usize,
}

impl Syzygy {
    /// Finds the tables in `paths`, a list of folders. What was found and what is amiss goes to `note`.
    pub fn open(paths: &str, note: &dyn Fn(String)) -> Result<Self, String> {
        let tables = catalogue::gather(paths, note)?;
        let max_pieces = tables.keys().map(|(material, _)| material.pieces()).max().unwrap_or(0);
        Ok(Self { tables, max_pieces })
    }

    /// The table for `position`, and whether its colours are the other way round.
    fn table(&self, position: &Position, kind: Kind) -> Option<(&Table, bool)> {
        let material = Material::of(position);
        let find = |material, swapped| Some((self.tables.get(&(material, kind))?, swapped));
        find(material, false).or_else(|| find(material.swapped(), true))
    }

    /// The verdict, and whether one of the `tried` moves keeps it.
    ///
    /// To compress better, a table may hold anything where such a move is best. It also knows
    /// nothing of en passant. So those moves are always searched.
    fn resolve(&self, position: &Position, tried: fn(&Position, Move) -> bool) -> Option<(Verdict, bool)> {
        if position.is_insufficient_material() {
            return Some((Verdict::Draw, false));
        }
        let (moves, mut best) = (position.legal_moves(), None);
        for &mv in moves.iter().filter(|&&mv| tried(position, mv)) {
            best = best.max(Some(-self.verdict(&position.after(mv))?));
            if best == Some(Verdict::Win) {
                return Some((Verdict::Win, true));
            }
        }
        if let Some(best) = best.filter(|_| moves.iter().all(|&mv| tried(position, mv))) {
            return Some((best, true));
        }
        let (table, swapped) = self.table(position, Kind::Verdicts)?;
        let stored = table.verdict(position, swapped)?;
        Some(best.filter(|&best| best >= stored).map_or((stored, false), |best| (best, best > Verdict::Draw)))
    }

    /// A distance table holds one side to move only. This looks a ply ahead for the other.
    fn distance_by_moves(&self, position: &Position, verdict: Verdict) -> Option<i32> {
        let (sign, mut best) = (verdict.zeroing_distance().signum(), None);
        for mv in position.legal_moves() {
            let after = position.after(mv);
            let distance = if is_zeroing(position, mv) || after.is_checkmate() {
                (-self.verdict(&after)?).zeroing_distance()
            } else {
                // The opponent's side is the stored one, unless the file is damaged.
                let reply = self.stored_distance(&after)?.ok()?;
                -reply - reply.signum()
            };
            if distance.signum() == sign {
                best = Some(best.map_or(distance, |best: i32| best.min(distance)));
            }
        }
        Some(best.unwrap_or(-1))
    }

    /// The distance; or just the verdict, if the table holds the other side to move.
    fn stored_distance(&self, position: &Position) -> Option<Result<i32, Verdict>> {
        let (verdict, zeroes) = self.resolve(position, is_zeroing)?;
        if verdict == Verdict::Draw || zeroes {
            return Some(Ok(verdict.zeroing_distance()));
        }
        let (table, swapped) = self.table(position, Kind::Distances)?;
        let first = verdict.zeroing_distance();
        Some(
            table
                .extra_plies(position, swapped, verdict)?
                .map(|plies| first + first.signum() * plies)
                .ok_or(verdict),
        )
    }
}

fn is_zeroing(position: &Position, mv: Move) -> bool {
    mv.is_capture() || position.of_kind(PieceKind::Pawn).contains(mv.from())
}

impl Tablebases for Syzygy {
    fn max_men(&self) -> usize {
        self.max_pieces
    }

    fn verdict(&self, position: &Position) -> Option<Verdict> {
        self.resolve(position, |_, mv| mv.is_capture()).map(|(verdict, _)| verdict)
    }

    fn distance(&self, position: &Position) -> Option<i32> {
        self.stored_distance(position)?.map_or_else(|verdict| self.distance_by_moves(position, verdict), Some)
    }
}
