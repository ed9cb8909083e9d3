//! Bytes, as editors save them, to text.

/// The text of a file, without a byte order mark and with `\n` line ends. UTF-16 is read too.
/// If the bytes are not Unicode, the error is the text before the first bad one.
pub fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=127, 0, _, _, ..] => utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, _, _, ..] => utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).map_err(|error| {
            String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()])
                .into_owned()
        }),
    };
    text.map(normalise).map_err(normalise)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (units, odd) = bytes.as_chunks::<2>();
    let mut text = String::new();
    for c in char::decode_utf16(units.iter().copied().map(unit)) {
        let Ok(c) = c else { return Err(text) };
        text.push(c);
    }
    if odd.is_empty() { Ok(text) } else { Err(text) }
}

/// Text without a byte order mark and with `\n` line ends.
pub fn normalise(mut text: String) -> String {
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
