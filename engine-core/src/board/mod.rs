//! The rules of chess and Chess960.

pub mod attacks;
mod bitboard;
mod chess_move;
mod fen;
mod game_line;
mod make;
mod movegen;
mod notation;
mod piece;
mod position;
mod see;
mod sliders;
mod square;
mod zobrist;

pub use bitboard::Bitboard;
pub use chess_move::{Move, MoveList};
pub use fen::FenError;
pub use game_line::{Ending, GameLine};
#[cfg(feature = "search")]
pub(crate) use movegen::{NOISY, QUIET};
pub use notation::{CastlingNotation, IllegalMove};
pub use piece::{Color, Piece, PieceKind};
pub use position::{Position, Wing};
pub use square::Square;
