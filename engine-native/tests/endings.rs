//! Endings and short mates, with the shipped net and no tablebase files.

use std::sync::Arc;
use whiteout_core::{Ending, Engine, GameLine, Limits, Line, Network, Position, Score, Untimed};

fn engine() -> Engine {
    Engine::new(Some(Arc::new(Network::from_bytes(whiteout_nets::EVALUATION).unwrap())), 8).unwrap()
}

fn best_line(engine: &mut Engine, game: &GameLine, nodes: u64) -> Line {
    let mut limits = Limits::default();
    limits.nodes = Some(nodes);
    engine.search(game, &limits, &Untimed, &mut |_| ()).lines.remove(0)
}

fn game(fen: &str) -> GameLine {
    GameLine::new(Position::from_fen(fen).unwrap())
}

fn score(fen: &str) -> Score {
    best_line(&mut engine(), &game(fen), 40_000).score
}

#[test]
fn dead_draws_score_zero() {
    for fen in [
        "8/8/3k4/8/8/2N2N2/4K3/8 b",
        "k7/8/8/P7/P7/2B5/4K3/8 w",
        "8/8/8/8/6k1/7p/3b4/7K w",
        "8/3b4/3k4/8/8/2R5/4K3/8 w",
        "8/8/4k3/8/4K3/4P3/8/8 w",
    ] {
        assert_eq!(score(fen), Score::Centipawns(0), "{fen}");
    }
}

#[test]
fn hard_wins_come_within_fifty_moves() {
    for fen in ["8/8/8/4k3/8/8/8/KBN5 w", "8/8/3r4/4k3/8/8/8/KQ6 w"] {
        let (mut engine, mut game) = (engine(), game(fen));
        while game.ending().is_none() {
            game.push(best_line(&mut engine, &game, 5_000).moves[0]);
        }
        assert!(matches!(game.ending(), Some(Ending::Checkmate(_))), "{fen}: {:?}", game.ending());
    }
}

#[test]
fn a_mate_that_begins_with_a_quiet_move_is_found() {
    for (fen, moves) in [
        ("r7/1pk2b2/2p2p2/1p1P2pp/1Kp1p3/2P1P1P1/P3N1PP/5R2 b", 2),
        // Morphy's rook sacrifice, which works by zugzwang.
        ("kbK5/pp6/1P6/8/8/8/8/R7 w", 2),
    ] {
        assert_eq!(score(fen), Score::Mate(moves), "{fen}");
    }
}

#[test]
fn a_desperado_rook_draws() {
    for fen in ["7k/7p/7P/8/8/1Q6/r7/5K2 b", "8/8/8/8/8/5kp1/r6p/3R3K w"] {
        assert!(matches!(score(fen), Score::Centipawns(-20..=0)), "{fen}");
    }
}
