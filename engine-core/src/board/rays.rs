//! Sliding attacks by walking each ray: slow, small, and the source of the magic table.

/// Four directions as (file, rank) steps.
pub(crate) type Steps = [(i32, i32); 4];

pub(crate) const BISHOP_STEPS: Steps = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
pub(crate) const ROOK_STEPS: Steps = [(1, 0), (-1, 0), (0, 1), (0, -1)];

pub(crate) const fn slide(square: usize, occupied: u64, steps: &Steps) -> u64 {
    let mut attacks = 0;
    let mut direction = 0;
    while direction < 4 {
        let (file_step, rank_step) = steps[direction];
        let (mut file, mut rank) = (square as i32 % 8 + file_step, square as i32 / 8 + rank_step);
        while file >= 0 && file < 8 && rank >= 0 && rank < 8 {
            let bit = 1 << (rank * 8 + file);
            attacks |= bit;
            if occupied & bit != 0 {
                break;
            }
            file += file_step;
            rank += rank_step;
        }
        direction += 1;
    }
    attacks
}
