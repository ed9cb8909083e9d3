//! Noticing that the files of packs have changed.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use statblock_build::{Disk, folders};
use statblock_core::load::{Input, LoadError, load_all_with};

/// One save is several events. It is over when they pause for this long.
const PAUSE: Duration = Duration::from_millis(75);
/// Events that never pause delay a build by no more than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// How often the files are read anyway, for what no event tells: a folder that comes back, a
/// network drive, a system that is out of watches.
const POLL: Duration = Duration::from_secs(2);

/// The packs at a path: as they are now, and then after each save. It waits, and never ends.
pub struct Saves<'a> {
    path: &'a Path,
    bases: &'a [PathBuf],
    roots: BTreeSet<PathBuf>,
    watches: Watches,
    events: Receiver<Event>,
    /// The digest of what was given last.
    given: Option<u64>,
}

impl<'a> Saves<'a> {
    /// Starts to watch `path`, which must hold a pack.
    pub fn of(path: &'a Path, bases: &'a [PathBuf]) -> Result<Self, LoadError> {
        let roots = roots(path, &load_all_with(&Disk, path, bases)?);
        let (sender, events) = mpsc::channel();
        Ok(Self { path, bases, roots, watches: Watches::new(sender), events, given: None })
    }

    fn load(&mut self) -> Result<Vec<Input>, LoadError> {
        loop {
            // Watching starts before reading, so that no save falls between the two.
            self.watches.cover(&self.roots);
            let inputs = load_all_with(&Disk, self.path, self.bases)?;
            if std::mem::replace(&mut self.roots, roots(self.path, &inputs)) == self.roots {
                return Ok(inputs);
            }
        }
    }
}

impl Iterator for Saves<'_> {
    type Item = Result<Vec<Input>, LoadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let was_saved = self.given.is_some() && wait(&self.events);
            let inputs = self.load();
            let digest = digest(&inputs);
            if self.given.replace(digest) != Some(digest) || was_saved {
                return Some(inputs);
            }
        }
    }
}

/// The folders that the content comes from, by their real paths.
fn roots(path: &Path, inputs: &[Input]) -> BTreeSet<PathBuf> {
    let layers = inputs.iter().flat_map(|input| &input.layers).map(|layer| &*layer.folder);
    let assets =
        inputs.iter().flat_map(|input| input.assets.values().flatten()).map(|it| &*it.path);
    layers.chain(assets).chain([path]).filter_map(|folder| fs::canonicalize(folder).ok()).collect()
}

/// A number that changes with anything that a build reads, and so not with what it writes.
fn digest(inputs: &Result<Vec<Input>, LoadError>) -> u64 {
    let mut hasher = DefaultHasher::new();
    inputs.as_ref().err().map(LoadError::to_string).hash(&mut hasher);
    for input in inputs.iter().flatten() {
        input.sources.iter().for_each(|(_, file)| (&file.path, file.text()).hash(&mut hasher));
        input.catalogs.iter().for_each(|it| (&it.file.path, it.file.text()).hash(&mut hasher));
        input.assets.hash(&mut hasher);
        input.faults.iter().for_each(|fault| fault.message.hash(&mut hasher));
    }
    hasher.finish()
}

/// Waits for a change or the next poll, and tells whether a TOML file was saved.
fn wait(events: &Receiver<Event>) -> bool {
    let is_toml = |path: &PathBuf| {
        !folders::is_hidden(path) && path.extension().is_some_and(|it| it == "toml")
    };
    let Ok(first) = events.recv_timeout(POLL) else { return false };
    let start = Instant::now();
    let rest = std::iter::from_fn(|| {
        events.recv_timeout(PAUSE).ok().filter(|_| start.elapsed() < LONGEST_WAIT)
    });
    [first].into_iter().chain(rest).filter(|event| event.paths.iter().any(is_toml)).count() > 0
}

/// Watches on folders, not files, which editors replace when they save. Each folder has its own,
/// so that `.git` and `target` are left out.
struct Watches {
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
}

impl Watches {
    fn new(sender: Sender<Event>) -> Self {
        let forward = move |event: notify::Result<Event>| {
            // Reading the files raises events too.
            if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
                let _ = sender.send(event);
            }
        };
        Self { watcher: notify::recommended_watcher(forward).ok(), folders: BTreeSet::new() }
    }

    /// Failures are left to the poll.
    fn cover(&mut self, roots: &BTreeSet<PathBuf>) {
        let Some(watcher) = &mut self.watcher else { return };
        let folders: BTreeSet<PathBuf> = roots.iter().flat_map(|it| folders::walk(it)).collect();
        for gone in self.folders.difference(&folders) {
            let _ = watcher.unwatch(gone);
        }
        // A known path may be a new folder by now, so all are watched again.
        for folder in &folders {
            let _ = watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        self.folders = folders;
    }
}
