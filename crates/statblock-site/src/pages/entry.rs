//! An entry: its stat block, and everything that leads to it.

use std::collections::BTreeMap;

use maud::{Markup, html};
use statblock_core::model::{Pack, TableId};
use statblock_core::text::counted;

use super::block::stat_block;
use super::sources::sources;
use super::takers::takers;
use super::users::users;
use crate::file::File;
use crate::frame::Page;
use crate::phrase::Phrase;
use crate::prose;
use crate::wiki::{Section, Wiki, words};
use statblock_inspect::{EntryId, Referrer, Yields, is_helper};

/// The entries of a table, in order of title, by the key that they are `like`.
pub type Heirs<'p> = BTreeMap<&'p str, Vec<usize>>;

pub fn heirs<'p>(wiki: &Wiki<'p>, id: TableId) -> Heirs<'p> {
    let mut heirs = Heirs::new();
    for &position in wiki.order(id) {
        if let Some(parent) = &wiki.pack[id].entries[position].like {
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
    let content = html! {
        (page.trail(Some(wiki.table_link(id)), beside))
        .split {
            (stat_block(wiki, &page, id, position))
            div { (referrers(wiki, &page, this, referred_by, heirs)) }
        }
        (sources(wiki, &page, this, yields))
        (takers(wiki, &page, this))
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

fn referrers(wiki: &Wiki, page: &Page, this: EntryId, all: &[Referrer], heirs: &[usize]) -> Markup {
    let pack: &Pack = wiki.pack;
    let mut by_field: BTreeMap<(TableId, usize), Vec<usize>> = BTreeMap::new();
    let mut others: BTreeMap<&str, Vec<Phrase>> = BTreeMap::new();
    for referrer in all {
        let listed =
            |section, key: &str| Phrase::link(words(key), wiki.section(section).index().part(key));
        let (kind, link) = match *referrer {
            Referrer::Field(entry, field) => {
                by_field.entry((entry.table, field)).or_default().push(entry.position);
                continue;
            }
            Referrer::TableDefault(id, field) => {
                let key = &pack[id].fields[field].key;
                ("Defaults", Phrase::link(words(key), wiki.fields_page(id).part(key)))
            }
            Referrer::StructDefault(id, field) => {
                let key = &pack[id].fields[field].key;
                ("Defaults", Phrase::link(words(key), wiki.struct_page(id).part(key)))
            }
            Referrer::Const(id) => ("Constants", listed(Section::Constants, &pack[id].key)),
            Referrer::Rule(id) if is_helper(&pack[id]) => ("Helpers", wiki.rule_link(id)),
            Referrer::Rule(id) => ("Rules", wiki.rule_link(id)),
            Referrer::Check(id) => ("Checks", listed(Section::Checks, &pack.checks[id].key)),
        };
        others.entry(kind).or_default().push(link);
    }
    if !heirs.is_empty() {
        let links = heirs.iter().map(|&heir| wiki.entry_link(this.table, heir));
        others.insert("Entries that start from it", links.collect());
    }
    let title = wiki.title(this.table, this.position);
    let helpers = others.remove("Helpers");
    html! {
        @if !all.is_empty() || !heirs.is_empty() {
            h2 { "Referred to by" }
            dl.facts {
                @for ((table, field), entries) in by_field {
                    (users(wiki, page, table, field, entries, title))
                }
                @for (kind, links) in others { dt { (kind) } dd { (page.chips(links)) } }
            }
            @if let Some(links) = helpers {
                details.note { summary { (counted(links.len(), "helper rule")) } (page.chips(links)) }
            }
        }
    }
}
