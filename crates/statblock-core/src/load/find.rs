//! Finding packs and their files.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use super::{Files, Item, LoadError};

use crate::sort::CompactSort;

/// The file that makes a folder a pack.
pub const MANIFEST: &str = "pack.toml";

/// What one folder holds, without hidden names, in order.
#[derive(Default)]
struct Listing {
    files: Vec<String>,
    folders: Vec<String>,
    /// Cargo tags its build folder, which holds copies of packs.
    is_cache: bool,
}

impl Listing {
    fn of(files: &dyn Files, folder: &Path) -> Result<Self, LoadError> {
        let mut listing = Self::default();
        for Item { name, is_folder } in files.list(folder).map_err(LoadError::at(folder))? {
            let path = folder.join(&name);
            listing.is_cache |= name == "CACHEDIR.TAG";
            let is_toml =
                path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));

            if name.as_encoded_bytes().starts_with(b".") || !(is_toml || is_folder) {
                continue;
            }
            let name =
                name.to_str().ok_or_else(|| LoadError::new(&path, "its name is not Unicode"))?;
            if is_folder { &mut listing.folders } else { &mut listing.files }.push(name.to_owned());
        }
        listing.files.compact_sort();
        listing.folders.compact_sort();
        Ok(listing)
    }

    fn is_pack(&self) -> bool {
        self.files.iter().any(|name| name.eq_ignore_ascii_case(MANIFEST))
    }
}

/// Visits `root` and the folders below it, each once however many links lead to it. `visit` gets
/// a folder's path below the root, empty or ending in `/`, and says whether to go into it.
fn walk(
    files: &dyn Files,
    root: &Path,
    visit: &mut dyn FnMut(&str, &Listing) -> bool,
) -> Result<(), LoadError> {
    let mut seen = HashSet::new();
    let mut pending = vec![String::new()];
    while let Some(relative) = pending.pop() {
        let folder = join(root, &relative);
        let real = files.real_path(&folder).map_err(LoadError::at(&folder))?;
        if !seen.insert(real) {
            continue;
        }
        let listing = Listing::of(files, &folder)?;
        if (relative.is_empty() || !listing.is_cache) && visit(&relative, &listing) {
            pending.extend(listing.folders.iter().rev().map(|name| format!("{relative}{name}/")));
        }
    }
    Ok(())
}

/// `relative`, with `/` separators, below `root`.
pub fn join(root: &Path, relative: &str) -> PathBuf {
    let mut path = if root == Path::new(".") && !relative.is_empty() {
        PathBuf::new()
    } else {
        root.to_owned()
    };
    path.extend(relative.split('/').filter(|part| !part.is_empty()));
    path
}

/// The folders of the packs that `path` names: itself, or else those below it, in order.
///
/// # Errors
/// If there is none, or a folder can't be read.
pub fn find_packs(files: &dyn Files, path: &Path) -> Result<Vec<PathBuf>, LoadError> {
    if files.list(path).is_err_and(|error| error.kind() == io::ErrorKind::NotADirectory)
        && files.real_path(path).is_ok()
    {
        let is_manifest = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST));
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let refusal =
            || LoadError::new(path, "it is a file; name the folder that holds `pack.toml`");
        return if is_manifest { Ok(vec![folder.to_owned()]) } else { Err(refusal()) };
    }
    let mut packs = Vec::new();
    walk(files, path, &mut |relative, listing| {
        packs.extend(listing.is_pack().then(|| join(path, relative)));
        !(listing.is_pack() && relative.is_empty())
    })?;
    if packs.is_empty() {
        let cause =
            io::Error::new(io::ErrorKind::NotFound, "there is no `pack.toml` in it or below it");
        return Err(LoadError { path: path.to_owned(), cause });
    }
    Ok(packs)
}

/// The name of the manifest in `folder`, in whatever case it was saved.
///
/// # Errors
/// If there is none.
pub fn manifest_name(files: &dyn Files, folder: &Path) -> Result<String, LoadError> {
    let mut names = Listing::of(files, folder)?.files.into_iter();
    names
        .rfind(|name| name.eq_ignore_ascii_case(MANIFEST))
        .ok_or_else(|| LoadError::new(folder, "it has no `pack.toml`"))
}

/// The paths below `folder` of the pack's files.
pub fn pack_files(files: &dyn Files, folder: &Path) -> Result<Vec<String>, LoadError> {
    let mut paths = Vec::new();
    walk(files, folder, &mut |relative, listing| {
        let is_own = relative.is_empty() || !listing.is_pack();
        if is_own {
            paths.extend(listing.files.iter().map(|name| format!("{relative}{name}")));
        }
        is_own
    })?;
    paths.compact_sort();
    Ok(paths)
}
