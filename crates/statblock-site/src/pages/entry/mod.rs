//! An entry, as a player reads of it: its stat block, what it carries and where it comes from. What
//! only an author needs is folded away at the end.

mod block;
mod findings;
mod pictures;
mod related;
mod sources;
mod takers;
mod technical;

use std::collections::BTreeMap;

use maud::html;
use statblock_core::model::TableId;
use statblock_inspect::provenance::parents;
use statblock_inspect::{EntryId, Referrer, Yields};

pub use block::laid_out;
pub use takers::{Taker, takers};

use crate::file::File;
use crate::frame::Page;
use crate::prose;
use crate::wiki::Wiki;

/// The entries of a table, in order of title, by the key that they are `like`.
pub type Heirs<'p> = BTreeMap<&'p str, Vec<usize>>;

pub fn heirs<'p>(wiki: &Wiki<'p>, id: TableId) -> Heirs<'p> {
    let mut heirs = Heirs::new();
    for &position in wiki.order(id) {
        for parent in parents(&wiki.pack[id].entries[position]) {
            heirs.entry(parent).or_default().push(position);
        }
    }
    heirs
}

/// An entry's page.
pub fn page(
    wiki: &Wiki,
    this: EntryId,
    referred_by: &[Referrer],
    heirs: &Heirs,
    yields: &[Yields],
    takers: &[Taker],
) -> File {
    let (EntryId { table: id, position }, entry) = (this, this.get(wiki.pack));
    let (order, place) = (wiki.order(id), wiki.place(id, position));
    let page =
        Page::new(wiki, wiki.entry_page(id, position)).described(prose::summary(&entry.about));
    let neighbour = |rel: &str, label: &str, other: Option<&usize>| {
        html! { @if let Some(&other) = other {
            span { (label) a rel=(rel) href=(page.href(&wiki.entry_page(id, other))) { (wiki.title(id, other)) } }
        } }
    };
    let beside = html! {
        (neighbour("prev", "Previous by name: ", order[..place].last()))
        (neighbour("next", "Next by name: ", order.get(place + 1)))
    };
    let heirs = heirs.get(entry.key.as_str()).map_or(&[][..], Vec::as_slice);
    let findings = findings::Findings::of(wiki, this, takers);
    let content = html! {
        (page.trail(Some(wiki.table_link(id)), beside))
        .split {
            (block::stat_block(wiki, &page, this))
            div { (findings.tables(wiki, &page)) (related::related(wiki, &page, this, referred_by)) }
        }
        (sources::sources(wiki, &page, this, yields))
        (findings.facts(&page))
        details.technical {
            summary { "For authors and modders" }
            (technical::definition(wiki, &page, this))
            dl.facts { (technical::mentions(wiki, &page, this, referred_by, heirs)) (findings.remainder(&page)) }
        }
    };
    page.finish(wiki.title(id, position), content)
}

/// The page that leads to an entry from a former key.
pub fn redirect(wiki: &Wiki, to: EntryId, former: &str) -> File {
    let address = wiki.table_folder(to.table).page(former);
    let href = format!("{}{}", address.root(), wiki.entry_page(to.table, to.position).as_str());
    let title = wiki.title(to.table, to.position);
    let html = html! {
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="refresh" content={ "0; url=" (href) };
                title { (title) }
            }
            body { p { "This entry is now " a href=(href) { (title) } "." } }
        }
    };
    File::page(address, html)
}
