//! Enums, structs and the fields of tables.

use std::collections::{BTreeMap, HashMap};

use maud::{Markup, html};
use statblock_core::model::{About, Bounds, EnumId, Field, StructId, TableId, Type, Value};
use statblock_inspect::provenance::one_line;
use statblock_inspect::{is_helper, walk_value};

use super::users::users;
use crate::address::anchor;
use crate::file::File;
use crate::frame::{Page, headings};
use crate::phrase::Phrase;
use crate::prose;
use crate::values::is_blank;
use crate::wiki::{Section, Wiki, words};

/// For each enum value, the entries that hold it, by table and field.
pub type Holders = HashMap<(EnumId, usize), BTreeMap<(TableId, usize), Vec<usize>>>;

/// For each type, the fields and rules whose declarations name it.
pub type Uses = HashMap<Type, Vec<Phrase>>;

pub fn holders(wiki: &Wiki) -> Holders {
    let mut holders = Holders::new();
    for (id, table) in wiki.tables() {
        for (position, entry) in table.entries.iter().enumerate() {
            for (at, (field, value)) in table.fields.iter().zip(&entry.values).enumerate() {
                walk_value(wiki.pack.typed(value, &field.ty), &mut |part| {
                    if let (&Value::Variant(variant, _), &Type::Enum(declared)) =
                        (part.value, part.ty.required())
                    {
                        let of_value = holders.entry((declared, variant)).or_default();
                        let entries = of_value.entry((id, at)).or_default();
                        if entries.last() != Some(&position) {
                            entries.push(position);
                        }
                    }
                });
            }
        }
    }
    holders
}

pub fn uses(wiki: &Wiki) -> Uses {
    let mut uses = Uses::new();
    let mut add = |ty: &Type, link: Phrase| {
        for named in ty.written() {
            let links = uses.entry(named.clone()).or_default();
            if links.last() != Some(&link) {
                links.push(link.clone());
            }
        }
    };
    let tables = wiki.tables().map(|(id, table)| (&table.key, &table.fields, wiki.fields_page(id)));
    let structs = wiki.pack.structs.iter().enumerate();
    let structs = structs
        .map(|(id, declared)| (&declared.key, &declared.fields, wiki.struct_page(StructId(id))));
    for (owner, fields, page) in tables.chain(structs) {
        for field in fields.iter() {
            add(&field.ty, Phrase::link(format!("{owner}.{}", field.key), page.part(&field.key)));
        }
    }
    for (id, rule) in wiki.rules().filter(|(_, rule)| !is_helper(rule)) {
        let params = rule.locals[..rule.params.len()].iter().map(|local| &local.ty);
        for ty in params.chain([&rule.returns]) {
            add(ty, Phrase::link(format!("{}()", rule.key), wiki.rule_page(id)));
        }
    }
    uses
}

fn finish(
    page: Page,
    parent: Phrase,
    title: &str,
    about: &About,
    body: Markup,
    used_by: Option<&Vec<Phrase>>,
) -> File {
    let content = html! {
        (page.trail(Some(parent), html! {}))
        h1 { (title) }
        (prose::about(about))
        (body)
        @if let Some(used_by) = used_by { h2 { "Used by" } (page.chips(used_by.iter().cloned())) }
    };
    page.described(prose::summary(about)).finish(title, content)
}

pub fn of_enum(wiki: &Wiki, id: EnumId, holders: &Holders, uses: &Uses) -> File {
    let declared = &wiki.pack[id];
    let page = Page::new(wiki, wiki.enum_page(id));
    let body = html! {
        @let variants = declared.variants.iter().enumerate();
        .sheet { table.index { tbody { @for (position, variant) in variants {
            @let name = words(&variant.key);
            tr id=(anchor(&variant.key)) {
                th scope="row" {
                    (name)
                    @if let Some(ty) = variant.payload.as_ref().filter(|ty| !wiki.pack.is_inline(ty)) {
                            @let phrase = wiki.type_phrase(ty, &variant.bounds);
                            " " code { (page.show(&if let Type::Tuple(_) = ty { phrase } else { phrase.between("(", ")") })) }
                        }
                }
                td {
                    (prose::about(&variant.about))
                        (alias_notes(wiki, &page, &variant.bounds))
                        @if let Some(ty) = variant.payload.as_ref().filter(|ty| wiki.pack.is_inline(ty)) {
                            (fields(wiki, &page, wiki.pack.field_list(ty), false))
                        }
                    @if !variant.was.is_empty() {
                        p.note { "Formerly " (variant.was.join(", ")) "." }
                    }
                    @if let Some(fields) = holders.get(&(id, position)) {
                        dl.facts { @for (&(table, field), entries) in fields {
                            (users(wiki, &page, table, field, entries.clone(), &name))
                        } }
                    }
                }
            }
        } } } }
    };
    let parent = wiki.section_link(Section::Enums);
    finish(page, parent, &words(&declared.key), &declared.about, body, uses.get(&Type::Enum(id)))
}

pub fn of_struct(wiki: &Wiki, id: StructId, uses: &Uses) -> File {
    let declared = &wiki.pack[id];
    let page = Page::new(wiki, wiki.struct_page(id));
    let body = fields(wiki, &page, &declared.fields, true);
    let parent = wiki.section_link(Section::Structs);
    finish(page, parent, &words(&declared.key), &declared.about, body, uses.get(&Type::Struct(id)))
}

pub fn of_table(wiki: &Wiki, id: TableId, uses: &Uses) -> File {
    let table = &wiki.pack[id];
    let page = Page::new(wiki, wiki.fields_page(id));
    let body = html! {
        (fields(wiki, &page, &table.fields, true))
        @if !table.rules.is_empty() {
            h2 { "Rules that each entry has" }
            (page.chips(table.rules.iter().map(|field| Phrase::link(words(&field.key), wiki.rule_page(field.rule)))))
        }
    };
    let title = format!("{} fields", words(&table.key));
    finish(page, wiki.table_link(id), &title, &table.about, body, uses.get(&Type::Entry(id)))
}

/// A table of fields. They can be linked to only if they are the only ones on the page.
fn fields(wiki: &Wiki, page: &Page, fields: &[Field], are_alone: bool) -> Markup {
    html! {
        .sheet { table.index {
            (headings(&["field", "type", "notes"]))
            tbody { @for field in fields.iter() {
                @let facts = facts(wiki, field);
                tr id=[are_alone.then(|| anchor(&field.key))] {
                    th scope="row" { (words(&field.key)) }
                    td { code { (page.show(&wiki.type_phrase(&field.ty, &field.bounds))) } }
                    td {
                        (prose::about(&field.about))
                        @if !facts.is_empty() { span.soft { (page.show(&facts)) } }
                            (alias_notes(wiki, page, &field.bounds))
                    }
                }
            } }
        } }
    }
}

fn facts(wiki: &Wiki, field: &Field) -> Phrase {
    let default = field.default.iter().filter(|value| !is_blank(value) && field.formula.is_none());
    let default = default.map(|value| wiki.phrase(value, &field.ty).between("Default: ", "."));
    let unique = field.unique.then(|| Phrase::plain("Unique."));
    let formula = field.formula.as_ref().map(|formula| {
        let role = if field.is_computed() { "Always" } else { "Default:" };
        Phrase::plain(format!("{role} {}.", one_line(&formula.text)))
    });
    let former = (!field.was.is_empty())
        .then(|| Phrase::plain(format!("Formerly {}.", field.was.join(", "))));
    let alias = field.bounds.alias.as_deref().and_then(|key| wiki.pack.find_alias(key));
    let inherited = alias.map(|id| limits(wiki, &wiki.pack[id].bounds, &field.ty));
    let facts = Some(limits(wiki, &field.bounds, &field.ty))
        .filter(|limits| Some(limits) != inherited.as_ref())
        .into_iter()
        .chain(unique)
        .chain(default)
        .chain(formula)
        .chain(former);
    Phrase::joined(facts.filter(|fact| !fact.is_empty()), " ")
}

/// What each alias in a declared type stands for.
pub fn alias_notes(wiki: &Wiki, page: &Page, bounds: &Bounds) -> Markup {
    let (mut aliases, mut pending) = (Vec::new(), vec![bounds]);
    while let Some(bounds) = pending.pop() {
        match bounds.alias.as_deref().and_then(|key| wiki.pack.find_alias(key)) {
            Some(id) if aliases.contains(&id) => {}
            Some(id) => {
                aliases.push(id);
                pending.push(&wiki.pack[id].bounds);
            }
            None => pending.extend(bounds.parts.iter().flat_map(|parts| parts.iter().rev())),
        }
    }
    html! {
        @for alias in aliases.into_iter().map(|id| &wiki.pack[id]) {
            p.note {
                code { (alias.key) } " is " code { (page.show(&wiki.type_phrase(&alias.ty, &alias.bounds))) } ". "
                (prose::summary(&alias.about)) " " (page.show(&limits(wiki, &alias.bounds, &alias.ty)))
            }
        }
    }
}

/// Bounds as sentences, like `At most 30.`
pub fn limits(wiki: &Wiki, bounds: &Bounds, ty: &Type) -> Phrase {
    let number = |bound: &Option<Value>| {
        bound.as_ref().map(|bound| wiki.pack.value_text(bound, ty.innermost()))
    };
    let length = |bound: Option<usize>| bound.map(|length| length.to_string());
    let ranges = [
        (number(&bounds.min), number(&bounds.max), ""),
        (length(bounds.min_len), length(bounds.max_len), " in length"),
    ];
    let sentences = ranges.into_iter().filter_map(|range| match range {
        (Some(min), Some(max), unit) => Some(format!("From {min} to {max}{unit}.")),
        (Some(min), None, unit) => Some(format!("At least {min}{unit}.")),
        (None, Some(max), unit) => Some(format!("At most {max}{unit}.")),
        (None, None, _) => None,
    });
    let pattern = bounds.pattern.iter().map(|pattern| format!("Matches {}.", pattern.as_str()));
    Phrase::joined(sentences.chain(pattern).map(Phrase::plain), " ")
}
