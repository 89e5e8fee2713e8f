//! A game against the engine.

use super::text::ending_text;
use serde::{Deserialize, Serialize};
use whiteout_core::uci::{Command, Go};
use whiteout_core::{CastlingNotation, Color, GameLine, Move};
use whiteout_game::tree::{Game, Outcome};

pub const TOP_LEVEL: u8 = 10;
const THINKING_MS: u64 = 1500;
const HASH_MEGABYTES: usize = 32;
const SAVE_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub line: GameLine,
    pub player: Color,
    pub level: u8,
    pub resigned: bool,
}

/// What is kept in the browser between visits.
#[derive(Serialize, Deserialize)]
struct Saved {
    version: u32,
    white: bool,
    level: u8,
    resigned: bool,
    moves: Vec<String>,
}

impl Default for Play {
    fn default() -> Self {
        Self::new(Color::White, 3)
    }
}

impl Play {
    pub fn new(player: Color, level: u8) -> Self {
        Self { line: GameLine::default(), player, level: level.clamp(1, TOP_LEVEL), resigned: false }
    }

    /// How the game ended and why, once it has.
    pub fn result(&self) -> Option<(Outcome, &'static str)> {
        let by_rule =
            self.line.ending().map(|ending| (Outcome::of_winner(ending.winner()), ending_text(ending)));
        by_rule.or(self.resigned.then_some((Outcome::Win(!self.player), "You resigned")))
    }

    /// Whose turn it is, unless the game is over.
    pub fn turn(&self) -> Option<Color> {
        self.result().is_none().then(|| self.line.position().side_to_move())
    }

    /// Plays `mv` if it is `side`'s turn and the move is legal, so that a late reply does no harm.
    pub fn play(&mut self, side: Color, mv: Move) {
        if self.turn() == Some(side) && self.line.position().is_legal(mv) {
            self.line.push(mv);
        }
    }

    /// The number of plies before the player's last move, if there was one.
    pub fn last_own_ply(&self) -> Option<usize> {
        self.line.positions()[..self.line.moves().len()]
            .iter()
            .rposition(|position| position.side_to_move() == self.player)
    }

    pub fn take_back(&mut self) {
        self.last_own_ply().inspect(|&plies| self.line.truncate(plies));
        self.resigned = false;
    }

    /// What to tell the engine to get its move.
    pub fn engine_request(&self, threads: usize) -> Vec<Command> {
        let full_strength = self.level == TOP_LEVEL;
        let mut go = Go::default();
        go.move_time = Some(THINKING_MS);
        let mut commands = vec![
            Command::set_option("Threads", if full_strength { threads } else { 1 }),
            Command::set_option("Skill Level", self.level),
            Command::set_option("MultiPV", 1),
            Command::set_option("Hash", HASH_MEGABYTES),
            Command::position(&self.line, CastlingNotation::Standard),
            Command::Go(go),
        ];
        // A weak level must not profit from the searches behind the evaluation bar.
        if !full_strength {
            commands.insert(0, Command::NewGame);
        }
        commands
    }

    pub fn to_game(&self) -> Game {
        let mut game = Game::from_line(&self.line);
        game.outcome = self.result().map_or(Outcome::Unknown, |(outcome, _)| outcome);
        game.set_tag(&self.player.to_string(), "You");
        game.set_tag(&(!self.player).to_string(), format!("Whiteout level {}", self.level));
        game
    }

    pub fn save(&self) -> String {
        let moves = self.line.moves().iter().map(|mv| mv.to_uci(CastlingNotation::Standard)).collect();
        let saved = Saved {
            version: SAVE_VERSION,
            white: self.player == Color::White,
            level: self.level,
            resigned: self.resigned,
            moves,
        };
        serde_json::to_string(&saved).unwrap_or_default()
    }

    pub fn restore(text: &str) -> Result<Self, String> {
        let saved: Saved = serde_json::from_str(text).map_err(|_| "it is damaged")?;
        if saved.version != SAVE_VERSION {
            return Err("a newer version of this site saved it".into());
        }
        let mut play = Self::new(if saved.white { Color::White } else { Color::Black }, saved.level);
        for text in &saved.moves {
            play.line.push(play.line.position().parse_uci(text).map_err(|error| error.to_string())?);
        }
        Ok(Self { resigned: saved.resigned, ..play })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str =
        r#"{"version":1,"white":false,"level":7,"resigned":false,"moves":["f2f3","e7e5","g2g4","d8h4"]}"#;

    #[test]
    fn a_game_saved_in_version_1_comes_back_whole() {
        let play = Play::restore(VERSION_1).unwrap();
        assert_eq!((play.level, play.result()), (7, Some((Outcome::Win(Color::Black), "Checkmate"))));
        assert_eq!(play.save(), VERSION_1);
    }

    #[test]
    fn a_bad_save_is_refused_with_its_cause() {
        assert!(Play::restore(&VERSION_1.replace("g2g4", "g2g5")).unwrap_err().contains("g2g5"));
        assert!(Play::restore(&VERSION_1.replace(":1,", ":2,")).unwrap_err().contains("newer"));
    }

    #[test]
    fn taking_back_returns_to_the_players_turn() {
        let mut play = Play::restore(VERSION_1).unwrap();
        play.take_back();
        play.take_back();
        assert_eq!(
            (play.line.moves().len(), play.turn(), play.last_own_ply()),
            (1, Some(Color::Black), None)
        );
    }
}
