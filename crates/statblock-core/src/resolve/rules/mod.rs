//! Rules and checks: their forms, and the names and types in their expressions.

mod body;
mod calls;
mod checker;
mod checks;
mod coerce;
mod composite;
mod literals;
mod lookalikes;
mod members;
mod operators;
mod patterns;
mod visible;
mod words;

use checker::{Checker, Want};

use super::form::Form;
use super::gather::Definition;
use super::names::Scope;
use super::{Resolver, types};
use crate::diagnostic::Report;
use crate::limits::{BINDINGS, RULE_SIZE};
use crate::model::{
    About, Binding, Body, Bounds, Extent, Local, LocalId, Model, Param, Query, QueryName, Rule,
    RuleId, Type,
};
use crate::name::ident;
use crate::source::Span;
use crate::syntax::{Ast, Kind, Node, Text};

const KEYS: [&str; 11] = [
    "given", "returns", "let", "value", "match", "rows", "first", "one_of", "all_of", "doc", "cite",
];
const PARAM_KEYS: [&str; 8] = ["name", "type", "min", "max", "min_len", "max_len", "doc", "cite"];

impl<'a> Resolver<'a> {
    /// Adds the rules, and gives those whose bodies have faults. One whose signature has a fault
    /// is left out and excused.
    pub(super) fn rules(&mut self, definitions: Vec<Definition<'a>>) -> Vec<RuleId> {
        let (mut idents, mut bodies) = (Scope::default(), Vec::new());
        for def in self.without_removed(super::Namespace::Rules, definitions) {
            idents.claim(&ident::snake(def.key), def.span, self.report);
            let mut form = def.form("a rule", &KEYS, &["remove"], self.report);
            body::forget_replaced(&mut form);
            let contested = def.settle(self.input, &mut body::changes, self.report);
            match signature(&def, &form, &self.pack, self.report) {
                Some(rule) => {
                    self.pack.rules.push(rule);
                    bodies.push((form, contested));
                }
                None => self.report.excuse(def.key),
            }
        }

        let mut faulty = Vec::new();
        for (id, (form, contested)) in bodies.iter().enumerate() {
            let rule = &self.pack.rules[id];
            let mut checker =
                Checker::new(&self.pack, &self.removed, self.report, rule.locals.clone());
            let lets = checker.lets(form);
            let body = checker.body(form, &rule.returns, contested);
            let locals = checker.locals;
            let rule = &mut self.pack.rules[id];
            match (lets, body) {
                (Some(lets), Some(body)) if !form.is_damaged() => {
                    (rule.locals, rule.lets, rule.body) = (locals, lets, body)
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
        None => checker.subject(&ast)?,
    };
    Some(Query { locals: checker.locals, expr, sources: Default::default() })
}

/// A rule with no body yet.
fn signature(
    def: &Definition<'_>,
    form: &Form<'_>,
    pack: &Model,
    report: &mut Report,
) -> Option<Rule> {
    let about = form.about(report);
    let returns = form.require("returns", report).and_then(|node| types::read(node, pack, report));
    let given = form.get("given").map_or(Some(&[][..]), |given| {
        given.expect_array("a list of parameters, like [\"level: u8\"]", report)
    })?;
    // One past the limit is enough to report it.
    let read = given
        .iter()
        .take(BINDINGS.max + 1)
        .map(|node| parameter(node, pack, report))
        .collect::<Vec<_>>();
    let (mut locals, mut params) = (Vec::new(), Vec::new());
    for parameter in read {
        let (local, about, bounds) = parameter?;
        if !checker::is_fresh(&local.key, local.span, &locals, report) {
            return None;
        }
        params.push(Param { local: LocalId(locals.len()), about, bounds });
        locals.push(local);
    }
    let (key, span, body) = (def.key.to_owned(), def.span, Body::First(Vec::new()));
    Some(Rule {
        key,
        span,
        about,
        locals,
        params,
        returns: returns?,
        result: Extent::Never,
        random: false,
        lets: Vec::new(),
        body,
    })
}

fn parameter(node: &Node<'_>, pack: &Model, report: &mut Report) -> Option<(Local, About, Bounds)> {
    let mut form = Form::blank("a parameter", node.span);
    match node.kind {
        Kind::Table(_) => form.add(node, &PARAM_KEYS, report),
        _ => form.set("name", node.span, node),
    }
    let text =
        form.require("name", report)?.expect_text("a parameter, like \"level: u8\"", report)?;
    let (key, span, ty) = types::split_name(&text, text.text, report)?;
    let ty = match (ty, form.get("type")) {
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
    let bounds = types::bounds(&form, &ty, pack, report).filter(|_| !form.is_damaged())?;
    Some((Local { key, ty, extent: Extent::Never, span }, form.about(report), bounds))
}

fn malformed<T>(span: Span, message: &str, help: &str, report: &mut Report) -> Option<T> {
    report.add(crate::diagnostic::Code::ExpressionSyntax, span, message).help(help);
    None
}

impl Checker<'_> {
    fn lets(&mut self, form: &Form<'_>) -> Option<Vec<Binding>> {
        let Some(node) = form.get("let") else { return Some(Vec::new()) };
        let Some(lines) =
            node.expect_array("a list of bindings, like [\"sides = 6\"]", self.report)
        else {
            self.lose_every_name();
            return None;
        };
        if lines.len() > BINDINGS.max {
            self.report.past_limit(BINDINGS, node.span, "this list");
            self.lose_every_name();
            return None;
        }
        self.each(lines, Self::binding)
    }

    /// `name = expression` or `name: type = expression`.
    fn binding(&mut self, node: &Node<'_>) -> Option<Binding> {
        let text = node.expect_text("a binding, like \"sides = 6\"", self.report);
        let Some((text, (head, source))) =
            text.as_ref().and_then(|text| Some((text, text.text.split_once('=')?)))
        else {
            self.lose_every_name();
            return text.and_then(|_| {
                malformed(
                    node.span,
                    "a binding needs a name and `=`",
                    "write it like \"sides = 6\"",
                    self.report,
                )
            });
        };
        let (key, span, ty) = types::split_name(text, head, self.report)?;
        let ast = Ast::source(text, source);
        let value = match ty {
            Some(part) => types::parse(text, part, self.pack, self.report)
                .and_then(|ty| self.check(&ast, &ty)),
            None => self.infer(&ast, Want::Free),
        };
        let visible: Vec<Local> = self.visible().cloned().collect();
        let Some(value) = value.filter(|_| checker::is_fresh(&key, span, &visible, self.report))
        else {
            self.lose(&key);
            return None;
        };
        Some(Binding { local: self.bind(&key, value.ty.clone(), span), value })
    }
}
