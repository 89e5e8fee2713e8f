//! Time controls, and how long each move took.

use crate::tree::{Game, NodeId};
use chrono::{DateTime, Datelike};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base_ms: u64,
    pub increment_ms: u64,
}

impl TimeControl {
    /// Reads what a player types: minutes for the game, and seconds for each move.
    pub fn from_input(minutes: &str, seconds: &str) -> Result<Self, &'static str> {
        let read = |text: &str, least: u64| {
            thousandths(&text.replace(',', ".")).filter(|number| (least..=180_000).contains(number))
        };
        Ok(Self {
            base_ms: 60 * read(minutes, 50).ok_or("the minutes must be a number from 0.05 to 180")?,
            increment_ms: read(seconds, 0)
                .ok_or("the increment must be a number of seconds from 0 to 180")?,
        })
    }

    /// The time for a game of 40 moves, by which lichess tells blitz from rapid.
    pub fn expected_seconds(self) -> u64 {
        (self.base_ms + 40 * self.increment_ms) / 1000
    }

    /// Reads `180` or `180+2`. Correspondence games and those with several periods have none.
    pub fn of(game: &Game) -> Option<Self> {
        let text = game.tag("TimeControl")?;
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        Some(Self { base_ms: thousandths(base)?, increment_ms: thousandths(increment)? })
    }
}

/// Reads a decimal number under a million. Parsing it as a float would add 12 KB to the site.
pub(crate) fn thousandths(text: &str) -> Option<u64> {
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    let is_number =
        whole.len() <= 6 && digits().next().is_some() && digits().all(|byte| byte.is_ascii_digit());
    let scaled = digits().chain([b'0'; 3]).take(whole.len() + 3);
    is_number.then(|| scaled.fold(0, |number, digit| 10 * number + u64::from(digit - b'0')))
}

/// In minutes and seconds, as players say it: `3+2`.
impl std::fmt::Display for TimeControl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}+{}", (self.base_ms as f64 / 600.0).round() / 100.0, self.increment_ms as f64 / 1000.0)
    }
}

/// The clock around one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thinking {
    pub had_ms: u64,
    pub spent_ms: u64,
    pub control: TimeControl,
}

impl Thinking {
    /// For the move that led to `node`, if the game has clocks.
    pub fn of(game: &Game, node: NodeId) -> Option<Self> {
        let (control, had_ms) = (TimeControl::of(game)?, game[game.ancestors(node).nth(2)?].clock_ms?);
        Some(Self {
            had_ms,
            spent_ms: (had_ms + control.increment_ms).saturating_sub(game[node].clock_ms?),
            control,
        })
    }
}

/// Tags `game` with a date and a time of day, in universal time.
pub fn stamp(game: &mut Game, unix_seconds: u64) {
    if let Some(moment) = unix_seconds.try_into().ok().and_then(|time| DateTime::from_timestamp(time, 0)) {
        game.set_tag("Date", format!("{}.{:02}.{:02}", moment.year(), moment.month(), moment.day()));
        game.set_tag("UTCTime", moment.time().to_string());
    }
}

/// `4:07`, or `1:04:07`.
pub fn face(ms: u64) -> String {
    let (hours, minutes, seconds) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
    if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_read_to_the_thousandth() {
        assert_eq!(["3", " 0.5", ".25", "1.23456"].map(thousandths), [3000, 500, 250, 1234].map(Some));
        assert_eq!(["", ".", "-1", "1e3", "NaN", "1.2.3", "1000000"].map(thousandths), [None; 7]);
    }

    #[test]
    fn dates_follow_the_calendar() {
        let stamped = |unix_seconds| {
            let mut game = Game::new(Default::default());
            stamp(&mut game, unix_seconds);
            Some(format!("{} {}", game.tag("Date")?, game.tag("UTCTime")?))
        };
        assert_eq!(stamped(0).unwrap(), "1970.01.01 00:00:00");
        assert_eq!(stamped(1_709_251_199).unwrap(), "2024.02.29 23:59:59");
        assert_eq!(stamped(u64::MAX), None);
    }
}
