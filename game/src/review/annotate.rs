//! The review as a game with comments, glyphs and variations, ready to be written as PGN.

use super::Review;
use crate::chances::lichess_centipawns;
use crate::tree::{Annotation, Game, NodeId};
use whiteout_core::{Color, Score};

const BETTER_LINE_PLIES: usize = 8;
/// What our comments begin with.
pub const COMMENT_MARK: &str = "Whiteout:";

impl Review {
    /// The game with all that the player has put in it, and with this review in place of any earlier one.
    pub fn annotated(&self) -> Game {
        let mut game = self.game.clone();
        game.remove_review();
        // The opening is a fact about the game, which no later review needs to replace.
        if let Some((eco, name)) = self.opening(game.end()).filter(|_| game.tag("Opening").is_none()) {
            if game.tag("ECO").is_none() {
                game.set_tag("ECO", eco);
            }
            game.set_tag("Opening", name);
        }
        game.add_review_tags(self.tags());
        for node in self.game.main_line() {
            if let Some(remark) = self.remark(node) {
                game.annotate(node, &remark);
            }
        }
        game
    }

    fn tags(&self) -> Vec<(String, String)> {
        let sides = self.summary().into_iter().flat_map(|summary| summary.sides.into_iter().zip(Color::ALL));
        let accuracies = sides
            .filter_map(|(side, color)| Some((format!("{color}Accuracy"), format!("{:.1}", side.accuracy?))));
        let annotator = ("Annotator".into(), format!("Whiteout, {} review", self.effort.name()));
        std::iter::once(annotator).chain(accuracies).collect()
    }

    fn remark(&self, node: NodeId) -> Option<Annotation> {
        let verdict = self.verdict(node)?;
        let better = self.finding(self.game[node].parent?).filter(|_| verdict.class.is_error());
        Some(Annotation {
            text: format!("{}. {}", verdict.class.title(), verdict.comment),
            glyph: verdict.class.sign().map(|(_, glyph)| glyph),
            evaluation: self.evaluation_text(node),
            better_line: better
                .iter()
                .flat_map(|line| &line.moves)
                .take(BETTER_LINE_PLIES)
                .copied()
                .collect(),
        })
    }

    /// As lichess writes it: for White, in pawns or moves to mate.
    fn evaluation_text(&self, node: NodeId) -> Option<String> {
        let score = self.finding(node)?.score;
        match self.game[node].position.side_to_move().pick(score, -score) {
            Score::Mate(0) => None,
            Score::Mate(moves) => Some(format!("#{moves}")),
            score => Some(format!("{:.2}", lichess_centipawns(score) / 100.0)),
        }
    }
}
