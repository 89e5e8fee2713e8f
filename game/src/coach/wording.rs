//! Putting a reason into English.

use super::facts::Fact;
use super::material::{self, Gain};
use super::point::{Point, Prize};
use super::reason::{Reason, Rush};
use super::{Case, Motif};
use crate::chances::win_percent_of;
use crate::review::Class;
use crate::san;
use whiteout_core::{PieceKind, Score, Wing};

pub(super) fn comment(case: &Case, reason: &Reason) -> String {
    let best = case.best.moves.first().map(|&mv| san::write(case.before, mv)).unwrap_or_default();
    match reason {
        Reason::Error { refutation, ignored_threat, missed, best_facts, rush } => {
            let leads_with_miss = missed.as_ref().filter(|missed| {
                refutation
                    .as_ref()
                    .is_none_or(|point| case.class == Class::Miss && missed.size() >= point.size())
            });
            let (fault, cure) = match (leads_with_miss, refutation) {
                (Some(point), _) => {
                    (format!("This misses {best}, which {}", achievement(point)), consequence(case))
                }
                (None, Some(point)) => {
                    (refuted(point, *ignored_threat), better(&best, missed.as_ref(), best_facts))
                }
                (None, None) => (consequence(case), better(&best, None, best_facts)),
            };
            format!("{fault}{}. {cure}.", rush.map(haste).unwrap_or_default())
        }
        Reason::Sacrifice { piece, point } => {
            let take = case
                .acceptance
                .and_then(|line| line.moves.first())
                .map(|&mv| san::write(&case.before.after(case.mv), mv))
                .unwrap_or_default();
            let outcome = match point {
                Some(point) => format!("{} {}", first_move(point), achievement(point)),
                None => format!(
                    "{} {}",
                    case.before.side_to_move(),
                    standing(case.acceptance.map_or(case.score_after, |line| -line.score))
                ),
            };
            format!("A sound sacrifice of the {}. After {take}, {outcome}.", piece.name())
        }
        Reason::Doomed(point) => {
            let excuse =
                if case.class == Class::Forced { "The only legal move" } else { "No move saves the game" };
            format!("{excuse}. Now {} {}.", first_move(point), achievement(point))
        }
        Reason::Sound { point, facts } => {
            let deed = match point {
                _ if case.reply.score == Score::Mate(0) => return "Checkmate.".into(),
                Some(point) => format!("This {}.", achievement(point)),
                None => format!("This {}.", deeds(facts)),
            };
            remark(case, &best, deed)
        }
    }
}

/// What is wrong with an error, without giving the better move away.
pub(super) fn objection(case: &Case, reason: &Reason) -> Option<String> {
    let Reason::Error { refutation, ignored_threat, .. } = reason else { return None };
    Some(refutation.as_ref().map_or_else(|| consequence(case), |point| refuted(point, *ignored_threat)) + ".")
}

/// `deed`, and what else the class has to say.
fn remark(case: &Case, best: &str, deed: String) -> String {
    match (case.class, case.master_games, case.alternative) {
        (Class::Forced, ..) => "The only legal move.".into(),
        (Class::Book, Some(games), _) => {
            let count = if games >= 2000 { "thousands of".into() } else { games.to_string() };
            let name = case.opening.map(|name| format!(" ({name})")).unwrap_or_default();
            format!("{deed} Masters have played it in {count} games{name}.")
        }
        (Class::Great, _, Some(other)) => {
            let next = other.moves.first().map(|&mv| san::write(case.before, mv)).unwrap_or_default();
            format!(
                "{deed} It is the only good move: after the next best, {next}, {} {}.",
                case.before.side_to_move(),
                standing(other.score)
            )
        }
        (Class::Good, ..) => format!("{deed} {best} was a little stronger."),
        _ => deed,
    }
}

fn refuted(point: &Point, ignored_threat: bool) -> String {
    let reply = first_move(point);
    match (point.sightings.first(), &point.prize) {
        _ if ignored_threat => format!("This ignores the threat of {reply}, which {}", achievement(point)),
        (Some(sighting), Prize::Material(gain))
            if sighting.motif == Motif::HangingPiece
                && gain.taken.first() == Some(&sighting.victims[0].0) =>
        {
            let (kind, square) = sighting.victims[0];
            format!("This leaves the {} on {square} hanging: {reply} {}", kind.name(), winnings(gain))
        }
        _ => format!("This allows {reply}, which {}", achievement(point)),
    }
}

fn better(best: &str, missed: Option<&Point>, facts: &[Fact]) -> String {
    match (missed, facts) {
        (Some(point), _) => format!("Instead, {best} {}", achievement(point)),
        // Lesser facts are true too, but here they would read as the reason.
        (
            None,
            [
                fact @ (Fact::Rescues(_)
                | Fact::Develops(_)
                | Fact::MakesPassedPawn(_)
                | Fact::TakesFile { .. }),
                ..,
            ],
        ) => {
            format!("Better was {best}, which {}", deed(*fact))
        }
        (None, _) => format!("Better was {best}"),
    }
}

/// What an error does to the game, where no line shows a tactic.
fn consequence(case: &Case) -> String {
    let (us, after) = (case.before.side_to_move(), case.before.after(case.mv));
    let Some(reply) = case.reply.moves.first().map(|&mv| san::write(&after, mv)) else {
        return "This is stalemate, so the game is drawn".into();
    };
    let (was, is) = (standing(case.best.score), standing(case.score_after));
    let [from, to] = [case.best.score, case.score_after].map(|score| win_percent_of(score).round());
    if from > to && (was == is || to >= 56.0) {
        format!("After {reply}, {us}'s chances are down from {from}% to {to}%")
    } else {
        format!("After {reply}, {us} {is}")
    }
}

fn standing(score: Score) -> &'static str {
    match (score, win_percent_of(score)) {
        (Score::Mate(1..), _) => "has a forced mate",
        (Score::Mate(_), _) => "gets mated",
        (_, 85.0..) => "is winning",
        (_, 67.0..) => "is clearly better",
        (_, 56.0..) => "is a little better",
        (_, 44.0..) => "has a level game",
        (_, 33.0..) => "is a little worse",
        (_, 15.0..) => "is clearly worse",
        _ => "is losing",
    }
}

fn haste(rush: Rush) -> String {
    let seconds = |count: u64| format!("{count} second{}", if count == 1 { "" } else { "s" });
    match rush {
        Rush::ShortOfTime(left) => format!(" (played with {} left)", seconds(left)),
        Rush::TooFast(spent) => format!(" (played within {}, with time to think)", seconds(spent)),
    }
}

fn first_move(point: &Point) -> String {
    san::write(&point.start, point.moves[0])
}

/// A clause such as "forks the king and the rook, and wins a rook".
fn achievement(point: &Point) -> String {
    let back_rank = point.sightings.iter().any(|sighting| sighting.motif == Motif::BackRankMate);
    let gain = match &point.prize {
        Prize::Mate(1) => return if back_rank { "is mate on the back rank" } else { "is mate" }.into(),
        Prize::Mate(moves) => {
            return format!("forces mate in {moves}{}", if back_rank { " on the back rank" } else { "" });
        }
        Prize::Material(gain) => winnings(gain),
    };
    // A motif further down the line is a detail of it, not its reason; but a trap takes time to close.
    let Some(sighting) =
        point.sightings.first().filter(|sighting| sighting.ply <= 2 || sighting.motif == Motif::TrappedPiece)
    else {
        return gain;
    };
    let name = |index: usize| sighting.victims.get(index).map_or("", |victim| victim.0.name());
    let pattern = match sighting.motif {
        Motif::HangingPiece | Motif::BackRankMate => return gain,
        Motif::Fork if name(0) == name(1) => format!("forks two {}s", name(0)),
        Motif::Fork => format!("forks {} and {}", name(0), name(1)),
        Motif::Skewer => format!("skewers {} and {}", name(0), name(1)),
        Motif::Pin => format!("exploits the pin of the {} to the {}", name(1), name(0)),
        Motif::DiscoveredAttack if name(0) == "king" => "uncovers a check".into(),
        Motif::DiscoveredAttack => format!("uncovers an attack on the {}", name(0)),
        Motif::TrappedPiece => format!("traps the {}", name(0)),
    };
    if sighting.ply == 0 {
        return format!("{pattern} and {gain}");
    }
    let later =
        san::write(&material::positions(&point.start, &point.moves)[sighting.ply], point.moves[sighting.ply]);
    format!("{gain}, since {later} then {pattern}")
}

fn winnings(gain: &Gain) -> String {
    let won = match (&gain.taken[..], &gain.given[..]) {
        _ if gain.promotes => return "wins material by promoting a pawn".into(),
        ([PieceKind::Rook], [PieceKind::Knight | PieceKind::Bishop]) => "the exchange".into(),
        ([], _) => "material".into(),
        (taken, []) => men(taken),
        (taken, given) => format!("{} for {}", men(taken), men(given)),
    };
    format!("wins {won}")
}

fn men(kinds: &[PieceKind]) -> String {
    let group = |run: &[PieceKind]| match (run[0], run.len()) {
        (PieceKind::Queen, 1) => "the queen".into(),
        (kind, 1) => format!("a {}", kind.name()),
        (kind, count) => format!("{} {}s", ["two", "three"].get(count - 2).unwrap_or(&"four"), kind.name()),
    };
    kinds.chunk_by(PartialEq::eq).map(group).collect::<Vec<String>>().join(" and ")
}

fn deeds(facts: &[Fact]) -> String {
    facts.iter().take(2).map(|&fact| deed(fact)).collect::<Vec<_>>().join(" and ")
}

fn deed(fact: Fact) -> String {
    match fact {
        Fact::Stalemates => "is stalemate".into(),
        Fact::Castles(wing) => {
            format!("castles {}", if wing == Wing::King { "kingside" } else { "queenside" })
        }
        Fact::Promotes(kind) => format!("promotes to a {}", kind.name()),
        Fact::Recaptures(square) => format!("takes back on {square}"),
        Fact::Takes(kind, square) => format!("takes the {} on {square}", kind.name()),
        Fact::BlocksCheck => "blocks the check".into(),
        Fact::EscapesCheck => "steps out of check".into(),
        Fact::Checks => "gives check".into(),
        Fact::StopsMate(square) => format!("stops the threat of mate on {square}"),
        Fact::ThreatensMate(square) => format!("threatens mate on {square}"),
        Fact::Rescues(kind) => format!("moves the attacked {} away", kind.name()),
        Fact::Develops(kind) => format!("develops the {}", kind.name()),
        Fact::MakesPassedPawn(square) => format!("makes a passed pawn on {square}"),
        Fact::PushesPassedPawn => "pushes the passed pawn".into(),
        Fact::TakesFile { file, open } => {
            format!("puts the rook on the {} {file}-file", if open { "open" } else { "half-open" })
        }
        Fact::ReachesSeventh => "brings the rook to the seventh rank".into(),
        Fact::Attacks(kind, square) => format!("attacks the {} on {square}", kind.name()),
        Fact::Defends(kind, square) => format!("defends the {} on {square}", kind.name()),
        Fact::TakesCentre => "puts a pawn in the centre".into(),
        Fact::Challenges(square) => format!("challenges the pawn on {square}"),
        Fact::FreesBishop(square) => format!("makes way for the bishop on {square}"),
        Fact::GivesKingRoom => "gives the king a flight square".into(),
        Fact::CentralisesKing => "brings the king nearer to the centre".into(),
        Fact::Moves(PieceKind::Pawn, square) => format!("advances a pawn to {square}"),
        Fact::Moves(kind, square) => format!("brings the {} to {square}", kind.name()),
    }
}
