//! How scores and endings are put to the player.

use whiteout_core::{Color, Ending, Position, Score};
use whiteout_game::chances;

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

pub fn ending_text(ending: Ending) -> &'static str {
    match ending {
        Ending::Checkmate(_) => "Checkmate",
        Ending::Stalemate => "Stalemate",
        Ending::InsufficientMaterial => "Neither side can mate",
        Ending::FiftyMoves => "Fifty moves without a capture or a pawn move",
        _ => "The same position three times",
    }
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
