//! Bytes, as editors save them, to text.

/// The text of a file in UTF-8, or in the UTF-16 that its byte order mark names. It comes without
/// that mark, and with `\n` line ends.
///
/// # Errors
/// The text before the first bad byte.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        _ => str::from_utf8(bytes)
            .map(str::to_owned)
            .map_err(|error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned()),
    };
    text.map(normalise).map_err(normalise)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let Ok(character) = decoded else { return Err(text) };
        text.push(character);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(text) }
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

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn text_ends_at_the_first_bad_byte_in_each_encoding() {
        assert_eq!(decode(b"\xEF\xBB\xBFa\r\nb"), Ok("a\nb".into()));
        assert_eq!(decode(b"\xFF\xFEa\0\x3D\xD8\x00\xDC"), Ok("a\u{1F400}".into()));
        assert_eq!(decode(b"\xFE\xFF\0a\0\r"), Ok("a\n".into()));
        // A replacement character that the author wrote is no fault.
        assert_eq!(decode(b"\xEF\xBF\xBDa\xE9b"), Err("\u{FFFD}a".into()));
        assert_eq!(decode(b"\xFF\xFEa\0\x3D\xD8b\0"), Err("a".into()));
        assert_eq!(decode(b"\xFF\xFEa\0b"), Err("a".into()));
    }
}
