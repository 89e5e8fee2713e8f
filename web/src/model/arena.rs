//! Games between two engines.

use super::request;
use whiteout_core::uci::{Command, Go};
use whiteout_core::{Color, GameLine, Level};
use whiteout_game::contest::{ending_text, level_title};
use whiteout_game::stats::Pentanomial;
use whiteout_game::tree::Outcome;
use whiteout_protocol::{Method, Search};

pub const OPENING_PLIES: usize = 8;
const MAX_PLIES: usize = 400;
const HASH_MEGABYTES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contender {
    Level(Level),
    HandWritten,
    TreeSearch,
    Stockfish,
}

impl Contender {
    pub fn all() -> Vec<Self> {
        Level::all().map(Self::Level).chain([Self::HandWritten, Self::TreeSearch, Self::Stockfish]).collect()
    }

    pub fn name(self) -> String {
        match self {
            Self::Level(level) => format!("Level {}: {}", level.number(), level_title(level)),
            Self::HandWritten => "Hand-written evaluation".into(),
            Self::TreeSearch => "Tree search (MCTS)".into(),
            Self::Stockfish => "Stockfish 19 Lite".into(),
        }
    }

    /// What one of ours is asked. Stockfish gets [`uci_request`] instead.
    pub fn request(self, line: &GameLine, time_ms: u64) -> Search {
        Search {
            rating: if let Self::Level(level) = self { level.rating() } else { None },
            method: if self == Self::TreeSearch { Method::Tree } else { Method::AlphaBeta },
            nnue: self != Self::HandWritten,
            hash_megabytes: HASH_MEGABYTES,
            fresh: is_first_search(line),
            progress: true,
            ..request::for_time(line, time_ms)
        }
    }
}

pub fn uci_request(line: &GameLine, time_ms: u64) -> Vec<Command> {
    let mut go = Go::default();
    go.move_time = Some(time_ms);
    let search = [
        Command::set_option("UCI_Chess960", true),
        Command::position(line, request::NOTATION),
        Command::Go(go),
    ];
    is_first_search(line).then_some(Command::NewGame).into_iter().chain(search).collect()
}

fn is_first_search(line: &GameLine) -> bool {
    line.moves().len() < OPENING_PLIES + 2
}

pub fn result(line: &GameLine) -> Option<(Outcome, &'static str)> {
    let by_rule = line.ending().map(|ending| (Outcome::of_winner(ending.winner()), ending_text(ending)));
    by_rule.or((line.moves().len() >= MAX_PLIES).then_some((Outcome::Draw, "Drawn after 200 moves")))
}

/// The first contender's results. It has White in the first game of each pair.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    half_points: Vec<u8>,
}

impl Tally {
    pub fn games(&self) -> usize {
        self.half_points.len()
    }

    pub fn add(&mut self, outcome: Outcome) {
        let own = Color::ALL[self.games() % 2];
        self.half_points.push(if let Outcome::Win(winner) = outcome {
            2 * u8::from(winner == own)
        } else {
            1
        });
    }

    pub fn score(&self) -> String {
        let [lost, drawn, won] =
            [0, 1, 2].map(|points| self.half_points.iter().filter(|&&other| other == points).count());
        format!("{won} won, {drawn} drawn, {lost} lost")
    }

    /// From the finished pairs, once there are two.
    pub fn elo(&self) -> Option<String> {
        let mut pairs = Pentanomial::default();
        self.half_points.as_chunks().0.iter().for_each(|&pair| pairs.add(pair));
        let elo = (pairs.pairs() >= 2).then(|| pairs.elo())?;
        Some(format!("{:+.0} Elo (95%: {:+.0} to {:+.0})", elo.value, elo.low, elo.high).replace('-', "−"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_alternate_in_the_tally() {
        let mut tally = Tally::default();
        [Outcome::Win(Color::White), Outcome::Win(Color::Black), Outcome::Draw, Outcome::Win(Color::White)]
            .into_iter()
            .for_each(|outcome| tally.add(outcome));
        assert_eq!(tally.score(), "2 won, 1 drawn, 1 lost");
        assert!(tally.elo().unwrap().starts_with('+'));
    }
}
