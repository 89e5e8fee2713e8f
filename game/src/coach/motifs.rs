//! Naming the tactical patterns of a line that wins material or mates.

use super::board::{
    Pin, attackers, in_danger, is_defended, is_slider, kind_at, menaces, pins, reach, set_of, value_at,
};
use super::{Line, Motif};
use whiteout_core::{Bitboard, Color, Move, PieceKind, PieceKind::*, Position, Square, attacks};

/// More than this many would not help a reader.
const MOST_MOTIFS: usize = 3;
/// Patterns are looked for in this many moves of the attacker.
const MOVES: usize = 4;

/// A motif, and where it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub motif: Motif,
    /// The attacker's move that makes it, as an index into the line.
    pub ply: usize,
    /// The piece that does the work, and what it works on, in the position after that move.
    pub actor: Square,
    pub targets: Vec<Square>,
}

/// The patterns of `line` from the move at `first`, whose mover wins. `previous` is the move before that.
pub(super) fn find(line: &Line, first: usize, previous: Option<(&Position, Move)>) -> Vec<Pattern> {
    let positions = line.positions();
    let tactic = Tactic { positions, moves: &line.moves, first, attacker: line.side(first), previous };
    let look = |motif: Motif| {
        let plies = (first..line.moves.len()).step_by(2);
        let at_end = matches!(motif, Motif::SmotheredMate | Motif::BackRankMate | Motif::Promotion);
        plies.take(if at_end { usize::MAX } else { MOVES }).find_map(|ply| {
            let (actor, targets) = match motif {
                Motif::SmotheredMate => tactic.smothered_mate(ply),
                Motif::BackRankMate => tactic.back_rank_mate(ply),
                Motif::HangingPiece => tactic.hanging_piece(ply),
                Motif::DoubleCheck => tactic.double_check(ply),
                Motif::DiscoveredAttack => tactic.discovered_attack(ply),
                Motif::Skewer => tactic.skewer(ply),
                Motif::Fork => tactic.fork(ply),
                Motif::Pin => tactic.pin(ply),
                Motif::TrappedPiece => tactic.trapped_piece(ply),
                Motif::CapturingDefender => tactic.capturing_defender(ply),
                Motif::Attraction => tactic.attraction(ply),
                Motif::Deflection => tactic.deflection(ply),
                Motif::Interference => tactic.interference(ply),
                Motif::Intermezzo => tactic.intermezzo(ply),
                Motif::Clearance => tactic.clearance(ply),
                Motif::Promotion => line.moves[ply].promotion().map(|_| (line.moves[ply].to(), Vec::new())),
            }?;
            Some(Pattern { motif, ply, actor, targets })
        })
    };
    let mut patterns: Vec<Pattern> = Motif::ALL.into_iter().filter_map(look).collect();
    // A double check is a discovered one too, and needs no second name.
    if let Some(ply) = patterns.iter().find(|found| found.motif == Motif::DoubleCheck).map(|found| found.ply)
    {
        patterns.retain(|found| (found.motif, found.ply) != (Motif::DiscoveredAttack, ply));
    }
    patterns.sort_by_key(|pattern| pattern.ply);
    patterns.truncate(MOST_MOTIFS);
    patterns
}

/// A pattern's actor and targets.
type Found = Option<(Square, Vec<Square>)>;

struct Tactic<'a> {
    positions: Vec<Position>,
    moves: &'a [Move],
    first: usize,
    attacker: Color,
    previous: Option<(&'a Position, Move)>,
}

impl Tactic<'_> {
    /// The move at `ply`, the position after it, the reply and the attacker's next move.
    fn round(&self, ply: usize) -> Option<(Move, &Position, Move, Move)> {
        Some((
            self.moves[ply],
            &self.positions[ply + 1],
            *self.moves.get(ply + 1)?,
            *self.moves.get(ply + 2)?,
        ))
    }

    /// Whether one of the attacker's next `moves` moves captures on `square`.
    fn takes_on(&self, ply: usize, moves: usize, square: Square) -> bool {
        self.moves.iter().skip(ply + 2).step_by(2).take(moves).any(|mv| mv.is_capture() && mv.to() == square)
    }

    fn mates(&self, ply: usize) -> bool {
        self.positions.get(ply + 1).is_some_and(Position::is_checkmate)
    }

    /// The defending king after `ply`, and the pieces that check it.
    fn checks(&self, ply: usize) -> (Square, Bitboard) {
        let after = &self.positions[ply + 1];
        let king = after.king(!self.attacker);
        (king, attackers(after, king, self.attacker))
    }

    /// Whether the capture at `ply` cannot be answered by another on its square.
    fn takes_freely(&self, ply: usize) -> bool {
        self.moves[ply].is_capture()
            && !is_defended(&self.positions[ply], self.moves[ply].to(), self.moves[ply].from())
    }

    fn smothered_mate(&self, ply: usize) -> Found {
        let ((king, checkers), end) = (self.checks(ply), &self.positions[ply + 1]);
        let knight = (checkers & end.of_kind(Knight)).first()?;
        (self.mates(ply) && (attacks::king(king) & !end.of_color(!self.attacker)).is_empty())
            .then(|| (knight, vec![king]))
    }

    /// Mate along the back rank, with the king walled in by its own pieces.
    fn back_rank_mate(&self, ply: usize) -> Found {
        let ((king, checkers), end) = (self.checks(ply), &self.positions[ply + 1]);
        let home = Bitboard::rank(!self.attacker, 0);
        let walled_in = (attacks::king(king) & !home & !end.of_color(!self.attacker)).is_empty();
        let checker = (checkers & home).first()?;
        (self.mates(ply) && home.contains(king) && walled_in).then(|| (checker, vec![king]))
    }

    /// The first move takes a piece that nothing defends, and is no mere recapture.
    fn hanging_piece(&self, ply: usize) -> Found {
        let mv = self.moves[ply];
        let victim = self.positions[ply].captured(mv).filter(|&kind| kind != Pawn && ply == self.first)?;
        let traded = self
            .previous
            .filter(|(_, last)| last.to() == mv.to())
            .and_then(|(position, last)| position.captured(last));
        (self.takes_freely(ply) && traded.is_none_or(|kind| kind.points() < victim.points()))
            .then(|| (mv.to(), Vec::new()))
    }

    fn double_check(&self, ply: usize) -> Found {
        let (king, checkers) = self.checks(ply);
        let uncovered = (checkers & !self.moves[ply].to().bit()).first()?;
        checkers.is_several().then(|| (uncovered, vec![king]))
    }

    /// The move uncovers a check, or an attack that the next move carries out.
    fn discovered_attack(&self, ply: usize) -> Found {
        let (king, checkers) = self.checks(ply);
        if self.moves[ply].castling_wing().is_some() {
            return None;
        } else if let Some(uncovered) = (checkers & !self.moves[ply].to().bit()).first() {
            return Some((uncovered, vec![king]));
        }
        let (mv, after, reply, take) = self.round(ply)?;
        let uncovered =
            attacks::between(take.from(), take.to()).contains(mv.from()) && take.from() != mv.to();
        let is_target = (reach(after, take.from()) & after.of_color(!self.attacker)).contains(take.to());
        (uncovered && is_target && reply.to() != take.to()).then(|| (take.from(), vec![take.to()]))
    }

    /// A dearer piece steps out of a line, and the one behind it is taken.
    fn skewer(&self, ply: usize) -> Found {
        let (_, after, escape, take) = self.round(ply)?;
        let in_line = is_slider(after, take.from())
            && attacks::between(take.from(), take.to()).contains(escape.from())
            && escape.to() != take.to();
        (take.is_capture() && in_line && value_at(after, escape.from()) > value_at(after, take.to()))
            .then(|| (take.from(), vec![escape.from(), take.to()]))
    }

    /// The moved piece menaces two others at once, and the line goes on to take one.
    fn fork(&self, ply: usize) -> Found {
        let (mv, after, escape, _) = self.round(ply)?;
        let targets = reach(after, mv.to()) & after.of_color(!self.attacker) & !after.of_kind(Pawn);
        let menaced = set_of(targets.filter(|&target| menaces(after, mv.to(), target)));
        let is_caught = menaced.contains(escape.from()) && self.takes_on(ply, 1, escape.to());
        let cashes_in = if escape.to() == mv.to() {
            is_caught && value_at(after, escape.from()) > value_at(after, mv.to())
        } else {
            is_caught || menaced.clone().any(|target| self.takes_on(ply, 2, target))
        };
        let mut targets: Vec<Square> = menaced.collect();
        targets.sort_by_key(|&target| -value_at(after, target));
        (menaced.is_several() && cashes_in).then(|| (mv.to(), targets))
    }

    /// A pinned piece cannot take the one that has just moved, or cannot run from it.
    fn pin(&self, ply: usize) -> Found {
        let (mv, after) = (self.moves[ply], &self.positions[ply + 1]);
        let matters = |&Pin { pinner, pinned, behind }: &Pin| {
            let tied =
                !attacks::line(pinner, behind).contains(mv.to()) && reach(after, pinned).contains(mv.to());
            let absolute = kind_at(after, behind) == Some(King);
            let would_gain = menaces(after, pinned, mv.to()) || after.is_checkmate();
            let reply = self.moves.get(ply + 1).filter(|reply| reply.from() == pinned);
            let cannot_take = tied && would_gain && (absolute || (reply.is_none() && mv.is_capture()));
            let is_lost = match reply {
                // The pinned piece may give itself up for the pinner, which is then taken back.
                Some(reply) if reply.to() == pinner => {
                    self.takes_on(ply, 1, pinner) && value_at(after, pinned) > value_at(after, pinner)
                }
                Some(_) => self.takes_on(ply, 1, behind) && mv.to() == pinner,
                None => self.takes_on(ply, 2, pinned),
            };
            let cannot_run = is_lost
                && reach(after, mv.to()).contains(pinned)
                && (value_at(after, pinned) > 1 || absolute);
            cannot_take || cannot_run
        };
        pins(after, self.attacker)
            .into_iter()
            .find(matters)
            .map(|pin| (pin.pinner, vec![pin.pinned, pin.behind]))
    }

    /// An attacked piece has no move that saves it.
    fn trapped_piece(&self, ply: usize) -> Found {
        let (mv, after, reply, take) = self.round(ply)?;
        let square = if reply.to() == take.to() { reply.from() } else { take.to() };
        let kind = kind_at(after, square).filter(|&kind| kind != Pawn && take.is_capture())?;
        let pinned = pins(after, self.attacker).iter().any(|pin| pin.pinned == square);
        let saves = |flight: &Move| flight.from() == square && after.see(*flight, flight_cost(kind));
        let hunter = attackers(after, square, self.attacker).find(|&from| menaces(after, from, square))?;
        let is_trade = reply.to() == mv.to() && value_at(after, mv.to()) >= kind.points();
        (!after.in_check() && !pinned && !is_trade && !after.legal_moves().iter().any(saves))
            .then(|| (hunter, vec![square]))
    }

    /// The move takes the only guard of the square on which the next one wins or mates.
    fn capturing_defender(&self, ply: usize) -> Found {
        let (mv, _, reply, next) = self.round(ply)?;
        let guarded = mv.is_capture() && reach(&self.positions[ply], mv.to()).contains(next.to());
        let pays =
            |position: &Position| next.is_capture() && position.is_legal(next) && position.see(next, 1);
        let pays_now = pays(&self.positions[ply + 2])
            && self.positions[ply].is_legal(next)
            && !pays(&self.positions[ply]);
        let wins =
            self.mates(ply + 2) || ((self.takes_freely(ply + 2) || pays_now) && reply.to() != next.to());
        (guarded && wins && next.from() != mv.to()).then(|| (mv.to(), vec![next.to()]))
    }

    /// A king, queen or rook is made to take, and is then attacked where it stands.
    fn attraction(&self, ply: usize) -> Found {
        let (mv, after, reply, next) = self.round(ply)?;
        let attacked = reach(&self.positions[ply + 3], next.to()).contains(mv.to());
        let pays = match kind_at(after, reply.from())? {
            King => true,
            Queen | Rook => self.takes_on(ply + 2, 1, mv.to()),
            _ => false,
        };
        (reply.to() == mv.to() && attacked && pays).then(|| (mv.to(), vec![reply.from()]))
    }

    /// A guard has to answer a check or a capture, and so leaves the square that it guarded.
    fn deflection(&self, ply: usize) -> Found {
        let (mv, after, reply, next) = self.round(ply)?;
        let (then, square) = (&self.positions[ply + 2], next.to());
        let forced = reply.to() == mv.to() || after.in_check();
        let guarded = reach(after, reply.from()).contains(square)
            || (next.promotion().is_some() && reach(after, reply.from()).contains(next.from()));
        let left = !reach(then, reply.to()).contains(square) && ![mv.to(), reply.to()].contains(&square);
        // A dearer piece could have been taken anyway.
        let needed = next.is_noisy() && value_at(then, square) <= value_at(then, next.from());
        let is_offer =
            self.positions[ply].captured(mv).map_or(0, PieceKind::points) < value_at(after, reply.from());
        (forced && guarded && left && needed && is_offer).then(|| (mv.to(), vec![reply.from(), square]))
    }

    /// The move, or the reply that it forces, cuts the line between a piece and its only guard.
    fn interference(&self, ply: usize) -> Found {
        let (mv, _, reply, take) = self.round(ply)?;
        let (before, square) = (&self.positions[ply], take.to());
        let cut = |&guard: &Square| {
            let line = attacks::between(guard, square);
            line.contains(mv.to()) || (line.contains(reply.to()) && guard != reply.from())
        };
        let guard = attackers(before, square, !self.attacker).find(cut)?;
        (self.takes_freely(ply + 2) && ![mv.to(), reply.to()].contains(&square))
            .then(|| (mv.to(), vec![guard, square]))
    }

    /// A recapture is put off for a move that must be answered.
    fn intermezzo(&self, ply: usize) -> Found {
        let (mv, after, reply, take) = self.round(ply)?;
        let last = if ply == self.first { self.previous?.1 } else { self.moves[ply - 1] };
        let was_due = last.is_capture() && last.to() == take.to() && self.positions[ply].is_legal(take);
        let elsewhere = mv.to() != take.to() && !reach(after, reply.from()).contains(take.to());
        (take.is_capture() && was_due && elsewhere).then(|| (mv.to(), vec![take.to()]))
    }

    /// A piece gets out of the way, with a threat, of a long move by another.
    fn clearance(&self, ply: usize) -> Found {
        let (mv, after, reply, next) = self.round(ply)?;
        let cleared = next.to() == mv.from() || attacks::between(next.from(), next.to()).contains(mv.from());
        let (then, last) = (&self.positions[ply + 2], &self.positions[ply + 3]);
        let follows = !next.is_capture() && is_slider(then, next.from()) && next.from() != mv.to();
        let is_king_hunt = last.in_check() && kind_at(after, reply.from()) == Some(King);
        let is_deliberate = mv.promotion().is_none() && (!mv.is_capture() || in_danger(after, mv.to()));
        (cleared && follows && is_deliberate && !then.in_check() && !is_king_hunt && next.to() != mv.to())
            .then(|| (next.from(), vec![next.to()]))
    }
}

/// The most, in centipawns, that a flight may lose and still count as saving the piece.
fn flight_cost(kind: PieceKind) -> i32 {
    -50 * (kind.points() - 2)
}
