//! A review's annotations inside a game: writing them so that they can be told from the player's, and
//! taking them out again. docs/notes.md gives the format.

use super::notes::{commands, join, replace_commands, sentences};
use super::{Game, NodeId, released};
use whiteout_core::Move;

/// What a remark begins with.
pub(super) const MARK: &str = "Whiteout:";
/// The command that ends a remark. It lists the checksums of its sentences, and what else we added.
const RECEIPT: &str = "whiteout";
/// The comment on the last move of a variation of ours.
const LINE_END: &str = "Whiteout's line. [%whiteout line]";
/// The tag that lists the tags that we added.
const OUR_TAGS: &str = "WhiteoutTags";

/// What a review adds to one move.
#[derive(Clone, Debug, Default)]
pub struct Annotation {
    pub text: String,
    pub glyph: Option<u8>,
    /// The argument of an `[%eval]`.
    pub evaluation: Option<String>,
    /// Legal moves from the position before this one.
    pub better_line: Vec<Move>,
}

impl Game {
    /// Adds `remark` to the move at `node`. Where the player has a glyph, an evaluation or a variation
    /// with the same first move, theirs stays and ours is left out.
    pub fn annotate(&mut self, node: NodeId, remark: &Annotation) {
        let notes = self.notes_mut(node);
        let text = join(&[MARK, &remark.text]);
        let checksums: Vec<String> = sentences(&text).iter().map(|sentence| checksum(sentence)).collect();
        let mut receipt = format!("[%{RECEIPT} {}", checksums.join(","));
        let has_evaluation = commands(&notes.comment).any(|command| command.name == "eval");
        if let Some(evaluation) = remark.evaluation.as_ref().filter(|_| !has_evaluation) {
            notes.comment += &format!(" [%eval {evaluation}]");
            receipt += ",eval";
        }
        if let Some(glyph) = remark.glyph.filter(|_| notes.assessment().is_none()) {
            notes.set_assessment(Some(glyph));
            receipt += &format!(",nag{glyph}");
        }
        notes.comment = join(&[&notes.comment, &text, &(receipt + "]")]);

        if let (Some(parent), Some(&first)) = (self[node].parent, remark.better_line.first())
            && self.twins(parent, Some(first)).next().is_none()
        {
            let end = remark.better_line.iter().fold(parent, |at, &mv| self.play(at, mv));
            self.notes_mut(end).comment = LINE_END.into();
        }
    }

    /// Adds those of a review's `tags` that the player has not set.
    pub fn add_review_tags(&mut self, tags: impl IntoIterator<Item = (String, String)>) {
        let is_free =
            |(name, _): &(String, String)| !self.tags.iter().any(|tag| tag.0.eq_ignore_ascii_case(name));
        let added: Vec<_> = tags.into_iter().filter(is_free).collect();
        let names = added.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(" ");
        self.tags.extend(added);
        self.set_tag(OUR_TAGS, names);
    }

    /// Takes out all that any version's review added: remarks, evaluations, glyphs, variations and tags.
    /// A variation of ours stays as far as the player has annotated or continued it.
    pub fn remove_review(&mut self) {
        let mut was_released = false;
        for node in self.node_ids().collect::<Vec<_>>() {
            if self[node].notes.comment.contains("Whiteout") {
                self.remove_line_end(node);
                while self.remove_remark(node) {}
                was_released |= released::remove_remark(self, node);
            }
        }
        match self.tags.iter().position(|(name, _)| name == OUR_TAGS) {
            Some(at) => {
                let (_, names) = self.tags.remove(at);
                self.tags.retain(|(name, value)| {
                    // The player may have put their own name there since.
                    let is_theirs = name == "Annotator" && !released::is_our_name(value);
                    is_theirs || !names.split(' ').any(|ours| ours == name)
                });
            }
            None => released::remove_tags(self, was_released),
        }
    }

    fn remove_line_end(&mut self, node: NodeId) {
        // Some programs drop the command, or move it to the front.
        let (words, command) = LINE_END.split_at(LINE_END.find(" [").unwrap_or(0));
        let comment = &self[node].notes.comment;
        if comment.contains(words) {
            self.notes_mut(node).comment = join(&[&comment.replace(words, " ").replace(command.trim(), " ")]);
            self.prune(node);
        }
    }

    /// Deletes `node` and the moves before it, back to the first that has notes or another continuation.
    pub(super) fn prune(&mut self, mut node: NodeId) {
        if self.is_main(node) {
            return;
        }
        while let Some(parent) = self[node].parent
            && self[node].children.is_empty()
            && self[node].notes.is_empty()
        {
            self.detach(node);
            node = parent;
            if self.is_main(node) {
                break;
            }
        }
    }

    /// Removes one remark that has its receipt, and says whether there was one.
    fn remove_remark(&mut self, node: NodeId) -> bool {
        let comment = &self[node].notes.comment;
        let Some(receipt) = commands(comment).find(|command| command.name == RECEIPT) else { return false };
        let items: Vec<&str> = receipt.items().collect();
        let glyph = items.iter().find_map(|item| item.strip_prefix("nag")?.parse::<u8>().ok());

        let (before, after) = (&comment[..receipt.span.start], &comment[receipt.span.end..]);
        let cut = |text: &str| {
            let (kept, remark) = text.split_at(text.rfind(MARK)?);
            // A sentence that the player has added or changed is theirs.
            let mut theirs = sentences(remark);
            theirs.retain(|sentence| !items.contains(&checksum(sentence).as_str()));
            Some(join(&[kept, &theirs.join(" ")]))
        };
        let mut rest = match cut(before) {
            Some(before) => join(&[&before, after]),
            None => join(&[before, cut(after).as_deref().unwrap_or(after)]),
        };
        if items.contains(&"eval") {
            rest = replace_commands(&rest, |command| (command.name == "eval").then(String::new));
        }
        let notes = self.notes_mut(node);
        notes.comment = rest;
        if let Some(at) = notes.glyphs.iter().position(|&known| Some(known) == glyph) {
            notes.glyphs.remove(at);
        }
        true
    }
}

/// Exported games hold these, so it must not change.
fn checksum(sentence: &str) -> String {
    format!("{:04x}", sentence.bytes().fold(0u16, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())))
}
