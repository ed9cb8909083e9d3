//! The entries that hold some value in one of their fields.

use maud::{Markup, html};
use statblock_core::model::{Field, TableId, Type};

use crate::address::Address;
use crate::frame::Page;
use crate::wiki::{Wiki, words};

/// The entries that are in view, and those that are in the page at all.
const MOST_IN_VIEW: usize = 24;
const MOST_LISTED: usize = 500;

/// A term and its description: the `entries` whose `field` holds the value that is `shown_as`.
pub fn users(
    wiki: &Wiki,
    page: &Page,
    id: TableId,
    field: usize,
    entries: Vec<usize>,
    shown_as: &str,
) -> Markup {
    let (table, field) = (&wiki.pack[id], &wiki.pack[id].fields[field]);
    html! {
        dt { "Each " (words(&table.key)) " that has " b { (shown_as) } " under “" (words(&field.key)) "”" }
        dd { (listed(wiki, page, id, entries, &|| filtered(wiki, id, field, shown_as))) }
    }
}

/// Links to some entries of a table, in order of title. If they are very many, `all` has the rest.
pub fn listed(
    wiki: &Wiki,
    page: &Page,
    id: TableId,
    mut entries: Vec<usize>,
    all: &dyn Fn() -> Address,
) -> Markup {
    entries.sort_by_key(|&entry| wiki.place(id, entry));
    let listed = &entries[..entries.len().min(MOST_LISTED)];
    let (in_view, folded) = listed.split_at(listed.len().min(MOST_IN_VIEW));
    let chips =
        |entries: &[usize]| page.chips(entries.iter().map(|&entry| wiki.entry_link(id, entry)));
    html! {
        (chips(in_view))
        @if !folded.is_empty() {
            details {
                summary { (entries.len() - in_view.len()) " more" }
                (chips(folded))
                @if listed.len() < entries.len() {
                    p.note {
                        "These are the first " (listed.len()) ". "
                        a href=(page.href(&all())) { "Find the rest in the table." }
                    }
                }
            }
        }
    }
}

/// The table, filtered to the entries whose `field` holds the value that is `shown_as`.
fn filtered(wiki: &Wiki, id: TableId, field: &Field, shown_as: &str) -> Address {
    let is_whole_cell = match field.ty.element().unwrap_or(field.ty.required()) {
        Type::Enum(id) => wiki.pack[*id].is_plain(),
        ty => matches!(ty, Type::Entry(_)),
    };
    let relation = if is_whole_cell { '=' } else { ':' };
    let filter = format!("{}{relation}\"{shown_as}\"", field.key);
    wiki.table_folder(id).index().with("filter", &filter)
}
