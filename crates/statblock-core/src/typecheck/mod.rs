//! Rules and checks: their forms, and the names and types in their expressions.

mod arithmetic;
mod bindings;
mod body;
mod calls;
mod checker;
mod checks;
mod coerce;
mod composite;
mod conditions;
mod entry_rules;
mod folds;
mod from;
mod literals;
mod lookalikes;
mod members;
mod operators;
mod patterns;
mod remainders;
mod rules;
mod signature;
mod tuples;
mod unknown;
mod variants;
mod visible;
mod words;

use checker::Checker;
pub use rules::{Bodies, are_within_size, signatures};

use crate::diagnostic::Report;
use crate::model::{Local, Model, Query, QueryName, Type};
use crate::resolve::Resolver;
use crate::resolve::removed::Removed;
use crate::source::Span;
use crate::syntax::{Ast, Kind, Node, Text};

/// Checks the names and types of an expression that stands alone.
pub fn query(
    pack: &Model,
    text: &Text<'_>,
    names: &[QueryName],
    wanted: Option<&Type>,
    report: &mut Report,
) -> Option<Query> {
    let removed = Default::default();
    let mut checker = Checker::new(pack, &removed, report, Vec::new());
    for QueryName { key, ty, .. } in names {
        let local = checker.bind(key, ty.clone(), text.span(0..0));
        // In the body of a field, bare names read `self`, whatever `it` is.
        if key == "self" || key == "it" && checker.subject_entry.is_none() {
            checker.subject_entry = Some(local);
        }
    }
    let ast = Ast::source(text, text.text);
    let expr = match wanted {
        Some(ty) => checker.check(&ast, ty)?,
        None => checker.infer(&ast, checker::Want::Free)?,
    };
    Some(Query::new(checker.locals, expr))
}

/// Checks a formula, with or without its `=`. Its first local is `it`, if it has one of that type.
/// The `names` of its family come next.
pub fn formula(
    pack: &Model,
    removed: &Removed,
    node: &Node<'_>,
    ty: &Type,
    (it, names): (Option<Type>, &[Local]),
    report: &mut Report,
) -> Option<Query> {
    let ast = match &node.kind {
        Kind::Str(..) => {
            let text = node.expect_text("a formula", report)?;
            Ast::source(&text, text.text.strip_prefix('=').unwrap_or(text.text))
        }
        _ => Ast::of(node),
    };
    let mut checker = Checker::new(pack, removed, report, Vec::new());
    checker.subject_entry = it.map(|ty| checker.bind("it", ty, node.span));
    names.iter().for_each(|name| _ = checker.bind(&name.key, name.ty.clone(), name.span));
    checker.is_formula = true;
    let expr = checker.check(&ast, ty)?;
    Some(Query::new(checker.locals, expr))
}

/// Checks an expression of a family, whose `names` are its first locals.
pub fn with_names(
    Resolver { pack, removed, .. }: &Resolver<'_>,
    ast: &Ast<'_>,
    names: &[Local],
    wanted: Option<&Type>,
    report: &mut Report,
) -> Option<Query> {
    let mut checker = Checker::new(pack, removed, report, names.to_vec());
    checker.is_formula = true;
    let expr = match wanted {
        Some(ty) => checker.check(ast, ty)?,
        None => checker.infer(ast, checker::Want::Free)?,
    };
    Some(Query::new(checker.locals, expr))
}

/// Checks what a name of a family goes through, and gives the type of its elements.
pub fn collection(
    resolver: &Resolver<'_>,
    ast: &Ast<'_>,
    names: &[Local],
    wanted: Option<&Type>,
    report: &mut Report,
) -> Option<(Query, Type)> {
    let mut query = with_names(resolver, ast, names, wanted, report)?;
    query.expr = coerce::as_list(query.expr);
    let ty = &query.expr.ty;
    let Some(element) = ty.required().element().or(ty.is_option().then(|| ty.required())).cloned()
    else {
        let message = format!("a value of type `{}` has no elements", resolver.pack.type_text(ty));
        report.add(crate::diagnostic::Code::WrongType, query.expr.span, message).help(
            "`each` takes the name of a table or enum, a list, a set, a map, a range or an option",
        );
        return None;
    };
    Some((query, element))
}

fn malformed<T>(span: Span, message: &str, help: &str, report: &mut Report) -> Option<T> {
    report.add(crate::diagnostic::Code::ExpressionSyntax, span, message).help(help);
    None
}
