//! Bytes, as editors save them, to text.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// The text of a UTF-8 or UTF-16 file, without a byte order mark and with `\n` line ends.
///
/// # Errors
/// The text before the first bad byte.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    // A byte order mark overrides this. Format 1 also takes UTF-16 without one.
    let unmarked = match bytes {
        [1..=127, 0, _, _, ..] => UTF_16LE,
        [0, 1..=127, _, _, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, is_malformed) = unmarked.decode(bytes);
    match text.split_once(char::REPLACEMENT_CHARACTER) {
        Some((before, _)) if is_malformed => Err(normalise(before.to_owned())),
        _ => Ok(normalise(text.into_owned())),
    }
}

/// Text without a byte order mark and with `\n` line ends.
pub fn normalise(mut text: String) -> String {
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
