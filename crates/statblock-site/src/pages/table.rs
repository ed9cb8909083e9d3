//! A table as a list: plain pages that anything can read, and data for `table.js`.

use std::cmp::Ordering;
use std::collections::HashMap;

use maud::{Markup, html};
use serde_json::{Value as Json, json};
use statblock_core::model::{Table, TableId, Type, Value};
use statblock_core::text::counted;
use statblock_inspect::EntryId;

use crate::file::File;
use crate::frame::Page;
use crate::phrase::Phrase;
use crate::prose;
use crate::values::{is_blank, is_figure, number, size};
use crate::wiki::{Wiki, alphabetical, words};

/// The rows that are in a page at once, with or without scripts.
const PAGE_SIZE: usize = 200;

/// A cell with more characters than this may be cut off, and so has them in its tooltip.
const LONG_CELL: usize = 40;

/// Past this many pages, the pager links only to the near ones and to every so many.
const MOST_PAGE_LINKS: usize = 10;

pub struct Column<'a> {
    key: &'a str,
    doc: String,
    ty: Type,
    /// The distinct values in order, with what is shown for each.
    cells: Vec<(Value, Phrase)>,
    /// For each entry, the position of its cell.
    picks: Vec<usize>,
}

/// How many pages a table's list has.
pub fn page_count(table: &Table) -> usize {
    table.entries.len().div_ceil(PAGE_SIZE).max(1)
}

/// The data of a table's list.
pub fn data(wiki: &Wiki, id: TableId, columns: &[Column]) -> File {
    let row = |&entry: &usize| columns.iter().map(|column| column.picks[entry]).collect::<Json>();
    let fields = wiki.pack[id].fields.iter().map(|field| field.key.as_str());
    let data = json!({
        "pageSize": PAGE_SIZE,
        "columns": columns.iter().map(|column| column.json(wiki)).collect::<Json>(),
        "empty": fields.filter(|key| columns.iter().all(|column| column.key != *key)).collect::<Json>(),
        "rows": wiki.order(id).iter().map(row).collect::<Json>(),
    });
    File::data(wiki.table_folder(id).index().script(), "statblockRows", &data)
}

/// The titles, and each field that some entry has a value for.
pub fn columns<'a>(wiki: &Wiki<'a>, id: TableId) -> Vec<Column<'a>> {
    let table = &wiki.pack[id];
    let name_field = wiki.name_field(id);
    // No field can be called `@`.
    let fallback = if table.fields.iter().any(|field| field.key == "key") { "@" } else { "key" };
    let key = name_field.map_or(fallback, |field| &table.fields[field].key);
    let entries: Vec<Value> = (0..table.entries.len()).map(Value::Entry).collect();
    let mut columns = vec![Column::new(wiki, key, String::new(), Type::Entry(id), entries.iter())];
    for (position, field) in table.fields.iter().enumerate() {
        let values = || table.entries.iter().map(|entry| &entry.values[position]);
        if Some(position) != name_field && !values().all(is_blank) {
            let doc = prose::summary(&field.about);
            columns.push(Column::new(wiki, &field.key, doc, field.ty.clone(), values()));
        }
    }
    // A narrow screen shows only the first few, which shouldn't be mostly blank.
    columns.sort_by_cached_key(Column::is_sparse);
    columns
}

impl<'a> Column<'a> {
    fn new<'v>(
        wiki: &Wiki,
        key: &'a str,
        doc: String,
        ty: Type,
        values: impl Iterator<Item = &'v Value>,
    ) -> Self {
        let mut seen: HashMap<&Value, usize> = HashMap::new();
        let first_seen: Vec<usize> = values
            .map(|value| {
                let next = seen.len();
                *seen.entry(value).or_insert(next)
            })
            .collect();
        let mut distinct: Vec<_> = (seen.into_iter())
            .map(|(value, number)| {
                let cell = cell(wiki, value, &ty);
                (Rank::of(wiki, value, &ty, &cell), value, cell, number)
            })
            .collect();
        distinct.sort_by(|a, b| a.0.compare(&b.0).then_with(|| a.1.cmp(b.1)));
        let mut places = vec![0; distinct.len()];
        for (place, (.., number)) in distinct.iter().enumerate() {
            places[*number] = place;
        }
        let cells = distinct.into_iter().map(|(_, value, cell, _)| (value.clone(), cell)).collect();
        Self { key, doc, ty, cells, picks: first_seen.iter().map(|&first| places[first]).collect() }
    }

    fn is_sparse(&self) -> bool {
        let filled = self.picks.iter().filter(|&&pick| !self.cells[pick].1.is_empty());
        filled.count() * 5 < self.picks.len()
    }

    fn class(&self) -> Option<&'static str> {
        match self.ty.required() {
            Type::Char => Some("char"),
            ty => is_figure(ty).then_some("number"),
        }
    }

    fn json(&self, wiki: &Wiki) -> Json {
        let cells: Json = self.cells.iter().map(|(_, cell)| cell.json()).collect();
        let mut json = json!({ "key": self.key, "class": self.class(), "cells": cells });
        let values = self.cells.iter().map(|(value, _)| value);
        match self.ty.required() {
            ty if is_figure(ty) => {
                json["numbers"] = values.map(|value| number(wiki.pack.typed(value, ty))).collect()
            }
            _ if values.clone().any(|value| size(value).is_some()) => {
                json["sizes"] = values.map(|value| size(value).unwrap_or(0)).collect()
            }
            Type::Enum(id) => {
                let variants = wiki.pack[*id].variants.iter();
                json["order"] = variants.map(|variant| words(&variant.key)).collect();
            }
            ty @ Type::Entry(_) => {
                let key = |value| {
                    if is_blank(value) { String::new() } else { wiki.pack.value_text(value, ty) }
                };
                json["keys"] = values.map(key).collect();
            }
            _ => {}
        }
        json
    }
}

/// Only a lone reference is a link, so that the keyboard passes a row in a step or two.
fn cell(wiki: &Wiki, value: &Value, ty: &Type) -> Phrase {
    match value {
        _ if is_blank(value) => Phrase::default(),
        Value::Entry(_) => wiki.phrase(value, ty),
        _ => Phrase::plain(wiki.phrase(value, ty).text()),
    }
}

/// How a reader expects a value to sort, where that isn't the language's order.
struct Rank(f64, Vec<u8>);

impl Rank {
    fn of(wiki: &Wiki, value: &Value, ty: &Type, cell: &Phrase) -> Self {
        let by_text = |size: usize| Self(size as f64, alphabetical(&cell.text()));
        match value {
            _ if let Some(entry) = EntryId::of(wiki.pack.typed(value, ty)) => {
                Self(wiki.place(entry.table, entry.position) as f64, Vec::new())
            }
            _ if let Some(size) = size(value) => by_text(size),
            Value::Dice(dice) => Self(dice.mean(), Vec::new()),
            Value::Str(_) | Value::Struct(_) => by_text(0),
            _ => Self(0.0, Vec::new()),
        }
    }

    fn compare(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0).then_with(|| self.1.cmp(&other.1))
    }
}

/// One page of the list, from 0.
pub fn page(wiki: &Wiki, id: TableId, columns: &[Column], number: usize) -> File {
    let table = &wiki.pack[id];
    let pages = page_count(table);
    let folder = wiki.table_folder(id);
    let page = Page::new(wiki, folder.numbered(number))
        .described(prose::summary(&table.about))
        .with_data(Some(folder.index().script()))
        .skipping_to("list", "Skip to the entries");
    let entries = wiki.order(id).chunks(PAGE_SIZE).nth(number).unwrap_or_default();
    let stride = pages.div_ceil(MOST_PAGE_LINKS);
    let linked = (0..pages)
        .filter(|other| other % stride == 0 || other.abs_diff(number) <= 2 || other + 1 == pages);
    let title = words(&table.key);
    let content = html! {
        (page.trail(None, html! { a href=(page.href(&wiki.fields_page(id))) { "Fields" } }))
        h1 { (title) }
        (prose::about(&table.about))
        .tools {
            input #filter .needs-js type="search" aria-label="Filter" autocomplete="off"
                spellcheck="false" aria-describedby="filter-note" placeholder=(filter_hint(columns));
            @if columns.iter().filter(|column| is_figure(&column.ty)).count() > 1 {
                button #plot-switch .button.needs-js type="button" aria-expanded="false" aria-controls="plot" { "Plot" }
            }
            span #count .soft role="status" { (counted(table.entries.len(), "entry")) }
            nav #pager .pager aria-label="Pages" hidden[pages == 1] {
                @for other in linked {
                    @if other == number { b aria-current="page" { (other + 1) } }
                    @else { a href=(page.href(&folder.numbered(other))) { (other + 1) } }
                }
            }
        }
        ul #filter-note .terms aria-live="polite" {}
        #plot .chart hidden {}
        .sheet {
            table #list data-page=(number) aria-label=(title) {
                thead { tr { @for column in columns {
                    th scope="col" class=[column.class().filter(|class| *class == "number")]
                        title=[Some(&column.doc).filter(|doc| !doc.is_empty())] {
                        (words(column.key))
                    }
                } } }
                tbody { @for &entry in entries { (row(&page, columns, entry)) } }
            }
        }
    };
    page.finish(&title, content)
}

fn row(page: &Page, columns: &[Column], entry: usize) -> Markup {
    html! {
        tr { @for (position, column) in columns.iter().enumerate() {
            @let cell = &column.cells[column.picks[entry]].1;
            @let tooltip = Some(cell.text()).filter(|text| text.chars().count() > LONG_CELL);
            @if position == 0 { th scope="row" title=[tooltip] { (page.show(cell)) } }
            @else { td class=[column.class()] title=[tooltip] { (page.show(cell)) } }
        } }
    }
}

/// Teaches the filter's syntax with the values of one entry, so that the example finds something.
fn filter_hint(columns: &[Column]) -> String {
    let example = |relation: &str, fits: fn(&Type) -> bool| {
        columns.iter().filter(|column| fits(column.ty.required())).find_map(|column| {
            let cell = column.cells[*column.picks.get(column.picks.len() / 2)?].1.text();
            let is_word = !cell.is_empty() && !cell.contains(' ');
            is_word.then(|| format!("{}{relation}{cell}", column.key))
        })
    };
    let by_number = example(">=", |ty| matches!(ty, Type::Int(_)));
    let by_word = example(":", |ty| matches!(ty, Type::Enum(_) | Type::Set(_)));
    let examples: Vec<String> = by_number.into_iter().chain(by_word).collect();
    if examples.is_empty() {
        "Filter".to_owned()
    } else {
        format!("Filter by words, or like {}", examples.join(" "))
    }
}
