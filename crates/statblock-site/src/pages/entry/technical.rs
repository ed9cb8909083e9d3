//! What only an author needs of an entry: where it is defined, its formulas, and what names it.

use std::collections::BTreeMap;

use maud::{Markup, html};
use statblock_core::model::{Ingredient, TableId, Value};
use statblock_core::print::Printer;
use statblock_inspect::provenance::{formula_text, ingredient_type, parents};
use statblock_inspect::{EntryId, Referrer, is_helper};

use super::block::is_unremarkable;
use crate::frame::Page;
use crate::pages::users;
use crate::phrase::Phrase;
use crate::wiki::{Section, Wiki, words};
use crate::{code, prose};

/// The inputs that are named for a computed value, and the characters of each value there.
const MOST_INPUTS: usize = 6;
const BRIEF_VALUE: usize = 40;

/// Its key, file and parents, the fields that the stat block leaves out, its computed values, and the
/// bodies that it has in place of a default.
pub fn definition(wiki: &Wiki, page: &Page, this: EntryId) -> Markup {
    let (table, entry) = (&wiki.pack[this.table], this.get(wiki.pack));
    let fields = table.fields.iter().zip(&entry.values);
    let omitted: Vec<String> = fields
        .filter(|(_, value)| is_unremarkable(value))
        .map(|(field, _)| words(&field.key))
        .collect();
    let parents = parents(entry).map(|key| match table.index.get(key) {
        Some(parent) => wiki.entry_link(this.table, parent),
        None => Phrase::plain(format!("the template {}", words(key))),
    });
    let parents = Phrase::joined(parents, " and ");
    html! {
        p.note {
            code { (this.path(wiki.pack)) } " is "
            @if let Some(made) = &entry.family { "made by the family " code { (wiki.pack[made.family].key) } }
            @else { "defined" }
            " in " (wiki.file_of(entry.span))
            @if !parents.is_empty() { ", starting from " (page.show(&parents)) }
            "."
            @if !entry.was.is_empty() { " Formerly " (entry.was.join(", ")) "." }
            @if !omitted.is_empty() { " Empty or false: " (omitted.join(", ")) "." }
        }
        (computed(wiki, page, this.table, this.position))
        @for field in &table.rules {
            @let body = field.bodies[this.position];
            @if Some(body) != wiki.pack.default_body(body) {
                h3 { "Its " (page.show(&Phrase::link(words(&field.key), wiki.rule_page(body)))) }
                (prose::about(&wiki.pack[body].about))
                (code::html(wiki, &Printer::new(wiki.pack).rule(&wiki.pack[body]), page))
            }
        }
    }
}

/// Each value that a formula made, with that formula and what it read.
fn computed(wiki: &Wiki, page: &Page, id: TableId, position: usize) -> Markup {
    let (pack, entry) = (wiki.pack, &wiki.pack[id].entries[position]);
    let fields = pack[id].fields.iter().zip(&entry.values).enumerate();
    let derived =
        fields.filter_map(|(at, field)| Some((field, pack.history.derivation(id, position, at)?)));
    let derived: Vec<_> = derived.collect();
    let input = |(ingredient, value): &(Ingredient, Value)| {
        let name = match *ingredient {
            Ingredient::Field { table, entry, field } => {
                let field = words(&pack[table].fields[field].key);
                match (table, entry) == (id, position) {
                    true => Phrase::plain(field),
                    false => wiki.entry_link(table, entry).then("’s ").then(field),
                }
            }
            Ingredient::Const(id) => Phrase::link(
                words(&pack[id].key),
                wiki.section(Section::Constants).index().part(&pack[id].key),
            ),
            Ingredient::Rule(id) => wiki.rule_link(id),
        };
        match ingredient_type(pack, *ingredient) {
            Some(ty) => {
                name.then(" ").then(prose::shortened(wiki.phrase(value, ty).text(), BRIEF_VALUE))
            }
            None => name,
        }
    };
    html! {
        @if !derived.is_empty() {
            dl.lines.computed aria-label="Computed values" { @for ((field, value), derivation) in derived {
                dt.capital { (words(&field.key)) }
                dd {
                    (prose::shortened(wiki.phrase(value, &field.ty).text(), BRIEF_VALUE))
                    @for &span in derivation.formulas.iter().take(MOST_INPUTS) { " " code { "= " (formula_text(pack, span)) } }
                    @if !derivation.inputs.is_empty() {
                        " " small {
                            "from " (page.show(&Phrase::joined(derivation.inputs.iter().take(MOST_INPUTS).map(input), ", ")))
                            @if derivation.inputs.len() > MOST_INPUTS { " and more" }
                        }
                    }
                }
            } }
        }
    }
}

/// Terms and descriptions for the definitions that name it, and for its heirs.
pub fn mentions(
    wiki: &Wiki,
    page: &Page,
    this: EntryId,
    referrers: &[Referrer],
    heirs: &[usize],
) -> Markup {
    let pack = wiki.pack;
    let listed =
        |section, key: &str| Phrase::link(words(key), wiki.section(section).index().part(key));
    let mut by_kind: BTreeMap<&str, Vec<Phrase>> = BTreeMap::new();
    for referrer in referrers {
        let (kind, link) = match *referrer {
            Referrer::Field(..) | Referrer::Member(_) => continue,
            Referrer::TableDefault(id, field) => {
                let key = &pack[id].fields[field].key;
                ("Defaults", Phrase::link(words(key), wiki.fields_page(id).part(key)))
            }
            Referrer::StructDefault(id, field) => {
                let key = &pack[id].fields[field].key;
                ("Defaults", Phrase::link(words(key), wiki.struct_page(id).part(key)))
            }
            Referrer::Const(id) => ("Constants", listed(Section::Constants, &pack[id].key)),
            Referrer::Rule(id) if pack[id].owner.is_some() => {
                ("Rules of entries", wiki.rule_link(id))
            }
            Referrer::Rule(id) if is_helper(&pack[id]) => ("Helpers", wiki.rule_link(id)),
            Referrer::Rule(id) => ("Rules", wiki.rule_link(id)),
            Referrer::Check(id) => ("Checks", listed(Section::Checks, &pack.checks[id].key)),
        };
        by_kind.entry(kind).or_default().push(link);
    }
    html! {
        @if !heirs.is_empty() {
            dt { "Entries that start from it" }
            dd { (users::listed(wiki, page, this.table, heirs.to_vec(), &|| wiki.table_folder(this.table).index())) }
        }
        @for (kind, links) in by_kind { dt { (kind) " that name it" } dd { (page.chips(links)) } }
    }
}
