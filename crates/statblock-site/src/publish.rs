//! Bringing a folder up to date with a site, touching no file that isn't the site's own.

use std::collections::HashSet;
use std::fs;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use statblock_disk::failure::{Failure, Outcome};
use statblock_disk::output::{children, has_text};
use statblock_disk::writer::Writer;

use super::file::{File, mark};

/// How many folders lie between the root and the deepest page.
const DEPTH: usize = 2;

/// How many files were changed.
pub struct Changes {
    /// Those that were added or replaced.
    pub written: usize,
    /// Those that the site no longer has.
    pub removed: usize,
}

/// Writes the files that differ and removes our others. If one can't be written, none is.
pub fn publish(files: &[File], out: &Path) -> Outcome<Changes> {
    let writer = Writer::create(out)?;
    let mut writes = Vec::new();
    for file in files {
        let path = out.join(file.path());
        if needs_writing(&path, file)? {
            writes.push((path, file.text.as_str()));
        }
    }
    let wanted = files.iter().map(|file| file.path()).collect();
    let mut sweep = Sweep { wanted, stale: Vec::new() };
    sweep.visit(out, "");

    writer.regenerate(&writes, &sweep.stale)?;
    Ok(Changes { written: writes.len(), removed: sweep.stale.len() })
}

fn needs_writing(path: &Path, file: &File) -> Outcome<bool> {
    let unreadable = |cause| Failure::io("read", path, cause);
    let is_file = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(true),
        other => other.map_err(unreadable)?.is_file(),
    };
    if is_file && has_text(&fs::read(path).map_err(unreadable)?, &file.text) {
        Ok(false)
    } else if is_file && is_ours(path, file.path()) {
        Ok(true)
    } else {
        let cause = "`statblock doc` didn't write it; move it, or choose another `--out`";
        Err(Failure::io("replace", path, cause))
    }
}

fn is_ours(path: &Path, address: &str) -> bool {
    mark(address).is_some_and(|mark| {
        let mut start = vec![0; mark.len()];
        fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == mark.as_bytes()
    })
}

struct Sweep<'a> {
    wanted: HashSet<&'a str>,
    stale: Vec<PathBuf>,
}

impl Sweep<'_> {
    fn visit(&mut self, folder: &Path, prefix: &str) {
        // A folder that can't be listed is somebody else's.
        for (path, is_folder) in children(folder).unwrap_or_default() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let address = format!("{prefix}{name}");
            if is_folder {
                if prefix.matches('/').count() < DEPTH && !name.contains('.') {
                    self.visit(&path, &format!("{address}/"));
                }
            } else if !self.wanted.contains(address.as_str()) && is_ours(&path, &address) {
                self.stale.push(path);
            }
        }
    }
}
