//! A list of games to choose from, and its filters.

use whiteout_core::Color;
use whiteout_game::import::chesscom::Month;
use whiteout_game::import::{Listing, Site};
use whiteout_game::tree::Outcome;

/// Where a player's older games are to be fetched from.
#[derive(Clone, Debug, PartialEq)]
pub enum Cursor {
    Lichess {
        before: Option<u64>,
    },
    /// The months not yet fetched, oldest first.
    ChessCom {
        months: Vec<Month>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameList {
    pub title: String,
    /// Whose games they are, and where.
    pub owner: Option<(Site, String)>,
    pub rows: Vec<Listing>,
    pub older: Option<Cursor>,
}

/// Empty fields let everything through.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub text: String,
    pub result: String,
    pub speed: String,
    pub color: String,
}

impl GameList {
    pub fn own_side(&self, row: &Listing) -> Option<Color> {
        row.side_of(&self.owner.as_ref()?.1)
    }

    pub fn result(&self, row: &Listing) -> &'static str {
        result_for(self.own_side(row), row.outcome)
    }

    /// Adds a fetched game, unless an overlapping page has brought it already.
    pub fn add(&mut self, row: Listing) {
        if !self.rows.iter().any(|known| known.link == row.link) {
            self.rows.push(row);
        }
    }

    /// The indices of the rows that pass `filter`.
    pub fn matching(&self, filter: &Filter) -> Vec<usize> {
        let passes = |row: &Listing| {
            filter.passes(
                self.result(row),
                row.speed.map_or("", |speed| speed.name()),
                self.own_side(row),
                &[&row.players[0], &row.players[1], &row.opening, &row.date],
            )
        };
        (0..self.rows.len()).filter(|&index| passes(&self.rows[index])).collect()
    }
}

impl Filter {
    /// `texts` are the fields in which the search looks.
    pub fn passes(&self, result: &str, speed: &str, side: Option<Color>, texts: &[&str]) -> bool {
        let fits = |wanted: &str, value: &str| wanted.is_empty() || wanted.eq_ignore_ascii_case(value);
        let has = |word: &str| texts.iter().any(|text| text.to_lowercase().contains(&word.to_lowercase()));
        fits(&self.result, result)
            && fits(&self.speed, speed)
            && fits(&self.color, side.map_or("", |side| side.pick("White", "Black")))
            && self.text.split_whitespace().all(has)
    }
}

/// "Won", "Lost" or "Drawn" for the player of `side`; otherwise the score.
pub fn result_for(side: Option<Color>, outcome: Outcome) -> &'static str {
    match (side, outcome) {
        (Some(side), Outcome::Win(winner)) if side == winner => "Won",
        (Some(_), Outcome::Win(_)) => "Lost",
        (Some(_), Outcome::Draw) => "Drawn",
        (None, Outcome::Draw) => "½-½",
        (_, outcome) => outcome.text(),
    }
}
