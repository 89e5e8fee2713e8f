//! Time controls, and how long each move took.

use crate::tree::{Game, NodeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base_ms: u64,
    pub increment_ms: u64,
}

impl TimeControl {
    /// Reads `180` or `180+2`. Correspondence games and those with several periods have none.
    pub fn of(game: &Game) -> Option<Self> {
        let text = game.tag("TimeControl")?;
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let milliseconds = |seconds: &str| {
            seconds
                .trim()
                .parse::<f32>()
                .ok()
                .filter(|seconds| (0.0..1e6).contains(seconds))
                .map(|seconds| (seconds * 1000.0) as u64)
        };
        Some(Self { base_ms: milliseconds(base)?, increment_ms: milliseconds(increment)? })
    }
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

/// `4:07`, or `1:04:07`.
pub fn face(ms: u64) -> String {
    let (hours, minutes, seconds) = (ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60);
    if hours > 0 { format!("{hours}:{minutes:02}:{seconds:02}") } else { format!("{minutes}:{seconds:02}") }
}
