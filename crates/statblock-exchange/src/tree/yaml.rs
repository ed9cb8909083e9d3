//! YAML, from the events of its parser. An alias is a copy, and counts as all that it stands for.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use granit_parser::{Event, Parser, ScalarStyle, Tag};

use super::builder::{Builder, decimal};
use super::{Kind, Node, Parsed};

/// A list or a map whose end has not come yet.
struct Open {
    is_map: bool,
    anchor: usize,
    name: Option<String>,
    start: usize,
    parts: Vec<Node>,
}

/// What a copy of a value costs.
#[derive(Clone, Copy, Default)]
struct Weight {
    values: usize,
    bytes: usize,
    depth: usize,
}

impl Weight {
    fn of(node: &Node) -> Self {
        let names = node.members().iter().map(|member| member.name.len()).sum::<usize>();
        let own = Self { values: 1, bytes: node.scalar().map_or(names, str::len), depth: 0 };
        node.parts().map(Self::of).fold(own, |sum, part| Self {
            values: sum.values + part.values,
            bytes: sum.bytes + part.bytes,
            depth: sum.depth.max(part.depth + 1),
        })
    }
}

pub fn parse(text: &str, builder: &mut Builder) -> Parsed<Vec<Node>> {
    let (mut roots, mut open) = (Vec::new(), Vec::<Open>::new());
    let mut anchors: HashMap<usize, (Node, Weight)> = HashMap::new();
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            builder.syntax(text, error.marker().byte_offset().unwrap_or(0), error.info())
        })?;
        let range = span.byte_range().unwrap_or_default();
        let is_map = matches!(event, Event::MappingStart { .. });
        let is_key = open.last().is_some_and(|outer| outer.is_map && outer.parts.len() % 2 == 0);
        let (node, anchor) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                builder.spend((!is_key).into(), open.len(), range.start)?;
                let is_text = !matches!(style, ScalarStyle::Plain { .. })
                    || tag.as_ref().is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
                let node = match is_text {
                    true => Node::text(&value, builder.span(range)),
                    false => plain(&value, is_key, range, builder),
                };
                (named(name(tag.as_deref()), node), anchor_id)
            }
            Event::Alias { anchor_id, .. } => {
                let (node, weight) = anchors.get(&anchor_id).ok_or_else(|| {
                    builder.fault(range.clone(), "this alias is inside the value that it names")
                })?;
                builder.budget.repeated += weight.bytes;
                builder.spend(weight.values, open.len() + weight.depth, range.start)?;
                (Node { span: builder.span(range), ..node.clone() }, 0)
            }
            Event::SequenceStart { anchor_id: anchor, tag, .. }
            | Event::MappingStart { anchor_id: anchor, tag, .. } => {
                builder.spend(1, open.len(), range.start)?;
                let (name, start) = (name(tag.as_deref()), range.start);
                open.push(Open { is_map, anchor, name, start, parts: Vec::new() });
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(Open { is_map, anchor, name, start, parts }) = open.pop() else {
                    continue;
                };
                let end = parts.last().map_or(range.end, |last| last.span.range().end).max(start);
                let kind = if is_map { map(parts, builder)? } else { Kind::List(parts) };
                (named(name, builder.node(kind, start..end)), anchor)
            }
            _ => continue,
        };
        if anchor != 0 {
            // An anchor keeps a copy too, and anchors may be inside one another.
            let weight = Weight::of(&node);
            builder.budget.repeated += weight.bytes;
            builder.spend(weight.values, 0, node.span.range().start)?;
            anchors.insert(anchor, (node.clone(), weight));
        }
        match open.last_mut() {
            Some(outer) => outer.parts.push(node),
            None => roots.extend(Some(node).filter(|root| !root.is_null())),
        }
    }
    Ok(roots)
}

/// The name in a tag such as `!Heal`, which is how serde writes a variant.
fn name(tag: Option<&Tag>) -> Option<String> {
    let own = tag.filter(|tag| !tag.is_yaml_core_schema() && !tag.suffix().is_empty());
    own.map(|tag| tag.suffix().to_owned())
}

fn named(name: Option<String>, node: Node) -> Node {
    let span = node.span;
    match name {
        Some(name) => Node::new(Kind::Named(name, Box::new(node)), span),
        None => node,
    }
}

/// A scalar without quotes.
fn plain(text: &str, is_key: bool, range: Range<usize>, builder: &Builder) -> Node {
    let digits = text.trim_start_matches(['+', '-']);
    // `007` is a code, and `1_000` is a number only in an older YAML.
    let is_code = matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) || digits.contains('_');
    let may_be_number = digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') && !is_code;
    let kind = match text {
        _ if is_key => return Node::text(text, builder.span(range)),
        "" | "~" | "null" | "Null" | "NULL" => return builder.node(Kind::Null, range),
        "true" | "True" | "TRUE" | "yes" | "Yes" | "YES" => Kind::Bool(true),
        "false" | "False" | "FALSE" | "no" | "No" | "NO" => Kind::Bool(false),
        _ if may_be_number && let Some(number) = decimal(text) => Kind::Number(number),
        _ => return Node::text(text, builder.span(range)),
    };
    Node { spelling: Some(text.into()), ..builder.node(kind, range) }
}

/// The map of keys and values that alternate in `parts`, with the members that `<<` merges into it.
fn map(parts: Vec<Node>, builder: &Builder) -> Parsed<Kind> {
    let (mut parts, mut pairs, mut merged) = (parts.into_iter(), Vec::new(), Vec::new());
    while let (Some(key), Some(value)) = (parts.next(), parts.next()) {
        let is_merge = key.as_text() == Some("<<");
        match value.kind {
            Kind::Object(members) if is_merge => merged.extend(members),
            Kind::List(maps) if is_merge && maps.iter().all(Node::is_object) => {
                merged.extend(maps.iter().flat_map(Node::members).cloned());
            }
            _ => pairs.push((key, value)),
        }
    }
    if !merged.is_empty() {
        let mut seen: HashSet<String> = pairs.iter().map(|(key, _)| key.shown().into()).collect();
        merged.retain(|member| seen.insert(member.name.clone()));
        pairs.splice(0..0, merged.into_iter().map(|member| (member.key(), member.value)));
    }
    builder.map(pairs)
}
