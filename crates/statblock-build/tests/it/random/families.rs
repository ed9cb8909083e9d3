//! Random families: each makes one or two entries of every written entry of its table.

use statblock_core::model::{Entry, Table, Type, Value};

use super::schema::Draft;
use super::values::Origin;
use super::written::{array, pair, record, section, string, table};

/// A bonus, as it is in an expression and in a key. Only the first base has the second.
const BONUSES: [(i32, &str); 2] = [(1, "plus_1"), (-1, "plus_minus_1")];

/// Whether a family makes the entry. Its `like` is then its base.
pub fn is_made(entry: &Entry) -> bool {
    entry.like.is_some()
}

/// Adds the entries that a family is to make of the `written` ones, and keeps all in order of key.
pub fn add_members(written: &mut Vec<Entry>) {
    let members = written.iter().enumerate().flat_map(|(position, base)| {
        BONUSES[..if position == 0 { 2 } else { 1 }].iter().map(|(_, suffix)| Entry {
            key: format!("{}_{suffix}", base.key),
            like: Some(base.key.clone()),
            ..base.clone()
        })
    });
    written.extend(members.collect::<Vec<_>>());
    written.sort_by(|a, b| a.key.cmp(&b.key));
}

/// Gives the made entries of a table the values that they should get, and returns their family.
pub fn family(draft: &mut Draft, position: usize) -> String {
    let Table { key, fields, entries, .. } = draft.pack.tables[position].clone();
    let Some(first) = entries.iter().find(|entry| !is_made(entry)) else { return String::new() };
    if !entries.iter().any(is_made) {
        return String::new();
    }
    let changed = draft.seeded.below(fields.len());
    let field = &fields[changed..=changed];
    let shared = draft.record(field, Origin::Model, 2);
    let mut entry = record(&draft.pack, field, &shared);
    entry.extend([pair("like", &string("{base}")), pair("unset", &string(&field[0].key))]);
    let label = (0..fields.len()).find(|at| fields[*at].ty == Type::Str && *at != changed);
    entry.extend(label.map(|at| pair(&fields[at].key, &string("{base} {x} {plus * 2}"))));

    let mut exceptions = String::new();
    for (at, member) in entries.iter().enumerate().filter(|(_, entry)| is_made(entry)) {
        let base = entries.iter().find(|base| member.like.as_ref() == Some(&base.key)).unwrap();
        let mut values = base.values.clone();
        values[changed] = shared[0].clone();
        if let Some(label) = label {
            let (bonus, _) = BONUSES.iter().find(|(_, end)| member.key.ends_with(end)).unwrap();
            values[label] = Value::Str(format!("{} {{x}} {}", base.key, bonus * 2).into());
        }
        if draft.seeded.one_in(4) {
            let own = draft.record(field, Origin::Model, 2);
            let mut lines = record(&draft.pack, field, &own);
            lines.push(pair("unset", &string(&field[0].key)));
            exceptions += &section(&["patch", &key, &member.key], &lines);
            values[changed] = own[0].clone();
        }
        draft.pack.tables[position].entries[at].values = values;
    }
    let lines = [
        pair("table", &string(&key)),
        pair("each", &array([string(&format!("base = {key}")), string("plus = -1..=1")])),
        pair("when", &string(&format!("plus > 0 || plus < 0 && base == {key}::{}", first.key))),
        pair("key", &string("{base}_plus_{plus}")),
        pair("entry", &table(entry)),
    ];
    section(&["family", &format!("family_{position}")], &lines) + &exceptions
}
