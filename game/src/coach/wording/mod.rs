//! Putting reasons into English, as the last step.

pub(super) mod moves;
pub(super) mod position;
mod story;
pub(super) mod tactics;

pub(crate) use story::{Outline, story};

use super::case::Rush;
use super::facts::{self, Fact};
use super::people::Note;
use super::point::Point;
use super::reason::{Cause, Detail};
use super::{Case, Class, Diagnosis, Family, Kind, Line, Reason, Role, Scene, Text, say};
use moves::{move_at, moves, piece, standing};
use tactics::{achievement, brief_threat, refuted, spoils};
use whiteout_core::{Move, Score};

/// With chances under this, even the better move loses.
const LOST: f64 = 15.0;

/// All that is said of a move.
pub(super) fn comment(case: &Case, diagnosis: &Diagnosis) -> Text {
    let sentences = if diagnosis.class.is_error() { blame(case, diagnosis) } else { praise(case, diagnosis) };
    let note = diagnosis.note.as_ref().map(|note| match note {
        Note::HardBest => {
            say!("Few players at this level would find {}.", move_at(&case.scene.best_line(), 0))
        }
        Note::IfTaken(point) => {
            let [take, answer] = [point.first - 1, point.first].map(|ply| move_at(&point.line, ply));
            say!(
                "If {} is met by {}, then {} {}.",
                move_at(&point.line, point.first - 2),
                take,
                answer,
                achievement(point)
            )
        }
        Note::HardReply => say!("The refutation is hard to see."),
        Note::Tempting(point) => {
            say!("The tempting {} {}.", move_at(&point.line, 0), refuted(point, Cause::Unknown))
        }
    });
    let rush = case.rush(diagnosis.class).filter(|_| diagnosis.class.is_error()).map(haste);
    Text::join(sentences.into_iter().chain(note).chain(rush), " ")
}

/// What is wrong with a move, without giving the better one away.
pub(super) fn objection(case: &Case, diagnosis: &Diagnosis) -> Text {
    match (diagnosis.first(Role::Allowed), diagnosis.first(Role::Missed)) {
        (Some(reason), _) => say!("This {}.", fault(case, reason)),
        (None, Some(_)) => say!("There is something stronger. {}.", consequence(case, &diagnosis.played)),
        (None, None) => say!("{}.", consequence(case, &diagnosis.played)),
    }
}

fn blame(case: &Case, diagnosis: &Diagnosis) -> Vec<Text> {
    let (best, result) = (case.scene.best_line(), consequence(case, &diagnosis.played));
    let Some(leading) = diagnosis.reasons.first() else {
        // A large loss has a concrete cause, so it would be untrue to say that there is none.
        let (admission, plies) = if case.loss() >= 15.0 {
            ("No short line shows why, so play through both", 5)
        } else {
            ("No single tactic or weakness stands out", 3)
        };
        let plan = best.cut_when_quiet(plies);
        return vec![
            say!("{}. {}.", admission, result),
            say!("The better plan is {}.", moves(&plan, 0..plan.moves.len())),
        ];
    };
    let first = say!("This {}.", fault(case, leading));
    let second = match (leading.role, diagnosis.first(Role::Allowed), diagnosis.first(Role::Missed)) {
        (Role::Missed, Some(allowed), _) => say!("The move played {}.", fault(case, allowed)),
        (Role::Missed, None, _) => say!("{}.", result),
        _ if case.win_before() < LOST => say!("{} holds out longer, but loses too.", move_at(&best, 0)),
        (_, _, None) if case.win_after() >= 100.0 - LOST => {
            say!("{} is still winning, but {} was cleaner.", case.scene.us(), move_at(&best, 0))
        }
        (_, _, Some(missed)) => say!("Better was {}{}.", move_at(&best, 0), sequel(case, missed, 0)),
        _ => {
            let other_piece = best.moves.first().filter(|mv| mv.from() != case.mv.from());
            let facts = other_piece.map(|&mv| facts::of(case.before(), mv, case.scene.previous()));
            // Lesser facts are true too, but here they would read as the reason.
            match facts.unwrap_or_default().first() {
                Some(&fact @ (Fact::Rescues(_) | Fact::StopsMate(_) | Fact::Defends(..))) => {
                    say!("Better was {}, which {}.", move_at(&best, 0), moves::fact(fact))
                }
                _ => say!("Better was {}.", move_at(&best, 0)),
            }
        }
    };
    // A lost pawn may be the smaller part of the harm.
    let is_small = leading.role == Role::Allowed && leading.point().is_some_and(|point| point.size() == 1);
    let also = diagnosis.reasons.iter().find_map(|reason| {
        let is_worth_it = is_small && reason.role == Role::Allowed && reason.weight >= 40;
        let mv = move_at(&Line::new(case.before(), &reason.line), reason.ply);
        (is_worth_it && matches!(reason.detail, Detail::Feature(..)))
            .then(|| say!("Also, {} {}.", mv, clause(case, reason, 1)))
    });
    vec![first, also.unwrap_or_default(), second]
}

/// A clause that says what the played move does wrong.
fn fault(case: &Case, reason: &Reason) -> Text {
    let line = Line::new(case.before(), &reason.line);
    match (&reason.detail, reason.role) {
        (Detail::Tactic(point, Cause::Recapture), _) => {
            say!("does not take back on {} with {}", point.first_move().to(), move_at(&line, 0))
        }
        (Detail::Feature(..), Role::Missed) => {
            say!("passes up {}{}", move_at(&line, 0), sequel(case, reason, 0))
        }
        (_, Role::Missed) => say!("misses {}{}", move_at(&line, 0), sequel(case, reason, 0)),
        (Detail::Tactic(point, cause), _) => refuted(point, *cause),
        _ if reason.ply == 0 => clause(case, reason, 0),
        _ => say!("allows {}{}", move_at(&line, 1), sequel(case, reason, 1)),
    }
}

/// What follows the name of the move at `named`, up to the point of the reason.
fn sequel(case: &Case, reason: &Reason, named: usize) -> Text {
    let (line, words) = (Line::new(case.before(), &reason.line), clause(case, reason, named));
    match reason.detail {
        Detail::Feature(..) if reason.ply == named + 1 => {
            say!(": then {} {}", move_at(&line, reason.ply), words)
        }
        Detail::Feature(..) if reason.ply > named => {
            say!(": after {}, {} {}", moves(&line, named + 1..reason.ply), move_at(&line, reason.ply), words)
        }
        _ => say!(", which {}", words),
    }
}

/// What the move at `named` does. For a feature, what the move that brings it about does.
fn clause(case: &Case, reason: &Reason, named: usize) -> Text {
    let line = Line::new(case.before(), &reason.line);
    let rest = moves(&line, named + 1..line.moves.len());
    let leads_to = |end: &str| match reason.ply - named.min(reason.ply) {
        0 => say!("makes it {}", end),
        _ => say!("leads to {}: {}", end, rest.clone()),
    };
    match &reason.detail {
        Detail::Plain => Text::default(),
        Detail::Feature(feature, side) => position::feature(reason, &line, *feature, *side),
        Detail::Draw { is_over: false, .. } if reason.ply == named => say!("offers a draw by repetition"),
        Detail::Draw { is_over, .. } => leads_to(position::draw(reason.kind, *is_over)),
        Detail::Drawn(ending) => leads_to(position::drawn_ending(*ending)),
        Detail::Tactic(point, Cause::Recapture) => say!("takes back on {}", point.first_move().to()),
        Detail::Tactic(point, _) => achievement(point),
        Detail::Threat { threat, cost } => match cost.as_ref().and_then(Point::gain) {
            Some(gain) => say!("threatens {}; stopping that costs {}", brief_threat(threat), spoils(gain)),
            None => tactics::menace(threat),
        },
        Detail::Stops(_, Some(threat)) => say!("stops the threat of {}", brief_threat(threat)),
        Detail::Stops(plan, None) if plan.moves[0].is_capture() => {
            say!("protects {}", piece(&plan.start, plan.moves[0].to()))
        }
        Detail::Stops(plan, None) => say!("prevents {}", move_at(plan, 0)),
        Detail::Sacrifice { taken, point } => sacrifice(case, taken, point.as_ref()),
    }
}

fn sacrifice(case: &Case, taken: &Line, point: Option<&Point>) -> Text {
    let square = taken.moves.get(1).map_or(case.mv.to(), |take| take.to());
    let offered = piece(&case.after(), square);
    let offer = if square == case.mv.to() {
        say!("sacrifices {}", offered)
    } else {
        say!("leaves {} to be taken", offered)
    };
    let take = move_at(taken, 1);
    match point {
        Some(point) => {
            say!("{}. If {}, then {} {}", offer, take, move_at(&point.line, 2), achievement(point))
        }
        None => {
            let (line, us) = (moves(taken, 1..taken.moves.len()), case.scene.us());
            say!("{}. Taking it does not help: after {}, {} {}", offer, line, us, standing(case.score_after))
        }
    }
}

/// What an error does to the game.
fn consequence(case: &Case, played: &Line) -> Text {
    let (us, reply) = (case.scene.us(), move_at(played, 1));
    let [from, to] = [case.win_before(), case.win_after()].map(f64::round);
    if played.moves.len() < 2 {
        say!("The game is drawn")
    } else if to >= 100.0 - LOST && from - to < 5.0 {
        say!("{} is still winning", us)
    } else if from > to && (standing(case.scene.best.score) == standing(case.score_after) || to >= 56.0) {
        say!("After {}, {}'s chances are down from {}% to {}%", reply, us, from.to_string(), to.to_string())
    } else {
        say!("After {}, {} {}", reply, us, standing(case.score_after))
    }
}

fn haste(rush: Rush) -> Text {
    let seconds = |count: u64| format!("{count} second{}", if count == 1 { "" } else { "s" });
    match rush {
        Rush::ShortOfTime(left) => say!("It was played with {} left.", seconds(left)),
        Rush::TooFast(spent) => say!("It was played within {}, with time to think.", seconds(spent)),
    }
}

fn praise(case: &Case, diagnosis: &Diagnosis) -> Vec<Text> {
    let (class, us, best) = (diagnosis.class, case.scene.us(), move_at(&case.scene.best_line(), 0));
    if case.reply.score == Score::Mate(0) {
        return vec![say!("Checkmate.")];
    }
    if let Some(point) =
        diagnosis.first(Role::Allowed).and_then(Reason::point).filter(|point| point.gain().is_none())
    {
        let excuse = if class == Class::Forced { "The only legal move." } else { "No move saves the game." };
        return vec![say!("{} Now {} {}.", excuse, move_at(&point.line, 1), achievement(point))];
    }
    if class == Class::Forced && diagnosis.reasons.is_empty() {
        return vec![say!("The only legal move.")];
    }
    let remark = match (class, case.master_games, case.alternative) {
        (Class::Book, Some(games), _) => {
            let count = if games >= 2000 { "thousands of".into() } else { games.to_string() };
            let name = case.opening.map(|name| format!(" ({name})")).unwrap_or_default();
            say!("Masters have played it in {} games{}.", count, name)
        }
        (Class::Great, _, Some(other)) => {
            let next = move_at(&Line::new(case.before(), &other.moves), 0);
            say!("It is the only good move: after the next best, {}, {} {}.", next, us, standing(other.score))
        }
        (Class::Good, ..) => say!("{} was a little stronger.", best),
        _ => Text::default(),
    };
    vec![say!("This {}.", merits(case, &diagnosis.reasons)), remark]
}

/// What a sound move does: its reasons, after any fact that a reader would otherwise miss.
fn merits(case: &Case, reasons: &[Reason]) -> Text {
    let facts = facts::of(case.before(), case.mv, case.scene.previous());
    let Some(leading) = reasons.first() else { return moves::facts(&facts) };
    let stands_alone =
        matches!(leading.detail, Detail::Tactic(..) | Detail::Sacrifice { .. } | Detail::Draw { .. });
    let opening = match facts[0] {
        _ if stands_alone => None,
        Fact::Takes(..) if matches!(leading.kind, Kind::Trade | Kind::BishopPair) => None,
        Fact::Castles(_) | Fact::Recaptures(_) | Fact::Takes(..) | Fact::Promotes(_) | Fact::BlocksCheck => {
            Some(moves::fact(facts[0]))
        }
        Fact::Rescues(_) if leading.kind == Kind::Prevention => return moves::facts(&facts),
        // The lesser reason comes first, since the greater may run on.
        _ => reasons
            .get(1)
            .filter(|second| matches!(second.kind, Kind::Development | Kind::OpenFile | Kind::Space))
            .map(|second| clause(case, second, 0)),
    };
    Text::join(opening.into_iter().chain([clause(case, leading, 0)]), " and ")
}

/// The idea behind `mv`, the piece, and the move. `reason` is what it is good for.
pub(super) fn hints(case: &Case, mv: Move, reason: Option<&Reason>, danger: Option<&Point>) -> [Text; 3] {
    let idea = match (reason, danger) {
        (Some(reason), _) if reason.point().is_some_and(|point| point.gain().is_none()) => {
            say!("There is a forced mate. Look at every check.")
        }
        (Some(reason), _) if reason.kind.motif().is_some() => {
            say!("There is a tactic here: {}.", reason.kind.title().to_lowercase())
        }
        (Some(reason), _) if reason.claim.is_some() => say!("There is material to be won."),
        (_, Some(threat)) => say!("{} has a threat: {}.", !case.scene.us(), brief_threat(threat)),
        (Some(reason), _) => match reason.kind {
            Kind::Sacrifice => say!("Do not be afraid to give up material."),
            Kind::Threat | Kind::MateThreat => say!("Look for a move that makes a strong threat."),
            Kind::Prevention => say!("Ask what {} wants to play, and stop it.", !case.scene.us()),
            kind if kind.family() == Family::Tactics => say!("Look at the checks and captures."),
            kind => say!("The theme is {}.", kind.title().to_lowercase()),
        },
        _ if case.before().in_check() => say!("Compare every way out of check."),
        _ if mv.is_capture() => say!("Look at the captures."),
        _ => say!("Nothing can be won by force: look for the most useful move."),
    };
    let line = Line::new(case.before(), &[mv]);
    [idea, say!("Move {}.", piece(case.before(), mv.from())), say!("Play {}.", move_at(&line, 0))]
}

/// The answer to "What is the threat?".
pub(super) fn threat(scene: &Scene, point: Option<&Point>, plan: Option<&Line>) -> Text {
    let (us, position) = (scene.us(), scene.position());
    match (point, plan) {
        _ if position.legal_moves().is_empty() => say!("The game is over."),
        _ if position.in_check() => say!("{} is in check, and must answer that first.", us),
        (Some(point), _) => say!("{} threatens {}.", !us, tactics::threat(point)),
        (None, Some(plan)) => {
            say!("Nothing wins by force at once, but {} would like to play {}.", !us, move_at(plan, 0))
        }
        (None, None) => say!("{} has no direct threat.", !us),
    }
}
