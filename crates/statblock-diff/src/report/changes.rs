//! Lines for everything but odds.

use std::collections::HashMap;
use std::hash::Hash;

use statblock_core::text::counted;
use statblock_inspect::text::Length;

use super::line::Line;
use crate::cause::{Origin, OriginKind};
use crate::change::{Break, Change, Detail, Edit, Kind, Subject};
use crate::formulas::{Input, Shift};

/// The names that a brief report lists in one run.
const MOST_NAMES: usize = 50;
/// The inputs of a computed value that are named.
const MOST_INPUTS: usize = 4;
/// This many entries that were each given the same edit share a line.
const FEWEST_ALIKE: usize = 3;

/// Items by key, in the order in which the keys first come.
pub fn grouped<K: Clone + Eq + Hash, T>(
    items: impl IntoIterator<Item = (K, T)>,
) -> Vec<(K, Vec<T>)> {
    let (mut groups, mut positions) = (Vec::new(), HashMap::new());
    for (key, item) in items {
        let at = *positions.entry(key.clone()).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[at].1.push(item);
    }
    groups
}

/// Each kind of break, above the changes that cause it.
pub fn breaks(changes: &[Change]) -> Vec<Line> {
    let groups = grouped(changes.iter().filter_map(|change| Some((change.breaks?, line(change)))));
    let headed = |(kind, lines): (Break, _)| {
        Line::default().words(format!("{}:", kind.reason())).above(lines)
    };
    groups.into_iter().map(headed).collect()
}

/// One change under its whole path.
pub fn line(change: &Change) -> Line {
    let line = Line::default().code(&change.path);
    // A plain value of an enum is all in its path.
    let is_idle = |text: &str| {
        text.is_empty()
            || change.path.rsplit('.').next() == Some(text) && change.path.starts_with("enum.")
    };
    let with =
        |line: Line, text: &str| if is_idle(text) { line } else { line.words(": ").code(text) };
    match (change.kind, &change.old, &change.new) {
        (Kind::Added, _, Some(new)) => with(line.words(" added"), &new.text),
        (Kind::Removed, Some(old), _) => with(line.words(" removed"), &old.text),
        (Kind::Renamed, Some(old), Some(new)) => {
            line.words(" renamed: ").code(&old.text).words(" → ").code(&new.text)
        }
        _ if matches!(change.subject, Subject::Rule | Subject::Check | Subject::Body) => {
            line.above(change.details.iter().map(rule_line).collect())
        }
        _ => edits(&change.path, &details(change)),
    }
}

fn rule_line(Detail { part, edit }: &Detail) -> Line {
    let line = Line::default();
    let label = if part.is_empty() { String::new() } else { format!("{part}: ") };
    match edit {
        Edit::Added(text) => line.words(format!("+ {label}")).code(text),
        Edit::Removed(text) => line.words(format!("- {label}")).code(text),
        Edit::Replaced(old, new) => line.code(old).words(" → ").code(new),
        Edit::Reordered | Edit::Moved(_) | Edit::Follows(_) => {
            line.words(format!("{part} in another order"))
        }
    }
}

/// The details of a change, of which it has at least one.
fn details(change: &Change) -> Vec<Detail> {
    let mut details = own_details(change);
    if !change.inputs.is_empty() {
        let part = details[details.len() - 1].part.clone();
        details.push(Detail { part, edit: Edit::Follows(change.inputs.clone()) });
    }
    details
}

fn own_details(change: &Change) -> Vec<Detail> {
    if !change.details.is_empty() {
        return change.details.clone();
    }
    let edit = match (&change.old, &change.new) {
        (Some(old), Some(new)) => Edit::Replaced(old.text.clone(), new.text.clone()),
        (Some(old), None) => Edit::Removed(old.text.clone()),
        (None, new) => Edit::Added(new.iter().map(|new| new.text.as_str()).collect()),
    };
    vec![Detail { part: String::new(), edit }]
}

fn is_number(text: &str) -> bool {
    text.starts_with(|c: char| c == '-' || c.is_ascii_digit())
}

/// Details on one line, like `traits: +lord, -timid` or `attacks[0].damage: 1d2 → 1d3`.
fn edits(path: &str, details: &[Detail]) -> Line {
    let mut line = Line::default();
    for (at, Detail { part, edit }) in details.iter().enumerate() {
        line = match at.checked_sub(1).map(|before| details[before].part == *part) {
            Some(true) => line.words(", "),
            Some(false) => line.words("; ").code(&format!("{path}{part}")).words(": "),
            None => line.code(&format!("{path}{part}")).words(": "),
        };
        line = match edit {
            // A sign would be read as part of a number.
            Edit::Added(text) if is_number(text) => line.words("added ").code(text),
            Edit::Removed(text) if is_number(text) => line.words("removed ").code(text),
            Edit::Added(text) => line.words("+").code(text),
            Edit::Removed(text) => line.words("-").code(text),
            Edit::Replaced(old, new) => line.code(old).words(" → ").code(new),
            Edit::Reordered => line.words("in another order"),
            Edit::Moved(key) => line.code(key).words(" moved"),
            Edit::Follows(inputs) => follows(line, inputs),
        };
    }
    line
}

/// Adds words like `from hp 30 → 40 and rule.curve`.
fn follows(mut line: Line, inputs: &[Input]) -> Line {
    let (shown, rest) = inputs.split_at(inputs.len().min(MOST_INPUTS));
    for (at, Input { name, shift }) in shown.iter().enumerate() {
        line = line.words(if at == 0 { "from " } else { " and " }).code(name);
        line = match shift {
            Shift::Value(old, new) => line.words(" ").code(old).words(" → ").code(new),
            Shift::Rewritten => line,
            Shift::Added => line.words(" (added)"),
            Shift::Removed => line.words(" (removed)"),
        };
    }
    if rest.is_empty() { line } else { line.words(format!(" and {} more", rest.len())) }
}

/// The entries added to each table, and then other changes to keys.
pub fn entries(changes: &[&Change], length: Length) -> Vec<Line> {
    let (added, others): (Vec<&Change>, Vec<&Change>) =
        changes.iter().partition(|change| change.is_of_whole_entry() && change.kind == Kind::Added);
    let tables = grouped(added.iter().filter_map(|change| change.path.split_once('.')));
    let added = tables.into_iter().map(|(table, keys)| match keys[..] {
        [key] => Line::default().code(&format!("{table}.{key}")).words(" added"),
        _ => (Line::default().words("added to ").code(table).words(": "))
            .names(&keys, MOST_NAMES, length),
    });
    added.chain(others.into_iter().map(line)).collect()
}

/// The changed bodies of entries' rules. Those of one field that changed alike share their lines.
pub fn bodies(changes: &[&Change], length: Length) -> Vec<Line> {
    let keyed = changes.iter().filter_map(|&change| {
        let (table, rest) = change.path.split_once('.')?;
        let (key, field) = rest.split_once('.')?;
        Some(((table, field, &change.details), (key, change)))
    });
    let lines = grouped(keyed).into_iter().map(|((table, field, details), alike)| {
        if let [(_, only)] = alike[..] {
            return line(only);
        }
        let keys: Vec<&str> = alike.iter().map(|(key, _)| *key).collect();
        (Line::default().code(&format!("{table}.*.{field}")))
            .words(format!(" in {}: ", counted(keys.len(), "entry")))
            .names(&keys, MOST_NAMES, length)
            .above(details.iter().map(rule_line).collect())
    });
    lines.collect()
}

/// A changed value of an entry.
struct Edited<'a> {
    /// Its place among all changes.
    order: usize,
    /// Like `monster.rat`.
    entry: &'a str,
    table: &'a str,
    key: &'a str,
    /// The path below the entry.
    field: &'a str,
    details: Vec<Detail>,
    origins: &'a [Origin],
}

impl<'a> Edited<'a> {
    fn of(order: usize, change: &'a Change) -> Option<Self> {
        let (table, rest) = change.path.split_once('.')?;
        let (key, field) = rest.split_once('.')?;
        let entry = &change.path[..table.len() + 1 + key.len()];
        Some(Self {
            order,
            entry,
            table,
            key,
            field,
            details: details(change),
            origins: &change.origins,
        })
    }

    /// What tells its cause from others.
    fn cause(&self) -> Vec<(OriginKind, &'a str)> {
        self.origins.iter().map(|origin| (origin.kind, origin.path.as_str())).collect()
    }

    fn is_own(&self) -> bool {
        self.cause().iter().all(|cause| *cause == (OriginKind::Entry, self.entry))
    }
}

/// Changed values: under the template, default or patch that they came through, and then the
/// entries' own edits.
pub fn values(changes: &[&Change], length: Length) -> Vec<Line> {
    let all = changes.iter().enumerate().filter_map(|(at, change)| Edited::of(at, change));
    let (mut lines, mut own) = (Vec::new(), Vec::new());
    for (_, group) in grouped(all.map(|edited| (edited.cause(), edited))) {
        if group.iter().all(Edited::is_own) {
            own.extend(group);
            continue;
        }
        let heading = cause_line(&group);
        let alike = alike(group).into_iter().map(|alike| match &alike[..] {
            [only] => edits(&format!("{}.{}", only.key, only.field), &only.details),
            _ => shared_line(&alike, alike[0].field, length),
        });
        lines.push(heading.above(alike.collect()));
    }

    let (mut shared, single): (Vec<_>, Vec<_>) =
        alike(own).into_iter().partition(|alike| alike.len() >= FEWEST_ALIKE);
    shared.sort_by_key(|alike| std::cmp::Reverse(alike.len()));
    for alike in shared {
        lines.push(shared_line(
            &alike,
            &format!("{}.*.{}", alike[0].table, alike[0].field),
            length,
        ));
    }
    let mut single: Vec<Edited> = single.into_iter().flatten().collect();
    single.sort_by_key(|edited| edited.order);
    for group in single.chunk_by(|a, b| a.entry == b.entry) {
        lines.push(match group {
            [only] => edits(&format!("{}.{}", only.entry, only.field), &only.details),
            _ => (Line::default().code(group[0].entry))
                .above(group.iter().map(|edited| edits(edited.field, &edited.details)).collect()),
        });
    }
    lines
}

/// Gathers the values that changed in the same way.
fn alike(all: Vec<Edited>) -> Vec<Vec<Edited>> {
    let keyed = all
        .into_iter()
        .map(|edited| ((edited.table, edited.field, edited.details.clone()), edited));
    grouped(keyed).into_iter().map(|(_, alike)| alike).collect()
}

fn shared_line(alike: &[Edited], path: &str, length: Length) -> Line {
    let keys: Vec<&str> = alike.iter().map(|edited| edited.key).collect();
    let names = Line::default().words(format!("in {}: ", counted(keys.len(), "entry")));
    edits(path, &alike[0].details).above(vec![names.names(&keys, MOST_NAMES, length)])
}

fn cause_line(group: &[Edited]) -> Line {
    let mut line = Line::default();
    for (at, origin) in group[0].origins.iter().enumerate() {
        let what = match origin.kind {
            OriginKind::Entry | OriginKind::Family | OriginKind::Input => "",
            OriginKind::Mixin => "the mixin ",
            OriginKind::Formula => "the formula of ",
            OriginKind::Template => "the template ",
            OriginKind::Patch => "the patch of ",
            OriginKind::Like => "the new parent of ",
            OriginKind::Default => "the default of ",
        };
        line =
            line.words(if at == 0 { "through " } else { " and " }).words(what).code(&origin.path);
        if let Some(place) = group.iter().find_map(|edited| edited.origins[at].place.as_ref()) {
            line = line.words(" (").code(place).words(")");
        }
    }
    line
}
