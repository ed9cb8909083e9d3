//! An entry: its stat block, and everything that leads to it.

use std::collections::BTreeMap;

use maud::{Markup, html};
use statblock_core::model::{Pack, TableId};

use super::block::stat_block;
use super::users::users;
use super::yields::Yields;
use crate::inspect::{EntryId, References, Referrer};
use crate::site::file::File;
use crate::site::frame::Page;
use crate::site::phrase::Phrase;
use crate::site::prose;
use crate::site::wiki::{Section, Wiki, words};

/// A page for each entry of a table, and one that leads there from each former key.
pub fn files(wiki: &Wiki, id: TableId, references: &References, yields: &mut Yields) -> Vec<File> {
    let table = &wiki.pack[id];
    let order = wiki.order(id);
    let mut heirs: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for &position in order {
        if let Some(parent) = &table.entries[position].like {
            heirs.entry(parent).or_default().push(position);
        }
    }

    let mut files = Vec::new();
    for (place, &position) in order.iter().enumerate() {
        let entry = &table.entries[position];
        let this = EntryId { table: id, position };
        let page =
            Page::new(wiki, wiki.entry_page(id, position)).described(prose::summary(&entry.about));
        let href = |other: usize| page.href(&wiki.entry_page(id, other));
        let beside = html! {
            @if let Some(&previous) = order[..place].last() {
                a rel="prev" href=(href(previous)) { "← " (wiki.title(id, previous)) }
            }
            @if let Some(&next) = order.get(place + 1) {
                a rel="next" href=(href(next)) { (wiki.title(id, next)) " →" }
            }
        };
        let heirs = heirs.get(entry.key.as_str()).map_or(&[][..], Vec::as_slice);
        let content = html! {
            (page.trail(Some(wiki.table_link(id)), beside))
            .split {
                (stat_block(wiki, &page, id, position))
                div { (referrers(wiki, &page, this, references.to(this), heirs)) }
            }
            (yields.yielding(&page, this))
            (yields.taking(&page, this))
        };
        files.push(page.finish(wiki.title(id, position), content));
        files.extend(entry.was.iter().map(|former| redirect(wiki, this, former)));
    }
    files
}

fn redirect(wiki: &Wiki, to: EntryId, former: &str) -> File {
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
    html! {
        @if !by_field.is_empty() || !others.is_empty() {
            h2 { "Referred to by" }
            dl.facts {
                @for ((table, field), entries) in by_field {
                    (users(wiki, page, table, field, entries, title))
                }
                @for (kind, links) in others { dt { (kind) } dd { (page.chips(links)) } }
            }
        }
    }
}
