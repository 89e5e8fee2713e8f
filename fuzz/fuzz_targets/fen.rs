//! A line as a FEN, and the lines after it as moves that are typed in that position.

#![cfg_attr(fuzzing, no_main)]

use whiteout_core::{CastlingNotation, Position};
use whiteout_game::san;

whiteout_fuzz::target!(check);

fn check(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let (fen, typed) = text.split_once('\n').unwrap_or((&text, ""));
    let readings = [Position::from_fen(fen), Position::from_standard_fen(fen), Position::from_epd(fen)];
    for mut position in readings.into_iter().flatten() {
        assert_eq!(Position::from_fen(&position.fen()), Ok(position));
        for mv in position.legal_moves() {
            assert_eq!(san::read(&position, &san::write(&position, mv)), Ok(mv));
            assert_eq!(position.parse_uci(&mv.to_uci(CastlingNotation::KingTakesRook)), Ok(mv));
            let next = position.after(mv);
            assert_eq!(Position::from_fen(&next.fen()), Ok(next));
        }
        for line in typed.lines() {
            if let Some(mv) = san::read_typed(&position, line).ok().or(position.parse_uci(line).ok()) {
                assert!(position.legal_moves().contains(&mv));
                position = position.after(mv);
            }
        }
    }
}
