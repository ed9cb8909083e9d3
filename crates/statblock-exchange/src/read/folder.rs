//! The files below a folder.

use std::path::{Path, PathBuf};

use statblock_core::limits::ENTRIES;
use statblock_disk::failure::{Failure, Outcome};
use walkdir::{DirEntry, WalkDir};

/// The files at any depth of `folder`, in order of name. Those that are hidden or that an editor has
/// locked are left out, as are the folders that `is_left_out` picks.
pub fn files_in(folder: &Path, is_left_out: &dyn Fn(&Path) -> bool) -> Outcome<Vec<PathBuf>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_hidden = name.starts_with('.') || name.starts_with("~$");
        entry.depth() == 0
            || !(is_hidden || (entry.file_type().is_dir() && is_left_out(entry.path())))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
    {
        let entry =
            entry.map_err(|cause| Failure::io("read", folder, std::io::Error::from(cause)))?;
        files.extend(entry.file_type().is_file().then(|| entry.into_path()));
        if files.len() > ENTRIES.max {
            let (folder, name, max) = (folder.display(), ENTRIES.name, ENTRIES.max);
            return Err(Failure::Content(format!(
                "`{folder}` has more files than the `{name}` limit of {max}"
            )));
        }
    }
    Ok(files)
}
