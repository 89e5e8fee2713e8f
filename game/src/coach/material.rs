//! What a line wins or loses.

use super::Line;
use super::board::lead;
use whiteout_core::{Color, Move, PieceKind, Position};

/// Material won later than this is not put down to the first move.
const HORIZON: usize = 11;
/// The gain must still be there at every quiet moment in this many more plies.
const AFTERMATH: usize = 4;

/// Material that one side has won for good.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Gain {
    pub points: i32,
    /// The least that is left of it in the next few moves.
    pub kept: i32,
    /// How much of the line it takes.
    pub plies: usize,
    /// What each side has lost, with equal trades left out, the dearest first.
    pub taken: Vec<PieceKind>,
    pub given: Vec<PieceKind>,
    pub promotes: bool,
}

/// Each ply at which the loser has nothing to take back, with what `winner` has gained by then.
fn quiet_moments(line: &Line, winner: Color) -> Vec<(usize, i32)> {
    let (positions, moves) = (line.positions(), &line.moves);
    let is_quiet = |&plies: &usize| {
        let position = &positions[plies];
        let wins = |mv: &Move| mv.is_noisy() && position.see(*mv, 1);
        match (position.side_to_move() == winner, moves.get(plies)) {
            // A check by the side behind may be the prelude to taking back.
            (true, _) if position.in_check() => false,
            (true, Some(next)) => !(moves[plies - 1].is_noisy() && next.is_capture()),
            // The line may have been cut off just before the loser takes back.
            (true, None) => false,
            (false, Some(next)) => !next.is_noisy() && !positions[plies + 1].in_check(),
            (false, None) => !position.legal_moves().iter().any(wins),
        }
    };
    let gained = |plies: usize| (plies, lead(&positions[plies], winner) - lead(&line.start, winner));
    (1..positions.len()).filter(is_quiet).map(gained).collect()
}

/// What `color` has gained, or lost, at the last quiet moment within `plies`.
pub(super) fn balance(line: &Line, color: Color, plies: usize) -> i32 {
    let last = |side: Color| {
        quiet_moments(line, side).into_iter().rfind(|moment| moment.0 <= plies).map_or(0, |moment| moment.1)
    };
    Some(last(color)).filter(|&gained| gained > 0).unwrap_or_else(|| -last(!color).max(0))
}

/// What `winner` has won over `line`, once the captures have stopped. With `in_full`, the most that it wins.
pub(super) fn gain(line: &Line, winner: Color, in_full: bool) -> Option<Gain> {
    let moments = quiet_moments(line, winner);
    let kept = |(plies, points): (usize, i32)| {
        let aftermath = moments.iter().filter(|later| (plies..=plies + AFTERMATH).contains(&later.0));
        aftermath.map(|later| later.1).min().unwrap_or(points)
    };
    let lasts = |&(plies, points): &(usize, i32)| {
        plies <= HORIZON && points > 0 && kept((plies, points)) >= points - i32::from(points > 2)
    };
    // A later gain is the point of the line only if it follows soon, and is a good deal larger.
    let (plies, points) = moments.iter().copied().filter(lasts).reduce(|first, later| {
        let is_larger = later.1 >= first.1 + 2 && (first.1 <= 2 || later.1 >= 2 * first.1);
        let is_soon = later.0 <= first.0 + if first.1 <= 2 { 6 } else { 2 };
        if (is_larger && is_soon) || (in_full && later.1 > first.1) { later } else { first }
    })?;
    Some(Gain { kept: kept((plies, points)), plies, ..tally(&line.start, &line.at(plies), winner) })
}

/// How the pieces on the board have changed, as `winner` sees it.
pub(super) fn tally(start: &Position, end: &Position, winner: Color) -> Gain {
    let fewer = |color, kind| start.pieces(color, kind).len() as i32 - end.pieces(color, kind).len() as i32;
    let lost_by = |color: Color| -> Vec<PieceKind> {
        let each = |kind| std::iter::repeat_n(kind, fewer(color, kind).max(0) as usize);
        PieceKind::ALL.into_iter().rev().flat_map(each).collect()
    };
    let (mut taken, mut given) = (lost_by(!winner), lost_by(winner));
    for is_same in
        [|a: PieceKind, b: PieceKind| a == b, |a: PieceKind, b: PieceKind| a.points() == b.points()]
    {
        given.retain(|&ours| {
            taken.iter().position(|&theirs| is_same(ours, theirs)).map(|at| taken.remove(at)).is_none()
        });
    }
    let promoted = |color| PieceKind::ALL.into_iter().any(|kind| fewer(color, kind) < 0);
    if promoted(!winner) {
        taken.clear();
    }
    let points = lead(end, winner) - lead(start, winner);
    Gain { points, kept: points, plies: 0, taken, given, promotes: promoted(winner) && !promoted(!winner) }
}
