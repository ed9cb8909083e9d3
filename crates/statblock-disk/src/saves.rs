//! Following packs as they are saved.

use std::collections::BTreeSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use statblock_core::load::{Input, LoadError};
use statblock_core::source::SourceFile;

use crate::watches::Watches;

/// One save is several events, which are taken to be over when they pause for this long.
const PAUSE: Duration = Duration::from_millis(1);
/// An editor may empty or move a file before it writes it, so a doubtful save is believed only
/// after this long a pause.
const DOUBT: Duration = Duration::from_millis(75);
/// How often the files are read anyway, for what no event tells: a folder that comes back, a
/// network drive, a system that is out of watches.
const POLL: Duration = Duration::from_secs(2);

/// Some packs as they were at one moment.
pub type Reading = Result<Vec<Input>, LoadError>;

/// What [`Saves::wait`] has found.
#[derive(Debug)]
pub enum Save {
    /// The packs are not what they were.
    Changed(Reading),
    /// A file was saved as it was.
    Same(Reading),
}

/// Packs as they are now, and then after each save.
pub struct Saves<'a> {
    read: Box<dyn Fn() -> Reading + Send + 'a>,
    path: PathBuf,
    roots: BTreeSet<PathBuf>,
    watches: Watches,
    /// Of the last save that was given, and of the one before.
    given: Option<Mark>,
    earlier: Option<Mark>,
    /// Whether an event has been taken, and the files not given since.
    is_behind: bool,
    /// How many events in a row have brought nothing new. A run of those is waited out.
    false_alarms: usize,
}

/// What tells one reading from another.
#[derive(Clone, Copy, PartialEq)]
struct Mark {
    digest: u64,
    files_with_text: usize,
}

impl<'a> Saves<'a> {
    /// Starts to watch `path`, and the folders of all that `read` gives.
    ///
    /// # Errors
    /// If the first reading fails.
    pub fn of(path: PathBuf, read: impl Fn() -> Reading + Send + 'a) -> Result<Self, LoadError> {
        let (first, read) = (read()?, Box::new(read));
        let (roots, watches) = (roots(&path, &first), Watches::new());
        Ok(Self {
            read,
            path,
            roots,
            watches,
            given: None,
            earlier: None,
            is_behind: true,
            false_alarms: 0,
        })
    }

    /// Gives the packs at once the first time, and then when they are saved. After about two seconds
    /// without a save it gives nothing, so that the caller can stop.
    pub fn wait(&mut self) -> Option<Save> {
        let (start, pause) = (Instant::now(), if self.false_alarms > 2 { DOUBT } else { PAUSE });
        let was_saved = !std::mem::take(&mut self.is_behind) && self.watches.wait(POLL, pause);
        let reading = self.load();
        let mark = Mark::of(&reading);
        let earlier = self.given.replace(mark);
        let is_false_alarm = earlier == Some(mark) && start.elapsed() < POLL;
        self.false_alarms = if is_false_alarm { self.false_alarms + 1 } else { 0 };
        self.earlier = earlier;
        match earlier {
            Some(old) if old == mark => was_saved.then_some(Save::Same(reading)),
            Some(old) if old.files_with_text > mark.files_with_text && !self.confirm() => None,
            _ => Some(Save::Changed(reading)),
        }
    }

    /// Waits for the editor to finish, and tells whether the files are still as they were last given.
    /// If not, that save counts for nothing. Ask before you report a fault or write a file.
    pub fn confirm(&mut self) -> bool {
        self.watches.wait(DOUBT, DOUBT);
        self.is_behind = Some(Mark::of(&self.load())) != self.given;
        if self.is_behind {
            self.given = self.earlier;
        }
        !self.is_behind
    }

    fn load(&mut self) -> Reading {
        loop {
            // Watching starts before reading, so that no save falls between the two.
            self.watches.cover(&self.roots);
            let inputs = (self.read)()?;
            if std::mem::replace(&mut self.roots, roots(&self.path, &inputs)) == self.roots {
                return Ok(inputs);
            }
        }
    }
}

impl Mark {
    fn of(reading: &Reading) -> Self {
        let (inputs, mut hasher) = (reading.iter().flatten(), DefaultHasher::new());
        reading.as_ref().err().map(LoadError::to_string).hash(&mut hasher);
        for input in inputs.clone() {
            digest(input).hash(&mut hasher);
            input.layers.iter().for_each(|layer| layer.folder.hash(&mut hasher));
        }
        let files_with_text = inputs.flat_map(files).filter(|file| !file.text().is_empty()).count();
        Self { digest: hasher.finish(), files_with_text }
    }
}

/// A number that changes with anything that the compiler reads of a pack, wherever the pack lies.
pub fn digest(input: &Input) -> u64 {
    let mut hasher = DefaultHasher::new();
    files(input).for_each(|file| (file.layer, &file.relative, file.text()).hash(&mut hasher));
    input
        .assets
        .values()
        .flatten()
        .for_each(|folder| (folder.layer, &folder.files).hash(&mut hasher));
    input.faults.iter().for_each(|fault| fault.message.hash(&mut hasher));
    hasher.finish()
}

fn files(input: &Input) -> impl Iterator<Item = &SourceFile> {
    input
        .sources
        .iter()
        .map(|(_, file)| file)
        .chain(input.catalogs.iter().map(|catalog| &catalog.file))
}

/// The folders that the content comes from, by their real paths.
fn roots(path: &Path, inputs: &[Input]) -> BTreeSet<PathBuf> {
    let layers = inputs.iter().flat_map(|input| &input.layers).map(|layer| &*layer.folder);
    let assets =
        inputs.iter().flat_map(|input| input.assets.values().flatten()).map(|folder| &*folder.path);
    layers.chain(assets).chain([path]).filter_map(|folder| fs::canonicalize(folder).ok()).collect()
}
