//! Reading a cell, led by the type of its field.

use statblock_core::diagnostic::Code;
use statblock_core::limits::VALUE_NESTING;
use statblock_core::model::{Field, Model, Struct, Type, Value};
use statblock_core::source::Span;

use super::assemble::{Read, entry, record, twice, variant};
use super::text::{is_error_value, unguard, unprotect};
use super::{Fault, Literal, Mark, find_name, quote, scalar};
use crate::tree::Node;

/// What cells are read against.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    /// The types, and the entries that a cell may name.
    pub pack: &'a Model,
    /// The sheet's decimal mark, if it is known.
    pub mark: Option<Mark>,
}

impl Reader<'_> {
    /// The value of `field` that a cell of delimited text holds.
    pub fn cell(self, cell: &str, field: &Field) -> Read {
        let (text, ty) = (cell.trim(), field.ty.required());
        if is_error_value(text) {
            let message = format!("{} is a spreadsheet's error, not a value", quote(text));
            return Err(Fault::new(Code::InvalidValue, message)
                .help("mend the formula, or put `'` before it if it is text"));
        }
        match (unguard(text), ty) {
            ("", Type::Char) if cell.chars().count() == 1 => character(cell),
            ("", Type::Str | Type::Text | Type::Path) if field.default.is_none() => {
                Ok(Value::Str("".into()))
            }
            ("", _) => self.blank(field),
            (text, Type::Str | Type::Text | Type::Path) => Ok(Value::Str(unprotect(text).into())),
            (text, _) => self.whole(text, &field.ty),
        }
    }

    pub(super) fn blank(self, field: &Field) -> Read {
        field.ty.empty().or_else(|| field.default.clone()).ok_or_else(|| {
            let ty = self.pack.type_text(&field.ty);
            Fault::new(Code::MissingKey, "there is no value, and the field has no default")
                .help(format!("fill it in, or give the field a default or the type `option<{ty}>`"))
        })
    }

    /// Text that fills a cell, where `|` separates elements.
    pub(super) fn whole(self, text: &str, ty: &Type) -> Read {
        if is_inline(text, ty) {
            return self.inline(text, ty);
        }
        let spare =
            r#"remove the spare `|`; an element that holds one needs an array, like ["a|b", "c"]"#;
        let parts = text.split('|').map(|part| match part.trim() {
            "" => Err(Fault::new(Code::InvalidValue, "the list has an empty element").help(spare)),
            part => Ok(part),
        });
        match ty.required() {
            Type::List(element) | Type::Set(element) => {
                let values = parts.map(|part| self.part(part?, element)).collect::<Read<_>>()?;
                self.collection(values, ty)
            }
            Type::Map(key_ty, value_ty) => {
                let pairs = parts.map(|part| {
                    let part = part?;
                    let (key, value) = (part.split_once('=').or_else(|| part.split_once(':')))
                        .ok_or_else(|| Fault::not_a(part, "a pair like `key=value`"))?;
                    Ok((self.part(key.trim(), key_ty)?, self.part(value.trim(), value_ty)?))
                });
                self.map(pairs.collect::<Read<_>>()?, key_ty)
            }
            _ => self.plain(text, ty, true),
        }
    }

    /// An element, a field of a struct or a payload.
    fn part(self, text: &str, ty: &Type) -> Read {
        if is_inline(text, ty) { self.inline(text, ty) } else { self.plain(text, ty, false) }
    }

    fn inline(self, text: &str, ty: &Type) -> Read {
        let literal = Literal::parse(text).map_err(|cause| {
            Fault::new(Code::Syntax, format!("{} is not a TOML value: {cause}", quote(text)))
        })?;
        self.literal(&literal, ty)
    }

    pub(super) fn plain(self, text: &str, ty: &Type, is_alone: bool) -> Read {
        let number = || scalar::number(text, self.mark, is_alone);
        match ty {
            _ if self.may_never_end(text, ty) => Err(Fault::not_a(text, "a TOML table")
                .help("a value that contains itself is written like `{ next = { next = … } }`")),
            Type::Option(inner) => self.plain(text, inner, is_alone).or_else(|fault| {
                if text.eq_ignore_ascii_case("none") { Ok(Value::None) } else { Err(fault) }
            }),
            Type::Bool => match text {
                "0" | "1" => Ok(Value::Bool(text == "1")),
                _ => (scalar::truth(text).map(Value::Bool))
                    .ok_or_else(|| Fault::not_a(text, "`true` or `false`")),
            },
            Type::Int(ty) => scalar::int(&number()?, *ty, true),
            Type::Float(ty) if matches!(text, "inf" | "+inf" | "-inf") => scalar::float(text, *ty),
            Type::Float(ty) => scalar::float(&number()?, *ty),
            Type::Rational => scalar::rational(text, self.mark, is_alone).map(Value::Rational),
            Type::Char => character(text),
            Type::Str | Type::Text | Type::Path => Ok(Value::Str(text.into())),
            Type::Dice => Ok(Value::Dice(scalar::dice(text)?)),
            Type::Chance => scalar::chance(text, self.mark).map(Value::Chance),
            Type::Entry(id) => entry(&self.pack[*id], text),
            Type::Enum(id) => {
                let declared = &self.pack[*id];
                let has_payload = |name: &str| {
                    find_name(&declared.index, name)
                        .is_some_and(|position| declared.variants[position].payload.is_some())
                };
                match text.split_once(' ') {
                    Some((name, rest))
                        if find_name(&declared.index, text).is_none() && has_payload(name) =>
                    {
                        variant(self.pack, declared, name, Some(&|ty| self.part(rest.trim(), ty)))
                    }
                    _ => variant(self.pack, declared, text, None),
                }
            }
            Type::Struct(id) => {
                let declared = &self.pack[*id];
                let words = words(text, declared.fields.len());
                let given = words.iter().zip(declared.fields.iter());
                let values = given.map(|(word, field)| self.part(word, &field.ty).map(Some));
                let record =
                    values.collect::<Read<_>>().and_then(|values| record(declared, values));
                record.map_err(|fault| match fault.help {
                    Some(_) => fault,
                    None => fault.help(format!("write `{}`, with spaces between", order(declared))),
                })
            }
            Type::Tuple(_) | Type::Array(..) => {
                let types = self.pack.part_types(ty);
                let parts = match is_alone && text.contains('|') {
                    true => text.split('|').map(str::trim).collect(),
                    false => words(text, types.len()),
                };
                if parts.len() != types.len() {
                    return Err(Fault::not_a(text, &format!("a `{}`", self.pack.type_text(ty)))
                        .help(format!("write its {} parts, with spaces between", types.len())));
                }
                let values = parts.iter().zip(types).map(|(part, ty)| self.part(part, ty));
                values.collect::<Read<_>>().map(Value::Struct)
            }
            Type::List(_) | Type::Set(_) | Type::Map(..) => {
                Err(Fault::not_a(text, &format!("a `{}`", self.pack.type_text(ty)))
                    .help("inside another value, write a collection as TOML, like `[1, 2]`"))
            }
        }
    }

    /// Whether `ty` contains itself, and its plain form could nest too deeply in `text`.
    fn may_never_end(self, text: &str, ty: &Type) -> bool {
        let takes_no_word = matches!(ty, Type::Struct(_)) && !self.pack.is_inline(ty);
        self.pack.cycle(ty).is_some()
            && (takes_no_word || text.split(' ').nth(VALUE_NESTING.max).is_some())
    }

    /// The value that TOML spells in full, with nothing inherited.
    pub(crate) fn literal(self, literal: &Literal, ty: &Type) -> Read {
        self.node(&Node::of(literal, Span::default()), ty)
    }

    pub(super) fn collection(self, mut values: Vec<Value>, ty: &Type) -> Read {
        let Type::Set(element) = ty.required() else { return Ok(Value::List(values.into())) };
        values.sort();
        match values.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(twice(&self.pack.value_text(&pair[0], element))),
            None => Ok(Value::Set(values.into())),
        }
    }

    pub(super) fn map(self, mut pairs: Vec<(Value, Value)>, key_ty: &Type) -> Read {
        pairs.sort();
        match pairs.windows(2).find(|two| two[0].0 == two[1].0) {
            Some(two) => Err(twice(&Literal::word(self.pack, &two[0].0, key_ty))),
            None => Ok(Value::Map(pairs.into())),
        }
    }
}

/// Whether `text` is meant as TOML, so that its faults are TOML's.
pub(super) fn is_inline(text: &str, ty: &Type) -> bool {
    let is_toml = || Literal::parse(text).is_ok();
    let is_textual = |ty: &Type| matches!(ty, Type::Str | Type::Text | Type::Path | Type::Char);
    match (text.chars().next(), ty.required()) {
        (Some('"' | '\''), Type::List(_) | Type::Set(_) | Type::Map(..)) => false,
        (Some('"' | '\''), _) => is_toml(),
        (Some('['), Type::List(element)) if is_textual(element) => {
            text[1..].trim_start().starts_with(['"', '\'', ']'])
        }
        (Some('['), Type::List(element))
            if element.element().is_some() || element.positions().is_some() =>
        {
            is_toml()
        }
        (Some('['), Type::List(_) | Type::Set(_)) => true,
        (Some('['), Type::Tuple(_) | Type::Array(..)) => is_toml(),
        (Some('{'), Type::Map(..) | Type::Struct(_) | Type::Enum(_)) => true,
        _ => false,
    }
}

/// Splits at spaces outside quotes and brackets. The last of `most` words is all that is left.
pub fn words(text: &str, most: usize) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let end = if words.len() + 1 >= most { rest.len() } else { word_end(rest) };
        words.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    words
}

fn word_end(text: &str) -> usize {
    let plain_end = || text.find(char::is_whitespace).unwrap_or(text.len());
    if !text.starts_with(['"', '[', '{']) {
        return plain_end();
    }
    let (mut depth, mut quote, mut is_escaped) = (0usize, None, false);
    for (offset, c) in text.char_indices() {
        match (quote, c) {
            (Some(_), _) if is_escaped => is_escaped = false,
            (Some('"'), '\\') => is_escaped = true,
            (Some(open), _) => quote = Some(open).filter(|open| *open != c),
            (None, '"' | '\'') => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth = depth.saturating_sub(1),
            (None, _) if depth == 0 && c.is_whitespace() => return offset,
            (None, _) => {}
        }
    }
    text.len()
}

fn character(text: &str) -> Read {
    text.parse().map(Value::Char).map_err(|_| Fault::not_a(text, "one character"))
}

fn order(declared: &Struct) -> String {
    declared.fields.iter().map(|field| field.key.as_str()).collect::<Vec<_>>().join(" ")
}
