//! Words for lasting features and draws. A clause has a move for its subject.

use super::moves::{move_at, moves, number, piece, two_attacks};
use crate::coach::draws::DrawnEnding;
use crate::coach::features::{Feature, Trade};
use crate::coach::{Kind, Line, Reason, Text, say};
use whiteout_core::{Color, PieceKind};

/// What the move at the reason's ply does, to the benefit of `side`.
pub(in crate::coach) fn feature(reason: &Reason, line: &Line, feature: Feature, side: Color) -> Text {
    let (ply, foe, end) = (reason.ply, !side, line.moves.len());
    let square = reason.squares.first().copied().unwrap_or(line.moves[ply].to());
    let (file, next, is_own) =
        (square.file_letter().to_string(), move_at(line, ply + 1), line.side(ply) == side);
    match feature {
        Feature::Doubled { tripled, isolated } => {
            let template = match (tripled, isolated) {
                (true, true) => "leaves {} with tripled, isolated {}-pawns",
                (true, false) => "leaves {} with tripled {}-pawns",
                (false, true) => "leaves {} with doubled, isolated {}-pawns",
                (false, false) => "leaves {} with doubled {}-pawns",
            };
            say!(template, foe, file)
        }
        Feature::Isolated => say!("leaves {} with an isolated pawn on {}", foe, square),
        Feature::Backward => say!("leaves the pawn on {} backward, on an open file", square),
        Feature::NewPasser => say!("gives {} a passed pawn on {}", side, square),
        Feature::PasserRuns => say!("pushes the passed pawn on to {}", square),
        Feature::PasserFalls => say!("removes {}'s passed pawn on {}", foe, square),
        Feature::Hole(kind) if end == 2 => {
            say!("gives up {} for good, and {} puts the {} there", square, next, kind)
        }
        Feature::Hole(kind) => {
            say!("gives up {} for good: the {} gets there after {}", square, kind, moves(line, ply + 1..end))
        }
        Feature::TradesPawns(kind) => {
            say!("releases the tension, and {} brings {}'s {} to life", next, side, kind)
        }
        Feature::PushesPast => say!("releases the tension, and takes the pressure off {}'s pawns", side),
        Feature::GivesUpCentre => {
            say!("releases the tension, and {} leaves {} the better centre", next, side)
        }
        Feature::TakesCentre => say!("takes the centre with a pawn on {}", square),
        Feature::GainsSpace => say!("gains space with a pawn on {}", square),
        Feature::Break => say!("strikes at the centre and the pawn on {}", square),
        Feature::Develops(kind) => say!("develops the {}", kind),
        Feature::Neglects(kind) => {
            let waiting = Text::join(reason.squares.iter().map(|&square| square.into()), ", ");
            let template = match kind {
                PieceKind::Knight | PieceKind::Bishop => "moves the {} again, with pieces still at home ({})",
                _ => "spends time on a {} move, with pieces still at home ({})",
            };
            say!(template, kind, waiting)
        }
        Feature::Chases(kind) => say!("gains time by attacking the {} on {}", kind, square),
        Feature::ChasesToBetter(kind) => match reason.squares.get(1) {
            Some(&target) => {
                let target = piece(&line.at(ply + 2), target);
                say!("only chases the {} to a better square: {} attacks {}", kind, next, target)
            }
            None => say!("only chases the {} to a better square, with {}", kind, next),
        },
        Feature::DoubleAttack => two_attacks(&line.at(ply + 1), [square, reason.squares[1]]),
        Feature::ShutIn(kind) => say!("shuts in {}'s {} on {}", foe, kind, square),
        Feature::Offside => say!("puts the knight offside on {}", square),
        Feature::Activates(kind) => say!("gives the {} an active post on {}", kind, square),
        Feature::Retreats(kind) => say!("leaves the {} passive on {}", kind, square),
        Feature::Prepares => say!("prepares {}", move_at(line, ply + 2)),
        Feature::Outpost => say!("plants the knight on {}, where no pawn can attack it", square),
        Feature::OpenFile => say!("takes the open {}-file", file),
        Feature::Seventh => say!("brings the rook in among {}'s pawns on {}", foe, square),
        Feature::BishopPair if is_own => say!("takes away {}'s bishop pair", foe),
        Feature::BishopPair => say!("gives up the bishop pair"),
        Feature::Trade(kind, cause) => trade(kind, cause, side, next),
        Feature::Shelter if is_own => say!("breaks up the pawns in front of {}'s king", foe),
        Feature::Shelter => say!("weakens the pawn cover of {}'s king on {}", foe, square),
        Feature::Storm => say!("strikes at {} to open lines against {}'s king", square, foe),
        Feature::OpensLine(used) => {
            say!("opens a line to the king on {}, which {} uses", square, move_at(line, used))
        }
        Feature::Attack(pieces) => say!(
            "starts an attack: after {}, {} pieces bear on {}'s king",
            moves(line, ply + 1..end),
            number(pieces),
            foe
        ),
        Feature::KingHunt => say!("drives {}'s king into the open: {}", foe, moves(line, ply + 1..end)),
        Feature::LosesCastling => say!("costs {} the right to castle", foe),
        Feature::Castles => say!("gets the king out of the centre"),
        Feature::KingForward => say!("brings {}'s king into play on {}", side, square),
        Feature::KingBack => say!("takes the king away from the play"),
        Feature::Opposition => say!("takes the opposition, so that {}'s king has to give way", foe),
        Feature::LeavesSquare => {
            say!("leaves the king outside the square of the pawn on {}, which it can no longer catch", square)
        }
        Feature::RookBehind => say!("puts the rook behind the passed pawn on {}", square),
    }
}

fn trade(kind: PieceKind, cause: Trade, side: Color, recapture: Text) -> Text {
    let traded = match kind {
        PieceKind::Queen => "queens",
        PieceKind::Rook => "rooks",
        _ => "pieces",
    };
    match cause {
        Trade::Ahead => say!("trades {}, as suits {}, who is ahead in material", traded, side),
        Trade::EndsAttack if kind == PieceKind::Queen => say!("trades queens and ends {}'s attack", !side),
        Trade::EndsAttack => say!("trades off one of {}'s attacking pieces", !side),
        Trade::ActiveForPassive => say!("trades {}'s active piece for a passive one", !side),
        Trade::Improves(kind) => {
            say!("trades {}, and {} only improves {}'s {}", traded, recapture, side, kind)
        }
        Trade::PawnEnding => say!("trades into a pawn ending that suits {}", side),
    }
}

/// A draw by rule, as a noun.
pub(super) fn draw(kind: Kind, is_over: bool) -> &'static str {
    match kind {
        Kind::Stalemate => "a draw by stalemate",
        Kind::PerpetualCheck => "a draw by perpetual check",
        Kind::FiftyMoves => "a draw by the fifty-move rule",
        _ if is_over => "a draw by threefold repetition",
        _ => "a draw by repetition",
    }
}

pub(super) fn drawn_ending(ending: DrawnEnding) -> &'static str {
    match ending {
        DrawnEnding::NoMate => "a draw, with too little left to force mate",
        DrawnEnding::OppositeBishops => "a drawn ending with bishops of opposite colours",
        DrawnEnding::NoPawns => "a drawn ending, with no pawn left to promote",
        DrawnEnding::Pawns => "a drawn pawn ending",
    }
}
