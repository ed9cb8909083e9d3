//! What the evaluator asks of its caller, about expressions that are not proved.

use crate::model::{ConstId, Expr, Rule, RuleId, TableId, Value};

/// Reads values and checks each step. `None` or `false` ends the question, and the referee keeps
/// the reason.
///
/// A read may start another formula's question, so it comes with the steps that this one has `spent`.
pub(crate) trait Referee {
    fn field(&self, table: TableId, entry: usize, field: usize, spent: usize) -> Option<Value>;

    fn constant(&self, id: ConstId, spent: usize) -> Option<Value>;

    /// Whether the stack has room for one more expression.
    fn descend(&self) -> bool;

    /// Hears that such an expression is done.
    fn ascend(&self);

    /// Does a pure operation.
    fn apply(&self, expr: &Expr, operands: &[&Value]) -> Option<Value>;

    /// Whether `expr` may have this value.
    fn accepts(&self, expr: &Expr, value: &Value) -> bool;

    /// Whether a call may begin.
    fn admit(&self, rule: RuleId, args: &[Value]) -> bool;

    /// Whether a rule may be left with no row.
    fn no_row(&self, rule: &Rule) -> bool;
}
