//! Reading a pack after those that it extends.

use std::path::{Path, PathBuf};

use super::extras::Extras;
use super::fence::Fenced;
use super::files::base_folder;
use super::manifest::{Base, declared_name, extends};
use super::shelf::{Shelf, Shelved, manifest_text};
use super::{Conflicts, Files, Input, Layer, LoadError, MANIFEST, decode, find};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::{EXTENDS_CHAIN, FILE_SIZE, PACK_SIZE};
use crate::model::Use;
use crate::sort::CompactSort;
use crate::source::{FileId, LayerId, SourceFile, Span};

/// Reads the pack in `folder` and those that it extends by path.
///
/// # Errors
/// If there is no pack there, or a file can't be read.
pub fn load(files: &dyn Files, folder: &Path) -> Result<Input, LoadError> {
    load_with(files, folder, &[])
}

/// [`load`], where a pack that is extended by name may be at or below any of `bases`.
///
/// # Errors
/// If there is no pack there, or a file can't be read.
pub fn load_with(files: &dyn Files, folder: &Path, bases: &[PathBuf]) -> Result<Input, LoadError> {
    load_from(files, folder, &Shelf::below(bases.iter().map(PathBuf::as_path)))
}

/// Reads the pack at `path`, or else each of those below it.
///
/// # Errors
/// If there is none, or a file can't be read.
pub fn load_all(files: &dyn Files, path: &Path) -> Result<Vec<Input>, LoadError> {
    load_all_with(files, path, &[])
}

/// [`load_all`], where a pack that is extended by name may also be at or below any of `bases`.
///
/// # Errors
/// If there is none, or a file can't be read.
pub fn load_all_with(
    files: &dyn Files,
    path: &Path,
    bases: &[PathBuf],
) -> Result<Vec<Input>, LoadError> {
    let shelf = Shelf::below(bases.iter().map(PathBuf::as_path).chain([path]));
    find::find_packs(files, path)?.iter().map(|folder| load_from(files, folder, &shelf)).collect()
}

/// Reads the mods in `folders` on top of `base`: in that order, but each after those that it
/// extends. A mod reads nothing outside its own folder.
///
/// # Errors
/// If a folder holds no pack, or a file can't be read.
pub fn load_mods(
    files: &dyn Files,
    base: Input,
    folders: &[PathBuf],
    conflicts: Conflicts,
) -> Result<Input, LoadError> {
    let mods = folders.iter().map(|folder| Shelved::new(files, folder, true));
    let shelf = Shelf::Mods(mods.collect::<Result<_, _>>()?);
    let own_layers = base.layers.len();
    let mut loader = Loader::new(
        files,
        &shelf,
        Input { conflicts, first_mod: Some(LayerId(own_layers)), ..base },
    );
    for Shelved { folder, real, .. } in shelf.packs(files)? {
        if loader.input.layers.len() > EXTENDS_CHAIN.max {
            let cause = format!("it is past the limit of {} packs", EXTENDS_CHAIN.max);
            return Err(LoadError::new(folder, &cause));
        }
        if loader.input.layers.iter().all(|layer| layer.real != *real) {
            loader.layer(folder, real.clone(), Some(real))?;
        }
    }
    loader.refuse_strays(own_layers);
    Extras { files, first: LayerId(own_layers), are_mods: true }.add_to(&mut loader.input)?;
    Ok(loader.input)
}

fn load_from(files: &dyn Files, folder: &Path, shelf: &Shelf<'_>) -> Result<Input, LoadError> {
    let mut loader = Loader::new(files, shelf, Input::default());
    loader.layer(folder, files.real_path(folder).map_err(LoadError::at(folder))?, None)?;
    Extras { files, first: LayerId(0), are_mods: false }.add_to(&mut loader.input)?;
    Ok(loader.input)
}

/// The layer of an extended pack, or what is wrong with naming it.
type Found = Result<Result<LayerId, Diagnostic>, LoadError>;

struct Loader<'f> {
    files: &'f dyn Files,
    shelf: &'f Shelf<'f>,
    input: Input,

    /// The real paths of the packs that wait for their bases.
    waiting: Vec<PathBuf>,
    bytes: usize,
}

impl<'f> Loader<'f> {
    fn new(files: &'f dyn Files, shelf: &'f Shelf<'f>, input: Input) -> Self {
        let bytes = input.sources.iter().map(|(_, file)| file.text().len()).sum();
        Self { files, shelf, input, waiting: Vec::new(), bytes }
    }

    /// Reads a pack, and nothing outside `fence` but the packs that it extends by name.
    fn layer(
        &mut self,
        folder: &Path,
        real: PathBuf,
        fence: Option<&Path>,
    ) -> Result<LayerId, LoadError> {
        let files = &Fenced { files: self.files, folder: fence };
        let manifest = find::manifest_name(files, folder)?;
        let (mut bases, mut used, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        self.waiting.push(real.clone());
        let text = manifest_text(files, folder)?;
        let place_of = |path: &str| {
            let expected = base_folder(files, folder, path);
            files.moved_pack(&expected).unwrap_or(expected)
        };
        for (base, span) in extends(&text) {
            let found = match base {
                Base::Path(path) => self.base(&place_of(&path), span, fence)?,
                Base::Used(path) => {
                    let place = place_of(&path);
                    let mut found = self.base(&place, span, fence)?;
                    if let Err(fault) = &mut found
                        && fence.is_none()
                        && files.real_path(&place).is_err()
                    {
                        fault.help("if this crate is packaged, the crate that has the pack needs a `links` key in its Cargo.toml");
                    }
                    found.inspect(|&pack| used.push((span.start, pack)))
                }
                Base::Named(name) => self.named(&name, span)?,
            };
            match found {
                Ok(base) if bases.contains(&base) => {}
                Ok(base) => {
                    bases.extend(self.input.layers[base.0].bases.iter().copied().chain([base]))
                }
                Err(fault) => faults.push(fault),
            }
        }
        bases.compact_sort();
        bases.dedup();
        self.waiting.pop();

        let layer = LayerId(self.input.layers.len());
        let uses = used.into_iter().map(|(offset, pack)| Use { by: layer, offset, pack });
        self.input.uses.extend(uses);
        let name = declared_name(&text);
        self.input.layers.push(Layer { name, folder: folder.to_owned(), real, bases });
        for relative in find::pack_files(files, folder)? {
            let is_manifest = relative == manifest;
            if self.bytes > PACK_SIZE.max && !is_manifest {
                continue;
            }
            let file = self.file(files, find::join(folder, &relative), relative, layer)?;
            if is_manifest && self.input.sources[file].text() == text {
                let placed = faults
                    .drain(..)
                    .map(|fault| Diagnostic { span: Span { file, ..fault.span }, ..fault });
                self.input.faults.extend(placed);
            }
        }
        Ok(layer)
    }

    /// The pack that is called `name` at `span`.
    fn named(&mut self, name: &str, span: Span) -> Found {
        if let Some(layer) = self.input.layer_named(name) {
            return Ok(Ok(layer));
        }
        let (packs, is_mod) = (self.shelf.packs(self.files)?, self.shelf.has_mods());
        let mut found = packs.iter().filter(|pack| pack.name.as_deref() == Some(name));
        let fault = |message: String| Diagnostic::new(Code::InvalidExtends, span, message);
        match (found.next(), found.next()) {
            (Some(pack), None) => self.base(&pack.folder, span, is_mod.then_some(&pack.real)),
            (Some(one), Some(other)) => {
                let (one, other) = (one.folder.display(), other.folder.display());
                Ok(Err(fault(format!("`{one}` and `{other}` are both named `{name}`"))))
            }
            (None, _) => {
                let mut fault = fault(format!("there is no pack named `{name}`"));
                match self.input.layers.first().and_then(|game| game.name.as_ref()) {
                    Some(game) if is_mod => fault.help(format!(
                        "name the game, which is `{game}`, or a mod that is loaded with this one"
                    )),
                    _ => fault.help(
                        "put it below the same path, name its folder with `--base DIR`, \
                        or in an editor add that to the workspace",
                    ),
                };
                Ok(Err(fault))
            }
        }
    }

    /// The pack in `folder`, which is named at `span`.
    fn base(&mut self, folder: &Path, span: Span, fence: Option<&Path>) -> Found {
        let fault = |message| Diagnostic::new(Code::InvalidExtends, span, message);
        let files = &Fenced { files: self.files, folder: fence };
        let (Ok(real), Ok(_)) = (files.real_path(folder), find::manifest_name(files, folder))
        else {
            let mut fault = fault(format!("there is no pack at `{}`", folder.display()));
            if fence.is_some() {
                fault.message += " inside this mod's folder";
                fault.help("a mod names other packs like `extends = { pack = \"name\" }`");
            }
            return Ok(Err(fault));
        };
        if let Some(layer) = self.input.layers.iter().position(|loaded| loaded.real == real) {
            return Ok(Ok(LayerId(layer)));
        }
        if let Some(first) = self.waiting.iter().position(|waiting| *waiting == real) {
            let circle = self.waiting[first..].iter().chain([&real]);
            let names = circle
                .map(|path| path.file_name().unwrap_or_default().to_string_lossy())
                .collect::<Vec<_>>();
            let names = names.join(" → ");
            return Ok(Err(fault(format!("packs extend one another in a circle: {names}"))));
        }
        if self.input.layers.len() + self.waiting.len() > EXTENDS_CHAIN.max {
            return Ok(Err(Diagnostic::past_limit(EXTENDS_CHAIN, span, "this pack")));
        }
        self.layer(folder, real, fence).map(Ok)
    }

    /// Reports each mod that has another pack's name or extends nothing. The game has `own` layers.
    fn refuse_strays(&mut self, own: usize) {
        let Input { sources, layers, faults, .. } = &mut self.input;
        for (id, file) in sources.iter().filter(|(_, file)| file.layer.0 >= own) {
            let layer = &layers[file.layer.0];
            if !file.relative.eq_ignore_ascii_case(MANIFEST)
                || faults.iter().any(|fault| fault.span.file == id)
            {
                continue;
            }
            let (Some(name), span) = (&layer.name, Span::new(id, 0..0)) else { continue };
            if let Some(twin) =
                layers[..file.layer.0].iter().find(|earlier| earlier.name == layer.name)
            {
                let message = format!("two packs are named `{name}`");
                let fault = faults.push_mut(Diagnostic::new(Code::Duplicate, span, message));
                fault.note(format!("the other is `{}`", twin.folder.display()));
            } else if layer.bases.is_empty() && extends(file.text()).is_empty() {
                let game = layers[own - 1].name.as_deref().unwrap_or_default();
                let message = format!("the mod `{name}` doesn't say what it extends");
                let fault = faults.push_mut(Diagnostic::new(Code::InvalidExtends, span, message));
                fault.help(format!("add `extends = {{ pack = \"{game}\" }}` to `[pack]`"));
            }
        }
    }

    /// Adds a file. One with a fault keeps only the text before it.
    fn file(
        &mut self,
        files: &dyn Files,
        path: PathBuf,
        relative: String,
        layer: LayerId,
    ) -> Result<FileId, LoadError> {
        let bytes = files.read(&path, FILE_SIZE.max + 1).map_err(LoadError::at(&path))?;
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
        } else if decode::starts_with_zero(&bytes) {
            let message = "this file seems to be UTF-16 without a byte order mark";
            let mut fault = Diagnostic::new(Code::Encoding, nowhere, message);
            fault.help("save the file as UTF-8");
            (String::new(), Some(fault))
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
