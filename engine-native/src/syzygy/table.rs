//! One table file.

use super::index::{Layout, pawn_precedence};
use super::material::{MAX_PIECES, Material};
use super::pairs::{Cursor, Pairs, number_at};
use memmap2::Mmap;
use std::{fs::File, path::Path, sync::OnceLock};
use whiteout_core::{Color, PieceKind, Position, Verdict};

/// The flags of a part of a distance table.
const BLACK_TO_MOVE: u8 = 1;
const MAPPED: u8 = 2;
const WINS_IN_PLIES: u8 = 4;
const LOSSES_IN_PLIES: u8 = 8;
const WIDE_MAPS: u8 = 16;
/// The order of a part's maps from stored values to distances.
const MAPS: [Verdict; 4] = [Verdict::Win, Verdict::Loss, Verdict::CursedWin, Verdict::BlessedLoss];
/// Tables up to this size have their structure checked when they are opened; larger ones on first use.
const CHECKED_AT_ONCE: usize = 64 << 20;
const CHECKSUM_BYTES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// `.rtbw`
    Verdicts,
    /// `.rtbz`
    Distances,
}

/// The positions with one side to move and, if there are pawns, the leading one on one file.
struct Part {
    layout: Layout,
    pairs: Pairs,
    maps: [usize; 4],
}

pub struct Table {
    bytes: Mmap,
    material: Material,
    kind: Kind,
    /// By file, then side. `None` inside if the file is damaged.
    parts: OnceLock<Option<Vec<Part>>>,
}

impl Table {
    pub fn open(path: &Path, material: Material, kind: Kind) -> Result<Self, String> {
        if !path.is_file() {
            return Err("it is not a file".into());
        }
        #[allow(unsafe_code)]
        // SAFETY: the bytes are only read, with checks. As for any engine, the file must not shrink meanwhile.
        let bytes = File::open(path)
            .and_then(|file| unsafe { Mmap::map(&file) })
            .map_err(|error| error.to_string())?;
        let magic = if kind == Kind::Verdicts { [0x71, 0xE8, 0x23, 0x5D] } else { [0xD7, 0x66, 0x0C, 0xA5] };
        if !bytes.starts_with(&magic) {
            return Err("it is not a Syzygy table".into());
        }
        let table = Self { bytes, material, kind, parts: OnceLock::new() };
        let len = table.bytes.len();
        if len % 64 != CHECKSUM_BYTES || (len <= CHECKED_AT_ONCE && table.read_parts().is_none()) {
            return Err("it is damaged or cut short".into());
        }
        Ok(table)
    }

    /// `swapped` says that the table's White is the position's Black.
    pub fn verdict(&self, position: &Position, swapped: bool) -> Option<Verdict> {
        let (part, index, _) = self.find(position, swapped)?;
        Verdict::ALL.get(part.pairs.value(&self.bytes, index)?).copied()
    }

    /// The plies beyond the least that `verdict` allows; `None` inside if the other side to move is stored.
    pub fn extra_plies(&self, position: &Position, swapped: bool, verdict: Verdict) -> Option<Option<i32>> {
        let (part, index, side) = self.find(position, swapped)?;
        let flags = part.pairs.flags;
        let serves_both = self.is_symmetric() && self.material.sides_with_pawns() == 0;
        if usize::from(flags & BLACK_TO_MOVE) != side && !serves_both {
            return Some(None);
        }
        let mut value = part.pairs.value(&self.bytes, index)?;
        if flags & MAPPED != 0 {
            let (map, width) = (part.maps[MAPS.iter().position(|&map| map == verdict)?], map_width(flags));
            value = number_at(&self.bytes, map + value * width, width)?;
        }
        let in_plies = match verdict {
            Verdict::Win => flags & WINS_IN_PLIES != 0,
            Verdict::Loss => flags & LOSSES_IN_PLIES != 0,
            _ => false,
        };
        Some(Some(value as i32 * if in_plies { 1 } else { 2 }))
    }

    fn is_symmetric(&self) -> bool {
        self.material == self.material.swapped()
    }

    fn sides(&self) -> usize {
        1 + usize::from(self.kind == Kind::Verdicts && !self.is_symmetric())
    }

    /// The position's part, its index there, and the side to move as the table sees it.
    fn find(&self, position: &Position, swapped: bool) -> Option<(&Part, usize, usize)> {
        let parts = self.parts.get_or_init(|| self.read_parts()).as_ref()?;
        let black_moves = position.side_to_move() == Color::Black;
        let swapped = swapped || (self.is_symmetric() && black_moves);
        let pieces = |code: u8| {
            let color = Color::ALL[usize::from((code & 8 != 0) != swapped)];
            Some(position.pieces(color, *PieceKind::ALL.get(usize::from(code & 7).checked_sub(1)?)?))
        };
        let oriented = |square: whiteout_core::Square| square.index() ^ if swapped { 56 } else { 0 };
        let mut file = 0;
        if self.material.sides_with_pawns() > 0 {
            let leader = pieces(parts[0].layout.pieces[0])?
                .map(oriented)
                .max_by_key(|&square| pawn_precedence(square))?;
            file = (leader % 8).min(7 - leader % 8);
        }
        let side = usize::from(black_moves != swapped);
        let part = &parts[file * self.sides() + side % self.sides()];
        let (mut squares, mut left) = ([0; MAX_PIECES], position.occupied());
        for (slot, &code) in squares.iter_mut().zip(&part.layout.pieces) {
            let square = (pieces(code)? & left).first()?;
            (*slot, left) = (oriented(square), left & !square.bit());
        }
        Some((part, part.layout.index(&mut squares[..part.layout.pieces.len()])?, side))
    }

    fn read_parts(&self) -> Option<Vec<Part>> {
        let cursor = &mut Cursor { bytes: &self.bytes, at: 5 };
        let layouts = self.read_layouts(cursor)?;
        cursor.align(2);
        let read = |layout: Layout| {
            Some(Part { pairs: Pairs::read(cursor, layout.positions)?, layout, maps: [0; 4] })
        };
        let mut parts: Vec<Part> = layouts.into_iter().map(read).collect::<Option<_>>()?;
        if self.kind == Kind::Distances {
            for part in parts.iter_mut().filter(|part| part.pairs.flags & MAPPED != 0) {
                let width = map_width(part.pairs.flags);
                cursor.align(width);
                for map in &mut part.maps {
                    let len = cursor.number(width)?;
                    *map = cursor.skip(len * width)?;
                }
            }
            cursor.align(2);
        }
        for (area, alignment) in [1, 1, 64].into_iter().enumerate() {
            for Part { pairs, .. } in &mut parts {
                cursor.align(alignment);
                pairs.areas[area] = cursor.skip(pairs.area_bytes[area])?;
            }
        }
        cursor.skip(CHECKSUM_BYTES).map(|_| parts)
    }

    /// Each byte holds one side's number in each half.
    fn read_layouts(&self, cursor: &mut Cursor) -> Option<Vec<Layout>> {
        let (pawn_sides, mut layouts) = (self.material.sides_with_pawns(), Vec::new());
        for file in 0..if pawn_sides > 0 { 4 } else { 1 } {
            let places = [cursor.number(1)?, if pawn_sides == 2 { cursor.number(1)? } else { 0 }];
            let pieces: Vec<usize> =
                (0..self.material.pieces()).map(|_| cursor.number(1)).collect::<Option<_>>()?;
            for side in 0..self.sides() {
                let half = |byte: usize| byte >> (4 * side) & 15;
                let pieces: Vec<u8> = pieces.iter().map(|&byte| half(byte) as u8).collect();
                // Pawns must lead, or their squares could not be numbered.
                if pawn_sides > 0 && pieces[0] & 7 != 1 {
                    return None;
                }
                layouts.push(Layout::new(self.material, pieces, places.map(half), file)?);
            }
        }
        Some(layouts)
    }
}

fn map_width(flags: u8) -> usize {
    1 + usize::from(flags & WIDE_MAPS != 0)
}
