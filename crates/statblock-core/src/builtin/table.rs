//! The list of built-ins. Of several with one name, a call takes the first that its arguments fit.

use statblock::math;

use super::Notation::{Function, Method, Operator};
use super::{Builtin, Rust, ranges};
use crate::model::{Chance, Dice, Float, FloatType, Rational, Rounding, Type, Value};
use crate::operate::{float, int, rational};

const F32: Type = Type::Float(FloatType::F32);
const F64: Type = Type::Float(FloatType::F64);

fn dice(value: &Value) -> Dice {
    let Value::Dice(dice) = value else { unreachable!("the checker found dice here") };
    *dice
}

fn text(value: &Value) -> &str {
    let Value::Str(text) = value else { unreachable!("the checker found text here") };
    text
}

fn whole(number: impl Into<i128>) -> Value {
    Value::Int(number.into())
}

fn real(number: impl Into<f64>) -> Value {
    Value::Float(Float::new(number.into()).expect("`statblock::math` gives no NaN"))
}

/// A way of rounding, for an exact number and for a float.
macro_rules! rounding {
    ($name:literal, $way:ident, $doc:literal, $ty:expr, $round:expr) => {
        Builtin {
            name: $name,
            form: Function,
            params: &[("x", $ty)],
            result: Type::INT,
            doc: $doc,
            rust: Rust::Round(Rounding::$way),
            range: |args| Ok(ranges::rounded(&args[0], Rounding::$way)),
            value: |args| whole($round(args[0], Rounding::$way)),
        }
    };
    ($name:literal, $way:ident, $doc:literal) => {
        [
            rounding!($name, $way, $doc, Type::Rational, |x, way| Rational::rounded(
                rational(x),
                way
            )),
            rounding!($name, $way, $doc, F64, |x, way| Rounding::float(way, float(x))),
        ]
    };
}

/// A function of `libm` that rises with its argument, for both kinds of float.
macro_rules! rising {
    ($name:literal, $doc:literal, $ty:expr, $rust:ty, $function:ident) => {
        Builtin {
            name: $name,
            form: Function,
            params: &[("x", $ty)],
            result: $ty,
            doc: $doc,
            rust: Rust::Libm(concat!("math::", stringify!($function))),
            range: |args| Ok(ranges::rising(&args[0], |x| math::$function(x as $rust).into())),
            value: |args| real(math::$function(float(args[0]) as $rust)),
        }
    };
    ($name:literal, $doc:literal, $single:ident, $double:ident) => {
        [rising!($name, $doc, F32, f32, $single), rising!($name, $doc, F64, f64, $double)]
    };
}

macro_rules! text_test {
    ($function:ident, $doc:literal) => {
        Builtin {
            name: stringify!($function),
            form: Method,
            params: &[("text", Type::Str), ("part", Type::Str)],
            result: Type::Bool,
            doc: $doc,
            rust: Rust::Const(concat!("math::", stringify!($function))),
            range: ranges::any,
            value: |args| Value::Bool(math::$function(text(args[0]), text(args[1]))),
        }
    };
}

static ROUND: [Builtin; 2] =
    rounding!("round", Nearest, "The nearest integer, with halves away from zero.");
static FLOOR: [Builtin; 2] = rounding!("floor", Down, "The greatest integer up to `x`.");
static CEIL: [Builtin; 2] = rounding!("ceil", Up, "The least integer from `x` up.");
static TRUNC: [Builtin; 2] = rounding!("trunc", TowardZero, "`x` without its fraction.");
static SQRT: [Builtin; 2] = rising!("sqrt", "The square root, as a float.", sqrt_f32, sqrt_f64);
static LN: [Builtin; 2] = rising!("ln", "The natural logarithm, as a float.", ln_f32, ln_f64);
static EXP: [Builtin; 2] = rising!("exp", "e to the power `x`, as a float.", exp_f32, exp_f64);

const POW_DOC: &str =
    "`x` to the power `n`: exact if `x` is and `n` is an integer, and else a float.";

static POW: [Builtin; 4] = [
    Builtin {
        name: "pow",
        form: Function,
        params: &[("x", Type::INT), ("n", Type::INT)],
        result: Type::INT,
        doc: POW_DOC,
        rust: Rust::Const("math::pow"),
        range: ranges::whole_power,
        value: |args| whole(math::pow(int(args[0]), int(args[1]))),
    },
    Builtin {
        name: "pow",
        form: Function,
        params: &[("x", Type::Rational), ("n", Type::INT)],
        result: Type::Rational,
        doc: POW_DOC,
        rust: Rust::Method("pow"),
        range: ranges::exact_power,
        value: |args| Value::Rational(rational(args[0]).pow(int(args[1]))),
    },
    Builtin {
        name: "pow",
        form: Function,
        params: &[("x", F32), ("n", F32)],
        result: F32,
        doc: POW_DOC,
        rust: Rust::Libm("math::pow_f32"),
        range: |args| Ok(ranges::real_power(args, FloatType::F32)),
        value: |args| real(math::pow_f32(float(args[0]) as f32, float(args[1]) as f32)),
    },
    Builtin {
        name: "pow",
        form: Function,
        params: &[("x", F64), ("n", F64)],
        result: F64,
        doc: POW_DOC,
        rust: Rust::Libm("math::pow_f64"),
        range: |args| Ok(ranges::real_power(args, FloatType::F64)),
        value: |args| real(math::pow_f64(float(args[0]), float(args[1]))),
    },
];

/// `ratio(a, b)`.
pub static RATIO: Builtin = Builtin {
    name: "ratio",
    form: Function,
    params: &[("a", Type::INT), ("b", Type::INT)],
    result: Type::Chance,
    doc: "The chance of `a` in `b`, held to 0..=1.",
    rust: Rust::Const("Chance::ratio"),
    range: ranges::any,
    value: |args| Value::Chance(Chance::ratio(int(args[0]), int(args[1]))),
};

static EXACT_RATIO: Builtin = Builtin {
    name: "ratio",
    form: Function,
    params: &[("a", Type::Rational), ("b", Type::Rational)],
    result: Type::Chance,
    doc: RATIO.doc,
    rust: Rust::Const("math::ratio"),
    range: ranges::any,
    value: |args| Value::Chance(math::ratio(rational(args[0]), rational(args[1]))),
};

/// `dice + n`.
pub static DICE_PLUS: Builtin = Builtin {
    name: "+",
    form: Operator,
    params: &[("dice", Type::Dice), ("n", Type::INT)],
    result: Type::Dice,
    doc: "The dice with `n` added to every roll.",
    rust: Rust::Const("math::dice_plus"),
    range: |args| Ok(ranges::shifted(&args[0], ranges::whole(&args[1]))),
    value: |args| Value::Dice(math::dice_plus(dice(args[0]), int(args[1]))),
};

/// `dice - n`.
pub static DICE_MINUS: Builtin = Builtin {
    name: "-",
    form: Operator,
    params: &[("dice", Type::Dice), ("n", Type::INT)],
    result: Type::Dice,
    doc: "The dice with `n` taken from every roll.",
    rust: Rust::Const("math::dice_minus"),
    range: |args| Ok(ranges::shifted(&args[0], -ranges::whole(&args[1]))),
    value: |args| Value::Dice(math::dice_minus(dice(args[0]), int(args[1]))),
};

static OF_DICE: [Builtin; 4] = [
    Builtin {
        name: "dice",
        form: Function,
        params: &[("count", Type::INT), ("sides", Type::INT)],
        result: Type::Dice,
        doc: "A dice value, not yet rolled.",
        rust: Rust::Const("math::dice"),
        range: ranges::made_dice,
        value: |args| Value::Dice(math::dice(int(args[0]), int(args[1]))),
    },
    Builtin {
        name: "min",
        form: Method,
        params: &[("dice", Type::Dice)],
        result: Type::INT,
        doc: "The lowest roll.",
        rust: Rust::Method("min"),
        range: ranges::some_roll,
        value: |args| whole(dice(args[0]).min()),
    },
    Builtin {
        name: "max",
        form: Method,
        params: &[("dice", Type::Dice)],
        result: Type::INT,
        doc: "The highest roll.",
        rust: Rust::Method("max"),
        range: ranges::some_roll,
        value: |args| whole(dice(args[0]).max()),
    },
    Builtin {
        name: "mean",
        form: Method,
        params: &[("dice", Type::Dice)],
        result: Type::Rational,
        doc: "The average roll.",
        rust: Rust::Method("exact_mean"),
        range: ranges::mean_roll,
        value: |args| Value::Rational(dice(args[0]).exact_mean()),
    },
];

static OF_TEXT: [Builtin; 4] = [
    Builtin {
        name: "len",
        form: Method,
        params: &[("text", Type::Str)],
        result: Type::INT,
        doc: "How many characters it has.",
        rust: Rust::Const("math::length"),
        range: ranges::length,
        value: |args| whole(math::length(text(args[0]))),
    },
    text_test!(contains, "Whether `part` is anywhere in it."),
    text_test!(starts_with, "Whether it starts with `part`."),
    text_test!(ends_with, "Whether it ends with `part`."),
];

/// Every built-in.
pub static ALL: std::sync::LazyLock<Vec<&'static Builtin>> = std::sync::LazyLock::new(|| {
    let groups: [&[Builtin]; 10] =
        [&ROUND, &FLOOR, &CEIL, &TRUNC, &POW, &SQRT, &LN, &EXP, &OF_DICE, &OF_TEXT];
    [&RATIO, &EXACT_RATIO, &DICE_PLUS, &DICE_MINUS]
        .into_iter()
        .chain(groups.into_iter().flatten())
        .collect()
});
