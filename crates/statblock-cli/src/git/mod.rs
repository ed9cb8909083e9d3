//! The packs at a path in a git revision and in the working tree.

mod moves;
mod repository;
mod tree;

use std::collections::BTreeSet;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::{env, io};

use statblock_build::command::DEFAULT_PATH;
use statblock_core::load::{Input, load_all_with};
use statblock_disk::failure::{Failure, Outcome};

use crate::console::Console;
use crate::packs::Version;
use repository::Repository;
use tree::Tree;

/// The two sides of a diff.
pub struct Versions {
    pub old: Version,
    pub new: Version,
    /// Whether nothing that differs was left out.
    pub is_whole: bool,
}

/// The packs at `path` in `rev` and in the working tree. One of the two may have none.
pub fn versions(
    rev: &str,
    path: Option<&Path>,
    bases: &[PathBuf],
    console: &mut Console,
) -> Outcome<Versions> {
    let here = env::current_dir().and_then(|here| here.canonicalize());
    let here = here.map_err(|cause| Failure::io("read", Path::new("."), cause))?;
    let path = path.map_or_else(|| default_path(&here), Path::to_owned);
    let real = real_path(&here.join(&path));
    let (repository, commit) = find_commit(rev, &real, &here)?;
    let root = repository.root.clone();
    let working = Tree::working(repository.clone(), &here)?;
    let revision = Tree::of_commit(repository, &commit)?;

    let bases: Vec<PathBuf> = bases.iter().map(|base| real_path(&here.join(base))).collect();
    let new = Version::of(if_any(&working, &path, &bases)?, &path);
    let mut old = Version::of(if_any(&revision, &real, &bases)?, &real);
    if old.0.is_empty() && new.0.is_empty() {
        let path = path.display();
        return Err(Failure::Usage(format!("`{path}` holds no pack, now or in `{rev}`")));
    }
    let from_root = |path: &Path| path.strip_prefix(&root).unwrap_or(path).display().to_string();
    for (was, now) in moves::follow((&revision, &mut old), (&working, &new), &bases)? {
        let (was, now) = (from_root(&was), from_root(&now));
        console.note(format_args!("note: `{now}` is compared with `{was}` in `{rev}`"));
    }

    let folders = old.0.iter().flat_map(|(input, _)| &input.layers).map(|layer| &layer.real);
    for outside in folders.filter(|folder| !folder.starts_with(&root)).collect::<BTreeSet<_>>() {
        let outside = outside.display();
        console
            .note(format_args!("note: `{outside}` is not in `{rev}`, so it is read as it is now"));
    }
    // A submodule that both sides lack at one commit hides no change.
    let gaps = &revision.gaps() ^ &working.gaps();
    for (folder, commit) in &gaps {
        console.note(format_args!(
            "note: the submodule `{}` lacks the commit {commit}, so its files are left out; \
             check it out and fetch that commit",
            from_root(folder)
        ));
    }
    old.0.iter_mut().for_each(|(input, _)| relabel(input, &root, rev));
    Ok(Versions { old, new, is_whole: gaps.is_empty() })
}

/// The checkout that `path` lies in, and its commit `rev`. Where that is a submodule and the user
/// stands outside it, `rev` means what it does in the checkout above, if that knows it.
fn find_commit(rev: &str, path: &Path, here: &Path) -> Outcome<(Repository, String)> {
    let mut checkouts = vec![Repository::around(
        path.ancestors().find(|ancestor| ancestor.is_dir()).unwrap_or(here),
    )?];
    while let Some(inner) = checkouts.last().filter(|checkout| !here.starts_with(&checkout.root))
        && let Some(outer) = inner.superproject()?
    {
        checkouts.push(outer);
    }
    let own = checkouts.remove(0);
    let above = checkouts.into_iter().rev().filter(|checkout| here.starts_with(&checkout.root));
    for repository in above.chain([own]) {
        if let Some(commit) = repository.commit(rev)? {
            return Ok((repository, commit));
        }
    }
    Err(Failure::Usage(format!(
        "git knows no commit `{rev}`; a shallow clone may need to fetch it"
    )))
}

/// The nearest `data` from `here` up to the top of the checkout.
fn default_path(here: &Path) -> PathBuf {
    let mut up = PathBuf::new();
    for folder in here.ancestors() {
        if folder.join(DEFAULT_PATH).is_dir() || folder.join(".git").exists() {
            return up.join(DEFAULT_PATH);
        }
        up.push("..");
    }
    DEFAULT_PATH.into()
}

/// An absolute path without links, as far as it exists.
fn real_path(path: &Path) -> PathBuf {
    let real = |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    tidy(&path.ancestors().find_map(real).unwrap_or_else(|| path.to_owned()))
}

/// An absolute path without `.` and `..`.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            part => tidy.push(part),
        }
    }
    tidy
}

/// The packs at `path`, which need not exist or hold any.
fn if_any(tree: &Tree, path: &Path, bases: &[PathBuf]) -> Outcome<Vec<Input>> {
    match load_all_with(tree, path, bases) {
        Err(error) if error.path == path && error.cause.kind() == io::ErrorKind::NotFound => {
            Ok(Vec::new())
        }
        loaded => Ok(loaded?),
    }
}

/// Names files as git does, like `main:data/pack.toml`.
fn relabel(input: &mut Input, root: &Path, rev: &str) {
    for id in input.sources.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        if let Ok(below) = input.sources[id].path.strip_prefix(root) {
            input.sources[id].path = format!("{rev}:{}", below.display()).into();
        }
    }
    let root = format!("{}{MAIN_SEPARATOR}", root.display());
    for fault in &mut input.faults {
        fault.message = fault.message.replace(&root, &format!("{rev}:"));
    }
}
