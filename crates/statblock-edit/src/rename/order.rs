//! Entries are in order of key, so a new key can move one, and with it whatever goes through its table.

use std::collections::BTreeSet;

use statblock_core::Analysis;
use statblock_core::model::{ExprKind, Model, Source, Table, TableId, Type};

/// The readers that are named in a note.
const MOST_NAMED: usize = 5;

/// What a user should know if `before` and `after` have a table's entries in another order.
pub fn note(before: &Analysis, after: &Analysis, (old, new): (&str, &str)) -> Option<String> {
    let (before, after) = (before.model(), after.model());
    let (id, table) = (0..).map(TableId).zip(&after.tables).find(|(_, table)| {
        let Some(earlier) = before.find_table(&table.key).map(|id| &before[id]) else {
            return false;
        };
        let position = |table: &Table| table.entries.iter().position(|entry| entry.key == new);
        position(earlier).is_none()
            && earlier.index.get(old).zip(position(table)).is_some_and(|(was, now)| was != now)
    })?;
    let moved = (before.consts.iter().zip(&after.consts))
        .filter(|(was, now)| was.value != now.value && was.ty.is_number())
        .map(|(_, now)| format!("`const.{}`", now.key));
    let readers: BTreeSet<String> = rules_through(after, id).chain(moved).collect();
    let mut named: Vec<&str> = readers.iter().take(MOST_NAMED).map(String::as_str).collect();
    named.extend((readers.len() > MOST_NAMED).then_some("others"));
    let has_formulas = after
        .tables
        .iter()
        .flat_map(|it| it.fields.iter())
        .filter_map(|it| it.formula.as_ref())
        .any(|it| it.text.contains(&format!("{}.", table.key)));
    named.extend(has_formulas.then_some("formulas that go through the table"));
    (!named.is_empty()).then(|| {
        format!(
            "`{new}` has another place in `{}`, which is in order of key; that can change the results or seeded draws of {}; `statblock diff` tells which values and odds moved",
            table.key,
            named.join(", ")
        )
    })
}

fn rules_through(model: &Model, table: TableId) -> impl Iterator<Item = String> {
    let rules = model.rules.iter().filter(move |rule| {
        let mut sources = rule.body.rows().iter().flat_map(|row| &row.from);
        let mut goes_through =
            sources.any(|each| matches!(each.source, Source::Table(it) if it == table));
        for expr in rule.exprs() {
            expr.walk(&mut |part| {
                goes_through |= matches!(part.kind, ExprKind::All)
                    && part.ty.element() == Some(&Type::Entry(table));
            });
        }
        goes_through
    });
    rules.map(|rule| format!("`rule.{}`", rule.key))
}
