//! A round of drilling a repertoire.

use std::collections::{BTreeMap, BTreeSet};
use whiteout_core::{GameLine, Move, Position, Random};
use whiteout_game::explorer::{Explorer, Key};
use whiteout_game::repertoire::Repertoire;
use whiteout_library::drill::Standing;

pub const ROUND: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Drill {
    pub repertoire: Repertoire,
    pub line: GameLine,
    /// The positions that are still to be answered.
    open: BTreeSet<Key>,
    /// Whether each that has been tried was right the first time.
    results: BTreeMap<Key, bool>,
    /// Whether the answer to the board's position is on show.
    pub is_revealed: bool,
    /// Nothing was due, so the round changes no schedule.
    pub is_extra: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Player,
    /// The opponent's move, or one of the player's that is not due.
    Trainer,
    EndOfLine,
    EndOfRound,
}

impl Drill {
    /// Takes the due positions, then the new ones nearest to the start; or else those that are due soonest.
    pub fn new(repertoire: Repertoire, most: usize, standing: impl Fn(&Position) -> Standing) -> Self {
        let questions = repertoire.questions(&Position::default());
        let mut cards: Vec<_> =
            questions.iter().map(|position| (standing(position), Key::of(position))).collect();
        cards.sort_by_key(|card| card.0);
        let is_extra = !cards.first().is_some_and(|card| card.0.needs_work());
        let open = cards
            .iter()
            .filter(|card| is_extra || card.0.needs_work())
            .take(most)
            .map(|card| card.1)
            .collect();
        Self {
            repertoire,
            line: GameLine::default(),
            open,
            results: BTreeMap::new(),
            is_revealed: false,
            is_extra,
        }
    }

    pub fn left(&self) -> usize {
        self.open.len()
    }

    /// How many were right at the first try, and how many were tried.
    pub fn score(&self) -> (usize, usize) {
        (self.results.values().filter(|&&is_right| is_right).count(), self.results.len())
    }

    pub fn answers(&self) -> &[Move] {
        self.repertoire.answers(self.line.position())
    }

    fn is_open(&self, position: &Position) -> bool {
        self.open.contains(&Key::of(position))
    }

    pub fn turn(&self) -> Turn {
        let (position, earlier) = (self.line.position(), &self.line.positions()[..self.line.moves().len()]);
        if self.open.is_empty() {
            Turn::EndOfRound
        } else if earlier.iter().any(|earlier| Key::of(earlier) == Key::of(position)) {
            Turn::EndOfLine
        } else if self.is_open(position) {
            Turn::Player
        } else if self.repertoire.questions(position).iter().any(|question| self.is_open(question)) {
            Turn::Trainer
        } else {
            Turn::EndOfLine
        }
    }

    /// Makes the trainer's move, as often as the players in `explorer` do.
    pub fn advance(&mut self, explorer: &Explorer, random: &mut Random) {
        if let Some(mv) =
            self.repertoire.reply(self.line.position(), |position| self.is_open(position), explorer, random)
        {
            self.line.push(mv);
        }
    }

    /// `None` asks for the answer. A position that needed it stays open, and comes again.
    /// Returns whether the move was right, if it is the first try here and counts for the schedule.
    pub fn answer(&mut self, mv: Option<Move>) -> Option<bool> {
        let (key, right) = (Key::of(self.line.position()), mv.filter(|mv| self.answers().contains(mv)));
        if let Some(mv) = right {
            self.line.push(mv);
            self.open.retain(|&other| other != key || self.is_revealed);
        }
        self.is_revealed = right.is_none();
        let is_first = !self.results.contains_key(&key);
        self.results.entry(key).or_insert(right.is_some());
        (is_first && !self.is_extra).then_some(right.is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use whiteout_core::Color;
    use whiteout_game::{pgn, san};

    #[test]
    fn a_round_asks_what_is_due_and_repeats_what_was_missed() {
        let tree = pgn::Reader::new("1. e4 e5 (1... c5 2. c3) 2. Nf3 *").next().unwrap().game.unwrap();
        let standing = |position: &Position| {
            if position.fullmove_number() == 1 { Standing::Resting(9) } else { Standing::New }
        };
        let (mut drill, mut random) =
            (Drill::new(Repertoire::new(&tree, Color::White), ROUND, standing), Random::new(1));
        let (mut asked, mut recorded) = (0, Vec::new());
        loop {
            match drill.turn() {
                Turn::Trainer => drill.advance(&Explorer::default(), &mut random),
                Turn::EndOfLine => drill.line = GameLine::default(),
                Turn::EndOfRound => break,
                Turn::Player => {
                    let mv = if asked == 0 {
                        san::read(drill.line.position(), "h4").unwrap()
                    } else {
                        drill.answers()[0]
                    };
                    recorded.extend(drill.answer(Some(mv)));
                    asked += 1;
                }
            }
        }
        assert_eq!((asked, recorded, drill.score()), (4, vec![false, true], (1, 2)));
    }
}
