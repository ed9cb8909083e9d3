//! Setting a constant, or a field of an entry.

use statblock_core::diagnostic::Faults;
use statblock_core::model::{Pack, QueryName, Type, Value, View};
use statblock_core::print::Printer;
use statblock_core::query::{Approach, Asker, Threads};

use super::{Setting, dotted, quoted};
use crate::query::expression::{self, Refusal};

/// The line of an overlay that makes a setting. Its expression reads the pack as it was before.
pub fn patch(pack: &Pack, setting: &Setting, names: &[QueryName]) -> Result<String, Refusal> {
    let path: Vec<&str> = setting.path.iter().map(String::as_str).collect();
    let typed: Vec<&str> = setting.typed_path.iter().map(String::as_str).collect();
    let mut names = names.to_vec();
    let (key, ty) = match (pack.find_table(path[0]), path[0]) {
        (Some(id), _) => {
            // A template is no entry, and the overlay reports a key that is neither.
            let entry = pack[id].index.get(path[1]);
            if let Some(entry) = entry
                .filter(|_| !(setting.reads("it") && names.iter().any(|name| name.key == "it")))
            {
                names.retain(|name| name.key != "it");
                names.push(QueryName {
                    key: "it".to_owned(),
                    ty: Type::Entry(id),
                    values: vec![Value::Entry(entry)],
                });
            }
            let Some((field, rest)) = path[2..].split_first() else {
                return Err(setting.refusal("name one of the entry's fields after it"));
            };
            let ty = type_within(
                pack,
                setting,
                field_type(pack, setting, &Type::Entry(id), field)?,
                rest,
            )?;
            (dotted(typed.iter().copied()), ty)
        }
        (None, "const") => {
            let keys = pack.consts.iter().map(|constant| constant.key.as_str());
            let id = pack
                .find_const(path[1])
                .ok_or_else(|| setting.unknown("constant", path[1], keys))?;
            let key = dotted(path[..2].iter().chain(&["value"]).chain(&typed[2..]).copied());
            (key, type_within(pack, setting, &pack[id].ty, &path[2..])?)
        }
        (None, table) => {
            let keys = pack.tables.iter().map(|table| table.key.as_str());
            return Err(setting.unknown("table", table, keys.chain(["const", "rule"])));
        }
    };
    let value = evaluate(pack, setting, ty, &names)?;
    let written = match pack.typed(&value, ty).view() {
        View::None if matches!(ty.required(), Type::Str | Type::Char) => {
            return Err(setting.refusal("a patch can't make text absent"));
        }
        View::Bool(truth) => truth.to_string(),
        View::Int(int) if i64::try_from(int).is_ok() => int.to_string(),
        View::Str(text) => quoted(text),
        View::Char(c) => quoted(&c.to_string()),
        View::Entry(_, entry) => quoted(&entry.key),
        // A formula replaces a struct or a map whole, where a table would merge into it.
        _ => quoted(&format!("= {}", Printer::new(pack).value(&value, ty))),
    };
    Ok(format!("patch.{key} = {written}"))
}

/// The value of a setting's expression as a `ty`, with the first value of each of `names`.
pub fn evaluate(
    pack: &Pack,
    setting: &Setting,
    ty: &Type,
    names: &[QueryName],
) -> Result<Value, Refusal> {
    let formula = pack.formula_of(ty, &setting.expression, names)?;
    expression::expect_fixed(pack, formula.query(), "--set", "`--for` tries several values")?;
    let values: Vec<Value> = names.iter().map(|name| name.values[0].clone()).collect();
    let asker = Asker::new(pack, Approach::default(), &Threads);
    let reading = asker.reading(formula.query(), &values);
    Ok(reading.map_err(|fault| Faults::new(vec![*fault], formula.query().sources.clone()))?.value)
}

fn field_type<'p>(
    pack: &'p Pack,
    setting: &Setting,
    owner: &Type,
    key: &str,
) -> Result<&'p Type, Refusal> {
    let fields = pack.field_list(owner);
    let field = fields.iter().find(|field| field.key == key);
    let rules = if let Type::Entry(table) = owner { &pack[*table].rules[..] } else { &[] };
    let keys = fields
        .iter()
        .map(|field| field.key.as_str())
        .chain(rules.iter().map(|rule| rule.key.as_str()));
    Ok(&field.ok_or_else(|| setting.unknown("field", key, keys))?.ty)
}

fn position(setting: &Setting, key: &str, len: usize) -> Result<usize, Refusal> {
    let position = key.parse().ok().filter(|position| *position < len);
    position.ok_or_else(|| setting.refusal(format_args!("name one of {len} positions, from 0")))
}

/// The type of the part of a `ty` that `path` leads to.
fn type_within<'p>(
    pack: &'p Pack,
    setting: &Setting,
    ty: &'p Type,
    path: &[&str],
) -> Result<&'p Type, Refusal> {
    let Some((key, rest)) = path.split_first() else { return Ok(ty) };
    let part = match ty.required() {
        owner @ Type::Struct(_) => field_type(pack, setting, owner, key)?,
        Type::Map(_, value) => value,
        Type::Tuple(parts) => position(setting, key, parts.len()).map(|at| &parts[at])?,
        Type::Array(element, len) => position(setting, key, *len).map(|_| &**element)?,
        Type::Enum(id) => {
            let variants = &pack[*id].variants;
            let payload = variants
                .iter()
                .find(|variant| variant.key == *key)
                .and_then(|variant| variant.payload.as_ref());
            let keys = variants
                .iter()
                .filter(|variant| variant.payload.is_some())
                .map(|variant| variant.key.as_str());
            payload.ok_or_else(|| setting.unknown("value with a payload called", key, keys))?
        }
        other => {
            let ty = pack.type_text(other);
            return Err(
                setting.refusal(format_args!("`{ty}` has no part `{key}`; set the whole of it"))
            );
        }
    };
    type_within(pack, setting, part, rest)
}
