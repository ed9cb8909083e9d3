//! Typed expressions.

use super::{ConstId, Extent, Hold, LocalId, Pattern, RuleId, Type, Value};
use crate::builtin::Builtin;
use crate::source::Span;

/// An expression. Its operands are evaluated once each, from left to right, unless stated.
///
/// Wherever a place has a type (an argument, field, payload, element, branch or result), the
/// expression there has exactly that type: conversions are nodes. Lists of one type may still
/// differ in [`Storage`](super::Storage), and the wider extent says what they become. Operands of
/// arithmetic, comparisons and the built-in functions may be of any integer types; a computed
/// integer has [`Type::INT`] and is proved to fit it.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it computes.
    pub kind: ExprKind,
    /// Its type.
    pub ty: Type,
    /// Its possible values, filled in by the prover.
    pub extent: Extent,
    /// Where it is written.
    pub span: Span,
}

/// The forms of expression.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A value. Lists, sets, maps, structs and payloads of constant parts are folded into one,
    /// except that a struct or payload keeps the constants that it names.
    Literal(Value),
    /// A declared constant.
    Const(ConstId),
    /// A parameter or binding.
    Local(LocalId),
    /// A field, by position, of a struct, an entry or a tuple.
    Field(Box<Expr>, usize),
    /// A call of a rule.
    Call(RuleId, Vec<Expr>),
    /// An inline list.
    List(Vec<Expr>),
    /// A struct's fields, defaults included, in declared order; or the parts of a tuple or array.
    Struct(Vec<Expr>),
    /// An enum value, by position, with its payload.
    Variant(usize, Box<Expr>),
    /// A present option.
    Some(Box<Expr>),
    /// A number as another type that it fits, as the nearest float, or held to `0..=1` as a chance.
    /// Also an array as a list, and in a formula a list as a set.
    Convert(Box<Expr>),
    /// `none` if `option` is absent, and else `then`, an option, with `local` bound to the content.
    AndThen {
        /// The option.
        option: Box<Expr>,
        /// The name of its content, which the author didn't write.
        local: LocalId,
        /// The result when it is present.
        then: Box<Expr>,
    },
    /// `then`, with `local` bound to `value`.
    Let {
        /// What is evaluated first.
        value: Box<Expr>,
        /// Its name, which the author didn't write.
        local: LocalId,
        /// The result.
        then: Box<Expr>,
    },
    /// `let pattern = subject`: whether the pattern fits, in which case its names are bound. It stands
    /// only as the condition of an `if` or a `when`, alone or joined by `&&`.
    Is(Box<Expr>, Pattern),
    /// `option.or(fallback)`. The fallback has the result's type, which may be the option's own,
    /// and is evaluated only if the option is absent.
    Or(Box<Expr>, Box<Expr>),
    /// `if`, which evaluates one branch.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// `!`.
    Not(Box<Expr>),
    /// `&&` or `||`, which evaluates the right side only if it must.
    Logic(Logic, Box<Expr>, Box<Expr>),
    /// A comparison of two integers, or of two values of one type. Any type has
    /// equality; integers, floats, characters, chances and plain enums have an order.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    /// Arithmetic on two integers, two rationals or two floats of one type.
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    /// Unary `-`.
    Negate(Box<Expr>),
    /// `abs`.
    Abs(Box<Expr>),
    /// `clamp(x, lo, hi)`, which is `min(max(x, lo), hi)`. One that the prover adds around part of
    /// an argument has its operand's span and type.
    Clamp(Box<Expr>, Box<Expr>, Box<Expr>),
    /// At most the first so many elements of a list in an argument. The prover adds it.
    Truncate(Box<Expr>, usize),
    /// An argument, or a part of one, within its bounds. The prover adds it where that is used whole.
    Hold(Box<Expr>, Hold),
    /// `f'…'`: the text of each operand, joined. No generated code has it.
    Format(Vec<Expr>),
    /// `odds(condition)`, as a chance. It draws nothing, and no generated code has it.
    Odds(Box<Expr>),
    /// `mean(number)`, as a rational. It draws nothing, and no generated code has it.
    Mean(Box<Expr>),
    /// Whether a list or set has an element, or a map a key. The second operand has the type of
    /// those, unless both are integers.
    Has(Box<Expr>, Box<Expr>),
    /// The size of a list, set or map.
    Len(Box<Expr>),
    /// A map's value for a key, or a list's element at an integer from 0, as an option.
    Get(Box<Expr>, Box<Expr>),
    /// A closure run over a list or set in order. `any` and `all` stop at the first answer.
    Fold {
        /// How the closure's results combine.
        fold: Fold,
        /// The list or set.
        over: Box<Expr>,
        /// The closure's parameter.
        local: LocalId,
        /// The closure's result.
        body: Box<Expr>,
    },
    /// A built-in function or method.
    Apply(&'static Builtin, Vec<Expr>),
    /// A list of every entry of a table or value of a plain enum, as its type tells. In a check, also
    /// of every value that the pack has of a struct, or of an enum with payloads.
    All,
    /// `low..=high`, as a list of integers.
    Range(Box<Expr>, Box<Expr>),
    /// A map as a list of tuples, each a key and its value.
    Pairs(Box<Expr>),
    /// A roll of a dice value.
    Roll(Box<Expr>),
    /// `d(count, sides)`, which is 0 if either is below 1. `2d6` as a number is this too.
    Dice(Box<Expr>, Box<Expr>),
    /// Whether a chance comes up.
    Chance(Box<Expr>),
}

/// An operation on two numbers. On integers, `Divide` and `Remainder` round toward zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

/// A comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// An operation on two truth values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Logic {
    And,
    Or,
}

/// A method that takes a closure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Fold {
    Any,
    All,
    Count,
    Sum,
    Filter,
    Map,
    Min,
    Max,
    /// The closure gives a list.
    FlatMap,
    /// The closure gives a key that has an order.
    Sorted,
    /// It goes over a list of entries to start from, and the closure gives a list of entries. No
    /// generated code has it.
    Reach,
}

impl Fold {
    /// Each one, with its name and what it gives.
    pub const ALL: [(Self, &'static str, &'static str); 11] = [
        (Self::Any, "any", "Whether the condition holds for some element."),
        (Self::All, "all", "Whether the condition holds for every element."),
        (Self::Count, "count", "For how many elements the condition holds."),
        (Self::Sum, "sum", "The sum of the results."),
        (Self::Filter, "filter", "A list of the elements for which the condition holds."),
        (Self::Map, "map", "A list of the results."),
        (Self::Min, "min", "The least result, or `none` if there are no elements."),
        (Self::Max, "max", "The greatest result, or `none` if there are no elements."),
        (Self::FlatMap, "flat_map", "A list of all that the results hold."),
        (
            Self::Sorted,
            "sorted",
            "A list of the elements, by rising result. Equal ones keep their order.",
        ),
        (Self::Reach, "reach", "Every entry that one or more steps lead to, in order of key."),
    ];

    /// The name of the method.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// The operands of a shared or a mutable [`ExprKind`].
macro_rules! operands {
    ($kind:expr) => {{
        use ExprKind::*;
        match $kind {
            Literal(_) | Const(_) | Local(_) | All => Vec::new(),
            Call(_, parts) | Apply(_, parts) | List(parts) | Struct(parts) | Format(parts) => {
                parts.into_iter().collect::<Vec<_>>()
            }
            Field(a, _)
            | Variant(_, a)
            | Some(a)
            | Convert(a)
            | Not(a)
            | Negate(a)
            | Abs(a)
            | Truncate(a, _)
            | Hold(a, _)
            | Is(a, _)
            | Odds(a)
            | Mean(a)
            | Len(a)
            | Pairs(a)
            | Roll(a)
            | Chance(a) => vec![a],
            AndThen { option: a, then: b, .. }
            | Let { value: a, then: b, .. }
            | Fold { over: a, body: b, .. }
            | Or(a, b)
            | Logic(_, a, b)
            | Compare(_, a, b)
            | Arithmetic(_, a, b)
            | Has(a, b)
            | Get(a, b)
            | Range(a, b)
            | Dice(a, b) => vec![a, b],
            If(a, b, c) | Clamp(a, b, c) => vec![a, b, c],
        }
    }};
}

impl Expr {
    /// An expression whose extent is not yet known.
    pub fn new(kind: ExprKind, ty: Type, span: Span) -> Self {
        Self { kind, ty, extent: Extent::Never, span }
    }

    /// The operands, in order.
    pub fn operands(&self) -> Vec<&Self> {
        operands!(&self.kind)
    }

    /// The operands, in order, to change.
    pub fn operands_mut(&mut self) -> Vec<&mut Self> {
        operands!(&mut self.kind)
    }

    /// Visits this expression and all inside it, parents first.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        for operand in self.operands() {
            operand.walk(visit);
        }
    }

    /// As [`walk`](Self::walk), but it stays out of `odds(…)` and `mean(…)`, where nothing is drawn.
    pub fn walk_drawn<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        if !matches!(self.kind, ExprKind::Odds(_) | ExprKind::Mean(_)) {
            self.operands().into_iter().for_each(|operand| operand.walk_drawn(visit));
        }
    }

    /// The names that a condition binds with `let`, in order.
    pub fn bound(&self) -> Vec<LocalId> {
        match &self.kind {
            ExprKind::Is(_, pattern) => pattern.bound(),
            ExprKind::Logic(Logic::And, a, b) => [a.bound(), b.bound()].concat(),
            _ => Vec::new(),
        }
    }

    /// Whether its Rust can stand in a `const fn`: it neither draws nor needs `libm`.
    pub fn is_const(&self, pack: &super::Model) -> bool {
        match self.kind {
            _ if self.kind.draws() => false,
            ExprKind::Apply(builtin, _) if builtin.needs_libm() => false,
            ExprKind::Call(rule, _) if !pack[rule].is_const => false,
            _ => self.operands().into_iter().all(|operand| operand.is_const(pack)),
        }
    }

    /// Whether evaluating it may draw from the roller.
    pub fn is_random(&self, pack: &super::Model) -> bool {
        match self.kind {
            _ if self.kind.draws() => true,
            ExprKind::Odds(_) | ExprKind::Mean(_) => false,
            ExprKind::Call(rule, _) if pack[rule].random => true,
            _ => self.operands().into_iter().any(|operand| operand.is_random(pack)),
        }
    }
}

impl ExprKind {
    /// Whether this step itself draws from the roller, whatever its operands and callees do.
    pub fn draws(&self) -> bool {
        matches!(self, Self::Roll(_) | Self::Dice(..) | Self::Chance(_))
    }
}
