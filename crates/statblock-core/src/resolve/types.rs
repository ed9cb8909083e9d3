//! Types as they are written, and their bounds.

use super::form::Form;
use super::formulas::{AwaitedBound, Formulas};
use super::names;
use super::narrowing::Narrowing;
pub use super::type_text::{Written, parse, read, read_whole};
use super::values::{Noted, rational_node, read_float};
use crate::diagnostic::{Code, Report};
use crate::model::{Bounds, Interval, Model, TextPattern, Type, Value};
use crate::source::Span;
use crate::syntax::{Node, Text};

/// The keys that bound a field, constant or parameter.
pub const BOUND_KEYS: [&str; 4] = ["min", "max", "min_len", "max_len"];

/// The declared type with this canonical name.
pub fn declared(pack: &Model, key: &str) -> Option<Type> {
    let table = pack.find_table(key).map(Type::Entry);
    let record = pack.find_struct(key).map(Type::Struct).filter(|ty| !pack.is_inline(ty));
    table.or(pack.find_enum(key).map(Type::Enum)).or(record)
}

/// The declared type that is named at `span`.
pub fn find(pack: &Model, key: &str, span: Span, report: &mut Report) -> Option<Type> {
    let ty = declared(pack, key)?;
    report.meanings.name(span, declaration(pack, &ty)?);
    Some(ty)
}

/// Where a declared type is named.
pub fn declaration(pack: &Model, ty: &Type) -> Option<Span> {
    match ty {
        Type::Entry(id) => Some(pack[*id].span),
        Type::Enum(id) => Some(pack[*id].span),
        Type::Struct(id) => Some(pack[*id].span),
        _ => None,
    }
}

/// The names of the declared types.
pub fn declared_names(pack: &Model) -> impl Iterator<Item = &str> {
    let enums = pack.enums.iter().map(|def| def.key.as_str());
    enums
        .chain(
            pack.structs.iter().filter(|def| def.inline_in.is_none()).map(|def| def.key.as_str()),
        )
        .chain(pack.tables.iter().map(|def| def.key.as_str()))
}

/// The key and place of the name in `"name"` or `"name: type"`, and the text of the type.
pub fn split_name<'t>(
    text: &Text<'_>,
    part: &'t str,
    report: &mut Report,
) -> Option<(String, Span, Option<&'t str>)> {
    let (name, ty) = part.split_once(':').map_or((part, None), |(name, ty)| (name, Some(ty)));
    let span = text.span_of(name.trim());
    Some((names::declare(name.trim(), span, report)?.into_owned(), span, ty))
}

/// Reads the [`BOUND_KEYS`] and the `pattern` of something of a type, and adds those of its aliases.
pub fn bounds(
    form: &Form<'_>,
    written: &Written,
    pack: &Model,
    formulas: &mut Formulas<'_>,
    report: &mut Report,
) -> Option<Bounds> {
    let own = own_bounds(form, written, pack, formulas, report);
    let pattern = form
        .get("pattern")
        .map_or(Some(None), |node| pattern(node, written, pack, report).map(Some));
    Some(written.bounds.narrowed(&Bounds { pattern: pattern?, ..own? }, &written.ty))
}

fn pattern(
    node: &Node<'_>,
    written: &Written,
    pack: &Model,
    report: &mut Report,
) -> Option<std::sync::Arc<TextPattern>> {
    let text = node.expect_str("a regular expression", report)?;
    let (message, help) = match TextPattern::new(text) {
        _ if *written.ty.innermost() != Type::Str => (
            format!("a `pattern` is for `str`, not `{}`", pack.type_text(&written.ty)),
            "drop it, or change the type",
        ),
        _ if written.bounds.pattern.is_some() => (
            "this type has a `pattern` already, from its alias".to_owned(),
            "make the type `str`, with one pattern that says it all",
        ),
        Ok(pattern) => return Some(pattern.into()),
        Err(error) => (
            format!("this is not a regular expression that can be used: {error}"),
            if text.contains(r"\\") {
                "in TOML's single quotes, a backslash needs no escape"
            } else {
                "the syntax is that of the Rust crate `regex-lite`; a `\\` before a sign makes it plain text"
            },
        ),
    };
    report.add(Code::InvalidField, node.span, message).help(help);
    None
}

fn own_bounds(
    form: &Form<'_>,
    Written { ty, bounds: inherited }: &Written,
    pack: &Model,
    formulas: &mut Formulas<'_>,
    report: &mut Report,
) -> Option<Bounds> {
    let mut read = [None, None, None, None];
    let (mut sound, mut awaited) = (true, Vec::new());
    for (position, (slot, key)) in read.iter_mut().zip(BOUND_KEYS).enumerate() {
        if let (Some(node), Some(span)) = (form.get(key), form.key_span(key)) {
            let Some(kind) = bound_type(key, span, node, ty, pack, report) else {
                sound = false;
                continue;
            };
            if let Some(noted) = Noted::at(node, &kind.0) {
                let opposite = form.get(BOUND_KEYS[position ^ 1]).map(|other| other.span);
                formulas.await_bound(noted, AwaitedBound { key, range: kind.1, opposite });
                awaited.push(node.span);
            } else {
                *slot = bound(node, &kind.0, report)
                    .and_then(|value| within(value, key, node, kind.1, report));
                sound &= slot.is_some();
            }
            let knows_aliases = formulas.alias_patches.iter().all(|patch| pack.knows(span, *patch));
            if sound && *inherited != Bounds::NONE && knows_aliases {
                let (value, inherited) = (slot.clone(), inherited.clone());
                let narrowing = Narrowing { key, span: node.span, ty: kind.0, value, inherited };
                match &narrowing.value {
                    Some(value) if narrowing.inherited.awaited.is_empty() => {
                        sound = narrowing.check(value, pack, report).is_some();
                    }
                    _ => formulas.narrowings.push(narrowing),
                }
            }
        }
    }
    for (pair, keys) in read.chunks(2).zip(BOUND_KEYS.chunks(2)) {
        if matches!(pair, [Some(low), Some(high)] if low > high) {
            let message = format!("`{}` is above `{}`, so no value fits", keys[0], keys[1]);
            report
                .add(Code::InvalidField, form.get(keys[0])?.span, message)
                .related(form.get(keys[1])?.span, format!("`{}`", keys[1]));
            sound = false;
        }
    }
    let [min, max, min_len, max_len] = read;
    let length = |len: Option<Value>| len.and_then(|len| len.as_int()).map(|len| len as usize);
    sound.then(|| Bounds {
        min,
        max,
        min_len: length(min_len),
        max_len: length(max_len),
        awaited,
        ..Bounds::NONE
    })
}

/// The type of a bound, and the range of one that is an integer.
fn bound_type(
    key: &str,
    span: Span,
    node: &Node<'_>,
    ty: &Type,
    pack: &Model,
    report: &mut Report,
) -> Option<(Type, Interval)> {
    let is_length = key.ends_with("_len");
    let is_collection = ty.required().empty().is_some();
    let (kind, range) = match ty.innermost() {
        _ if node.is_broken() => return None,
        _ if is_length && (is_collection || ty.required().is_string()) => {
            (Type::INT, crate::model::IntType::U32.range())
        }
        Type::Int(int) if !is_length => (Type::Int(*int), int.range()),
        Type::Dice if !is_length => (Type::INT, Interval::ANY_ROLL),
        number @ (Type::Rational | Type::Float(_)) if !is_length => {
            (number.clone(), Interval::ANY_ROLL)
        }

        _ => {
            let suits = if is_length { "text, a list, a set or a map" } else { "a number or dice" };
            let fault = report.add(
                Code::InvalidField,
                span,
                format!("`{key}` bounds {suits}, not `{}`", pack.type_text(ty)),
            );
            if is_collection || ty.required().is_string() {
                fault.help(format!("to bound its length, write `{key}_len`"));
            }
            return None;
        }
    };
    Some((kind, range))
}

fn bound(node: &Node<'_>, ty: &Type, report: &mut Report) -> Option<Value> {
    match ty {
        Type::Rational => rational_node(node, report),
        Type::Float(float) => read_float(node, *float, report),
        _ => node.expect_int(report).map(Value::Int),
    }
}

fn within(
    bound: Value,
    key: &str,
    node: &Node<'_>,
    range: Interval,
    report: &mut Report,
) -> Option<Value> {
    if matches!(bound, Value::Int(int) if !range.contains(int)) {
        report.add(Code::InvalidField, node.span, format!("`{key}` must lie within {range}"));
        return None;
    }
    Some(bound)
}
