//! The packs of a revision, written to a temporary folder and loaded like any others.
//!
//! The folder stands for the root of the file system, so that a relative `extends` leads where it
//! would in the checkout. Every pack of the revision is written, since any may be a base.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use statblock_build::Disk;
use statblock_build::command::DEFAULT_PATH;
use statblock_core::load::load_all;
use statblock_core::load::{Input, MANIFEST};

use super::Version;
use super::git::{Item, ItemKind, Repository};
use crate::console::Console;
use statblock_tools::failure::{Failure, Outcome};

/// The packs at `path` in `rev` and in the working tree. One of the two may have none.
pub fn versions(
    rev: &str,
    path: Option<&Path>,
    console: &mut Console,
) -> Outcome<(Version, Version)> {
    let here = env::current_dir().map_err(|cause| Failure::io("read", Path::new("."), cause))?;
    let path = path.map_or_else(|| default_path(&here), Path::to_owned);
    let real = real_path(&here.join(&path));
    let repository = Repository::around(real.ancestors().find(|it| it.is_dir()).unwrap_or(&here))?;
    let commit = repository.commit(rev)?.ok_or_else(|| {
        Failure::Usage(format!("git knows no commit `{rev}`; a shallow clone may need to fetch it"))
    })?;

    let new = if_any(&path)?;
    let folder = tempfile::tempdir().map_err(|it| Failure::io("write to", &env::temp_dir(), it))?;
    let snapshot = Snapshot { root: real_path(folder.path()) };
    snapshot.write(&repository, &commit, console)?;
    for layer in new.iter().flat_map(|input| &input.layers) {
        snapshot.link_if_outside(&repository, &real_path(&here.join(&layer.folder)));
    }
    let mut old = if_any(&snapshot.place(&real))?;
    if old.is_empty() && new.is_empty() {
        let path = path.display();
        return Err(Failure::Usage(format!("`{path}` holds no pack, now or in `{rev}`")));
    }
    snapshot.relabel(&mut old, &repository, rev, console);
    Ok((Version { path: snapshot.place(&real), inputs: old }, Version { path, inputs: new }))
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
fn if_any(path: &Path) -> Outcome<Vec<Input>> {
    match load_all(&Disk, path) {
        Err(error) if error.path == path && error.cause.kind() == io::ErrorKind::NotFound => {
            Ok(Vec::new())
        }
        loaded => Ok(loaded?),
    }
}

#[cfg(unix)]
fn link(target: &Path, at: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, at)
}

#[cfg(windows)]
fn link(target: &Path, at: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if target.is_dir() { symlink_dir(target, at) } else { symlink_file(target, at) }
}

struct Snapshot {
    root: PathBuf,
}

impl Snapshot {
    /// What stands for an absolute path.
    fn place(&self, real: &Path) -> PathBuf {
        let parts = real.components().filter(|part| matches!(part, Component::Normal(_)));
        self.root.join(parts.collect::<PathBuf>())
    }

    fn make_way(&self, real: &Path) -> io::Result<PathBuf> {
        let place = self.place(real);
        place.parent().map_or(Ok(()), fs::create_dir_all).map(|()| place)
    }

    /// Writes the files of a commit that a pack can consist of, those of its submodules included.
    fn write(&self, repository: &Repository, commit: &str, console: &mut Console) -> Outcome {
        let items = repository.list(commit)?;
        let real = |item: &Item| repository.root.join(&item.path);
        let of_kind = |kind| items.iter().filter(move |item| item.kind == kind);
        let is_named =
            |path: &Path, name| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let unwritable = |cause| Failure::io("write to", &self.root, cause);

        let mut links = Vec::new();
        repository.read(&of_kind(ItemKind::Link).collect::<Vec<_>>(), |item, target| {
            let (at, target) = (real(item), String::from_utf8_lossy(&target).into_owned());
            links.push((tidy(&at.with_file_name(target)), at));
            Ok(())
        })?;
        let manifests = items.iter().filter(|item| is_named(&item.path, MANIFEST));
        let packs: HashSet<PathBuf> =
            manifests.filter_map(|it| Some(real(it).parent()?.to_owned())).collect();
        let targets: HashSet<&Path> = links.iter().map(|(target, _)| target.as_path()).collect();
        let is_wanted = |item: &&Item| {
            let path = real(item);
            let is_toml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
            let is_reached =
                || path.ancestors().any(|it| packs.contains(it) || targets.contains(it));
            is_toml && is_reached() || targets.contains(&*path) || is_named(&path, "CACHEDIR.TAG")
        };
        repository.read(
            &of_kind(ItemKind::File).filter(is_wanted).collect::<Vec<_>>(),
            |item, bytes| {
                self.make_way(&real(item))
                    .and_then(|place| fs::write(place, bytes))
                    .map_err(unwritable)
            },
        )?;

        for item in of_kind(ItemKind::Submodule).filter(|item| real(item).join(".git").exists()) {
            let inner = Repository { root: real(item) };
            match inner.commit(&item.id)? {
                Some(commit) => self.write(&inner, &commit, console)?,
                None => console.note(format_args!(
                    "note: the submodule `{}` lacks its old commit, so any packs in it count as new",
                    item.path.display()
                )),
            }
        }

        // Links come last, and their folders before them, so that nothing is written through one.
        let places: io::Result<Vec<_>> = links.iter().map(|(_, at)| self.make_way(at)).collect();
        for ((target, _), place) in links.iter().zip(places.map_err(unwritable)?) {
            let is_tracked = target.starts_with(&repository.root);
            let made = link(&if is_tracked { self.place(target) } else { target.clone() }, &place);
            // Windows may refuse links, and then git has checked out none either.
            if cfg!(unix) {
                made.map_err(unwritable)?;
            }
        }
        Ok(())
    }

    /// Lets the old packs reach a base that the repository has no history of. If that fails, the
    /// compiler reports the base as missing.
    fn link_if_outside(&self, repository: &Repository, base: &Path) {
        let is_reached = || self.place(base).exists();
        if !base.starts_with(&repository.root) && !is_reached() {
            let _ = self.make_way(base).and_then(|place| link(base, &place));
        }
    }

    /// Names files as git does, like `main:data/pack.toml`, and says which are not the revision's.
    fn relabel(
        &self,
        inputs: &mut [Input],
        repository: &Repository,
        rev: &str,
        console: &mut Console,
    ) {
        let (top, mut noted) = (self.place(&repository.root), HashSet::new());
        let temporary = format!("{}{}", top.display(), std::path::MAIN_SEPARATOR);
        for input in inputs {
            for folder in input.layers.iter().map(|layer| real_path(&layer.folder)) {
                if !folder.starts_with(&self.root) && noted.insert(folder.clone()) {
                    let folder = folder.display();
                    console.note(format_args!(
                        "note: `{folder}` is not in `{rev}`, so it is read as it is now"
                    ));
                }
            }
            for id in input.sources.iter().map(|(id, _)| id).collect::<Vec<_>>() {
                if let Ok(below) = input.sources[id].path.strip_prefix(&top) {
                    input.sources[id].path = format!("{rev}:{}", below.display()).into();
                }
            }
            for fault in &mut input.faults {
                fault.message = (fault.message.replace(&temporary, &format!("{rev}:")))
                    .replace(&*self.root.to_string_lossy(), "");
            }
        }
    }
}
