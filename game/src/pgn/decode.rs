//! From bytes in any common encoding to text with plain line ends.
//!
//! A general encoding library would add its East Asian tables to the page's download.

use super::{InputError, MAX_BYTES};

/// Windows-1252 from 0x80 to 0x9F; elsewhere it is Latin-1.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

const ARCHIVES: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "zip"),
    (b"\x1f\x8b", "gzip"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"BZh9", "bzip2"),
    (b"7z\xbc\xaf", "7z"),
];

/// Reads UTF-8, UTF-16 and UTF-32 with or without a byte order mark, Windows-1252 and Windows-1251.
pub fn decode(bytes: &[u8]) -> Result<String, InputError> {
    if bytes.len() > MAX_BYTES {
        return Err(InputError::TooLarge);
    }
    if let Some((_, name)) = ARCHIVES.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        return Err(InputError::Compressed(name));
    }
    let text = decode_wide(bytes).unwrap_or_else(|| match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        // Databases are often joined from files in different encodings, so each line is judged alone.
        Err(_) => bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')).map(decode_line).collect(),
    });
    let start = || text.trim_end_matches(['\0', '\x1a']).chars().take(4096);
    if start().filter(|letter| letter.is_ascii_control() && !letter.is_whitespace()).count() * 20
        > start().count()
    {
        return Err(InputError::Binary);
    }
    let text = text.replace("\r\n", "\n");
    let visible = text.chars().filter(|letter| {
        !matches!(
            letter,
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' | '\0' | '\x1a'
        )
    });
    Ok(visible
        .map(|letter| if matches!(letter, '\r' | '\u{85}' | '\u{2028}' | '\u{2029}') { '\n' } else { letter })
        .collect())
}

/// PGN is mostly ASCII, so the places of the zero bytes give a wide encoding away.
fn decode_wide(bytes: &[u8]) -> Option<String> {
    let sample = &bytes[..bytes.len().min(4096)];
    let mostly_zero =
        |offset| sample.iter().skip(offset).step_by(4).filter(|&&byte| byte == 0).count() * 8 > sample.len();
    let utf16 = |read: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(read).collect::<Vec<_>>())
    };
    let utf32 = |read: fn([u8; 4]) -> u32| {
        bytes.as_chunks().0.iter().map(|&unit| char::from_u32(read(unit)).unwrap_or('\u{fffd}')).collect()
    };
    match ([0, 1, 2, 3].map(mostly_zero), bytes) {
        ([false, true, true, true], _) | (_, [0xFF, 0xFE, 0, 0, ..]) => Some(utf32(u32::from_le_bytes)),
        ([true, true, true, false], _) | (_, [0, 0, 0xFE, 0xFF, ..]) => Some(utf32(u32::from_be_bytes)),
        ([false, true, false, true], _) | (_, [0xFF, 0xFE, ..]) => Some(utf16(u16::from_le_bytes)),
        ([true, false, true, false], _) | (_, [0xFE, 0xFF, ..]) => Some(utf16(u16::from_be_bytes)),
        _ => None,
    }
}

fn decode_line(line: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(line) {
        return text.into();
    }
    // Western words have an accent here and there; Cyrillic ones consist of high bytes.
    let cyrillic = line.windows(4).any(|run| run.iter().all(|&byte| byte >= 0xC0));
    let letter = |&byte: &u8| match byte {
        0x80..=0x9F => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)),
        0xC0.. if cyrillic => char::from_u32('А' as u32 + u32::from(byte - 0xC0)),
        0xA8 if cyrillic => Some('Ё'),
        0xB8 if cyrillic => Some('ё'),
        _ => Some(byte.into()),
    };
    line.iter().filter_map(letter).collect()
}
