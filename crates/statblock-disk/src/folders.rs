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

/// Makes the folders that `file` needs, noting each new one in `created`, the outermost first.
pub fn create_above(file: &Path, created: &mut Vec<PathBuf>) -> io::Result<()> {
    let above: Vec<&Path> = file.ancestors().skip(1).collect();
    for folder in above.into_iter().rev() {
        if folder.file_name().is_some() && !folder.exists() {
            fs::create_dir(folder)?;
            created.push(folder.to_owned());
        }
    }
    Ok(())
}
