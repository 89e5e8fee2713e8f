//! A position that is being set up, and need not be legal yet.

use whiteout_core::{Bitboard, Color, FenError, Piece, PieceKind, Position, Square, Wing};

pub const WINGS: [Wing; 2] = [Wing::King, Wing::Queen];

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub squares: [Option<Piece>; 64],
    pub side: Color,
    /// Whether kings and rooks may castle from any file.
    pub chess960: bool,
    /// These two count only while the board allows them.
    castling_rooks: Bitboard,
    pub en_passant: Option<Square>,
    /// The halfmove clock and the move number.
    counters: [u32; 2],
}

/// Why a set-up cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("{0} needs a king")]
    NoKing(Color),
    #[error("The kings stand next to each other")]
    KingsTouch,
    #[error("{0} has more than eight pawns")]
    Pawns(Color),
    #[error("{0} has more extra pieces than missing pawns could have become")]
    Promotions(Color),
    #[error("{0} is in check from more than two pieces")]
    Checks(Color),
    #[error(transparent)]
    Rules(FenError),
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        Self {
            squares: std::array::from_fn(|index| position.piece_at(Square::from_index(index))),
            side: position.side_to_move(),
            chess960: position.has_chess960_castling(),
            castling_rooks: position.castling_rooks(),
            en_passant: position.en_passant(),
            counters: [position.halfmove_clock(), position.fullmove_number()],
        }
    }
}

impl Setup {
    pub fn empty() -> Self {
        Self { squares: [None; 64], castling_rooks: Bitboard::EMPTY, ..Self::from(&Position::default()) }
    }

    /// Reads a FEN or an EPD record, also of an illegal position or without the side to move.
    pub fn read(text: &str) -> Result<Self, FenError> {
        let text = text.trim().trim_start_matches("[FEN").trim_matches(['"', ']', ' ']);
        let fen = if text.contains(' ') { text.into() } else { format!("{text} w") };
        match Position::from_epd(&fen) {
            Ok(position) => return Ok(Self::from(&position)),
            Err(
                FenError::KingCount(..)
                | FenError::TooManyMen(_)
                | FenError::PawnOnBackRank(_)
                | FenError::WaitingSideInCheck(_),
            ) => {}
            Err(error) => return Err(error),
        }
        // The board and the side have passed as text, since only then are the rules looked at.
        let (mut setup, fields) = (Self::empty(), fen.split_whitespace().collect::<Vec<_>>());
        let piece = |letter: char| {
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            Some(Piece::new(color, PieceKind::from_letter(letter.to_ascii_uppercase())?))
        };
        let run =
            |letter: char| std::iter::repeat_n(piece(letter), letter.to_digit(10).unwrap_or(1) as usize);
        setup
            .squares
            .iter_mut()
            .zip(fields[0].rsplit('/').flat_map(str::chars).flat_map(run))
            .for_each(|(square, piece)| *square = piece);
        setup.side = if fields[1].eq_ignore_ascii_case("b") { Color::Black } else { Color::White };
        for (color, wing) in Color::ALL.into_iter().flat_map(|color| WINGS.map(|wing| (color, wing))) {
            setup.set_castling(
                color,
                wing,
                fields.get(2).is_some_and(|rights| rights.contains(wing_letter(color, wing))),
            );
        }
        Ok(setup)
    }

    pub fn pieces(&self) -> Vec<(Square, Piece)> {
        (0..64).filter_map(|index| Some((Square::from_index(index), self.squares[index]?))).collect()
    }

    /// A king that is put down leaves its old square, and the same piece again clears the square.
    pub fn toggle(&mut self, square: Square, piece: Option<Piece>) {
        let piece = piece.filter(|_| self.squares[square.index()] != piece);
        self.put(square, piece);
    }

    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        if piece.is_some_and(|piece| piece.kind() == PieceKind::King) {
            self.squares.iter_mut().filter(|other| **other == piece).for_each(|other| *other = None);
        }
        self.squares[square.index()] = piece;
    }

    fn squares_of(&self, color: Color, kind: PieceKind) -> impl DoubleEndedIterator<Item = Square> + use<> {
        self.pieces().into_iter().filter(move |found| found.1 == Piece::new(color, kind)).map(|found| found.0)
    }

    /// The rooks that could castle on `wing`, the outermost first.
    fn rooks(&self, color: Color, wing: Wing) -> Vec<Square> {
        let is_home = |square: &Square| Bitboard::rank(color, 0).contains(*square);
        let may_stand =
            |king: &Square| if self.chess960 { (1..7).contains(&king.file()) } else { king.file() == 4 };
        let Some(king) = self.squares_of(color, PieceKind::King).find(is_home).filter(may_stand) else {
            return Vec::new();
        };
        let rooks = self
            .squares_of(color, PieceKind::Rook)
            .filter(is_home)
            .filter(|rook| self.chess960 || rook.file() % 7 == 0);
        match wing {
            Wing::King => rooks.rev().filter(|&rook| rook > king).collect(),
            Wing::Queen => rooks.filter(|&rook| rook < king).collect(),
        }
    }

    /// `None` if the king or the rook is not in place for it.
    pub fn castling(&self, color: Color, wing: Wing) -> Option<bool> {
        let rooks = self.rooks(color, wing);
        (!rooks.is_empty()).then(|| rooks.iter().any(|&rook| self.castling_rooks.contains(rook)))
    }

    pub fn set_castling(&mut self, color: Color, wing: Wing, is_allowed: bool) {
        let rooks = self.rooks(color, wing);
        self.castling_rooks = rooks.iter().fold(self.castling_rooks, |all, rook| all & !rook.bit());
        if let Some(rook) = rooks.first().filter(|_| is_allowed) {
            self.castling_rooks |= rook.bit();
        }
    }

    /// The squares on which a pawn could take en passant.
    pub fn en_passant_squares(&self) -> Vec<Square> {
        let is_possible = |&square: &Square| {
            Position::from_fen(&self.fen_with(Some(square)))
                .is_ok_and(|position| position.en_passant().is_some())
        };
        (0..8).map(|file| Square::new(file, self.side.pick(5, 2))).filter(is_possible).collect()
    }

    pub fn fen(&self) -> String {
        self.fen_with(self.en_passant.filter(|square| self.en_passant_squares().contains(square)))
    }

    fn fen_with(&self, en_passant: Option<Square>) -> String {
        let rank = |squares: &[Option<Piece>]| -> String {
            let run =
                |run: &[Option<Piece>]| run[0].map_or(run.len().to_string(), |piece| piece.letter().into());
            squares.chunk_by(|a, b| a.is_none() && b.is_none()).map(run).collect()
        };
        let right = |(color, wing): (Color, Wing)| {
            let rooks = self.rooks(color, wing);
            let rook = rooks.iter().find(|&&rook| self.castling_rooks.contains(rook))?;
            let file = color.pick(rook.file_letter().to_ascii_uppercase(), rook.file_letter());
            Some(if *rook == rooks[0] { wing_letter(color, wing) } else { file })
        };
        let rights: String = Color::ALL
            .into_iter()
            .flat_map(|color| WINGS.map(|wing| (color, wing)))
            .filter_map(right)
            .collect();
        let board = self.squares.chunks(8).rev().map(rank).collect::<Vec<_>>().join("/");
        let (rights, [clock, number]) = (if rights.is_empty() { "-" } else { &rights }, self.counters);
        let en_passant = en_passant.map_or("-".into(), |square| square.to_string());
        format!("{board} {} {rights} {en_passant} {clock} {number}", self.side.pick('w', 'b'))
    }

    pub fn position(&self) -> Result<Position, Illegal> {
        let king = |color| self.squares_of(color, PieceKind::King).next().ok_or(Illegal::NoKing(color));
        if king(Color::White)?.distance(king(Color::Black)?) < 2 {
            return Err(Illegal::KingsTouch);
        }
        for color in Color::ALL {
            let count = |kind| self.squares_of(color, kind).count();
            let usual =
                [(PieceKind::Queen, 1), (PieceKind::Rook, 2), (PieceKind::Bishop, 2), (PieceKind::Knight, 2)];
            let extra: usize = usual.into_iter().map(|(kind, usual)| count(kind).saturating_sub(usual)).sum();
            match count(PieceKind::Pawn) {
                9.. => return Err(Illegal::Pawns(color)),
                pawns if pawns + extra > 8 => return Err(Illegal::Promotions(color)),
                _ => {}
            }
        }
        let position = Position::from_fen(&self.fen()).map_err(Illegal::Rules)?;
        let checkers =
            position.attackers(position.king(self.side), position.occupied()) & position.of_color(!self.side);
        if checkers.len() > 2 { Err(Illegal::Checks(self.side)) } else { Ok(position) }
    }
}

fn wing_letter(color: Color, wing: Wing) -> char {
    Piece::new(color, if wing == Wing::King { PieceKind::King } else { PieceKind::Queen }).letter()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fen_reads_back_whether_or_not_it_is_legal() {
        let fens = [
            "rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR w Kq d6 0 3",
            "1k6/8/8/8/8/8/8/1KR4R b C - 4 9",
            "8/8/8/3q4/8/8/8/R3K2R b K - 0 1",
        ];
        for fen in fens {
            assert_eq!(Setup::read(fen).unwrap().fen(), fen);
        }
        assert_eq!(Setup::read(" [FEN \"k7/8/8/8/8/8/8/K7\"]").unwrap().fen(), "k7/8/8/8/8/8/8/K7 w - - 0 1");
        assert_eq!(Setup::read("8/8 w"), Err(FenError::RankCount(2)));
    }

    #[test]
    fn rights_go_with_the_pieces_that_they_need() {
        let mut setup = Setup::read("4k3/8/8/3pP3/8/8/8/R3K2R w KQ d6 0 1").unwrap();
        setup.toggle(Square::new(3, 4), None);
        setup.toggle(Square::new(3, 0), Some(Piece::new(Color::White, PieceKind::King)));
        assert_eq!(setup.fen(), "4k3/8/8/4P3/8/8/8/R2K3R w - - 0 1");
        setup.chess960 = true;
        setup.set_castling(Color::White, Wing::Queen, false);
        assert_eq!(setup.position().unwrap().fen(), "4k3/8/8/4P3/8/8/8/R2K3R w K - 0 1");
    }

    #[test]
    fn an_illegal_position_says_what_is_wrong() {
        let cases = [
            ("8/8/8/8/8/8/8/K7", "Black needs a king"),
            ("8/8/8/8/8/8/8/Kk6", "The kings stand next to each other"),
            ("k7/8/8/8/8/P7/PPPPPPPP/K7", "White has more than eight pawns"),
            (
                "k7/8/8/8/8/8/PPPPPPPP/KQQ5",
                "White has more extra pieces than missing pawns could have become",
            ),
            ("k7/8/8/8/8/8/R7/K7", "Black is in check but is not to move"),
            ("k6R/8/1N6/8/8/8/R7/K7 b", "Black is in check from more than two pieces"),
        ];
        for (fen, problem) in cases {
            assert_eq!(Setup::read(fen).unwrap().position().unwrap_err().to_string(), problem);
        }
    }
}
