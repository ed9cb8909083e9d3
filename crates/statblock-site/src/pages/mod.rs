//! Which pages a pack has, with a module for each kind of page, or large part of one.

mod cases;
mod controls;
mod entry;
mod lists;
mod rule;
mod schema;
mod table;
mod users;

use std::collections::BTreeSet;
use std::sync::OnceLock;

pub use lists::{front, missing};
use rayon::prelude::*;
use statblock_core::model::{EnumId, RuleId, StructId, TableId};
use statblock_inspect::{EntryId, References, Yields};

use super::Medium;
use super::address::Address;
use super::file::File;
use super::wiki::{Section, Wiki};

/// What a file of a pack is about.
pub enum Route<'p> {
    Home,
    List(Section),
    /// One page of a table's list, from 0.
    Rows(TableId, usize),
    RowData(TableId),
    Fields(TableId),
    Entry(EntryId),
    /// The way to an entry from a former key.
    Former(EntryId, &'p str),
    Rule(RuleId),
    Enum(EnumId),
    Struct(StructId),
    /// The form for any expression.
    Ask,
}

impl<'p> Route<'p> {
    /// Those of a pack.
    pub fn all(wiki: &Wiki<'p>) -> impl Iterator<Item = Self> {
        let pack = wiki.pack;
        let lists = Section::ALL.into_iter().filter(|section| section.len(pack) > 0);
        let tables = wiki.tables().flat_map(|(id, table)| {
            let rows = (0..table::page_count(table)).map(move |page| Self::Rows(id, page));
            let entries = table.entries.iter().enumerate().flat_map(move |(position, entry)| {
                let id = EntryId { table: id, position };
                entry.was.iter().map(move |key| Self::Former(id, key)).chain([Self::Entry(id)])
            });
            rows.chain([Self::RowData(id), Self::Fields(id)]).chain(entries)
        });
        ([Self::Home].into_iter().chain(lists.map(Self::List)))
            .chain((wiki.medium != Medium::Files).then_some(Self::Ask))
            .chain(wiki.rules().map(|(id, _)| Self::Rule(id)))
            .chain((0..pack.enums.len()).map(|id| Self::Enum(EnumId(id))))
            .chain(wiki.structs().map(|(id, _)| Self::Struct(id)))
            .chain(tables)
    }

    pub fn address(&self, wiki: &Wiki) -> Address {
        match *self {
            Self::Home => wiki.home.index(),
            Self::List(section) => wiki.section(section).index(),
            Self::Rows(id, page) => wiki.table_folder(id).numbered(page),
            Self::RowData(id) => wiki.table_folder(id).index().script(),
            Self::Fields(id) => wiki.fields_page(id),
            Self::Entry(id) => wiki.entry_page(id.table, id.position),
            Self::Former(id, key) => wiki.table_folder(id.table).page(key),
            Self::Rule(id) => wiki.rule_page(id),
            Self::Enum(id) => wiki.enum_page(id),
            Self::Struct(id) => wiki.struct_page(id),
            Self::Ask => wiki.ask_page(),
        }
    }
}

/// Makes a pack's pages. What several of them need is worked out when the first does.
pub struct Pages<'a> {
    wiki: &'a Wiki<'a>,
    is_one_of_several: bool,
    /// What the rules yield of all entries, if all their pages are to be made.
    yields: Option<Vec<Yields>>,
    columns: Vec<OnceLock<Vec<table::Column<'a>>>>,
    heirs: Vec<OnceLock<entry::Heirs<'a>>>,
    takers: Vec<OnceLock<Vec<entry::Taker>>>,
    references: OnceLock<References>,
    callers: OnceLock<Vec<BTreeSet<RuleId>>>,
    holders: OnceLock<schema::Holders>,
    uses: OnceLock<schema::Uses>,
}

impl<'a> Pages<'a> {
    pub fn for_one(wiki: &'a Wiki<'a>, is_one_of_several: bool) -> Self {
        Self {
            wiki,
            is_one_of_several,
            yields: None,
            columns: wiki.tables().map(|_| OnceLock::new()).collect(),
            heirs: wiki.tables().map(|_| OnceLock::new()).collect(),
            takers: wiki.tables().map(|_| OnceLock::new()).collect(),
            references: OnceLock::new(),
            callers: OnceLock::new(),
            holders: OnceLock::new(),
            uses: OnceLock::new(),
        }
    }

    pub fn for_all(wiki: &'a Wiki<'a>, is_one_of_several: bool) -> Self {
        let rules: Vec<RuleId> = Yields::rules(wiki.pack).collect();
        let yields: Vec<Option<Yields>> = rules
            .par_iter()
            .with_max_len(1)
            .map(|&rule| Yields::of(wiki.pack, rule, None))
            .collect();
        Self {
            yields: Some(yields.into_iter().flatten().collect()),
            ..Self::for_one(wiki, is_one_of_several)
        }
    }

    /// The file at a route's address, and any that only it loads.
    pub fn files(&self, route: &Route) -> Vec<File> {
        let (wiki, pack) = (self.wiki, self.wiki.pack);
        let columns = |id: TableId| self.columns[id.0].get_or_init(|| table::columns(wiki, id));
        let uses = || self.uses.get_or_init(|| schema::uses(wiki));
        let file = match *route {
            Route::Home => lists::home(wiki, self.is_one_of_several),
            Route::List(section) => lists::list(wiki, section),
            Route::Rows(id, page) => table::page(wiki, id, columns(id), page),
            Route::RowData(id) => table::data(wiki, id, columns(id)),
            Route::Fields(id) => schema::of_table(wiki, id, uses()),
            Route::Entry(id) => self.entry(id),
            Route::Former(id, key) => entry::redirect(wiki, id, key),
            Route::Rule(id) => {
                return rule::files(
                    wiki,
                    id,
                    &self.callers.get_or_init(|| rule::callers(pack))[id.0],
                );
            }
            Route::Enum(id) => schema::of_enum(
                wiki,
                id,
                self.holders.get_or_init(|| schema::holders(wiki)),
                uses(),
            ),
            Route::Struct(id) => schema::of_struct(wiki, id, uses()),
            Route::Ask => controls::ask_page(wiki),
        };
        vec![file]
    }

    fn entry(&self, id: EntryId) -> File {
        let (wiki, pack) = (self.wiki, self.wiki.pack);
        let referrers = self.references.get_or_init(|| References::of(pack)).to(id);
        let heirs = self.heirs[id.table.0].get_or_init(|| entry::heirs(wiki, id.table));
        let takers = self.takers[id.table.0].get_or_init(|| entry::takers(pack, id.table));
        let own: Vec<Yields>;
        let yields = match &self.yields {
            Some(all) => all,
            None => {
                own = Yields::rules(pack)
                    .filter_map(|rule| Yields::of(pack, rule, Some(id)))
                    .collect();
                &own
            }
        };
        entry::page(wiki, id, referrers, heirs, yields, takers)
    }
}
