//! Recognising the annotations of version 0.1, which marked where a remark begins but not where it
//! ends, nor which glyphs and variations were its own. Its wording is fixed, so that tells.

use super::annotation::MARK;
use super::notes::{commands, join};
use super::{Game, NodeId};
use crate::san::Pattern;

/// Each class, and the glyph that it was given.
const CLASSES: [(&str, Option<u8>); 11] = [
    ("Brilliant.", Some(3)),
    ("Great.", Some(1)),
    ("Best.", None),
    ("Excellent.", None),
    ("Good.", None),
    ("Book.", None),
    ("Forced.", None),
    ("Inaccuracy.", Some(6)),
    ("Mistake.", Some(2)),
    ("Miss.", Some(2)),
    ("Blunder.", Some(4)),
];
/// How a remark's first sentence begins. `_` stands for a move.
const OPENERS: [&str; 6] =
    ["This", "After _", "A sound sacrifice", "The only legal move", "No move saves the game", "Checkmate"];
/// How the sentences that name an error's better move begin.
const CURES: [&str; 3] = ["Better was _", "Instead _", "This misses _"];
const LINE_PLIES: usize = 8;

/// How the second sentence may begin, in a remark of `class` whose first is `first`.
fn sequels(class: &str, first: &[&str]) -> &'static [&'static str] {
    match class {
        "Inaccuracy." | "Mistake." | "Miss." | "Blunder." if begins(first, "This misses") => {
            &["After _", "This is stalemate"]
        }
        "Inaccuracy." | "Mistake." | "Miss." | "Blunder." => &["Better was _", "Instead _"],
        _ if begins(first, "A sound sacrifice") => &["After _"],
        _ if begins(first, "The only legal") || begins(first, "No move saves") => &["Now _"],
        "Book." => &["Masters have played it in"],
        "Great." => &["It is the only good move"],
        "Good." => &["_ was a little stronger"],
        _ => &[],
    }
}

/// Removes the remark on `node`, with its evaluation, glyph and variation. Says whether there was one.
pub(super) fn remove_remark(game: &mut Game, node: NodeId) -> bool {
    let comment = game[node].notes.comment.clone();
    let found = comment.match_indices(MARK).find_map(|(at, _)| {
        let rest = comment[at + MARK.len()..].trim_start();
        CLASSES.into_iter().find(|(class, _)| rest.starts_with(class)).map(|class| (at, rest, class))
    });
    let Some((at, rest, (class, glyph))) = found else { return false };
    let words: Vec<&str> = rest[class.len()..].split_whitespace().collect();
    let first = sentence(&words, &OPENERS);
    let second = sentence(&words[first.len()..], sequels(class, first));

    // The evaluation was put first.
    let evaluation =
        commands(&comment[..at]).next().filter(|first| first.name == "eval" && first.span.start == 0);
    let own = &comment[evaluation.map_or(0, |command| command.span.end)..at];
    let notes = game.notes_mut(node);
    notes.comment = join(&[own, &words[first.len() + second.len()..].join(" ")]);
    if let Some(at) = notes.glyphs.iter().position(|&known| Some(known) == glyph) {
        notes.glyphs.remove(at);
    }

    let named = |words: &[&str]| {
        let cure = CURES.iter().find(|cure| begins(words, cure))?;
        Pattern::parse(bare(words[cure.split(' ').count() - 1]))?.resolve(game.before(node)).ok()
    };
    let better = named(first).or(named(second)).zip(game[node].parent);
    if let Some(start) =
        better.and_then(|(mv, parent)| game.twins(parent, Some(mv)).find(|&twin| twin != node))
        && let Some(end) = line_end(game, start)
    {
        game.prune(end);
    }
    true
}

/// Where our line ends in the variation that begins at `start`, if that can be told. It had its full
/// length, unless the search saw no further; a shorter line with notes or branches may be the player's.
fn line_end(game: &Game, start: NodeId) -> Option<NodeId> {
    let (mut level, mut is_bare) = (vec![start], true);
    for _ in 1..LINE_PLIES {
        is_bare &= level.len() == 1 && game[level[0]].notes.is_empty();
        let next: Vec<NodeId> = level.iter().flat_map(|&node| game[node].children.clone()).collect();
        if next.is_empty() {
            return is_bare.then_some(level[0]);
        }
        level = next;
    }
    (level.len() == 1).then_some(level[0])
}

/// The first sentence of `words` if it begins in one of the `ways`, or else nothing.
fn sentence<'a>(words: &'a [&'a str], ways: &[&str]) -> &'a [&'a str] {
    // An opening's name stands in brackets, and may hold full stops.
    let mut depth = 0;
    let ends = |word: &&str| {
        depth += word.matches('(').count() as isize - word.matches(')').count() as isize;
        depth <= 0 && word.ends_with('.')
    };
    let last = words.iter().position(ends).filter(|_| ways.iter().any(|way| begins(words, way)));
    &words[..last.map_or(0, |last| last + 1)]
}

fn begins(words: &[&str], way: &str) -> bool {
    way.split(' ').enumerate().all(|(at, wanted)| {
        words.get(at).map(|word| bare(word)).is_some_and(|word| match wanted {
            "_" => Pattern::parse(word).is_some(),
            _ => word == wanted,
        })
    })
}

fn bare(word: &str) -> &str {
    word.trim_end_matches(['.', ',', ':', '+', '#'])
}

pub(super) fn is_our_name(annotator: &str) -> bool {
    annotator.starts_with("Whiteout, ") && annotator.ends_with(" review")
}

/// The accuracies are ours in a game that we reviewed, since that version overwrote any others.
pub(super) fn remove_tags(game: &mut Game, has_remarks: bool) {
    let is_signed = game.tag("Annotator").is_some_and(is_our_name);
    game.tags.retain(|(name, _)| match name.as_str() {
        "Annotator" => !is_signed,
        "WhiteAccuracy" | "BlackAccuracy" => !is_signed && !has_remarks,
        _ => true,
    });
}
