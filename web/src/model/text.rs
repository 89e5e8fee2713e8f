//! How scores and positions are put to the player.

use whiteout_core::{Color, PieceKind, Position, Score};
use whiteout_game::{chances, repertoire::Departure, san};
use whiteout_library::insights::Trend;

/// A score, with the side that it is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    pub score: Score,
    pub side: Color,
}

impl Evaluation {
    pub fn new(score: Score, position: &Position) -> Self {
        Self { score, side: position.side_to_move() }
    }

    /// White's share of the bar, in percent.
    pub fn white_share(self) -> f64 {
        let own = match self.score {
            Score::Mate(moves) => 100.0 * f64::from(u8::from(moves > 0)),
            score => chances::win_percent_of(score),
        };
        self.side.pick(own, 100.0 - own)
    }

    /// For White, in pawns on lichess's scale.
    pub fn text(self) -> String {
        match self.side.pick(self.score, -self.score) {
            Score::Mate(0) => self.side.pick("0-1", "1-0").into(),
            Score::Mate(moves) => format!("{}M{}", if moves < 0 { "−" } else { "" }, moves.abs()),
            score => match (chances::lichess_centipawns(score) / 10.0).round() / 10.0 {
                0.0 => "0.0".into(),
                pawns => format!("{pawns:+.1}").replace('-', "−"),
            },
        }
    }
}

pub fn trend(Trend { accuracy, games, change }: Trend) -> String {
    let change = match change.map(f64::round) {
        None => String::new(),
        Some(0.0) => ", as before".into(),
        Some(points) => format!(
            ", {} {}",
            if points > 0.0 { "up" } else { "down" },
            count(points.abs() as usize, "point")
        ),
    };
    let games = if games == 1 { "game".into() } else { count(games, "game") };
    format!("{accuracy:.0}% accuracy in your last {games}{change}.")
}

/// Who left the repertoire for `side` first.
pub fn departure(left: &Departure, side: Color) -> String {
    let played = san::write_line(&left.position, &[left.played]);
    match left.prepared.first() {
        None => format!("Your repertoire ends before {played}."),
        Some(&mv) if left.is_lapse_of(side) => {
            format!(
                "You left your repertoire with {played}, where it has {}.",
                san::write(&left.position, mv)
            )
        }
        Some(_) => format!("Your opponent left your repertoire first, with {played}."),
    }
}

/// "1 game", "2 games".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Where the pieces stand, for a screen reader.
pub fn placement(position: &Position) -> String {
    let side = |color| {
        let pieces = PieceKind::ALL.into_iter().rev().flat_map(|kind| {
            position.pieces(color, kind).map(move |square| format!("{} {square}", kind.name()))
        });
        format!("{color}: {}.", pieces.collect::<Vec<_>>().join(", "))
    };
    format!("{} to move. {} {}", position.side_to_move(), side(Color::White), side(Color::Black))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_shown_for_white() {
        let shown = |score| Evaluation { score, side: Color::Black };
        assert_eq!(shown(Score::Mate(3)).text(), "−M3");
        assert_eq!(
            (shown(Score::Mate(0)).text().as_str(), shown(Score::Mate(0)).white_share()),
            ("1-0", 100.0)
        );
        assert_eq!(shown(Score::Centipawns(1)).text(), "0.0");
        assert!(shown(Score::Centipawns(-200)).text().starts_with('+'));
    }
}
