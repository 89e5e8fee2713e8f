//! Gives the pieces identities, so that a change of position can be animated as movement.

use whiteout_core::{Piece, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub id: u32,
    pub piece: Piece,
    pub square: Square,
    /// It has just left the board, and is kept for one more position to fade out.
    pub gone: bool,
}

/// A sprite for each of `pieces`. It is that of an equal piece on its square, or else of the nearest.
pub fn follow(before: &[Sprite], pieces: &[(Square, Piece)]) -> Vec<Sprite> {
    let mut next_id = before.iter().map(|sprite| sprite.id).max().unwrap_or(0);
    let stay = |sprite: &Sprite| Sprite { gone: !pieces.contains(&(sprite.square, sprite.piece)), ..*sprite };
    let mut sprites: Vec<Sprite> = before.iter().filter(|sprite| !sprite.gone).map(stay).collect();
    for &(square, piece) in pieces {
        if sprites.iter().any(|sprite| sprite.square == square && !sprite.gone) {
            continue;
        }
        let leaving = sprites.iter_mut().filter(|sprite| sprite.gone && sprite.piece == piece);
        match leaving.min_by_key(|sprite| sprite.square.distance(square)) {
            Some(sprite) => (sprite.square, sprite.gone) = (square, false),
            None => {
                next_id += 1;
                sprites.push(Sprite { id: next_id, piece, square, gone: false });
            }
        }
    }
    sprites
}

#[cfg(test)]
mod tests {
    use super::*;
    use whiteout_core::Position;

    #[test]
    fn a_capturing_piece_keeps_its_identity_and_its_victim_fades() {
        let start = Position::from_fen("4k3/8/8/3p4/8/2N1N3/8/4K3 w").unwrap();
        let pieces = |position: Position| position.placement().collect::<Vec<_>>();
        let before = follow(&[], &pieces(start));
        let after = follow(&before, &pieces(start.after(start.parse_uci("e3d5").unwrap())));
        let at = |sprites: &[Sprite], name, gone| {
            let is_there =
                |sprite: &&Sprite| Some(sprite.square) == Square::parse(name) && sprite.gone == gone;
            sprites.iter().find(is_there).unwrap().id
        };
        assert_eq!(at(&after, "d5", false), at(&before, "e3", false));
        assert_eq!(at(&after, "d5", true), at(&before, "d5", false));
        assert_eq!(at(&after, "c3", false), at(&before, "c3", false));
    }
}
