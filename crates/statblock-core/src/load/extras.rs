//! What a pack reads besides its TOML: its translations, and the names of its assets.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::catalog::{Catalog, LOCALES};
use super::fence::Fenced;
use super::files::{base_folder, tidy};
use super::{Files, Input, Item, Layer, LoadError, MANIFEST, decode};
use crate::diagnostic::{Diagnostic, Report};
use crate::limits::{ASSETS, FILE_SIZE, PACK_SIZE};
use crate::model::AssetFolder;
use crate::sort::CompactSort;
use crate::source::{FileId, LayerId, SourceFile, Span};
use crate::syntax::{self, Kind, Node};

/// Whether a file may have `key = …`. Few do, and the rest needn't be parsed twice.
fn may_set(text: &str, key: &str) -> bool {
    let text = text.to_lowercase();
    let is_set = |(at, _): (usize, &str)| {
        text[at + key.len()..].trim_start_matches([' ', '\t', '"', '\'']).starts_with('=')
    };
    // `contains` is by far the quicker search.
    text.contains(key) && text.match_indices(key).any(is_set)
}

fn parse(file: &SourceFile, id: FileId) -> Node<'_> {
    syntax::parse(file.text(), id, &mut Report::default())
}

/// Reads them for the layers from `first` on.
pub(super) struct Extras<'f> {
    pub files: &'f dyn Files,
    pub first: LayerId,
    /// Whether each is kept to its own folder.
    pub are_mods: bool,
}

impl Extras<'_> {
    pub fn add_to(&self, input: &mut Input) -> Result<(), LoadError> {
        add_assets(self, input);
        add_catalogs(self, input)
    }

    fn layers<'l>(
        &'l self,
        all: &'l [Layer],
    ) -> impl Iterator<Item = (LayerId, &'l Layer, Fenced<'l>)> {
        all.iter().enumerate().skip(self.first.0).map(|(id, layer)| {
            (
                LayerId(id),
                layer,
                Fenced { files: self.files, folder: self.are_mods.then_some(&layer.real) },
            )
        })
    }
}

/// Adds the translations, if any pack lists `locales`.
fn add_catalogs(extras: &Extras<'_>, input: &mut Input) -> Result<(), LoadError> {
    let is_manifest = |file: &SourceFile| file.relative.eq_ignore_ascii_case(MANIFEST);
    if !input.sources.iter().any(|(_, file)| is_manifest(file) && may_set(file.text(), LOCALES)) {
        return Ok(());
    }
    let mut room = PACK_SIZE.max;
    for (layer, own, files) in extras.layers(&input.layers) {
        let mut items = files.list(&own.folder.join(LOCALES)).unwrap_or_default();
        items.compact_sort();
        for name in
            items.iter().filter(|item| !item.is_folder).filter_map(|file| file.name.to_str())
        {
            if name.starts_with('.') || !name.to_ascii_lowercase().ends_with(".po") {
                continue;
            }
            let relative = format!("{LOCALES}/{name}");
            let (path, most) = (super::find::join(&own.folder, &relative), room.min(FILE_SIZE.max));
            let bytes = files.read(&path, most + 1).map_err(LoadError::at(&path))?;
            room = room.saturating_sub(bytes.len());
            let is_unreadable = bytes.len() > most || decode::starts_with_zero(&bytes);
            let text = if is_unreadable { Err(String::new()) } else { decode(&bytes) };
            let is_whole = text.is_ok();
            let (Ok(text) | Err(text)) = text;
            input
                .catalogs
                .push(Catalog { file: SourceFile::new(path, relative, layer, text), is_whole });
        }
    }
    Ok(())
}

/// The elements of an array, or those that an edit of one adds.
fn listed<'n>(list: &'n Node<'n>) -> &'n [Node<'n>] {
    match &list.get("add").unwrap_or(list).kind {
        Kind::Array(elements) => elements,
        _ => &[],
    }
}

/// Lists each folder that an `under` names, and the folder of that name in each later pack.
fn add_assets(extras: &Extras<'_>, input: &mut Input) {
    let mut found: Vec<(String, Span)> = Vec::new();
    for (id, file) in input.sources.iter().filter(|(_, file)| may_set(file.text(), "under")) {
        let root = parse(file, id);
        for section in [Some(&root), root.get("patch")].into_iter().flatten() {
            let all = |key: &str| {
                section.get(key).map_or(&[][..], Node::pairs).iter().map(|pair| &pair.value)
            };
            let variants = all("enum").filter_map(|def| def.get("values")).flat_map(listed);
            let records = all("table").chain(all("struct")).chain(variants);
            let fields = records.filter_map(|record| record.get("fields"));
            let declarations = fields
                .flat_map(Node::pairs)
                .map(|field| &field.value)
                .chain(all("const"))
                .chain(all("alias"));
            found.extend(declarations.filter_map(|def| def.get("under")).filter_map(|node| {
                match &node.kind {
                    Kind::Str(under, _) => Some((under.to_string(), node.span)),
                    _ => None,
                }
            }));
        }
    }
    let (mut room, mut seen) = (ASSETS.max, HashSet::new());
    for (under, span) in found {
        let home = input.layer(span);
        if !seen.insert((home, under.clone())) {
            continue;
        }
        let written = tidy(Path::new(&under.replace('\\', "/")));
        let mut folders = Vec::new();
        for (layer, own, files) in extras.layers(&input.layers) {
            let path = match written.file_name() {
                _ if layer == home => base_folder(&files, &own.folder, &written),
                Some(name) if own.bases.contains(&home) => own.folder.join(name),
                _ => continue,
            };
            let listed = list(&files, &path, &mut room);
            folders.extend(listed.map(|found| AssetFolder { layer, path, files: Arc::new(found) }));
        }
        if room == 0 {
            return input.faults.push(Diagnostic::past_limit(
                ASSETS,
                span,
                "with this folder, the pack",
            ));
        }
        input.assets.entry((home, under)).or_default().extend(folders);
    }
}

/// The files below a folder, but for hidden ones and those that a link leads out of it to.
fn list(files: &dyn Files, root: &Path, room: &mut usize) -> Option<BTreeSet<String>> {
    let real_root = files.real_path(root).ok()?;
    let (mut found, mut seen) = (BTreeSet::new(), HashSet::from([real_root.clone()]));
    let mut pending = vec![(String::new(), files.list(root).ok()?)];
    while let Some((folder, mut items)) = pending.pop() {
        items.compact_sort();
        for Item { name, is_folder } in items {
            *room = room.checked_sub(1)?;
            let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else { continue };
            let relative = format!("{folder}{name}");
            let path = root.join(&relative);
            let Some(real) =
                files.real_path(&path).ok().filter(|real| real.starts_with(&real_root))
            else {
                continue;
            };
            if !is_folder {
                found.insert(relative);
            } else if seen.insert(real) {
                pending.push((relative + "/", files.list(&path).unwrap_or_default()));
            }
        }
    }
    Some(found)
}
