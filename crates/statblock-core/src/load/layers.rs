//! Reading a pack after those that it extends.

use std::path::{Path, PathBuf};

use super::files::tidy;
use super::manifest::extends;
use super::{Files, Input, Layer, LoadError, decode, find};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::{EXTENDS_CHAIN, FILE_SIZE, PACK_SIZE};
use crate::source::{FileId, LayerId, SourceFile, Span};

/// Reads the pack in `folder` and those that it extends.
///
/// # Errors
/// If there is no pack there, or a file can't be read.
pub fn load(files: &dyn Files, folder: &Path) -> Result<Input, LoadError> {
    let mut loader = Loader { files, input: Input::default(), waiting: Vec::new(), bytes: 0 };
    loader.layer(folder, files.real_path(folder).map_err(LoadError::at(folder))?)?;
    Ok(loader.input)
}

/// Reads the pack at `path`, or else each of those below it.
///
/// # Errors
/// If there is none, or a file can't be read.
pub fn load_all(files: &dyn Files, path: &Path) -> Result<Vec<Input>, LoadError> {
    find::find_packs(files, path)?.iter().map(|folder| load(files, folder)).collect()
}

struct Loader<'f> {
    files: &'f dyn Files,
    input: Input,

    /// The real paths of the packs that wait for their bases.
    waiting: Vec<PathBuf>,
    bytes: usize,
}

impl Loader<'_> {
    fn layer(&mut self, folder: &Path, real: PathBuf) -> Result<LayerId, LoadError> {
        let manifest = find::manifest_name(self.files, folder)?;
        let (mut bases, mut faults) = (Vec::new(), Vec::new());
        self.waiting.push(real.clone());
        let text = decode::decode(&read(self.files, &folder.join(&manifest))?).unwrap_or_default();
        for (base, span) in extends(&text) {
            match self.base(&base_folder(self.files, folder, &base), span)? {
                Ok(base) => {
                    bases.extend(self.input.layers[base.0].bases.iter().copied().chain([base]))
                }
                Err(fault) => faults.push(fault),
            }
        }
        bases.sort();
        bases.dedup();
        self.waiting.pop();

        let layer = LayerId(self.input.layers.len());
        self.input.layers.push(Layer { folder: folder.to_owned(), real, bases });
        for relative in find::pack_files(self.files, folder)? {
            let is_manifest = relative == manifest;
            if self.bytes > PACK_SIZE.max && !is_manifest {
                continue;
            }
            let file = self.file(find::join(folder, &relative), relative, layer)?;
            if is_manifest && self.input.sources[file].text() == text {
                let placed = faults
                    .drain(..)
                    .map(|fault| Diagnostic { span: Span { file, ..fault.span }, ..fault });
                self.input.faults.extend(placed);
            }
        }
        Ok(layer)
    }

    /// The layer of an extended pack, or what is wrong with naming it at `span`.
    fn base(
        &mut self,
        folder: &Path,
        span: Span,
    ) -> Result<Result<LayerId, Diagnostic>, LoadError> {
        let invalid = |message| Ok(Err(Diagnostic::new(Code::InvalidExtends, span, message)));
        let (Ok(real), Ok(_)) =
            (self.files.real_path(folder), find::manifest_name(self.files, folder))
        else {
            return invalid(format!("there is no pack at `{}`", folder.display()));
        };
        if let Some(layer) = self.input.layers.iter().position(|loaded| loaded.real == real) {
            return Ok(Ok(LayerId(layer)));
        }
        if let Some(first) = self.waiting.iter().position(|waiting| *waiting == real) {
            let circle = self.waiting[first..].iter().chain([&real]);
            let names = circle
                .map(|path| path.file_name().unwrap_or_default().to_string_lossy())
                .collect::<Vec<_>>();
            return invalid(format!("packs extend one another in a circle: {}", names.join(" → ")));
        }
        if self.input.layers.len() + self.waiting.len() > EXTENDS_CHAIN.max {
            return Ok(Err(Diagnostic::past_limit(EXTENDS_CHAIN, span, "this pack")));
        }
        self.layer(folder, real).map(Ok)
    }

    /// Adds a file. One with a fault keeps only the text before it.
    fn file(
        &mut self,
        path: PathBuf,
        relative: String,
        layer: LayerId,
    ) -> Result<FileId, LoadError> {
        let bytes = read(self.files, &path)?;
        self.bytes += bytes.len();
        let nowhere = Span::default();
        let (text, fault) = if bytes.len() > FILE_SIZE.max {
            (
                String::new(),
                Some(Diagnostic::past_limit(FILE_SIZE, nowhere, "this file, in bytes,")),
            )
        } else if self.bytes > PACK_SIZE.max {
            (
                String::new(),
                Some(Diagnostic::past_limit(
                    PACK_SIZE,
                    nowhere,
                    "with this file the pack, in bytes,",
                )),
            )
        } else {
            match decode::decode(&bytes) {
                Ok(text) => (text, None),
                Err(before) => {
                    let span = Span::new(nowhere.file, before.len()..before.len());
                    let mut fault = Diagnostic::new(Code::Encoding, span, "this file is not UTF-8");
                    fault
                        .label("the next character is in another encoding")
                        .help("save the file as UTF-8");
                    (before, Some(fault))
                }
            }
        };
        let file = self.input.sources.add(SourceFile::new(path, relative, layer, text));
        self.input
            .faults
            .extend(fault.map(|fault| Diagnostic { span: Span { file, ..fault.span }, ..fault }));
        Ok(file)
    }
}

/// A file's bytes, up to one past the limit.
fn read(files: &dyn Files, path: &Path) -> Result<Vec<u8>, LoadError> {
    files.read(path, FILE_SIZE.max + 1).map_err(LoadError::at(path))
}

/// `base` seen from `folder`, without `..` where no link makes that another place.
fn base_folder(files: &dyn Files, folder: &Path, base: &str) -> PathBuf {
    let written = folder.join(base);
    let tidy = tidy(&written);
    if files.real_path(&tidy).ok() == files.real_path(&written).ok() { tidy } else { written }
}
