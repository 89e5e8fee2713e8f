//! Comments, and the clock times that sites put inside them.

use crate::clock::thousandths;
use crate::tree::Notes;

const MAX_CLOCK_MS: u64 = 1_000_000_000_000;

/// Adds `text` to `target`, with its white space tidied.
pub(super) fn append(target: &mut String, text: &str) {
    for word in text.split_whitespace() {
        target.extend((!target.is_empty()).then_some(' '));
        target.push_str(word);
    }
}

/// Adds a comment to `notes`, taking a `[%clk]` out of it.
pub(super) fn annotate(notes: &mut Notes, text: &str) {
    let clock = text.split_once("[%clk").and_then(|(before, rest)| {
        let (time, after) = rest.split_once(']')?;
        Some((before, read_clock(time.trim())?, after))
    });
    if let Some((before, clock_ms, after)) = clock {
        notes.clock_ms = Some(clock_ms);
        append(&mut notes.comment, before);
        append(&mut notes.comment, after);
    } else {
        append(&mut notes.comment, text);
    }
}

fn read_clock(text: &str) -> Option<u64> {
    text.split(':').try_fold(0, |ms, part| Some(60 * ms + thousandths(part)?).filter(|&ms| ms < MAX_CLOCK_MS))
}

/// A time as `[%clk]` has it: `1:02:03`, with a fraction only if there is one.
pub fn clock_text(ms: u64) -> String {
    let fraction = format!(".{:03}", ms % 1000);
    format!(
        "{}:{:02}:{:02}{}",
        ms / 3_600_000,
        ms / 60_000 % 60,
        ms / 1000 % 60,
        fraction.trim_end_matches('0').trim_end_matches('.')
    )
}
