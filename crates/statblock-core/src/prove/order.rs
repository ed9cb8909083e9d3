//! The order in which rules are proved, and the faults of their calls: circles and long chains.

use crate::diagnostic::{Code, Report};
use crate::graph;
use crate::limits::CALL_CHAIN;
use crate::model::{Model, RuleId};
use crate::source::Span;

/// How many steps of a circle are pointed at.
const STEPS_SHOWN: usize = 12;

/// The rules that reach no circle and no overlong chain, each after those that it calls.
pub fn callees_first(pack: &Model, report: &mut Report) -> Vec<RuleId> {
    let chains = pack.callees_first();
    if chains.len() < pack.rules.len() {
        let edges = pack.call_graph();
        for group in graph::circles(&edges) {
            report_circle(pack, &graph::circle_in(&edges, &group), report);
        }
    }
    let (mut order, mut is_at_limit) = (Vec::new(), vec![false; pack.rules.len()]);
    for (id, chain) in chains {
        is_at_limit[id.0] = chain == CALL_CHAIN.max;
        if chain <= CALL_CHAIN.max {
            order.push(id);
        } else if chain == CALL_CHAIN.max + 1 {
            report.past_limit(CALL_CHAIN, call_of(pack, id.0, &|to| is_at_limit[to]), "this call");
        }
    }
    order
}

/// Where `caller` first calls a rule that `is_wanted`.
fn call_of(pack: &Model, caller: usize, is_wanted: &dyn Fn(usize) -> bool) -> Span {
    let calls = pack.rules[caller].calls();
    calls.iter().find(|(callee, _)| is_wanted(callee.0)).expect("the graph has that call").1
}

fn report_circle(pack: &Model, circle: &[usize], report: &mut Report) {
    let rule = |step: usize| circle[step % circle.len()];
    let name = |step: usize| pack.rules[rule(step)].key.as_str();
    let calls = |step: usize| format!("`{}` calls `{}`", name(step), name(step + 1));
    let place = |step: usize| call_of(pack, rule(step), &|callee| callee == rule(step + 1));
    let fault = report.add(Code::RuleCycle, place(0), format!("`{}` reaches itself", name(0)));
    fault.label(calls(0)).help("to try again a bounded number of times, use `reroll`");
    for step in (1..circle.len()).take(STEPS_SHOWN) {
        fault.related(place(step), calls(step));
    }
}
