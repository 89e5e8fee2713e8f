//! A list of games to choose from, and its filters.

use super::text::count;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use whiteout_core::Color;
use whiteout_game::import::Listing;
use whiteout_game::tree::Outcome;
use whiteout_library::sync::Cursor;
use whiteout_library::{Account, Added};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameList {
    pub title: String,
    /// Whose games they are, and where.
    pub owner: Option<Account>,
    pub rows: Vec<Arc<Listing>>,
    pub older: Option<Cursor>,
    /// Whether its files have not been read to their end.
    pub is_partial: bool,
}

/// What became of the games that were to be added to the library.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Additions {
    new: usize,
    merged: usize,
    known: usize,
    empty: usize,
    pub refused: usize,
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
        row.side_of(&self.owner.as_ref()?.name)
    }

    pub fn result(&self, row: &Listing) -> &'static str {
        result_for(self.own_side(row), row.outcome)
    }

    /// Adds fetched games, but for those that an overlapping page has brought already.
    pub fn add_page(&mut self, mut rows: Vec<Listing>, older: Option<Cursor>) {
        let known: HashSet<&str> = self.rows.iter().map(|row| row.link.as_str()).collect();
        rows.retain(|row| !known.contains(row.link.as_str()));
        self.rows.extend(rows.into_iter().map(Arc::new));
        self.older = older;
    }

    pub fn is_flagged(row: &Listing) -> bool {
        row.refusal.is_some() || !row.warnings.is_empty()
    }

    /// How many games it has, of which a filter lets `shown` through.
    pub fn tally(&self, shown: usize) -> String {
        let all = count(self.rows.len(), "game");
        let part = |test: fn(&Listing) -> bool, words| match self.rows.iter().filter(|row| test(row)).count()
        {
            0 => String::new(),
            number => format!(", {number} {words}"),
        };
        if shown < self.rows.len() {
            return format!("{shown} of {all}");
        }
        let refused = part(|row| row.refusal.is_some(), "cannot be reviewed");
        format!("{all}{refused}{}", part(|row| !row.warnings.is_empty(), "with a warning"))
    }

    /// The indices of the rows that pass `filter`.
    pub fn matching(&self, filter: &Filter, only_flagged: bool) -> Vec<usize> {
        let passes = |row: &Listing| {
            filter.passes(
                self.result(row),
                row.speed.map_or("", |speed| speed.name()),
                self.own_side(row),
                &[&row.players[0], &row.players[1], &row.opening, &row.date],
            )
        };
        let is_shown = |row: &Listing| (!only_flagged || Self::is_flagged(row)) && passes(row);
        (0..self.rows.len()).filter(|&index| is_shown(&self.rows[index])).collect()
    }
}

/// The one player who is in more than half of `rows`, as in a file of somebody's own games.
pub fn main_player(rows: &[Arc<Listing>]) -> Option<&str> {
    let mut games: HashMap<&str, usize> = HashMap::new();
    rows.iter().flat_map(|row| &row.players).for_each(|name| *games.entry(name).or_default() += 1);
    games.retain(|_, number| 2 * *number > rows.len());
    games.keys().next().copied().filter(|_| games.len() == 1)
}

impl Additions {
    pub fn count(&mut self, added: Added) {
        *match added {
            Added::New => &mut self.new,
            Added::Merged => &mut self.merged,
            Added::Known | Added::Deleted => &mut self.known,
            Added::Empty => &mut self.empty,
        } += 1;
    }

    pub fn total(&self) -> usize {
        self.new + self.merged + self.known + self.empty + self.refused
    }

    /// Accounts for each of `all` games.
    pub fn sentences(&self, all: usize) -> String {
        let others = [
            (self.known, "already there"),
            (self.empty, "without moves"),
            (self.refused, "cannot be reviewed"),
            (all - self.total(), "left when it stopped"),
        ];
        let others: Vec<String> = others
            .iter()
            .filter(|(number, _)| *number > 0)
            .map(|(number, what)| format!("{number} {what}"))
            .collect();
        let mut added = format!("{} added to your library.", count(self.new, "game"));
        if self.merged > 0 {
            added += &format!(" {} that it had already gained notes.", count(self.merged, "game"));
        }
        if others.is_empty() { added } else { format!("{added} Not added: {}.", others.join(", ")) }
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
