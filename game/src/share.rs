//! A game packed small enough for a link.
//!
//! The first byte names the form, and a zlib stream follows. Form 1 holds PGN. Form 2 holds the PGN of
//! the game without its moves, a zero byte, and for each move its place among the legal ones, in the order
//! of their UCI names with castling as king takes rook.

use crate::pgn;
use crate::tree::Game;
use miniz_oxide::{deflate, inflate};
use whiteout_core::{CastlingNotation, Move, Position};

const WHOLE: u8 = 1;
const BARE: u8 = 2;
/// Stands for a null move.
const PASS: u8 = u8::MAX;
/// Enough to name the game, and for the library to know it again.
const TAGS: [&str; 9] =
    ["White", "Black", "WhiteElo", "BlackElo", "Date", "UTCDate", "GameURL", "Link", "Site"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnpackError {
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("a newer version of this site made it")]
    Newer,
}

/// With all tags, notes, variations and clocks.
pub fn pack_whole(game: &Game) -> Vec<u8> {
    pack(WHOLE, pgn::write(game).as_bytes())
}

/// With the game's own moves, its players, its date and its source.
pub fn pack_bare(game: &Game) -> Vec<u8> {
    let mut head = Game::new(game[Game::ROOT].position);
    (head.outcome, head.chess960) = (game.outcome, game.chess960);
    for name in TAGS.into_iter().filter(|&name| name != "UTCDate" || game.tag("Date").is_none()) {
        game.tag(name).into_iter().for_each(|value| head.set_tag(name, value));
    }
    let text = pgn::write(&head);
    let known = text.split_inclusive('\n').filter(|line| !line.ends_with("?\"]\n"));
    let place = |node| {
        let found = sorted_moves(game.before(node)).into_iter().position(|mv| Some(mv) == game[node].mv);
        found.map_or(PASS, |place| place as u8)
    };
    pack(BARE, &known.flat_map(str::bytes).chain([0]).chain(game.main_line().map(place)).collect::<Vec<u8>>())
}

fn pack(form: u8, bytes: &[u8]) -> Vec<u8> {
    [vec![form], deflate::compress_to_vec_zlib(bytes, 9)].concat()
}

pub fn unpack(packed: &[u8]) -> Result<Game, UnpackError> {
    let (&form, stream) = packed.split_first().ok_or(UnpackError::Damaged)?;
    let bytes = inflate::decompress_to_vec_zlib_with_limit(stream, pgn::MAX_GAME_BYTES)
        .or(Err(UnpackError::Damaged))?;
    let read = |text: &[u8]| pgn::Reader::new(str::from_utf8(text).ok()?).next()?.game.ok();
    let read_bare = || {
        let (head, places) = bytes.split_at(bytes.iter().position(|&byte| byte == 0)?);
        let (mut game, mut node) = (read(head).filter(|_| places.len() <= pgn::MAX_MOVES)?, Game::ROOT);
        for &place in &places[1..] {
            let position = game[node].position;
            node = match place {
                PASS => game.add(node, None, position.after_pass()?),
                _ => game.play(node, *sorted_moves(&position).get(usize::from(place))?),
            };
        }
        Some(game)
    };
    match form {
        WHOLE => read(&bytes).ok_or(UnpackError::Damaged),
        BARE => read_bare().ok_or(UnpackError::Damaged),
        _ => Err(UnpackError::Newer),
    }
}

/// In an order that does not depend on the move generator.
fn sorted_moves(position: &Position) -> Vec<Move> {
    let mut moves: Vec<Move> = position.legal_moves().into_iter().collect();
    moves.sort_by_cached_key(|mv| mv.to_uci(CastlingNotation::KingTakesRook));
    moves
}
