//! What a request is answered from: the buffers as they are, and analyses that may be older.

use std::ops::Range;
use std::path::Path;

use lsp_types::{
    DocumentChange, Location, OptionalVersionedTextDocumentIdentifier, TextDocumentEdit,
    TextDocumentIdentifier, TextDocumentPositionParams, TextEdit, Uri, WorkspaceEdit,
};
use statblock_core::index::{Occurrence, Symbol};
use statblock_core::load::decode;
use statblock_core::model::Entry;
use statblock_core::source::{FileId, Span};
use statblock_edit::Splice;
use statblock_edit::rename::Analysed;

use crate::buffers::{Buffers, path_of, real_path};
use crate::capabilities::Editor;
use crate::text::{Shift, Text};
use crate::workspace::{Pack, Workspace};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub workspace: &'a Workspace,
    pub buffers: &'a Buffers,
    pub editor: &'a Editor,
    /// Shows the user a message beside the answer.
    pub warn: &'a dyn Fn(&str),
}

/// A file of a pack.
#[derive(Clone, Copy)]
pub struct File<'a> {
    pub pack: &'a Pack,
    pub id: FileId,
    /// Its text now, which may be newer than the analysis.
    pub text: &'a Text,
    /// From the analysed text to `text`.
    shift: Shift,
}

impl<'a> View<'a> {
    /// The file at a URI, unless it belongs to no pack.
    pub fn file(self, uri: &Uri) -> Option<File<'a>> {
        let (pack, id) = self.workspace.owner(&path_of(uri)?)?;
        Some(self.file_of(pack, id))
    }

    pub fn file_of(self, pack: &'a Pack, id: FileId) -> File<'a> {
        let text =
            self.buffers.get(pack.path(id)).map_or_else(|| pack.text(id), |buffer| &buffer.text);
        File { pack, id, text, shift: Shift::between(pack.sources()[id].text(), text.as_str()) }
    }

    /// The file and the byte of a request's position.
    pub fn cursor(self, at: &TextDocumentPositionParams) -> Option<(File<'a>, usize)> {
        let file = self.file(&at.text_document.uri)?;
        Some((file, file.text.offset(at.position)))
    }

    /// The name at a request's position. Only an overlay may know of it, as of a row's `id` that
    /// the overlay patches, and then the file is as that overlay sees it.
    pub fn name(self, at: &TextDocumentPositionParams) -> Option<(File<'a>, &'a Occurrence)> {
        let (own, offset) = self.cursor(at)?;
        let path = own.pack.path(own.id);
        let others =
            self.workspace.packs().filter_map(|pack| Some(self.file_of(pack, pack.file(path)?)));
        [own].into_iter().chain(others).find_map(|file| Some((file, file.name_at(offset)?)))
    }

    /// What the editor calls a file.
    pub fn uri(self, pack: &Pack, id: FileId) -> Option<Uri> {
        let open = self.buffers.get(pack.path(id)).map(|buffer| buffer.uri.clone());
        open.or_else(|| Uri::from_file_path(&pack.sources()[id].path).ok())
    }

    /// Where an analysed span is now.
    pub fn location(self, pack: &'a Pack, span: Span) -> Option<Location> {
        let range = self.file_of(pack, span.file).range(span)?;
        Some(Location { uri: self.uri(pack, span.file)?, range })
    }

    pub fn analyses(self) -> Vec<&'a Analysed> {
        self.workspace.packs().map(|pack| &pack.analysed).collect()
    }

    /// The file at a path that the compiler or a rename gives.
    pub fn file_at(self, path: &Path) -> Option<File<'a>> {
        let (pack, id) = self.workspace.owner(&real_path(path))?;
        Some(self.file_of(pack, id))
    }

    /// Splices of analysed files as the editor takes them, unless one of the files has changed since.
    pub fn workspace_edit(
        self,
        changes: &[(File<'_>, &[Splice])],
    ) -> Result<WorkspaceEdit, String> {
        let mut documents = Vec::new();
        for (file, splices) in changes {
            let changed =
                || format!("{} has just changed; try again", file.pack.path(file.id).display());
            documents.push(self.document_edit(*file, splices).ok_or_else(changed)?);
        }
        let documents = documents.into_iter();
        if !self.editor.checks_versions {
            let changes = documents.map(|(uri, _, edits)| (uri, edits)).collect();
            return Ok(WorkspaceEdit { changes: Some(changes), ..Default::default() });
        }
        let versioned = documents.map(|(uri, version, edits)| {
            let document = TextDocumentIdentifier { uri };
            DocumentChange::TextDocumentEdit(TextDocumentEdit {
                text_document: OptionalVersionedTextDocumentIdentifier::new(version, document),
                edits: edits.into_iter().map(Into::into).collect(),
            })
        });
        Ok(WorkspaceEdit { document_changes: Some(versioned.collect()), ..Default::default() })
    }

    /// A file's address, its version if it is open, and edits that keep its own line ends.
    fn document_edit(
        self,
        file: File<'_>,
        splices: &[Splice],
    ) -> Option<(Uri, Option<i32>, Vec<TextEdit>)> {
        let (path, analysed) = (file.pack.path(file.id), file.pack.sources()[file.id].text());
        let buffer = self.buffers.get(path);
        let (is_as_analysed, has_returns) = match buffer {
            Some(buffer) => (buffer.text.as_str() == analysed, buffer.has_returns),
            None => {
                let bytes = std::fs::read(path).ok()?;
                let is_return = |bytes: &[u8]| bytes.starts_with(b"\r\n") || bytes == b"\r\0\n";
                (decode(&bytes).is_ok_and(|text| text == analysed), bytes.windows(3).any(is_return))
            }
        };
        let edit = |Splice { range, text, .. }: &Splice| TextEdit {
            range: file.text.range(range.clone()),
            new_text: if has_returns { text.replace('\n', "\r\n") } else { text.clone() },
        };
        let (uri, version) = (self.uri(file.pack, file.id)?, buffer.map(|buffer| buffer.version));
        is_as_analysed.then(|| (uri, version, splices.iter().map(edit).collect()))
    }
}

impl<'a> File<'a> {
    /// Where an analysed span of this file is now, unless it has been typed over.
    pub fn range(self, span: Span) -> Option<lsp_types::Range> {
        Some(self.text.range(self.shift.apply(span.range())?))
    }

    /// Where some of the present text was when it was analysed.
    pub fn analysed(self, range: Range<usize>) -> Option<Range<usize>> {
        self.shift.reversed().apply(range)
    }

    /// The entry that a name means, if a family makes it.
    pub fn made_entry(self, name: &Occurrence) -> Option<&'a Entry> {
        let model = self.pack.model();
        match self.pack.index().meaning(model, name)? {
            Symbol::Entry(table, at) => {
                Some(&model[table].entries[at]).filter(|entry| entry.family.is_some())
            }
            _ => None,
        }
    }

    /// The name at a byte of the present text.
    pub fn name_at(self, offset: usize) -> Option<&'a Occurrence> {
        let found = self.pack.index().at(self.id, self.analysed(offset..offset)?.start)?;
        self.shift.apply(found.span.range()).map(|_| found)
    }
}
