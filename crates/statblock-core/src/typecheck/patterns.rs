//! Patterns, read against the subject's type.

use super::checker::Checker;
use crate::diagnostic::Code;
use crate::index::PhraseKind;
use crate::model::{LocalId, Pattern, Type, Value};
use crate::name::canonical;
use crate::resolve::{Namespace, lookup, names, types};
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::{Kind, Node, PatternAst, Word, integer};

/// The names that a row's pattern binds.
#[derive(Default)]
pub struct Bound {
    /// Those of every alternative so far, so that the same name is the same local.
    pub all: Vec<LocalId>,
    /// Those on the way to the part being read.
    current: Vec<LocalId>,
}

/// Whether an unknown name may bind the value, as it may directly inside `some(…)` or a payload.
#[derive(Clone, Copy, PartialEq)]
enum Names {
    MustExist,
    MayBind,
}

impl Checker<'_> {
    /// Reads an `on`.
    pub fn pattern(&mut self, node: &Node<'_>, ty: &Type, bound: &mut Bound) -> Option<Pattern> {
        let written = match &node.kind {
            Kind::Int(int) => int.to_string(),
            Kind::Bool(truth) => truth.to_string(),
            Kind::Array(choices) if !choices.is_empty() => {
                return self.alternatives(
                    choices.len(),
                    node.span,
                    bound,
                    &mut |checker, choice, bound| checker.pattern(&choices[choice], ty, bound),
                );
            }
            _ => {
                let text = node.expect_text("a pattern", self.report)?;
                let ast = PatternAst::parse(&text, text.text)
                    .map_err(|fault| _ = self.report.push(*fault))
                    .ok()?;
                return self.part(&ast, ty, Names::MustExist, bound);
            }
        };
        self.part(
            &PatternAst::Atom(Word { text: &written, span: node.span }),
            ty,
            Names::MustExist,
            bound,
        )
    }

    /// Reads the pattern of a `let` in a condition.
    pub fn binding_test(&mut self, ast: &PatternAst<'_>, ty: &Type) -> Option<Pattern> {
        self.part(ast, ty, Names::MayBind, &mut Bound::default())
    }

    fn alternatives(
        &mut self,
        count: usize,
        span: Span,
        bound: &mut Bound,
        read: &mut dyn FnMut(&mut Self, usize, &mut Bound) -> Option<Pattern>,
    ) -> Option<Pattern> {
        let before = bound.current.len();
        let mut sides = self.each(0..count, |checker, choice| {
            let pattern = read(checker, choice, bound);
            let mut names = bound.current.split_off(before);
            names.compact_sort();
            Some((pattern?, names))
        })?;
        if sides.iter().any(|(_, names)| *names != sides[0].1) {
            return self.refuse(
                Code::ExpressionSyntax,
                span,
                "these alternatives don't all bind the same names",
                "give each a row of its own",
            );
        }
        bound.current.append(&mut sides[0].1);
        Some(Pattern::Or(sides.into_iter().map(|(pattern, _)| pattern).collect::<Vec<_>>()))
    }

    fn part(
        &mut self,
        ast: &PatternAst<'_>,
        ty: &Type,
        names: Names,
        bound: &mut Bound,
    ) -> Option<Pattern> {
        self.report.meanings.phrase(ast.span(), PhraseKind::Pattern, ty);
        match (ast, ty) {
            (PatternAst::Or(choices, span), _) => {
                self.alternatives(choices.len(), *span, bound, &mut |checker, choice, bound| {
                    checker.part(&choices[choice], ty, Names::MustExist, bound)
                })
            }
            (PatternAst::Atom(word), _) if word.text == "_" => Some(Pattern::Any),
            (PatternAst::Atom(word), _)
                if names == Names::MayBind && self.is_new_name(*word, ty) =>
            {
                self.binding_pattern(*word, ty, bound)
            }
            (PatternAst::Atom(word), Type::Option(inner))
                if canonical(word.text) == "none" || word.text == "option::none" =>
            {
                if word.text == "option::none" || !self.knows_key(inner, "none", word.span) {
                    return Some(Pattern::None);
                }
                let message = format!(
                    "`none` could be a value of `{}` or no value",
                    self.pack.type_text(inner)
                );
                self.refuse(
                    Code::AmbiguousName,
                    word.span,
                    message,
                    "write `some(none)`, or `option::none`",
                )
            }
            (PatternAst::Wrapped(name, inner_ast), Type::Option(inner))
                if canonical(name.text) == "some" =>
            {
                Some(Pattern::Some(Box::new(self.part(inner_ast, inner, Names::MayBind, bound)?)))
            }
            (_, Type::Option(inner)) => {
                Some(Pattern::Some(Box::new(self.part(ast, inner, Names::MustExist, bound)?)))
            }
            (PatternAst::Tuple(parts, _), Type::Tuple(types)) if parts.len() == types.len() => {
                Some(Pattern::Tuple(
                    self.each(parts.iter().zip(types), |checker, (part, ty)| {
                        checker.part(part, ty, names, bound)
                    })?,
                ))
            }
            (PatternAst::Record(name, fields), Type::Struct(id))
                if canonical(name.text) == self.pack[*id].key =>
            {
                self.report.meanings.name(name.span, self.pack[*id].span);
                self.field_patterns(fields, ty, bound)
            }
            (
                PatternAst::Atom(name) | PatternAst::Wrapped(name, _) | PatternAst::Record(name, _),
                Type::Enum(id),
            ) => {
                let position = self.pattern_key(*name, ty)?;
                let payload = match (ast, &self.pack[*id].variants[position].payload) {
                    (PatternAst::Record(_, fields), Some(payload @ Type::Struct(_))) => {
                        Some(self.field_patterns(fields, payload, bound)?)
                    }
                    (PatternAst::Wrapped(_, inner), Some(payload)) => {
                        let pattern = self.part(inner, payload, Names::MayBind, bound)?;
                        let is_spread =
                            self.pack.is_inline(payload) || matches!(payload, Type::Tuple(_));
                        if is_spread && matches!(pattern, Pattern::Bind(_)) {
                            return self.refuse_payload(*name, payload);
                        }
                        Some(pattern)
                    }
                    (PatternAst::Record(..), Some(payload)) => {
                        return self.refuse_payload(*name, payload);
                    }
                    (PatternAst::Wrapped(..) | PatternAst::Record(..), None) => {
                        return self.refuse(
                            Code::WrongType,
                            name.span,
                            format!("`{}` carries nothing", name.text),
                            format!("write just `{}`", name.text),
                        );
                    }
                    (_, payload) => payload.as_ref().map(|_| Pattern::Any),
                };
                Some(Pattern::Variant(position, payload.map(Box::new)))
            }
            (PatternAst::Atom(name), Type::Entry(_)) => {
                Some(Pattern::Value(Value::Entry(self.pattern_key(*name, ty)?)))
            }
            (PatternAst::Atom(word), Type::Int(_)) => self.range(*word),
            (PatternAst::Atom(word), Type::Bool)
                if let Ok(truth) = canonical(word.text).parse() =>
            {
                Some(Pattern::Value(Value::Bool(truth)))
            }
            (PatternAst::Quoted(text, _), Type::Str) => {
                Some(Pattern::Value(Value::Str(text.as_str().into())))
            }
            (PatternAst::Quoted(text, _), Type::Char) if let Ok(c) = text.parse() => {
                Some(Pattern::Value(Value::Char(c)))
            }
            _ => {
                let help = match ty {
                    Type::Tuple(parts) => format!(
                        "write {} patterns in parentheses, like `({})`",
                        parts.len(),
                        vec!["_"; parts.len()].join(", ")
                    ),
                    Type::Str | Type::Char => "text goes in single quotes, like \"'a'\"".to_owned(),
                    Type::Bool => "write `true`, `false` or `_`".to_owned(),
                    Type::Int(_) => "write a number, a range like `1..=3`, or `_`".to_owned(),
                    Type::Enum(_) | Type::Entry(_) => "write a name or `_`".to_owned(),
                    Type::Struct(id) if !self.pack.is_inline(ty) => {
                        format!("write `{} {{ field = pattern, .. }}`, or `_`", self.pack[*id].key)
                    }
                    Type::Struct(_) => {
                        "named fields go in braces, like `name { field, .. }`".to_owned()
                    }
                    _ => "only `_` does; test it with `when`".to_owned(),
                };
                self.refuse(
                    Code::WrongType,
                    ast.span(),
                    format!("this pattern doesn't fit {}", self.describe(ty)),
                    help,
                )
            }
        }
    }

    fn refuse_payload<T>(&mut self, name: Word<'_>, payload: &Type) -> Option<T> {
        let help = format!("write `{}`", self.usage_of_variant(name.text, payload));
        self.refuse(
            Code::WrongType,
            name.span,
            format!("this pattern doesn't fit what `{}` carries", name.text),
            help,
        )
    }

    /// The patterns in `name { … }`, for the fields of the struct `ty`.
    fn field_patterns(
        &mut self,
        given: &[(Word<'_>, Option<PatternAst<'_>>)],
        ty: &Type,
        bound: &mut Bound,
    ) -> Option<Pattern> {
        let fields = self.pack.field_list(ty);
        let (mut parts, mut spans) = (vec![Pattern::Any; fields.len()], vec![None; fields.len()]);
        self.each(given, |checker, (name, ast)| {
            let Some(at) = lookup::field(checker.pack, ty, name.text, name.span, checker.report)
            else {
                lookup::report_unknown_field(
                    checker.pack,
                    ty,
                    (name.text, name.span),
                    &[],
                    checker.report,
                );
                return None;
            };
            if let Some(first) = spans[at].replace(name.span) {
                checker.report.duplicate(&format!("`{}`", fields[at].key), name.span, first);
                return None;
            }
            parts[at] = match ast {
                Some(ast) => checker.part(ast, &fields[at].ty, Names::MayBind, bound)?,
                None => {
                    let pattern = checker.binding_pattern(*name, &fields[at].ty, bound)?;
                    checker.report.meanings.shorthand(name.span, fields[at].span);
                    // A field's own name is no misspelt key.
                    checker.used.extend(pattern.bound());
                    pattern
                }
            };
            Some(())
        })?;
        Some(Pattern::Tuple(parts))
    }

    /// The position of a key, which may have its type before it.
    fn pattern_key(&mut self, word: Word<'_>, ty: &Type) -> Option<usize> {
        let name = match word.text.split_once("::") {
            Some((scope, name)) if canonical(scope) == self.pack.type_text(ty) => {
                types::find(self.pack, &canonical(scope), word.part(scope).span, self.report);
                word.part(name)
            }
            _ => word,
        };
        self.position(ty, name)
    }

    fn is_new_name(&self, Word { text, span }: Word<'_>, ty: &Type) -> bool {
        let key = canonical(text);
        let is_constant = matches!(ty.required(), Type::Int(_))
            && (self.known_const(&key, span).is_some()
                || self.was_removed(Namespace::Consts, &key, span));
        let is_literal = ["none", "true", "false"].contains(&&*key) || integer(text).is_some();
        text.chars().all(crate::name::is_key_char)
            && !is_literal
            && !is_constant
            && !self.knows_key(ty.required(), &key, span)
    }

    fn binding_pattern(&mut self, word: Word<'_>, ty: &Type, bound: &mut Bound) -> Option<Pattern> {
        let key = names::declare(word.text, word.span, self.report)?;
        let local = match bound.all.iter().copied().find(|local| self.locals[local.0].key == key) {
            Some(local) if !bound.current.contains(&local) && self.locals[local.0].ty != *ty => {
                let first = &self.locals[local.0];
                let (here, there) = (self.describe(ty), self.describe(&first.ty));
                self.report
                    .add(Code::Duplicate, word.span, format!("`{key}` is {here} on this side"))
                    .related(first.span, format!("and {there} on this"))
                    .help("give each side a row of its own");
                return None;
            }
            Some(local) if bound.current.contains(&local) => {
                self.report.duplicate(
                    &format!("the name `{key}`"),
                    word.span,
                    self.locals[local.0].span,
                );
                return None;
            }
            Some(local) => {
                self.report.meanings.name(word.span, self.locals[local.0].span);
                local
            }
            None => *bound.all.push_mut(self.bind(&key, ty.clone(), word.span)),
        };
        bound.current.push(local);
        Some(Pattern::Bind(local))
    }

    /// Reports a name that binds a key's place and is never used, since it may be a misspelt key.
    pub fn check_bindings_used(&mut self, bound: &[LocalId]) -> Option<()> {
        let mut sound = Some(());
        for id in bound.iter().filter(|local| !self.used.contains(local)) {
            let (local, ty) = (&self.locals[id.0], self.locals[id.0].ty.required());
            let known = lookup::keys(self.pack, ty)
                .filter(|key| self.pack.layers.len() == 1 || self.knows_key(ty, key, local.span));
            if let Some(meant) = crate::name::closest(&local.key, known) {
                let message = format!(
                    "there is no {} `{}`, and the row doesn't use it as a name",
                    self.pack.type_text(ty),
                    local.key
                );
                self.report
                    .add(Code::UnknownName, local.span, message)
                    .help(format!("did you mean `{meant}`? For any value, write `_`"))
                    .replace(local.span, meant)
                    .replace(local.span, "_");
                sound = None;
            }
        }
        sound
    }

    /// `3`, `1..=2`, `1-2`, `..=3` or `9..`, where a constant may stand for a number.
    fn range(&mut self, word: Word<'_>) -> Option<Pattern> {
        let text = word.text;
        let dash = text.char_indices().skip(1).find(|(_, c)| ['-', '–'].contains(c));
        let (low, high) = match (text.split_once("..="), text.split_once(".."), dash) {
            (Some((low, high)), ..) if !high.is_empty() => (low, high),
            (None, Some((low, "")), _) if !low.is_empty() => (low, ""),
            (_, Some(_), _) => {
                return self.refuse(
                    Code::ExpressionSyntax,
                    word.span,
                    format!("`{text}` is not a range"),
                    "a range includes both its ends: write it like `1..=3`, `..=3` or `9..`",
                );
            }
            (.., Some((at, c)))
                if self.known_const(&canonical(text), word.span).is_none()
                    && !self.was_removed(Namespace::Consts, &canonical(text), word.span)
                    && at + c.len_utf8() < text.len() =>
            {
                (&text[..at], &text[at + c.len_utf8()..])
            }
            _ => (text, text),
        };
        let (low, high) = (self.range_end(low, word)?, self.range_end(high, word)?);
        if let (Some(low), Some(high)) = (low, high)
            && low > high
        {
            return self.refuse(
                Code::ExpressionSyntax,
                word.span,
                "this range is empty",
                if text.ends_with("-00") {
                    format!("on a d100, write `{low}..=100`")
                } else {
                    format!("write `{high}..={low}`")
                },
            );
        }
        Some(Pattern::Range(low, high))
    }

    fn range_end(&mut self, text: &str, whole: Word<'_>) -> Option<Option<i128>> {
        let text = text.trim();
        let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
        let place = if digits.is_empty() { whole.span } else { whole.part(digits).span };
        let constant = || {
            let id = self.pack.find_const(&canonical(digits))?;
            self.use_const(id, place);
            self.pack[id].value.as_int()
        };
        match integer(digits).or_else(constant) {
            Some(int) => self.int_literal(sign * int, whole.span).map(|_| Some(sign * int)),
            None if text.is_empty() => Some(None),
            None if self.report.is_excused(text)
                || self.report_removed(Namespace::Consts, digits, place) =>
            {
                None
            }
            None if text.starts_with(char::is_alphabetic) => {
                let constants = self
                    .pack
                    .consts
                    .iter()
                    .filter(|constant| matches!(constant.ty, Type::Int(_)))
                    .map(|constant| constant.key.as_str());
                self.report.unknown(
                    Code::UnknownName,
                    (text, place),
                    format!("`{text}` is not a number or a constant that holds one"),
                    constants,
                );
                None
            }
            None => self.refuse(
                Code::ExpressionSyntax,
                whole.span,
                format!("`{}` is not a number or a range", whole.text),
                "write it like `3`, `1..=3`, `9..` or `1 | 3`",
            ),
        }
    }
}
