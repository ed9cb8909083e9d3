//! JSON, which may have comments and trailing commas, and may hold several values in a row.

use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};

use super::builder::{Builder, decimal};
use super::{Kind, Member, Node, Parsed};

pub fn parse(text: &str, builder: &mut Builder) -> Parsed<Vec<Node>> {
    // A missing comma is a slip that would join two values in silence.
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let mut roots = Vec::new();
    for range in measure(text, builder)? {
        let origin = range.start;
        let parsed = parse_to_ast(&text[range], &CollectOptions::default(), &options)
            .map_err(|error| builder.syntax(text, origin + error.range().start, error.kind()))?;
        roots.extend(parsed.value.map(|value| convert(value, origin, builder)).transpose()?);
    }
    Ok(roots)
}

/// Where each value of the top level is. This pass holds the file to the limits before any tree is built.
fn measure(text: &str, builder: &mut Builder) -> Parsed<Vec<Range<usize>>> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut ranges, mut depth, mut start) = (Vec::new(), 0usize, 0);
    loop {
        let token = scanner.scan();
        let token =
            token.map_err(|error| builder.syntax(text, error.range().start, error.kind()))?;
        let offset = scanner.token_start();
        match token {
            None => break,
            Some(Token::CommentLine(_) | Token::CommentBlock(_)) => continue,
            Some(Token::OpenBrace | Token::OpenBracket) => {
                builder.spend(1, depth, offset)?;
                depth += 1;
            }
            Some(Token::CloseBrace | Token::CloseBracket) => depth = depth.saturating_sub(1),
            Some(Token::Comma) => builder.spend(1, 0, offset)?,
            Some(_) if depth == 0 => builder.spend(1, 0, offset)?,
            Some(_) => {}
        }
        if depth == 0 {
            ranges.push(start..scanner.token_end());
            start = scanner.token_end();
        }
    }
    ranges.extend((depth > 0).then_some(start..text.len()));
    Ok(ranges)
}

fn convert(value: Value, origin: usize, builder: &Builder) -> Parsed {
    let place = |ranged: &dyn Ranged| origin + ranged.start()..origin + ranged.end();
    let range = place(&value);
    let kind = match value {
        Value::NullKeyword(_) => Kind::Null,
        Value::BooleanLit(truth) => Kind::Bool(truth.value),
        Value::StringLit(text) => Kind::Text(text.value.into_owned()),
        Value::NumberLit(number) => Kind::Number(
            decimal(number.value)
                .ok_or_else(|| builder.fault(range.clone(), "this number is too large"))?,
        ),
        Value::Array(array) => {
            let elements = array.elements.into_iter().map(|item| convert(item, origin, builder));
            Kind::List(elements.collect::<Parsed<_>>()?)
        }
        Value::Object(object) => {
            let members = object.properties.into_iter().map(|property| {
                let span = builder.span(place(&property.name));
                let value = convert(property.value, origin, builder)?;
                Ok(Member { name: property.name.into_string(), span, value })
            });
            builder.object(members.collect::<Parsed<_>>()?)?
        }
    };
    Ok(builder.node(kind, range))
}
