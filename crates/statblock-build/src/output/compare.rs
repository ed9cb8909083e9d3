//! Comparing an output folder with what it should hold.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use statblock_disk::output::{Difference, Mismatch, OutputError, children, has_text};

use super::{DEVICE_SUFFIX, Neighbours, Output, pack_folder};
use crate::emit::MARKER;

use statblock_core::sort::CompactSort;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// What an output folder needs.
#[derive(Default)]
pub struct Comparison<'a> {
    pub differences: Vec<Difference>,
    pub writes: Vec<(PathBuf, &'a str)>,
    pub removals: Vec<PathBuf>,
}

pub fn compare<'a>(
    output: &'a Output,
    out: &Path,
    others: &Neighbours,
) -> Result<Comparison<'a>, OutputError> {
    let mut comparison = Comparison::default();
    for (name, files) in &output.packs {
        let folder = out.join(pack_folder(name));
        let mut wanted = HashSet::new();
        for file in files {
            let path = folder.join(&file.path);
            comparison.compare(&path, &file.text)?;
            wanted.insert(path);
        }
        comparison.sweep(&folder, &|path| wanted.contains(path))?;
    }
    for (folder, is_folder) in children(out)? {
        let on_disk = folder.file_name().unwrap_or_default().to_string_lossy();
        let name = on_disk.strip_suffix(DEVICE_SUFFIX).filter(|name| pack_folder(name) == on_disk);
        let name = name.unwrap_or(&on_disk);
        let is_built = output.packs.iter().any(|(built, _)| built == name);
        let is_current = is_built && pack_folder(name) == on_disk;
        if is_folder && !is_current && is_output_of_a_pack(&folder) {
            let is_kept = !is_built && others.keeps(name);
            comparison.sweep(&folder, &|_| is_kept)?;
        }
    }
    comparison.differences.compact_sort_by(|a, b| a.path.cmp(&b.path));
    Ok(comparison)
}

impl<'a> Comparison<'a> {
    fn compare(&mut self, path: &Path, text: &'a str) -> Result<(), OutputError> {
        let kind = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Mismatch::Missing,
            Ok(metadata) if !metadata.is_file() => Mismatch::Foreign,
            _ => match fs::read(path).map_err(OutputError::of("read", path))? {
                bytes if has_text(&bytes, text) => return Ok(()),
                // A power cut can leave a file empty, and replacing that loses nothing.
                bytes if bytes.is_empty() || is_marked(&bytes) => Mismatch::Outdated,
                _ => Mismatch::Foreign,
            },
        };
        self.differences.push(Difference { path: path.to_owned(), kind });
        self.writes.push((path.to_owned(), text));
        Ok(())
    }

    /// Notes the files of ours below `folder` that aren't wanted.
    fn sweep(&mut self, folder: &Path, wanted: &dyn Fn(&Path) -> bool) -> Result<(), OutputError> {
        for (path, is_folder) in children(folder)? {
            if is_folder {
                self.sweep(&path, wanted)?;
            } else if !wanted(&path) && is_ours(&path) {
                self.differences.push(Difference { path: path.clone(), kind: Mismatch::LeftOver });
                self.removals.push(path);
            }
        }
        Ok(())
    }
}

fn is_output_of_a_pack(folder: &Path) -> bool {
    let files = children(folder).unwrap_or_default();
    files.iter().any(|(path, _)| path.ends_with("mod.rs") && is_ours(path))
}

/// A copy such as `mod.rs.bak` starts with the marker too, but is the user's.
fn is_ours(path: &Path) -> bool {
    let mut start = Vec::new();
    let length = (BYTE_ORDER_MARK.len() + MARKER.len()) as u64;
    path.extension().is_some_and(|extension| extension == "rs")
        && File::open(path).and_then(|file| file.take(length).read_to_end(&mut start)).is_ok()
        && is_marked(&start)
}

fn is_marked(bytes: &[u8]) -> bool {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes).starts_with(MARKER.trim_end().as_bytes())
}
