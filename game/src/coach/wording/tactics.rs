//! Words for mates, motifs and material. A clause has a move for its subject.

use super::moves::{move_at, moves, number, piece, two_attacks};
use crate::coach::board::{double_attack, kind_at};
use crate::coach::material::Gain;
use crate::coach::motifs::Pattern;
use crate::coach::point::{Point, Prize};
use crate::coach::reason::{Cause, is_overload};
use crate::coach::{Motif, Text, say};
use whiteout_core::{PieceKind, Square};

/// What the first move of the winner does: "forks the king and the rook on a8, and wins a rook".
pub(super) fn achievement(point: &Point) -> Text {
    let (line, first) = (&point.line, point.first);
    let gain = match (&point.prize, point.pattern().map(|pattern| pattern.motif)) {
        (Prize::Mate(1), Some(Motif::SmotheredMate)) => return say!("is a smothered mate"),
        (Prize::Mate(1), Some(_)) => return say!("is mate on the back rank"),
        (Prize::Mate(1), None) => return say!("is mate"),
        (Prize::Mate(count), motif) => {
            let template = match motif {
                Some(Motif::SmotheredMate) => "forces a smothered mate in {}",
                Some(_) => "forces mate in {} on the back rank",
                None => "forces mate in {}",
            };
            return say!(template, count.to_string());
        }
        (Prize::Material(gain), _) => gain,
    };
    let last = line.moves.iter().rposition(|mv| mv.is_noisy()).map_or(0, |ply| ply + 1);
    let shown =
        point.pattern().filter(|found| !matches!(found.motif, Motif::HangingPiece | Motif::Promotion));
    let is_cashed = |targets: &[Square; 2]| {
        line.moves.get(first + 2).is_some_and(|next| next.is_capture() && targets.contains(&next.to()))
    };
    if let Some(targets) = double_attack(&line.at(first), point.first_move()).filter(is_cashed)
        && shown.is_none()
    {
        return say!("{} and {}", two_attacks(&line.at(first + 1), targets), winnings(gain));
    }
    match shown {
        Some(found) if found.ply == first => say!("{} and {}", pattern(point, found), winnings(gain)),
        Some(found) => say!(
            "{}: after {}, {} {}",
            winnings(gain),
            moves(line, first + 1..found.ply),
            move_at(line, found.ply),
            pattern(point, found)
        ),
        None if (first + 3..=first + 7).contains(&last) => {
            say!("{} after {}", winnings(gain), moves(line, first + 1..last))
        }
        None if last > first + 7 => say!("{} in the end", winnings(gain)),
        None => winnings(gain),
    }
}

/// What the move that makes `found` does.
pub(in crate::coach) fn pattern(point: &Point, found: &Pattern) -> Text {
    let (after, mv) = (point.line.at(found.ply + 1), point.line.moves[found.ply]);
    let square = |index: usize| found.targets.get(index).copied().unwrap_or(found.actor);
    let target = |index: usize| piece(&after, square(index));
    match found.motif {
        Motif::SmotheredMate => say!("is a smothered mate"),
        Motif::BackRankMate => say!("is mate on the back rank"),
        Motif::HangingPiece => say!("takes {} for free", piece(&point.line.at(found.ply), mv.to())),
        Motif::DoubleCheck => say!("gives double check"),
        Motif::DiscoveredAttack if kind_at(&after, square(0)) == Some(PieceKind::King) => {
            say!("uncovers a check from {}", piece(&after, found.actor))
        }
        Motif::DiscoveredAttack => say!("uncovers an attack on {}", target(0)),
        Motif::Skewer => say!("skewers {} to {}", target(0), target(1)),
        Motif::Fork => say!("forks {} and {}", target(0), target(1)),
        Motif::Pin if found.actor == mv.to() => say!("pins {} to {}", target(0), target(1)),
        Motif::Pin => say!("uses the pin of {} to {}", target(0), target(1)),
        Motif::TrappedPiece => say!("traps {}", target(0)),
        Motif::CapturingDefender => say!("removes the defender of {}", square(0)),
        Motif::Attraction => say!("lures {} to {}", target(0), found.actor),
        Motif::Deflection if is_overload(point) => {
            say!("overloads {} (it must also guard {})", target(0), square(1))
        }
        Motif::Deflection => say!("draws {} away from {}", target(0), square(1)),
        Motif::Interference => say!("cuts {} off from {}", target(0), square(1)),
        Motif::Intermezzo => say!("comes before the recapture on {}", square(0)),
        Motif::Clearance => say!("clears the way to {} for {}", square(0), piece(&after, found.actor)),
        Motif::Promotion => say!("promotes the pawn"),
    }
}

/// What is wrong with the first move of `point`, which the rest refutes.
pub(super) fn refuted(point: &Point, cause: Cause) -> Text {
    let (line, after, take) = (&point.line, point.line.at(1), point.first_move());
    let (reply, victim) = (move_at(line, 1), piece(&after, take.to()));
    let is_plain = point.pattern().is_none_or(|found| found.motif == Motif::HangingPiece);
    match (cause, point.gain().filter(|_| is_plain).map(winnings)) {
        (Cause::Ignored, Some(wins)) if take.is_capture() && line.moves.len() <= 3 => {
            say!("ignores the threat to {}: {} {}", victim, reply, wins)
        }
        (Cause::Ignored, _) => say!("does not stop the threat of {}, which {}", reply, achievement(point)),
        (Cause::Undefended, Some(wins)) => say!("leaves {} hanging: {} {}", victim, reply, wins),
        (Cause::Abandoned, Some(wins)) => say!("takes away the defender of {}: {} {}", victim, reply, wins),
        (Cause::BadCapture, Some(wins)) => {
            say!("overlooks that {} is defended: {} {}", take.to(), reply, wins)
        }
        (Cause::Outnumbered { attackers, defenders }, Some(wins)) => say!(
            "leaves {} attacked {} and defended only {}: {} {}",
            victim,
            times(attackers),
            times(defenders),
            moves(line, 1..line.moves.len()),
            wins
        ),
        _ => say!("allows {}, which {}", reply, achievement(point)),
    }
}

fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{} times", number(count)),
    }
}

pub(super) fn winnings(gain: &Gain) -> Text {
    if gain.promotes { say!("gets a pawn through to promote") } else { say!("wins {}", spoils(gain)) }
}

/// "a rook for a pawn".
pub(in crate::coach) fn spoils(gain: &Gain) -> String {
    match (&gain.taken[..], &gain.given[..]) {
        ([PieceKind::Rook], [PieceKind::Knight | PieceKind::Bishop]) => "the exchange".into(),
        (taken, _) if taken.is_empty() || gain.promotes => "material".into(),
        (taken, []) => pieces(taken),
        (taken, given) => format!("{} for {}", pieces(taken), pieces(given)),
    }
}

fn pieces(kinds: &[PieceKind]) -> String {
    let group = |run: &[PieceKind]| match (run[0], run.len()) {
        (PieceKind::Queen, 1) => "the queen".into(),
        (kind, 1) => format!("a {}", kind.name()),
        (kind, count) => format!("{} {}s", number(count), kind.name()),
    };
    match &kinds.chunk_by(PartialEq::eq).map(group).collect::<Vec<String>>()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        one => one.concat(),
    }
}

/// "mate on f7", or "Nc7+, which forks ...".
pub(super) fn threat(point: &Point) -> Text {
    let first = move_at(&point.line, point.first);
    match point.prize {
        Prize::Mate(1) => say!("mate on {} with {}", point.first_move().to(), first),
        Prize::Mate(count) => say!("mate in {}, starting with {}", count.to_string(), first),
        Prize::Material(_) => say!("{}, which {}", first, achievement(point)),
    }
}

/// What a move does that makes this threat.
pub(in crate::coach) fn menace(point: &Point) -> Text {
    let take = point.first_move();
    let is_plain = point.pattern().is_none_or(|found| found.motif == Motif::HangingPiece)
        && point.gain().is_some_and(|gain| !gain.promotes)
        && take.is_capture()
        && !take.is_en_passant()
        && point.line.start.see(take, 1);
    if is_plain {
        say!("threatens to take {}", piece(&point.line.start, take.to()))
    } else {
        say!("threatens {}", brief_threat(point))
    }
}

/// [`threat`] in fewer words.
pub(in crate::coach) fn brief_threat(point: &Point) -> Text {
    match (&point.prize, move_at(&point.line, point.first)) {
        (Prize::Material(gain), first) if gain.promotes => say!("{} and a new queen", first),
        (Prize::Material(gain), first) => say!("{}, winning {}", first, spoils(gain)),
        _ => threat(point),
    }
}
