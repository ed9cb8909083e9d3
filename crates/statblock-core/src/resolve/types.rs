//! Types as they are written, and their bounds.

use super::form::Form;
use super::formulas::{AwaitedBound, Formulas};
use super::names;
use super::values::{Noted, rational_node, read_float};
use crate::diagnostic::{Code, Report};
use crate::index::PhraseKind;
use crate::limits::TYPE_NESTING;
use crate::model::{Bounds, Interval, Model, Type, Value};
use crate::name::canonical;
use crate::source::Span;
use crate::syntax::{Node, Text};

/// The keys that bound a field, constant or parameter.
pub const BOUND_KEYS: [&str; 4] = ["min", "max", "min_len", "max_len"];

/// The declared type with this canonical name.
pub fn declared(pack: &Model, key: &str) -> Option<Type> {
    let table = pack.find_table(key).map(Type::Entry);
    table.or(pack.find_enum(key).map(Type::Enum)).or(pack.find_struct(key).map(Type::Struct))
}

/// The same for a name that is written at `span`.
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
        .chain(pack.structs.iter().map(|def| def.key.as_str()))
        .chain(pack.tables.iter().map(|def| def.key.as_str()))
}

/// Reads a string that holds a type.
pub fn read(node: &Node<'_>, pack: &Model, report: &mut Report) -> Option<Type> {
    let text = node.expect_text("a type, like \"u8\"", report)?;
    parse(&text, text.text, pack, report)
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

/// Reads `part` of `text` as a type.
pub fn parse(text: &Text<'_>, part: &str, pack: &Model, report: &mut Report) -> Option<Type> {
    TypeParser { text, pack, report }.parse(part, 1)
}

struct TypeParser<'p> {
    text: &'p Text<'p>,
    pack: &'p Model,
    report: &'p mut Report,
}

impl TypeParser<'_> {
    fn invalid(&mut self, part: &str, message: &str, help: &str) -> Option<Type> {
        self.report.add(Code::InvalidType, self.text.span_of(part.trim()), message).help(help);
        None
    }

    fn parse(&mut self, part: &str, depth: usize) -> Option<Type> {
        let ty = self.compose(part.trim(), depth)?;
        self.report.meanings.phrase(self.text.span_of(part.trim()), PhraseKind::Type, &ty);
        Some(ty)
    }

    fn compose(&mut self, part: &str, depth: usize) -> Option<Type> {
        if depth > TYPE_NESTING.max {
            self.report.past_limit(TYPE_NESTING, self.text.span_of(part), "this type");
            return None;
        }
        let Some((head, rest)) = part.split_once('<') else { return self.named(part) };
        let Some(inside) = rest.strip_suffix('>') else {
            return self.invalid(
                part,
                "this type doesn't end with its `>`",
                "write it like `list<u8>`",
            );
        };
        match &*canonical(head) {
            "option" => Some(Type::Option(Box::new(self.element(inside, depth)?))),
            "list" => Some(Type::List(Box::new(self.element(inside, depth)?))),
            "set" => match self.parse(inside, depth + 1)? {
                member if self.is_key(&member) => Some(Type::Set(Box::new(member))),
                _ => self.invalid(
                    inside,
                    "a set holds values of a plain enum or entries of a table",
                    "use a `list`",
                ),
            },
            "map" => {
                let Some((key, value)) = inside.split_once(',') else {
                    return self.invalid(
                        part,
                        "a map needs two types",
                        "write it like `map<str, u8>`",
                    );
                };
                match (self.parse(key, depth + 1)?, self.element(value, depth)?) {
                    (key, value) if key == Type::Str || self.is_key(&key) => {
                        Some(Type::Map(Box::new(key), Box::new(value)))
                    }
                    _ => self.invalid(
                        key,
                        "a map's keys are a plain enum, a table or `str`",
                        "use a `list` of structs",
                    ),
                }
            }
            other => {
                let message = format!("`{}` takes no type in `<>`", head.trim());
                let choices = ["option", "list", "set", "map"].into_iter();
                self.report.unknown(
                    Code::InvalidType,
                    (other, self.text.span_of(head.trim())),
                    message,
                    choices,
                );
                None
            }
        }
    }

    fn element(&mut self, part: &str, depth: usize) -> Option<Type> {
        match self.parse(part, depth + 1)? {
            Type::Option(_) => self.invalid(
                part,
                "an option can't be inside another type",
                "TOML has no way to write the absent one; drop this `option`",
            ),
            element => Some(element),
        }
    }

    fn is_key(&self, ty: &Type) -> bool {
        matches!(ty, Type::Entry(_)) || matches!(ty, Type::Enum(id) if self.pack[*id].is_plain())
    }

    fn named(&mut self, part: &str) -> Option<Type> {
        let key = canonical(part);
        let built_in =
            |key: &str| Type::BUILT_IN.into_iter().find(|(name, _)| *name == key).map(|(_, ty)| ty);
        let span = self.text.span_of(part);
        let is_own = declared(self.pack, &key)
            .and_then(|ty| declaration(self.pack, &ty))
            .is_some_and(|it| self.pack.knows(span, it));
        let ours = built_in(key.strip_prefix("builtin::").unwrap_or(&key)).filter(|_| !is_own);
        if let Some(ty) = ours.or_else(|| find(self.pack, &key, span, self.report)) {
            return Some(ty);
        }
        let familiar = match &*key {
            "string" | "&str" => "`str`",
            "int" | "integer" | "usize" | "isize" | "number" => "an integer type, like `i32`",
            "float" | "double" => "`f32` or `f64`",
            "boolean" => "`bool`",
            "option" | "list" | "set" | "map" => {
                "it with what it holds, like `list<u8>` or `map<str, u8>`"
            }
            _ => "",
        };
        let message = format!("there is no type `{part}`");
        if familiar.is_empty() {
            let choices = declared_names(self.pack).chain(Type::BUILT_IN.map(|(name, _)| name));
            self.report.unknown(Code::UnknownName, (&key, span), message, choices);
        } else {
            self.report.add(Code::UnknownName, span, message).help(format!("write {familiar}"));
        }
        None
    }
}

/// Reads the [`BOUND_KEYS`] of something of type `ty`.
pub fn bounds(
    form: &Form<'_>,
    ty: &Type,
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
                    .and_then(|it| within(it, key, node, kind.1, report));
                sound &= slot.is_some();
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
        assets: None,
        awaited,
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
