//! Finding packs and reading their files.

mod decode;
mod walk;

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::{fmt, io};

pub use walk::{MANIFEST, find_packs, manifest_name};

use crate::collect::CollectVec;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::limits::{EXTENDS_CHAIN, FILE_SIZE, PACK_SIZE, TOKENS};
use crate::sort;
use crate::source::{FileId, LayerId, SourceFile, Sources, Span};
use crate::syntax::{self, Kind, Node};

/// The text of one pack and of those that it extends.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The files, by pack and then by path.
    pub sources: Sources,
    /// The packs, bases first; the one that was asked for is last.
    pub layers: Vec<Layer>,
    /// What was wrong with the files as files.
    pub faults: Vec<Diagnostic>,
}

/// One pack's folder.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The folder, as the user would type it.
    pub folder: PathBuf,
    /// The packs that it extends, directly or not.
    pub bases: Vec<LayerId>,
}

impl Input {
    /// A pack of these paths and texts that is on no disk, and so extends nothing.
    pub fn in_memory(files: &[(&str, &str)]) -> Self {
        let mut input = Self {
            layers: vec![Layer { folder: ".".into(), bases: Vec::new() }],
            ..Self::default()
        };
        for (relative, text) in files {
            input.put(relative, text);
        }
        input
    }

    /// Puts `text` in place of the file at `relative` in the last pack, or adds it, in memory only.
    pub fn put(&mut self, relative: &str, text: &str) {
        let layer = LayerId(self.layers.len() - 1);
        let path = walk::join(&self.layers[layer.0].folder, relative);
        let file =
            SourceFile::new(path, relative.to_owned(), layer, decode::normalise(text.to_owned()));
        let old =
            self.sources.iter().find(|(_, old)| old.layer == layer && old.relative == relative);
        match old.map(|(id, _)| id) {
            Some(id) => {
                self.sources[id] = file;
                self.faults.retain(|fault| fault.span.file != id);
            }
            None => _ = self.sources.add(file),
        }
    }

    /// The trees of the `wanted` files that could be read. Their tokens are added to `tokens`.
    pub(crate) fn parse(
        &self,
        wanted: &dyn Fn(FileId) -> bool,
        tokens: &mut usize,
        report: &mut Report,
    ) -> Vec<Node<'_>> {
        for fault in &self.faults {
            report.push(fault.clone());
            report.excuse_all();
        }
        let is_whole = |id| {
            !self.faults.iter().any(|fault| fault.span.file == id && fault.code == Code::Encoding)
        };
        let (mut allowance, mut documents) = (TOKENS.max - *tokens, Vec::new());
        for (id, file) in self.sources.iter() {
            if wanted(id) && is_whole(id) {
                documents.push(syntax::parse_within(file.text(), id, &mut allowance, report));
            }
        }
        *tokens = TOKENS.max - allowance;
        documents
    }

    /// The pack that a span lies in.
    pub fn layer(&self, span: Span) -> LayerId {
        self.sources[span.file].layer
    }

    /// Whether the pack that `later` lies in extends the one that `earlier` lies in.
    pub fn inherits(&self, later: Span, earlier: Span) -> bool {
        self.layers[self.layer(later).0].bases.contains(&self.layer(earlier))
    }
}

/// A path that can't be read, or that holds no pack.
#[derive(Debug)]
pub struct LoadError {
    /// The path.
    pub path: PathBuf,
    /// What went wrong.
    pub cause: io::Error,
}

impl LoadError {
    fn new(path: &Path, cause: &str) -> Self {
        Self::at(path)(io::Error::other(cause))
    }

    fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { path: path.to_owned(), cause }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "can't read `{}`: {}", self.path.display(), self.cause)
    }
}

impl std::error::Error for LoadError {}

/// Reads the pack in `folder` and those that it extends.
pub fn load(folder: &Path) -> Result<Input, LoadError> {
    let mut loader = Loader::default();
    loader.layer(folder, folder.canonicalize().map_err(LoadError::at(folder))?)?;
    Ok(loader.input)
}

#[derive(Default)]
struct Loader {
    input: Input,
    /// The real path of each layer.
    loaded: Vec<PathBuf>,
    /// The real paths of the packs that wait for their bases.
    waiting: Vec<PathBuf>,
    bytes: usize,
}

impl Loader {
    fn layer(&mut self, folder: &Path, real: PathBuf) -> Result<LayerId, LoadError> {
        let manifest = walk::manifest_name(folder)?;
        let (mut bases, mut faults) = (Vec::new(), Vec::new());
        self.waiting.push(real);
        let text = decode::decode(read(&folder.join(&manifest))?).unwrap_or_default();
        for (base, span) in extends(&text) {
            match self.base(&base_folder(folder, &base), span)? {
                Ok(base) => {
                    bases.extend(self.input.layers[base.0].bases.iter().copied().chain([base]))
                }
                Err(fault) => faults.push(fault),
            }
        }
        sort::ascending(&mut bases);
        bases.dedup();
        self.loaded.extend(self.waiting.pop());

        let layer = LayerId(self.input.layers.len());
        self.input.layers.push(Layer { folder: folder.to_owned(), bases });
        for relative in walk::pack_files(folder)? {
            let is_manifest = relative == manifest;
            if self.bytes > PACK_SIZE.max && !is_manifest {
                continue;
            }
            let file = self.file(walk::join(folder, &relative), relative, layer)?;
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
        let (Ok(real), Ok(_)) = (folder.canonicalize(), walk::manifest_name(folder)) else {
            return invalid(format!("there is no pack at `{}`", folder.display()));
        };
        if let Some(layer) = self.loaded.iter().position(|loaded| *loaded == real) {
            return Ok(Ok(LayerId(layer)));
        }
        if let Some(first) = self.waiting.iter().position(|waiting| *waiting == real) {
            let circle = self.waiting[first..].iter().chain([&real]);
            let names = circle
                .map(|path| path.file_name().unwrap_or_default().to_string_lossy())
                .collect_vec();
            return invalid(format!("packs extend one another in a circle: {}", names.join(" → ")));
        }
        if self.loaded.len() + self.waiting.len() > EXTENDS_CHAIN.max {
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
        let bytes = read(&path)?;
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
            match decode::decode(bytes) {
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
fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    let metadata = path.metadata().map_err(LoadError::at(path))?;
    // Opening a named pipe would wait for ever.
    if !metadata.is_file() {
        return Err(LoadError::new(path, "it is not a regular file"));
    }
    let most = FILE_SIZE.max as u64 + 1;
    let mut bytes = Vec::with_capacity(metadata.len().min(most) as usize + 1);
    File::open(path)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
        .map_err(LoadError::at(path))?;
    Ok(bytes)
}

/// The canonical name that a manifest gives its pack, without compiling it.
pub fn declared_name(manifest: &str, file: FileId) -> Option<(String, Span)> {
    let root = syntax::parse(manifest, file, &mut Report::default());
    let node = root.get("pack")?.get("name")?;
    let Kind::Str(name, _) = &node.kind else { return None };
    Some((crate::name::canonical(name).into_owned(), node.span))
}

/// The paths in a manifest's `extends`. Faults in the manifest are left for the resolver.
fn extends(manifest: &str) -> Vec<(String, Span)> {
    if !manifest.to_ascii_lowercase().contains("extends") {
        return Vec::new();
    }
    let root = syntax::parse(manifest, FileId::default(), &mut Report::default());
    let paths = root
        .get("pack")
        .and_then(|pack| pack.get("extends"))
        .map_or(&[][..], syntax::Node::one_or_many);
    let path = |node: &syntax::Node<'_>| match &node.kind {
        Kind::Str(path, _) => Some((path.replace('\\', "/"), node.span)),
        _ => None,
    };
    paths.iter().filter_map(path).collect_vec()
}

/// `base` seen from `folder`, without `..` where no link makes that another place.
fn base_folder(folder: &Path, base: &str) -> PathBuf {
    let written = folder.join(base);
    let mut tidy = PathBuf::new();
    for part in written.components() {
        match part {
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            Component::CurDir => {}
            _ => tidy.push(part),
        }
    }
    if tidy.canonicalize().ok() == written.canonicalize().ok() { tidy } else { written }
}
