//! Fitting a new package to the place where it is made.

use std::fs;
use std::path::{Component, Path, PathBuf};

use statblock_core::name::{ident, propose};
use statblock_disk::folders::is_device_name;
use toml_edit::DocumentMut;

use statblock_disk::failure::{Failure, Outcome};

/// Names that Cargo refuses for a binary, or that would hide a crate which this one uses.
const TAKEN_NAMES: &[&str] = &[
    "alloc",
    "build",
    "core",
    "deps",
    "examples",
    "fresh",
    "incremental",
    "proc_macro",
    "statblock",
    "statblock_build",
    "statblock_live",
    "std",
    "test",
];

/// `path` from the root, with no links or `..`, though its end may not exist yet.
pub fn real_path(path: &Path) -> Outcome<PathBuf> {
    let absolute = std::path::absolute(path).map_err(|cause| Failure::io("find", path, cause))?;
    let mut real = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            // Only links are resolved, as Windows gives real paths a prefix that Cargo dislikes.
            if real.is_symlink() {
                real = fs::canonicalize(&real).unwrap_or(real);
            }
        }
    }
    Ok(real)
}

/// A package name that Cargo accepts, as near as may be to that of `folder`.
pub fn name(folder: &Path) -> String {
    let given = folder.file_name().unwrap_or_default().to_string_lossy();
    let key = ident::ascii(&propose(&given));
    let name = if given.contains('_') { key.clone() } else { key.replace('_', "-") };
    if key.is_empty() {
        "game".to_owned()
    } else if ident::snake(&key) != key || TAKEN_NAMES.contains(&&*key) || is_device_name(&key) {
        format!("game-{name}")
    } else {
        name
    }
}

/// The manifest in `folder`, if there is one that parses.
pub fn manifest(folder: &Path) -> Option<DocumentMut> {
    fs::read_to_string(folder.join("Cargo.toml")).ok()?.parse().ok()
}

/// Whether the workspace above `folder` counts it as a member, as `crates/*` would. A member with
/// a `[workspace]` of its own breaks that workspace; any other package there needs one.
pub fn is_claimed_by_workspace(folder: &Path) -> bool {
    let workspace = |root: &Path| manifest(root)?.remove("workspace");
    let Some((root, workspace)) =
        folder.ancestors().skip(1).find_map(|root| Some((root, workspace(root)?)))
    else {
        return false;
    };
    let listed = |key| {
        let list = workspace.get(key).and_then(|item| item.as_array());
        list.into_iter().flatten().filter_map(|path| path.as_str())
    };
    let below = folder.strip_prefix(root).unwrap_or(folder);
    let options = glob::MatchOptions { require_literal_separator: true, ..Default::default() };
    let fits = |member: &str| {
        let pattern = glob::Pattern::new(member.trim_start_matches("./").trim_end_matches('/'));
        pattern.is_ok_and(|pattern| pattern.matches_path_with(below, options))
    };
    listed("members").any(fits)
        && !listed("exclude").any(|path| folder.starts_with(root.join(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_valid_name() {
        for (folder, package) in [
            ("my-game", "my-game"),
            ("my_game", "my_game"),
            ("My Game (2)", "my-game-2"),
            ("Épée", "epee"),
            ("2048", "game-2048"),
            ("match", "game-match"),
            ("test", "game-test"),
            ("statblock-build", "game-statblock-build"),
            ("nul", "game-nul"),
            ("COM1", "game-com1"),
            ("!!!", "game"),
        ] {
            assert_eq!(name(Path::new(folder)), package);
        }
    }
}
