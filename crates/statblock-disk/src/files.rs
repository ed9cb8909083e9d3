//! The disk as a source of packs.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use statblock_core::load::{Files, Item};

use crate::writer;

/// The file system of this machine. Listing a folder [settles](writer::settle) any write in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disk;

impl Files for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let item = |found: fs::DirEntry| Item {
            name: found.file_name(),
            is_folder: found.path().is_dir(),
        };
        let list = || fs::read_dir(folder)?.map(|found| found.map(item)).collect();
        let items: io::Result<Vec<Item>> = list();
        if !items.iter().flatten().any(|item| item.name == writer::JOURNAL) {
            return items;
        }
        writer::settle(folder).map_err(io::Error::other)?;
        list()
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
