//! Compiling each save, off the game's thread.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use statblock_core::load::{Conflicts, Input, load_mods, load_with};
use statblock_core::source::SourceFile;

use crate::disk::Disk;
use crate::pack::listed;
use crate::{Changes, Content, Error, Pack};

/// One save is several events, which are taken to be over when they pause for this long.
const PAUSE: Duration = Duration::from_millis(1);
/// An editor may empty or move a file before it writes it, so a fault or a lost file is believed
/// only after this long a pause.
const DOUBT: Duration = Duration::from_millis(75);
/// Events that never pause delay a reload by no more than this.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// How often the files are read anyway, for what no event tells, as on a network drive.
const REREAD: Duration = Duration::from_secs(2);

/// Watches a pack's files until it is dropped. Content changes only in [`poll`](Self::poll).
#[must_use = "content changes only when the watcher is polled"]
pub struct Watcher {
    mailbox: Arc<Mailbox>,
}

#[derive(Default)]
struct Mailbox {
    has_news: AtomicBool,
    news: Mutex<News>,
}

/// The latest good content that the game hasn't taken, and any fault that came after it.
#[derive(Default)]
struct News {
    content: Option<(Content, Changes)>,
    error: Option<Error>,
}

impl Watcher {
    pub(crate) fn start(
        pack: &'static Pack,
        folder: PathBuf,
        mods: Vec<PathBuf>,
    ) -> Result<Self, Error> {
        let (mailbox, (sender, events)) = (Arc::<Mailbox>::default(), mpsc::sync_channel(1));
        let worker = Worker {
            pack,
            folders: [folder].into_iter().chain(mods).collect(),
            mailbox: Arc::downgrade(&mailbox),
            events,
            // Without the system's help, the files are still read now and then.
            notifier: notifier(sender.clone()),
            _sender: sender,
        };
        let first = worker.read()?;
        let thread = std::thread::Builder::new().name("statblock-live".to_owned());
        thread
            .spawn(move || worker.run(&first))
            .map_err(|it| Error::new(format!("can't watch: {it}")))?;
        Ok(Self { mailbox })
    }

    /// Puts the latest good save in force and tells what it changed, or tells of a save that has
    /// faults, which leaves the content as it is. With no news it only reads a flag.
    #[inline]
    pub fn poll(&mut self) -> Option<Result<Changes, Error>> {
        if self.mailbox.has_news.load(Ordering::Acquire) { self.take() } else { None }
    }

    fn take(&self) -> Option<Result<Changes, Error>> {
        let mut news = self.mailbox.news.try_lock().ok()?;
        let taken = match news.content.take() {
            Some((content, changes)) => {
                content.activate();
                Some(Ok(changes))
            }
            None => news.error.take().map(Err),
        };
        self.mailbox.has_news.store(news.error.is_some(), Ordering::Release);
        taken
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").finish_non_exhaustive()
    }
}

fn notifier(sender: SyncSender<()>) -> Option<RecommendedWatcher> {
    let forward = move |event: notify::Result<notify::Event>| {
        // Reading the files raises events too.
        if event.is_ok_and(|event| !event.kind.is_access()) {
            let _ = sender.try_send(());
        }
    };
    notify::recommended_watcher(forward).ok()
}

struct Worker {
    pack: &'static Pack,
    /// The pack, and then the mods.
    folders: Vec<PathBuf>,
    mailbox: Weak<Mailbox>,
    events: Receiver<()>,
    notifier: Option<RecommendedWatcher>,
    /// Keeps the channel open, so that waiting on it takes time even with no notifier.
    _sender: SyncSender<()>,
}

/// What a read gave, as far as it tells one save from another.
#[derive(PartialEq)]
enum Reading {
    Files(Vec<(String, String)>, usize),
    Failure(String),
}

fn files(input: &Input) -> impl Iterator<Item = &SourceFile> {
    input.sources.iter().map(|(_, file)| file).chain(input.catalogs.iter().map(|it| &it.file))
}

impl Reading {
    fn of(input: Result<&Input, &Error>) -> Self {
        match input {
            Ok(input) => {
                let texts = files(input).map(|it| (it.relative.clone(), it.text().to_owned()));
                let assets = input.assets.values().flatten().flat_map(|it| it.files.iter());
                let mut all: Vec<_> =
                    texts.chain(assets.map(|it| (it.clone(), String::new()))).collect();
                all.sort();
                Self::Files(all, input.faults.len())
            }
            Err(error) => Self::Failure(error.to_string()),
        }
    }

    fn files_with_text(&self) -> usize {
        let Self::Files(files, _) = self else { return 0 };
        files.iter().filter(|(_, text)| !text.is_empty()).count()
    }
}

impl Worker {
    fn read(&self) -> Result<Input, Error> {
        let (own, mods) = (&self.folders[0], &self.folders[1..]);
        let base = load_with(&Disk, own, &[own.join("..")])?;
        Ok(load_mods(&Disk, base, mods, Conflicts::Refused)?)
    }

    fn run(mut self, first: &Input) {
        self.cover(first);
        let mut told = Reading::of(self.pack.compiled().as_ref().map(|it| &it.input));
        while self.mailbox.strong_count() > 0 {
            let input = self.read();
            let reading = Reading::of(input.as_ref());
            let watched = input.as_ref().ok().cloned();
            if reading != told {
                let outcome =
                    input.and_then(|it| Content::new(self.pack, it, &listed(&self.folders)));
                let is_doubtful =
                    outcome.is_err() || reading.files_with_text() < told.files_with_text();
                if is_doubtful {
                    self.settle(DOUBT);
                    if Reading::of(self.read().as_ref()) != reading {
                        continue;
                    }
                }
                self.tell(outcome);
                told = reading;
            }
            watched.iter().for_each(|input| self.cover(input));
            if self.events.recv_timeout(REREAD).is_ok() {
                self.settle(PAUSE);
            }
        }
    }

    /// Waits for the events to pause.
    fn settle(&self, pause: Duration) {
        let start = Instant::now();
        while self.events.recv_timeout(pause).is_ok() && start.elapsed() < LONGEST_WAIT {}
    }

    /// Watches the folders that hold the files, since editors replace a file when they save it.
    /// A known path may be a new folder by now, so all are watched again.
    fn cover(&mut self, input: &Input) {
        let Some(notifier) = &mut self.notifier else { return };
        let folders = files(input).filter_map(|file| file.path.parent());
        for folder in folders.collect::<BTreeSet<&Path>>() {
            let _ = notifier.watch(&Path::new(".").join(folder), RecursiveMode::NonRecursive);
        }
    }

    fn tell(&self, outcome: Result<Content, Error>) {
        let Some(mailbox) = self.mailbox.upgrade() else { return };
        // The game can't take earlier news meanwhile, so the changes are from what it has.
        let mut news = mailbox.news.lock().unwrap_or_else(PoisonError::into_inner);
        match (outcome, self.pack.compiled()) {
            (Ok(content), Ok(compiled)) => {
                let active = self.pack.state.active();
                let old = active.as_ref().map_or(&compiled.model, |it| &it.model);
                let changes =
                    Changes::between(old, &content.loaded.model, content.warnings().clone());
                *news = News { content: Some((content, changes)), error: None };
            }
            (Err(error), _) | (_, Err(error)) => news.error = Some(error),
        }
        mailbox.has_news.store(true, Ordering::Release);
    }
}
