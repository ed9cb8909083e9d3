//! From a file on disk to its text or its sheets.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use statblock_core::limits;

use super::Workbook;
use statblock_disk::failure::{Failure, Outcome};

/// What a file holds.
pub enum Loaded {
    /// Text with `\n` line ends, and a note if its encoding is a guess.
    Text(String, Option<String>),
    /// Sheets.
    Workbook(Box<Workbook>),
}

/// Reads a file, whose first bytes tell what it is.
pub fn load(path: &Path, named: Option<&'static Encoding>) -> Outcome<Loaded> {
    let (limit, mut bytes) = (limits::SHEET_SIZE, Vec::new());
    File::open(path)
        .and_then(|file| file.take(limit.max as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Failure::io("read", path, cause))?;
    let path = path.display();
    let refuse = |why: String| Failure::Content(format!("can't import `{path}`: {why}"));
    if bytes.len() > limit.max {
        return Err(refuse(format!(
            "it is past the `{}` limit of {} bytes",
            limit.name, limit.max
        )));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Ok(Loaded::Workbook(Box::new(Workbook::open(bytes).map_err(refuse)?)));
    }
    let (text, guess) = decode(&bytes, named).map_err(refuse)?;
    let note = |guess: &'static Encoding| {
        format!("read `{path}` as {}; `--encoding` names another", guess.name())
    };
    Ok(Loaded::Text(text, guess.map(note)))
}

/// The text, and its encoding if that is a guess.
fn decode(
    bytes: &[u8],
    named: Option<&'static Encoding>,
) -> Result<(String, Option<&'static Encoding>), String> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let encoding = match (marked.or(named), str::from_utf8(bytes)) {
        (Some(known), _) => known,
        _ if bytes.iter().take(4).any(|byte| *byte == 0) => {
            return Err(
                "it seems to be UTF-16 without a byte order mark; save it as UTF-8, or pass \
                        `--encoding utf-16le` or `--encoding utf-16be`"
                    .to_owned(),
            );
        }
        (None, Ok(_)) => UTF_8,
        // What starts as Unicode is damaged, not in another encoding.
        (None, Err(error)) if !bytes[..error.valid_up_to()].is_ascii() => UTF_8,
        (None, Err(_)) => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            // A Western domain settles for Windows-1252 what a few letters leave open.
            detector.guess(Some(b"fr"), Utf8Detection::Deny)
        }
    };
    let (text, used, is_malformed) = encoding.decode(bytes);
    if is_malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(format!(
            "line {} is not {} text; save it as UTF-8, or name its encoding, as in `--encoding windows-1251`",
            before.matches('\n').count() + 1,
            used.name()
        ));
    }
    let is_guess = marked.or(named).is_none() && used != UTF_8;
    Ok((
        text.replace("\r\n", "\n").replace('\r', "\n").trim_start_matches('\u{feff}').to_owned(),
        is_guess.then_some(used),
    ))
}
