//! Gives the pieces identities, so that a change of position can be animated as movement.

use whiteout_core::{Piece, Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub id: u32,
    pub piece: Piece,
    pub square: Square,
    /// It has just left the board, and is kept for one more position to fade out.
    pub gone: bool,
}

/// The men of `position`. Each keeps the identity of an equal man on its square, or else of the nearest.
pub fn follow(before: &[Man], position: &Position) -> Vec<Man> {
    let mut next_id = before.iter().map(|man| man.id).max().unwrap_or(0);
    let stays = |man: &Man| position.piece_at(man.square) == Some(man.piece);
    let mut men: Vec<Man> =
        before.iter().filter(|man| !man.gone).map(|man| Man { gone: !stays(man), ..*man }).collect();
    for (square, piece) in position.placement() {
        if men.iter().any(|man| man.square == square && !man.gone) {
            continue;
        }
        match men
            .iter_mut()
            .filter(|man| man.gone && man.piece == piece)
            .min_by_key(|man| man.square.distance(square))
        {
            Some(man) => (man.square, man.gone) = (square, false),
            None => {
                next_id += 1;
                men.push(Man { id: next_id, piece, square, gone: false });
            }
        }
    }
    men
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capturing_piece_keeps_its_identity_and_its_victim_fades() {
        let start = Position::from_fen("4k3/8/8/3p4/8/2N1N3/8/4K3 w").unwrap();
        let before = follow(&[], &start);
        let after = follow(&before, &start.after(start.parse_uci("e3d5").unwrap()));
        let at = |men: &[Man], name, gone| {
            men.iter().find(|man| Some(man.square) == Square::parse(name) && man.gone == gone).unwrap().id
        };
        assert_eq!(at(&after, "d5", false), at(&before, "e3", false));
        assert_eq!(at(&after, "d5", true), at(&before, "d5", false));
        assert_eq!(at(&after, "c3", false), at(&before, "c3", false));
    }
}
