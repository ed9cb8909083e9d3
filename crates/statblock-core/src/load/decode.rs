//! Bytes, as editors save them, to text.

use encoding_rs::UTF_8;

/// The text of a file in UTF-8, or in the UTF-16 that its byte order mark names. It comes without
/// that mark, and with `\n` line ends.
///
/// # Errors
/// The text before the first bad byte.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (text, _, is_malformed) = UTF_8.decode(bytes);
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

/// Whether a file has a zero in its first two bytes, as UTF-16 without a byte order mark does.
pub fn starts_with_zero(bytes: &[u8]) -> bool {
    bytes.iter().take(2).any(|&byte| byte == 0)
}
