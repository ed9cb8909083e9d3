//! Which rules call which.

use super::{Expr, ExprKind, Model, Rule, RuleId};
use crate::graph;
use crate::source::Span;

impl Rule {
    /// Visits each of its expressions, at any depth.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.exprs().into_iter().for_each(|expr| expr.walk(visit));
    }

    /// Visits the rule that each call names, to change it, in the order of [`calls`](Self::calls).
    pub(crate) fn redirect_calls(&mut self, visit: &mut dyn FnMut(&mut RuleId)) {
        fn redirect(expr: &mut Expr, visit: &mut dyn FnMut(&mut RuleId)) {
            if let ExprKind::Call(callee, _) = &mut expr.kind {
                visit(callee);
            }
            expr.operands_mut().into_iter().for_each(|operand| redirect(operand, visit));
        }
        self.exprs_mut().into_iter().for_each(|expr| redirect(expr, visit));
    }

    /// Each call that it makes, in order, with its place.
    pub fn calls(&self) -> Vec<(RuleId, Span)> {
        let mut calls = Vec::new();
        self.walk(&mut |expr| {
            if let ExprKind::Call(callee, _) = expr.kind {
                calls.push((callee, expr.span));
            }
        });
        calls
    }
}

impl Model {
    /// For each rule, the rules that call it directly, once for each call.
    pub fn callers(&self) -> Vec<Vec<RuleId>> {
        let mut callers = vec![Vec::new(); self.rules.len()];
        for (caller, rule) in (0..).map(RuleId).zip(&self.rules) {
            rule.calls().into_iter().for_each(|(callee, _)| callers[callee.0].push(caller));
        }
        callers
    }

    /// For each rule, the positions of the rules that it calls.
    pub(crate) fn call_graph(&self) -> Vec<Vec<usize>> {
        let callees = |rule: &Rule| rule.calls().iter().map(|(callee, _)| callee.0).collect();
        self.rules.iter().map(callees).collect()
    }

    /// The rules, each after those that it calls, and with the length of its longest chain of calls.
    /// One that reaches a circle of calls is left out.
    pub fn callees_first(&self) -> Vec<(RuleId, usize)> {
        let edges = self.call_graph();
        let (mut chains, mut order) = (vec![None; edges.len()], Vec::new());
        // A rule on a circle calls one that has no chain yet, and so gets none itself.
        for &rule in graph::components(&edges).iter().flatten() {
            let longer = |longest: usize, &callee: &usize| Some(longest.max(chains[callee]? + 1));
            chains[rule] = edges[rule].iter().try_fold(0, longer);
            order.extend(chains[rule].map(|chain| (RuleId(rule), chain)));
        }
        order
    }

    /// For each rule, one for which `is_wanted` holds and which it is or calls, directly or not.
    pub fn reaches(&self, is_wanted: &dyn Fn(RuleId) -> bool) -> Vec<Option<RuleId>> {
        let ids = (0..self.rules.len()).map(RuleId);
        let mut found: Vec<Option<RuleId>> = ids.map(|id| is_wanted(id).then_some(id)).collect();
        let mut pending: Vec<RuleId> = found.iter().flatten().copied().collect();
        let callers = if pending.is_empty() { Vec::new() } else { self.callers() };
        while let Some(callee) = pending.pop() {
            for &caller in &callers[callee.0] {
                if found[caller.0].is_none() {
                    found[caller.0] = found[callee.0];
                    pending.push(caller);
                }
            }
        }
        found
    }
}
