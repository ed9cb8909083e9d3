//! Where the entries of one table are defined and patched.

use std::collections::HashMap;

use statblock_core::load::Input;
use statblock_core::name::canonical;
use statblock_core::source::{FileId, LayerId};

use statblock_edit::{Document, Literal, Node};

/// Whether a definition makes an entry or changes an inherited one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Entry,
    Patch,
}

/// An entry's table of TOML, or that of one of its patches.
pub struct Definition<'a> {
    pub kind: Kind,
    pub file: FileId,
    layer: LayerId,
    /// Whether it is in the pack that is imported into.
    pub is_own: bool,
    /// The table that holds it, and its key there as written.
    pub parent: (&'a Node, &'a str),
    pub node: &'a Node,
    /// Its keys that are not spelled canonically, by the canonical spelling.
    respelled: HashMap<String, &'a str>,
    /// The paths in its `unset`, by the field that they start with.
    pub unset: HashMap<String, Vec<String>>,
}

/// A table that holds definitions, in the pack that is imported into.
pub struct Holder {
    pub kind: Kind,
    pub file: FileId,
    /// Its key as that file spells it.
    pub path: Vec<String>,
}

/// The definitions of a table's entries and templates.
#[derive(Default)]
pub struct Written<'a> {
    definitions: HashMap<String, Vec<Definition<'a>>>,
    pub holders: Vec<Holder>,
    /// The files where an inline table leaves no room for another header.
    pub closed: Vec<(Kind, FileId)>,
}

fn named<'a>(node: &'a Node, key: &str) -> impl Iterator<Item = (&'a str, &'a Node)> {
    node.pairs().filter(move |(name, _)| canonical(name) == key)
}

fn respelled(node: &Node) -> HashMap<String, &str> {
    let names = node.pairs().map(|(name, _)| (canonical(name), name));
    names.filter(|(key, name)| key != name).map(|(key, name)| (key.into_owned(), name)).collect()
}

fn unset(node: &Node) -> HashMap<String, Vec<String>> {
    let mut paths: HashMap<String, Vec<String>> = HashMap::new();
    for path in node.get("unset").map(|(_, paths)| paths.literal()).iter().flat_map(Literal::texts)
    {
        let field = canonical(path.split('.').next().unwrap_or(path));
        paths.entry(field.into_owned()).or_default().push(path.to_owned());
    }
    paths
}

impl<'a> Written<'a> {
    /// Looks through `documents`, which are the files of `input`.
    pub fn find(input: &Input, documents: &'a [Document], table: &str) -> Self {
        let mut written = Self::default();
        for ((file, source), document) in input.sources.iter().zip(documents) {
            let is_own = source.layer.0 + 1 == input.layers.len();
            let mut holders: Vec<_> = named(&document.root, table)
                .map(|(name, node)| (Kind::Entry, vec![name], node))
                .collect();
            for (patch, patches) in named(&document.root, "patch") {
                written.closed.extend(patches.is_inline().then_some((Kind::Patch, file)));
                holders.extend(
                    named(patches, table)
                        .map(|(name, node)| (Kind::Patch, vec![patch, name], node)),
                );
            }
            for (kind, path, holder) in holders {
                written.closed.extend(holder.is_inline().then_some((kind, file)));
                let path = path.into_iter().map(str::to_owned).collect();
                written.holders.extend(is_own.then_some(Holder { kind, file, path }));
                for (name, node) in holder.pairs() {
                    let (layer, parent) = (source.layer, (holder, name));
                    let (respelled, unset) = (respelled(node), unset(node));
                    let definition =
                        Definition { kind, file, layer, is_own, parent, node, respelled, unset };
                    written.definitions.entry(canonical(name).into()).or_default().push(definition);
                }
            }
        }
        for definitions in written.definitions.values_mut() {
            definitions.sort_by_key(|definition| (definition.kind, definition.layer));
        }
        written
    }

    /// The definitions of an entry in the order that they act, if it has any.
    pub fn get(&self, key: &str) -> Option<&[Definition<'a>]> {
        self.definitions.get(key).map(Vec::as_slice)
    }
}

impl<'a> Definition<'a> {
    /// What it has under a canonical key, and how it spells that.
    pub fn get(&self, key: &str) -> Option<(&'a str, &'a Node)> {
        let name = self.respelled.get(key).copied().unwrap_or(key);
        self.node.get_exact(name)
    }
}
