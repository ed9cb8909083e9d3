//! Changing files so that each is always whole, and a failure changes none.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::folders;
use crate::output::OutputError;

const STAGED_EXTENSION: &str = "statblock-tmp";

/// Waits until no other build is at work in `folder`. The lock ends with the file, or with the
/// process. Where the file system has no locks, builds go on without.
pub fn lock(folder: &Path) -> Option<File> {
    if !folder.is_dir() {
        return None;
    }
    let locked = |file: File| file.lock().ok().map(|()| file);
    // Locking the folder itself leaves nothing behind, but Windows can't open one.
    File::open(folder).ok().and_then(locked).or_else(|| {
        let mut hasher = DefaultHasher::new();
        fs::canonicalize(folder).ok()?.hash(&mut hasher);
        let path = std::env::temp_dir().join(format!("statblock-{:x}.lock", hasher.finish()));
        locked(File::options().append(true).create(true).open(path).ok()?)
    })
}

/// Whether `path` holds text that was waiting to be moved into place.
pub fn is_staged(path: &Path) -> bool {
    folders::is_hidden(path) && path.extension().is_some_and(|it| it == STAGED_EXTENSION)
}

/// Writes every text beside its file, and only then moves them into place, the first last.
/// The caller holds the folder's lock.
pub fn replace_all(files: &[(PathBuf, &str)]) -> Result<(), OutputError> {
    let mut staging = Staging::default();
    for (path, text) in files {
        staging.stage(path, text).map_err(OutputError::of("write", path))?;
    }
    for (staged, (path, _)) in staging.files.iter().zip(files).rev() {
        fs::rename(staged, path).map_err(OutputError::of("replace", path))?;
    }
    staging.files.clear();
    staging.folders.clear();
    Ok(())
}

/// Removes files, and the folders below `root` that this empties.
pub fn remove_all(files: &[PathBuf], root: &Path) -> Result<(), OutputError> {
    for path in files {
        match fs::remove_file(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            other => other.map_err(OutputError::of("remove", path))?,
        }
        for folder in path.ancestors().skip(1).take_while(|folder| *folder != root) {
            if fs::remove_dir(folder).is_err() {
                break;
            }
        }
    }
    Ok(())
}

/// What has been created so far, which is removed again unless all goes well.
#[derive(Default)]
struct Staging {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

impl Staging {
    fn stage(&mut self, path: &Path, text: &str) -> std::io::Result<()> {
        fs::create_dir_all(folders::parent(path))?;
        let staged = path.with_file_name(format!(".{}.{STAGED_EXTENSION}", self.files.len()));
        let mut file = File::create(&staged)?;
        self.files.push(staged);
        file.write_all(text.as_bytes())
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        // What can't be removed now is litter for the next build.
        for file in &self.files {
            let _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}
