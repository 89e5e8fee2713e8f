//! Annotation glyphs that are written as signs or words instead of `$n`.

use crate::san::plain;
use std::ops::RangeInclusive;

/// These speak of the move that follows: "with the idea", "better is", "editorial remark" and others.
pub(super) const PREFIXES: RangeInclusive<u8> = 140..=145;
const NOVELTY: u8 = 146;

/// Longest first where one begins another.
#[rustfmt::skip]
const SIGNS: &[(&str, u8)] = &[
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2),
    ("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7), ("[]", 7),
    ("+/-", 16), ("-/+", 17), ("+/=", 14), ("=/+", 15), ("+--", 20), ("--+", 21),
    ("++-", 20), ("-++", 21), ("+-", 18), ("-+", 19), ("+=", 14), ("=+", 15),
    ("=/∞", 44), ("=∞", 44), ("∞/=", 44), ("=/~", 44), ("~/=", 44), ("=~", 44), ("~=", 44), ("©", 44), ("⯹", 44),
    ("=/&", 44), ("&/=", 44),
    ("=", 10), ("∞", 13), ("~~", 13), ("~", 13), ("⩲", 14), ("⩱", 15), ("±", 16), ("∓", 17),
    ("⨀", 22), ("⊙", 22), ("(.)", 22), ("○", 26), ("⟳", 32), ("↑", 36), ("|^", 36), ("→", 40), ("->", 40),
    ("⇆", 132), ("⇄", 132), ("<=>", 132), ("⊕", 138), ("⨁", 138),
    ("∆", 140), ("Δ", 140), ("△", 140), ("/\\", 140), ("∇", 141), ("\\/", 141),
    ("⌓", 142), ("≥", 142), (">=", 142), ("≤", 143), ("<=", 143),
    ("↻", 32), ("⇔", 239), ("⇗", 240), ("⊞", 241), ("⟫", 242), ("⟪", 243), ("✕", 244), ("⊥", 245),
    ("<->", 239), ("/^", 240), ("[+]", 241), ("_|_", 245),
];

/// These count only as whole words.
const ABBREVIATIONS: [(&str, u8); 7] =
    [("N", NOVELTY), ("TN", NOVELTY), ("RR", 145), ("ZZ", 22), ("zz", 22), ("&", 13), ("@", 32)];

#[rustfmt::skip]
const PHRASES: &[(&str, u8)] = &[
    ("good move", 1), ("mistake", 2), ("brilliant", 3), ("blunder", 4), ("interesting", 5), ("dubious", 6),
    ("white is slightly better", 14), ("black is slightly better", 15), ("white is better", 16),
    ("black is better", 17), ("white is winning", 18), ("black is winning", 19),
    ("only move", 7), ("forced", 7), ("equal", 10), ("equality", 10), ("unclear", 13), ("zugzwang", 22),
    ("space", 26), ("development", 32), ("initiative", 36), ("with initiative", 36), ("with the initiative", 36),
    ("attack", 40), ("with attack", 40), ("with an attack", 40), ("compensation", 44), ("with compensation", 44),
    ("counterplay", 132), ("with counterplay", 132), ("time trouble", 138), ("zeitnot", 138),
    ("with the idea", 140), ("aimed against", 141), ("better is", 142), ("worse is", 143), ("equivalent is", 144),
    ("editorial comment", 145), ("novelty", NOVELTY),
];

/// The glyph of the sign at the start of `text`, and the sign's length.
pub(super) fn sign(text: &str) -> Option<(u8, usize)> {
    let first = plain(text.chars().next()?);
    SIGNS.iter().filter(|(sign, _)| sign.starts_with(first)).find_map(|&(sign, glyph)| {
        let rest = sign
            .chars()
            .try_fold(text, |rest, wanted| rest.strip_prefix(|letter| plain(letter) == wanted))?;
        Some((glyph, text.len() - rest.len()))
    })
}

/// The glyph of the words at the start of `text`, and their length. With a capital at the start of a
/// line, a phrase more likely begins a sentence.
pub(super) fn words(text: &str, began_line: bool) -> Option<(u8, usize)> {
    let abbreviations = ABBREVIATIONS.iter().filter(|(word, _)| text.starts_with(word));
    let phrases = PHRASES.iter().filter(|(phrase, _)| {
        text.get(..phrase.len())
            .is_some_and(|start| start == *phrase || (!began_line && start.eq_ignore_ascii_case(phrase)))
    });
    abbreviations.chain(phrases).map(|&(words, glyph)| (glyph, words.len())).find(|&(glyph, len)| {
        // As in `RR12.Nf3`.
        let is_number = |next: char| PREFIXES.contains(&glyph) && next.is_ascii_digit();
        !text[len..].starts_with(|next: char| next.is_alphanumeric() && !is_number(next))
    })
}
