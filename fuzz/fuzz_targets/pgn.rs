//! Any bytes as a PGN file. A game that is read must survive an export.

#![cfg_attr(fuzzing, no_main)]

use whiteout_game::import::Listing;
use whiteout_game::pgn::{self, Reader};
use whiteout_game::tree::Game;

whiteout_fuzz::target!(check);

fn check(data: &[u8]) {
    // Guessing an encoding is slow, and not our code.
    let text = pgn::tidy(&String::from_utf8_lossy(data));
    for entry in Reader::new(&text) {
        Listing::of_entry(&text, entry.clone());
        let Ok(game) = entry.game else { continue };
        let written = pgn::write(&game);
        let copy = only_game(&written);
        assert_eq!((copy.node_count(), copy.outcome), (game.node_count(), game.outcome), "{written}");
        assert_eq!(copy[copy.end()].position, game[game.end()].position, "{written}");
        let again = pgn::write(&copy);
        assert_eq!(pgn::write(&only_game(&again)), again);
    }
}

fn only_game(text: &str) -> Game {
    let mut games: Vec<_> = Reader::new(text).map(|entry| entry.game).collect();
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0).unwrap_or_else(|error| panic!("{error}: {text}"))
}
