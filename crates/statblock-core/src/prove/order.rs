//! The order of rules by their calls, which have no cycle.

use crate::diagnostic::{Code, Report};
use crate::limits::CALL_CHAIN;
use crate::model::{Model, RuleId};
use crate::source::Span;

/// How many steps of a cycle are pointed at.
const STEPS_SHOWN: usize = 12;

#[derive(Clone, Copy)]
enum Visit {
    Unseen,
    /// At this position on the path.
    Open(usize),
    /// Done, with the length of its longest chain of calls, unless it reaches a fault.
    Done(Option<usize>),
}

/// The rules that reach no cycle and no overlong chain, each after those that it calls.
pub fn callees_first(pack: &Model, report: &mut Report) -> Vec<RuleId> {
    let mut walk = Walk {
        pack,
        report,
        visits: vec![Visit::Unseen; pack.rules.len()],
        path: Vec::new(),
        order: Vec::new(),
    };
    for id in 0..pack.rules.len() {
        walk.visit(RuleId(id));
    }
    walk.order
}

struct Walk<'w> {
    pack: &'w Model,
    report: &'w mut Report,
    visits: Vec<Visit>,
    /// The rules being visited, each with its call of the next.
    path: Vec<(RuleId, Span)>,
    order: Vec<RuleId>,
}

impl Walk<'_> {
    fn visit(&mut self, id: RuleId) -> Option<usize> {
        match self.visits[id.0] {
            Visit::Done(depth) => return depth,
            Visit::Open(start) => {
                self.report_cycle(start);
                return None;
            }
            Visit::Unseen => self.visits[id.0] = Visit::Open(self.path.len()),
        }
        let depth = self.pack[id].calls().into_iter().try_fold(0, |depth, (callee, span)| {
            self.path.push((id, span));
            let below = self.visit(callee);
            self.path.pop();
            if below? == CALL_CHAIN.max {
                self.report.past_limit(CALL_CHAIN, span, "this call");
                return None;
            }
            Some(depth.max(below? + 1))
        });
        self.visits[id.0] = Visit::Done(depth);
        self.order.extend(depth.map(|_| id));
        depth
    }

    fn report_cycle(&mut self, start: usize) {
        let cycle = &self.path[start..];
        let name = |step: usize| self.pack[cycle[step % cycle.len()].0].key.as_str();
        let calls = |step: usize| format!("`{}` calls `{}`", name(step), name(step + 1));
        let fault =
            self.report.add(Code::RuleCycle, cycle[0].1, format!("`{}` reaches itself", name(0)));
        fault.label(calls(0)).help("to try again a bounded number of times, use `reroll`");
        for (step, (_, span)) in cycle.iter().enumerate().skip(1).take(STEPS_SHOWN) {
            fault.related(*span, calls(step));
        }
    }
}
