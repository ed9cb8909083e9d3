//! `statblock watch`.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use statblock_build::Disk;
use statblock_build::folders;
use statblock_core::Project;
use statblock_core::load::{Input, LoadError};

use super::build::Job;
use crate::console::Console;
use statblock_tools::failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  statblock watch                              Compile data/ into generated/ on every save
  statblock watch mods/hard --out src/packs    Watch one pack, and those that it extends";

/// One save is several events. It is over when they pause for this long.
const PAUSE: Duration = Duration::from_millis(75);
/// Events that never pause delay a build by no more than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// How often the files are read anyway, for what no event tells: a folder that comes back, a
/// network drive, a system that is out of watches.
const POLL: Duration = Duration::from_secs(2);

/// Build on every save, until interrupted
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    job: Job,
}

pub fn run(Args { job }: Args, console: &mut Console) -> Outcome {
    let mut roots = roots(&job.path, &statblock_core::load::load_all(&Disk, &job.path)?);
    let (sender, events) = mpsc::channel();
    let mut watches = Watches::new(sender);
    console.note(format_args!("watching `{}`; press Ctrl-C to stop", job.path.display()));

    let (mut built, mut was_saved) = (None, false);
    loop {
        // Watching starts before reading, so that no save falls between the two.
        watches.cover(&roots);
        let inputs = statblock_core::load::load_all(&Disk, &job.path);
        if let Ok(inputs) = &inputs {
            let known = std::mem::replace(&mut roots, self::roots(&job.path, inputs));
            if known != roots {
                continue;
            }
        }
        let digest = Some(digest(&inputs));
        if digest != built || was_saved {
            built = digest;
            let project = inputs.map(Project::new).map_err(Failure::from);
            if let Err(failure) = project.and_then(|project| job.build(project, console)) {
                console.failure(&failure);
            }
            console.out.finish()?;
        }
        was_saved = wait(&events);
    }
}

/// The folders that the content comes from, by their real paths.
fn roots(path: &Path, inputs: &[Input]) -> BTreeSet<PathBuf> {
    let layers = inputs.iter().flat_map(|input| &input.layers).map(|layer| &*layer.folder);
    layers.chain([path]).filter_map(|folder| fs::canonicalize(folder).ok()).collect()
}

/// A number that changes with anything that a build reads, and so not with what it writes.
fn digest(inputs: &Result<Vec<Input>, LoadError>) -> u64 {
    let mut hasher = DefaultHasher::new();
    inputs.as_ref().err().map(LoadError::to_string).hash(&mut hasher);
    for input in inputs.iter().flatten() {
        input.sources.iter().for_each(|(_, file)| (&file.path, file.text()).hash(&mut hasher));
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
