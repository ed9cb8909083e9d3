//! The record of what one write does to one folder.
//!
//! The file is a row of fields, each a length of eight bytes and then its content. They are the
//! format's name, the write's id, the number and paths of its folders, and the number of steps with
//! each one's path, old bytes and new bytes. One more byte follows while files are being moved.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Edit;
use super::operations::{self, Durability};
use crate::failure::OutputError;
use crate::folders;

/// The name of a folder's journal.
pub const JOURNAL: &str = ".statblock-journal";

const FORMAT: &[u8] = b"statblock journal 1";
/// The length that stands for a file that doesn't exist.
const ABSENT: u64 = u64::MAX;

/// What the journals and staged files of one write have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WriteId(u64);

impl WriteId {
    pub fn new() -> Self {
        Self(RandomState::new().hash_one(std::process::id()))
    }

    /// Where the bytes for `target` wait. It is hidden, and on the target's own file system.
    pub fn staged_path(self, target: &Path, position: usize) -> PathBuf {
        target.with_file_name(format!(".{:x}-{position}.statblock-tmp", self.0))
    }
}

/// The change of one file.
pub struct Step<'a> {
    /// The file's real path.
    pub target: PathBuf,
    pub edit: Edit<'a>,
}

/// One folder's part in a write.
pub struct Journal<'a> {
    pub id: WriteId,
    /// The real path of the folder, which holds every target.
    pub folder: PathBuf,
    /// All the folders of the write.
    pub peers: Vec<PathBuf>,
    pub steps: Vec<Step<'a>>,
    /// Whether all new files have been staged, so that one that is missing has been moved.
    pub is_moving: bool,
}

/// Whether `folder` has a journal.
pub fn is_in(folder: &Path) -> bool {
    folder.join(JOURNAL).symlink_metadata().is_ok_and(|found| found.is_file())
}

impl<'a> Journal<'a> {
    pub fn new(id: WriteId, folder: &Path, peers: &[PathBuf]) -> Self {
        let (folder, peers) = (folder.to_owned(), peers.to_vec());
        Self { id, folder, peers, steps: Vec::new(), is_moving: false }
    }

    /// Each step, with the path at which its file is staged.
    pub fn staged_steps(&self) -> impl Iterator<Item = (&Step<'a>, PathBuf)> {
        self.steps.iter().zip(0..).map(|(step, at)| (step, self.id.staged_path(&step.target, at)))
    }

    pub fn write(&self, durability: Durability) -> Result<(), OutputError> {
        let write = || {
            let mut out = BufWriter::new(operations::create(&self.folder.join(JOURNAL))?);
            self.encode(&mut out)?;
            durability.flush(&out.into_inner()?)?;
            durability.flush_folder(&self.folder);
            Ok(())
        };
        write().map_err(OutputError::of("write in", &self.folder))
    }

    /// Records whether files are being moved.
    pub fn mark(&mut self, is_moving: bool, durability: Durability) -> Result<(), OutputError> {
        if self.is_moving == is_moving {
            return Ok(());
        }
        let mut mark = || {
            operations::checkpoint()?;
            let mut file = File::options().write(true).open(self.folder.join(JOURNAL))?;
            let length = file.seek(SeekFrom::End(0))?;
            if is_moving { file.write_all(b"!") } else { file.set_len(length.saturating_sub(1)) }?;
            self.is_moving = is_moving;
            durability.flush(&file)
        };
        mark().map_err(OutputError::of("write in", &self.folder))
    }

    pub fn remove(&self) -> Result<(), OutputError> {
        let path = self.folder.join(JOURNAL);
        operations::remove(&path).map_err(OutputError::of("remove", &path))
    }

    /// Removes the folders that the steps have left empty, and flushes the others.
    pub fn tidy_folders(&self, durability: Durability) {
        let above = self.steps.iter().flat_map(|step| step.target.ancestors().skip(1));
        let inside: BTreeSet<&Path> = above.filter(|path| path.starts_with(&self.folder)).collect();
        for folder in inside.into_iter().rev() {
            if folder == self.folder || fs::remove_dir(folder).is_err() {
                durability.flush_folder(folder);
            }
        }
    }

    fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut field = |bytes: Option<&[u8]>| {
            out.write_all(&bytes.map_or(ABSENT, |bytes| bytes.len() as u64).to_le_bytes())?;
            out.write_all(bytes.unwrap_or_default())
        };
        // Paths are relative, so that a project can be moved or copied with its journals.
        let relative = |path: &Path| {
            let text = folders::relative(&self.folder, path).into_os_string().into_string();
            text.map_err(|_| io::Error::other("the name of a file is not Unicode"))
        };
        field(Some(FORMAT))?;
        field(Some(&self.id.0.to_le_bytes()))?;
        field(Some(&(self.peers.len() as u64).to_le_bytes()))?;
        for peer in &self.peers {
            field(Some(relative(peer)?.as_bytes()))?;
        }
        field(Some(&(self.steps.len() as u64).to_le_bytes()))?;
        for Step { target, edit } in &self.steps {
            field(Some(relative(target)?.as_bytes()))?;
            field(edit.old.as_deref())?;
            field(edit.new.as_deref())?;
        }
        Ok(())
    }

    /// The journal in `folder`. One that was cut short has no steps, as none had begun.
    pub fn read(folder: &Path) -> Result<Self, OutputError> {
        let path = folder.join(JOURNAL);
        let bytes = fs::read(&path).map_err(OutputError::of("read", &path))?;
        Ok(Self::decode(folder, Fields(&bytes))
            .unwrap_or_else(|| Self::new(WriteId::new(), folder, &[])))
    }

    fn decode(folder: &Path, mut fields: Fields<'_>) -> Option<Self> {
        fields.bytes()?.filter(|format| *format == FORMAT)?;
        let mut journal = Self::new(WriteId(fields.number()?), folder, &[]);
        for _ in 0..fields.number()? {
            journal.peers.extend(folders::real_path(&fields.path(folder)?));
        }
        for _ in 0..fields.number()? {
            let (path, old, new) = (fields.path(folder)?, fields.bytes()?, fields.bytes()?);
            let (old, new) = (old.map(<[u8]>::to_vec), new.map(|bytes| bytes.to_vec().into()));
            // A journal may come with a stranger's mod, so it has no say outside its own folder.
            let is_inside = |real: &PathBuf| real.parent().is_some_and(|up| up.starts_with(folder));
            if let Some(target) = folders::real_path(&path).ok().filter(is_inside) {
                journal.steps.push(Step { target, edit: Edit { path, old, new } });
            }
        }
        Some(Self { is_moving: !fields.0.is_empty(), ..journal })
    }
}

/// The part of a journal that is still to be read. Each method gives `None` past its end.
struct Fields<'b>(&'b [u8]);

impl<'b> Fields<'b> {
    fn bytes(&mut self) -> Option<Option<&'b [u8]>> {
        match u64::from_le_bytes(self.0.split_off(..8)?.try_into().ok()?) {
            ABSENT => Some(None),
            length => self.0.split_off(..usize::try_from(length).ok()?).map(Some),
        }
    }

    fn number(&mut self) -> Option<u64> {
        Some(u64::from_le_bytes(self.bytes()??.try_into().ok()?))
    }

    fn path(&mut self, folder: &Path) -> Option<PathBuf> {
        Some(folder.join(str::from_utf8(self.bytes()??).ok()?))
    }
}
