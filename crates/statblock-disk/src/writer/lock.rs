//! Taking turns in a folder.

use std::fs::File;
use std::path::Path;

/// A folder's lock, which ends when it is dropped or the process ends, and leaves nothing behind.
#[derive(Debug)]
pub struct Lock {
    /// Where the file system has no locks, commands go on without.
    _file: Option<File>,
}

impl Lock {
    /// Waits until nobody else has the lock of `folder`, which is a real path.
    pub fn of(folder: &Path) -> Self {
        Self { _file: acquire(folder) }
    }
}

#[cfg(not(windows))]
fn acquire(folder: &Path) -> Option<File> {
    use std::hash::{DefaultHasher, Hash, Hasher};

    let locked = |file: File| file.lock().ok().map(|()| file);
    // Some network drives can't lock a folder. Commands on this machine can still take turns.
    File::open(folder).ok().and_then(locked).or_else(|| {
        let mut hasher = DefaultHasher::new();
        folder.hash(&mut hasher);
        let path = std::env::temp_dir().join(format!("statblock-{:x}.lock", hasher.finish()));
        locked(File::options().append(true).create(true).open(path).ok()?)
    })
}

/// Windows can't lock a folder. It can keep a file to one process, and delete it when that ends.
#[cfg(windows)]
fn acquire(folder: &Path) -> Option<File> {
    use std::os::windows::fs::OpenOptionsExt;
    use std::time::Instant;

    use super::operations::{IN_USE, PATIENCE, RETRY};

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    let mut last_in_use = Instant::now();
    loop {
        match options.open(folder.join(".statblock-lock")) {
            Ok(file) => return Some(file),
            Err(error) if error.raw_os_error() == Some(IN_USE) => last_in_use = Instant::now(),
            // A file that is being deleted is refused for a moment, and a read-only folder for good.
            Err(_) if last_in_use.elapsed() > PATIENCE => return None,
            Err(_) => {}
        }
        std::thread::sleep(RETRY);
    }
}
