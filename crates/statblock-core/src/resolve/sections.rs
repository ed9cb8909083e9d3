//! Sorting the top-level keys of all files into the sections of the language and the pack's tables.

use super::gather::{Definition, Gatherer, Offspring};
use crate::diagnostic::{Code, Report};
use crate::load::Input;
use crate::model::UsedPack;
use crate::name::{self, KeyIndex};
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::{Kind, Node, Pair, keys};

/// The sections that no table can be named after, since they tell which tables there are.
pub const RESERVED_SECTIONS: [&str; 3] = ["pack", "table", "patch"];

/// What reaches a section of the language where a table has its name.
const BUILT_IN: &str = "builtin::";

/// Whether a top-level key names one of the [`RESERVED_SECTIONS`].
pub fn is_section(pair: &Pair<'_>, section: &str) -> bool {
    pair.key().strip_prefix(BUILT_IN).unwrap_or(pair.key()) == section
}

/// What all files have under one top-level key.
#[derive(Default)]
struct Section<'a> {
    defined: Vec<&'a Pair<'a>>,
    patched: Vec<&'a Pair<'a>>,
}

/// The top-level keys of all files.
pub struct Sections<'a> {
    input: &'a Input,
    /// The packs whose definitions no other may patch.
    pub uses: Vec<UsedPack>,
    list: Vec<Section<'a>>,
    /// A section of the language is here with [`BUILT_IN`] before its name.
    index: KeyIndex,
    /// The tables that have the name of a section.
    namesakes: Vec<&'a Pair<'a>>,
}

impl<'a> Sections<'a> {
    pub fn gather(input: &'a Input, documents: &'a [Node<'a>], report: &mut Report) -> Self {
        let mut namesakes = Vec::new();
        for tables in
            documents.iter().flat_map(Node::pairs).filter(|pair| is_section(pair, "table"))
        {
            namesakes.extend(tables.value.pairs().iter().filter(|table| {
                keys::FILE.get(table.key()).is_some() && !RESERVED_SECTIONS.contains(&table.key())
            }));
        }
        let mut sections = Self {
            input,
            uses: Vec::new(),
            list: Vec::new(),
            index: KeyIndex::default(),
            namesakes,
        };
        for pair in documents.iter().flat_map(Node::pairs) {
            if !is_section(pair, "patch") {
                sections.meant_by(pair).defined.push(pair);
                continue;
            }
            let patches = pair.value.expect_table("patches, like `[patch.const.name]`", report);
            for patch in patches.unwrap_or_default() {
                sections.meant_by(patch).patched.push(patch);
            }
        }
        sections
    }

    /// A pack's own table wins over the section of that name, in the packs that know the table.
    fn meant_by(&mut self, pair: &Pair<'_>) -> &mut Section<'a> {
        let is_own = self.namesakes.iter().any(|table| {
            table.key() == pair.key()
                && (self.input.layer(pair.span) == self.input.layer(table.span)
                    || self.input.inherits(pair.span, table.span))
        });
        if is_own || keys::FILE.get(pair.key()).is_none() {
            self.under(pair.key())
        } else {
            self.built_in(pair.key())
        }
    }

    fn built_in(&mut self, section: &str) -> &mut Section<'a> {
        self.under(&format!("{BUILT_IN}{section}"))
    }

    fn under(&mut self, key: &str) -> &mut Section<'a> {
        let position = self.index.get(key).unwrap_or(self.list.len());
        if position == self.list.len() {
            self.index.insert(key, position);
            self.list.push(Section::default());
        }
        &mut self.list[position]
    }

    /// Where a table's name is written as a top-level key, or under `patch`.
    pub fn places(&mut self, table: &str) -> Vec<Span> {
        let Section { defined, patched } = self.under(table);
        defined.iter().chain(&*patched).map(|pair| pair.span).collect()
    }

    /// Whether anything is defined in a section of the language.
    pub fn has(&mut self, section: &str) -> bool {
        !self.built_in(section).defined.is_empty()
    }

    /// Drops the patches of all but the types, which later packs' own entries may need.
    pub fn keep_patches_of_types_alone(&mut self) {
        let kept = ["alias", "enum", "struct", "table"]
            .map(|section| (section, std::mem::take(&mut self.built_in(section).patched)));
        self.list.iter_mut().for_each(|section| section.patched.clear());
        kept.into_iter().for_each(|(section, patches)| self.built_in(section).patched = patches);
    }

    /// Takes each `[pack]`.
    pub fn manifests(&mut self) -> Vec<&'a Pair<'a>> {
        std::mem::take(&mut self.built_in("pack").defined)
    }

    /// Takes the definitions in a section of the language, in order of their keys.
    pub fn take(&mut self, section: &str, report: &mut Report) -> Vec<Definition<'a>> {
        let found = std::mem::take(self.built_in(section));
        self.definitions(section, &found, &Offspring::default(), report)
    }

    /// Takes the entries and templates of a table, in order of their keys.
    pub fn take_entries(
        &mut self,
        table: &str,
        offspring: &Offspring<'a>,
        report: &mut Report,
    ) -> Vec<Definition<'a>> {
        let found = std::mem::take(self.under(table));
        self.definitions(table, &found, offspring, report)
    }

    fn definitions(
        &self,
        section: &str,
        found: &Section<'a>,
        offspring: &Offspring<'a>,
        report: &mut Report,
    ) -> Vec<Definition<'a>> {
        let mut defined = self.named(section, &found.defined, report);
        defined.extend(offspring.members.iter().map(|member| &member.definition));
        defined.compact_sort_by(|a, b| a.key().cmp(b.key()).then(a.span.file.cmp(&b.span.file)));
        let patches = self.named(&format!("patch.{section}"), &found.patched, report);
        Gatherer { input: self.input, uses: &self.uses, section, offspring }
            .definitions(defined, patches, report)
    }

    /// The pairs inside the tables at `parents`, in order of place.
    fn named(
        &self,
        section: &str,
        parents: &[&'a Pair<'a>],
        report: &mut Report,
    ) -> Vec<&'a Pair<'a>> {
        let mut pairs = Vec::new();
        for parent in parents {
            let expected = format!("named tables, like `[{section}.name]`");
            if let Some(inside) = parent.value.expect_table(&expected, report) {
                pairs.extend(inside);
                continue;
            }
            if let Kind::Array(elements) = &parent.value.kind
                && let Some(first) =
                    elements.first().filter(|first| matches!(first.kind, Kind::Table(_)))
            {
                self.advise_on_array(section, first, report);
            }
            parent.value.excuse(report);
        }
        pairs
    }

    /// Adds to the last fault how to write the `first` of an array of tables.
    fn advise_on_array(&self, section: &str, first: &Node<'_>, report: &mut Report) {
        let own_name = ["key", "id", "name"].iter().find_map(|key| match &first.get(key)?.kind {
            Kind::Str(text, _) => {
                Some(name::propose(text)).filter(|key| key.is_ascii() && !key.is_empty())
            }
            _ => None,
        });
        let Some(fault) = report.last() else { return };
        let header = format!("[{section}.{}]", own_name.as_deref().unwrap_or("NAME"));
        fault.help(format!("each has a key, which goes in its header: write `{header}`"));
        if own_name.is_some() && self.input.sources.text(first.span).starts_with("[[") {
            fault.replace(first.span, header);
        }
    }

    /// Reports the top-level keys that nothing took.
    pub fn reject_rest(self, tables: &[&str], report: &mut Report) {
        let mut rest = Vec::new();
        for section in &self.list {
            rest.extend_from_slice(&section.defined);
            rest.extend_from_slice(&section.patched);
        }
        // One may excuse another, which must not turn on the order of files.
        rest.compact_sort_by(|a, b| a.key().cmp(b.key()));
        for pair in rest {
            if !report.is_excused(pair.key()) {
                reject(pair, tables, report);
            }
            pair.value.excuse(report);
        }
    }
}

fn reject(pair: &Pair<'_>, tables: &[&str], report: &mut Report) {
    let key = pair.key();
    let message =
        format!("`{}` is not a declared table, or a section that can stand here", pair.written);
    let choices =
        tables.iter().copied().chain(keys::FILE.names(false)).filter(|choice| *choice != key);
    let meant = report.unknown(Code::UnknownKey, (key, pair.span), message, choices);
    let has_entries =
        pair.value.pairs().iter().any(|entry| matches!(entry.value.kind, Kind::Table(_)))
            || matches!(pair.value.kind, Kind::Array(_));
    if meant.is_none() && has_entries && name::key(key).is_some() && keys::FILE.get(key).is_none() {
        if let Some(fault) = report.last() {
            fault.help(format!(
                "declare the table under `[table.{key}.fields]`, with a line like `level = \"u8\"` for each field"
            ));
        }
        // The declaration mends every file that has such entries.
        report.excuse(key);
    }
}
