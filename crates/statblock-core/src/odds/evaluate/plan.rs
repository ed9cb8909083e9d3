//! What is worked out about a rule once, before its first call.

use super::row_index::RowIndex;
use crate::model::{Body, Expr, ExprKind, LocalId, Outcome, Rule};

/// How often a local may be read in one call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reads {
    #[default]
    Never,
    Once,
    Often,
}

/// How a local is used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub reads: Reads,
    /// The position of the last `let` that reads it; the body comes after all of those.
    pub last_reader: usize,
}

pub struct Plan {
    /// By local.
    pub usage: Vec<Usage>,
    /// The locals that each `let` reads.
    pub inputs: Vec<Vec<LocalId>>,
    /// The rows of a `match`.
    pub index: RowIndex,
}

impl Plan {
    pub fn new(rule: &Rule) -> Self {
        let mut counter = Counter {
            usage: vec![Usage::default(); rule.locals.len()],
            reader: rule.lets.len(),
            read: Vec::new(),
        };
        counter.body(&rule.body);
        rule.pick.iter().for_each(|pick| counter.expr(pick, Reads::Often));
        if let Some(repeat) = &rule.repeat {
            [&repeat.at_most]
                .into_iter()
                .chain(&repeat.until)
                .for_each(|limit| counter.expr(limit, Reads::Often));
            for step in &repeat.steps {
                counter.expr(&step.value, Reads::Often);
                counter.usage[step.local.0] =
                    Usage { reads: Reads::Often, last_reader: rule.lets.len() };
            }
        }
        // Going backwards, a `let` that nothing reads is known before its own reads would count.
        let mut inputs = vec![Vec::new(); rule.lets.len()];
        for (position, binding) in rule.lets.iter().enumerate().rev() {
            counter.read.clear();
            counter.reader = position;
            if counter.usage[binding.local.0].reads != Reads::Never {
                counter.expr(&binding.value, Reads::Once);
                inputs[position] = counter.read.clone();
            }
        }
        let index = match &rule.body {
            Body::Match(_, rows) => RowIndex::new(rows),
            _ => RowIndex::default(),
        };
        Self { usage: counter.usage, inputs, index }
    }
}

struct Counter {
    usage: Vec<Usage>,
    reader: usize,
    read: Vec<LocalId>,
}

fn often_if(repeats: bool) -> Reads {
    if repeats { Reads::Often } else { Reads::Once }
}

impl Counter {
    fn body(&mut self, body: &Body) {
        match body {
            Body::Value(expr) => self.expr(expr, Reads::Once),
            Body::Match(subject, rows) => {
                let tries =
                    often_if(rows.iter().any(|row| matches!(row.outcome, Outcome::Reroll(_))));
                self.expr(subject, tries);
                for row in rows {
                    if let Some(when) = &row.when {
                        self.expr(when, tries);
                    }
                    if let Outcome::Then(then) = &row.outcome {
                        self.expr(then, Reads::Once);
                    }
                }
            }
            _ => {}
        }
        // A `one_of` needs the values of its conditions and weights, and not only their odds.
        let needs_values = matches!(body, Body::OneOf(_));
        for row in body.rows() {
            if let Some(source) = row.from.as_ref().and_then(|each| each.expr()) {
                self.expr(source, often_if(needs_values));
            }
            for part in [&row.when, &row.chance, &row.weight, &row.times].into_iter().flatten() {
                self.expr(part, often_if(needs_values || row.from.is_some()));
            }
            self.expr(&row.then, often_if(row.from.is_some() || row.times.is_some()));
        }
    }

    fn expr(&mut self, expr: &Expr, reads: Reads) {
        match &expr.kind {
            ExprKind::Local(local) => {
                let usage = &mut self.usage[local.0];
                usage.reads = if usage.reads == Reads::Never { reads } else { Reads::Often };
                usage.last_reader = usage.last_reader.max(self.reader);
                self.read.push(*local);
            }
            ExprKind::Fold { over, body, .. } => {
                self.expr(over, reads);
                self.expr(body, Reads::Often);
            }
            // A `let` has one value throughout, so its own roll is no part of these odds.
            ExprKind::Odds(subject) | ExprKind::Mean(subject) => self.expr(subject, Reads::Often),
            _ => {
                for operand in expr.operands() {
                    self.expr(operand, reads);
                }
            }
        }
    }
}
