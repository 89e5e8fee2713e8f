//! Time controls, and how long each move took.

use crate::tree::{Game, NodeId};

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
    let [hours, minutes, seconds] = [unix_seconds / 3600 % 24, unix_seconds / 60 % 60, unix_seconds % 60];
    game.set_tag("Date", pgn_date(unix_seconds));
    game.set_tag("UTCTime", format!("{hours:02}:{minutes:02}:{seconds:02}"));
}

fn pgn_date(unix_seconds: u64) -> String {
    let (mut day, mut year) = (unix_seconds.min(1 << 37) / 86_400, 1970);
    let is_leap =
        |year: u64| year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    while let Some(rest) = day.checked_sub(365 + u64::from(is_leap(year))) {
        (day, year) = (rest, year + 1);
    }
    let (lengths, mut month) =
        ([31, 28 + u64::from(is_leap(year)), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], 0);
    while let Some(rest) = day.checked_sub(lengths[month]) {
        (day, month) = (rest, month + 1);
    }
    format!("{year}.{:02}.{:02}", month + 1, day + 1)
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
        assert_eq!(
            [0, 1_709_251_199, 1_735_689_599].map(pgn_date),
            ["1970.01.01", "2024.02.29", "2024.12.31"]
        );
    }
}
