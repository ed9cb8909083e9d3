//! Exact arithmetic in machine integers.
//!
//! Each operation is done in a type that holds its operands and its result, as the prover bounds
//! them, so none overflows and no cast changes a value.

use proc_macro2::TokenStream;
use quote::quote;

use super::machine::Machine;
use super::macro_calls::ValueMacro;
use super::scope::{Code, Context, Scope};
use crate::emit::syntax::lex;
use statblock_core::builtin::{Builtin, Rust};
use statblock_core::model::{
    Arithmetic, Expr, ExprKind, Extent, Fold, Interval, Trust, Type, Value,
};

impl Machine {
    pub(super) fn literal(self, value: i128, context: Context) -> Code {
        let suffix = if context == Context::Open { self.name() } else { "" };
        lex(&format!("{value}{suffix}")).into()
    }
}

/// The values that an integer expression may have at run time.
pub(super) fn range(expr: &Expr) -> Interval {
    match (&expr.kind, &expr.extent, &expr.ty) {
        (ExprKind::Literal(Value::Int(value)), ..) => Interval::point(*value),
        (ExprKind::Convert(inner), ..) => range(inner),
        (_, Extent::Number(range, Trust::Proved), _) => *range,
        (_, Extent::Never, _) => Interval::point(0),
        (_, _, Type::Int(ty)) => ty.range(),
        _ => unreachable!("{:?} is no integer", expr.ty),
    }
}

/// The operands that are computed in the same type as an expression, if it has any.
fn alike_operands(expr: &Expr) -> Option<Vec<&Expr>> {
    use ExprKind::*;
    match &expr.kind {
        Arithmetic(..) | Negate(_) | Abs(_) | Clamp(..) | Convert(_) => {
            Option::Some(expr.operands())
        }
        If(_, then, otherwise) => Option::Some(vec![then, otherwise]),
        Fold { fold: self::Fold::Sum, body, .. } => Option::Some(vec![body]),
        _ => None,
    }
}

/// All that the type of an operation must hold.
fn needed(expr: &Expr, operands: &[&Expr]) -> Interval {
    let all = operands.iter().fold(range(expr), |all, operand| all.hull(range(operand)));
    match &expr.kind {
        // Only a signed type has `-`.
        ExprKind::Negate(_) => all.hull(Interval::point(-1)),
        // `MIN % -1` overflows in Rust, because the quotient does.
        ExprKind::Arithmetic(Arithmetic::Remainder, a, b) if range(b).contains(-1) => {
            all.hull(-range(a))
        }
        ExprKind::Fold { .. } => all.hull(Interval::point(0)),
        _ => all,
    }
}

fn cast(code: Code, from: Machine, to: Machine) -> Code {
    if from == to { code } else { quote!(#code as #to).into() }
}

impl Scope<'_> {
    /// The type that an integer has with no cast. A literal has none, and suits any.
    fn natural(&self, expr: &Expr) -> Option<Machine> {
        if let Some(operands) = alike_operands(expr) {
            let naturals =
                operands.iter().filter_map(|operand| self.natural(operand)).collect::<Vec<_>>();
            return (!naturals.is_empty())
                .then(|| Machine::holding(needed(expr, &operands), naturals));
        }
        match (&expr.kind, &expr.ty) {
            (ExprKind::Literal(_) | ExprKind::Len(_) | ExprKind::Fold { .. }, _) => None,
            (ExprKind::Apply(..), _) if let Some(lowered) = self.lowered(expr) => {
                self.natural(&lowered)
            }
            (ExprKind::Roll(_) | ExprKind::Apply(Builtin { rust: Rust::Method(_), .. }, _), _) => {
                Some(Machine::I32)
            }
            (ExprKind::Dice(..), _) => Some(Machine::I64),
            (ExprKind::Local(local), _)
                if let Some(machine) = self.variables[local.0].machine.get() =>
            {
                Some(machine)
            }
            (_, Type::Int(ty)) => Some(Machine::Declared(*ty)),
            _ => unreachable!("{:?} is no integer", expr.ty),
        }
    }

    /// The type that suits an integer best, where any would do.
    pub(super) fn machine(&self, expr: &Expr) -> Machine {
        Machine::holding(
            range(expr),
            self.natural(expr).filter(|&machine| machine != Machine::Wide),
        )
    }

    /// The type to compare some integers in.
    pub(super) fn common_machine(&self, exprs: [&Expr; 2]) -> Machine {
        let naturals = exprs.into_iter().filter_map(|expr| self.natural(expr));
        Machine::holding(range(exprs[0]).hull(range(exprs[1])), naturals)
    }

    /// Operands as one type. If none of them has a type of its own, the first is in `context`.
    pub(super) fn operands(
        &self,
        operands: &[&Expr],
        machine: Machine,
        context: Context,
    ) -> Vec<Code> {
        let is_settled = operands.iter().any(|operand| self.natural(operand).is_some());
        let mut context = if is_settled { Context::Typed } else { context };
        let mut next = || std::mem::replace(&mut context, Context::Typed);
        operands.iter().map(|operand| self.integer(operand, machine, next())).collect::<Vec<_>>()
    }

    /// An integer as the type `wanted`. If that is too narrow, as only an argument of `d` or `get`
    /// may be, it wraps.
    pub(super) fn integer(&self, expr: &Expr, wanted: Machine, context: Context) -> Code {
        if !wanted.range().covers(range(expr)) {
            let machine = self.machine(expr);
            return cast(self.integer(expr, machine, Context::Open), machine, wanted);
        }
        match &expr.kind {
            ExprKind::Literal(Value::Int(value)) => wanted.literal(*value, context),
            ExprKind::Convert(inner) => self.integer(inner, wanted, context),
            ExprKind::Apply(..) if let Some(lowered) = self.lowered(expr) => {
                self.integer(&lowered, wanted, context)
            }
            ExprKind::If(condition, then, otherwise) => {
                let branches = self.operands(&[then, otherwise], wanted, context);
                self.conditional(condition, &branches[0], &branches[1]).into()
            }
            _ if let Some(operands) = alike_operands(expr) => {
                let naturals = operands.iter().filter_map(|operand| self.natural(operand));
                let machine = Machine::holding(needed(expr, &operands), naturals.chain([wanted]));
                let context = if machine == wanted { context } else { Context::Open };
                cast(self.operation(expr, &operands, machine, context).into(), machine, wanted)
            }
            _ => {
                let code = self.compound(expr, Context::Open);
                match self.natural(expr) {
                    Some(machine) => cast(code, machine, wanted),
                    None => quote!(#code as #wanted).into(),
                }
            }
        }
    }

    fn operation(
        &self,
        expr: &Expr,
        operands: &[&Expr],
        machine: Machine,
        context: Context,
    ) -> TokenStream {
        if let ExprKind::Fold { over, local, body, .. } = &expr.kind {
            let body = self.integer(body, machine, Context::Open);
            return self.fold(expr, Fold::Sum, &self.slice(over), self.local(*local), &body);
        }
        let args = self.operands(operands, machine, context);
        match (&expr.kind, &args[..]) {
            (ExprKind::Arithmetic(operation, ..), [a, b]) => match operation {
                Arithmetic::Add => quote!(#a + #b),
                Arithmetic::Subtract => quote!(#a - #b),
                Arithmetic::Multiply => quote!(#a * #b),
                Arithmetic::Divide => quote!(#a / #b),
                Arithmetic::Remainder => quote!(#a % #b),
                Arithmetic::Min => self.form(expr, ValueMacro::Min, &args),
                Arithmetic::Max => self.form(expr, ValueMacro::Max, &args),
            },
            (ExprKind::Negate(_), [a]) => quote!(-#a),
            (ExprKind::Abs(_), [a]) if machine.range().min < 0 => quote!(#machine::abs(#a)),
            (ExprKind::Abs(_), [a]) => quote!(#a),
            (ExprKind::Clamp(..), _) => self.form(expr, ValueMacro::Clamp, &args),
            _ => unreachable!("every operation on integers is listed"),
        }
    }
}
