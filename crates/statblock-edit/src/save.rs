//! Writing all the changed files or none, each in the manner that it was saved in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use statblock_core::load::MANIFEST;
use statblock_core::source::SourceFile;
use statblock_disk::folders;
use statblock_disk::output::children;
use statblock_disk::writer::{self, Durability, Edit, Writer};

use super::{Splice, Spliced};
use statblock_disk::failure::{Failure, Outcome};

/// A file as it is to be.
#[derive(Clone)]
pub struct Change<C = ()> {
    /// Its path as the user would type it.
    pub path: PathBuf,
    /// The text that it had when it was loaded, unless it is new.
    pub old: Option<String>,
    /// The new text.
    pub spliced: Spliced<C>,
}

impl<C> Change<C> {
    /// A file of a pack after `splices`.
    pub fn of(file: &SourceFile, splices: Vec<Splice<C>>) -> Self {
        let spliced = Spliced::new(file.text(), splices);
        Self { path: file.path.clone(), old: Some(file.text().to_owned()), spliced }
    }
}

/// Writes all of `changes` or none. Each file keeps its encoding, line ends and permissions.
/// `folder` is that of their pack, and is made if need be. Files of other packs may be among them.
///
/// If the process is killed, whatever next reads one of those packs undoes or finishes the write.
///
/// # Errors
/// If a file can't be written, or is no longer as it was loaded.
pub fn save<C>(folder: &Path, changes: &[Change<C>]) -> Outcome {
    fs::create_dir_all(folder).map_err(|cause| Failure::io("create", folder, cause))?;
    let parents: BTreeSet<PathBuf> =
        changes.iter().map(|file| folders::parent(&file.path)).collect();
    let packs = parents.iter().filter_map(|parent| pack_around(parent));
    // Another save waits here, and then finds its files changed.
    let writer = Writer::lock(packs.chain([folder]))?;
    let edits = changes
        .iter()
        .map(|change| edit_of(change).map_err(|cause| Failure::io("write", &change.path, cause)));
    Ok(writer.apply(edits.collect::<Outcome<_>>()?, Durability::Flushed)?)
}

/// Puts `bytes` in the file at `path`, whole or not at all.
///
/// # Errors
/// If it can't be written.
pub fn overwrite(path: &Path, bytes: &[u8]) -> Outcome {
    Ok(writer::overwrite(path, bytes)?)
}

/// The nearest folder at or above `folder` that has a manifest.
fn pack_around(folder: &Path) -> Option<&Path> {
    let is_manifest =
        |path: &Path| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST));
    let mut above =
        folder.ancestors().map(|up| if up == Path::new("") { Path::new(".") } else { up });
    above.find(|up| {
        up.join(MANIFEST).exists()
            || children(up).is_ok_and(|files| files.iter().any(|(path, _)| is_manifest(path)))
    })
}

fn edit_of<C>(change: &Change<C>) -> io::Result<Edit<'_>> {
    let path = change.path.clone();
    let Some(old_text) = &change.old else {
        return Ok(Edit { path, old: None, new: Some(change.spliced.text.as_bytes().into()) });
    };
    if fs::metadata(&path)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let old = fs::read(&path)?;
    let new = edit(&old, old_text, change)
        .ok_or_else(|| io::Error::other("it changed in the meantime; run the command again"))?;
    Ok(Edit { path, old: Some(old), new: Some(new.into()) })
}

/// `bytes` after the change, unless they no longer hold `expected`.
fn edit<C>(bytes: &[u8], expected: &str, change: &Change<C>) -> Option<Vec<u8>> {
    let (encoding, length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (bom, bytes) = bytes.split_at(length);
    let raw = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    let marks = raw.len() - raw.trim_start_matches('\u{feff}').len();
    if raw[marks..].replace("\r\n", "\n").replace('\r', "\n") != expected {
        return None;
    }
    // Where, in `expected`, the line ends are that lost a `\r`.
    let returns: Vec<usize> =
        raw.match_indices("\r\n").zip(0..).map(|((at, _), lost)| at - marks - lost).collect();
    let in_raw = |offset: usize| marks + offset + returns.partition_point(|at| *at < offset);
    let line_end = match raw.matches('\n').count() {
        0 if raw.contains('\r') => "\r",
        feeds if returns.len() * 2 > feeds => "\r\n",
        _ => "\n",
    };
    let splices = change.spliced.splices.iter().map(|Splice { range, text, .. }| Splice {
        range: in_raw(range.start)..in_raw(range.end),
        text: text.replace('\n', line_end),
        cause: (),
    });
    let text = Spliced::new(&raw, splices.collect()).text;
    // The header of a file of translations says UTF-8, and gettext reads no UTF-16.
    let is_catalog =
        change.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("po"));
    let encoded = match encoding {
        _ if is_catalog && encoding != UTF_8 => return Some(text.into_bytes()),
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    };
    Some([bom, &encoded].concat())
}
