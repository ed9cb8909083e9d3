//! The system's file events.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::folders;

/// Events that never pause are waited out for no longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Linux has no watch for a whole tree, so each folder gets its own, which leaves out `.git` and
/// `target`. Elsewhere a tree gets one: macOS allows few, and Windows can't rename a folder while
/// one inside it is watched.
const WATCHES_TREES: bool = !cfg!(any(target_os = "linux", target_os = "android"));

/// With its usual limit on open files, macOS gives a process 21 watches.
const MOST_TREES: usize = 8;

/// Watches on folders, not files, which editors replace when they save.
pub(crate) struct Watches {
    watcher: Option<RecommendedWatcher>,
    /// The folders that the system has been given.
    watched: BTreeSet<PathBuf>,
    /// The folders whose events count, by their real paths.
    folders: Arc<Mutex<BTreeSet<PathBuf>>>,
    events: Receiver<Event>,
    /// Keeps the channel open, so that waiting on it takes time even with no watcher.
    _sender: Sender<Event>,
}

impl Watches {
    pub fn new() -> Self {
        let (sender, events) = mpsc::channel();
        let _sender = sender.clone();
        let folders = Arc::new(Mutex::new(BTreeSet::<PathBuf>::new()));
        let known = folders.clone();
        let forward = move |event: notify::Result<Event>| {
            let known = known.lock().unwrap_or_else(PoisonError::into_inner);
            let is_known = |path: &PathBuf| path.ancestors().take(2).any(|up| known.contains(up));
            let counts = |event: &Event| event.need_rescan() || event.paths.iter().any(is_known);
            if let Some(event) = event.ok().filter(may_matter).filter(counts) {
                let _ = sender.send(event);
            }
        };
        let watcher = notify::recommended_watcher(forward).ok();
        Self { watcher, watched: BTreeSet::new(), folders, events, _sender }
    }

    /// Watches all that is below `roots`, as far as the system lets it.
    pub fn cover(&mut self, roots: &BTreeSet<PathBuf>) {
        let Some(watcher) = &mut self.watcher else { return };
        let below = roots.iter().flat_map(|root| folders::walk(root));
        let folders: BTreeSet<PathBuf> =
            below.filter_map(|path| path.canonicalize().ok()).collect();
        let (watched, mode) = match WATCHES_TREES {
            true => (trees(&folders), RecursiveMode::Recursive),
            false => (folders.clone(), RecursiveMode::NonRecursive),
        };
        *self.folders.lock().unwrap_or_else(PoisonError::into_inner) = folders;
        // Wine goes on reporting a folder's old name for as long as the watch on its tree lasts.
        for gone in self.watched.iter().filter(|old| WATCHES_TREES || !watched.contains(*old)) {
            let _ = watcher.unwatch(gone);
        }
        // A known path may be a new folder by now, so all are watched again.
        for folder in &watched {
            let _ = watcher.watch(folder, mode);
        }
        self.watched = watched;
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

/// A few folders that hold all of `folders` between them.
fn trees(folders: &BTreeSet<PathBuf>) -> BTreeSet<PathBuf> {
    let mut tops: Vec<&Path> = folders.iter().map(PathBuf::as_path).collect();
    loop {
        tops.sort();
        tops.dedup_by(|inner, outer| inner.starts_with(outer));
        let can_rise = tops.len() > MOST_TREES;
        let deepest = tops.iter_mut().max_by_key(|top| top.components().count());
        match deepest.filter(|_| can_rise).and_then(|top| Some((top.parent()?, top))) {
            Some((parent, top)) => *top = parent,
            None => return tops.into_iter().map(Path::to_owned).collect(),
        }
    }
}

fn touches(event: &Event, extension: &str) -> bool {
    let is_such =
        |path: &PathBuf| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_folders_take_few_trees() {
        let mods =
            (0..40).flat_map(|n| [format!("/game/mods/{n}"), format!("/game/mods/{n}/items")]);
        let folders = mods.chain(["/game/data".into(), "/game/data/monsters".into()]);
        let expected = ["/game/data", "/game/mods"].map(PathBuf::from).into();
        assert_eq!(trees(&folders.map(PathBuf::from).collect()), expected);
    }

    #[test]
    fn a_save_in_any_of_many_folders_is_an_event_and_a_folder_can_be_renamed() {
        let temporary = tempfile::tempdir().unwrap();
        let root = temporary.path().canonicalize().unwrap();
        let file = |n: usize| root.join(n.to_string()).join("deep").join("a.toml");
        (0..40).for_each(|n| std::fs::create_dir_all(file(n).parent().unwrap()).unwrap());
        std::fs::create_dir(root.join(".git")).unwrap();
        let (mut watches, pause) = (Watches::new(), Duration::from_millis(200));
        let mut is_seen = |path: PathBuf, patience| {
            watches.cover(&[root.clone()].into());
            // Reading a pack does this too, and Wine watches only the folders that have been opened.
            folders::walk(&root).for_each(drop);
            watches.wait(pause, pause);
            std::fs::write(path, "saved").unwrap();
            watches.wait(patience, pause)
        };
        let long = Duration::from_secs(30);
        assert!(!is_seen(root.join(".git").join("a.toml"), pause));
        assert!(is_seen(file(39), long));
        std::fs::rename(root.join("39"), root.join("40")).unwrap();
        assert!(is_seen(file(40), long));
    }
}
