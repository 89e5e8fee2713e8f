//! The turns of a terminal game, and the player's commands.

use super::diagram;
use super::keyboard::{Keyboard, Typed};
use super::opponent::Opponent;
use super::record::Record;
use crate::cli::input::printable;
use anyhow::Result;
use std::io::{Write, stdout};
use std::time::Instant;
use whiteout_game::contest::{self, Contest, Stop, level_title};
use whiteout_game::review::{Effort, Search};
use whiteout_game::{clock, san};

const HELP: &str =
    "Type a move (e4, Nf3, g1f3, O-O), or: hint, undo, draw, resign, moves, board, save [FILE], quit.";
const DEFAULT_FILE: &str = "whiteout.pgn";

pub struct Table {
    pub contest: Contest,
    pub opponent: Opponent,
    pub record: Record,
    pub keyboard: Keyboard,
    pub colours: bool,
}

/// What a typed line has done.
enum Effect {
    Changed,
    Said(String),
    Quit,
}

impl Table {
    pub fn run(mut self) -> Result<()> {
        self.record.save(&self.contest)?;
        let Contest { player, opponent, .. } = self.contest;
        let title = if opponent == contest::Opponent::TreeSearch {
            "MCTS, in the style of AlphaZero".into()
        } else {
            level_title(opponent.nearest_level())
        };
        writeln!(stdout(), "You play {player} against {opponent}: {title}.\n{HELP}")?;
        let mut is_saved = true;
        while self.take_turn()? {
            is_saved = self.record.save(&self.contest).map_err(|error| eprintln!("{error:#}")).is_ok();
        }
        match &self.record.path {
            _ if self.contest.line.moves().is_empty() => writeln!(stdout())?,
            Some(path) if is_saved => writeln!(stdout(), "\nThe game is in {}.", path.display())?,
            _ => write!(stdout(), "\n\n{}", self.record.text(&self.contest))?,
        }
        Ok(())
    }

    /// Whether the game goes on.
    fn take_turn(&mut self) -> Result<bool> {
        let engine = !self.contest.player;
        if self.contest.turn() == Some(engine) {
            let Some((mv, spent_ms)) = self.opponent.reply(&self.contest, &self.keyboard) else {
                return Ok(false);
            };
            writeln!(stdout(), "Whiteout plays {}", san::write_line(self.contest.line.position(), &[mv]))?;
            self.contest.play(engine, mv, spent_ms);
            return Ok(true);
        }
        writeln!(stdout(), "{}", self.scene())?;
        let started = Instant::now();
        let spent_ms = || started.elapsed().as_millis() as u64;
        loop {
            write!(stdout(), "{}", self.prompt(spent_ms()))?;
            stdout().flush()?;
            let limit_ms =
                self.contest.ticking().and_then(|color| self.contest.remaining_ms(color, spent_ms()));
            let effect = match self.keyboard.wait(limit_ms) {
                Typed::Line(line) => self.obey(line.trim(), spent_ms()),
                Typed::TimedOut => self.end(Stop::Flagged),
                Typed::Gone => Effect::Quit,
            };
            match effect {
                Effect::Said(text) => writeln!(stdout(), "{text}")?,
                Effect::Changed => return Ok(true),
                Effect::Quit => return Ok(false),
            }
        }
    }

    fn scene(&self) -> String {
        let board = diagram::draw(&self.contest.line, self.contest.player, self.colours);
        match self.contest.result() {
            Some((outcome, reason)) => {
                format!("{board}\n{reason}: {}. You can save, undo or quit.", outcome.text())
            }
            None if self.contest.line.position().in_check() => format!("{board}\nYou are in check."),
            None => board,
        }
    }

    fn prompt(&self, spent_ms: u64) -> String {
        let face = |color| self.contest.remaining_ms(color, spent_ms).map(clock::face);
        let clocks = face(self.contest.player)
            .zip(face(!self.contest.player))
            .map(|(own, other)| format!("[you {own}, Whiteout {other}] "));
        let number = self.contest.turn().map(|_| san::number(self.contest.line.position()));
        format!("{}{}> ", clocks.unwrap_or_default(), number.unwrap_or_default())
    }

    fn obey(&mut self, line: &str, spent_ms: u64) -> Effect {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let position = *self.contest.line.position();
        Effect::Said(match word.to_lowercase().as_str() {
            "quit" | "exit" => return Effect::Quit,
            "" | "help" | "?" => HELP.into(),
            "board" => self.scene(),
            "save" => self.save(rest.trim()),
            "undo" if self.contest.last_own_ply().is_none() => "You have not moved yet.".into(),
            "undo" => {
                self.contest.take_back();
                return Effect::Changed;
            }
            _ if self.contest.turn().is_none() => "The game is over. You can save, undo or quit.".into(),
            "resign" => return self.end(Stop::Resigned),
            "draw" if self.accepts_draw() => return self.end(Stop::Agreed),
            "draw" => "Whiteout plays on.".into(),
            "moves" => san::options(&position, "").join(" "),
            "hint" => self
                .opponent
                .adviser
                .hint(&self.contest.line)
                .map_or("There is no hint here.".into(), |verdict| {
                    format!("Try {}. {}", san::write(&position, verdict.best), verdict.comment)
                }),
            _ => match san::read_typed(&position, line) {
                Ok(mv) => {
                    self.contest.play(self.contest.player, mv, spent_ms);
                    return Effect::Changed;
                }
                Err(advice) => printable(&advice),
            },
        })
    }

    fn end(&mut self, stop: Stop) -> Effect {
        self.contest.stop = Some(stop);
        Effect::Changed
    }

    fn accepts_draw(&mut self) -> bool {
        let search = Search::new(self.contest.line.clone(), Effort::Standard.nodes());
        self.contest.accepts_draw(-self.opponent.adviser.search(&search).score)
    }

    fn save(&mut self, name: &str) -> String {
        let earlier = self.record.path.clone();
        let path = if name.is_empty() {
            earlier.clone().unwrap_or(DEFAULT_FILE.into())
        } else {
            name.trim_matches('"').into()
        };
        self.record.path = Some(path.clone());
        self.record.save(&self.contest).map_or_else(
            |error| {
                self.record.path = earlier;
                format!("{error:#}")
            },
            |()| format!("The game is in {}, and is kept up to date there.", path.display()),
        )
    }
}
