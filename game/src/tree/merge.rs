//! Merging an annotated copy into a game.

use super::notes::{commands, join, sentences, without_braces};
use super::{Game, NodeId, Notes, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the two games start from different positions")]
pub struct OtherStart;

impl Game {
    /// Adds the notes, variations and tags that `copy` has and this game lacks, and says whether
    /// there were any. Nothing of this game is lost, and merging the same copy again adds nothing.
    ///
    /// The game is sealed, so its own moves stay. Where both have a tag or a clock time, its value wins.
    /// A review's annotations in `copy` are left out.
    pub fn merge(&mut self, copy: &Game) -> Result<bool, OtherStart> {
        let mut copy = copy.clone();
        copy.remove_review();
        copy.seal();
        self.seal();
        self.merge_lines(&copy)
    }

    /// [`Self::merge`] for analysis, which is not sealed: `copy` may make its main line longer.
    pub fn merge_lines(&mut self, copy: &Game) -> Result<bool, OtherStart> {
        if self[Self::ROOT].position != copy[Self::ROOT].position {
            return Err(OtherStart);
        }
        let before = self.clone();
        self.visit_counterparts(copy, Notes::merge);
        for (name, value) in &copy.tags {
            let is_missing = !self.tags.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
            if is_missing || self.tag(name).is_none() {
                self.set_tag(name, copy.tag(name).unwrap_or(value));
            }
        }
        if self.outcome == Outcome::Unknown {
            self.outcome = copy.outcome;
        }
        // A tag that only says "unknown" in other words is no news.
        let known_tags = |game: &Game| game.tags.iter().filter(|(name, _)| game.tag(name).is_some()).count();
        if known_tags(self) == known_tags(&before) {
            self.tags.clone_from(&before.tags);
        }
        Ok(*self != before)
    }

    /// Takes the notes, variations and tags of `newer` in place of its own, while every [`NodeId`] stays
    /// good. If their starts or their sealed moves differ, nothing changes, and `false` is returned.
    pub fn adopt(&mut self, newer: &Game) -> bool {
        let played = |game: &Game| {
            let sealed = game.main_line().filter(|_| game.last.is_some());
            std::iter::once(Self::ROOT).chain(sealed).collect::<Vec<_>>()
        };
        let ours = played(self);
        if !ours
            .iter()
            .map(|&node| self[node].position)
            .eq(played(newer).into_iter().map(|node| newer[node].position))
        {
            return false;
        }
        for node in ours {
            let others = if self.last.is_some() { self.variations(node) } else { &self[node].children };
            Vec::from(others).into_iter().for_each(|first| self.detach(first));
        }
        self.visit_counterparts(newer, Notes::clone_from);
        (self.tags, self.outcome) = (newer.tags.clone(), newer.outcome);
        true
    }

    /// Gives `visit` the notes of each node of `copy`, with those of the same node here. Missing nodes are made.
    fn visit_counterparts(&mut self, copy: &Game, visit: fn(&mut Notes, &Notes)) {
        let mut pairs = vec![(Self::ROOT, Self::ROOT)];
        while let Some((ours, theirs)) = pairs.pop() {
            visit(self.notes_mut(ours), &copy[theirs].notes);
            for &child in &copy[theirs].children {
                pairs.push((self.counterpart(ours, copy, child), child));
            }
        }
    }

    /// The child of `parent` that stands for `child` of `copy`. It is made if there is none.
    fn counterpart(&mut self, parent: NodeId, copy: &Game, child: NodeId) -> NodeId {
        let mv = copy[child].mv;
        let twin = copy[child].parent.and_then(|above| copy.twins(above, mv).position(|twin| twin == child));
        let known = self.twins(parent, mv).nth(twin.unwrap_or(0));
        match (known, mv) {
            (Some(node), _) => node,
            (None, Some(mv)) if twin == Some(0) => self.play(parent, mv),
            (None, _) => self.add(parent, mv, copy[child].position),
        }
    }
}

impl Notes {
    pub(super) fn merge(&mut self, other: &Notes) {
        if self == other {
            return;
        }
        self.preface = merge_comments(&self.preface, &other.preface);
        self.comment = merge_comments(&self.comment, &other.comment);
        for glyph in &other.glyphs {
            if !self.glyphs.contains(glyph) {
                self.glyphs.push(*glyph);
            }
        }
        self.clock_ms = self.clock_ms.or(other.clock_ms);
    }
}

/// All that either comment says or draws, each thing once.
fn merge_comments(ours: &str, theirs: &str) -> String {
    if without_braces(ours) == without_braces(theirs) {
        return ours.into();
    }
    let notes = |comment: &str| Notes { comment: comment.into(), ..Notes::default() };
    let (mut merged, other) = (notes(ours), notes(theirs));
    if ours.is_empty() {
        return other.comment;
    }
    let text = merge_texts(&merged.text(), &without_braces(&other.text()));
    if text != merged.text() {
        let mut parts = vec![text.as_str()];
        parts.extend(commands(ours).map(|command| &ours[command.span]));
        merged.comment = join(&parts);
    }
    for drawing in other.drawings() {
        if !merged.drawings().iter().any(|known| (known.from, known.to) == (drawing.from, drawing.to)) {
            merged.draw(drawing);
        }
    }
    for command in commands(theirs).filter(|command| !command.is_drawing()) {
        if !commands(&merged.comment).any(|known| known.name == command.name) {
            merged.comment = join(&[&merged.comment, &theirs[command.span]]);
        }
    }
    merged.comment
}

/// A text that extends the other replaces it. Otherwise the sentences that are new are added.
fn merge_texts(ours: &str, theirs: &str) -> String {
    if contains_words(theirs, ours) && !contains_words(ours, theirs) {
        return theirs.into();
    }
    // The full stop of a move number ends no sentence.
    let is_cut = |part: &String| {
        part.trim_end_matches('.').rsplit(' ').next().is_some_and(|word| word.parse::<u32>().is_ok())
    };
    let parts = sentences(theirs);
    let whole = parts.split_inclusive(|part| !is_cut(part)).map(|parts| parts.join(" "));
    let new = whole.filter(|sentence| !contains_words(ours, sentence));
    new.fold(ours.into(), |text, sentence| join(&[&text, &sentence]))
}

/// Whether `part` stands in `text` as whole words.
fn contains_words(text: &str, part: &str) -> bool {
    let is_edge = |letter: Option<char>| letter.is_none_or(|letter| !letter.is_alphanumeric());
    part.is_empty()
        || text.match_indices(part).any(|(at, _)| {
            is_edge(text[..at].chars().next_back()) && is_edge(text[at + part.len()..].chars().next())
        })
}
