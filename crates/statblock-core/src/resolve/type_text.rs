//! Reading a type as it is written.

use std::sync::Arc;

use super::types::{declaration, declared, declared_names, find};
use crate::diagnostic::{Code, Report};
use crate::index::PhraseKind;
use crate::limits::{Limit, TUPLE_PARTS, TYPE_NESTING, TYPE_PARTS, TYPE_SIZE};
use crate::model::{Alias, Bounds, Model, RustField, Type};
use crate::name::canonical;
use crate::syntax::{Kind, Node, Text};

/// A type, with the bounds that the aliases in it bring.
#[derive(Clone)]
pub struct Written {
    pub ty: Type,
    pub bounds: Bounds,
}

impl Written {
    fn plain(ty: Type) -> Self {
        Self { ty, bounds: Bounds::NONE }
    }

    /// The type `ty`, whose arguments are `parts`.
    fn around(ty: Type, parts: Vec<Self>) -> Self {
        if parts.iter().all(|part| part.bounds == Bounds::NONE) {
            return Self::plain(ty);
        }
        // The bounds of the innermost values are those of the collection too.
        let innermost = parts.last().filter(|_| !matches!(ty, Type::Tuple(_)));
        let shared = innermost.map_or(Bounds::NONE, |last| last.bounds.clone());
        let parts = Some(parts.into_iter().map(|part| part.bounds).collect());
        Self { ty, bounds: Bounds { min_len: None, max_len: None, alias: None, parts, ..shared } }
    }
}

fn text_of<'n>(node: &'n Node<'_>, report: &mut Report) -> Option<Text<'n>> {
    const EXPECTED: &str = "a type, like \"u8\"";
    if let Kind::Array(_) = node.kind {
        node.mismatch(EXPECTED, report)?
            .help("a type is one string, like \"list<u8>\", \"[u8; 3]\" or \"(item, u32)\"");
        return None;
    }
    node.expect_text(EXPECTED, report)
}

/// Reads a string that holds a type.
pub fn read(node: &Node<'_>, pack: &Model, report: &mut Report) -> Option<Written> {
    let text = text_of(node, report)?;
    parse(&text, text.text, pack, report)
}

/// Reads the type of a field or an alias, which alone may be an alias of the user's Rust type.
pub fn read_whole(
    node: &Node<'_>,
    pack: &Model,
    report: &mut Report,
) -> Option<(Written, Option<RustField>)> {
    let text = text_of(node, report)?;
    let mut parser = TypeParser { text: &text, pack, report, takes_rust: true };
    let written = parser.parse(text.text, 1)?;
    let alias = written.bounds.alias.as_deref().and_then(|key| pack.find_alias(key));
    Some((written, alias.and_then(|id| pack[id].rust.clone())))
}

/// Reads `part` of `text` as a type.
pub fn parse(text: &Text<'_>, part: &str, pack: &Model, report: &mut Report) -> Option<Written> {
    TypeParser { text, pack, report, takes_rust: false }.parse(part, 1)
}

/// The pieces of `text` between each `separator` that is inside no brackets.
fn split_outside(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |c: char| {
        depth += i32::from("<([".contains(c)) - i32::from(">)]".contains(c));
        depth == 0 && c == separator
    };
    text.split(is_separator).collect()
}

fn height(ty: &Type) -> usize {
    1 + ty.arguments().into_iter().map(height).max().unwrap_or(0)
}

/// How many values the tuples and arrays of a type hold in place.
fn width(ty: &Type) -> usize {
    match ty {
        Type::Array(element, len) => len.saturating_mul(width(element)),
        Type::Tuple(parts) => parts.iter().map(width).sum(),
        _ => 1,
    }
}

struct TypeParser<'p> {
    text: &'p Text<'p>,
    pack: &'p Model,
    report: &'p mut Report,
    takes_rust: bool,
}

impl TypeParser<'_> {
    fn invalid<T>(&mut self, part: &str, message: &str, help: &str) -> Option<T> {
        self.report.add(Code::InvalidType, self.text.span_of(part.trim()), message).help(help);
        None
    }

    fn within(&mut self, limit: Limit, size: usize, part: &str) -> Option<()> {
        if size > limit.max {
            self.report.past_limit(limit, self.text.span_of(part), "this type");
        }
        (size <= limit.max).then_some(())
    }

    fn parse(&mut self, part: &str, depth: usize) -> Option<Written> {
        let part = part.trim();
        self.within(TYPE_NESTING, depth, part)?;
        let written = match part.chars().next() {
            Some('{') => self.invalid(
                part,
                "fields can't be declared inside a type",
                "declare a `[struct]` and name it here; an enum's value may have `fields` of its own",
            ),
            _ if split_outside(part, ',').len() > 1 => {
                let help = format!("for a tuple, write `({part})`");
                self.invalid(part, "only one type can stand here", &help)
            }
            Some('(') => self.tuple(part, depth),
            Some('[') => self.array(part, depth),
            _ => self.generic(part, depth),
        }?;
        self.within(TYPE_PARTS, written.ty.written().len(), part)?;
        self.within(TYPE_NESTING, depth - 1 + height(&written.ty), part)?;
        self.within(TYPE_SIZE, width(&written.ty), part)?;
        self.report.meanings.phrase(self.text.span_of(part), PhraseKind::Type, &written.ty);
        Some(written)
    }

    fn tuple(&mut self, part: &str, depth: usize) -> Option<Written> {
        const HELP: &str = "write it like `(item, u32)`";
        let Some(inside) = part[1..].strip_suffix(')') else {
            return self.invalid(part, "this type doesn't end with its `)`", HELP);
        };
        let pieces = split_outside(inside.trim_end().trim_end_matches(','), ',');
        if pieces.len() < 2 {
            return self.invalid(part, "a tuple has two or more parts", HELP);
        }
        self.within(TUPLE_PARTS, pieces.len(), part)?;
        let parts =
            pieces.iter().map(|piece| self.element(piece, depth)).collect::<Option<Vec<_>>>()?;
        Some(Written::around(
            Type::Tuple(parts.iter().map(|part| part.ty.clone()).collect()),
            parts,
        ))
    }

    fn array(&mut self, part: &str, depth: usize) -> Option<Written> {
        const HELP: &str = "write it like `[f32; 3]`; for any length, write `list<f32>`";
        let pieces = part[1..].strip_suffix(']').map(|inside| split_outside(inside, ';'));
        let Some(&[element, len]) = pieces.as_deref() else {
            return self.invalid(part, "an array has a type and a length", HELP);
        };
        let Some(len @ 1..) = crate::syntax::integer(len.trim()) else {
            return self.invalid(len, "the length of an array is a number from 1 up", HELP);
        };
        let element = self.element(element, depth)?;
        let ty =
            Type::Array(Box::new(element.ty.clone()), usize::try_from(len).unwrap_or(usize::MAX));
        Some(Written::around(ty, vec![element]))
    }

    fn generic(&mut self, part: &str, depth: usize) -> Option<Written> {
        let Some((head, rest)) = part.split_once('<') else { return self.named(part, depth) };
        let Some(inside) = rest.strip_suffix('>') else {
            return self.invalid(
                part,
                "this type doesn't end with its `>`",
                "write it like `list<u8>`",
            );
        };
        let boxed = |written: &Written| Box::new(written.ty.clone());
        match &*canonical(head) {
            "option" => {
                let content = self.element(inside, depth)?;
                Some(Written { ty: content.ty.optional(), ..content })
            }
            "list" => {
                let element = self.element(inside, depth)?;
                Some(Written::around(Type::List(boxed(&element)), vec![element]))
            }
            "set" => match self.parse(inside, depth + 1)? {
                member if self.is_key(&member.ty) => {
                    Some(Written::plain(Type::Set(boxed(&member))))
                }
                _ => self.invalid(
                    inside,
                    "a set holds values of a plain enum or entries of a table",
                    "use a `list`",
                ),
            },
            "map" => self.map(part, inside, depth),
            other => {
                let (span, message) = (
                    self.text.span_of(head.trim()),
                    format!("`{}` takes no type in `<>`", head.trim()),
                );
                let familiar = match other {
                    "vec" | "vecdeque" => "write `list<…>`",
                    "array" => "write `[u8; 3]` for a fixed length, or `list<u8>` for any",
                    "tuple" | "pair" => "write a tuple like `(item, u32)`",
                    "hashmap" | "btreemap" => "write `map<…>`",
                    "hashset" | "btreeset" => "write `set<…>`",
                    "box" | "rc" | "arc" => "write the type alone; it may contain itself",
                    _ => {
                        let choices = ["option", "list", "set", "map"].into_iter();
                        self.report.unknown(Code::InvalidType, (other, span), message, choices);
                        return None;
                    }
                };
                self.invalid(head, &message, familiar)
            }
        }
    }

    fn map(&mut self, part: &str, inside: &str, depth: usize) -> Option<Written> {
        let [key_text, value] = split_outside(inside, ',')[..] else {
            return self.invalid(part, "a map needs two types", "write it like `map<str, u8>`");
        };
        let (key, value) = (self.parse(key_text, depth + 1)?, self.element(value, depth)?);
        if !matches!(key.ty, Type::Str | Type::Int(_)) && !self.is_key(&key.ty) {
            let message = "a map's keys are a plain enum, a table, an integer or `str`";
            return self.invalid(key_text, message, "use a `list` of tuples");
        }
        let ty = Type::Map(Box::new(key.ty.clone()), Box::new(value.ty.clone()));
        Some(Written::around(ty, vec![key, value]))
    }

    fn element(&mut self, part: &str, depth: usize) -> Option<Written> {
        match self.parse(part, depth + 1)? {
            Written { ty: Type::Option(_), .. } => self.invalid(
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

    fn alias(&mut self, alias: &Alias, part: &str, depth: usize) -> Option<Written> {
        self.report.meanings.name(self.text.span_of(part), alias.span);
        if alias.rust.is_some() && !(self.takes_rust && depth == 1) {
            let message = format!(
                "`{}` has a `rust` type, so it can only be the whole type of a field",
                alias.key
            );
            return self.invalid(
                part,
                &message,
                "make it a field of a struct, and use that struct here",
            );
        }
        let bounds = Bounds { alias: Some(Arc::from(&*alias.key)), ..alias.bounds.clone() };
        Some(Written { ty: alias.ty.clone(), bounds })
    }

    fn named(&mut self, part: &str, depth: usize) -> Option<Written> {
        let (pack, key, span) = (self.pack, canonical(part), self.text.span_of(part));
        let built_in =
            |key: &str| Type::BUILT_IN.into_iter().find(|(name, _)| *name == key).map(|(_, ty)| ty);
        let alias = pack.find_alias(&key).map(|id| &pack[id]);
        let own = declared(pack, &key)
            .and_then(|ty| declaration(pack, &ty))
            .or(alias.map(|alias| alias.span));
        let is_own = own.is_some_and(|declared| pack.knows(span, declared));
        let ours = built_in(key.strip_prefix("builtin::").unwrap_or(&key)).filter(|_| !is_own);
        if let Some(ty) = ours.or_else(|| find(pack, &key, span, self.report)) {
            return Some(Written::plain(ty));
        }
        if let Some(alias) = alias {
            return self.alias(alias, part, depth);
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
            let choices = declared_names(pack)
                .chain(pack.aliases.iter().map(|alias| &*alias.key))
                .chain(Type::BUILT_IN.map(|(name, _)| name));
            self.report.unknown(Code::UnknownName, (&key, span), message, choices);
        } else {
            self.report.add(Code::UnknownName, span, message).help(format!("write {familiar}"));
        }
        None
    }
}
