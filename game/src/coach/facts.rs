//! Things about a move that anyone can check on the board.

use super::board::{
    in_danger, is_defended, is_ending, mate_in_one, menaces, off_centre, passed_pawns, reach,
};
use crate::san;
use whiteout_core::{Bitboard, Move, PieceKind, PieceKind::*, Position, Square, Wing, attacks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Mates,
    Stalemates,
    Castles(Wing),
    Promotes(PieceKind),
    Recaptures(Square),
    Takes(PieceKind, Square),
    BlocksCheck,
    EscapesCheck,
    Checks,
    /// Both are about a mate in one, on this square.
    StopsMate(Square),
    ThreatensMate(Square),
    Rescues(PieceKind),
    Develops(PieceKind),
    MakesPassedPawn(Square),
    PushesPassedPawn,
    TakesFile {
        file: char,
        open: bool,
    },
    ReachesSeventh,
    Attacks(PieceKind, Square),
    Defends(PieceKind, Square),
    TakesCentre,
    Challenges(Square),
    FreesBishop(Square),
    GivesKingRoom,
    CentralisesKing,
    /// Nothing else is true of it.
    Moves(PieceKind, Square),
}

/// Whether a beginner would find `mv` too: there is no credit in being its only good move.
pub(crate) fn is_obvious(before: &Position, mv: Move, previous: Option<Move>) -> bool {
    let recaptures =
        mv.is_capture() && previous.is_some_and(|last| last.is_capture() && last.to() == mv.to());
    let takes_safely = mv.is_noisy() && before.see(mv, 0);
    before.in_check() || recaptures || takes_safely || (in_danger(before, mv.from()) && before.see(mv, 0))
}

/// Where the mover would be mated after passing.
fn mate_threat(position: &Position) -> Option<Square> {
    mate_in_one(&position.after_pass()?).map(Move::to)
}

/// What is true of `mv`, the most telling first. There is always something.
pub(super) fn of(before: &Position, mv: Move, previous: Option<Move>) -> Vec<Fact> {
    let (after, kind) = (before.after(mv), san::mover(before, mv));
    if after.legal_moves().is_empty() {
        return vec![if after.in_check() { Fact::Mates } else { Fact::Stalemates }];
    }
    let recaptures = previous.is_some_and(|last| last.is_capture() && last.to() == mv.to());
    let victim_square =
        if mv.is_en_passant() { Square::new(mv.to().file(), mv.from().rank()) } else { mv.to() };
    let evades = before.in_check() && !mv.is_capture();
    let forcing = [
        mv.castling_wing().map(Fact::Castles),
        before.captured(mv).map(|victim| {
            if recaptures { Fact::Recaptures(mv.to()) } else { Fact::Takes(victim, victim_square) }
        }),
        mv.promotion().map(Fact::Promotes),
        evades.then_some(if kind == King { Fact::EscapesCheck } else { Fact::BlocksCheck }),
        after.in_check().then_some(Fact::Checks),
        // A check only puts the mate off.
        mate_threat(before)
            .filter(|_| !after.in_check() && mate_in_one(&after).is_none())
            .map(Fact::StopsMate),
        mate_threat(&after).filter(|_| mate_in_one(before).is_none()).map(Fact::ThreatensMate),
    ];
    let mut facts: Vec<Fact> = forcing.into_iter().flatten().collect();
    if mv.castling_wing().is_none() {
        facts.extend(positional(before, &after, mv));
    }
    if facts.is_empty() {
        facts.push(Fact::Moves(kind, mv.to()));
    }
    facts
}

fn positional(before: &Position, after: &Position, mv: Move) -> impl Iterator<Item = Fact> {
    let (us, kind, from, to) = (before.side_to_move(), san::mover(before, mv), mv.from(), mv.to());
    let (own_pawns, enemy_pawns) = (after.pieces(us, Pawn), after.pieces(!us, Pawn));
    let (file, home, quiet) =
        (Bitboard::file(to.file()), Bitboard::rank(us, 0), !mv.is_noisy() && !before.in_check());
    let new_reach = reach(after, to) & !reach(before, from) & !after.of_kind(King);
    let named = |square: Square| Some((after.piece_at(square)?.kind(), square));
    let was_passed = passed_pawns(before, us);
    let new_passer = passed_pawns(after, us)
        & !was_passed
        & !if was_passed.contains(from) { to.bit() } else { Bitboard::EMPTY };
    let is_endgame = is_ending(after);
    let king = after.king(us);
    let boxed_in = home.contains(king)
        && (attacks::king(king) & !home & !before.of_color(us)).is_empty()
        && king.file().abs_diff(4) >= 2;
    let attacked = (new_reach & after.of_color(!us))
        .filter(|&target| menaces(after, to, target) && !in_danger(after, to));
    let defended = (new_reach & after.of_color(us))
        .filter(|&ward| in_danger(before, ward) && !in_danger(after, ward) && is_defended(after, ward, ward));
    let freed = (after.pieces(us, Bishop) & home)
        .find(|&bishop| attacks::king(bishop).contains(from) && reach(after, bishop).contains(from));
    [
        (quiet && kind != Pawn && in_danger(before, from) && !in_danger(after, to))
            .then_some(Fact::Rescues(kind)),
        (matches!(kind, Knight | Bishop) && home.contains(from) && before.fullmove_number() <= 20 && quiet)
            .then_some(Fact::Develops(kind)),
        new_passer.first().map(Fact::MakesPassedPawn),
        (was_passed.contains(from) && quiet).then_some(Fact::PushesPassedPawn),
        (kind == Rook && quiet && from.file() != to.file() && (file & own_pawns).is_empty() && !is_endgame)
            .then_some(Fact::TakesFile { file: to.file_letter(), open: (file & enemy_pawns).is_empty() }),
        (kind == Rook && quiet && from.rank() != to.rank() && Bitboard::rank(us, 6).contains(to))
            .then_some(Fact::ReachesSeventh),
        attacked.filter_map(named).max().map(|(kind, square)| Fact::Attacks(kind, square)),
        defended.filter_map(named).max().map(|(kind, square)| Fact::Defends(kind, square)),
        (kind == Pawn && quiet && off_centre(to) == 0).then_some(Fact::TakesCentre),
        (attacks::pawns(us, to.bit()) & enemy_pawns)
            .find(|&pawn| kind == Pawn && quiet && is_defended(after, pawn, to))
            .map(Fact::Challenges),
        freed.filter(|_| kind == Pawn && quiet).map(Fact::FreesBishop),
        (kind == Pawn && quiet && boxed_in && attacks::king(king).contains(from))
            .then_some(Fact::GivesKingRoom),
        (kind == King && quiet && is_endgame && off_centre(to) < off_centre(from))
            .then_some(Fact::CentralisesKing),
    ]
    .into_iter()
    .flatten()
}
