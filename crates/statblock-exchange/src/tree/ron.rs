//! RON, from its syntax tree. A reader that goes through serde can't tell the names of variants
//! without knowing their types.

use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField, TupleElement, parse_document};

use super::builder::{Builder, decimal};
use super::{Kind, Member, Node, Parsed};

const SUFFIXES: [&str; 12] =
    ["u8", "u16", "u32", "u64", "u128", "i8", "i16", "i32", "i64", "i128", "f32", "f64"];

pub fn parse(text: &str, builder: &mut Builder) -> Parsed<Vec<Node>> {
    builder.foresee(text, &[','])?;
    let document = parse_document(text)
        .map_err(|error| builder.syntax(text, error.span().start_offset, error.kind()))?;
    document.value.iter().map(|value| convert(value, 0, builder)).collect()
}

fn range(span: &ron2::Span) -> Range<usize> {
    span.start_offset..span.end_offset
}

/// The digits of a number, without a suffix such as `u8`. In hexadecimal, `f32` is digits.
fn number(raw: &str) -> Option<String> {
    let suffixes =
        SUFFIXES.iter().filter(|suffix| !(raw.contains("0x") && suffix.starts_with('f')));
    decimal(suffixes.filter_map(|suffix| raw.strip_suffix(suffix)).next().unwrap_or(raw))
}

fn convert(expr: &Expr, depth: usize, builder: &mut Builder) -> Parsed {
    let place = range(expr.span());
    builder.spend(1, depth, place.start)?;
    let byte = |byte: &u8| Kind::Number(byte.to_string());
    let kind = match expr {
        Expr::Unit(_) => Kind::Object(Vec::new()),
        Expr::Bool(truth) => Kind::Bool(truth.value),
        Expr::Char(c) => Kind::Text(c.value.to_string()),
        Expr::String(text) => Kind::Text(text.value.clone()),
        Expr::Byte(one) => byte(&one.value),
        Expr::Bytes(bytes) => {
            builder.spend(bytes.value.len(), depth, place.start)?;
            Kind::List(
                bytes.value.iter().map(|one| builder.node(byte(one), place.clone())).collect(),
            )
        }
        Expr::Number(written) => Kind::Number(
            number(&written.raw)
                .ok_or_else(|| builder.fault(place.clone(), "this is no number that fits"))?,
        ),
        Expr::Option(option) => match &option.value {
            Some(some) => match convert(&some.expr, depth, builder)? {
                // Only a variant of the game's own can be what `Some(None)` holds.
                Node { kind: Kind::Null, .. } => Kind::Text("None".to_owned()),
                inner => return Ok(inner),
            },
            None => Kind::Null,
        },
        Expr::Seq(list) => {
            let elements = list.items.iter().map(|item| convert(&item.expr, depth + 1, builder));
            Kind::List(elements.collect::<Parsed<_>>()?)
        }
        Expr::Map(map) => {
            let pairs = map.entries.iter().map(|entry| {
                let key = convert(&entry.key, depth + 1, builder)?;
                Ok((key, convert(&entry.value, depth + 1, builder)?))
            });
            let pairs = pairs.collect::<Parsed<_>>()?;
            builder.map(pairs)?
        }
        Expr::AnonStruct(record) => fields(&record.fields, depth, builder)?,
        Expr::Tuple(tuple) => match inside(&tuple.elements, place.clone(), depth, builder)? {
            only if tuple.elements.len() == 1 => Kind::Named(String::new(), Box::new(only)),
            several => several.kind,
        },
        Expr::Struct(named) => {
            let name = named.name.name.trim_start_matches("r#").to_owned();
            let payload = match &named.body {
                None => return Ok(builder.node(Kind::Text(name), place)),
                Some(StructBody::Tuple(body)) => {
                    inside(&body.elements, place.clone(), depth, builder)?
                }
                Some(StructBody::Fields(body)) => {
                    Node::new(fields(&body.fields, depth, builder)?, builder.span(place.clone()))
                }
            };
            Kind::Named(name, Box::new(payload))
        }
        Expr::Error(error) => return Err(builder.fault(place, error.error.kind().to_string())),
    };
    Ok(builder.node(kind, place))
}

/// What parentheses hold: a struct without fields, one value, or a list of several.
fn inside(
    elements: &[TupleElement],
    place: Range<usize>,
    depth: usize,
    builder: &mut Builder,
) -> Parsed {
    let parts = elements.iter().map(|element| convert(&element.expr, depth + 1, builder));
    let mut parts = parts.collect::<Parsed<Vec<_>>>()?;
    Ok(match parts.len() {
        0 => builder.node(Kind::Object(Vec::new()), place),
        1 => parts.remove(0),
        _ => builder.node(Kind::List(parts), place),
    })
}

fn fields(fields: &[StructField], depth: usize, builder: &mut Builder) -> Parsed<Kind> {
    let members = fields.iter().map(|field| {
        let value = convert(&field.value, depth + 1, builder)?;
        let name = field.name.name.trim_start_matches("r#").to_owned();
        Ok(Member { name, span: builder.span(range(&field.name.span)), value })
    });
    let members = members.collect::<Parsed<_>>()?;
    builder.object(members)
}
