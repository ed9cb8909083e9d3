//! Writing all the changed files or none, each in the manner that it was saved in.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use statblock_core::source::SourceFile;
use statblock_disk::transaction;
use tempfile::{Builder, TempPath};

use super::{Splice, Spliced};
use statblock_disk::failure::{Failure, Outcome};

/// A file as it is to be.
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

/// A file's new bytes, written beside it.
struct Staged {
    /// The file itself, not a link to it.
    target: PathBuf,
    new: TempPath,
    /// A copy to go back to, unless the file is new.
    old: Option<TempPath>,
}

/// Writes all of `changes` or none. Each file keeps its encoding, line ends and permissions.
/// `folder` is made if need be, and other saves that name it wait their turn.
///
/// # Errors
/// If a file can't be written, or is no longer as it was loaded.
pub fn save<C>(folder: &Path, changes: &[Change<C>]) -> Outcome {
    fs::create_dir_all(folder).map_err(|cause| Failure::io("create", folder, cause))?;
    // Another save waits here, and then finds its files changed.
    let _lock = transaction::lock(folder);
    let failure = |change: &Change<C>, cause| Failure::io("write", &change.path, cause);
    let staged = changes.iter().map(|change| stage(change).map_err(|cause| failure(change, cause)));
    let staged = staged.collect::<Outcome<Vec<_>>>()?;

    let mut done = Vec::new();
    for (change, Staged { target, new, old }) in changes.iter().zip(staged) {
        let moved =
            if old.is_some() { new.persist(&target) } else { new.persist_noclobber(&target) };
        if let Err(refused) = moved {
            return done.into_iter().try_for_each(undo).and(Err(failure(change, refused.error)));
        }
        done.push((target, old));
    }
    Ok(())
}

/// Puts `bytes` in the file at `path`, whole or not at all.
///
/// # Errors
/// If it can't be written.
pub fn overwrite(path: &Path, bytes: &[u8]) -> Outcome {
    let write = || match fs::metadata(path) {
        Ok(old) if !old.is_file() => fs::write(path, bytes),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        old => {
            let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
            let permissions = old.ok().map(|old| old.permissions());
            Ok(write_beside(&target, bytes, permissions.as_ref())?.persist(&target)?)
        }
    };
    write().map_err(|cause| Failure::io("write", path, cause))
}

fn undo((target, old): (PathBuf, Option<TempPath>)) -> Outcome {
    let undone = match old {
        Some(old) => old.persist(&target).map_err(|refused| refused.error),
        None => fs::remove_file(&target),
    };
    undone.map_err(|cause| Failure::io("restore", &target, cause))
}

fn stage<C>(change: &Change<C>) -> io::Result<Staged> {
    let Some(old_text) = &change.old else {
        let new = write_beside(&change.path, change.spliced.text.as_bytes(), None)?;
        return Ok(Staged { target: change.path.clone(), new, old: None });
    };
    let target = fs::canonicalize(&change.path)?;
    let (bytes, permissions) = (fs::read(&target)?, fs::metadata(&target)?.permissions());
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let new = edit(&bytes, old_text, change)
        .ok_or_else(|| io::Error::other("it changed in the meantime; run the command again"))?;
    Ok(Staged {
        new: write_beside(&target, &new, Some(&permissions))?,
        old: Some(write_beside(&target, &bytes, Some(&permissions))?),
        target,
    })
}

/// A hidden file, which is no part of the pack if a kill leaves it behind.
fn write_beside(
    target: &Path,
    bytes: &[u8],
    permissions: Option<&Permissions>,
) -> io::Result<TempPath> {
    let folder = target.parent().unwrap_or(Path::new("."));
    // Made like any other file, a new one gets the user's usual permissions.
    let mut file =
        Builder::new().prefix(".statblock-").make_in(folder, |path| File::create_new(path))?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions.clone())?;
    }
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.into_temp_path())
}

/// `bytes` after the change, unless they no longer hold `expected`.
fn edit<C>(bytes: &[u8], expected: &str, change: &Change<C>) -> Option<Vec<u8>> {
    let (encoding, length) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=127, 0, _, _, ..] => (UTF_16LE, 0),
        [0, 1..=127, _, _, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    });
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
    let encoded = match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    };
    Some([bom, &encoded].concat())
}
