//! What can be evaluated in a pack that has errors elsewhere.

use std::collections::HashSet;

use crate::Analysis;
use crate::model::{Expr, ExprKind, Extent, RuleId, Type, Value};
use crate::odds::Evaluator;

impl Analysis {
    /// An evaluator for a rule and its `usual` arguments, unless an error reaches them. It may be
    /// asked about nothing else.
    pub fn evaluator_for(&self, rule: RuleId) -> Option<Evaluator<'_>> {
        (!self.has_errors() || self.is_sound(rule)).then(|| Evaluator::unproved(self.model()))
    }

    fn is_sound(&self, rule: RuleId) -> bool {
        let model = self.model();
        let is_whole: Vec<bool> = (model.tables.iter())
            .map(|table| table.entries.iter().all(|it| it.values.len() == table.fields.len()))
            .collect();
        // The prover gives an extent only to what it has proved.
        let is_proved = |extent: &Extent| *extent != Extent::Never;
        let mut pending: Vec<&Expr> = model[rule].exprs();
        let mut is_sound = is_proved(&model[rule].result);
        for usual in model[rule].params.iter().filter_map(|param| param.usual.as_ref()) {
            is_sound &=
                is_proved(&usual.expr.extent) || matches!(usual.expr.kind, ExprKind::Literal(_));
            pending.push(&usual.expr);
        }
        let mut seen = HashSet::new();
        while let Some(expr) = pending.pop() {
            pending.extend(expr.operands());
            match &expr.kind {
                ExprKind::Call(callee, _) if seen.insert(*callee) => {
                    is_sound &= is_proved(&model[*callee].result);
                    pending.extend(model[*callee].exprs());
                }
                ExprKind::Field(owner, _) if let Type::Entry(table) = owner.ty => {
                    is_sound &= is_whole[table.0]
                }
                ExprKind::Const(id) => {
                    is_sound &= model[*id].value != Value::None || expr.ty.is_option()
                }
                _ => {}
            }
        }
        is_sound
    }
}
