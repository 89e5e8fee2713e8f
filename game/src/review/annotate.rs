//! The review as a game with comments, glyphs and variations, ready to be written as PGN.

use super::{Class, Review};
use crate::chances::lichess_centipawns;
use crate::tree::{Game, NodeId};
use whiteout_core::{Color, Score};

const BETTER_LINE_PLIES: usize = 8;
/// Our comments begin with this, so that reviewing an export replaces them and keeps all others.
pub const COMMENT_MARK: &str = "Whiteout:";

impl Review {
    pub fn annotated(&self) -> Game {
        let mut game = self.game.clone();
        if game.tag("Annotator").is_none_or(|name| name.starts_with("Whiteout")) {
            game.set_tag("Annotator", format!("Whiteout, {} review", self.effort.name()));
        }
        for (side, color) in
            self.summary().into_iter().flat_map(|summary| summary.sides.into_iter().zip(Color::ALL))
        {
            side.accuracy
                .inspect(|accuracy| game.set_tag(&format!("{color}Accuracy"), format!("{accuracy:.1}")));
        }
        if let Some((eco, name)) = self.opening(game.end()).filter(|_| game.tag("Opening").is_none()) {
            game.set_tag("ECO", eco);
            game.set_tag("Opening", name);
        }
        for node in self.game.main_line() {
            self.annotate(&mut game, node);
        }
        game
    }

    fn annotate(&self, game: &mut Game, node: NodeId) {
        let (Some(verdict), Some(parent)) = (self.verdict(node), self.game[node].parent) else { return };
        let own = game[node].comment.split(COMMENT_MARK).next().unwrap_or_default();
        let own = own
            .split_once("[%eval")
            .and_then(|(before, rest)| Some(format!("{before}{}", rest.split_once(']')?.1)))
            .unwrap_or(own.into());
        let remark = format!("{COMMENT_MARK} {}. {}", verdict.class.title(), verdict.comment);
        let parts = [self.evaluation_command(node).unwrap_or_default(), own, remark];
        game.notes_mut(node).comment =
            parts.iter().flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ");
        if let Some((_, glyph)) = verdict.class.sign() {
            game.notes_mut(node).glyphs.retain(|known| !(1..=6).contains(known));
            game.notes_mut(node).glyphs.insert(0, glyph);
        }
        if let Some(better) = self.finding(parent).filter(|_| Class::is_error(verdict.class)) {
            better.moves.iter().take(BETTER_LINE_PLIES).fold(parent, |at, &mv| game.play(at, mv));
        }
    }

    /// As lichess writes it: for White, in pawns or moves to mate.
    fn evaluation_command(&self, node: NodeId) -> Option<String> {
        let score = self.finding(node)?.score;
        match self.game[node].position.side_to_move().pick(score, -score) {
            Score::Mate(0) => None,
            Score::Mate(moves) => Some(format!("[%eval #{moves}]")),
            score => Some(format!("[%eval {:.2}]", lichess_centipawns(score) / 100.0)),
        }
    }
}
