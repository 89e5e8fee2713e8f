//! Lines and words in the text of a PGN file, which may have been copied from a page's source.

/// HTML elements that end a line.
const LINE_ENDS: [&str; 4] = ["br", "p", "pre", "div"];
const MAX_LINE_END_BYTES: usize = 40;

/// At most `len` bytes of `text`.
pub(super) fn prefix(text: &str, len: usize) -> &str {
    &text[..(0..=len.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}

pub(super) fn first_line(text: &str) -> &str {
    text.split('\n').next().unwrap_or_default()
}

/// Like [`first_line`], where `<br>` ends a line too.
pub(super) fn first_html_line(text: &str) -> &str {
    let ends_line = |&(at, sign): &(usize, &str)| sign == "\n" || html_line_end(&text[at..]).is_some();
    &text[..text.match_indices(['\n', '<']).find(ends_line).map_or(text.len(), |(at, _)| at)]
}

/// The length of the `<br>`, `<BR />`, `<p class="x">` or the like at the start of `text`.
pub(super) fn html_line_end(text: &str) -> Option<usize> {
    let (inner, _) = prefix(text.strip_prefix('<')?, MAX_LINE_END_BYTES).split_once('>')?;
    let inner_text = inner.trim_matches(['/', ' ']);
    let name = inner_text
        .split_once(' ')
        .filter(|(_, attributes)| attributes.contains('='))
        .map_or(inner_text, |(name, _)| name);
    LINE_ENDS.iter().any(|known| known.eq_ignore_ascii_case(name)).then_some(inner.len() + 2)
}

/// `text` with real line ends for HTML's.
pub(super) fn without_html_line_ends(text: &str) -> String {
    let mut parts = text.split('<');
    let first = parts.next().unwrap_or_default().to_string();
    parts.fold(first, |done, part| {
        let at = done.len();
        let mut done = done + "<" + part;
        if let Some(len) = html_line_end(&done[at..]) {
            done.replace_range(at..at + len, "\n");
        }
        done
    })
}

/// Whether a new line begins after `before`. Spaces and the quote marks of mail do not count.
pub(super) fn ends_line(before: &str) -> bool {
    let is_space = |letter: char| letter != '\n' && letter.is_whitespace();
    let before = before.trim_end_matches(is_space);
    let tail = before.bytes().rev().take(MAX_LINE_END_BYTES + 1);
    if before.ends_with('>')
        && let Some(len) = (1..).zip(tail).find_map(|(len, byte)| (byte == b'<').then_some(len))
        && html_line_end(&before[before.len() - len..]) == Some(len)
    {
        return true;
    }
    let before = before.trim_end_matches(|letter| is_space(letter) || letter == '>');
    before.is_empty() || before.ends_with('\n')
}

pub(super) fn digits_len(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The start of `text` up to a space or a sign that is a token of its own. It is empty only if `text` is.
pub(super) fn first_word(text: &str) -> &str {
    let ends_word = |&(_, letter): &(usize, char)| {
        letter.is_whitespace()
            || matches!(letter, '{' | '}' | '(' | ')' | ';' | ',' | '$' | '[' | '|' | '<' | '&')
    };
    &text[..text.char_indices().skip(1).find(ends_word).map_or(text.len(), |(at, _)| at)]
}
