//! Where a comment in braces ends.
//!
//! The standard ends it at the first `}`. People nest braces all the same, and some programs write
//! `\}`. Such a comment is read on to the `}` that balances it, if there is one in the same game.

use super::tags;

/// How many braces after the first `}` are looked at, so that odd comments cost linear time.
const LOOK_AHEAD: usize = 256;

pub(super) enum Extent {
    /// The offset of the closing brace.
    Closed(usize),
    /// The offset of the last of the opening braces that nothing closes.
    Unclosed(usize),
}

/// The extent of the comment that `text` opens.
pub(super) fn extent(text: &str) -> Extent {
    let braces = text.bytes().enumerate().skip(1).filter(|(_, byte)| matches!(byte, b'{' | b'}'));
    let (mut first_close, mut previous, mut depth, mut extra) = (None, 0, 1, 0);
    for (at, brace) in braces {
        // Only a plain comment may quote tags. Any other brace that follows tags is their game's.
        let is_plain_end = brace == b'}' && first_close.is_none();
        if extra > LOOK_AHEAD || (!is_plain_end && holds_tags(&text[previous..at])) {
            break;
        }
        match brace {
            _ if text.as_bytes()[at - 1] == b'\\' => {}
            b'{' => depth += 1,
            _ if depth == 1 => return Extent::Closed(at),
            _ => depth -= 1,
        }
        first_close = first_close.or(is_plain_end.then_some(at));
        (previous, extra) = (at, extra + usize::from(first_close.is_some()));
    }
    first_close.map_or(Extent::Unclosed(previous), Extent::Closed)
}

fn holds_tags(text: &str) -> bool {
    text.split(['\n', '>']).skip(1).any(|line| tags::scan(line.trim_start()).is_some())
}
