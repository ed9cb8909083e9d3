//! Ending a write that failed or was interrupted, without losing what was saved since.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use super::journal::{self, Journal, Step, WriteId};
use super::lock::Lock;
use super::operations::{self, Durability};
use crate::failure::OutputError;

/// How far a step has come, going by what its file holds.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Old,
    New,
    /// Someone has saved the file while it still had its old bytes.
    OldAndEdited,
    /// Someone has saved the file after it got its new bytes.
    NewAndEdited,
}

/// Locks `folders`, which are real paths, and settles each write that has left a journal in one.
pub fn lock_and_settle(folders: BTreeSet<PathBuf>) -> Result<BTreeMap<PathBuf, Lock>, OutputError> {
    let mut needed = folders.clone();
    loop {
        // All writers lock in order of path, so that no two wait for each other.
        let mut locks =
            BTreeMap::from_iter(needed.iter().map(|path| (path.clone(), Lock::of(path))));
        let mut writes: BTreeMap<WriteId, Vec<Journal<'_>>> = BTreeMap::new();
        for folder in locks.keys().filter(|folder| journal::is_in(folder)) {
            let found = Journal::read(folder)?;
            needed.extend(found.peers.iter().filter(|peer| journal::is_in(peer)).cloned());
            writes.entry(found.id).or_default().push(found);
        }
        if needed.len() == locks.len() {
            writes.values_mut().try_for_each(|journals| settle(journals))?;
            locks.retain(|folder, _| folders.contains(folder));
            return Ok(locks);
        }
    }
}

/// Undoes a write, unless it was complete or someone has built on its result.
fn settle(journals: &mut [Journal<'_>]) -> Result<(), OutputError> {
    if !journals.iter().all(|journal| journal.is_moving) {
        return close(journals);
    }
    let mut found = Vec::new();
    for (step, staged) in journals.iter().flat_map(Journal::staged_steps) {
        found.push((progress(step, &staged)?, step.edit.path.clone()));
    }
    let first = |wanted| found.iter().find(|(state, _)| *state == wanted).map(|(_, path)| path);
    match (first(Progress::NewAndEdited), first(Progress::OldAndEdited)) {
        (None, None) if first(Progress::Old).is_none() => close(journals),
        (None, _) => undo(journals).and_then(|()| close(journals)),
        (Some(_), None) => finish(journals).and_then(|()| close(journals)),
        (Some(kept), Some(_)) => {
            undo(journals).and_then(|()| close(journals))?;
            Err(OutputError::of("restore", kept)(io::Error::other(
                "it was edited after an interrupted command had changed it; the command is undone \
                 in the files that were not edited, so look this one over and run it again",
            )))
        }
    }
}

fn progress(Step { target, edit }: &Step<'_>, staged: &Path) -> Result<Progress, OutputError> {
    let now = operations::read(target).map_err(OutputError::of("read", &edit.path))?;
    Ok(if now == edit.old {
        Progress::Old
    } else if now.as_deref() == edit.new.as_deref() {
        Progress::New
    } else if edit.new.is_none() || staged.exists() {
        Progress::OldAndEdited
    } else {
        Progress::NewAndEdited
    })
}

/// Gives each file that has its new bytes the old ones again.
pub fn undo(journals: &mut [Journal<'_>]) -> Result<(), OutputError> {
    if journals.iter().all(|journal| journal.is_moving) {
        for (step, staged) in journals.iter().flat_map(Journal::staged_steps) {
            exchange(step, &staged, step.edit.new.as_deref(), step.edit.old.as_deref())?;
        }
    }
    // The staged files go next, and must not then be taken for files that were moved.
    journals.iter_mut().try_for_each(|journal| journal.mark(false, Durability::Flushed))
}

fn finish(journals: &[Journal<'_>]) -> Result<(), OutputError> {
    journals.iter().flat_map(Journal::staged_steps).try_for_each(|(step, staged)| {
        exchange(step, &staged, step.edit.old.as_deref(), step.edit.new.as_deref())
    })
}

/// Puts `to` in a step's file if that holds `from`.
fn exchange(
    Step { target, edit }: &Step<'_>,
    staged: &Path,
    from: Option<&[u8]>,
    to: Option<&[u8]>,
) -> Result<(), OutputError> {
    let exchange = || {
        if operations::read(target)?.as_deref() != from {
            return Ok(());
        }
        if let Some(bytes) = to {
            operations::remove(staged)?;
            operations::stage(staged, target, bytes, Durability::Flushed)?;
        }
        operations::replace(target, to.map(|_| staged), || Ok(()))
    };
    exchange().map_err(OutputError::of("restore", &edit.path))
}

/// Removes all that a write has left besides its result.
pub fn close(journals: &[Journal<'_>]) -> Result<(), OutputError> {
    for (_, staged) in journals.iter().flat_map(Journal::staged_steps) {
        operations::remove(&staged).map_err(OutputError::of("remove", &staged))?;
    }
    journals.iter().for_each(|journal| journal.tidy_folders(Durability::Flushed));
    journals.iter().try_for_each(Journal::remove)
}
