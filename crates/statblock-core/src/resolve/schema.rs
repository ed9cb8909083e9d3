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
use crate::diagnostic::{Code, Report};
use crate::limits::ENTRIES;
use crate::model::{
    About, Bounds, Enum, EnumId, RustCode, Struct, StructId, Table, TableId, Type, Variant,
};
use crate::name::{KeyIndex, canonical, ident};
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::{Kind, Node, Text, keys};

/// An enum value whose payload's type is not yet read.
struct PendingVariant<'a> {
    variant: Variant,
    payload: Option<(Text<'a>, &'a str)>,
    /// Its declaration, if that has `fields`.
    fields: Option<Form<'a>>,
    was: Vec<(String, Span)>,
    /// Where its `number` is written.
    number: Option<Span>,
}

impl<'a> Resolver<'a> {
    /// Fills in every type, but for the entries of tables and the defaults, which are returned.
    pub(super) fn schema(&mut self, sections: &mut Sections<'a>) -> Vec<PendingDefault<'a>> {
        let [enums, structs, tables, aliases] = self.type_names(sections);
        for def in &enums {
            let (key, span) = (def.key.to_owned(), def.span);
            self.pack.enums.push(Enum {
                key,
                span,
                about: About::default(),
                variants: Vec::new(),
                rust: Default::default(),
                cycle: None,
                index: KeyIndex::default(),
            });
        }
        for def in &tables {
            self.pack.tables.push(Table {
                key: def.key.to_owned(),
                span: def.span,
                about: About::default(),
                fields: Default::default(),
                rust: Default::default(),
                rules: Vec::new(),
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
        self.declare_structs(&structs, &pending);
        self.aliases(&aliases);

        let mut defaults = Vec::new();
        for (id, variants) in pending.into_iter().enumerate() {
            self.payloads(EnumId(id), variants, &mut defaults);
        }
        for def in &structs {
            let Some(StructId(id)) = self.pack.find_struct(def.key) else { continue };
            let (about, fields) = self.record(Type::Struct(StructId(id)), def, &mut defaults);
            (self.pack.structs[id].about, self.pack.structs[id].fields) = (about, fields);
        }
        for (id, def) in tables.iter().enumerate() {
            let (about, fields) = self.record(Type::Entry(TableId(id)), def, &mut defaults);
            (self.pack.tables[id].about, self.pack.tables[id].fields) = (about, fields);
        }
        defaults
    }

    /// Adds the structs without their fields: those that are declared, and one for each enum value
    /// that has named fields.
    fn declare_structs(
        &mut self,
        declared: &[Definition<'a>],
        variants: &[Vec<PendingVariant<'a>>],
    ) {
        let blank = |key: String, span: Span, inline_in: Option<EnumId>| Struct {
            key,
            span,
            about: About::default(),
            fields: Default::default(),
            rust: Default::default(),
            inline_in,
            cycle: None,
        };
        let mut structs: Vec<Struct> =
            declared.iter().map(|def| blank(def.key.to_owned(), def.span, None)).collect();
        for (id, variants) in (0..).map(EnumId).zip(variants) {
            for PendingVariant { variant, .. } in
                variants.iter().filter(|read| read.fields.is_some())
            {
                structs.push(blank(inline_key(&self.pack[id], variant), variant.span, Some(id)));
            }
        }
        structs.compact_sort_by(|a, b| a.key.cmp(&b.key));
        self.pack.structs = structs;
    }

    /// The definitions of enums, structs, tables and aliases, which share one scope.
    fn type_names(&mut self, sections: &mut Sections<'a>) -> [Vec<Definition<'a>>; 4] {
        let (mut index, mut spans, mut idents) =
            (KeyIndex::default(), Vec::<Span>::new(), Scope::default());

        ["enum", "struct", "table", "alias"].map(|section| {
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
        let form = def.settings(&keys::ENUM, self.report);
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
        self.pack.enums[id.0].rust.mirrors =
            form.get("mirrors").and_then(|node| self.mirror(id, node));
        self.check_numbers(id, &pending.iter().map(|read| read.number).collect::<Vec<_>>());
        pending
    }

    fn mirror(&mut self, id: EnumId, node: &Node<'_>) -> Option<RustCode> {
        if let Some(carrier) =
            self.pack[id].variants.iter().find(|variant| variant.payload.is_some())
        {
            self.report
                .add(Code::InvalidRust, node.span, "only a plain enum can mirror one of the game's")
                .related(carrier.span, "this value has a payload");
            return None;
        }
        rust::code(node, rust::Syntax::Enum, self.report)
    }

    fn payloads(
        &mut self,
        id: EnumId,
        mut pending: Vec<PendingVariant<'a>>,
        defaults: &mut Vec<PendingDefault<'a>>,
    ) {
        let mut keys = Keys::default();
        pending.retain_mut(|PendingVariant { variant, payload, fields, .. }| {
            if let Some((text, part)) = payload {
                let Some(written) = types::parse(text, part, &self.pack, self.report) else {
                    self.report.excuse(&variant.key);
                    return false;
                };
                (variant.payload, variant.bounds) = (Some(written.ty), written.bounds);
            }
            if let (Some(form), Some(record)) =
                (fields, self.pack.find_struct(&inline_key(&self.pack[id], variant)))
            {
                self.pack.structs[record.0].fields =
                    self.fields(&Type::Struct(record), form, defaults);
                variant.payload = Some(Type::Struct(record));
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

/// The key of the struct that holds the named fields of an enum's value.
fn inline_key(owner: &Enum, variant: &Variant) -> String {
    format!("{}.{}", owner.key, variant.key)
}

fn variant_name(node: &Node<'_>) -> Option<(String, Span)> {
    let node = node.get("name").unwrap_or(node);
    let Kind::Str(text, _) = &node.kind else { return None };
    let name = text.split(':').next()?.trim();
    Some((canonical(name).into_owned(), node.span_of(name)))
}

/// Reports a value that is declared as Rust would have it, like `drop(item, u32)`.
fn refuse_rust_variant(text: &str, span: Span, report: &mut Report) -> Option<()> {
    let head = text.split(':').next().unwrap_or(text);
    let Some((name, rest)) = head.find(['(', '{']).map(|open| text.split_at(open)) else {
        return Some(());
    };
    let (name, rest) = (name.trim(), rest.trim());
    let help = match rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(payload) if !payload.contains(',') => format!("write \"{name}: {payload}\""),
        Some(_) => format!("write \"{name}: {rest}\""),
        None => format!("for named fields, write `{{ name = \"{name}\", fields = {{ … }} }}`"),
    };
    report.add(Code::InvalidName, span, "a name can't have brackets").help(help);
    report.excuse(name);
    None
}

fn variant<'a>(node: &'a Node<'a>, report: &mut Report) -> Option<PendingVariant<'a>> {
    let (mut name, mut about, mut was) = (node, About::default(), Vec::new());
    let (mut number, mut fields) = (None, None);
    if let Kind::Table(_) = node.kind {
        let form = Form::of(&keys::ENUM_VALUE, node, report);
        (name, about) = (form.require("name", report)?, form.about(report));
        number = form.get("number");
        was.extend(form.get("was").into_iter().flat_map(|was| names::former_keys(was, report)));
        fields = form.get("fields").map(|_| form);
    }
    let text = name.expect_text("a name", report)?;
    refuse_rust_variant(text.text, name.span, report)?;
    let (key, span, payload) = types::split_name(&text, text.text, report)?;
    if let (Some(part), Some(form)) = (payload, &fields) {
        report
            .add(
                Code::ClashingKeys,
                form.key_span("fields")?,
                "a value can't have both a payload and `fields`",
            )
            .related(text.span_of(part.trim()), "the payload")
            .help("make the payload one of the fields");
        return None;
    }
    // Until the type is read, any payload marks the enum as not plain.
    let variant = Variant {
        key,
        span,
        about,
        was: Vec::new(),
        payload: (payload.is_some() || fields.is_some()).then_some(Type::Bool),
        bounds: Bounds::NONE,
        number: number.and_then(|number| number.expect_int(report)),
    };
    Some(PendingVariant {
        variant,
        payload: payload.map(|part| (text, part)),
        fields,
        was,
        number: number.map(|number| number.span),
    })
}
