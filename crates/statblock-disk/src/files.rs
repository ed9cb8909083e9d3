//! The disk as a source of packs.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use statblock_core::load::{Files, Item};

/// The file system of this machine.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let item = |found: fs::DirEntry| Item {
            name: found.file_name(),
            is_folder: found.path().is_dir(),
        };
        fs::read_dir(folder)?.map(|found| found.map(item)).collect()
    }

    fn read(&self, file: &Path, most: usize) -> io::Result<Vec<u8>> {
        // Opening a named pipe would wait for ever.
        if !file.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut bytes = Vec::new();
        File::open(file)?.take(most as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }
}
