//! Names in expressions and patterns.

use lsp_types::CompletionItemKind as Kind;
use statblock_core::Probe;
use statblock_core::builtin::{self, Offer};
use statblock_core::index::{Phrase, PhraseKind};
use statblock_core::model::{EnumId, Model, Rule, Type};
use statblock_core::name::{canonical, is_key_char};
use statblock_syntax::keys;

use super::data::{definitions, parts};
use super::{Candidate, Rank, members};
use crate::syntax::cursor::{Cursor, MARK};
use crate::syntax::patterns::PatternWalk;
use crate::syntax::place::{Place, Section};
use crate::syntax::scope::{Expression, Scope, type_of};
use crate::syntax::types::{element_type, part_type, record_type, rule_fields};
use crate::syntax::words::{Class, Open, Word, calls, closed, open, operand, tail, words};

pub fn in_expression<'m>(
    model: &'m Model,
    expression: &Expression<'_>,
    is_source: bool,
) -> Vec<Candidate<'m>> {
    let Expression { before, after, wanted, names, .. } = expression;
    let head = &before[..before.len() - tail(before, is_key_char)];
    let all = words(head);
    match (&open(&all)[..], all.last().map(|last| last.text)) {
        (open, _)
            if let Some(&Open::Pattern(at)) =
                open.iter().rfind(|open| matches!(open, Open::Pattern(_))) =>
        {
            let (lead, pattern) = head.split_at(all[at].range().end);
            return patterns(model, pattern, tested_type(model, expression, lead));
        }
        (&[.., Open::Record(at)], Some("{" | ",")) => {
            return record_keys(model, expression, &all, at);
        }
        _ => {}
    }
    // The checker says what a name that it doesn't know should have been. It is given the whole
    // expression, and in case the rest of that is unfinished, one that ends here.
    let marked = format!("{head}{MARK}");
    let texts =
        [format!("{marked}{}", after.trim_start_matches(is_key_char)), closed(&marked, MARK)];
    let probes: [Probe; 2] = texts.map(|text| model.probe(&text, names, wanted.as_ref()));
    let gap = probes
        .iter()
        .flat_map(|probe| &probe.gaps)
        .find(|gap| gap.span.start as usize == head.len());

    match all[..] {
        _ if words(&marked)
            .last()
            .is_some_and(|last| matches!(last.class, Class::Quoted | Class::Unclosed)) =>
        {
            return Vec::new();
        }
        // Two dots start the struct that gives the other fields.
        [.., operand_end, dot] if dot.text == "." && operand_end.text != "." => {
            let end = head[..dot.start].trim_end().len();
            let phrases = probes.iter().flat_map(|probe| &probe.phrases);
            let mut ending = phrases.filter(|phrase| {
                phrase.kind == PhraseKind::Expression && phrase.span.end as usize == end
            });
            let alone = || type_of(model, operand(&head[..end]), names);
            let ty = ending.next_back().map(|phrase| phrase.ty.clone()).or_else(alone);
            return ty.map_or_else(Vec::new, |ty| after_dot(model, &ty));
        }
        [.., scope, colons] if colons.text == "::" => return in_scope(model, scope.text),
        _ => {}
    }

    let parameter = || {
        let starts_argument = matches!(all.last().map(|last| last.text), Some("(" | ","));
        let call = calls(&all).pop().filter(|_| starts_argument)?;
        let Some(rule) = expression.callees(model, call).first().map(|id| &model[*id]) else {
            // The checker reads no part of a tuple until it has them all.
            let mut payloads = (0..model.enums.len())
                .filter_map(|id| part_type(model, &Type::Enum(EnumId(id)), call.name));
            return element_type(
                &payloads.find(|payload| matches!(payload, Type::Tuple(_)))?,
                call.argument,
            );
        };
        Some(rule.locals[rule.given().get(call.argument)?.local.0].ty.clone())
    };
    let wanted = match gap {
        Some(gap) => parameter().or_else(|| gap.wanted.clone()),
        None if all.is_empty() => wanted.clone(),
        None => parameter(),
    };
    let rank = |ty: &Type| match &wanted {
        Some(wanted)
            if wanted.required() == ty.required() || wanted.is_number() && ty.is_number() =>
        {
            Rank::Fitting
        }
        _ => Rank::Possible,
    };
    let given = || names.iter().map(|name| (name.key.clone(), name.ty.clone())).collect();
    let mut found = Vec::new();
    for (key, ty) in gap.map_or_else(given, |gap| gap.locals.clone()) {
        if expression.subject == Some(&key) {
            found.extend(own_rules(model, &ty).map(|(rule, ty)| rule.ranked(rank(ty))));
            found.extend(
                model
                    .field_list(&ty)
                    .iter()
                    .map(|field| Candidate::field(model, field).ranked(rank(&field.ty))),
            );
        }
        let rank = if rank(&ty) == Rank::Fitting { Rank::Needed } else { Rank::Possible };
        found.push(Candidate::new(key, Kind::Variable, model.type_text(&ty)).ranked(rank));
    }
    if let Some(wanted) = &wanted {
        found.extend(values(model, wanted));
    }
    found.extend(constants(model).map(|(constant, ty)| constant.ranked(rank(ty))));
    found.extend(rules(model).map(|(rule, ty)| rule.ranked(rank(ty))));
    let mut functions = builtin::functions().to_vec();
    functions.dedup_by_key(|function| function.name);
    found.extend(
        functions
            .into_iter()
            .map(|function| offered(function, Kind::Function).ranked(Rank::Remote)),
    );
    let scopes = [&keys::TABLE, &keys::ENUM]
        .into_iter()
        .flat_map(|keys| definitions(model, Section::Declared(keys)));
    found.extend(scopes.map(|scope| {
        scope.ranked(if is_source && all.is_empty() { Rank::Fitting } else { Rank::Remote })
    }));
    if matches!(all.last().map(|last| last.text), Some("if" | "&&"))
        || all.is_empty() && wanted == Some(Type::Bool)
    {
        found
            .push(Candidate::new("let", Kind::Keyword, "let pattern = value").ranked(Rank::Remote));
    }
    found.push(Candidate::new("if", Kind::Keyword, "if a { x } else { y }").ranked(Rank::Remote));
    found
}

/// The type of what a `let` tests, where `lead` is the expression up to its pattern.
fn tested_type(model: &Model, expression: &Expression<'_>, lead: &str) -> Option<Type> {
    let whole = [&expression.before, expression.after].concat();
    let (all, first) = (words(&whole), words(lead).len());
    let is_ended = |at: &usize| all[*at].text == "=" && open(&all[first..*at]).is_empty();
    // While its brackets are still open, the pattern is taken to end at the first `=` after the cursor.
    let is_later = |at: &usize| all[*at].text == "=" && all[*at].start >= expression.before.len();
    let sign = (first..all.len()).find(is_ended).or_else(|| (first..all.len()).find(is_later))?;
    let text = closed(&format!("{lead} _ {}", &whole[all[sign].start..]), MARK);
    let mut phrases =
        model.probe(&text, &expression.names, expression.wanted.as_ref()).phrases.into_iter();
    let is_it = |phrase: &Phrase| {
        phrase.kind == PhraseKind::Pattern && phrase.span.start as usize == lead.len() + 1
    };
    phrases.find(is_it).map(|phrase| phrase.ty)
}

/// The fields or keys that may follow the `{` at the position `brace` of `all`, but for those that do.
fn record_keys<'m>(
    model: &'m Model,
    expression: &Expression<'_>,
    all: &[Word<'_>],
    brace: usize,
) -> Vec<Candidate<'m>> {
    let name = all[..brace].last().filter(|name| name.class == Class::Word);
    let start = name.unwrap_or(&all[brace]).start;
    let text = closed(&format!("{}{MARK}", &expression.before[..start]), MARK);
    let mut gaps =
        model.probe(&text, &expression.names, expression.wanted.as_ref()).gaps.into_iter();
    let wanted = gaps.find(|gap| gap.span.start as usize == start).and_then(|gap| gap.wanted);
    let ty = match name {
        Some(name) => wanted.and_then(|wanted| record_type(model, &wanted, &canonical(name.text))),
        None => wanted,
    };
    let is_given =
        |key: &str| all[brace..].windows(2).any(|pair| pair[0].text == key && pair[1].text == "=");
    let keys = ty.into_iter().flat_map(|ty| parts(model, &ty, false));
    keys.filter(|key| !is_given(&key.label)).map(|key| Candidate { suffix: " = ", ..key }).collect()
}

pub fn in_pattern<'m>(model: &'m Model, cursor: &Cursor, place: &Place) -> Vec<Candidate<'m>> {
    let head = &cursor.before()[..cursor.before().len() - tail(cursor.before(), is_key_char)];
    patterns(model, head, Scope::at(model, cursor, place).subject)
}

/// What may follow `head`, the start of a pattern for a value of the type `subject`.
fn patterns<'m>(model: &'m Model, head: &str, subject: Option<Type>) -> Vec<Candidate<'m>> {
    let (walk, mut found) =
        (subject.map(|subject| PatternWalk::over(model, head, subject)), Vec::new());
    if let Some(Type::Struct(id)) = walk.as_ref().and_then(|walk| walk.record.as_ref()) {
        let fields = model[*id].fields.iter().map(|field| Candidate::field(model, field));
        return fields.chain([Candidate::new("..", Kind::Keyword, "the other fields")]).collect();
    }
    if let Some(ty) = walk.and_then(|walk| walk.next) {
        found = values(model, &ty);
        found.extend(ty.is_option().then(|| Candidate {
            suffix: "(",
            ..Candidate::new("some", Kind::Keyword, "some(x)")
        }));
        let is_integer = |ty: &Type| matches!(ty.required(), Type::Int(_));
        found.extend(
            constants(model)
                .filter(|constant| is_integer(&ty) && is_integer(constant.1))
                .map(|constant| constant.0),
        );
    }
    found.push(Candidate::new("_", Kind::Keyword, "anything").ranked(Rank::Remote));
    found
}

/// The values of a type that have names.
fn values<'m>(model: &'m Model, ty: &Type) -> Vec<Candidate<'m>> {
    let none = ty.is_option().then(|| Candidate::new("none", Kind::Keyword, "no value"));
    let named = members(model, ty).into_iter();
    let opening = |payload: &Type| if model.is_inline(payload) { " { " } else { "(" };
    let named =
        named.map(|(value, payload)| Candidate { suffix: payload.map_or("", opening), ..value });
    none.into_iter().chain(named).collect()
}

fn after_dot<'m>(model: &'m Model, ty: &Type) -> Vec<Candidate<'m>> {
    let fields = model.field_list(ty.required()).iter().map(|field| Candidate::field(model, field));
    let parts = match ty.required() {
        Type::Tuple(parts) => &parts[..],
        _ => &[],
    };
    let numbered = parts.iter().enumerate().map(|(at, ty)| (at.to_string(), ty));
    let named =
        ["key", "value"].map(str::to_owned).into_iter().zip(parts).filter(|_| parts.len() == 2);
    let parts = numbered
        .chain(named)
        .map(|(key, ty)| Candidate::new(key, Kind::Field, model.type_text(ty)));
    fields
        .chain(own_rules(model, ty.required()).map(|(rule, _)| rule))
        .chain(parts)
        .chain(builtin::methods(ty).into_iter().map(|method| offered(method, Kind::Method)))
        .collect()
}

fn in_scope<'m>(model: &'m Model, scope: &str) -> Vec<Candidate<'m>> {
    match scope {
        "const" => constants(model).map(|constant| constant.0).collect(),
        "rule" => rules(model).map(|rule| rule.0).collect(),
        "builtin" => builtin::functions()
            .iter()
            .cloned()
            .map(|function| offered(function, Kind::Function))
            .collect(),
        "option" => vec![Candidate::new("none", Kind::Keyword, "no value")],
        _ => model.read_type(scope).map_or_else(Vec::new, |ty| values(model, &ty)),
    }
}

fn offered(offer: Offer, kind: Kind) -> Candidate<'static> {
    let suffix = if offer.usage.ends_with("()") { "()" } else { "(" };
    Candidate { doc: Some(offer.doc), suffix, ..Candidate::new(offer.name, kind, offer.usage) }
}

fn constants(model: &Model) -> impl Iterator<Item = (Candidate<'_>, &Type)> {
    let all = model.consts.iter();
    all.map(|constant| {
        (
            Candidate::new(&constant.key, Kind::Constant, model.type_text(&constant.ty))
                .about(&constant.about),
            &constant.ty,
        )
    })
}

fn rules(model: &Model) -> impl Iterator<Item = (Candidate<'_>, &Type)> {
    let named = model.rules.iter().filter(|rule| rule.owner.is_none());
    named.map(|rule| (call(model, &rule.key, rule), &rule.returns))
}

/// The fields of `owner` that hold rules.
fn own_rules<'m>(
    model: &'m Model,
    owner: &Type,
) -> impl Iterator<Item = (Candidate<'m>, &'m Type)> + use<'m> {
    rule_fields(model, owner).iter().map(|field| {
        let rule = &model[field.rule];
        (Candidate { kind: Kind::Method, ..call(model, &field.key, rule) }, &rule.returns)
    })
}

fn call<'m>(model: &'m Model, name: &'m str, rule: &'m Rule) -> Candidate<'m> {
    let suffix = if rule.given().is_empty() { "()" } else { "(" };
    Candidate { suffix, ..Candidate::rule(model, name, rule) }
}
