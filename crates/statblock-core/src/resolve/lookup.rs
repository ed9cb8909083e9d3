//! Finding entries, enum values and fields by name.

use crate::diagnostic::{Code, Fix, Report};
use crate::model::{Fields, Model, Type, Value};
use crate::name::canonical;
use crate::source::Span;

/// The position of an entry or enum value of type `ty`, by its key or a former one.
pub fn position(pack: &Model, ty: &Type, key: &str) -> Option<usize> {
    match ty {
        Type::Entry(id) => pack[*id].index.get(key),
        Type::Enum(id) => pack[*id].index.get(key),
        _ => None,
    }
}

/// The position of a name in any spelling. A former key draws a warning.
pub fn find(pack: &Model, ty: &Type, name: &str, span: Span, report: &mut Report) -> Option<usize> {
    let key = canonical(name);
    let position = position(pack, ty, &key)?;
    let (present, declared) = declaration(pack, ty, position)?;
    report.meanings.name(span, declared);
    warn_if_former(&key, span, (present, declared), report);
    Some(position)
}

/// Warns if the `key` at `span` is not the present key of what it names.
pub fn warn_if_former(
    key: &str,
    span: Span,
    (present, declared): (&str, Span),
    report: &mut Report,
) {
    if present != key {
        let message = format!("`{key}` is now called `{present}`");
        report
            .add(Code::FormerKey, span, message)
            .related(declared, "renamed here")
            .help(format!("write `{present}`"))
            .replace(span, present);
    }
}

/// The key of the entry or enum value at a position, and where it is declared.
pub fn declaration<'p>(pack: &'p Model, ty: &Type, position: usize) -> Option<(&'p str, Span)> {
    match ty {
        Type::Entry(id) => {
            pack[*id].entries.get(position).map(|entry| (entry.key.as_str(), entry.span))
        }
        Type::Enum(id) => {
            pack[*id].variants.get(position).map(|value| (value.key.as_str(), value.span))
        }
        _ => None,
    }
}

/// The position of the field of a struct or table that is named at `span`, in any spelling.
pub fn field(
    pack: &Model,
    owner: &Type,
    name: &str,
    span: Span,
    report: &mut Report,
) -> Option<usize> {
    let fields = pack.fields(owner)?;
    let position = fields.index.find(name)?;
    let field = &fields[position];
    report.meanings.name(span, field.span);
    if !field.was.is_empty() {
        warn_if_former(&canonical(name), span, (&field.key, field.span), report);
    }
    Some(position)
}

/// The field of `owner` that has `returns` and this name. A former name draws a warning.
pub fn rule_field<'p>(
    pack: &'p Model,
    owner: &Type,
    name: &str,
    span: Span,
    report: &mut Report,
) -> Option<&'p crate::model::RuleField> {
    let key = canonical(name);
    let field = pack.find_rule_field(owner, &key)?;
    report.meanings.name(span, field.span);
    warn_if_former(&key, span, (&field.key, field.span), report);
    Some(field)
}

/// The names of the fields of `owner` that have `returns`.
pub fn rule_keys<'p>(pack: &'p Model, owner: &Type) -> impl Iterator<Item = &'p str> + use<'p> {
    let rules = if let Type::Entry(table) = *owner { &pack[table].rules[..] } else { &[] };
    rules.iter().map(|rule| rule.key.as_str())
}

/// The entry, or the enum value without a payload, at a position.
pub fn value(ty: &Type, position: usize) -> Value {
    match ty {
        Type::Entry(_) => Value::Entry(position),
        _ => Value::Variant(position, None),
    }
}

/// The keys of a table's entries or an enum's values.
pub fn keys<'p>(pack: &'p Model, ty: &Type) -> impl Iterator<Item = &'p str> + use<'p> {
    let (entries, variants) = match ty {
        Type::Entry(id) => (&pack[*id].entries[..], &[][..]),
        Type::Enum(id) => (&[][..], &pack[*id].variants[..]),
        _ => Default::default(),
    };
    let of_entries = entries.iter().map(|entry| entry.key.as_str());
    of_entries.chain(variants.iter().map(|variant| variant.key.as_str()))
}

/// Reports that `ty` has nothing of this name.
pub fn report_unknown(pack: &Model, ty: &Type, name: &str, span: Span, report: &mut Report) {
    let key = canonical(name);
    let message = format!("there is no {} `{name}`", pack.type_text(ty));
    if matches!(ty, Type::Entry(id) if pack[*id].templates.binary_search_by(|template| (**template).cmp(&key)).is_ok())
    {
        report.add(Code::Unavailable, span, template_message(&key));
    } else if matches!(&*key, "" | "none" | "null" | "nil") && !report.is_excused(name) {
        report.add(Code::UnknownName, span, message).help(crate::text::NO_VALUE);
    } else {
        let is_excused = report.is_excused(name);
        report.unknown(Code::UnknownName, (name, span), message, keys(pack, ty));
        if let (Type::Entry(table), Some(key), false) = (ty, crate::name::key(name), is_excused)
            && pack.used_pack(pack[*table].span).is_none()
            && let Some(fault) = report.last()
        {
            fault.fix(Fix::AddEntry { table: pack[*table].key.clone(), key: key.into_owned() });
        }
    }
}

/// What to say of a reference to a template.
pub fn template_message(key: &str) -> String {
    format!("`{key}` is a template, which can't be referred to")
}

/// Reports that `owner` has no such field, and gives the one that was likely meant.
/// The keys in `also` are valid here too.
pub fn report_unknown_field<'p>(
    pack: &'p Model,
    owner: &Type,
    name: (&str, Span),
    also: &[&'static str],
    report: &mut Report,
) -> Option<&'p str> {
    let fields: &Fields = pack.fields(owner)?;
    if report.is_excused(name.0) {
        return None;
    }
    let message = format!("`{}` has no field `{}`", pack.type_text(owner), name.0);
    let choices = fields
        .iter()
        .map(|field| field.key.as_str())
        .chain(rule_keys(pack, owner))
        .chain(also.iter().copied());
    report.unknown(Code::UnknownKey, name, message, choices)
}

/// A key of a map whose keys are integers.
pub fn integer_key(written: &str, span: Span, report: &mut Report) -> Option<Value> {
    let (sign, digits) = written.strip_prefix('-').map_or((1, written), |digits| (-1, digits));
    let key = crate::syntax::integer(digits).map(|int| Value::Int(sign * int));
    if key.is_none() {
        report.add(
            Code::WrongType,
            span,
            format!("this map's keys are whole numbers, and `{written}` is not one"),
        );
    }
    key
}
