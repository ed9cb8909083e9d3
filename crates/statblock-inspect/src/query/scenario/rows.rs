//! Setting a key of a rule, or of one of its rows.
//!
//! A patch can only replace a whole row that has an `id`. So a key of a row is changed in a copy of
//! the file that has the row. The rules of entries may share rows, so an entry is first given its own.

use std::ops::Range;

use statblock_core::load::Input;
use statblock_core::model::{Body, Pack, QueryName, RowHead, Rule, Type, Value, View};
use statblock_core::name::canonical;
use statblock_core::print::Printer;
use statblock_core::source::{FileId, SourceFile, Span};
use statblock_syntax::outline::{Item, Outline, Role};

use super::{Setting, dotted, quoted, values};
use crate::query::expression::Refusal;

/// What makes a setting.
pub enum Change {
    /// A line of an overlay.
    Patch(String),
    Splice(Splice),
}

/// New text for some bytes of a file.
pub struct Splice {
    file: FileId,
    bytes: Range<usize>,
    text: String,
}

/// The rule that a path leads into.
struct Place<'p> {
    rule: &'p Rule,
    /// The parts of the path after those that name the rule.
    rest: &'p [String],
}

impl<'p> Place<'p> {
    /// Where a setting is made, unless that is in a value.
    fn of(pack: &'p Pack, setting: &'p Setting) -> Result<Option<Self>, Refusal> {
        let (rule, rest) = match (pack.find_table(&setting.path[0]), &setting.path[..]) {
            (Some(table), [_, key, field, rest @ ..]) => {
                let table = &pack[table];
                let Some(field) = table.find_rule(field).map(|at| &table.rules[at]) else {
                    return Ok(None);
                };
                let keys = table.entries.iter().map(|entry| entry.key.as_str());
                match table.index.get(key) {
                    Some(entry) => (field.bodies[entry], rest),
                    // A template is no entry, and the overlay reports a key that is neither.
                    None if rest.len() < 2 => (field.rule, rest),
                    None => return Err(setting.unknown("entry", key, keys)),
                }
            }
            (None, [section, key, rest @ ..]) if section == "rule" => {
                let written = pack.rules.iter().filter(|rule| rule.owner.is_none());
                let keys = written.map(|rule| rule.key.as_str());
                (pack.find_rule(key).ok_or_else(|| setting.unknown("rule", key, keys))?, rest)
            }
            _ => return Ok(None),
        };
        Ok(Some(Self { rule: &pack[rule], rest }))
    }
}

/// The key of a body's rows, and the head of each row.
fn rows(rule: &Rule) -> (&'static str, Vec<&RowHead>) {
    let key = match &rule.body {
        Body::Match(_, rows) => return ("rows", rows.iter().map(|row| &row.head).collect()),
        Body::Value(_) => "value",
        Body::First(_) => "first",
        Body::OneOf(_) | Body::OneOfChances(..) => "one_of",
        Body::AllOf(_) => "all_of",
    };
    (key, rule.body.rows().iter().map(|row| &row.head).collect())
}

/// The line of an overlay that gives an entry its own copy of its rows, if a setting is for one of them.
pub fn copy_of_rows(pack: &Pack, setting: &Setting) -> Result<Option<String>, Refusal> {
    let Some(Place { rule, rest: [_, _] }) = Place::of(pack, setting)? else { return Ok(None) };
    let (key, heads) = rows(rule);
    let copies = heads.iter().enumerate().filter_map(|(position, head)| {
        let row = Printer::new(pack).row(rule, position)?.to_string();
        let id = head.id.as_ref().map(|id| format!(" id = {},", quoted(id))).unwrap_or_default();
        Some(format!("  {},\n", row.replacen('{', &format!("{{{id}"), 1)))
    });
    let path = || dotted(setting.path[..3].iter().map(String::as_str).chain([key]));
    let is_needed = rule.is_body() && !heads.is_empty();
    Ok(is_needed.then(|| format!("patch.{} = [\n{}]", path(), copies.collect::<String>())))
}

/// What makes a setting, unless it is not for a rule.
pub fn change(
    pack: &Pack,
    setting: &Setting,
    names: &[QueryName],
) -> Result<Option<Change>, Refusal> {
    let Some(Place { rule, rest }) = Place::of(pack, setting)? else { return Ok(None) };
    let (value, (_, heads)) = (written(pack, rule, setting, names), rows(rule));
    let row = |row: &str| {
        let by_number = || heads.get(row.parse::<usize>().ok()?.checked_sub(1)?);
        heads.iter().find(|head| head.id.as_deref() == Some(row)).or_else(by_number)
    };
    let path = |parts: usize| dotted(setting.path[..parts].iter().map(String::as_str));
    let (whole, own) = (path(setting.path.len()), path(setting.path.len() - rest.len()));
    Ok(Some(match rest {
        [] if rule.owner.is_some() => Change::Patch(format!("patch.{whole} = {value}")),
        [key] if row(key).is_none() => Change::Patch(format!("patch.{whole} = {value}")),
        [_, _] if heads.is_empty() => {
            return Err(setting.refusal(format_args!("`{own}` has no rows")));
        }
        [name, key] => {
            let ids = heads.iter().filter_map(|head| head.id.as_deref());
            let head = row(name).ok_or_else(|| match name.parse::<usize>() {
                Ok(_) => setting.refusal(format_args!("`{own}` has rows 1 to {}", heads.len())),
                Err(_) => setting.unknown("row", name, ids),
            })?;
            let splice = splice(pack.sources[head.span.file].text(), head.span, key, &value);
            Change::Splice(
                splice.ok_or_else(|| setting.refusal("its row is not written as a table"))?,
            )
        }
        _ => {
            return Err(setting.refusal(format_args!(
                "name a key of the rule or of one of its rows, like `{own}.value` or `{own}.1.then`"
            )));
        }
    }))
}

/// A setting's expression as TOML, with values in place of `names`. The rule's own names win.
fn written(pack: &Pack, rule: &Rule, setting: &Setting, names: &[QueryName]) -> String {
    let is_own = |word: &str| rule.locals.iter().any(|local| local.key == canonical(word));
    let words = setting.names();
    // A chance in a `one_of` must be a literal, which `n / 100` is not.
    if setting.path.last().is_some_and(|key| key == "chance")
        && !words.iter().any(|(_, word)| is_own(word))
        && let Ok(chance) = values::evaluate(pack, setting, &Type::Chance, names)
    {
        return quoted(&Printer::new(pack).value(&chance, &Type::Chance).to_string());
    }
    let mut text = setting.expression.clone();
    for (start, word) in words.into_iter().rev().filter(|(_, word)| !is_own(word)) {
        if let Some(name) = names.iter().find(|name| name.key == canonical(word)) {
            text.replace_range(
                start..start + word.len(),
                &literal(pack, &name.values[0], &name.ty),
            );
        }
    }
    text.parse::<i64>().map_or_else(|_| quoted(&text), |int| int.to_string())
}

/// A value as an operand that means the same wherever it stands.
fn literal(pack: &Pack, value: &Value, ty: &Type) -> String {
    let text = Printer::new(pack).value(value, ty).to_string();
    match pack.typed(value, ty).view() {
        View::Entry(table, _) => format!("{}::{text}", pack[table].key),
        View::Variant(id, ..) => format!("{}::{text}", pack[id].key),
        View::Int(0..) => text,
        View::Chance(chance) => format!("ratio({}, {})", chance.numerator(), chance.denominator()),
        View::Rational(number) if text.contains('/') => {
            format!("({}.0 / {})", number.numerator(), number.denominator())
        }
        _ => format!("({text})"),
    }
}

/// Gives `key` a value in the row that is written at `row`.
fn splice(text: &str, row: Span, key: &str, value: &str) -> Option<Splice> {
    let outline = Outline::new(text);
    let starts_row = |item: &&Item| match item.role {
        Role::Table => item.range().start == row.range().start,
        Role::ArrayHeader => item.range().contains(&row.range().start),
        _ => false,
    };
    let table = outline.items().iter().find(starts_row)?;
    let old = outline.items().iter().find(|item| {
        matches!(item.role, Role::Scalar | Role::Table | Role::Array)
            && outline.holder(item.address) == Some(table.address)
            && outline.path(item).last().and_then(|step| step.key()) == Some(key)
    });
    let (key, whole) = (dotted([key]), table.range());
    let (bytes, text) = match (old, table.role) {
        (Some(old), _) => (old.range(), value.to_owned()),
        (None, Role::Table) => (whole.start + 1..whole.start + 1, format!(" {key} = {value},")),
        (None, _) => (whole.end..whole.end, format!("\n{key} = {value}")),
    };
    Some(Splice { file: row.file, bytes, text })
}

pub fn splice_all(input: &mut Input, mut splices: Vec<(Splice, &Setting)>) -> Result<(), Refusal> {
    splices.sort_by_key(|(splice, _)| splice.bytes.start);
    while let Some((Splice { file, bytes, text }, setting)) = splices.pop() {
        if splices.iter().any(|(other, _)| other.file == file && other.bytes.contains(&bytes.start))
        {
            return Err(setting.refusal("`--set` gives it twice"));
        }
        let old = &input.sources[file];
        let mut whole = old.text().to_owned();
        whole.replace_range(bytes, &text);
        input.sources[file] =
            SourceFile::new(old.path.clone(), old.relative.clone(), old.layer, whole);
    }
    Ok(())
}
