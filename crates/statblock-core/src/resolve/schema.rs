//! Declaring enums, structs and tables.

use super::conflict::declaration_changes;
use super::defaults::PendingDefault;
use super::form::Form;
use super::gather::Definition;
use super::named_list::NamedList;
use super::names::{self, Keys, Scope};
use super::removed::{Namespace, Why};
use super::sections::{RESERVED_SECTIONS, Sections};
use super::{Resolver, rust, types};
use crate::diagnostic::Report;
use crate::limits::ENTRIES;
use crate::model::{About, Enum, EnumId, Struct, StructId, Table, TableId, Type, Variant};
use crate::name::{KeyIndex, canonical, ident};
use crate::source::Span;
use crate::syntax::{Kind, Node, Text};

/// An enum value whose payload's type is not yet read.
struct PendingVariant<'a> {
    variant: Variant,
    payload: Option<(Text<'a>, &'a str)>,
    was: Vec<(String, Span)>,
    /// Where its `number` is written.
    number: Option<Span>,
}

impl<'a> Resolver<'a> {
    /// Fills in every type, but for the entries of tables and the defaults, which are returned.
    pub(super) fn schema(&mut self, sections: &mut Sections<'a>) -> Vec<PendingDefault<'a>> {
        let [enums, structs, tables] = self.type_names(sections);
        for def in &enums {
            let (key, span) = (def.key.to_owned(), def.span);
            self.pack.enums.push(Enum {
                key,
                span,
                about: About::default(),
                variants: Vec::new(),
                rust: Default::default(),
                index: KeyIndex::default(),
            });
        }
        for def in &structs {
            self.pack.structs.push(Struct {
                key: def.key.to_owned(),
                span: def.span,
                about: About::default(),
                fields: Default::default(),
                rust: Default::default(),
            });
        }
        for def in &tables {
            self.pack.tables.push(Table {
                key: def.key.to_owned(),
                span: def.span,
                about: About::default(),
                fields: Default::default(),
                rust: Default::default(),
                is_open: false,
                entries: Vec::new(),
                index: KeyIndex::default(),
                templates: Vec::new(),
                template_spans: Vec::new(),
                id_rust: Default::default(),
            });
        }

        // `set<T>` needs to know whether `T` is plain, so every enum has its values before any type is read.
        let pending = enums
            .iter()
            .enumerate()
            .map(|(id, def)| self.variants(EnumId(id), def))
            .collect::<Vec<_>>();
        for (id, variants) in pending.into_iter().enumerate() {
            self.payloads(EnumId(id), variants);
        }

        let mut defaults = Vec::new();
        for (id, def) in structs.iter().enumerate() {
            let (about, fields) =
                self.record("a struct", Type::Struct(StructId(id)), def, &mut defaults);
            (self.pack.structs[id].about, self.pack.structs[id].fields) = (about, fields);
        }
        for (id, def) in tables.iter().enumerate() {
            let (about, fields) =
                self.record("a table's declaration", Type::Entry(TableId(id)), def, &mut defaults);
            (self.pack.tables[id].about, self.pack.tables[id].fields) = (about, fields);
        }
        defaults
    }

    /// The definitions of enums, structs and tables, which share one scope.
    fn type_names(&mut self, sections: &mut Sections<'a>) -> [Vec<Definition<'a>>; 3] {
        let (mut index, mut spans, mut idents) =
            (KeyIndex::default(), Vec::<Span>::new(), Scope::default());
        ["enum", "struct", "table"].map(|section| {
            let mut definitions = sections.take(section, self.report);
            definitions.retain(|def| {
                if section == "table" && RESERVED_SECTIONS.contains(&def.key) {
                    names::reserved(
                        def.key,
                        def.span,
                        "it is a section that tells which tables there are",
                        self.report,
                    );
                } else if let Some(other) = index.get(def.key).map(|first| spans[first]) {
                    self.report.duplicate(
                        &format!("the type `{}`", def.key),
                        def.span.max(other),
                        def.span.min(other),
                    );
                    self.report.excuse(def.key);
                } else {
                    index.insert(def.key, spans.len());
                    spans.push(def.span);
                    idents.claim(&ident::pascal(def.key), def.span, self.report);
                    if section == "table" {
                        idents.claim(&ident::id_type(def.key), def.span, self.report);
                    }
                    return true;
                }
                def.node.excuse(self.report);
                false
            });
            definitions
        })
    }

    fn variants(&mut self, id: EnumId, def: &Definition<'a>) -> Vec<PendingVariant<'a>> {
        let keys = [&["values", "doc", "cite"][..], &rust::KEYS].concat();
        let form = def.form("an enum", &keys, &[], self.report);
        let contested = def.settle(self.input, &mut declaration_changes, self.report);
        self.pack.enums[id.0].about = form.about(self.report);
        self.rust_options(&Type::Enum(id), &form, &contested);
        form.require("values", self.report);
        let editor = NamedList {
            noun: "value",
            name: variant_name,
            add_replaces: false,
            contested: &contested,
        };
        let Some(list) = editor.apply(&form.all("values"), self.report) else {
            form.all("values").iter().for_each(|version| version.excuse(self.report));
            return Vec::new();
        };
        if list.elements.len() > ENTRIES.max {
            self.report.past_limit(ENTRIES, def.span, "this enum");
            self.report.excuse_all();
            return Vec::new();
        }
        for (key, declared, span) in list.removed {
            self.removed.add(Namespace::Keys(Type::Enum(id)), &key, Why::Removed, declared, span);
        }
        let (mut index, mut pending) = (KeyIndex::default(), Vec::<PendingVariant<'a>>::new());
        for node in list.elements {
            let Some(read) = variant(node, self.report) else {
                node.excuse(self.report);
                continue;
            };
            self.removed.add_former(&Type::Enum(id), &read.was);
            let Variant { key, span, .. } = &read.variant;
            if let Some(first) = index.get(key) {
                self.report.duplicate(
                    &format!("the value `{key}`"),
                    *span,
                    pending[first].variant.span,
                );
            } else {
                index.insert(key, pending.len());
                pending.push(read);
            }
        }
        self.pack.enums[id.0].variants =
            pending.iter().map(|read| read.variant.clone()).collect::<Vec<_>>();
        self.check_numbers(id, &pending.iter().map(|read| read.number).collect::<Vec<_>>());
        pending
    }

    fn payloads(&mut self, id: EnumId, mut pending: Vec<PendingVariant<'a>>) {
        let mut keys = Keys::default();
        pending.retain_mut(|PendingVariant { variant, payload, .. }| {
            if let Some((text, part)) = payload {
                variant.payload = types::parse(text, part, &self.pack, self.report);
                if variant.payload.is_none() {
                    self.report.excuse(&variant.key);
                    return false;
                }
            }
            keys.add(&variant.key, variant.span, self.report);
            true
        });
        let finish = |(position, read): (usize, PendingVariant<'_>)| Variant {
            was: keys.add_former(position, read.was, self.report),
            ..read.variant
        };
        self.pack.enums[id.0].variants =
            pending.into_iter().enumerate().map(finish).collect::<Vec<_>>();
        self.pack.enums[id.0].index = keys.index;
    }
}

fn variant_name(node: &Node<'_>) -> Option<(String, Span)> {
    let node = node.get("name").unwrap_or(node);
    let Kind::Str(text, _) = &node.kind else { return None };
    let name = text.split(':').next()?.trim();
    Some((canonical(name).into_owned(), node.span_of(name)))
}

fn variant<'a>(node: &'a Node<'a>, report: &mut Report) -> Option<PendingVariant<'a>> {
    let (mut name, mut about, mut was) = (node, About::default(), Vec::new());
    let mut number = None;
    if let Kind::Table(_) = node.kind {
        let form =
            Form::read("an enum's value", node, &["name", "number", "was", "doc", "cite"], report);
        (name, about) = (form.require("name", report)?, form.about(report));
        number = form.get("number");
        was.extend(form.get("was").into_iter().flat_map(|was| names::former_keys(was, report)));
    }
    let text = name.expect_text("a name", report)?;
    let (key, span, payload) = types::split_name(&text, text.text, report)?;
    // Until the type is read, any payload marks the enum as not plain.
    let variant = Variant {
        key,
        span,
        about,
        was: Vec::new(),
        payload: payload.map(|_| Type::Bool),
        number: number.and_then(|it| it.expect_int(report)),
    };
    Some(PendingVariant {
        variant,
        payload: payload.map(|part| (text, part)),
        was,
        number: number.map(|it| it.span),
    })
}
