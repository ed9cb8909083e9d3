//! Rules and checks in the language's own syntax, with links on the names.

use maud::{Markup, html};
use statblock_core::model::{About, Model, Rule, RuleId};
use statblock_core::print::{Cell, ListedRow, Listing, Printer};

use super::frame::Page;
use super::phrase::Phrase;
use super::prose;
use super::wiki::{Wiki, words};

/// A rule's name, parameters and result, like `treasure(depth: u8) → item`.
pub fn signature(wiki: &Wiki, rule: &Rule) -> Phrase {
    let tokens = Printer::new(wiki.pack).signature(rule);
    // The name has no link, as it stands on the rule's own page.
    tokens[1..].iter().fold(Phrase::plain(&rule.key), |phrase, token| match &*token.text {
        " -> " => phrase.then(" → "),
        _ => phrase.and(wiki.linked(token)),
    })
}

/// What a rule's page lists: the rule itself, or the default of a field that holds a rule.
pub fn shared_body(pack: &Model, id: RuleId) -> Option<&Rule> {
    let body = if pack[id].is_dispatcher() { pack.default_body(id)? } else { id };
    Some(&pack[body])
}

/// The lines before any rows, but for a bare `one_of` and the like, which the page puts in words.
fn preamble<'a>(listing: &'a Listing) -> impl Iterator<Item = &'a Cell<'a>> {
    listing.lines.iter().filter(|line| !line.value.is_empty())
}

fn cells<'a>(row: &'a ListedRow) -> impl Iterator<Item = &'a Cell<'a>> {
    row.cells.iter().chain(&row.implied)
}

/// The text alone, with the rows' docs.
pub fn lines(listing: &Listing) -> Vec<String> {
    let text = |cell: &Cell| format!("{} {}", words(cell.key), cell.value);
    let rows = listing.rows.iter().flat_map(|row| {
        let line = cells(row).map(text).collect::<Vec<_>>().join(", ");
        [line].into_iter().chain(prose::lines(&row.head.about)).chain(row.head.id.clone())
    });
    preamble(listing).map(text).chain(rows).collect()
}

/// A table of the lines, and one of the rows.
pub fn html(wiki: &Wiki, listing: &Listing, page: &Page) -> Markup {
    let rows = &listing.rows;
    let is_used = |key: &&str| rows.iter().flat_map(cells).any(|cell| cell.key == *key);
    let columns: Vec<&str> = ListedRow::KEYS.iter().copied().filter(is_used).collect();
    let has_ids = rows.iter().any(|row| row.head.id.is_some());
    let has_notes = rows.iter().any(|row| row.head.about != About::default());
    let code = |cell: &Cell| html! { code { (page.show(&wiki.code(&cell.value))) } };
    html! {
        @if let Some(explanation) = listing.explanation { p.note { (explanation) } }
        @if preamble(listing).next().is_some() {
            .sheet { table.rows { tbody { @for line in preamble(listing) {
                tr { th.keyword scope="row" { (words(line.key)) } td { (code(line)) } }
            } } } }
        }
        @if !rows.is_empty() {
            .sheet { table.rows {
                thead { tr {
                    @if has_ids { th scope="col" { "id" } }
                    @for key in &columns { th scope="col" { (key) } }
                    @if has_notes { th scope="col" { "notes" } }
                } }
                tbody { @for row in rows { tr {
                    @if has_ids { td.soft { code { (row.head.id.as_deref().unwrap_or("")) } } }
                    @for key in &columns { td data-key=(key) {
                        @if let Some(cell) = cells(row).find(|cell| cell.key == *key) { (code(cell)) }
                    } }
                    @if has_notes { td { (prose::about(&row.head.about)) } }
                } } }
            } }
        }
    }
}
