//! A finished review as text and as JSON.

use super::import::{headline, identity};
use serde_json::{Map, Value, json};
use whiteout_core::{CastlingNotation, Color};
use whiteout_game::coach::Reason;
use whiteout_game::review::accuracy::Phase;
use whiteout_game::review::{Class, Review, SideSummary, Summary};
use whiteout_game::{san, tree::NodeId};

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub fn json(review: &Review, summary: &Summary) -> Value {
    let by_side = |field: &dyn Fn(&SideSummary) -> Value| json!({ "white": field(&summary.sides[0]), "black": field(&summary.sides[1]) });
    let by_phase = |side: &SideSummary| {
        Phase::ALL
            .iter()
            .zip(side.phase_accuracy)
            .map(|(phase, value)| (phase.name().into(), value.map(tenths).into()))
            .collect::<Map<_, _>>()
    };
    let mut object = identity(&review.game);
    object["opening"] = review.opening(review.game.end()).map(|(_, name)| name).into();
    object["accuracy"] = by_side(&|side| side.accuracy.map(tenths).into());
    object["phase_accuracy"] = by_side(&|side| by_phase(side).into());
    object["average_loss"] = by_side(&|side| side.average_loss.map(tenths).into());
    object["engine"] = review.engine.as_str().into();
    object["summary"] = review.story(None).map(|story| story.text.to_string()).into();
    object["moves"] = review.game.main_line().map(|node| move_json(review, node)).collect();
    object
}

fn move_json(review: &Review, node: NodeId) -> Value {
    let verdict = review.verdict(node);
    let verdict = verdict.as_ref();
    let notation =
        if review.game.chess960 { CastlingNotation::KingTakesRook } else { CastlingNotation::Standard };
    json!({
        "san": review.game.san(node),
        "class": verdict.map(|verdict| verdict.class.name()),
        "best": verdict.map(|verdict| san::write(review.game.before(node), verdict.best)),
        "win_before": verdict.map(|verdict| tenths(verdict.win_before)),
        "win_after": verdict.map(|verdict| tenths(verdict.win_after)),
        "motifs": verdict.iter().flat_map(|verdict| &verdict.motifs).map(|motif| motif.name()).collect::<Vec<_>>(),
        "reasons": verdict.iter().flat_map(|verdict| &verdict.reasons).map(|reason| reason_json(reason, notation)).collect::<Vec<_>>(),
        "comment": verdict.map_or("A null move, which is not graded.", |verdict| &verdict.comment),
    })
}

fn reason_json(reason: &Reason, notation: CastlingNotation) -> Value {
    let mut object = json!({
        "kind": reason.kind.name(),
        "role": reason.role.name(),
        "line": reason.line.iter().map(|mv| mv.to_uci(notation)).collect::<Vec<_>>(),
        "squares": reason.squares.iter().map(ToString::to_string).collect::<Vec<_>>(),
    });
    if let Some(claim) = reason.claim {
        object["side"] = claim.side.pick("white", "black").into();
        object["gain"] = claim.gain.into();
    }
    object
}

pub fn text(number: usize, review: &Review, summary: &Summary) -> String {
    let mut lines = vec![format!("Game {number}: {}", headline(&review.game))];
    lines.extend(review.opening(review.game.end()).map(|(eco, name)| format!("{eco} {name}")));
    let row = |label: &str, cell: &dyn Fn(&SideSummary) -> String| {
        format!("  {label:<16}{:>7}{:>7}", cell(&summary.sides[0]), cell(&summary.sides[1]))
    };
    let figure = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.0}"));
    lines.push(format!("\n  {:<16}{:>7}{:>7}", "", Color::White.to_string(), Color::Black.to_string()));
    lines.push(row("Accuracy", &|side| figure(side.accuracy)));
    lines.extend(Phase::ALL.map(|phase| {
        row(&format!("  {}", phase.name()), &|side| figure(side.phase_accuracy[phase as usize]))
    }));
    lines.push(row("Average loss", &|side| figure(side.average_loss)));
    let occurs = |class: &&Class| summary.sides.iter().any(|side| side.counts[**class as usize] > 0);
    lines.extend(
        Class::ALL
            .iter()
            .filter(occurs)
            .map(|&class| row(class.title(), &|side| side.counts[class as usize].to_string())),
    );

    lines.extend(review.story(None).map(|story| format!("\n{}", story.text)));

    let others: Vec<NodeId> =
        review.game.main_line().filter(|node| !summary.turning_points.contains(node)).collect();
    for (title, nodes) in [("Turning points", &summary.turning_points), ("Other notable moves", &others)] {
        let entries: Vec<String> = nodes.iter().filter_map(|&node| notable(review, node)).collect();
        if !entries.is_empty() {
            lines.push(format!("\n{title}"));
            lines.extend(entries);
        }
    }
    lines.join("\n") + "\n"
}

fn notable(review: &Review, node: NodeId) -> Option<String> {
    let (verdict, before) = (review.verdict(node)?, review.game.before(node));
    let name = format!("{} {}{}", san::number(before), review.game.san(node), verdict.class.sign()?.0);
    let proof = verdict
        .proofs
        .first()
        .map(|proof| format!("\n      {}", san::write_line(before, &proof.moves)))
        .unwrap_or_default();
    Some(format!(
        "  {name}  {}, {:.0}% to {:.0}%\n      {}{proof}",
        verdict.class.title(),
        verdict.win_before,
        verdict.win_after,
        verdict.comment
    ))
}
