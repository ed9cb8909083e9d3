//! The state of one function while it is written.

use std::cell::Cell;
use std::collections::HashMap;

use proc_macro2::{Delimiter, Group, Ident, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote};

use super::Rules;
use super::machine::Machine;
use crate::emit::names::Names;
use crate::emit::syntax::ident;
use crate::emit::taken::Taken;
use statblock_core::model::{Binding, Expr, ExprKind, LocalId, Rule, RuleId, Type};
use statblock_core::name::ident::snake;

/// Whether the place of an expression tells rustc its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    Typed,
    /// The expression must settle its own type, as `3u8` does and `3` doesn't.
    Open,
}

/// A Rust expression. It is quoted as an invisible group, and gets parentheses where it needs them.
pub(super) struct Code {
    pub tokens: TokenStream,
    /// If it is a `List`, or an option of one, its capacity. Any other list is a slice.
    pub capacity: Option<usize>,
}

impl Code {
    pub(super) fn holding(tokens: TokenStream, capacity: Option<usize>) -> Self {
        Self { tokens, capacity }
    }

    /// Whether it is `let pattern = subject`, a condition that takes no parentheses.
    pub(super) fn is_let(&self) -> bool {
        matches!(self.tokens.clone().into_iter().next(), Some(proc_macro2::TokenTree::Ident(first)) if first == "let")
    }
}

impl From<TokenStream> for Code {
    fn from(tokens: TokenStream) -> Self {
        Self { tokens, capacity: None }
    }
}

impl ToTokens for Code {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        if self.is_let() {
            return self.tokens.to_tokens(tokens);
        }
        tokens.append(Group::new(Delimiter::None, self.tokens.clone()));
    }
}

/// A parameter or binding, and how it is held where that isn't as its type says.
pub(super) struct Variable {
    name: Ident,
    pub machine: Cell<Option<Machine>>,
    pub capacity: Cell<Option<usize>>,
    /// The circle of the type that it was taken out of, if it still has references to that.
    pub cycle: Cell<Option<usize>>,
}

pub(super) struct Scope<'a> {
    pub rules: &'a Rules<'a>,
    pub names: &'a Names<'a>,
    pub id: RuleId,
    pub rule: &'a Rule,
    pub rng: Ident,
    pub variables: Vec<Variable>,
    taken: Taken,
}

impl<'a> Scope<'a> {
    pub(super) fn new(rules: &'a Rules<'a>, id: RuleId) -> Self {
        let (names, rule) = (rules.names, &rules.names.pack[id]);
        // A variable would hide a function that is called, and can't have a constant's name.
        let mut reserved = rules.numeric_consts.clone();
        let mut unwritten = vec![None; rule.locals.len()];
        rule.walk(&mut |expr| match &expr.kind {
            ExprKind::Call(callee, _) => reserved.push(names.rule(*callee).to_string()),
            ExprKind::AndThen { local, then, .. } => {
                unwritten[local.0] = Some(and_then_depth(then));
            }
            ExprKind::Let { local, then, .. } => unwritten[local.0] = Some(and_then_depth(then)),
            _ => {}
        });
        let mut taken = Taken::of(reserved);

        let mut written = HashMap::<&str, String>::new();
        for (id, local) in rule.locals.iter().enumerate().skip(usize::from(rule.owner.is_some())) {
            if unwritten[id].is_none() {
                written.entry(&local.key).or_insert_with(|| taken.claim(&snake(&local.key)));
            }
        }
        // Only a method may have a `self`, so a body calls its entry by the name of the table.
        let own = rule.owner.as_ref().map(|owner| match rule.is_dispatcher() {
            true => "self".to_owned(),
            false => taken.claim(&snake(&names.pack[owner.table].key)),
        });
        let variables = rule.locals.iter().enumerate().map(|(id, local)| Variable {
            name: ident(&match unwritten[id] {
                Some(depth) => {
                    let stem = if local.key == "present" { "some" } else { &local.key };
                    taken.free(&if depth == 0 { stem.to_owned() } else { format!("{stem}{depth}") })
                }
                None if let Some(own) = own.as_ref().filter(|_| id == 0) => own.clone(),
                None => written[local.key.as_str()].clone(),
            }),
            machine: Cell::new(None),
            capacity: Cell::new(None),
            cycle: Cell::new(None),
        });
        let variables = variables.collect::<Vec<_>>();
        let scope =
            Self { rules, names, id, rule, rng: ident(&taken.claim("rng")), variables, taken };
        // A branch may be written before its condition, and must know how the names of that are held.
        rule.walk(&mut |expr| {
            if let ExprKind::Is(subject, pattern) = &expr.kind {
                scope.prepare_test(subject, pattern)
            }
        });
        scope
    }

    pub(super) fn local(&self, id: LocalId) -> &Ident {
        &self.variables[id.0].name
    }

    /// A name for a variable of the emitter's own, which hides none of the author's names.
    pub(super) fn temporary(&self, name: &str) -> Ident {
        ident(&self.taken.free(name))
    }

    pub(super) fn is_random(&self, expr: &Expr) -> bool {
        expr.is_random(self.names.pack)
    }

    /// A `let`. An integer keeps the type that it is computed in.
    pub(super) fn bind(&self, binding: &Binding) -> TokenStream {
        let variable = &self.variables[binding.local.0];
        let is_assigned = self.rule.assigns(binding.local);
        let value = if let Type::Int(ty) = binding.value.ty {
            let machine =
                if is_assigned { Machine::Declared(ty) } else { self.machine(&binding.value) };
            variable.machine.set(Some(machine));
            self.integer(&binding.value, machine, Context::Open)
        } else {
            self.expr(&binding.value, Context::Open)
        };
        variable.capacity.set(value.capacity);
        let name = &variable.name;
        let mutable = is_assigned.then(|| quote!(mut));
        quote!(let #mutable #name = #value;)
    }
}

/// How deeply the unwritten names of options' contents nest inside an expression.
fn and_then_depth(expr: &Expr) -> usize {
    let own = usize::from(matches!(expr.kind, ExprKind::AndThen { .. } | ExprKind::Let { .. }));
    own + expr.operands().into_iter().map(and_then_depth).max().unwrap_or(0)
}
