//! The system's file events.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::folders;

/// Events that never pause are waited out for no longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Watches on folders, not files, which editors replace when they save. Each folder has its own,
/// so that `.git` and `target` are left out.
pub(crate) struct Watches {
    watcher: Option<RecommendedWatcher>,
    folders: BTreeSet<PathBuf>,
    events: Receiver<Event>,
    /// Keeps the channel open, so that waiting on it takes time even with no watcher.
    _sender: Sender<Event>,
}

impl Watches {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        let _sender = sender.clone();
        let forward = move |event: notify::Result<Event>| {
            if let Some(event) = event.ok().filter(may_matter) {
                let _ = sender.send(event);
            }
        };
        let watcher = notify::recommended_watcher(forward).ok();
        Self { watcher, folders: BTreeSet::new(), events, _sender }
    }

    /// Watches all that is below `roots`, as far as the system lets it.
    pub fn cover(&mut self, roots: &BTreeSet<PathBuf>) {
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

    /// Waits this long for an event and then for a `pause`, and tells whether a TOML file was touched.
    pub fn wait(&self, patience: Duration, pause: Duration) -> bool {
        let Ok(first) = self.events.recv_timeout(patience) else { return false };
        let start = Instant::now();
        let rest = std::iter::from_fn(|| {
            self.events.recv_timeout(pause).ok().filter(|_| start.elapsed() < LONGEST_WAIT)
        });
        [first].into_iter().chain(rest).filter(|event| touches(event, "toml")).count() > 0
    }
}

fn touches(event: &Event, extension: &str) -> bool {
    let is_such =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    event.paths.iter().any(|path| is_such(path) && !folders::is_hidden(path))
}

/// Reading a pack raises events too, and of other files, such as a log, only the names are read.
fn may_matter(event: &Event) -> bool {
    match event.kind {
        EventKind::Access(_) => false,
        EventKind::Modify(ModifyKind::Name(_)) => true,
        EventKind::Modify(_) => touches(event, "toml") || touches(event, "po"),
        _ => true,
    }
}
