//! Sliding attacks by kindergarten bitboards. Their tables take 9 kB, and stay in the cache while the net's
//! rows stream through it; magic bitboards need twenty times as much, and do not.

/// Two opposite directions, by one of their (file, rank) steps.
type Axis = (i32, i32);

const RANK: Axis = (1, 0);
const FILE: Axis = (0, 1);
/// The diagonals, then the rank and the file.
pub(super) const AXES: [Axis; 4] = [(1, 1), (1, -1), RANK, FILE];

const A_FILE: u64 = 0x0101_0101_0101_0101;
/// A product with the diagonal from c2 to h7 has the squares a2 to a7 in its top six bits.
const C2_H7: u64 = 0x0080_4020_1008_0400;

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let (mut table, mut square) = ([[0; 2]; 64], 0);
    while square < 64 {
        table[square] = [slide(square, 0, AXES[0]), slide(square, 0, AXES[1])];
        square += 1;
    }
    table
};

/// The files that a slider reaches, by its file and by which of the six inner files are blocked.
static FILES_REACHED: [[u64; 64]; 8] = {
    let (mut table, mut case) = ([[0; 64]; 8], 0);
    while case < 8 * 64 {
        let (file, blocked) = (case / 64, case % 64);
        table[file][blocked] = slide(file, (blocked as u64) << 1, RANK) * A_FILE;
        case += 1;
    }
    table
};

/// The squares of the a-file that a rook on it reaches, by its rank and by the [`a_file_index`].
static A_FILE_REACHED: [[u64; 64]; 8] = {
    let (mut table, mut case) = ([[0; 64]; 8], 0);
    while case < 8 * 64 {
        // This spreads six bits over a2 to a7.
        let blockers = ((case as u64 % 64 * 0x0000_0008_1020_4081) & A_FILE) << 8;
        table[case / 64][a_file_index(blockers)] = slide(case / 64 * 8, blockers, FILE);
        case += 1;
    }
    table
};

#[inline(always)]
const fn a_file_index(occupied: u64) -> usize {
    ((occupied & A_FILE).wrapping_mul(C2_H7) >> 58) as usize
}

#[inline(always)]
pub(super) fn bishop(square: usize, occupied: u64) -> u64 {
    let reached = &FILES_REACHED[square % 8];
    // A diagonal has one square on each file, so the product gathers it on the last rank.
    let along = |line: u64| line & reached[((occupied & line).wrapping_mul(A_FILE << 1) >> 58) as usize];
    along(DIAGONALS[square][0]) | along(DIAGONALS[square][1])
}

#[inline(always)]
pub(super) fn rook(square: usize, occupied: u64) -> u64 {
    let (file, rank_start) = (square % 8, square & 56);
    let on_rank = FILES_REACHED[file][(occupied >> rank_start >> 1) as usize % 64] & 0xFF;
    on_rank << rank_start | A_FILE_REACHED[square / 8][a_file_index(occupied >> file)] << file
}

/// The attacks along `axis`, square by square.
pub(super) const fn slide(square: usize, occupied: u64, axis: Axis) -> u64 {
    ray(square, occupied, axis) | ray(square, occupied, (-axis.0, -axis.1))
}

const fn ray(square: usize, occupied: u64, (file_step, rank_step): Axis) -> u64 {
    let mut attacks = 0;
    let (mut file, mut rank) = (square as i32 % 8 + file_step, square as i32 / 8 + rank_step);
    while file >= 0 && file < 8 && rank >= 0 && rank < 8 && attacks & occupied == 0 {
        attacks |= 1 << (rank * 8 + file);
        file += file_step;
        rank += rank_step;
    }
    attacks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn the_tables_agree_with_walking_the_rays() {
        let mut random = Random::new(1);
        for square in (0..64).cycle().take(200_000) {
            let occupied = random.next_u64() & random.next_u64();
            let [rising, falling, rank, file] = AXES.map(|axis| slide(square, occupied, axis));
            assert_eq!((bishop(square, occupied), rook(square, occupied)), (rising | falling, rank | file));
        }
    }
}
