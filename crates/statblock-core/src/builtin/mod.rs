//! The built-in functions and methods. Each has its type, range, value and Rust in one place.
//!
//! To add one, write a `const fn` in `statblock::math` and list it in `table.rs`. The checker, the
//! prover, the three executions, the printer and the editor's completion all read that list.
//! Operators and whatever draws, binds a name or takes any type are [`ExprKind`](crate::model::ExprKind)s.

pub(crate) mod ranges;
mod table;

use std::fmt;

pub use table::{ALL, DICE_MINUS, DICE_PLUS, RATIO};

use crate::model::{Expr, Extent, Fold, Model, Type, Value};

/// A pure function of values of fixed types. Several may have one name.
pub struct Builtin {
    /// Its name, or the sign of an operator.
    pub name: &'static str,
    /// How it is written.
    pub form: Notation,
    /// The names and types of its parameters. Any integer serves for [`Type::INT`].
    pub params: &'static [(&'static str, Type)],
    /// The type of its result.
    pub result: Type,
    /// What it gives, in a sentence.
    pub doc: &'static str,
    /// What generated code calls. Integers go in as `i128`, and come out as `i64`.
    pub rust: Rust,
    /// What its result may be, given proved arguments.
    pub(crate) range: fn(&[Expr]) -> Result<Extent, Unproved>,
    pub(crate) value: fn(&[&Value]) -> Value,
}

/// How a [`Builtin`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `name(a, b)`.
    Function,
    /// `a.name(b)`.
    Method,
    /// `a + b`.
    Operator,
}

/// The Rust of a [`Builtin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rust {
    /// A `const fn`, by its path in the crate `statblock`.
    Const(&'static str),
    /// A function there that needs the feature `libm`.
    Libm(&'static str),
    /// A `const` method of the first argument, which gives an integer as `i32`.
    Method(&'static str),
    /// A way of rounding the argument.
    Round(crate::model::Rounding),
}

/// Why a call can't be proved.
pub(crate) enum Unproved {
    /// The result may be past what its type holds.
    Overflow,
    /// The argument at this position may be zero.
    Zero(usize),
    /// An integer's exponent may be negative.
    NegativeExponent,
}

impl Builtin {
    /// Whether a rule that uses it is no `const fn`.
    pub fn needs_libm(&self) -> bool {
        matches!(self.rust, Rust::Libm(_))
    }

    /// Its name and parameters, like `pow(x, n)`; for a method, without the first.
    pub fn usage(&self) -> String {
        let names =
            self.params.iter().map(|(name, _)| *name).skip((self.form == Notation::Method).into());
        format!("{}({})", self.name, names.collect::<Vec<_>>().join(", "))
    }
}

impl PartialEq for Builtin {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.params) == (other.name, other.params)
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.usage())
    }
}

/// A function or method, as an editor offers it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Its name.
    pub name: &'static str,
    /// How it is called, like `clamp(x, lo, hi)`.
    pub usage: String,
    /// What it gives.
    pub doc: &'static str,
}

fn offer(usage: &'static str, doc: &'static str) -> Offer {
    Offer { name: usage.split('(').next().unwrap_or(usage), usage: usage.to_owned(), doc }
}

fn listed(is_wanted: impl Fn(&Builtin) -> bool) -> Vec<Offer> {
    let found = ALL.iter().filter(|row| is_wanted(row));
    let mut offers: Vec<Offer> =
        found.map(|row| Offer { name: row.name, usage: row.usage(), doc: row.doc }).collect();
    offers.dedup_by_key(|offer| offer.name);
    offers
}

/// Every function that an expression may call, besides the pack's rules.
pub fn functions() -> &'static [Offer] {
    static FUNCTIONS: std::sync::LazyLock<Vec<Offer>> = std::sync::LazyLock::new(list_functions);
    &FUNCTIONS
}

fn list_functions() -> Vec<Offer> {
    let mut all = vec![
        offer("min(a, b)", "The lesser of two numbers."),
        offer("max(a, b)", "The greater of two numbers."),
        offer("abs(x)", "The distance from zero."),
        offer("clamp(x, lo, hi)", "`min(max(x, lo), hi)`."),
        offer("d(sides)", "A roll of one die."),
        offer("d(count, sides)", "A roll of several dice."),
        offer("roll(dice)", "A roll of a dice value."),
        offer("chance(c)", "Whether a chance comes up."),
        offer("chance(a, b)", "Whether a chance of `a` in `b` comes up."),
        offer(
            "odds(condition)",
            "The chance that a random condition holds. Not in generated code.",
        ),
        offer("mean(number)", "The average of a random number. Not in generated code."),
    ];
    all.extend(listed(|row| row.form == Notation::Function));
    all
}

/// The methods of a value of type `ty`.
pub fn methods(ty: &Type) -> Vec<Offer> {
    let ty = if ty.is_string() { &Type::Str } else { ty };
    let mut all = listed(|row| row.form == Notation::Method && row.params[0].1 == *ty.required());
    if ty.is_option() {
        all.push(offer("or(x)", "What the option holds, or else `x`."));
    }
    let closure = |(_, name, doc): (Fold, &'static str, &'static str)| Offer {
        name,
        usage: format!("{name}(|x| …)"),
        doc,
    };
    let of_entries = matches!(ty.required().element().unwrap_or(ty.required()), Type::Entry(_));
    all.extend(of_entries.then(|| closure(Fold::ALL[Fold::Reach as usize])));
    if let Type::List(_) | Type::Set(_) | Type::Map(..) | Type::Array(..) = ty.required() {
        all.push(offer("has(x)", "Whether it has this element or key."));
        all.push(offer("len()", "How many elements it has."));
        if !matches!(ty.required(), Type::Set(_)) {
            all.push(offer("get(x)", "The value at a key, or at a position from 0, as an option."));
        }
        all.extend(Fold::ALL.into_iter().filter(|(fold, ..)| *fold != Fold::Reach).map(closure));
    }
    all
}

impl Model {
    /// Whether values of a type can be compared with `<`.
    pub fn has_order(&self, ty: &Type) -> bool {
        ty.is_number() || *ty == Type::Char || matches!(ty, Type::Enum(id) if self[*id].is_plain())
    }
}
