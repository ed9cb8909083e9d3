//! Compiling each save, off the game's thread.

use std::fmt;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use statblock_core::load::{Conflicts, load_mods, load_with};
use statblock_disk::{Disk, Reading, Save, Saves, digest};

use crate::pack::listed;
use crate::{Changes, Content, Error, Faults, Pack};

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
        let subject = listed(&[std::slice::from_ref(&folder), &mods].concat());
        let saves = Saves::of(folder.clone(), move || {
            let base = load_with(&Disk, &folder, &[folder.join("..")])?;
            Ok(vec![load_mods(&Disk, base, &mods, Conflicts::Refused)?])
        })?;
        let mailbox = Arc::<Mailbox>::default();
        let worker = Worker { pack, subject, mailbox: Arc::downgrade(&mailbox) };
        let thread = std::thread::Builder::new().name("statblock-live".to_owned());
        thread
            .spawn(move || worker.run(saves))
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

struct Worker {
    pack: &'static Pack,
    /// The folders, as an error names them.
    subject: String,
    mailbox: Weak<Mailbox>,
}

impl Worker {
    fn run(self, mut saves: Saves<'_>) {
        let mut compiled = self.pack.compiled().ok().map(|it| digest(&it.input));
        while self.mailbox.strong_count() > 0 {
            let Some(Save::Changed(reading)) = saves.wait() else { continue };
            // Files that start as they were compiled are no news.
            if compiled.take().is_some_and(|it| reading.iter().flatten().map(digest).eq([it])) {
                continue;
            }
            let outcome = self.compile(reading);
            if outcome.is_ok() || saves.confirm() {
                self.tell(outcome);
            }
        }
    }

    fn compile(&self, reading: Reading) -> Result<Content, Error> {
        Content::new(self.pack, reading?.remove(0), &self.subject)
    }

    fn tell(&self, outcome: Result<Content, Error>) {
        let Some(mailbox) = self.mailbox.upgrade() else { return };
        // The game can't take earlier news meanwhile, so the changes are from what it has.
        let mut news = mailbox.news.lock().unwrap_or_else(PoisonError::into_inner);
        match (outcome, self.pack.compiled()) {
            (Ok(content), Ok(compiled)) => {
                let active = self.pack.state.active();
                let old = active.as_ref().map_or(&compiled.model, |it| &it.model);
                let (warnings, words) = (content.warnings(), |it: &Faults| -> Vec<String> {
                    it.iter().map(|(warning, _)| warning.message.clone()).collect()
                });
                let are_new =
                    active.as_ref().is_none_or(|it| words(&it.warnings) != words(warnings));
                let changes =
                    Changes::between(old, &content.loaded.model, warnings.clone(), are_new);
                *news = News { content: Some((content, changes)), error: None };
            }
            (Err(error), _) | (_, Err(error)) => news.error = Some(error),
        }
        mailbox.has_news.store(true, Ordering::Release);
    }
}
