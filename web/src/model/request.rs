//! What the screens ask of the engine, and its answers with their moves checked.

use whiteout_core::{CastlingNotation, GameLine, Move, Position, Score};
use whiteout_game::review::{self, Finding, HASH_MEGABYTES};
use whiteout_protocol::{Search, write_moves};

pub const NOTATION: CastlingNotation = CastlingNotation::KingTakesRook;
/// More threads would gain little against a person, and warm a phone.
pub const MAX_THREADS: usize = 4;

/// A whole set of lines, best first.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    pub depth: u32,
    pub lines: Vec<Finding>,
}

impl Analysis {
    /// `None` unless there is a line, and each starts with a legal move wherever there is one.
    pub fn read(position: &Position, analysis: &whiteout_protocol::Analysis) -> Option<Self> {
        let read = |line: &whiteout_protocol::Line| read_line(position, line.score, &line.moves);
        let lines: Vec<_> = analysis.lines.iter().map(read).collect::<Option<_>>()?;
        (!lines.is_empty()).then_some(Self { depth: analysis.depth, lines })
    }

    pub fn best_move(&self) -> Option<Move> {
        self.lines.first()?.moves.first().copied()
    }
}

/// A line as far as it is legal in `start`. `None` if it has no move though there is one to make.
pub fn read_line(start: &Position, score: Score, moves: &[String]) -> Option<Finding> {
    let play = |position: &mut Position, text: &String| {
        position.parse_uci(text).ok().inspect(|&mv| *position = position.after(mv))
    };
    let moves: Vec<Move> = moves.iter().scan(*start, play).collect();
    (!moves.is_empty() || start.legal_moves().is_empty()).then_some(Finding { score, moves })
}

pub fn read_priors(position: &Position, priors: &[(String, u32)]) -> Option<Vec<(Move, u32)>> {
    priors.iter().map(|(text, chance)| Some((position.parse_uci(text).ok()?, *chance))).collect()
}

pub fn for_time(line: &GameLine, ms: u64) -> Search {
    Search { game: line.into(), move_time_ms: Some(ms), hash_megabytes: HASH_MEGABYTES, ..Search::default() }
}

/// The best `lines` lines, reported as they deepen: for so long, or until the search is dropped.
pub fn live_lines(line: &GameLine, lines: usize, ms: Option<u64>) -> Search {
    Search { lines, threads: MAX_THREADS, progress: true, move_time_ms: ms, ..for_time(line, 0) }
}

/// One of a review's searches, set up just as the command line runs it.
pub fn for_review(search: &review::Search) -> Search {
    Search {
        game: (&search.line).into(),
        nodes: Some(search.nodes),
        first_moves: write_moves(&search.moves),
        hash_megabytes: HASH_MEGABYTES,
        fresh: true,
        ..Search::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(fen: &str, lines: &[&str]) -> Option<Vec<usize>> {
        let line = |moves: &&str| whiteout_protocol::Line {
            score: Score::Centipawns(0),
            wdl: [0, 1000, 0],
            moves: moves.split_whitespace().map(String::from).collect(),
        };
        let lines = lines.iter().map(line).collect();
        let analysis = whiteout_protocol::Analysis { depth: 1, nodes: 1, time_ms: 1, lines };
        let read = Analysis::read(&Position::from_fen(fen).unwrap(), &analysis)?;
        Some(read.lines.iter().map(|line| line.moves.len()).collect())
    }

    #[test]
    fn an_answer_is_usable_only_with_a_legal_first_move() {
        let fen = "4k3/8/8/8/8/8/4P3/4K3 w";
        assert_eq!(read(fen, &["e2e4 e8e7", "e2e3 a1a1 e3e4"]), Some(vec![2, 1]));
        for lines in [&[][..], &[""], &["e2e5"], &["e2e4", "0000"]] {
            assert_eq!(read(fen, lines), None, "{lines:?}");
        }
    }

    #[test]
    fn a_finished_game_needs_no_move() {
        assert_eq!(read("7k/5Q2/6K1/8/8/8/8/8 b", &[""]), Some(vec![0]));
    }
}
