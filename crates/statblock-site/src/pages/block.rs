//! The stat block: an entry's values, laid out by their types.

use maud::{Markup, html};
use statblock_core::model::{Entry, Field, Fields, Ingredient, TableId, Type, Value};
use statblock_core::odds::Fraction;
use statblock_core::odds::FractionText;

use crate::frame::Page;
use crate::phrase::Phrase;
use crate::prose;
use crate::values::{is_blank, is_figure, number};
use crate::wiki::{Section, Wiki, words};
use statblock_inspect::provenance::{formula_text, ingredient_type};

/// A figure with more characters than this takes two tiles.
const LONG_FIGURE: usize = 8;

/// The inputs that are named for a computed value, and the characters of each value there.
const MOST_INPUTS: usize = 6;
const BRIEF_VALUE: usize = 40;

/// The stat block of one entry.
pub fn stat_block(wiki: &Wiki, page: &Page, id: TableId, position: usize) -> Markup {
    let table = &wiki.pack[id];
    let entry = &table.entries[position];
    let title = wiki.title(id, position);
    let (mut emblem, mut figures, mut lines, mut blanks) = (None, vec![], vec![], vec![]);
    for (at, (field, value)) in table.fields.iter().zip(&entry.values).enumerate() {
        match value {
            Value::Str(name)
                if wiki.name_field(id) == Some(at)
                    && **name == *title
                    && wiki.pack.texts.translations(name).next().is_none() => {}
            Value::Char(c) if emblem.is_none() && !c.is_whitespace() && !c.is_control() => {
                emblem = Some((field, c));
            }
            _ if is_blank(value) => blanks.push(words(&field.key)),
            _ if is_figure(&field.ty) => figures.push((field, value)),
            _ => lines.push((field, value)),
        }
    }
    let parent = entry.like.as_ref().map(|key| match table.index.get(key) {
        Some(parent) => wiki.entry_link(id, parent),
        None => Phrase::plain(format!("the template {}", words(key))),
    });
    html! {
        article.block {
            header {
                @if let Some((field, c)) = emblem { .emblem title=(words(&field.key)) { (c) } }
                div {
                    h1.cased[title.contains(char::is_uppercase)] { (title) }
                    code.soft { (table.key) "." (entry.key) }
                }
            }
            (super::pictures::pictures(wiki.pack.record(&table.fields, &entry.values)))
            (prose::about(&entry.about))
            @if !figures.is_empty() {
                dl.figures { @for (field, value) in figures { (figure(wiki, field, value)) } }
            }
            @if !lines.is_empty() { (labelled(wiki, page, lines)) }
            (computed(wiki, page, id, position))
            (glossary(wiki, id, entry))
            footer.note {
                @if !blanks.is_empty() { p { "Empty: " (blanks.join(", ")) "." } }
                @if !entry.was.is_empty() { p { "Formerly " (entry.was.join(", ")) "." } }
                p {
                    "Defined in " (wiki.file_of(entry.span))
                    @if let Some(parent) = parent { ", starting from " (page.show(&parent)) }
                    "."
                }
            }
        }
    }
}

/// Each value that a formula made, with that formula and what it read.
fn computed(wiki: &Wiki, page: &Page, id: TableId, position: usize) -> Markup {
    let (pack, entry) = (wiki.pack, &wiki.pack[id].entries[position]);
    let fields = pack[id].fields.iter().zip(&entry.values).enumerate();
    let derived =
        fields.filter_map(|(at, it)| Some((it, pack.history.derivation(id, position, at)?)));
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

/// The docs of the fields that the entry has values for.
fn glossary(wiki: &Wiki, id: TableId, entry: &Entry) -> Markup {
    let fields = wiki.pack[id].fields.iter().zip(&entry.values);
    let explained: Vec<_> =
        fields.filter(|(field, value)| field.about.doc.is_some() && !is_blank(value)).collect();
    html! {
        @if !explained.is_empty() {
            details.glossary {
                summary { "What the fields mean" }
                dl.lines.bare { @for (field, _) in explained {
                    dt.capital { (words(&field.key)) }
                    dd { (prose::about(&field.about)) }
                } }
            }
        }
    }
}

fn label(field: &Field) -> Markup {
    let doc = Some(prose::lines(&field.about).join("\n")).filter(|doc| !doc.is_empty());
    html! { dt.capital title=[doc.map(|doc| prose::shortened(doc, 300))] { (words(&field.key)) } }
}

fn figure(wiki: &Wiki, field: &Field, value: &Value) -> Markup {
    let text = wiki.phrase(value, &field.ty).text();
    let gloss = match value {
        Value::Dice(dice) => Some(statblock_core::model::Interval::of_dice(dice))
            .filter(|range| range.min < range.max)
            .map(|range| {
                format!(
                    "{} to {}, mean {}",
                    range.min,
                    range.max,
                    (dice.mean() * 100.0).round() / 100.0
                )
            }),
        Value::Rational(_) if text.contains('/') => {
            number(value, &field.ty).map(|it| format!("about {it:.3}"))
        }
        Value::Chance(_) => Some(text.clone()),
        _ => None,
    };
    let text =
        if let Value::Chance(chance) = value { Fraction::from(*chance).percent() } else { text };
    html! {
        div class=[(text.len() > LONG_FIGURE).then_some("long")] {
            (label(field))
            dd { (text) @if let Some(gloss) = gloss { " " small { (gloss) } } }
        }
    }
}

fn labelled<'a>(
    wiki: &Wiki,
    page: &Page,
    fields: impl IntoIterator<Item = (&'a Field, &'a Value)>,
) -> Markup {
    html! {
        dl.lines { @for (field, value) in fields {
            (label(field))
            dd { (laid_out(wiki, page, value, &field.ty)) }
        } }
    }
}

/// A value with room to spread out.
pub fn laid_out(wiki: &Wiki, page: &Page, value: &Value, ty: &Type) -> Markup {
    match (value, ty.required()) {
        _ if is_blank(value) => html! { span.soft { "–" } },
        (Value::Str(text), ty) => html! {
            span.text { (text) }
            @for (tag, wording) in wiki.pack.texts.translations(text).filter(|_| *ty == Type::Text) {
                br; span.soft { (tag) ": " } span.text lang=(tag) { (wording) }
            }
        },
        (Value::Struct(values), Type::Struct(id)) => {
            let fields = wiki.pack[*id].fields.iter().zip(values.iter());
            labelled(wiki, page, fields.filter(|(_, value)| !is_blank(value)))
        }
        (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty)) => match **ty {
            Type::Struct(id) => records(wiki, page, &wiki.pack[id].fields, values),
            _ => page.chips(values.iter().map(|value| wiki.phrase(value, ty))),
        },
        (Value::Map(pairs), Type::Map(key_ty, ty)) => html! {
            dl.lines { @for (key, value) in pairs.iter() {
                dt { (page.show(&wiki.phrase(key, key_ty))) }
                dd { (laid_out(wiki, page, value, ty)) }
            } }
        },
        _ => page.show(&wiki.phrase(value, ty)),
    }
}

/// A list of structs as a small table.
fn records(wiki: &Wiki, page: &Page, fields: &Fields, records: &[Value]) -> Markup {
    let rows = || {
        records.iter().filter_map(|record| match record {
            Value::Struct(values) => Some(values),
            _ => None,
        })
    };
    let shown: Vec<(usize, &Field)> = (fields.iter().enumerate())
        .filter(|(position, _)| rows().any(|values| !is_blank(&values[*position])))
        .collect();
    html! {
        table {
            thead { tr { @for (_, field) in &shown { th scope="col" { (words(&field.key)) } } } }
            tbody { @for values in rows() { tr { @for (position, field) in &shown {
                td { (laid_out(wiki, page, &values[*position], &field.ty)) }
            } } } }
        }
    }
}
