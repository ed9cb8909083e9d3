//! Which entries the calls in a circle of rules really reach.

use std::collections::HashMap;

use crate::diagnostic::{Code, Report};
use crate::graph;
use crate::limits::{CALL_CHAIN, VALUES};
use crate::model::{Expr, ExprKind, Model, RuleId, RulePart, Value};
use crate::reads::Reads;
use crate::source::Span;

/// How many steps of a circle are pointed at.
const STEPS_SHOWN: usize = 12;

/// A body as it runs for one entry, or a rule under `[rule]`. A dispatcher stands for all its entries.
pub type Run = (RuleId, Option<usize>);

/// A call that one [`Run`] makes of a rule in the circle.
pub struct Call {
    /// Its position among the calls of its rule.
    pub site: usize,
    pub callee: RuleId,
    /// The entries that it may be made on, unless that may be any, or it is no call of a field.
    pub entries: Option<Vec<usize>>,
    span: Span,
}

/// The runs of the rules of one circle, none of which reaches itself.
pub struct References {
    pub runs: Vec<Run>,
    /// The calls of each run.
    pub calls: Vec<Vec<Call>>,
    positions: HashMap<Run, usize>,
    /// For each run, the longest chain of runs below it.
    depths: Vec<usize>,
}

impl References {
    /// Follows the calls among the rules of `circle`, which are in order, unless they have a fault.
    pub fn follow(pack: &Model, circle: &[RuleId], report: &mut Report) -> Option<Self> {
        let (mut runs, mut calls, mut count) = (Vec::new(), Vec::new(), 0);
        for &id in circle {
            let rule = &pack[id];
            let mut sites: Vec<(RuleId, &Expr, Option<&Expr>)> = Vec::new();
            rule.walk(&mut |expr| {
                if let ExprKind::Call(callee, args) = &expr.kind {
                    sites.push((
                        *callee,
                        expr,
                        args.first().filter(|_| pack[*callee].is_dispatcher()),
                    ));
                }
            });
            let subjects: Vec<Option<usize>> = match &rule.owner {
                Some(owner) if rule.is_body() => owner.entries.iter().copied().map(Some).collect(),
                _ => vec![None],
            };
            let mut reads = Reads::new(pack, rule);
            for subject in subjects {
                subject.inspect(|&entry| reads.given_first(Value::Entry(entry)));
                let inside = sites.iter().enumerate().filter(|(_, (callee, ..))| {
                    !rule.is_dispatcher() && circle.binary_search(callee).is_ok()
                });
                let made = inside.map(|(site, &(callee, call, receiver))| {
                    let values = receiver.and_then(|receiver| reads.values(receiver));
                    let position = |value: Value| {
                        if let Value::Entry(entry) = value { Some(entry) } else { None }
                    };
                    let entries =
                        values.map(|values| values.into_iter().filter_map(position).collect());
                    Call { site, callee, entries, span: call.span }
                });
                let made: Vec<Call> = made.collect();
                count += made
                    .iter()
                    .map(|call| 1 + call.entries.as_ref().map_or(0, Vec::len))
                    .sum::<usize>();
                if count > VALUES.max {
                    report.past_limit(
                        VALUES,
                        rule.span,
                        "with the entries that this calls, the pack",
                    );
                    return None;
                }
                runs.push((id, subject));
                calls.push(made);
            }
        }
        let positions = runs.iter().copied().zip(0..).collect();
        let mut references = Self { depths: vec![0; runs.len()], runs, calls, positions };
        references.measure(pack, report)?;
        Some(references)
    }

    /// The depth of a run, unless its rule is outside the circle.
    pub fn depth(&self, run: Run) -> Option<usize> {
        self.positions.get(&run).map(|&position| self.depths[position])
    }

    /// The runs of the bodies that a dispatcher has for `entries`, as far as they are in the circle.
    fn bodies(
        &self,
        pack: &Model,
        dispatcher: RuleId,
        entries: &mut dyn Iterator<Item = usize>,
    ) -> Vec<usize> {
        let bodies = pack.rule_field(dispatcher).map_or(&[][..], |field| &field.bodies);
        entries
            .filter_map(|entry| self.positions.get(&(*bodies.get(entry)?, Some(entry))).copied())
            .collect()
    }

    fn reached(&self, pack: &Model, call: &Call) -> Vec<usize> {
        match &call.entries {
            Some(entries) => self.bodies(pack, call.callee, &mut entries.iter().copied()),
            None => vec![self.positions[&(call.callee, None)]],
        }
    }

    fn edges(&self, pack: &Model) -> Vec<Vec<usize>> {
        let edges =
            self.runs.iter().zip(&self.calls).map(|(&(id, _), calls)| match &pack[id].owner {
                Some(owner) if pack[id].is_dispatcher() => {
                    self.bodies(pack, id, &mut (0..pack[owner.table].entries.len()))
                }
                _ => calls.iter().flat_map(|call| self.reached(pack, call)).collect(),
            });
        edges.collect()
    }

    /// Finds the depths, unless there is a circle or too long a chain.
    fn measure(&mut self, pack: &Model, report: &mut Report) -> Option<()> {
        let (edges, mut sound) = (self.edges(pack), Some(()));
        for group in graph::components(&edges) {
            if graph::is_circle(&edges, &group) {
                self.report_circle(pack, &graph::circle_in(&edges, &group), report);
                sound = None;
            }
            let run = group[0];
            self.depths[run] =
                edges[run].iter().map(|&below| self.depths[below] + 1).max().unwrap_or(0);
            // Each step is a call of a dispatcher and a call of a body.
            if let Some(call) =
                self.calls[run].first().filter(|_| 2 * self.depths[run] >= CALL_CHAIN.max)
            {
                report.past_limit(CALL_CHAIN, call.span, "this call").note(format!(
                    "it starts from `{}`, and each entry on the way counts twice",
                    self.name(pack, run)
                ));
                return None;
            }
        }
        sound
    }

    fn name(&self, pack: &Model, run: usize) -> String {
        let (id, entry) = self.runs[run];
        match (&pack[id].owner, pack.rule_field(id), entry) {
            (Some(owner), Some(field), Some(entry)) => {
                let table = &pack[owner.table];
                format!("{}.{}.{}", table.key, table.entries[entry].key, field.key)
            }
            _ => pack[id].key.clone(),
        }
    }

    fn report_circle(&self, pack: &Model, circle: &[usize], report: &mut Report) {
        let is_dispatcher = |run: usize| pack[self.runs[run].0].is_dispatcher();
        let mut steps = Vec::new();
        for (position, &run) in circle.iter().enumerate() {
            let after = |count: usize| circle[(position + count) % circle.len()];
            let Some(call) =
                self.calls[run].iter().find(|call| self.reached(pack, call).contains(&after(1)))
            else {
                continue;
            };
            let is_any = is_dispatcher(after(1));
            steps.push((run, call.span, after(1 + usize::from(is_any)), is_any));
        }
        let label = |&(run, _, next, is_any): &(usize, Span, usize, bool)| {
            format!(
                "`{}` {} `{}`",
                self.name(pack, run),
                if is_any { "may call" } else { "calls" },
                self.name(pack, next)
            )
        };
        let first = &steps[0];
        let fault = report.add(
            Code::RuleCycle,
            first.1,
            format!("`{}` reaches itself", self.name(pack, first.0)),
        );
        fault.label(label(first));
        for (position, step) in steps.iter().enumerate().take(STEPS_SHOWN) {
            let entry = match self.runs[step.0] {
                (id, Some(entry)) if let Some(owner) = &pack[id].owner => {
                    let entry = &pack[owner.table].entries[entry];
                    (!step.3 && owner.part != RulePart::BodyOf(entry.key.clone()))
                        .then_some(entry.span)
                }
                _ => None,
            };
            // In a body that it inherits, an entry's own values make the reference.
            match entry {
                Some(entry) => {
                    _ = fault.related(entry, format!("this leads to `{}`", self.name(pack, step.2)))
                }
                None if position > 0 => _ = fault.related(step.1, label(step)),
                None => {}
            }
        }
        fault.help(match steps.iter().any(|step| step.3) {
            true => "a call can be followed only to an entry that is named, or read from the fields of `self`",
            false => "take one of these references out, so that the calls come to an end",
        });
    }
}
