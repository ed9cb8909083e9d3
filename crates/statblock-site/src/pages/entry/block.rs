//! The stat block: an entry's values, laid out by their types.

use maud::{Markup, html};
use statblock_core::model::{Entry, Field, Interval, Items, TableId, Type, Typed, Value, View};
use statblock_core::odds::{Fraction, FractionText};
use statblock_inspect::EntryId;

use crate::frame::Page;
use crate::prose;
use crate::values::{is_blank, is_figure, number};
use crate::wiki::{Wiki, words};

/// A figure with more characters than this takes two tiles.
const LONG_FIGURE: usize = 8;
/// One with more than this takes a whole line, since a number is never broken.
const VERY_LONG_FIGURE: usize = 14;

/// Whether a player is spared a value: it is empty, or says that something is not so.
pub fn is_unremarkable(value: &Value) -> bool {
    is_blank(value) || *value == Value::Bool(false)
}

/// The stat block of one entry.
pub fn stat_block(wiki: &Wiki, page: &Page, EntryId { table: id, position }: EntryId) -> Markup {
    let table = &wiki.pack[id];
    let entry = &table.entries[position];
    let title = wiki.title(id, position);
    let (mut emblem, mut figures, mut lines) = (None, vec![], vec![]);
    let record = wiki.pack.record(&table.fields, &entry.values);
    for (at, (field, value)) in record.iter().enumerate() {
        match value.value {
            Value::Str(name)
                if wiki.name_field(id) == Some(at)
                    && **name == *title
                    && wiki.pack.texts.translations(name).next().is_none() => {}
            Value::Char(c) if emblem.is_none() && !c.is_whitespace() && !c.is_control() => {
                emblem = Some((field, c));
            }
            plain if is_unremarkable(plain) => {}
            _ if is_figure(&field.ty) => figures.push((field, value)),
            _ => lines.push((field, value)),
        }
    }
    html! {
        article.block {
            header {
                @if let Some((field, c)) = emblem { .emblem title=(words(&field.key)) { (c) } }
                h1.cased[title.contains(char::is_uppercase)] { (title) }
            }
            (super::pictures::pictures(record))
            (prose::about(&entry.about))
            @if !figures.is_empty() {
                dl.figures { @for (field, value) in figures { (figure(wiki, field, value)) } }
            }
            @if !lines.is_empty() { (labelled(wiki, page, lines)) }
            (glossary(wiki, id, entry))
        }
    }
}

/// The docs of the fields that the entry has values for.
fn glossary(wiki: &Wiki, id: TableId, entry: &Entry) -> Markup {
    let fields = wiki.pack[id].fields.iter().zip(&entry.values);
    let explained: Vec<_> = fields
        .filter(|(field, value)| field.about.doc.is_some() && !is_unremarkable(value))
        .collect();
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

fn figure(wiki: &Wiki, field: &Field, value: Typed) -> Markup {
    let written = wiki.phrase(value.value, value.ty).text();
    let (text, gloss) = match value.view() {
        View::Dice(dice) => {
            let Interval { min, max } = Interval::of_dice(&dice);
            let mean = (dice.mean() * 100.0).round() / 100.0;
            (written, (min < max).then(|| format!("{min} to {max}, mean {mean}")))
        }
        View::Rational(ratio) if ratio.denominator() > 1 => {
            (written, number(value).map(|number| format!("about {number:.3}")))
        }
        View::Chance(chance) => (Fraction::from(chance).percent(), Some(written)),
        _ => (written, None),
    };
    let class = match text.len() {
        length if length > VERY_LONG_FIGURE => Some("very-long"),
        length => (length > LONG_FIGURE).then_some("long"),
    };
    html! {
        div class=[class] {
            (label(field))
            dd { (text) @if let Some(gloss) = gloss { " " small { (gloss) } } }
        }
    }
}

fn labelled(wiki: &Wiki, page: &Page, fields: Vec<(&Field, Typed)>) -> Markup {
    html! {
        dl.lines { @for (field, value) in fields { (label(field)) dd { (laid_out(wiki, page, value)) } } }
    }
}

/// A value with room to spread out.
pub fn laid_out(wiki: &Wiki, page: &Page, value: Typed) -> Markup {
    let phrase = |part: Typed| wiki.phrase(part.value, part.ty);
    match value.view() {
        _ if is_blank(value.value) => html! { span.soft { "–" } },
        View::Str(text) => html! {
            span.text { (text) }
            @if let (Value::Str(key), Type::Text) = (value.value, value.ty.required()) {
                @for (tag, wording) in wiki.pack.texts.translations(key) {
                    br; span.soft { (tag) ": " } span.text lang=(tag) { (wording) }
                }
            }
        },
        View::Struct(record) => {
            labelled(wiki, page, record.iter().filter(|(_, part)| !is_blank(part.value)).collect())
        }
        View::List(items) if matches!(items.ty, Type::Struct(_)) => records(wiki, page, items),
        View::List(items) | View::Set(items) => page.chips(items.iter().map(phrase)),
        View::Map(pairs) => html! {
            dl.lines { @for (key, part) in pairs {
                dt { (page.show(&phrase(key))) }
                dd { (laid_out(wiki, page, part)) }
            } }
        },
        _ => page.show(&phrase(value)),
    }
}

/// A list of structs as a small table, without the columns that are empty.
fn records(wiki: &Wiki, page: &Page, structs: Items) -> Markup {
    let rows: Vec<Vec<Typed>> = structs.iter().map(Typed::parts).collect();
    let shown: Vec<(usize, &Field)> = (wiki.pack.field_list(structs.ty).iter().enumerate())
        .filter(|(position, _)| rows.iter().any(|row| !is_blank(row[*position].value)))
        .collect();
    html! {
        table {
            thead { tr { @for (_, field) in &shown { th scope="col" { (words(&field.key)) } } } }
            tbody { @for row in &rows { tr { @for (position, _) in &shown {
                td { (laid_out(wiki, page, row[*position])) }
            } } } }
        }
    }
}
