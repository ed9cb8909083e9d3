//! Calls that a person types without their last arguments, for which the usual ones are meant.

use statblock_core::model::{ExprKind, LocalId, Pack, Query, RuleId, Type, Value};
use statblock_core::name::canonical;
use statblock_core::odds::Evaluator;
use statblock_syntax::{Class, Token, tokens};

use super::{Inputs, spelt_call, usual_argument};

/// A call in the text.
struct Call<'t> {
    rule: RuleId,
    /// Its arguments, which for the rule of an entry start with the key of that entry.
    args: Vec<&'t str>,
    /// Where its last argument ends, or else its opening bracket.
    end: usize,
}

/// `text`, with the usual arguments written into each call that stops short of them.
///
/// A call is left as it is if a missing parameter has no `usual`, or has one that reads an argument
/// whose value isn't certain. Compiling the text then says what is missing.
pub fn with_omitted_arguments(pack: &Pack, text: &str) -> String {
    let mut text = text.to_owned();
    let mut done = 0;
    // Calls are in the order in which they close, so an inner one is whole before the outer is read.
    while let Some(call) = calls(pack, &text).into_iter().nth(done) {
        if let Some(more) = omitted(pack, &call) {
            let end = call.end;
            text.insert_str(end, &more);
        }
        done += 1;
    }
    text
}

/// The calls of the pack's rules, in the order of their closing brackets.
fn calls<'t>(pack: &Pack, text: &'t str) -> Vec<Call<'t>> {
    let tokens = tokens(text);
    let start = |token: &Token| token.text.as_ptr().addr() - text.as_ptr().addr();
    // For each open bracket, its position among the tokens and then those of its commas.
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut calls = Vec::new();
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| token.class == Class::Symbol) {
        match (token.text, open.last_mut()) {
            ("(" | "[" | "{", _) => open.push(vec![at]),
            (",", Some(marks)) => marks.push(at),
            (")" | "]" | "}", Some(_)) => {
                let mut marks = open.pop().expect("a bracket is open");
                let mut receiver = None;
                let rule = match &tokens[..=marks[0]] {
                    [.., table, colons, entry, dot, name, bracket]
                        if [colons.text, dot.text, bracket.text] == ["::", ".", "("] =>
                    {
                        receiver = Some(entry.text);
                        let ty = pack.find_table(&canonical(table.text)).map(Type::Entry);
                        ty.and_then(|ty| {
                            Some(pack.find_rule_field(&ty, &canonical(name.text))?.rule)
                        })
                    }
                    [.., before, _, _] if matches!(before.text, "." | "::") => None,
                    [.., name, bracket] if bracket.text == "(" => {
                        pack.find_rule(&canonical(name.text))
                    }
                    _ => None,
                };
                // A comma may follow the last argument.
                if marks.last() != Some(&(at - 1)) {
                    marks.push(at);
                }
                let between =
                    |pair: &[usize]| &text[start(&tokens[pair[0]]) + 1..start(&tokens[pair[1]])];
                let args: Vec<&str> = marks.windows(2).map(between).collect();
                let end = start(&tokens[marks[marks.len() - 1]]) + usize::from(args.is_empty());
                let args = receiver.into_iter().chain(args).collect();
                calls.extend(rule.map(|rule| Call { rule, args, end }));
            }
            _ => {}
        }
    }
    calls
}

/// The text to add to a call, if it stops short and can be made whole.
fn omitted(pack: &Pack, call: &Call) -> Option<String> {
    let (rule, given) = (&pack[call.rule], call.args.len());
    let missing = rule.params.get(given..).filter(|missing| !missing.is_empty())?;
    let known = given_values(pack, call);
    let mut args: Vec<Value> = known.iter().map(|arg| arg.clone().unwrap_or(Value::None)).collect();
    let mut text = String::new();
    for param in missing {
        let mut reads_unknown = false;
        param.usual.as_ref()?.expr.walk(&mut |expr| {
            let ExprKind::Local(LocalId(local)) = expr.kind else { return };
            reads_unknown |= known.get(local) == Some(&None);
        });
        let usual = (!reads_unknown).then(|| usual_argument(pack, call.rule, &args))??;
        text += if args.len() == rule.owner.iter().count() { "" } else { ", " };
        text += &pack.value_text(&usual, &rule.locals[param.local.0].ty);
        args.push(usual);
    }
    Some(text)
}

/// The value of each argument that a call has, if that is certain. They are read in a call that has
/// stand-ins for the others, since their parameters tell their types.
fn given_values(pack: &Pack, call: &Call) -> Vec<Option<Value>> {
    let (rule, given) = (&pack[call.rule], call.args.len());
    let read = || {
        let inputs = Inputs::at(pack, call.rule, &Default::default());
        let stand_ins = inputs.domains.iter().zip(&rule.locals).skip(given);
        let stand_ins = stand_ins
            .map(|(domain, param)| Some(pack.value_text(domain.values.first()?, &param.ty)));
        let args = call.args.iter().map(|arg| Some((*arg).to_owned())).chain(stand_ins);
        let query = pack.query(&spelt_call(pack, call.rule, args.collect::<Option<_>>()?)).ok()?;
        let ExprKind::Call(_, args) = &query.expr.kind else { return None };
        let values = args[..given].iter().map(|arg| {
            let query = Query::new(query.locals.clone(), arg.clone());
            Evaluator::new(pack).query(&query).ok()?.certain().cloned()
        });
        Some(values.collect())
    };
    read().unwrap_or_else(|| vec![None; given])
}
