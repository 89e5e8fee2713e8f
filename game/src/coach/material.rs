//! What a line wins or loses.

use crate::order::sort_few;
use std::cmp::Reverse;
use whiteout_core::{Color, Move, PieceKind, Position};

/// Material won later than this is not put down to the first move.
const HORIZON: usize = 8;
/// The gain must still be there at every quiet moment in this many more plies.
const AFTERMATH: usize = 3;

/// The position before the line and after each of its moves.
pub(crate) fn positions(start: &Position, line: &[Move]) -> Vec<Position> {
    line.iter().fold(vec![*start], |mut positions, &mv| {
        positions.push(positions[positions.len() - 1].after(mv));
        positions
    })
}

fn lead(position: &Position, color: Color) -> i32 {
    position.material(color) - position.material(!color)
}

/// What the first mover has gained after each move, in pawns.
pub(crate) fn balances(start: &Position, line: &[Move]) -> Vec<i32> {
    let color = start.side_to_move();
    positions(start, line)[1..].iter().map(|position| lead(position, color) - lead(start, color)).collect()
}

/// Material that one side has won for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gain {
    pub points: i32,
    /// How much of the line it takes.
    pub plies: usize,
    /// What each side has lost, with equal trades left out, the dearest first.
    pub taken: Vec<PieceKind>,
    pub given: Vec<PieceKind>,
    pub promotes: bool,
}

/// What `winner` has won over `line`, once the captures have stopped.
pub(crate) fn gain(start: &Position, line: &[Move], winner: Color) -> Option<Gain> {
    let positions = positions(start, line);
    let is_settled = |&plies: &usize| {
        let position = &positions[plies];
        let can_win_back = || {
            position.side_to_move() != winner
                && position.legal_moves().iter().any(|&mv| mv.is_noisy() && position.exchange_gains(mv, 1))
        };
        // A check by the side behind may be the prelude to taking back.
        let interrupted = position.in_check() && position.side_to_move() == winner;
        let loser_strikes = |mv: &Move| {
            position.side_to_move() != winner && (mv.is_noisy() || positions[plies + 1].in_check())
        };
        let trade_is_open = || {
            position.side_to_move() == winner
                && line[plies - 1].is_capture()
                && line.get(plies).is_some_and(|mv| mv.is_capture())
        };
        !interrupted
            && !trade_is_open()
            && line.get(plies).map_or_else(|| !can_win_back(), |mv| !loser_strikes(mv))
    };
    let settled: Vec<(usize, i32)> = (1..positions.len())
        .filter(is_settled)
        .map(|plies| (plies, lead(&positions[plies], winner) - lead(start, winner)))
        .collect();
    let lasts = |&&(plies, points): &&(usize, i32)| {
        plies <= HORIZON
            && points > 0
            && settled.iter().all(|&(later, kept)| {
                later <= plies || later > plies + AFTERMATH || kept >= points - i32::from(points > 2)
            })
    };
    // A later, larger gain is the point of the line only if it is worth a piece more than a pawn or two.
    let &(plies, points) = settled
        .iter()
        .filter(lasts)
        .reduce(|first, later| if first.1 <= 2 && later.1 >= first.1 + 2 { later } else { first })?;

    let lost_by = |color: Color| {
        let moves =
            positions.iter().zip(&line[..plies]).filter(|(position, _)| position.side_to_move() != color);
        let mut lost: Vec<PieceKind> = moves.filter_map(|(position, &mv)| position.captured(mv)).collect();
        sort_few(&mut lost, |&kind| Reverse(kind));
        lost
    };
    let (mut taken, mut given) = (lost_by(!winner), lost_by(winner));
    for is_same in
        [|a: PieceKind, b: PieceKind| a == b, |a: PieceKind, b: PieceKind| a.points() == b.points()]
    {
        given.retain(|&ours| {
            taken.iter().position(|&theirs| is_same(ours, theirs)).map(|at| taken.remove(at)).is_none()
        });
    }
    let promotes = positions
        .iter()
        .zip(&line[..plies])
        .any(|(position, mv)| position.side_to_move() == winner && mv.promotion().is_some());
    Some(Gain { points, plies, taken, given, promotes })
}
