//! Reading a family's definition, and checking its expressions.

use std::collections::HashMap;

use super::template::Template;
use crate::diagnostic::{Code, Report};
use crate::limits::BINDINGS;
use crate::load::Input;
use crate::model::{Extent, Family, Local, Query, TableId, Type};
use crate::name::{self, canonical};
use crate::resolve::conflict::declaration_changes;
use crate::resolve::gather::Definition;
use crate::resolve::{Resolver, types};
use crate::source::Span;
use crate::syntax::{Ast, Kind, Node, Pair, keys};
use crate::typecheck;

/// How one family makes its entries.
pub struct Recipe<'a> {
    pub family: Family,
    /// For each of the family's names, the collection that it goes through.
    pub collections: Vec<Query>,
    pub when: Option<Query>,
    pub key: Template<'a>,
    /// The `entry`, and then that of each patch.
    pub entries: Vec<&'a Pair<'a>>,
    /// The strings and keys among those that have holes, by their places.
    pub templates: HashMap<Span, Template<'a>>,
    /// The places of all their strings.
    pub strings: Vec<Span>,
}

/// Reports the patches of a family that disagree. Those of its `entry` are settled in each entry.
pub fn settle(def: &Definition<'_>, input: &Input, report: &mut Report) {
    let mut changes = |pair: &Pair<'_>, changes: &mut Vec<_>| {
        if pair.key() != "entry" {
            declaration_changes(pair, changes);
        }
    };
    def.settle(input, &mut changes, report);
}

/// The words that the keys of a family with a fault would likely have had.
pub fn likely_words(def: &Definition<'_>) -> Vec<String> {
    let Some(Kind::Str(key, _)) =
        def.nodes().filter_map(|node| node.get("key")).last().map(|key| &key.kind)
    else {
        return Vec::new();
    };
    key.split('}').map(|piece| name::propose(piece.split('{').next().unwrap_or(piece))).collect()
}

impl<'a> Recipe<'a> {
    pub fn read(
        def: &Definition<'a>,
        resolver: &Resolver<'_>,
        report: &mut Report,
    ) -> Option<Self> {
        let settings = def.settings(&keys::FAMILY, report);
        let [table, each, key, entry] =
            ["table", "each", "key", "entry"].map(|key| settings.require(key, report));
        let (about, table) =
            (settings.about(report), table.and_then(|table| find_table(table, resolver, report)));
        let (names, collections) = read_each(each?, resolver, report)?;
        let when = settings.get("when").map(|when| {
            typecheck::with_names(resolver, &Ast::of(when), &names, Some(&Type::Bool), report)
        });
        let mut reader = TemplateReader {
            names: &names,
            resolver,
            report,
            templates: HashMap::new(),
            strings: Vec::new(),
            is_sound: true,
        };
        let key = key.and_then(|key| reader.string(key, "a key, like \"{base}_plus_{plus}\""));
        let mut entries = Vec::new();
        for node in def.nodes() {
            let Some(entry) = node.pairs().iter().find(|pair| pair.key() == "entry") else {
                continue;
            };
            reader.is_sound &=
                entry.value.expect_table("an entry, as a table", reader.report).is_some();
            reader.add(&entry.value);
            entries.push(entry);
        }
        let TemplateReader { templates, strings, is_sound, .. } = reader;
        let when = when.map_or(Some(None), |when| when.map(Some))?;
        let family =
            Family { key: def.key.to_owned(), span: def.span, about, table: table?, names };
        let is_whole = is_sound && !settings.is_damaged() && !entry?.is_broken();
        is_whole.then_some(Self {
            family,
            collections,
            when,
            key: key?,
            entries,
            templates,
            strings,
        })
    }
}

fn find_table(
    node: &Node<'_>,
    Resolver { pack, .. }: &Resolver<'_>,
    report: &mut Report,
) -> Option<TableId> {
    let name = node.expect_str("the name of a table", report)?;
    let table = pack.find_table(&canonical(name));
    match table {
        Some(table) => report.meanings.name(node.span, pack[table].span),
        None => {
            let tables = pack.tables.iter().map(|table| table.key.as_str());
            report.unknown(
                Code::UnknownName,
                (name, node.span),
                format!("there is no table `{name}`"),
                tables,
            );
        }
    }
    table
}

/// The names that `each` binds, and the collection of each.
fn read_each(
    each: &Node<'_>,
    resolver: &Resolver<'_>,
    report: &mut Report,
) -> Option<(Vec<Local>, Vec<Query>)> {
    const EXAMPLE: &str = "a name and its values, like \"plus = 1..=3\"";
    let (mut names, mut collections) = (Vec::<Local>::new(), Vec::new());
    if each.one_or_many().is_empty() {
        report.add(Code::MissingKey, each.span, format!("`each` needs {EXAMPLE}"));
        return None;
    }
    if each.one_or_many().len() > BINDINGS.max {
        report.past_limit(BINDINGS, each.span, "this list");
        return None;
    }
    for node in each.one_or_many() {
        let text = node.expect_text(EXAMPLE, report)?;
        let parts =
            text.text.split_once('=').filter(|(head, _)| !head.ends_with(['.', '<', '>', '!']));
        let Some((head, source)) = parts else {
            report.add(Code::ExpressionSyntax, node.span, format!("expected {EXAMPLE}"));
            return None;
        };
        let (key, span, written) = types::split_name(&text, head, report)?;
        if let Some(first) = names.iter().find(|name| name.key == key) {
            report.duplicate(&format!("the name `{key}`"), span, first.span);
            return None;
        }
        let wanted = match written {
            Some(part) => {
                Some(Type::List(Box::new(types::parse(&text, part, &resolver.pack, report)?.ty)))
            }
            None => None,
        };
        let ast = Ast::source(&text, source);
        let (collection, ty) =
            typecheck::collection(resolver, &ast, &names, wanted.as_ref(), report)?;
        names.push(Local { key, ty, extent: Extent::Never, span });
        collections.push(collection);
    }
    Some((names, collections))
}

/// Finds the holes in a family's `entry`.
struct TemplateReader<'r, 'a> {
    names: &'r [Local],
    resolver: &'r Resolver<'r>,
    report: &'r mut Report,
    templates: HashMap<Span, Template<'a>>,
    strings: Vec<Span>,
    is_sound: bool,
}

impl<'a> TemplateReader<'_, 'a> {
    fn string(&mut self, node: &'a Node<'a>, expected: &str) -> Option<Template<'a>> {
        let text = node.expect_text(expected, self.report)?;
        Template::read(text.text, (&text, node.span), self.names, self.resolver, self.report)
    }

    fn add(&mut self, node: &'a Node<'a>) {
        match &node.kind {
            Kind::Str(..) => {
                self.strings.push(node.span);
                let template = self.string(node, "text");
                self.keep(template);
            }
            Kind::Array(elements) => elements.iter().for_each(|element| self.add(element)),
            _ => {}
        }
        for pair in node.pairs() {
            // Only a key in quotes can have a brace, so it is written as a string is.
            if pair.written.contains('{') {
                let source = self.resolver.pack.sources.text(pair.span);
                let key =
                    Node { span: pair.span, kind: Kind::Str(pair.written[..].into(), source) };
                let template = key.expect_text("a key", self.report).and_then(|text| {
                    Template::read(
                        &pair.written,
                        (&text, pair.span),
                        self.names,
                        self.resolver,
                        self.report,
                    )
                });
                self.keep(template);
            }
            self.add(&pair.value);
        }
    }

    fn keep(&mut self, template: Option<Template<'a>>) {
        self.is_sound &= template.is_some();
        let with_holes = template.filter(|template| !template.holes.is_empty());
        self.templates.extend(with_holes.map(|template| (template.span, template)));
    }
}
