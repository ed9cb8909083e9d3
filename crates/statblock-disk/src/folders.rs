//! Walking, naming and making folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// `root` and the folders below it, each once, but for hidden ones and build caches such as
/// Cargo's `target`.
pub fn walk(root: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let (mut pending, mut seen) = (vec![root.to_owned()], HashSet::new());
    std::iter::from_fn(move || {
        loop {
            let folder = pending.pop()?;
            if !fs::canonicalize(&folder).is_ok_and(|real| seen.insert(real)) {
                continue;
            }
            let children = fs::read_dir(&folder).into_iter().flatten().flatten();
            pending.extend(children.map(|child| child.path()).filter(|child| {
                !is_hidden(child) && child.is_dir() && !child.join("CACHEDIR.TAG").exists()
            }));
            return Some(folder);
        }
    })
}

/// Whether the last part of `path` starts with a dot.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Whether Windows takes a file or folder of this name for a device, as it does `aux` and
/// `CON.toml`.
///
/// ```
/// use statblock_disk::folders::is_device_name;
///
/// assert!(["aux", "CON.toml", "nul .tar.gz", "Com1", "lpt²"].into_iter().all(is_device_name));
/// assert!(!["aux_file", "com", "com10", "a.con", ""].into_iter().any(is_device_name));
/// ```
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end_matches(' ').to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit() || matches!(c, '¹' | '²' | '³'));
    matches!(port, Some("com" | "lpt"))
        || matches!(stem.as_str(), "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
}

/// The folder that holds `path`.
pub fn parent(path: &Path) -> PathBuf {
    match (path.file_name(), path.parent()) {
        (Some(_), Some(parent)) if parent.as_os_str().is_empty() => PathBuf::from("."),
        (Some(_), Some(parent)) => parent.to_owned(),
        _ => path.join(".."),
    }
}

/// `path` without links, as far as it exists.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    match (fs::canonicalize(path), path.file_name()) {
        (Err(error), Some(name)) if error.kind() == io::ErrorKind::NotFound => {
            Ok(real_path(&parent(path))?.join(name))
        }
        (real, _) => real,
    }
}

/// The way from `folder` to `path`, which are real paths. To another drive it is `path` itself.
pub(crate) fn relative(folder: &Path, path: &Path) -> PathBuf {
    let ways = folder.ancestors().enumerate().find_map(|(ups, above)| {
        let down = path.strip_prefix(above).ok()?;
        Some(std::iter::repeat_n("..".as_ref(), ups).chain(down).collect())
    });
    ways.unwrap_or_else(|| path.to_owned())
}
