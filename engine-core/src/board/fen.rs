//! Reading, checking and writing FEN.

use super::position::Skipped;
use super::{Bitboard, Color, Piece, PieceKind, Position, Square, zobrist};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Why a text is not a playable position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FenError {
    #[error("a FEN has 2 to 6 fields, starting with the board and the side to move, but this has {0}")]
    FieldCount(usize),
    #[error("the board has {0} ranks instead of 8")]
    RankCount(usize),
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    #[error("'{0}' is not a piece")]
    Piece(char),
    #[error("'{text}' is not a valid {field}")]
    Field { field: &'static str, text: String },
    #[error("{0} has {1} kings instead of one")]
    KingCount(Color, usize),
    #[error("{0} has more than 16 pieces")]
    TooManyMen(Color),
    #[error("a pawn stands on {0}, on the first or last rank")]
    PawnOnBackRank(Square),
    #[error("{0} is in check but is not to move")]
    WaitingSideInCheck(Color),
}

fn bad_field(field: &'static str, text: &str) -> FenError {
    FenError::Field { field, text: text.chars().take(20).collect() }
}

impl Default for Position {
    /// The start of a standard game.
    fn default() -> Self {
        Self::from_fen(START).expect("the start position is valid")
    }
}

impl Position {
    /// Reads FEN, X-FEN or Shredder-FEN. Fields after the side to move may be left out.
    /// Castling and en passant rights that the board rules out are dropped.
    pub fn from_fen(fen: &str) -> Result<Self, FenError> {
        Self::read_fen(fen, true)
    }

    /// Like [`Self::from_fen`], for standard chess only: `K` and `Q` need the king on the e-file and
    /// the rook in its corner, so that rights left over in a board editor are not read as Chess960.
    pub fn from_standard_fen(fen: &str) -> Result<Self, FenError> {
        Self::read_fen(fen, false)
    }

    /// Reads the position at the start of an EPD record or a FEN, and ignores any operations.
    pub fn from_epd(record: &str) -> Result<Self, FenError> {
        let fields = record.split(';').next().unwrap_or_default().split_whitespace().enumerate();
        let fields =
            fields.take_while(|&(index, field)| index < 4 || (index < 6 && field.parse::<u16>().is_ok()));
        Self::from_fen(&fields.map(|(_, field)| field).collect::<Vec<_>>().join(" "))
    }

    /// Reads a file with one EPD record or FEN a line. An error comes with its line number.
    pub fn from_epd_lines(text: &str) -> Result<Vec<Self>, (usize, FenError)> {
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')).zip(1..);
        let records = lines.filter(|(line, _)| !line.trim().is_empty());
        records.map(|(line, number)| Self::from_epd(line).map_err(|error| (number, error))).collect()
    }

    /// The Chess960 start position with this number, taken modulo 960. Standard chess is 518.
    pub fn chess960(number: usize) -> Self {
        const KNIGHTS: [(usize, usize); 10] =
            [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (3, 3)];
        let mut rank = [None; 8];
        rank[number % 4 * 2 + 1] = Some('b');
        rank[number / 4 % 4 * 2] = Some('b');
        let (first, second) = KNIGHTS[number / 96 % 10];
        for (letter, skip) in
            [('q', number / 16 % 6), ('n', first), ('n', second), ('r', 0), ('k', 0), ('r', 0)]
        {
            if let Some(slot) = rank.iter_mut().filter(|slot| slot.is_none()).nth(skip) {
                *slot = Some(letter);
            }
        }
        let black: String = rank.iter().flatten().collect();
        let fen = format!("{black}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq", black.to_ascii_uppercase());
        Self::from_fen(&fen).expect("every Chess960 start position is valid")
    }

    /// The position with these pieces, and no castling or en passant rights. Of two pieces on one
    /// square, the first counts.
    pub fn from_placement(
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        side: Color,
    ) -> Result<Self, FenError> {
        let none = Bitboard::EMPTY;
        let mut position = Self {
            by_kind: [none; 6],
            by_color: [none; 2],
            squares: [None; 64],
            castling: none,
            checkers: none,
            pinned: none,
            threats: none,
            cheap_threats: [none; 2],
            key: side.pick(0, zobrist::BLACK_TO_MOVE),
            part_keys: [0; 3],
            side,
            en_passant: None,
            skipped: Skipped(None),
            halfmove_clock: 0,
            fullmove_number: 1,
        };
        for (square, piece) in pieces {
            if position.piece_at(square).is_none() {
                position.put(piece, square);
            }
        }
        position.validate()?;
        position.find_attacks();
        Ok(position)
    }

    /// Whether some castling right exists only in Chess960.
    pub fn has_chess960_castling(&self) -> bool {
        Color::ALL.iter().any(|&color| {
            (self.castling & self.of_color(color)).any(|rook| !self.is_orthodox_castling(color, rook))
        })
    }

    /// The FEN as Polyglot sees it: en passant counts whenever a pawn stands ready, even a pinned one.
    #[cfg(feature = "search")]
    pub(crate) fn polyglot_fen(&self) -> String {
        let en_passant = self.skipped.0.filter(|&square| self.en_passant_candidates(square).is_any());
        Self { en_passant, ..*self }.fen()
    }

    /// The position as FEN. A castling rook that is not the outermost is named by its file.
    pub fn fen(&self) -> String {
        let ranks: Vec<String> = (0..8).rev().map(|rank| self.rank_text(rank)).collect();
        let mut castling: String =
            Color::ALL.iter().flat_map(|&color| self.castling_letters(color)).collect();
        if castling.is_empty() {
            castling.push('-');
        }
        let en_passant = self.en_passant.map_or("-".into(), |square| square.to_string());
        let (board, side) = (ranks.join("/"), self.side.pick('w', 'b'));
        format!("{board} {side} {castling} {en_passant} {} {}", self.halfmove_clock, self.fullmove_number)
    }

    fn read_fen(fen: &str, chess960: bool) -> Result<Self, FenError> {
        let fields: Vec<&str> = fen.split_whitespace().collect();
        if !(2..=6).contains(&fields.len()) {
            return Err(FenError::FieldCount(fields.len()));
        }
        let pieces = read_board(fields[0])?;
        let side = match fields[1] {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            other => return Err(bad_field("side to move", other)),
        };
        let mut position = Self::from_placement(pieces, side)?;
        let given = |index: usize| fields.get(index).copied().filter(|&text| text != "-");
        if let Some(text) = given(2) {
            position.read_castling(text, chess960)?;
        }
        if let Some(text) = given(3) {
            position
                .read_en_passant(Square::parse(text).ok_or_else(|| bad_field("en passant square", text))?);
        }
        let counter = |index, field| {
            given(index).map_or(Ok(0), |text| text.parse().map_err(|_| bad_field(field, text)))
        };
        position.halfmove_clock = counter(4, "halfmove clock")?;
        position.fullmove_number = counter(5, "move number")?.max(1);
        Ok(position)
    }

    fn validate(&self) -> Result<(), FenError> {
        for color in Color::ALL {
            let kings = self.pieces(color, PieceKind::King).len();
            if kings != 1 {
                return Err(FenError::KingCount(color, kings));
            }
            if self.of_color(color).len() > 16 {
                return Err(FenError::TooManyMen(color));
            }
            if let Some(square) = (self.of_kind(PieceKind::Pawn) & Bitboard::rank(color, 0)).first() {
                return Err(FenError::PawnOnBackRank(square));
            }
        }
        if (self.attackers(self.king(!self.side), self.occupied()) & self.of_color(self.side)).is_any() {
            return Err(FenError::WaitingSideInCheck(!self.side));
        }
        Ok(())
    }

    fn read_castling(&mut self, text: &str, chess960: bool) -> Result<(), FenError> {
        for letter in text.chars() {
            let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
            let king = self.king(color);
            let allowed = |rook: &Square| chess960 || self.is_orthodox_castling(color, *rook);
            let rook = match letter.to_ascii_lowercase() {
                'k' => self.outer_rooks(color).0.filter(allowed),
                'q' => self.outer_rooks(color).1.filter(allowed),
                file @ 'a'..='h' => self.home_rooks(color).find(|rook| rook.file_letter() == file),
                _ => return Err(bad_field("castling field", text)),
            };
            // No Chess960 king starts in a corner.
            let Some(rook) =
                rook.filter(|_| Bitboard::rank(color, 0).contains(king) && (1..7).contains(&king.file()))
            else {
                continue;
            };
            if !(self.castling & self.of_color(color)).any(|other| (other > king) == (rook > king)) {
                self.toggle_castling(rook);
            }
        }
        Ok(())
    }

    fn read_en_passant(&mut self, target: Square) {
        let skipped = target.bit() | target.ahead(self.side).bit();
        if Bitboard::rank(self.side, 5).contains(target)
            && (skipped & self.occupied()).is_empty()
            && self.pieces(!self.side, PieceKind::Pawn).contains(target.ahead(!self.side))
        {
            self.offer_en_passant(target);
        }
    }

    fn is_orthodox_castling(&self, color: Color, rook: Square) -> bool {
        self.king(color).file() == 4 && matches!(rook.file(), 0 | 7)
    }

    fn home_rooks(&self, color: Color) -> Bitboard {
        self.pieces(color, PieceKind::Rook) & Bitboard::rank(color, 0)
    }

    /// The rooks that `K` and `Q` stand for.
    fn outer_rooks(&self, color: Color) -> (Option<Square>, Option<Square>) {
        let (rooks, king) = (self.home_rooks(color), self.king(color));
        (rooks.last().filter(|&rook| rook > king), rooks.first().filter(|&rook| rook < king))
    }

    fn castling_letters(&self, color: Color) -> Vec<char> {
        let (kingside, queenside) = self.outer_rooks(color);
        let letter = |rook: Square| match Some(rook) {
            square if square == kingside => 'k',
            square if square == queenside => 'q',
            _ => rook.file_letter(),
        };
        let mut letters: Vec<char> = (self.castling & self.of_color(color)).map(letter).collect();
        letters.reverse();
        letters.iter().map(|letter| color.pick(letter.to_ascii_uppercase(), *letter)).collect()
    }

    fn rank_text(&self, rank: u8) -> String {
        let mut text = Vec::new();
        for file in 0..8 {
            match (self.piece_at(Square::new(file, rank)), text.last_mut()) {
                (Some(piece), _) => text.push(piece.letter() as u8),
                (None, Some(gap @ b'1'..=b'7')) => *gap += 1,
                (None, _) => text.push(b'1'),
            }
        }
        text.into_iter().map(char::from).collect()
    }
}

fn read_board(text: &str) -> Result<Vec<(Square, Piece)>, FenError> {
    let ranks: Vec<&str> = text.split('/').collect();
    if ranks.len() != 8 {
        return Err(FenError::RankCount(ranks.len()));
    }
    let mut pieces = Vec::new();
    for (rank, row) in (0..8).rev().zip(ranks) {
        let mut file = 0;
        for letter in row.chars() {
            if file >= 8 {
                return Err(FenError::RankLength(rank + 1));
            } else if let gap @ '1'..='9' = letter {
                file += gap as u8 - b'0';
            } else {
                let kind = PieceKind::from_letter(letter).ok_or(FenError::Piece(letter))?;
                let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
                pieces.push((Square::new(file, rank), Piece::new(color, kind)));
                file += 1;
            }
        }
        if file != 8 {
            return Err(FenError::RankLength(rank + 1));
        }
    }
    Ok(pieces)
}
