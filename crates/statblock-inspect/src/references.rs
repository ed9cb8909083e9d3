//! What refers to each entry.

use std::collections::HashMap;

use statblock_core::model::{ConstId, Pack, RuleId, StructId, TableId};

use super::dependencies::{entries_in_exprs, entries_named};
use super::provenance::combination;
use super::{EntryId, entries_in};

/// Something that names an entry. Fields and checks are given by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referrer {
    /// A field of an entry, at any depth.
    Field(EntryId, usize),
    /// An entry that a family made from it.
    Member(EntryId),
    /// The default of a table's field.
    TableDefault(TableId, usize),
    /// The default of a struct's field.
    StructDefault(StructId, usize),
    /// A constant.
    Const(ConstId),
    /// The text of a rule.
    Rule(RuleId),
    /// The text of a check.
    Check(usize),
}

/// The referrers of every entry of a pack.
pub struct References(HashMap<EntryId, Vec<Referrer>>);

impl References {
    /// Goes through the pack once.
    pub fn of(pack: &Pack) -> Self {
        let mut all: HashMap<EntryId, Vec<Referrer>> = HashMap::new();
        let mut add = |entries: Vec<EntryId>, referrer| {
            for entry in entries {
                let known = all.entry(entry).or_default();
                if known.last() != Some(&referrer) {
                    known.push(referrer);
                }
            }
        };
        for (table, id) in pack.tables.iter().zip((0..).map(TableId)) {
            for (position, entry) in table.entries.iter().enumerate() {
                for (at, (field, value)) in table.fields.iter().zip(&entry.values).enumerate() {
                    let referrer = Referrer::Field(EntryId { table: id, position }, at);
                    add(entries_in(pack, value, &field.ty), referrer);
                }
                for (_, bound) in combination(pack, entry) {
                    let referrer = Referrer::Member(EntryId { table: id, position });
                    add(entries_in(pack, bound.value, bound.ty), referrer);
                }
            }
        }
        let of_tables = pack.tables.iter().enumerate().flat_map(|(id, table)| {
            let fields = table.fields.iter().enumerate();
            fields.map(move |(at, field)| (field, Referrer::TableDefault(TableId(id), at)))
        });
        let of_structs = pack.structs.iter().enumerate().flat_map(|(id, declared)| {
            let fields = declared.fields.iter().enumerate();
            fields.map(move |(at, field)| (field, Referrer::StructDefault(StructId(id), at)))
        });
        for (field, referrer) in of_tables.chain(of_structs) {
            if let Some(default) = &field.default {
                add(entries_in(pack, default, &field.ty), referrer);
            }
        }
        for (id, constant) in pack.consts.iter().enumerate() {
            add(entries_in(pack, &constant.value, &constant.ty), Referrer::Const(ConstId(id)));
        }
        for (id, rule) in pack.written_rules().iter().enumerate() {
            add(entries_named(pack, rule), Referrer::Rule(RuleId(id)));
        }
        for (id, check) in pack.checks.iter().enumerate() {
            add(entries_in_exprs(pack, check.exprs()), Referrer::Check(id));
        }
        Self(all)
    }

    /// What refers to `entry`: entries, then defaults, constants, rules and checks.
    pub fn to(&self, entry: EntryId) -> &[Referrer] {
        self.0.get(&entry).map_or(&[], Vec::as_slice)
    }
}
