//! The entries that an entry has to do with: those that hold it, and its kin in families.

use std::collections::BTreeMap;

use maud::{Markup, html};
use statblock_core::model::{FamilyId, TableId};
use statblock_inspect::provenance::combination;
use statblock_inspect::{EntryId, Referrer, entries_in};

use crate::frame::Page;
use crate::pages::users::{listed, users};
use crate::wiki::{Wiki, words};

/// What a family made the entry from, what families make from it, and the entries that hold it.
pub fn related(wiki: &Wiki, page: &Page, this: EntryId, referrers: &[Referrer]) -> Markup {
    let pack = wiki.pack;
    let mut by_field: BTreeMap<(TableId, usize), Vec<usize>> = BTreeMap::new();
    let mut by_family: BTreeMap<FamilyId, Vec<usize>> = BTreeMap::new();
    for referrer in referrers {
        match *referrer {
            Referrer::Field(entry, field) => {
                by_field.entry((entry.table, field)).or_default().push(entry.position);
            }
            Referrer::Member(entry) if let Some(made) = &entry.get(pack).family => {
                by_family.entry(made.family).or_default().push(entry.position);
            }
            _ => {}
        }
    }
    let bound = combination(pack, this.get(pack)).into_iter();
    let bases: Vec<_> =
        bound.flat_map(|(_, bound)| entries_in(pack, bound.value, bound.ty)).collect();
    let title = wiki.title(this.table, this.position);
    html! {
        @if !(bases.is_empty() && by_family.is_empty() && by_field.is_empty()) {
            section {
                h2 { "Related" }
                dl.facts {
                    @if !bases.is_empty() {
                        dt { "Based on" }
                        dd { (page.chips(bases.iter().map(|base| wiki.entry_link(base.table, base.position)))) }
                    }
                    @for (family, entries) in by_family {
                        @let table = pack[family].table;
                        dt { "Variants: " (words(&pack[family].key)) }
                        dd { (listed(wiki, page, table, entries, &|| wiki.table_folder(table).index())) }
                    }
                    @for ((table, field), entries) in by_field {
                        (users(wiki, page, table, field, entries, title))
                    }
                }
            }
        }
    }
}
