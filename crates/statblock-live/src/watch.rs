//! Compiling each save, off the game's thread.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use statblock_core::diagnostic::Faults;
use statblock_core::load::{Conflicts, Input, LoadError, load_mods, load_with};
use statblock_disk::{Disk, Reading, Save, Saves, digest};

use crate::changes::Changes;
use crate::content::Content;
use crate::error::{Error, listed};
use crate::member::Member;
use crate::own_types::panic_text;

/// Watches a pack's files until it is dropped. Content changes only in [`poll`](Self::poll).
#[must_use = "content changes only when the watcher is polled"]
pub struct Watcher {
    mailbox: Arc<Mailbox>,
    /// What the pack's `watched` points to.
    _folder: Arc<PathBuf>,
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
        pack: &'static Member,
        folder: PathBuf,
        mods: Vec<PathBuf>,
    ) -> Result<Self, Error> {
        let subject = listed(&[std::slice::from_ref(&folder), &mods].concat());
        let shared = Arc::new(folder.clone());
        let saves = Saves::of(folder.clone(), move || {
            let whole = read_family(pack, &folder)?;
            Ok(vec![load_mods(&Disk, whole, &mods, Conflicts::Refused)?])
        })?;
        *watched(pack) = Arc::downgrade(&shared);
        let mailbox = Arc::<Mailbox>::default();
        let worker = Worker { pack, subject, mailbox: Arc::downgrade(&mailbox) };
        let thread = std::thread::Builder::new().name("statblock-live".to_owned());
        thread
            .spawn(move || worker.run(saves))
            .map_err(|why| Error::new(format!("can't watch: {why}")))?;
        Ok(Self { mailbox, _folder: shared })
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

fn watched(pack: &Member) -> MutexGuard<'_, Weak<PathBuf>> {
    pack.watched.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The text of `pack` as `folder` has it, and that of its family. Those that have watchers of their
/// own are read from the disk too, or each watcher would undo the other's news.
fn read_family(pack: &'static Member, folder: &Path) -> Result<Input, LoadError> {
    let mut whole = read(pack, folder)?;
    for member in pack.family() {
        let folder = watched(member).upgrade();
        if let Some(folder) = folder.filter(|_| whole.layer_named(member.name()).is_none()) {
            whole.join(&read(member, &folder)?);
        }
    }
    Ok(pack.with_family(whole))
}

fn read(pack: &Member, folder: &Path) -> Result<Input, LoadError> {
    let mut input = load_with(&Disk, folder, &[folder.join("..")])?;
    // It is this pack even while its `name` is half typed.
    if let (None, Some(top)) = (input.layer_named(pack.name()), input.layers.last_mut()) {
        top.name = Some(pack.name().to_owned());
    }
    Ok(input)
}

struct Worker {
    pack: &'static Member,
    /// The folders, as an error names them.
    subject: String,
    mailbox: Weak<Mailbox>,
}

impl Worker {
    fn run(self, mut saves: Saves<'_>) {
        let mut compiled = Some(digest(&self.pack.with_family(Input::default())));
        // So that the first save doesn't wait for it.
        self.pack.family().iter().for_each(|member| _ = member.compiled());
        while self.mailbox.strong_count() > 0 {
            let Some(Save::Changed(reading)) = saves.wait() else { continue };
            // Files that start as they were compiled are no news.
            if compiled.take().is_some_and(|built| reading.iter().flatten().map(digest).eq([built]))
            {
                continue;
            }
            let outcome = self.compile(reading);
            if outcome.is_ok() || saves.confirm() {
                self.tell(outcome);
            }
        }
    }

    fn compile(&self, reading: Reading) -> Result<Content, Error> {
        let whole = reading?.remove(0);
        // Whatever goes wrong with one save, the thread must live to compile the next.
        let load = AssertUnwindSafe(|| Content::new(self.pack, whole, &self.subject));
        catch_unwind(load).unwrap_or_else(|panic| {
            Err(Error::new(format!("can't load {}: {}", self.subject, panic_text(&*panic))))
        })
    }

    /// How `content` differs from what is in force.
    fn changes(&self, content: &Content) -> Result<Changes, Error> {
        let mut list = Vec::new();
        for (pack, new) in &content.members {
            let (active, compiled) = (pack.state.active(), &pack.compiled()?.model);
            list.push(Changes::between(
                active.as_ref().map_or(compiled, |active| &active.version.model),
                &new.version.model,
            ));
        }
        let words =
            |faults: &Faults| Vec::from_iter(faults.iter().map(|(fault, _)| fault.message.clone()));
        let (warnings, active) = (content.warnings(), self.pack.state.active());
        let are_new = active.is_none_or(|active| words(&active.warnings) != words(warnings));
        Ok(Changes::new(list, warnings.clone(), are_new))
    }

    fn tell(&self, outcome: Result<Content, Error>) {
        let Some(mailbox) = self.mailbox.upgrade() else { return };
        // The game can't take earlier news meanwhile, so the changes are from what it has.
        let mut news = mailbox.news.lock().unwrap_or_else(PoisonError::into_inner);
        match outcome.and_then(|content| Ok((self.changes(&content)?, content))) {
            Ok((changes, content)) => {
                *news = News { content: Some((content, changes)), error: None }
            }
            Err(error) => news.error = Some(error),
        }
        mailbox.has_news.store(true, Ordering::Release);
    }
}
