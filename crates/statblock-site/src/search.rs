//! The index that `search.js` looks through: every name, doc, citation, value and row.

use serde_json::{Value as Json, json};
use statblock_core::model::{About, Entry, EnumId, Field, Fields, Pack, StructId, Table, Value};
use statblock_core::print::Printer;
use statblock_inspect::{is_helper, walk_value};

use super::address::{Address, Folder};
use super::code;
use super::file::File;
use super::prose;
use super::values::is_blank;
use super::wiki::{Section, Wiki, words};

/// Where the index is.
pub const PATH: &str = "search.js";

/// A text field with one of these words in its key holds names.
const NAMING_WORDS: [&str; 9] =
    ["name", "names", "title", "titles", "alias", "aliases", "aka", "label", "plural"];

/// What comes first among pages that fit a query as well.
#[derive(Clone, Copy, Default)]
enum Standing {
    Entry,
    #[default]
    Definition,
    Helper,
}

#[derive(Default)]
struct Index {
    kinds: Vec<Json>,
    pages: Vec<Json>,
    /// What goes before each kind, to tell packs apart.
    prefix: String,
    /// The name of the pack that is being added.
    pack: String,
}

/// The index of all packs.
pub fn index(wikis: &[Wiki]) -> File {
    let mut index = Index::default();
    for wiki in wikis {
        let pack = wiki.pack;
        index.prefix.clear();
        index.pack = words(&pack.name);
        index.start("pack");
        index.add(&pack.name, wiki.home.index(), &pack.about, []);
        if wikis.len() > 1 {
            index.prefix = format!("{} · ", wiki.name);
        }
        index.add_tables(wiki);
        index.add_rules(wiki);
        index.add_types(wiki);
    }
    let json = json!({ "kinds": index.kinds, "pages": index.pages });
    File::data(Folder::root().file(PATH), "statblockSearch", &json)
}

/// What an entry is called besides its title: its keys, and the text of its naming or unique fields.
fn aliases<'p>(pack: &'p Pack, table: &'p Table, entry: &'p Entry, title: &str) -> Vec<&'p str> {
    let names = |field: &Field| {
        field.unique || field.key.split('_').any(|word| NAMING_WORDS.contains(&word))
    };
    let mut aliases: Vec<&str> = entry.was.iter().chain([&entry.key]).map(String::as_str).collect();
    for (field, value) in table.fields.iter().zip(&entry.values).filter(|(field, _)| names(field)) {
        walk_value(pack.typed(value, &field.ty), &mut |part| {
            if let Value::Str(text) = part.value {
                aliases.push(text);
            }
        });
    }
    aliases.retain(|alias| words(alias) != title);
    aliases
}

impl Index {
    /// Says what kind of thing is added from here on.
    fn start(&mut self, kind: &str) {
        self.start_as(kind, Standing::default());
    }

    fn start_as(&mut self, kind: &str, standing: Standing) {
        let (label, scope) = (format!("{}{kind}", self.prefix), format!("{} {kind}", self.pack));
        self.kinds.push(json!([label, standing as u8, scope]));
    }

    fn add(
        &mut self,
        key: &str,
        address: Address,
        about: &About,
        more: impl IntoIterator<Item = String>,
    ) {
        self.add_titled(&words(key), &[], address, prose::lines(about).into_iter().chain(more));
    }

    fn add_titled(
        &mut self,
        title: &str,
        aliases: &[&str],
        address: Address,
        lines: impl Iterator<Item = String>,
    ) {
        let text = lines.collect::<Vec<_>>().join("\n");
        self.pages.push(json!([title, aliases, self.kinds.len() - 1, address.as_str(), text]));
    }

    fn add_tables(&mut self, wiki: &Wiki) {
        for (id, table) in wiki.tables() {
            self.start("table");
            self.add(&table.key, wiki.table_folder(id).index(), &table.about, []);
            self.start_as(&words(&table.key), Standing::Entry);
            for &position in wiki.order(id) {
                let entry = &table.entries[position];
                let title = wiki.title(id, position);
                let given =
                    table.fields.iter().zip(&entry.values).filter(|(_, value)| !is_blank(value));
                let values = given
                    .map(|(field, value)| (words(&field.key), wiki.phrase(value, &field.ty).text()))
                    .filter(|(_, text)| text != title)
                    .map(|(field, text)| format!("{field}: {text}"));
                let values = values.collect::<Vec<_>>().join("; ");
                let former = entry.was.iter().map(|key| format!("formerly {key}"));
                let lines = prose::lines(&entry.about).into_iter().chain([values]).chain(former);
                let aliases = aliases(wiki.pack, table, entry, title);
                self.add_titled(title, &aliases, wiki.entry_page(id, position), lines);
            }
            self.add_fields(&table.key, &table.fields, &wiki.fields_page(id));
        }
    }

    fn add_fields(&mut self, owner: &str, fields: &Fields, page: &Address) {
        self.start(&format!("field of {}", words(owner)));
        for field in fields.iter() {
            self.add(&field.key, page.part(&field.key), &field.about, []);
        }
    }

    fn add_rules(&mut self, wiki: &Wiki) {
        let pack = wiki.pack;
        let mut rules: Vec<_> = wiki.rules().collect();
        rules.sort_by_key(|(_, rule)| is_helper(rule));
        for alike in rules.chunk_by(|a, b| is_helper(a.1) == is_helper(b.1)) {
            match is_helper(alike[0].1) {
                true => self.start_as("helper rule", Standing::Helper),
                false => self.start("rule"),
            }
            for &(id, rule) in alike {
                let params = rule.params.iter().flat_map(|param| prose::lines(&param.about));
                let text = code::shared_body(pack, id)
                    .into_iter()
                    .flat_map(|body| code::lines(&Printer::new(pack).rule(body)));
                let lines =
                    [code::signature(wiki, rule).text()].into_iter().chain(params).chain(text);
                self.add(&wiki.rule_title(id), wiki.rule_page(id), &rule.about, lines);
            }
        }
        self.start("constant");
        for constant in &pack.consts {
            let page = wiki.section(Section::Constants).index().part(&constant.key);
            let value = wiki.phrase(&constant.value, &constant.ty).text();
            self.add(&constant.key, page, &constant.about, [value]);
        }
        self.start("check");
        for check in &pack.checks {
            let page = wiki.section(Section::Checks).index().part(&check.key);
            self.add(
                &check.key,
                page,
                &check.about,
                code::lines(&Printer::new(wiki.pack).check(check)),
            );
        }
    }

    fn add_types(&mut self, wiki: &Wiki) {
        for (id, declared) in wiki.pack.enums.iter().enumerate() {
            let page = wiki.enum_page(EnumId(id));
            self.start("enum");
            self.add(&declared.key, page.clone(), &declared.about, []);
            self.start(&words(&declared.key));
            for variant in &declared.variants {
                let former = variant.was.iter().map(|key| format!("formerly {key}"));
                self.add(&variant.key, page.part(&variant.key), &variant.about, former);
            }
        }
        for (id, declared) in wiki.pack.structs.iter().enumerate() {
            let page = wiki.struct_page(StructId(id));
            if declared.inline_in.is_none() {
                self.start("struct");
                self.add(&declared.key, page.clone(), &declared.about, []);
            }
            self.add_fields(&declared.key, &declared.fields, &page);
        }
    }
}
