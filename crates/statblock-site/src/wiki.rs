//! What everything in a pack is called, and where its page is.

use std::collections::HashMap;

use statblock_core::model::{
    EnumId, Owner, Pack, Rule, RuleId, RulePart, Struct, StructId, Table, TableId, Type, Value,
};
use statblock_core::source::Span;

use super::Medium;
use super::address::{Address, Folder};
use super::phrase::Phrase;
use super::prose::shortened;

/// The longest title, in characters. A title is repeated in every link to its entry.
const TITLE_LENGTH: usize = 120;

/// A pack with the names and addresses of its parts.
pub struct Wiki<'p> {
    pub pack: &'p Pack,
    /// The pack's name for readers.
    pub name: String,
    pub medium: Medium,
    /// The folder of all its pages.
    pub home: Folder,
    tables: Vec<Listing>,
}

struct Listing {
    /// The field that names the entries.
    name_field: Option<usize>,
    titles: Vec<String>,
    /// The entries in order of title.
    order: Vec<usize>,
    /// Each entry's position in `order`.
    places: Vec<usize>,
}

/// A kind of definition other than a table, which has a folder and a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Rules,
    Enums,
    Structs,
    Constants,
    Checks,
}

impl Section {
    pub const ALL: [Self; 5] =
        [Self::Rules, Self::Enums, Self::Structs, Self::Constants, Self::Checks];

    /// Its word in the language, which no table can be called.
    fn keyword(self) -> &'static str {
        ["rule", "enum", "struct", "const", "check"][self as usize]
    }

    pub fn noun(self) -> &'static str {
        ["rule", "enum", "struct", "constant", "check"][self as usize]
    }

    pub fn title(self) -> String {
        format!("{}s", self.noun())
    }

    pub fn len(self, pack: &Pack) -> usize {
        match self {
            Self::Rules => pack.callable_rules().count(),
            Self::Enums => pack.enums.len(),
            Self::Structs => {
                pack.structs.iter().filter(|declared| declared.inline_in.is_none()).count()
            }
            Self::Constants => pack.consts.len(),
            Self::Checks => pack.checks.len(),
        }
    }
}

/// A key as words.
pub fn words(key: &str) -> String {
    key.replace('_', " ")
}

/// What readers call a parameter. The `self` of an entry's rule goes by the name of its table.
pub fn param_name(pack: &Pack, rule: &Rule, param: usize) -> String {
    match &rule.owner {
        Some(owner) if param == 0 => words(&pack[owner.table].key),
        _ => words(&rule.locals[param].key),
    }
}

/// The name and type of each parameter.
pub fn param_labels<'p>(pack: &Pack, rule: &'p Rule) -> Vec<(String, &'p Type)> {
    (0..rule.params.len()).map(|at| (param_name(pack, rule, at), &rule.locals[at].ty)).collect()
}

impl<'p> Wiki<'p> {
    pub fn new(pack: &'p Pack, medium: Medium) -> Self {
        let tables = pack.tables.iter().map(Listing::new).collect();
        Self {
            pack,
            name: spelled_name(pack),
            medium,
            home: Folder::root().folder(&pack.name),
            tables,
        }
    }

    pub fn tables(&self) -> impl Iterator<Item = (TableId, &'p Table)> + use<'p> {
        self.pack.tables.iter().enumerate().map(|(id, table)| (TableId(id), table))
    }

    /// The rules that have pages. The body of an entry is on the page of that entry.
    pub fn rules(&self) -> impl Iterator<Item = (RuleId, &'p Rule)> + use<'p> {
        self.pack.callable_rules()
    }

    /// The structs that have pages. The named fields of an enum's value are on the page of that enum.
    pub fn structs(&self) -> impl Iterator<Item = (StructId, &'p Struct)> + use<'p> {
        (0..)
            .map(StructId)
            .zip(&self.pack.structs)
            .filter(|(_, declared)| declared.inline_in.is_none())
    }

    /// The field that gives a table's entries their titles.
    pub fn name_field(&self, table: TableId) -> Option<usize> {
        self.tables[table.0].name_field
    }

    pub fn title(&self, table: TableId, entry: usize) -> &str {
        &self.tables[table.0].titles[entry]
    }

    /// A table's entries in order of title.
    pub fn order(&self, table: TableId) -> &[usize] {
        &self.tables[table.0].order
    }

    /// An entry's position in [`Self::order`].
    pub fn place(&self, table: TableId, entry: usize) -> usize {
        self.tables[table.0].places[entry]
    }

    pub fn section(&self, section: Section) -> Folder {
        self.home.folder(section.keyword())
    }

    pub fn table_folder(&self, table: TableId) -> Folder {
        self.home.folder(&self.pack[table].key)
    }

    pub fn entry_page(&self, table: TableId, entry: usize) -> Address {
        self.table_folder(table).page(&self.pack[table].entries[entry].key)
    }

    /// The page that describes a table's fields.
    pub fn fields_page(&self, table: TableId) -> Address {
        self.table_folder(table).file("table-fields.html")
    }

    pub fn rule_page(&self, rule: RuleId) -> Address {
        let signed = self.pack.rule_field(rule).map_or(rule, |field| field.rule);
        // No key has a hyphen, and a dot would be taken for the start of an extension.
        self.section(Section::Rules).page(&self.pack[signed].key.replace('.', "-"))
    }

    /// The served page for any expression.
    pub fn ask_page(&self) -> Address {
        self.home.file("ask.html")
    }

    pub fn enum_page(&self, id: EnumId) -> Address {
        self.section(Section::Enums).page(&self.pack[id].key)
    }

    pub fn struct_page(&self, id: StructId) -> Address {
        let declared = &self.pack[id];
        match (declared.inline_in, declared.key.split_once('.')) {
            (Some(owner), Some((_, variant))) => self.enum_page(owner).part(variant),
            _ => self.section(Section::Structs).page(&declared.key),
        }
    }

    pub fn section_link(&self, section: Section) -> Phrase {
        Phrase::link(section.title(), self.section(section).index())
    }

    pub fn table_link(&self, table: TableId) -> Phrase {
        Phrase::link(words(&self.pack[table].key), self.table_folder(table).index())
    }

    pub fn entry_link(&self, table: TableId, entry: usize) -> Phrase {
        Phrase::link(self.title(table, entry), self.entry_page(table, entry))
    }

    pub fn rule_link(&self, rule: RuleId) -> Phrase {
        let (pack, page) = (self.pack, self.rule_page(rule));
        match &pack[rule].owner {
            Some(Owner { table, field, part: RulePart::BodyOf(holder), entries, .. })
                if let Some(entry) =
                    pack[*table].index.get(holder).or(entries.first().copied()) =>
            {
                let field = words(&pack[*table].rules[*field].key);
                Phrase::link(
                    format!("{}’s {field}", self.title(*table, entry)),
                    self.entry_page(*table, entry),
                )
            }
            _ => Phrase::link(self.rule_title(rule), page),
        }
    }

    /// A rule's name in words, like `starting inventory`, or `monster loot` for a rule of entries.
    pub fn rule_title(&self, rule: RuleId) -> String {
        let signed = self.pack.rule_field(rule).map_or(rule, |field| field.rule);
        words(&self.pack[signed].key).replace('.', " ")
    }

    /// The file that holds `span`. A line number would rewrite a page for every edit above it.
    pub fn file_of(&self, span: Span) -> String {
        let file = &self.pack.sources[span.file];
        match &self.pack.layers[..] {
            [_] => file.relative.clone(),
            layers => format!("{}: {}", layers[file.layer.0], file.relative),
        }
    }
}

/// A pack's name as its own doc spells it, like "NetHack" for `nethack`, if that has capitals.
fn spelled_name(pack: &Pack) -> String {
    let (name, doc) = (words(&pack.name), pack.about.doc.as_deref().unwrap_or_default());
    let is_edge = |c: Option<char>| c.is_none_or(|c| !c.is_alphanumeric());
    let mut spellings = doc.char_indices().filter_map(|(start, _)| {
        let (before, after) = (&doc[..start], doc.get(start + name.len()..)?);
        (is_edge(before.chars().next_back()) && is_edge(after.chars().next()))
            .then(|| &doc[start..][..name.len()])
    });
    spellings
        .find(|spelling| *spelling != name && spelling.to_lowercase() == name)
        .unwrap_or(&name)
        .to_owned()
}

impl Listing {
    fn new(table: &Table) -> Self {
        let texts = || {
            let fields = table.fields.iter().enumerate();
            fields.filter(|(_, field)| matches!(field.ty.required(), Type::Str | Type::Text))
        };
        let named = texts().find(|(_, field)| matches!(field.key.as_str(), "name" | "title"));
        let name_field =
            named.or_else(|| texts().find(|(_, field)| field.unique)).map(|(at, _)| at);

        let names: Vec<String> = (table.entries.iter())
            .map(|entry| match name_field.map(|field| &entry.values[field]) {
                Some(Value::Str(name)) if !name.trim().is_empty() => {
                    shortened(name.to_string(), TITLE_LENGTH)
                }
                _ => words(&entry.key),
            })
            .collect();
        let mut bearers: HashMap<&str, usize> = HashMap::new();
        for name in &names {
            *bearers.entry(name).or_default() += 1;
        }
        let titles: Vec<String> = (names.iter().zip(&table.entries))
            .map(|(name, entry)| match words(&entry.key) {
                key if bearers[name.as_str()] > 1 && key != *name => format!("{name} ({key})"),
                _ => name.clone(),
            })
            .collect();

        let mut order: Vec<usize> = (0..titles.len()).collect();
        order.sort_by_cached_key(|&entry| alphabetical(&titles[entry]));
        let mut places = vec![0; order.len()];
        for (place, &entry) in order.iter().enumerate() {
            places[entry] = place;
        }
        Self { name_field, titles, order, places }
    }
}

/// A key that orders text without regard to case, and "sword 9" before "sword 10".
pub fn alphabetical(text: &str) -> Vec<u8> {
    let lower = text.to_lowercase();
    let mut key = Vec::with_capacity(lower.len() + 2);
    for run in lower.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend([b'0', u8::try_from(run.len()).unwrap_or(u8::MAX)]);
        }
        key.extend(run);
    }
    key
}
