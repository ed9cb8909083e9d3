//! The tables whose removed entries a rule may have no answer for.

use statblock_core::model::{Body, Model, TableId, Type};

/// The open tables that some `match` goes through entry by entry, with no row for the rest. Such a
/// rule has no answer for an entry that is gone. Entries' own rules are such a `match`, unless
/// their field has a `default`.
pub fn matched_tables(pack: &Model) -> Vec<TableId> {
    let subjects = pack.rules.iter().filter_map(|rule| {
        let Body::Match(subject, rows) = &rule.body else { return None };
        let takes_the_rest = rows.iter().any(|row| row.when.is_none() && row.on.takes_all());
        (!takes_the_rest && rows.iter().any(|row| row.on.names_entry())).then_some(&subject.ty)
    });
    let matched = pack.held_types(subjects, |_| true);
    let tables = (0..pack.tables.len()).map(TableId);
    tables.filter(|&table| pack[table].is_open && matched.contains(&&Type::Entry(table))).collect()
}
