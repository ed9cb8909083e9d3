//! Colours inside strings, where a TOML grammar sees only text.

use std::collections::HashMap;
use std::ops::Range;

use lsp_types::{SemanticToken, SemanticTokens, SemanticTokensParams};
use statblock_core::index::Symbol;
use statblock_core::model::Model;
use statblock_syntax::keys::Holds;
use statblock_syntax::outline::{Outline, Role, Step};
use statblock_syntax::{is_dice, is_kept_or_percentile};

use crate::syntax::place::{Expects, Place};
use crate::syntax::scope::expression_start;
use crate::syntax::words::{Class, Word, words};
use crate::view::{File, View};

/// The kinds of token, in the order of the legend that the server announces.
#[derive(Clone, Copy)]
enum Kind {
    Keyword,
    Operator,
    Number,
    String,
    Type,
    Property,
    EnumMember,
    Variable,
    Parameter,
    Function,
    Method,
}

pub fn semantic_tokens(view: View<'_>, params: &SemanticTokensParams) -> Option<SemanticTokens> {
    let file = view.file(&params.text_document.uri)?;
    let (text, model) = (file.text.as_str(), file.pack.model());
    let outline = Outline::new(text);
    let strings =
        outline.items().iter().filter(|item| item.role == Role::Scalar && item.is_quoted());
    let strings: Vec<_> = strings.map(|item| (outline.path(item), item.unquoted())).collect();
    let by_path: HashMap<&[Step], &str> =
        strings.iter().map(|(path, range)| (&path[..], &text[range.clone()])).collect();
    let sibling = |owner: &[Step], key: &str| {
        by_path.get(&[owner, &[Step::Key(key.into())]].concat()[..]).copied()
    };
    let (mut data, mut last) = (Vec::new(), lsp_types::Position::default());
    for (path, string) in &strings {
        let place = Place::of_scalar(model, path, &sibling);
        for (range, kind) in in_string(file, string, &place.expects) {
            let lsp_types::Range { start, end } = file.text.range(range);
            // Not every editor takes a token of several lines.
            if start.line == end.line {
                data.push(SemanticToken {
                    delta_line: start.line - last.line,
                    delta_start: start.character
                        - if start.line == last.line { last.character } else { 0 },
                    length: end.character - start.character,
                    token_type: kind as u32,
                    token_modifiers_bitset: 0,
                });
                last = start;
            }
        }
    }
    Some(SemanticTokens { result_id: None, data })
}

/// The tokens of one string, in order.
fn in_string(
    file: File<'_>,
    string: &Range<usize>,
    expects: &Expects,
) -> Vec<(Range<usize>, Kind)> {
    let (index, model) = (file.pack.index(), file.pack.model());
    let (text, names) = (&file.text.as_str()[string.clone()], index.occurrences(file.id));
    let names =
        names[names.partition_point(|name| (name.span.start as usize) < string.start)..].iter();
    let names = names.take_while(|name| name.span.end as usize <= string.end);
    let mut tokens: Vec<_> = names
        .map(|name| (name.span.range(), of_symbol(model, index.meaning(model, name))))
        .collect();

    let is_type = matches!(expects, Expects::Holds(Holds::Type | Holds::Declaration));
    let code_start = expression_start(expects, text)
        .or((*expects == Expects::Holds(Holds::Pattern)).then_some(0));
    if is_type || code_start.is_some() {
        let all = words(text);
        tokens.extend(all.iter().enumerate().filter_map(|(at, word)| {
            let kind = match code_start {
                Some(start) if word.start >= start => of_word(&all, at)?,
                _ if word.class == Class::Symbol => Kind::Operator,
                _ if word.text.starts_with(|c: char| c.is_ascii_digit()) => Kind::Number,
                _ => Kind::Type,
            };
            // The names in the `{…}` of an `f'…'` keep their own colours.
            let word = if word.class == Class::Template {
                Word { text: &word.text[..1], ..*word }
            } else {
                *word
            };
            Some((string.start + word.start..string.start + word.range().end, kind))
        }));
    }
    // What the index knows comes first, and keeps its place.
    tokens.sort_by_key(|(range, _)| range.start);
    tokens.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    tokens
}

fn of_symbol(model: &Model, symbol: Option<Symbol>) -> Kind {
    match symbol {
        Some(Symbol::Alias(_) | Symbol::Enum(_) | Symbol::Struct(_) | Symbol::Table(_)) => {
            Kind::Type
        }
        Some(Symbol::StructField(..) | Symbol::TableField(..)) => Kind::Property,
        Some(Symbol::Variant(..) | Symbol::Entry(..) | Symbol::Template(..)) => Kind::EnumMember,
        Some(Symbol::Family(_) | Symbol::Rule(_) | Symbol::Check(_)) => Kind::Function,
        Some(Symbol::RuleLocal(rule, local)) if local.0 < model[rule].params.len() => {
            Kind::Parameter
        }
        Some(
            Symbol::Const(_)
            | Symbol::FamilyLocal(..)
            | Symbol::RuleLocal(..)
            | Symbol::CheckLocal(..),
        )
        | None => Kind::Variable,
    }
}

/// What a word of an expression or pattern is, by its looks.
fn of_word(all: &[Word<'_>], at: usize) -> Option<Kind> {
    let text = |at: Option<usize>| all.get(at?).map(|word| word.text);
    let (word, before, after) = (all[at], text(at.checked_sub(1)), text(Some(at + 1)));
    let is_digit = |c: char| c.is_ascii_digit();
    Some(match (word.class, word.text) {
        (Class::Quoted | Class::Unclosed | Class::Template, _) => Kind::String,
        (Class::Decimal, _) => Kind::Number,
        (Class::Symbol, _) => Kind::Operator,
        (_, "if" | "let" | "else" | "in" | "true" | "false" | "none" | "some" | "_") => {
            Kind::Keyword
        }
        (_, "it" | "self") => Kind::Variable,
        (_, name) if name.starts_with(is_digit) || is_dice(name) || is_kept_or_percentile(name) => {
            Kind::Number
        }
        _ if after == Some("::") => Kind::Keyword,
        _ if after == Some("(") && before == Some(".") => Kind::Method,
        _ if after == Some("(") => Kind::Function,
        _ => return None,
    })
}
