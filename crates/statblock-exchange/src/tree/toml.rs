//! TOML that is not yet a pack.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::builder::{Builder, decimal};
use super::{Kind, Member, Node, Parsed};

pub fn parse(text: &str, builder: &mut Builder) -> Parsed<Vec<Node>> {
    builder.foresee(text, &[',', '='])?;
    let table = DeTable::parse(text).map_err(|error| {
        builder.syntax(text, error.span().map_or(0, |range| range.start), error.message())
    })?;
    if table.get_ref().is_empty() {
        return Ok(Vec::new());
    }
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    Ok(vec![convert(&root, 0, builder)?])
}

fn convert(value: &Spanned<DeValue>, depth: usize, builder: &mut Builder) -> Parsed {
    builder.spend(1, depth, value.span().start)?;
    let number = |written: String| match decimal(&written) {
        Some(number) => Ok(Kind::Number(number)),
        None => Err(builder.fault(value.span(), "this number is too large")),
    };
    let kind = match value.get_ref() {
        DeValue::Boolean(truth) => Kind::Bool(*truth),
        DeValue::String(text) => Kind::Text(text.to_string()),
        DeValue::Datetime(date) => Kind::Text(date.to_string()),
        DeValue::Integer(int) => number(int.to_string())?,
        DeValue::Float(float) => number(float.to_string())?,
        DeValue::Array(items) => {
            let elements = items.iter().map(|item| convert(item, depth + 1, builder));
            Kind::List(elements.collect::<Parsed<_>>()?)
        }
        DeValue::Table(pairs) => {
            let members = pairs.iter().map(|(key, item)| {
                let value = convert(item, depth + 1, builder)?;
                Ok(Member {
                    name: key.get_ref().to_string(),
                    span: builder.span(key.span()),
                    value,
                })
            });
            Kind::Object(members.collect::<Parsed<_>>()?)
        }
    };
    Ok(builder.node(kind, value.span()))
}
