//! The tables whose removed entries a rule may have no answer for.

use statblock_core::model::{Body, Model, Pattern, TableId, Type, Value};

/// The open tables that some `match` goes through entry by entry, with no row for the rest. Such a
/// rule has no answer for an entry that is gone. A field of rules without a `default` is one of them.
pub fn matched_tables(pack: &Model) -> Vec<TableId> {
    let subjects = pack.rules.iter().filter_map(|rule| {
        let Body::Match(subject, rows) = &rule.body else { return None };
        let takes_the_rest = rows.iter().any(|row| row.when.is_none() && row.on.takes_all());
        (!takes_the_rest && rows.iter().any(|row| names_entry(&row.on))).then_some(&subject.ty)
    });
    let matched = pack.held_types(subjects, |_| true);
    let tables = (0..pack.tables.len()).map(TableId);
    tables.filter(|&table| pack[table].is_open && matched.contains(&&Type::Entry(table))).collect()
}

fn names_entry(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::Value(Value::Entry(_))) || pattern.parts().iter().any(names_entry)
}
