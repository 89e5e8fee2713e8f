//! All that is stored, as one file. docs/improve.md gives the format.

use super::cards::Schedule;
use super::entry::Entry;
use super::puzzles::Solver;
use super::versioned::{self, fingerprint};

const NAME: &str = "whiteout backup ";
const HEADER: &str = "whiteout backup 1\n";

/// The stores of the database, and local storage.
pub const ENTRIES: &str = "entries";
pub const GAMES: &str = "games";
pub const REVIEWS: &str = "reviews";
pub const CARDS: &str = "cards";
pub const PUZZLES: &str = "puzzles";
pub const STORES: [&str; 5] = [ENTRIES, GAMES, REVIEWS, CARDS, PUZZLES];
pub const LOCAL: &str = "local";

/// A store, a key and a value.
pub type Record = [String; 3];

pub fn write(records: &[Record]) -> String {
    let lines = records.iter().filter_map(|record| serde_json::to_string(record).ok());
    let body = lines.fold(HEADER.to_string(), |text, line| text + &line + "\n");
    let end = format!("end {}\n", fingerprint(&body));
    body + &end
}

/// All of a backup, or else why none of it can be used.
pub fn read(text: &str) -> Result<Vec<Record>, &'static str> {
    if !text.starts_with(HEADER) {
        return Err(if text.starts_with(NAME) {
            "a newer version of this site made it"
        } else {
            "it is not a Whiteout backup"
        });
    }
    let whole = text.rsplit_once("end ").filter(|(body, checksum)| fingerprint(body) == checksum.trim());
    let lines = whole.ok_or("it is damaged or cut short")?.0.lines().skip(1);
    let known = |record: &Record| STORES.contains(&&record[0][..]) || record[0] == LOCAL;
    lines.map(|line| serde_json::from_str(line).ok().filter(known).ok_or("it is damaged")).collect()
}

/// Whether a backup's value knows more than the one that is stored under its key.
pub fn supersedes(store: &str, theirs: &str, ours: &str) -> bool {
    let knowledge = |text| match store {
        ENTRIES => versioned::read(text)
            .map(|entry: Entry| 2 * u64::from(entry.review.is_some()) + u64::from(entry.white.is_some())),
        CARDS => versioned::read(text).map(|schedule: Schedule| schedule.seen),
        PUZZLES => versioned::read(text).map(|solver: Solver| solver.tried.len() as u64),
        _ => Ok(0),
    };
    knowledge(theirs).ok() > knowledge(ours).ok()
}
