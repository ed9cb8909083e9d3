//! Checking formulas, and telling which rules they may call.

use crate::diagnostic::{Code, Report};
use crate::interpret::GuardedQuery;
use crate::limits::CALL_CHAIN;
use crate::model::{Expr, ExprKind, LocalId, Model, Query, RuleId, Type};
use crate::resolve::Resolver;
use crate::resolve::formulas::Subject;
use crate::syntax::Node;
use crate::typecheck;

/// A checked formula.
pub struct Site<'m> {
    pub query: GuardedQuery<'m>,
    /// [`Subject::Nothing`] unless it reads its `it`.
    pub subject: Subject,
    /// Whether it is in the `entry` of a family, whose names are its locals after `it`.
    pub is_of_family: bool,
}

/// Whether a formula can run something, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Pure,
    /// It has a fault that is reported elsewhere, or waits for a bound.
    Unusable,
    Random,
}

/// The standing of each rule. Nothing is proved yet, so calls may still go in a circle.
pub fn standings(pack: &Model, faulty: &[RuleId]) -> Vec<Standing> {
    let mut is_unchecked = vec![false; pack.rules.len()];
    faulty.iter().for_each(|id| is_unchecked[id.0] = true);
    let with_callees = |id: RuleId, known: &[Standing]| {
        let rule = &pack[id];
        if is_unchecked[id.0] || rule.params.iter().any(|param| !param.bounds.awaited.is_empty()) {
            return Standing::Unusable;
        }
        let draws = rule.random || rule.body.draws_rows();
        let mut worst = if draws { Standing::Random } else { Standing::Pure };
        for expr in rule.exprs() {
            expr.walk_drawn(&mut |part| worst = worst.max(standing(part, known)));
        }
        worst
    };
    let mut found = vec![Standing::Unusable; pack.rules.len()];
    let mut reaches_circle = vec![true; pack.rules.len()];
    for (id, chain) in pack.callees_first() {
        reaches_circle[id.0] = false;
        if chain <= CALL_CHAIN.max {
            found[id.0] = with_callees(id, &found);
        }
    }
    for id in (0..pack.rules.len()).filter(|&id| reaches_circle[id]) {
        found[id] = with_callees(RuleId(id), &found).max(Standing::Unusable);
    }
    found
}

/// The standing of one expression, whatever its operands are.
fn standing(expr: &Expr, of_rules: &[Standing]) -> Standing {
    match expr.kind {
        _ if expr.kind.draws() => Standing::Random,
        ExprKind::Call(rule, _) => of_rules[rule.0],
        _ => Standing::Pure,
    }
}

fn is_it(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Local(LocalId(0)))
}

impl<'m> Site<'m> {
    /// Checks the formula at `node`.
    pub fn new(
        Resolver { pack, removed, families, .. }: &'m Resolver<'_>,
        standings: &[Standing],
        (node, ty, subject): (&Node<'_>, &Type, Subject),
        report: &mut Report,
    ) -> Option<Self> {
        let it = match subject {
            Subject::Nothing => None,
            Subject::Entry(id) => Some(Type::Entry(id)),
            Subject::Struct(id, _) => Some(Type::Struct(id)),
        };
        let family = families.and_then(|families| families.strings.get(&node.span));
        let names = family.map_or(&[][..], |family| &pack[*family].names);
        let query = typecheck::formula(pack, removed, node, ty, (it, names), report)?;
        refuse_random(&query, standings, report)?;
        let mut reads_it = false;
        query.expr.walk(&mut |part| reads_it |= is_it(part));
        if let Subject::Struct(id, own) = subject {
            let is_ready = |field: usize| field < own || !pack[id].fields[field].varies();
            if let Some(early) = unready_read(&query.expr, &is_ready) {
                report
                    .add(Code::FormulaCycle, early.span, "this is not worked out yet")
                    .help("a struct's formula reads its plain fields, and those computed above it");
                return None;
            }
        }
        let subject = if reads_it { subject } else { Subject::Nothing };
        Some(Self {
            query: GuardedQuery::new(pack, query),
            subject,
            is_of_family: family.is_some(),
        })
    }
}

/// Reports an expression that draws, itself or in a rule. Gives `None` if it does.
pub fn refuse_random(query: &Query, standings: &[Standing], report: &mut Report) -> Option<()> {
    let mut random = None;
    query.expr.walk_drawn(&mut |part| {
        if standing(part, standings) == Standing::Random {
            random.get_or_insert(part.span);
        }
    });
    let Some(span) = random else { return Some(()) };
    report
        .add(Code::NotConstant, span, "a formula can't be random")
        .note("it runs once, when the pack is built")
        .help("ask for its `mean(…)` or `odds(…)`; to roll in the game, use a rule");
    None
}

/// The first read of a struct as a whole, or of a field of it that is not ready.
fn unready_read<'e>(expr: &'e Expr, is_ready: &dyn Fn(usize) -> bool) -> Option<&'e Expr> {
    match &expr.kind {
        ExprKind::Field(owner, field) if is_it(owner) => (!is_ready(*field)).then_some(expr),
        _ if is_it(expr) => Some(expr),
        _ => expr.operands().into_iter().find_map(|operand| unready_read(operand, is_ready)),
    }
}
