//! How long a person would take over a move.

use super::Contest;
use whiteout_core::{Move, Random};

/// What an average move takes without a clock, where nobody wants to wait.
const UNTIMED_MS: f64 = 1100.0;
const BOUNDS_MS: [f64; 2] = [300.0, 15_000.0];
/// A clock is shared out over so many moves, and no move takes more than one part in `MOST`.
const MOVES: f64 = 60.0;
const MOST: f64 = 20.0;
const OPENING_MOVES: f64 = 12.0;

impl Contest {
    /// For the move that is due. `chances` are the policy net's, likeliest first: a move is quick when most
    /// people would play the same one. Full strength has none, and takes the time that it needs.
    pub fn natural_pause_ms(&self, chances: Option<&[(Move, u32)]>, random: &mut Random) -> u64 {
        let position = self.line.position();
        let doubt = chances
            .and_then(|all| {
                Some(
                    1.0 - f64::from(all.first()?.1) / all.iter().map(|entry| f64::from(entry.1)).sum::<f64>(),
                )
            })
            .unwrap_or(0.0);
        let left = self.remaining_ms(position.side_to_move(), 0).map(|left| left as f64);
        let usual = left
            .zip(self.control)
            .map_or(UNTIMED_MS, |(left, control)| left / MOVES + control.increment_ms as f64 / 2.0);
        let familiarity = (f64::from(position.fullmove_number()) / OPENING_MOVES).min(1.0).powi(2);
        let luck = 0.5 + random.below(1000) as f64 / 1000.0;
        let pause = BOUNDS_MS[0] + usual * familiarity * 2.5 * doubt * doubt * luck;
        pause.min(BOUNDS_MS[1]).min(left.map_or(f64::MAX, |left| left / MOST)) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::TimeControl;
    use whiteout_core::{Color, Level, Position};

    fn pause(base_ms: u64, percent: u32) -> u64 {
        let position = Position::from_fen("4k3/8/8/8/8/8/4P3/4K3 w - - 0 30").unwrap();
        let contest = Contest::new(
            position,
            Color::Black,
            Level::FULL_STRENGTH,
            Some(TimeControl { base_ms, increment_ms: 0 }),
        );
        contest.natural_pause_ms(
            Some(&[percent, 100 - percent].map(|share| (position.legal_moves()[0], share))),
            &mut Random::new(1),
        )
    }

    #[test]
    fn a_hard_move_takes_longer_unless_the_clock_is_low() {
        assert!(pause(300_000, 95) < 400 && pause(300_000, 20) > 4000);
        assert!(pause(60_000, 20) < pause(300_000, 20) / 3 && pause(900, 20) < 50);
    }
}
