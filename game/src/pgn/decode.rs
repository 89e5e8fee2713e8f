//! From bytes to text with plain line ends.

use super::{InputError, MAX_BYTES};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// How much of an input shows whether it is text at all.
const HEAD_BYTES: usize = 4096;
/// How much the encoding is guessed from, counted from the first byte that is not ASCII.
const SAMPLE_BYTES: usize = 1 << 20;

const ARCHIVES: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "zip"),
    (b"\x1f\x8b", "gzip"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"BZh9", "bzip2"),
    (b"7z\xbc\xaf", "7z"),
    (b"\xfd7zXZ", "xz"),
    (b"Rar!\x1a", "rar"),
];

/// The text of a whole file. A [`Stream`](super::Stream) reads one piece by piece.
pub fn decode(bytes: &[u8]) -> Result<String, InputError> {
    if bytes.len() > MAX_BYTES {
        return Err(InputError::TooLarge);
    }
    let (mut decoder, mut text) = (Decoder::new(), String::with_capacity(bytes.len()));
    bytes.chunks(1 << 16).try_for_each(|chunk| decoder.push(chunk, false, &mut text))?;
    decoder.push(&[], true, &mut text)?;
    Ok(text)
}

/// Text that was typed or pasted, with plain line ends and without invisible characters.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    push_tidied(text, &mut false, &mut tidied);
    tidied
}

fn push_tidied(text: &str, after_return: &mut bool, target: &mut String) {
    for letter in text.chars() {
        match (letter, std::mem::replace(after_return, letter == '\r')) {
            ('\n', true) => {}
            ('\r' | '\u{85}' | '\u{2028}' | '\u{2029}', _) => target.push('\n'),
            (
                '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' | '\0' | '\x1a',
                _,
            ) => {}
            _ => target.push(letter),
        }
    }
}

/// Decodes an input that comes in pieces. Where the pieces are cut makes no difference.
pub(super) struct Decoder {
    detector: Box<EncodingDetector>,
    decoder: Option<encoding_rs::Decoder>,
    /// Bytes that wait for the guess, and how many of them the detector has seen.
    held: Vec<u8>,
    sampled: usize,
    head_checked: bool,
    after_return: bool,
}

impl Decoder {
    pub fn new() -> Self {
        Self {
            detector: Box::new(EncodingDetector::new(Iso2022JpDetection::Deny)),
            decoder: None,
            held: Vec::new(),
            sampled: 0,
            head_checked: false,
            after_return: false,
        }
    }

    /// Appends to `text` as much as can be decoded by now.
    pub fn push(&mut self, bytes: &[u8], last: bool, text: &mut String) -> Result<(), InputError> {
        self.held.extend_from_slice(bytes);
        if !self.head_checked {
            if self.held.len() < HEAD_BYTES && !last {
                return Ok(());
            }
            check_is_text(&self.held[..self.held.len().min(HEAD_BYTES)])?;
            self.head_checked = true;
        }
        if self.decoder.is_none() {
            self.sample(last, text);
        }
        if let Some(decoder) = &mut self.decoder {
            let room = decoder.max_utf8_buffer_length(self.held.len()).ok_or(InputError::TooLarge)?;
            let mut decoded = String::with_capacity(room);
            let _ = decoder.decode_to_string(&self.held, &mut decoded, last);
            self.held.clear();
            push_tidied(&decoded, &mut self.after_return, text);
        }
        Ok(())
    }

    /// Passes on the leading ASCII, which needs no guess, and guesses once there is enough of the rest.
    fn sample(&mut self, last: bool, text: &mut String) {
        let ascii: Vec<u8> = self.held.drain(..Encoding::ascii_valid_up_to(&self.held)).collect();
        self.detector.feed(&ascii, false);
        push_tidied(&String::from_utf8_lossy(&ascii), &mut self.after_return, text);
        let end = self.held.len().min(SAMPLE_BYTES);
        self.detector.feed(&self.held[self.sampled..end], last && end < SAMPLE_BYTES);
        self.sampled = end;
        if last || end == SAMPLE_BYTES {
            self.decoder = Some(self.detector.guess(None, Utf8Detection::Allow).new_decoder());
        }
    }
}

fn check_is_text(head: &[u8]) -> Result<(), InputError> {
    if let Some((_, name)) = ARCHIVES.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(InputError::Compressed(name));
    }
    let (text, ..) = encoding_rs::WINDOWS_1252.decode(head);
    // Old programs pad the end of a file.
    let unpadded = text.trim_end_matches(['\0', '\x1a']);
    let controls = unpadded.chars().filter(|letter| letter.is_ascii_control() && !letter.is_whitespace());
    let is_binary = controls.count() * 20 > unpadded.len() || (unpadded.is_empty() && !text.is_empty());
    if is_binary { Err(InputError::Binary) } else { Ok(()) }
}
