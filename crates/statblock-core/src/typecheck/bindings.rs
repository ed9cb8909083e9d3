//! A rule's `let`s, and the `repeat` that assigns to them.

use super::checker::{self, Checker, Want};
use super::malformed;
use crate::diagnostic::Code;
use crate::limits::BINDINGS;
use crate::model::{Binding, Bounds, Local, Repeat, Type};
use crate::resolve::form::Form;
use crate::resolve::types;
use crate::syntax::{Ast, Node, keys};

impl Checker<'_> {
    pub fn lets(&mut self, form: &Form<'_>) -> Option<Vec<Binding>> {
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
        let written = ty.map(|part| types::parse(text, part, self.pack, self.report));
        let value = match &written {
            Some(written) => written.as_ref().and_then(|written| self.check(&ast, &written.ty)),
            None => self.infer(&ast, Want::Free),
        };
        let visible: Vec<Local> = self.visible().cloned().collect();
        let Some(value) = value.filter(|_| checker::is_fresh(&key, span, &visible, self.report))
        else {
            self.lose(&key);
            return None;
        };
        let local = self.bind(&key, value.ty.clone(), span);
        self.typed.extend(ty.map(|_| local));
        self.follow_quotient(local, &value);
        Some(Binding {
            local,
            value,
            bounds: written.flatten().map_or(Bounds::NONE, |written| written.bounds),
        })
    }

    /// The `repeat`, if the form has one. The outer `None` is a fault.
    pub fn repeat(&mut self, form: &Form<'_>) -> Option<Option<Repeat>> {
        let mut versions = form.all("repeat").into_iter();
        let Some(first) = versions.next() else { return Some(None) };
        let mut form = Form::of(&keys::REPEAT, first, self.report);
        versions.for_each(|patch| form.extend(patch, &keys::REPEAT, true, self.report));
        let at_most =
            form.require("at_most", self.report).and_then(|node| self.integer(&Ast::of(node)));
        let until = self.optional(&form, "until", &Type::Bool);
        let written = form.require("step", self.report)?;
        let steps = self.each(written.one_or_many(), Self::step);
        Some(Some(Repeat { at_most: at_most?, until: until?, steps: steps? }))
            .filter(|_| !form.is_damaged())
    }

    /// `name = expression`.
    fn step(&mut self, node: &Node<'_>) -> Option<Binding> {
        let text = node.expect_text("a step, like \"hp = hp - 1\"", self.report)?;
        let Some((name, source)) = text.text.split_once('=').filter(|(name, _)| {
            crate::name::key(name).is_some() && !name.trim_end().ends_with('-')
        }) else {
            return malformed(
                node.span,
                "a step needs a name and `=`",
                "write it like \"hp = hp - 1\"",
                self.report,
            );
        };
        let (key, span) = (crate::name::canonical(name), text.span_of(name.trim()));
        let Some(local) = self.find_local(&key) else {
            if !self.is_lost(&key) {
                let names = self.typed.iter().map(|local| self.locals[local.0].key.as_str());
                self.report.unknown(
                    Code::UnknownName,
                    (&key, span),
                    format!("there is no `let` called `{key}`"),
                    names,
                );
            }
            return None;
        };
        let Local { ty, span: declared, .. } = self.locals[local.0].clone();
        self.report.meanings.name(span, declared);
        let refusal = match ty.required() {
            _ if !self.typed.contains(&local) => Some((
                "only a `let` that has a type can be assigned",
                format!("bind one like \"now: {} = {key}\"", self.pack.type_text(&ty)),
            )),
            Type::List(_) | Type::Set(_) | Type::Map(..) => Some((
                "a step can't assign a collection",
                "keep a count or a sum, or use `all_of`".to_owned(),
            )),
            _ => None,
        };
        if let Some((message, help)) = refusal {
            self.report
                .add(Code::WrongType, span, message)
                .related(declared, "bound here")
                .help(help);
            return None;
        }
        let value = self.check(&Ast::source(&text, source), &ty)?;
        self.follow_quotient(local, &value);
        Some(Binding { local, value, bounds: Bounds::NONE })
    }
}
