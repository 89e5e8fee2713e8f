//! The number of a position in its table. Men are placed group by group, after the board has been
//! mirrored to bring the first of them into one corner.

use super::material::Material;
use std::ops::Range;
use std::sync::LazyLock;
use whiteout_core::Square;

/// The squares of the first piece in a table without pawns: b1, c1, d1, c2, d2, d3, then a1 to d4.
const CORNER: [usize; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];
const BELOW_DIAGONAL: usize = 28;
/// Placements of three different pieces, by which of them is the first off the long diagonal.
const TRIOS: [usize; 4] = [6 * 63 * 62, 4 * BELOW_DIAGONAL * 62, 4 * 7 * BELOW_DIAGONAL, 4 * 7 * 6];

/// The placements of two kings, in their order.
static KINGS: LazyLock<Vec<[usize; 2]>> = LazyLock::new(|| {
    let mut pairs: Vec<[usize; 2]> =
        CORNER.iter().flat_map(|&first| (0..64).map(move |second| [first, second])).collect();
    pairs.retain(|&[first, second]| {
        Square::from_index(first).distance(Square::from_index(second)) > 1
            && (height(first) < 0 || height(second) <= 0)
    });
    pairs.sort_by_key(|pair| pair.map(height) == [0, 0]);
    pairs
});

/// Above the long diagonal if positive.
fn height(square: usize) -> i32 {
    (square / 8) as i32 - (square % 8) as i32
}

fn choose(from: usize, count: usize) -> usize {
    (0..count).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}

/// The pawn with the most of this leads: the one nearest to an edge, and then to its home.
pub fn pawn_precedence(square: usize) -> usize {
    let file = square % 8;
    49 - 12 * file.min(7 - file) - 2 * (square / 8) - usize::from(file > 3)
}

/// Placements of `count` pawns in which the leader is on `file` and below `rank`.
fn pawn_placements(count: usize, file: usize, rank: usize) -> usize {
    (1..rank).map(|rank| choose(pawn_precedence(8 * rank + file), count - 1)).sum()
}

struct Group {
    pieces: Range<usize>,
    factor: usize,
}

pub struct Layout {
    /// The table's codes for its pieces, in the order in which they are placed.
    pub pieces: Vec<u8>,
    groups: Vec<Group>,
    sides_with_pawns: usize,
    pub positions: usize,
}

impl Layout {
    /// `places` says where the leading group, and the other side's pawns, come among the index's digits.
    pub fn new(material: Material, pieces: Vec<u8>, places: [usize; 2], file: usize) -> Option<Self> {
        let sides_with_pawns = material.sides_with_pawns();
        let alike =
            |from: usize| from + pieces[from..].iter().take_while(|&&piece| piece == pieces[from]).count();
        let leaders =
            if sides_with_pawns > 0 { alike(0) } else { 2 + usize::from(material.has_single_man()) };
        let ranges = std::iter::successors(Some(0..leaders), |last| {
            (last.end < pieces.len()).then(|| last.end..alike(last.end))
        });
        let mut groups: Vec<Group> = ranges.map(|pieces| Group { pieces, factor: 0 }).collect();

        let placed_apart = sides_with_pawns.max(1);
        let (mut others, mut positions) = (placed_apart..groups.len(), 1);
        for digit in 0..groups.len() {
            let number =
                places[..placed_apart].iter().position(|&place| place == digit).or_else(|| others.next())?;
            let Group { pieces, factor } = groups.get_mut(number)?;
            *factor = positions;
            positions *= match (number, sides_with_pawns) {
                (0, 0) if leaders == 2 => KINGS.len(),
                (0, 0) => TRIOS.iter().sum(),
                (0, _) => pawn_placements(leaders, file, 7),
                (1, 2) => choose(48 - leaders, pieces.len()),
                _ => choose(64 - pieces.start, pieces.len()),
            };
        }
        Some(Self { pieces, groups, sides_with_pawns, positions })
    }

    /// `squares` are those of [`Self::pieces`].
    pub fn index(&self, squares: &mut [usize]) -> Option<usize> {
        let leaders = self.groups[0].pieces.end;
        let lead = if self.sides_with_pawns > 0 {
            place_pawns(squares, leaders)
        } else {
            place_pieces(squares, leaders)?
        };
        let mut index = lead * self.groups[0].factor;
        for (number, group) in self.groups.iter().enumerate().skip(1) {
            let (placed, own) = squares[..group.pieces.end].split_at_mut(group.pieces.start);
            own.sort_unstable();
            let first_square = if (number, self.sides_with_pawns) == (1, 2) { 8 } else { 0 };
            for (before, &square) in own.iter().enumerate() {
                index +=
                    group.factor * choose(among_free(square, placed).checked_sub(first_square)?, before + 1);
            }
        }
        Some(index).filter(|&index| index < self.positions)
    }
}

/// The number of `square` when the `taken` ones are not counted.
fn among_free(square: usize, taken: &[usize]) -> usize {
    square - taken.iter().filter(|&&other| other < square).count()
}

fn mirror(squares: &mut [usize], is_needed: bool, image: fn(usize) -> usize) {
    if is_needed {
        squares.iter_mut().for_each(|square| *square = image(*square));
    }
}

fn place_pawns(squares: &mut [usize], count: usize) -> usize {
    squares[..count].sort_by_key(|&square| std::cmp::Reverse(pawn_precedence(square)));
    mirror(squares, squares[0] % 8 > 3, |square| square ^ 7);
    squares[1..count].sort_by_key(|&square| pawn_precedence(square));
    let followers: usize = (1..count).map(|number| choose(pawn_precedence(squares[number]), number)).sum();
    pawn_placements(count, squares[0] % 8, squares[0] / 8) + followers
}

fn place_pieces(squares: &mut [usize], count: usize) -> Option<usize> {
    mirror(squares, squares[0] % 8 > 3, |square| square ^ 7);
    mirror(squares, squares[0] / 8 > 3, |square| square ^ 56);
    let off_diagonal = squares[..count].iter().position(|&square| height(square) != 0);
    mirror(squares, off_diagonal.is_some_and(|piece| height(squares[piece]) > 0), |square| {
        square % 8 * 8 + square / 8
    });
    let [first, second, third] = squares[..count] else {
        return KINGS.iter().position(|pair| pair[..] == squares[..2]);
    };
    let below = |square: usize| (0..square).filter(|&other| height(other) < 0).count();
    let ranks = [first / 8, second / 8, third / 8];
    let on_diagonal = ranks[0] * 7 + among_free(ranks[1], &ranks[..1]);
    let within = match off_diagonal {
        Some(0) => {
            (CORNER.iter().position(|&square| square == first)? * 63 + among_free(second, &[first])) * 62
                + among_free(third, &[first, second])
        }
        Some(1) => (ranks[0] * BELOW_DIAGONAL + below(second)) * 62 + among_free(third, &[first, second]),
        Some(_) => on_diagonal * BELOW_DIAGONAL + below(third),
        None => on_diagonal * 6 + among_free(ranks[2], &ranks[..2]),
    };
    Some(TRIOS[..off_diagonal.unwrap_or(3)].iter().sum::<usize>() + within)
}
