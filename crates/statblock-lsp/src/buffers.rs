//! The editor's open files, which stand in front of the disk.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri};
use statblock_core::load::{Files, Item};
use statblock_disk::Disk;

use crate::text::Text;

/// An open file.
#[derive(Clone, Debug)]
pub struct Buffer {
    /// What the editor calls it.
    pub uri: Uri,
    pub version: i32,
    pub text: Arc<Text>,
    /// Whether the editor's copy has `\r\n` line ends.
    pub has_returns: bool,
}

/// The open files by their real paths. A clone shares their text.
#[derive(Clone, Debug, Default)]
pub struct Buffers(HashMap<PathBuf, Buffer>);

/// One path for all that lead to a file, which need not be on the disk.
pub fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => real_path(folder).join(name),
        _ => path.to_owned(),
    })
}

/// The real path of a URI, if it is a file's.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    (uri.scheme() == "file").then(|| uri.to_file_path().ok())?.map(|path| real_path(&path))
}

impl Buffers {
    pub fn get(&self, real: &Path) -> Option<&Buffer> {
        self.0.get(real)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Buffer)> {
        self.0.iter().map(|(path, buffer)| (path.as_path(), buffer))
    }

    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        if let Some(path) = path_of(&uri) {
            let has_returns = text.contains("\r\n");
            self.0.insert(path, Buffer { uri, version, has_returns, text: Text::new(text).into() });
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        self.0.retain(|_, buffer| buffer.uri != *uri);
    }

    /// Applies changes in turn, and gives the path of the file if it is open.
    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<Change>) -> Option<PathBuf> {
        let (path, buffer) = self.0.iter_mut().find(|(_, buffer)| buffer.uri == *uri)?;
        buffer.version = version;
        for change in changes {
            let text = match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => {
                    buffer.has_returns = whole.text.contains("\r\n");
                    whole.text
                }
                Change::TextDocumentContentChangePartial(part) => {
                    let (old, range) = (buffer.text.as_str(), buffer.text.offsets(part.range));
                    [&old[..range.start], &part.text, &old[range.end..]].concat()
                }
            };
            buffer.text = Text::new(text).into();
        }
        Some(path.clone())
    }
}

impl Files for Buffers {
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let (mut items, folder) = (Disk.list(folder)?, real_path(folder));
        let open = self.0.keys().filter(|path| path.parent() == Some(&folder));
        for name in open.filter_map(|path| path.file_name()) {
            if items.iter().all(|item| item.name != name) {
                items.push(Item { name: name.to_owned(), is_folder: false });
            }
        }
        Ok(items)
    }

    fn read(&self, file: &Path, most: usize) -> io::Result<Vec<u8>> {
        match self.get(&real_path(file)) {
            Some(buffer) => Ok(buffer.text.as_str().bytes().take(most).collect()),
            None => Disk.read(file, most),
        }
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        Disk.real_path(path)
    }
}
