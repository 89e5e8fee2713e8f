//! Opening books in the Polyglot format: entries of 16 bytes, sorted by position key.

use crate::board::{Move, PieceKind, Position};

pub(crate) struct PolyglotBook(Vec<u8>);

impl PolyglotBook {
    /// `None` unless `bytes` are whole entries in order.
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        let (entries, rest) = bytes.as_chunks::<16>();
        (!entries.is_empty() && rest.is_empty() && entries.is_sorted_by_key(key)).then_some(Self(bytes))
    }

    /// The legal moves that the book gives for `position`, with their weights.
    pub fn moves(&self, position: &Position) -> Vec<(Move, u16)> {
        let Ok(wanted) = polyglot_book_rs::polyglot_hash_from_fen(&position.polyglot_fen()) else {
            return Vec::new();
        };
        let (entries, legal) = (self.0.as_chunks::<16>().0, position.legal_moves());
        let first = entries.partition_point(|entry| key(entry) < wanted);
        let read = |entry: &[u8; 16]| {
            let [code, weight] = [8, 10].map(|at| u16::from_be_bytes([entry[at], entry[at + 1]]));
            // Polyglot writes castling as king takes rook, as we do.
            let encode = |mv: &Move| mv.squares() | mv.promotion().map_or(0, PieceKind::index) << 12;
            Some((*legal.iter().find(|mv| encode(mv) == usize::from(code))?, weight))
        };
        entries[first..].iter().take_while(|entry| key(entry) == wanted).filter_map(read).collect()
    }
}

fn key(entry: &[u8; 16]) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The keys are the examples in the format's description.
    #[test]
    fn positions_are_found_by_their_published_keys() {
        for (moves, key, reply) in [
            ("", 0x463b_9618_1691_fc9c_u64, "e2e4"),
            ("e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78, "e5f6"),
            ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fd_d303_c946_bdd9, "d2d4"),
            ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f_9b82_9b27_9560, "c3b2"),
        ] {
            let play = |position: Position, text| position.after(position.parse_uci(text).unwrap());
            let position = moves.split_whitespace().fold(Position::default(), play);
            let reply = position.parse_uci(reply).unwrap();
            let entry = u128::from(key) << 64 | (reply.squares() as u128) << 48 | 7 << 32;
            assert_eq!(PolyglotBook::new(entry.to_be_bytes().into()).unwrap().moves(&position), [(reply, 7)]);
        }
    }

    /// The keys are python-chess's.
    #[test]
    fn en_passant_counts_for_a_pinned_pawn_too() {
        let before = Position::from_fen("4r1k1/3p4/8/4P3/8/8/8/4K3 b").unwrap();
        let played = before.after(before.parse_uci("d7d5").unwrap());
        let read = |fen| Position::from_fen(fen).unwrap();
        let (with, without) =
            (read("4r1k1/8/8/3pP3/8/8/8/4K3 w - d6"), read("4r1k1/8/8/3pP3/8/8/8/4K3 w - -"));
        assert_eq!((with, with.key()), (without, without.key()));
        for (position, key) in [
            (played, 0x7ddd_0eef_bfc8_435a_u64),
            (with, 0x7ddd_0eef_bfc8_435a),
            (without, 0x6144_d03c_8370_d3fb),
        ] {
            let reply = position.parse_uci("e5e6").unwrap();
            let entry = u128::from(key) << 64 | (reply.squares() as u128) << 48 | 1 << 32;
            assert_eq!(PolyglotBook::new(entry.to_be_bytes().into()).unwrap().moves(&position), [(reply, 1)]);
        }
    }

    #[test]
    fn other_files_are_refused() {
        assert!(PolyglotBook::new(vec![0; 17]).is_none());
        assert!(PolyglotBook::new([[1; 16], [0; 16]].concat()).is_none());
    }
}
