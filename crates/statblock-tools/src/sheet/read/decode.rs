//! From a file's bytes to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const NAME_ONE: &str = "save it as UTF-8, or name its encoding, as in `--encoding windows-1251`";

/// A file's text.
pub struct Decoded {
    /// The text, with `\n` line ends.
    pub text: String,
    /// The encoding, if nothing in the file vouches for it.
    pub guess: Option<&'static Encoding>,
}

/// Decodes a file, or says why it isn't text.
pub fn decode(bytes: &[u8], named: Option<&'static Encoding>) -> Result<Decoded, String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("it is a workbook; save the sheet as CSV".to_owned());
    }
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err("it is UTF-32; save it as UTF-8".to_owned());
    }
    let (stated, skipped) = Encoding::for_bom(bytes).map_or((named, 0), |(e, n)| (Some(e), n));
    let bytes = &bytes[skipped..];
    let encoding = stated.map_or_else(|| detect(bytes), Ok)?;
    let Some(text) = encoding.decode_without_bom_handling_and_without_replacement(bytes) else {
        let (lossy, _) = encoding.decode_without_bom_handling(bytes);
        let line = lossy.chars().take_while(|c| *c != '\u{fffd}').filter(|c| *c == '\n').count();
        return Err(format!("line {} is not {} text; {NAME_ONE}", line + 1, encoding.name()));
    };
    Ok(Decoded {
        text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
        guess: Some(encoding).filter(|encoding| stated.is_none() && *encoding == WINDOWS_1252),
    })
}

fn detect(bytes: &[u8]) -> Result<&'static Encoding, String> {
    let head = &bytes[..bytes.len().min(64)];
    let zeros = |first| head.iter().skip(first).step_by(2).filter(|byte| **byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > even && odd > head.len() / 8 => return Ok(UTF_16LE),
        (even, odd) if even > odd && even > head.len() / 8 => return Ok(UTF_16BE),
        _ if str::from_utf8(bytes).is_ok() => return Ok(UTF_8),
        _ => {}
    }
    // Western text has few accented letters in a row, and hardly ever spells UTF-8 by chance.
    let is_foreign = bytes.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    if is_foreign {
        Err(format!("it is neither UTF-8 nor Windows-1252; {NAME_ONE}"))
    } else if bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii()) {
        Ok(UTF_8)
    } else {
        Ok(WINDOWS_1252)
    }
}
