//! Text in which `{…}` is filled in.

use crate::diagnostic::{Code, Report};
use crate::model::{Local, Model, Query, Type, Value, View};
use crate::name::{self, is_key_char};
use crate::resolve::Resolver;
use crate::source::Span;
use crate::syntax::{Ast, Text};
use crate::typecheck;

/// A string or key of a family, cut at its holes.
pub struct Template<'a> {
    pub span: Span,
    /// The text before each hole, and last what follows them all.
    pieces: Vec<&'a str>,
    pub holes: Vec<Query>,
}

impl<'a> Template<'a> {
    /// Reads `written`, the decoded `text` at `span`. A brace opens a hole if one of `names` follows it.
    pub fn read(
        written: &'a str,
        (text, span): (&Text<'_>, Span),
        names: &[Local],
        resolver: &Resolver<'_>,
        report: &mut Report,
    ) -> Option<Self> {
        let (mut template, mut is_sound) =
            (Self { span, pieces: Vec::new(), holes: Vec::new() }, true);
        let (mut done, mut searched) = (0, 0);
        while let Some(open) = written[searched..].find('{').map(|offset| searched + offset) {
            searched = open + 1;
            let rest = &written[searched..];
            let word = &rest[..rest.find(|c| !is_key_char(c)).unwrap_or(rest.len())];
            if names.iter().all(|name| name.key != word) {
                continue;
            }
            let Some(len) = closing_brace(rest) else {
                report.add(
                    Code::ExpressionSyntax,
                    text.span_of(&written[open..]),
                    "this `{` has no `}`",
                );
                return None;
            };
            let ast = Ast::source(text, &rest[..len]);
            let hole = typecheck::with_names(resolver, &ast, names, None, report);
            match hole.filter(|hole| has_one_word(hole, &resolver.pack, report)) {
                Some(hole) => template.holes.push(hole),
                None => is_sound = false,
            }
            template.pieces.push(&written[done..open]);
            searched += len + 1;
            done = searched;
        }
        template.pieces.push(&written[done..]);
        is_sound.then_some(template)
    }

    /// The text, with each hole as `spellings` has it. A sign is no part of a name, so in a key and
    /// after a `_` it is spelled out.
    pub fn join(&self, spellings: &[String], is_key: bool) -> String {
        let mut text = String::from(self.pieces[0]);
        for ((spelling, hole), after) in spellings.iter().zip(&self.holes).zip(&self.pieces[1..]) {
            match spelling.strip_prefix('-') {
                Some(digits)
                    if (is_key || text.ends_with('_')) && !hole.expr.ty.required().is_string() =>
                {
                    text.push_str("minus_");
                    text.push_str(digits);
                }
                _ => text.push_str(spelling),
            }
            text.push_str(after);
        }
        text
    }

    /// The words that every key which this makes has, in order.
    pub fn words(&self) -> Vec<String> {
        self.pieces.iter().map(|piece| name::propose(piece)).collect()
    }
}

/// The length of the expression that `text` starts with, up to the brace that closes its hole.
fn closing_brace(text: &str) -> Option<usize> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0usize, false, false);
    for (offset, c) in text.char_indices() {
        match c {
            _ if is_escaped => is_escaped = false,
            '\\' => is_escaped = is_quoted,
            '\'' => is_quoted = !is_quoted,
            '{' if !is_quoted => depth += 1,
            '}' if !is_quoted && depth == 0 => return Some(offset),
            '}' if !is_quoted => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Reports a hole whose value has parts, and so no one spelling.
fn has_one_word(hole: &Query, pack: &Model, report: &mut Report) -> bool {
    let ty = hole.expr.ty.required();
    let is_word = match ty {
        Type::Enum(id) => pack[*id].is_plain(),
        Type::Bool | Type::Char | Type::Entry(_) => true,
        _ => ty.is_string() || ty.takes_sums(),
    };
    if !is_word {
        report
            .add(Code::WrongType, hole.expr.span, format!("a value of type `{}` can't be filled in as text", pack.type_text(ty)))
            .help("name one of its parts, or give the whole value with a formula, which starts with `=`");
    }
    is_word
}

/// What a hole with this value is filled with, unless it is absent.
pub fn spelling(value: &Value, ty: &Type, pack: &Model) -> Option<String> {
    Some(match pack.typed(value, ty).view() {
        View::None => return None,
        View::Str(text) => text.to_owned(),
        View::Char(c) => c.to_string(),
        View::Int(int) => int.to_string(),
        View::Entry(_, entry) => entry.key.clone(),
        View::Variant(_, variant, _) => variant.key.clone(),
        _ => pack.value_text(value, ty),
    })
}

/// The former keys of an entry or of an enum's value.
pub fn former_spellings<'m>(value: &'m Value, ty: &'m Type, pack: &'m Model) -> &'m [String] {
    match pack.typed(value, ty).view() {
        View::Entry(_, entry) => &entry.was,
        View::Variant(_, variant, _) => &variant.was,
        _ => &[],
    }
}
