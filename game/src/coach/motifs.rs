//! Naming the tactical pattern of a line that wins material or mates.

use super::material;
use crate::order::sort_few;
use std::cmp::Reverse;
use whiteout_core::{Bitboard, Color, Move, Piece, PieceKind, Position, Square, attacks};

/// More than this many would not help a reader.
const MOST_MOTIFS: usize = 2;

/// In the order in which they are worth mentioning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motif {
    BackRankMate,
    HangingPiece,
    DiscoveredAttack,
    Skewer,
    Fork,
    Pin,
    TrappedPiece,
}

impl Motif {
    pub const ALL: [Self; 7] = [
        Self::BackRankMate,
        Self::HangingPiece,
        Self::DiscoveredAttack,
        Self::Skewer,
        Self::Fork,
        Self::Pin,
        Self::TrappedPiece,
    ];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|motif| motif.name() == name)
    }

    /// What players see.
    pub fn title(self) -> &'static str {
        ["Back-rank mate", "Hanging piece", "Discovered attack", "Skewer", "Fork", "Pin", "Trapped piece"]
            [self as usize]
    }

    /// The name of lichess's puzzle theme.
    pub fn name(self) -> &'static str {
        ["backRankMate", "hangingPiece", "discoveredAttack", "skewer", "fork", "pin", "trappedPiece"]
            [self as usize]
    }
}

/// A motif, and where it shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sighting {
    pub motif: Motif,
    /// The attacker's move that makes it, as an index into the line.
    pub ply: usize,
    /// The men that suffer from it.
    pub victims: Vec<(PieceKind, Square)>,
}

/// The motifs of `line`, which its first mover wins with. `previous` is the move before it.
pub(crate) fn find(start: &Position, line: &[Move], previous: Option<(&Position, Move)>) -> Vec<Sighting> {
    let tactic = Tactic {
        positions: material::positions(start, line),
        line,
        attacker: start.side_to_move(),
        previous,
    };
    let sight = |motif: Motif| {
        (0..line.len()).step_by(2).take(3).find_map(|ply| {
            let (position, squares) = match motif {
                Motif::BackRankMate => (tactic.positions.len() - 1, tactic.back_rank_mate()?),
                Motif::HangingPiece => (0, tactic.hanging_piece()?),
                Motif::DiscoveredAttack => (ply + 1, tactic.discovered_attack(ply)?),
                Motif::Skewer => (ply + 1, tactic.skewer(ply)?),
                Motif::Fork => (ply + 1, tactic.fork(ply)?),
                Motif::Pin => (ply + 1, tactic.pin(ply)?),
                Motif::TrappedPiece => (ply + 1, tactic.trapped_piece(ply)?),
            };
            let mut victims: Vec<_> = squares
                .filter_map(|square| Some((tactic.positions[position].piece_at(square)?.kind(), square)))
                .collect();
            sort_few(&mut victims, |&victim| Reverse(victim));
            Some(Sighting { motif, ply, victims })
        })
    };
    let mut sightings: Vec<Sighting> = Motif::ALL.into_iter().filter_map(sight).collect();
    sort_few(&mut sightings, |sighting| sighting.ply);
    sightings.truncate(MOST_MOTIFS);
    sightings
}

/// A king outranks everything.
fn worth(position: &Position, square: Square) -> i32 {
    position
        .piece_at(square)
        .map_or(0, |piece| if piece.kind() == PieceKind::King { 100 } else { piece.kind().points() })
}

pub(super) fn reach(position: &Position, square: Square) -> Bitboard {
    position.piece_at(square).map_or(Bitboard::EMPTY, |piece| attacks::of(piece, square, position.occupied()))
}

/// Whether the man on `square` would have a defender left after being taken from `from`.
pub(super) fn is_defended(position: &Position, square: Square, from: Square) -> bool {
    let own = position.piece_at(square).map_or(Bitboard::EMPTY, |piece| position.of_color(piece.color()));
    (position.attackers(square, position.occupied() & !from.bit()) & own).is_any()
}

/// Whether the man on `from` would gain by taking the one on `target`, or gives it check.
pub(super) fn menaces(position: &Position, from: Square, target: Square) -> bool {
    worth(position, target) > worth(position, from) || !is_defended(position, target, from)
}

struct Tactic<'a> {
    positions: Vec<Position>,
    line: &'a [Move],
    attacker: Color,
    previous: Option<(&'a Position, Move)>,
}

impl Tactic<'_> {
    /// The attacker's next move, if it captures.
    fn follow_up(&self, ply: usize) -> Option<Move> {
        self.line.get(ply + 2).copied().filter(|mv| mv.is_capture())
    }

    fn ends_in_mate(&self) -> bool {
        self.positions.last().is_some_and(Position::is_checkmate)
    }

    /// The defender's men other than pawns.
    fn targets(&self, position: &Position) -> Bitboard {
        position.of_color(!self.attacker) & !position.of_kind(PieceKind::Pawn)
    }

    /// Mate along the back rank, with the king walled in by its own men.
    fn back_rank_mate(&self) -> Option<Bitboard> {
        let (end, defender) = (self.positions.last()?, !self.attacker);
        let (king, home) = (end.king(defender), Bitboard::rank(defender, 0));
        let (exits, checkers) =
            (attacks::king(king) & !home, end.attackers(king, end.occupied()) & end.of_color(self.attacker));
        let walled_in = (exits & !end.of_color(defender)).len() <= usize::from(exits.len() == 3);
        (self.ends_in_mate() && home.contains(king) && walled_in && (checkers & home).is_any())
            .then(|| king.bit())
    }

    /// The first move takes a piece that nothing defends, and is no mere recapture.
    fn hanging_piece(&self) -> Option<Bitboard> {
        let (start, mv) = (&self.positions[0], self.line[0]);
        let victim = start.captured(mv).filter(|&kind| kind != PieceKind::Pawn)?;
        let traded = self
            .previous
            .filter(|(_, last)| last.to() == mv.to())
            .and_then(|(position, last)| position.captured(last));
        let can_take_back =
            self.positions[1].legal_moves().iter().any(|reply| reply.is_capture() && reply.to() == mv.to());
        (!can_take_back && traded.is_none_or(|kind| kind.points() < victim.points())).then(|| mv.to().bit())
    }

    /// The move uncovers a check, or an attack that the next move carries out.
    fn discovered_attack(&self, ply: usize) -> Option<Bitboard> {
        let (mv, after) = (self.line[ply], &self.positions[ply + 1]);
        let king = after.king(!self.attacker);
        if mv.castling_wing().is_some() {
            return None;
        } else if (after.attackers(king, after.occupied()) & after.of_color(self.attacker) & !mv.to().bit())
            .is_any()
        {
            return Some(king.bit());
        }
        let take = self.follow_up(ply)?;
        let uncovered =
            attacks::between(take.from(), take.to()).contains(mv.from()) && take.from() != mv.to();
        (uncovered && (reach(after, take.from()) & after.of_color(!self.attacker)).contains(take.to()))
            .then(|| take.to().bit())
    }

    /// A dearer piece steps out of a line, and the one behind it is taken.
    fn skewer(&self, ply: usize) -> Option<Bitboard> {
        let (take, escape, after) = (self.follow_up(ply)?, self.line[ply + 1], &self.positions[ply + 1]);
        let passes_through = |slider: Square| {
            attacks::between(slider, take.to()).contains(escape.from())
                && reach(after, slider).contains(escape.from())
        };
        let slides = |square: &Square| {
            after.piece_at(*square).is_some_and(|piece| {
                matches!(piece.kind(), PieceKind::Bishop | PieceKind::Rook | PieceKind::Queen)
            })
        };
        let in_line = [take.from(), self.line[ply].to()].into_iter().filter(slides).any(passes_through)
            && escape.to() != take.to();
        (in_line && worth(after, escape.from()) > worth(after, take.to()))
            .then(|| escape.from().bit() | take.to().bit())
    }

    /// The moved man menaces two pieces at once, and the line goes on to take one.
    fn fork(&self, ply: usize) -> Option<Bitboard> {
        let (square, after) = (self.line[ply].to(), &self.positions[ply + 1]);
        let menaced =
            (reach(after, square) & self.targets(after)).filter(|&target| menaces(after, square, target));
        let menaced = menaced.fold(Bitboard::EMPTY, |all, target| all | target.bit());
        let escape = self.line.get(ply + 1)?;
        let is_victim =
            |to: Square| menaced.contains(to) || (menaced.contains(escape.from()) && to == escape.to());
        let cashes_in = self
            .line
            .iter()
            .skip(ply + 2)
            .step_by(2)
            .take(2)
            .any(|take| take.is_capture() && is_victim(take.to()));
        (menaced.is_several() && cashes_in).then_some(menaced)
    }

    /// A pinned man cannot take the piece that has just moved, or cannot run from it.
    fn pin(&self, ply: usize) -> Option<Bitboard> {
        let (mv, after) = (self.line[ply], &self.positions[ply + 1]);
        self.pins(after).into_iter().find_map(|(pinner, pinned, behind)| {
            let tied =
                !attacks::line(pinner, behind).contains(mv.to()) && reach(after, pinned).contains(mv.to());
            let absolute = behind == after.king(!self.attacker);
            let matters = worth(after, mv.to()) > worth(after, pinned)
                || !is_defended(after, mv.to(), pinned)
                || after.is_checkmate();
            let cannot_take = tied && absolute && matters;
            // The pinned man may give itself up for the pinner, which is then taken back.
            let given_up =
                self.line.get(ply + 1).is_some_and(|reply| (reply.from(), reply.to()) == (pinned, pinner));
            let taken_on =
                |square: Square, ply: usize| self.follow_up(ply).is_some_and(|take| take.to() == square);
            let is_lost = if given_up {
                taken_on(pinner, ply)
            } else {
                taken_on(pinned, ply) || taken_on(pinned, ply + 2)
            };
            let cannot_run =
                is_lost && reach(after, mv.to()).contains(pinned) && (worth(after, pinned) > 1 || absolute);
            (cannot_take || cannot_run).then(|| pinned.bit() | behind.bit())
        })
    }

    /// Each of the attacker's pinning pieces, the man it pins, and the king or queen behind.
    fn pins(&self, position: &Position) -> Vec<(Square, Square, Square)> {
        let (own, enemies) = (position.of_color(self.attacker), position.of_color(!self.attacker));
        let mut pins = Vec::new();
        for (pinner, piece) in position.placement().filter(|&(square, _)| own.contains(square)) {
            let open = attacks::of(piece, pinner, Bitboard::EMPTY);
            for behind in
                (open & enemies).filter(|&behind| worth(position, behind) > worth(position, pinner).max(5))
            {
                let shields = attacks::between(pinner, behind) & position.occupied();
                if let Some(pinned) =
                    shields.first().filter(|&pinned| !shields.is_several() && enemies.contains(pinned))
                {
                    pins.extend(
                        (worth(position, pinned) < worth(position, behind))
                            .then_some((pinner, pinned, behind)),
                    );
                }
            }
        }
        pins
    }

    /// An attacked piece has moves, but none that saves it.
    fn trapped_piece(&self, ply: usize) -> Option<Bitboard> {
        let (take, reply, after) = (self.follow_up(ply)?, self.line[ply + 1], &self.positions[ply + 1]);
        let square = if reply.to() == take.to() { reply.from() } else { take.to() };
        let kind = after.piece_at(square).map(Piece::kind).filter(|&kind| kind != PieceKind::Pawn)?;
        let attacked = (after.attackers(square, after.occupied()) & after.of_color(self.attacker))
            .any(|from| menaces(after, from, square));
        let pinned = self.pins(after).iter().any(|pin| pin.1 == square);
        let can_flee = after
            .legal_moves()
            .iter()
            .any(|&mv| mv.from() == square && after.exchange_gains(mv, -50 * (kind.points() - 2)));
        (attacked && !after.in_check() && !pinned && !can_flee).then(|| square.bit())
    }
}
