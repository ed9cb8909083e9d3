//! The one writer, which changes all the files of a command or none.
//!
//! A write goes through four phases.
//!
//! 1. Each folder that it changes gets a journal, with the old and new bytes of every file.
//! 2. Each new file is written beside its target, and then the journals are marked as moving.
//! 3. Each target is compared with its old bytes once more, and is replaced.
//! 4. The journals are removed.
//!
//! A journal that is still there tells of a write that is under way or was interrupted. Whatever
//! lists that folder through [`Disk`](crate::Disk), or writes there, first waits for the folder's
//! lock and then undoes or finishes the write.

mod journal;
mod lock;
mod operations;
mod recovery;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) use journal::JOURNAL;
use journal::{Journal, Step, WriteId};
use lock::Lock;
pub use operations::Durability;

use crate::failure::OutputError;
use crate::folders;

/// A file as it is, and as it is to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit<'a> {
    /// Its path as the user would type it. If that is a link, the file that it leads to changes.
    pub path: PathBuf,
    /// The bytes that it must still have, or `None` if it must not exist.
    pub old: Option<Vec<u8>>,
    /// The bytes that it gets, or `None` to remove it.
    pub new: Option<Cow<'a, [u8]>>,
}

/// The right to change some folders. Other writers wait until it is dropped.
#[derive(Debug)]
pub struct Writer {
    locks: BTreeMap<PathBuf, Lock>,
}

impl Writer {
    /// Waits for its turn in each of `folders`, and settles any write that was interrupted there.
    ///
    /// # Errors
    /// If a folder doesn't exist, or such a write can't be settled.
    pub fn lock(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, OutputError> {
        let real = |folder: &Path| folder.canonicalize().map_err(OutputError::of("open", folder));
        let folders = folders.into_iter().map(|folder| real(folder.as_ref()));
        Ok(Self { locks: recovery::lock_and_settle(folders.collect::<Result<_, _>>()?)? })
    }

    /// Makes `folder` if need be, and locks it.
    ///
    /// # Errors
    /// If it can't be made, or as for [`lock`](Self::lock).
    pub fn create(folder: &Path) -> Result<Self, OutputError> {
        fs::create_dir_all(folder).map_err(OutputError::of("create", folder))?;
        Self::lock([folder])
    }

    /// Writes and removes files that a command can generate again, whatever they hold now.
    ///
    /// # Errors
    /// As for [`apply`](Self::apply).
    pub fn regenerate(
        self,
        writes: &[(PathBuf, &str)],
        removals: &[PathBuf],
    ) -> Result<(), OutputError> {
        let writes = writes.iter().map(|(path, text)| (path, Some(text.as_bytes().into())));
        let edits = writes.chain(removals.iter().map(|path| (path, None))).map(|(path, new)| {
            let old = operations::read(path).map_err(OutputError::of("read", path))?;
            Ok(Edit { path: path.clone(), old, new })
        });
        self.apply(edits.collect::<Result<_, _>>()?, Durability::Cached)
    }

    /// Makes all of `edits` or none. Folders are made for new files, and go with their last file.
    ///
    /// # Errors
    /// If a file can't be written, or is no longer as its edit says.
    pub fn apply(
        mut self,
        edits: Vec<Edit<'_>>,
        durability: Durability,
    ) -> Result<(), OutputError> {
        let mut journals = self.plan(edits)?;
        if journals.iter().all(|journal| journal.steps.is_empty()) {
            return Ok(());
        }
        let outcome = carry_out(&mut journals, durability);
        if outcome.is_err() {
            // If this fails too, the journals stay for the next command.
            let _ = recovery::undo(&mut journals).and_then(|()| recovery::close(&journals));
            return outcome;
        }
        // The write is whole. A journal that can't be removed now is removed by the next command.
        let _ = journals.iter().try_for_each(Journal::remove);
        Ok(())
    }

    /// A journal for each locked folder, with the edits of the files that really lie in it.
    fn plan<'a>(&mut self, edits: Vec<Edit<'a>>) -> Result<Vec<Journal<'a>>, OutputError> {
        let mut steps: Vec<Step<'a>> = Vec::new();
        let mut positions: BTreeMap<PathBuf, usize> = BTreeMap::new();
        for edit in edits.into_iter().filter(|edit| edit.old.as_deref() != edit.new.as_deref()) {
            let target =
                folders::real_path(&edit.path).map_err(OutputError::of("write", &edit.path))?;
            // Two links may lead to one file.
            let earlier = *positions.entry(target.clone()).or_insert(steps.len());
            if steps.get(earlier).is_none_or(|step| step.edit.new != edit.new) {
                steps.push(Step { target, edit });
            }
        }
        let outside = steps.iter().filter(|step| self.home_of(&step.target).is_none());
        let homes = outside.filter_map(|step| step.target.ancestors().find(|above| above.is_dir()));
        let homes: BTreeSet<PathBuf> = homes.map(Path::to_owned).collect();
        self.locks.extend(recovery::lock_and_settle(homes)?);

        let (id, all) = (WriteId::new(), Vec::from_iter(self.locks.keys().cloned()));
        let mut journals = Vec::from_iter(all.iter().map(|home| Journal::new(id, home, &all)));
        for step in steps {
            let home = self.home_of(&step.target).expect("a folder above each target is locked");
            journals[home].steps.push(step);
        }
        Ok(journals)
    }

    /// The position of the innermost locked folder that holds `target`.
    fn home_of(&self, target: &Path) -> Option<usize> {
        self.locks.keys().rposition(|folder| target.starts_with(folder))
    }
}

fn carry_out(journals: &mut [Journal<'_>], durability: Durability) -> Result<(), OutputError> {
    journals.iter().try_for_each(|journal| journal.write(durability))?;
    for (step, staged) in journals.iter().flat_map(Journal::staged_steps) {
        if let Some(bytes) = &step.edit.new {
            operations::stage(&staged, &step.target, bytes, durability)
                .map_err(OutputError::of("write", &step.edit.path))?;
        }
    }
    journals.iter_mut().try_for_each(|journal| journal.mark(true, durability))?;
    for (Step { target, edit }, staged) in journals.iter().flat_map(Journal::staged_steps) {
        let is_unchanged = || match operations::read(target)? == edit.old {
            true => Ok(()),
            false => Err(io::Error::other("it changed in the meantime; run the command again")),
        };
        let staged = edit.new.as_ref().map(|_| &*staged);
        let verb = if staged.is_some() { "write" } else { "remove" };
        operations::replace(target, staged, is_unchanged)
            .map_err(OutputError::of(verb, &edit.path))?;
    }
    journals.iter().for_each(|journal| journal.tidy_folders(durability));
    Ok(())
}

/// Waits for a write that is under way in `folder`, or settles one that was interrupted.
///
/// # Errors
/// If it can be neither undone nor finished.
pub fn settle(folder: &Path) -> Result<(), OutputError> {
    if journal::is_in(folder) { Writer::lock([folder]).map(drop) } else { Ok(()) }
}

/// Puts `bytes` in the one file at `path`, whole or not at all. A single move needs no journal.
///
/// # Errors
/// If it can't be written.
pub fn overwrite(path: &Path, bytes: &[u8]) -> Result<(), OutputError> {
    let write = || match fs::metadata(path) {
        Ok(old) if !old.is_file() => fs::write(path, bytes),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        _ => {
            fs::metadata(folders::parent(path))?;
            let target = folders::real_path(path)?;
            let staged = WriteId::new().staged_path(&target, 0);
            operations::stage(&staged, &target, bytes, Durability::Flushed)
                .and_then(|()| operations::replace(&target, Some(&staged), || Ok(())))
                .inspect_err(|_| _ = operations::remove(&staged))
        }
    };
    write().map_err(OutputError::of("write", path))
}
