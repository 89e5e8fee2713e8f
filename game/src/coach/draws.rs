//! Draws that a move allows, passes up or forces.

use super::board::{lead, officers};
use super::reason::Detail;
use super::{Kind, Line, Reason, Role, Scene};
use crate::chances::win_percent_of;
use whiteout_core::{Bitboard, Color, Ending, PieceKind::*, Position, Score};

/// A score this close to even may be a draw.
const LEVEL: f64 = 7.0;
/// A line without its end shows a perpetual check if this many moves in a row give check.
const CHECKS: usize = 4;

/// Endings that are usually drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DrawnEnding {
    NoMate,
    OppositeBishops,
    NoPawns,
    Pawns,
}

fn drawn_ending(position: &Position, stronger: Color) -> Option<DrawnEnding> {
    let pieces = officers(position, stronger) | officers(position, !stronger);
    let bishops = position.of_kind(Bishop);
    let one_each = Color::ALL.iter().all(|&color| position.pieces(color, Bishop).len() == 1);
    if position.pieces(stronger, Pawn).is_empty() && position.material(stronger) <= 3 {
        Some(DrawnEnding::NoMate)
    } else if pieces == bishops && one_each && (bishops & Bitboard::DARK).len() == 1 {
        Some(DrawnEnding::OppositeBishops)
    } else if position.pieces(stronger, Pawn).is_empty() && lead(position, stronger) <= 3 && pieces.len() <= 4
    {
        Some(DrawnEnding::NoPawns)
    } else {
        (pieces.is_empty() && position.of_kind(Pawn).len() <= 4).then_some(DrawnEnding::Pawns)
    }
}

/// The draw that `weaker` gets in `line`, which starts in `scene` and has this score.
pub(super) fn in_line(scene: &Scene, line: &Line, score: Score, weaker: Color, role: Role) -> Option<Reason> {
    if (win_percent_of(score) - 50.0).abs() > LEVEL {
        return None;
    }
    let (mut game, positions) = (scene.history.clone(), line.positions());
    let ending = line.moves.iter().enumerate().find_map(|(ply, &mv)| {
        game.push(mv);
        Some((ply, game.ending()?))
    });
    let first = usize::from(line.side(0) != weaker);
    let last = ending.map_or(line.moves.len(), |(ply, _)| ply + 1);
    let own = || (first..last).step_by(2);
    let checks = own().rev().take_while(|&ply| positions[ply + 1].in_check()).count();
    let returns = (1..positions.len()).find(|&at| {
        let earlier = scene.history.positions().iter().chain(&positions[1..at]);
        earlier.into_iter().any(|old| old.key() == positions[at].key())
    });
    let repeats = returns.is_some() || matches!(ending, Some((_, Ending::Repetition)));
    // A move or two may set the checks up.
    let is_perpetual = own().count() - checks <= 2 && checks >= if repeats { 2 } else { CHECKS };
    let (kind, ply) = match ending {
        Some((ply, Ending::Stalemate)) => (Kind::Stalemate, ply),
        Some((ply, Ending::FiftyMoves)) => (Kind::FiftyMoves, ply),
        _ if is_perpetual && score == Score::Centipawns(0) => (Kind::PerpetualCheck, last.min(9) - 1),
        Some((ply @ ..=7, Ending::Repetition)) => (Kind::Repetition, ply),
        None if score == Score::Centipawns(0) && returns.is_some_and(|at| at <= 6) => {
            (Kind::Repetition, returns? - 1)
        }
        _ => return simplification(line, weaker, role),
    };
    let king = positions[ply + 1].king(if kind == Kind::PerpetualCheck { !weaker } else { weaker });
    let is_over = ending.is_some_and(|ending| ending.0 == ply);
    Some(Reason::new(kind, role, line, ply, 1000).on([king]).with(Detail::Draw { weaker, is_over }))
}

/// Captures that lead straight to a drawn ending.
fn simplification(line: &Line, weaker: Color, role: Role) -> Option<Reason> {
    let start = drawn_ending(&line.start, !weaker);
    let (ply, ending) = (0..line.moves.len().min(6)).find_map(|ply| {
        let is_settled =
            line.moves[ply].is_capture() && line.moves.get(ply + 1).is_none_or(|mv| !mv.is_capture());
        let ending = drawn_ending(&line.at(ply + 1), !weaker).filter(|&ending| Some(ending) != start)?;
        is_settled.then_some((ply, ending))
    })?;
    let reason = Reason::new(Kind::DrawnEnding, role, line, ply, 100).on([line.moves[ply].to()]);
    Some(reason.with(Detail::Drawn(ending)))
}
