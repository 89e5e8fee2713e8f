//! Winning chances between people, on lichess's curve.

use whiteout_core::Score;

/// Lichess counts any larger advantage, and any mate, as this many centipawns.
pub const CEILING: f64 = 1000.0;
const SLOPE: f64 = 0.003_682_08;

pub(crate) type ScoreMap = [(i32, i32); 11];

/// Our centipawns and lichess's for the same positions; `lab score-map` fits the second column.
pub const SCORE_MAP: [(i32, i32); 11] = include!("score_map.fit");

/// The side to move's advantage on lichess's scale, without the ceiling. Mates lie far beyond it.
pub fn lichess_centipawns(score: Score) -> f64 {
    match score {
        Score::Mate(_) => score.rank().into(),
        Score::Centipawns(ours) => interpolate(&SCORE_MAP, ours),
    }
}

/// The score that has today the chances that `score` had under an earlier map.
pub(crate) fn rescaled(score: Score, earlier: &ScoreMap) -> Score {
    match score {
        Score::Centipawns(ours) if ours.abs() <= earlier[earlier.len() - 1].0 => {
            let inverse = SCORE_MAP.map(|(ours, theirs)| (theirs, ours));
            Score::Centipawns(interpolate(&inverse, interpolate(earlier, ours).round() as i32).round() as i32)
        }
        _ => score,
    }
}

fn interpolate(map: &ScoreMap, value: i32) -> f64 {
    let size = value.saturating_abs().min(map[map.len() - 1].0);
    let upper = map.iter().position(|knot| knot.0 >= size).unwrap_or(1).max(1);
    let ((x0, y0), (x1, y1)) = (map[upper - 1], map[upper]);
    f64::from(value.signum()) * (f64::from(y0) + f64::from((size - x0) * (y1 - y0)) / f64::from(x1 - x0))
}

/// Lichess's Win%, from 0 to 100, for an advantage on its scale.
pub fn win_percent(centipawns: f64) -> f64 {
    100.0 / (1.0 + (-SLOPE * centipawns.clamp(-CEILING, CEILING)).exp())
}

/// The Win% of the side to move.
pub fn win_percent_of(score: Score) -> f64 {
    win_percent(lichess_centipawns(score))
}
