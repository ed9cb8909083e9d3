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
mod folds;
mod from;
mod literals;
mod lookalikes;
mod members;
mod operators;
mod patterns;
mod remainders;
mod tuples;
mod unknown;
mod visible;
mod words;

use checker::Checker;

use crate::diagnostic::Report;
use crate::limits::{BINDINGS, RULE_SIZE};
use crate::model::{
    Body, Extent, Local, LocalId, Model, Param, Query, QueryName, Rule, RuleId, Type, Visibility,
};
use crate::name::ident;
use crate::resolve::form::Form;
use crate::resolve::formulas::Formulas;
use crate::resolve::gather::Definition;
use crate::resolve::names::Scope;
use crate::resolve::removed::Removed;
use crate::resolve::{Resolver, types};
use crate::source::Span;
use crate::syntax::{Ast, Kind, Node, Text};

const KEYS: [&str; 16] = [
    "given", "returns", "max_len", "let", "value", "match", "rows", "first", "one_of", "all_of",
    "repeat", "pick", "private", "hidden", "doc", "cite",
];
const PARAM_KEYS: [&str; 10] =
    ["pattern", "name", "type", "usual", "min", "max", "min_len", "max_len", "doc", "cite"];

/// The bodies of the rules as they are written.
pub struct Bodies<'a>(Vec<WrittenBody<'a>>);

struct WrittenBody<'a> {
    form: Form<'a>,
    /// The edits of rows whose work another pack may have done.
    contested: Vec<Span>,
    /// The `usual` of each parameter.
    usual: Vec<Option<&'a Node<'a>>>,
}

/// Adds the rules without their bodies. One whose signature has a fault is left out and excused.
pub fn signatures<'a>(resolver: &mut Resolver<'a>, definitions: Vec<Definition<'a>>) -> Bodies<'a> {
    let (mut idents, mut bodies) = (Scope::default(), Vec::new());
    for def in resolver.without_removed(crate::resolve::Namespace::Rules, definitions) {
        let Resolver { input, pack, formulas, report, .. } = resolver;
        idents.claim(&ident::snake(def.key), def.span, report);
        let mut form = def.form("a rule", &KEYS, &["remove"], report);
        body::forget_replaced(&mut form);
        let contested = def.settle(input, &mut body::changes, report);
        match signature(&def, &form, pack, formulas, report) {
            Some((rule, usual)) => {
                pack.rules.push(rule);
                bodies.push(WrittenBody { form, contested, usual });
            }
            None => report.excuse(def.key),
        }
    }
    Bodies(bodies)
}

impl Bodies<'_> {
    /// Gives the rules their bodies, in place of any that they have. Gives those that have faults.
    pub fn check(&self, pack: &mut Model, removed: &Removed, report: &mut Report) -> Vec<RuleId> {
        let mut faulty = Vec::new();
        for (id, WrittenBody { form, contested, usual }) in self.0.iter().enumerate() {
            let rule = &pack.rules[id];
            let usual: Vec<Option<Query>> = usual
                .iter()
                .zip(&rule.locals)
                .enumerate()
                .map(|(position, (node, param))| {
                    let mut checker =
                        Checker::new(pack, removed, report, rule.locals[..position].to_vec());
                    let expr = checker.check(&Ast::of((*node)?), &param.ty)?;
                    Some(Query::new(checker.locals, expr))
                })
                .collect();
            let mut checker =
                Checker::new(pack, removed, report, rule.locals[..rule.params.len()].to_vec());
            let (lets, repeat) = (checker.lets(form), checker.repeat(form));
            let pick = checker.optional(form, "pick", &Type::INT);
            let body = checker.body(form, &rule.returns, contested);
            let locals = checker.locals;
            let rule = &mut pack.rules[id];
            rule.params.iter_mut().zip(usual).for_each(|(param, usual)| param.usual = usual);
            match (lets, repeat, pick, body) {
                (Some(lets), Some(repeat), Some(pick), Some(body)) if !form.is_damaged() => {
                    (rule.locals, rule.lets, rule.repeat, rule.pick, rule.body) =
                        (locals, lets, repeat, pick, body)
                }
                _ => {
                    rule.locals = locals;
                    faulty.push(RuleId(id));
                }
            }
        }
        faulty
    }
}

/// Whether rules and checks are few and short enough to read. A byte of one takes hundreds in memory.
pub fn are_within_size<'a>(
    definitions: impl Iterator<Item = &'a Definition<'a>>,
    report: &mut Report,
) -> bool {
    fn size(node: &Node<'_>) -> usize {
        let is_prose = |key: &str| key == "doc" || key == "cite";
        1 + match &node.kind {
            Kind::Str(text, _) => text.len(),
            Kind::Array(elements) => elements.iter().map(size).sum(),
            _ => node
                .pairs()
                .iter()
                .filter(|pair| !is_prose(pair.key()))
                .map(|pair| size(&pair.value))
                .sum(),
        }
    }
    let mut total = 0;
    for def in definitions {
        total += size(def.node) + def.patches.iter().map(|patch| size(&patch.value)).sum::<usize>();
        if total > RULE_SIZE.max {
            report.past_limit(RULE_SIZE, def.span, "with this, the pack");
            return false;
        }
    }
    true
}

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
        if key == "it" {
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
    query.expr = folds::as_list(query.expr);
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

/// A rule with no body yet, and the `usual` of each parameter.
fn signature<'a>(
    def: &Definition<'_>,
    form: &Form<'a>,
    pack: &Model,
    formulas: &mut Formulas<'_>,
    report: &mut Report,
) -> Option<(Rule, Vec<Option<&'a Node<'a>>>)> {
    let about = form.about(report);
    let visibility = match ["private", "hidden"]
        .map(|key| form.get(key).and_then(|it| it.expect_bool(report)))
    {
        [Some(true), _] => Visibility::Private,
        [_, Some(true)] => Visibility::Hidden,
        _ => Visibility::Public,
    };
    let returns = form.require("returns", report).and_then(|node| types::read(node, pack, report));
    if form.is_damaged() {
        // The line that it has lost may be its `given`.
        report.excuse(def.key);
    }
    let given = form.get("given").map_or(Some(&[][..]), |given| {
        given.expect_array("a list of parameters, like [\"level: u8\"]", report)
    })?;
    // One past the limit is enough to report it.
    let read = given
        .iter()
        .take(BINDINGS.max + 1)
        .map(|node| parameter(node, pack, formulas, report))
        .collect::<Vec<_>>();
    let (mut locals, mut params, mut usual) = (Vec::new(), Vec::new(), Vec::new());
    for parameter in read {
        let (local, param, node) = parameter?;
        usual.push(node);
        if !checker::is_fresh(&local.key, local.span, &locals, report) {
            return None;
        }
        params.push(Param { local: LocalId(locals.len()), ..param });
        locals.push(local);
    }
    let (key, span, body) = (def.key.to_owned(), def.span, Body::First(Vec::new()));
    let rule = Rule {
        key,
        span,
        about,
        locals,
        params,
        max_len: max_len(form, &returns.as_ref()?.ty, report),
        bounds: returns.as_ref()?.bounds.clone(),
        returns: returns?.ty,
        result: Extent::Never,
        random: false,
        is_const: true,
        visibility,
        lets: Vec::new(),
        repeat: None,
        pick: None,
        weight_scale: 1,
        body,
    };
    Some((rule, usual))
}

/// The room that a rule reserves in its list.
fn max_len(form: &Form<'_>, returns: &Type, report: &mut Report) -> Option<usize> {
    let node = form.get("max_len")?;
    let (len, most) = (node.expect_int(report)?, crate::limits::LIST_CAPACITY.max);
    let message = match usize::try_from(len) {
        _ if !matches!(returns.required(), Type::List(_)) => {
            "`max_len` is for a rule that returns a list".to_owned()
        }
        Ok(len) if len <= most => return Some(len),
        _ => format!("`max_len` must be from 0 to {most}"),
    };
    report.add(crate::diagnostic::Code::InvalidField, node.span, message);
    None
}

fn parameter<'a>(
    node: &'a Node<'a>,
    pack: &Model,
    formulas: &mut Formulas<'_>,
    report: &mut Report,
) -> Option<(Local, Param, Option<&'a Node<'a>>)> {
    let mut form = Form::blank("a parameter", node.span);
    match node.kind {
        Kind::Table(_) => form.add(node, &PARAM_KEYS, report),
        _ => form.set("name", node.span, node),
    }
    let text =
        form.require("name", report)?.expect_text("a parameter, like \"level: u8\"", report)?;
    let (key, span, ty) = types::split_name(&text, text.text, report)?;
    let written = match (ty, form.get("type")) {
        (Some(part), None) => types::parse(&text, part, pack, report)?,
        (None, Some(node)) => types::read(node, pack, report)?,
        _ if form.is_damaged() => return None,
        _ => {
            return malformed(
                span,
                "a parameter needs one type",
                &format!("write it like \"{key}: u8\""),
                report,
            );
        }
    };
    let bounds =
        types::bounds(&form, &written, pack, formulas, report).filter(|_| !form.is_damaged())?;
    let param = Param { local: LocalId(0), about: form.about(report), bounds, usual: None };
    Some((Local { key, ty: written.ty, extent: Extent::Never, span }, param, form.get("usual")))
}

fn malformed<T>(span: Span, message: &str, help: &str, report: &mut Report) -> Option<T> {
    report.add(crate::diagnostic::Code::ExpressionSyntax, span, message).help(help);
    None
}
