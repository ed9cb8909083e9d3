//! The single changes to a disk that a write is made of.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, Instant};

#[cfg(test)]
pub use super::tests::checkpoint;

/// How long Windows is given to let go of a file.
pub const PATIENCE: Duration = Duration::from_secs(3);
/// The time between two tries.
pub const RETRY: Duration = Duration::from_millis(10);
/// Windows's `ERROR_SHARING_VIOLATION`.
pub const IN_USE: i32 = 32;

/// Whether a write must outlast a power cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Durability {
    /// Each phase reaches the disk before the next begins. This is for what people wrote.
    Flushed,
    /// The system writes when it likes. This is for what can be generated again.
    Cached,
}

impl Durability {
    pub(super) fn flush(self, file: &File) -> io::Result<()> {
        if self == Self::Flushed { file.sync_all() } else { Ok(()) }
    }

    /// Not every system can flush a folder, so a failure is passed over.
    pub(super) fn flush_folder(self, folder: &Path) {
        let _ = File::open(folder).and_then(|folder| self.flush(&folder));
    }
}

/// Comes before each change to the disk. Tests make it fail, or stop the process there.
#[cfg(not(test))]
pub fn checkpoint() -> io::Result<()> {
    Ok(())
}

/// The bytes of a file, or `None` if there is none.
pub fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if is_absence(&error) => Ok(None),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => patiently(|| fs::read(path)).map(Some),
    }
}

pub fn create(path: &Path) -> io::Result<File> {
    checkpoint()?;
    patiently(|| File::create_new(path))
}

/// Writes `bytes` to the new file `staged`, with the permissions that `target` has.
pub fn stage(staged: &Path, target: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
    staged.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = create(staged)?;
    if let Ok(old) = fs::metadata(target) {
        file.set_permissions(old.permissions())?;
    }
    checkpoint()?;
    file.write_all(bytes)?;
    durability.flush(&file)
}

/// Moves `staged` to `target`, or removes `target` if nothing is staged. `check` comes right
/// before each try.
pub fn replace(
    target: &Path,
    staged: Option<&Path>,
    check: impl Fn() -> io::Result<()>,
) -> io::Result<()> {
    checkpoint()?;
    patiently(|| {
        check()?;
        staged.map_or_else(|| fs::remove_file(target), |staged| fs::rename(staged, target))
    })
}

/// Removes a file if it is there.
pub fn remove(path: &Path) -> io::Result<()> {
    checkpoint()?;
    match patiently(|| fs::remove_file(path)) {
        Err(error) if is_absence(&error) => Ok(()),
        outcome => outcome,
    }
}

fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Windows refuses to replace a file while a watcher, an indexer or a virus scanner reads it.
fn patiently<T>(operation: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let start = Instant::now();
    let may_pass = |error: &io::Error| {
        error.kind() == ErrorKind::PermissionDenied || error.raw_os_error() == Some(IN_USE)
    };
    loop {
        match operation() {
            Err(error) if cfg!(windows) && may_pass(&error) && start.elapsed() < PATIENCE => {
                std::thread::sleep(RETRY);
            }
            outcome => return outcome,
        }
    }
}
