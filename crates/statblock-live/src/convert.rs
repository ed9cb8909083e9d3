//! Between the compiler's values and generated types.
//!
//! Generated types point at `'static` text and lists, so what is lifted is interned: equal values
//! share one copy, and a reload keeps only what is new.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt::Debug;
use std::sync::Arc;

use statblock::__private::intern;
use statblock::{Chance, Dice, List, Rational};
use statblock_core::model::{Float, Value};

use crate::numbers::{Numbers, RawId};

/// The turning of arguments into the values of some content.
#[derive(Debug)]
pub struct Lowering<'a> {
    pub(crate) numbers: &'a Numbers,
    /// The ids that were met and that the content lacks. The table's first entry stands in for each.
    pub(crate) missed: RefCell<Vec<RawId>>,
    /// Whether an id was met that is not compiled in, or whose entry has another key now.
    pub(crate) has_met_new_key: Cell<bool>,
}

impl Numbers {
    fn lowering(&self) -> Lowering<'_> {
        Lowering { numbers: self, missed: RefCell::default(), has_met_new_key: Cell::new(false) }
    }

    /// The values of `args`, and whether this content has every entry that they name.
    pub(crate) fn lower(&self, args: &[&dyn Lower]) -> (Vec<Value>, bool) {
        let mut lowering = self.lowering();
        let values = args.iter().map(|arg| arg.lower(&lowering)).collect();
        (values, lowering.missed.get_mut().is_empty())
    }

    /// The position of the entry that `id` stands for, if this content has it.
    pub(crate) fn entry_of(&self, id: &dyn Lower) -> Option<usize> {
        let lowering = self.lowering();
        let Value::Entry(position) = id.lower(&lowering) else { return None };
        lowering.missed.into_inner().is_empty().then_some(position)
    }

    /// Gives `take` the values of `args` and the ids among them that this content lacks. It doesn't
    /// allocate for a few arguments.
    #[inline]
    pub(crate) fn lend_lowered(&self, args: &[&dyn Lower], take: impl FnOnce(&[Value], &[RawId])) {
        let lowering = self.lowering();
        let lower = |arg: &&dyn Lower| arg.lower(&lowering);
        let values: &[Value] = match args {
            [a] => &[lower(a)],
            [a, b] => &[lower(a), lower(b)],
            [a, b, c] => &[lower(a), lower(b), lower(c)],
            _ => &Vec::from_iter(args.iter().map(lower)),
        };
        take(values, &lowering.missed.borrow());
    }

    /// Whether this content and the compiled one have each entry that the `args` at
    /// these `positions` name, under one key.
    pub(crate) fn shares_with_compiled(&self, args: &[&dyn Lower], positions: &[usize]) -> bool {
        let lowering = self.lowering();
        positions.iter().for_each(|&position| drop(args[position].lower(&lowering)));
        lowering.missed.into_inner().is_empty() && !lowering.has_met_new_key.get()
    }
}

/// A type that a game can pass to a rule.
pub trait Lower {
    /// The value that it is.
    fn lower(&self, to: &Lowering<'_>) -> Value;
}

/// A type that content can give a game.
pub trait Lift: Copy + Debug + PartialEq + Send + Sync + 'static {
    /// The Rust form of a value of this type.
    fn lift(value: &Value, from: &Numbers) -> Self;
}

/// A constant in the game's own types.
pub type Lifted = Box<dyn Any + Send + Sync>;

fn mismatch(value: &Value) -> ! {
    unreachable!("the content was admitted, so {value:?} has the game's type")
}

macro_rules! scalars {
    ($($ty:ty: $variant:ident, |$rust:ident| $lower:expr, |$held:ident| $lift:expr;)*) => {$(
        impl Lower for $ty {
            fn lower(&self, _: &Lowering<'_>) -> Value {
                let $rust = *self;
                Value::$variant($lower)
            }
        }

        impl Lift for $ty {
            #[inline]
            fn lift(value: &Value, _: &Numbers) -> Self {
                let &Value::$variant($held) = value else { mismatch(value) };
                $lift
            }
        }
    )*};
}

macro_rules! integers {
    ($($ty:ty)*) => { scalars! { $($ty: Int, |int| int.into(), |int| int as $ty;)* } };
}

integers!(u8 u16 u32 u64 i8 i16 i32 i64);

scalars! {
    bool: Bool, |value| value, |value| value;
    char: Char, |value| value, |value| value;
    Dice: Dice, |value| value, |value| value;
    Chance: Chance, |value| value, |value| value;
    Rational: Rational, |value| value, |value| value;
    f32: Float, |float| real(float.into()), |float| float.get() as f32;
    f64: Float, |float| real(float), |float| float.get();
}

/// As everywhere in the language, what would be NaN is 0.
fn real(number: f64) -> Float {
    Float::new(if number.is_nan() { 0.0 } else { number }).expect("it is not NaN")
}

impl Lower for &str {
    fn lower(&self, _: &Lowering<'_>) -> Value {
        Value::Str(Arc::from(*self))
    }
}

impl Lift for &'static str {
    fn lift(value: &Value, _: &Numbers) -> Self {
        let Value::Str(text) = value else { mismatch(value) };
        intern::<Arc<str>>(text)
    }
}

impl<T: Lower> Lower for Option<T> {
    fn lower(&self, to: &Lowering<'_>) -> Value {
        self.as_ref().map_or(Value::None, |content| content.lower(to))
    }
}

impl<T: Lift> Lift for Option<T> {
    fn lift(value: &Value, from: &Numbers) -> Self {
        (!matches!(value, Value::None)).then(|| T::lift(value, from))
    }
}

impl<T: Lower> Lower for &[T] {
    fn lower(&self, to: &Lowering<'_>) -> Value {
        Value::List(self.iter().map(|element| element.lower(to)).collect())
    }
}

impl<T: Lift> Lift for &'static [T] {
    fn lift(value: &Value, from: &Numbers) -> Self {
        lasting(value.elements().iter().map(|element| T::lift(element, from)).collect())
    }
}

impl<T: Lift, const N: usize> Lift for List<T, N> {
    fn lift(value: &Value, from: &Numbers) -> Self {
        let mut list = Self::new();
        value.elements().iter().for_each(|element| _ = list.push(T::lift(element, from)));
        list
    }
}

macro_rules! maps {
    ($($map:ident)*) => {$(
        impl<V: Lower + Copy> Lower for statblock::$map<V> {
            fn lower(&self, to: &Lowering<'_>) -> Value {
                lower_pairs(self.as_slice(), to)
            }
        }

        impl<V: Lift> Lift for statblock::$map<V> {
            fn lift(value: &Value, from: &Numbers) -> Self {
                Self::of(lift_pairs(value, from))
            }
        }
    )*};
}

maps!(StrMap U8Map U16Map U32Map U64Map I8Map I16Map I32Map I64Map);

macro_rules! tuples {
    ($($($part:ident $at:tt)*;)*) => {$(
        impl<$($part: Lower),*> Lower for ($($part,)*) {
            fn lower(&self, to: &Lowering<'_>) -> Value {
                Value::Struct([$(self.$at.lower(to)),*].into())
            }
        }

        impl<$($part: Lift),*> Lift for ($($part,)*) {
            fn lift(value: &Value, from: &Numbers) -> Self {
                let parts = parts(value);
                ($($part::lift(&parts[$at], from),)*)
            }
        }
    )*};
}

tuples! {
    T0 0 T1 1;
    T0 0 T1 1 T2 2;
    T0 0 T1 1 T2 2 T3 3;
    T0 0 T1 1 T2 2 T3 3 T4 4;
    T0 0 T1 1 T2 2 T3 3 T4 4 T5 5;
    T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6;
    T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7;
    T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8;
    T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8 T9 9;
    T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8 T9 9 T10 10;
    T0 0 T1 1 T2 2 T3 3 T4 4 T5 5 T6 6 T7 7 T8 8 T9 9 T10 10 T11 11;
}

impl<T: Lower, const N: usize> Lower for [T; N] {
    fn lower(&self, to: &Lowering<'_>) -> Value {
        Value::Struct(self.iter().map(|element| element.lower(to)).collect())
    }
}

impl<T: Lift, const N: usize> Lift for [T; N] {
    fn lift(value: &Value, from: &Numbers) -> Self {
        std::array::from_fn(|at| T::lift(&parts(value)[at], from))
    }
}

impl<T: Lower> Lower for &T {
    fn lower(&self, to: &Lowering<'_>) -> Value {
        T::lower(self, to)
    }
}

impl<T: Lift> Lift for &'static T {
    fn lift(value: &Value, from: &Numbers) -> Self {
        intern(&T::lift(value, from))
    }
}

/// The one copy of a list.
pub(crate) fn lasting<T: Clone + Debug + PartialEq + Send + Sync + 'static>(
    list: Vec<T>,
) -> &'static [T] {
    if list.is_empty() { &[] } else { intern(&list).as_slice() }
}

/// The fields of a struct, or the parts of a tuple or array.
pub fn parts(value: &Value) -> &[Value] {
    let Value::Struct(parts) = value else { mismatch(value) };
    parts
}

/// The value of a set.
pub fn lower_set<T: Lower>(members: impl Iterator<Item = T>, to: &Lowering<'_>) -> Value {
    let mut members: Vec<Value> = members.map(|member| member.lower(to)).collect();
    // Two ids stand for one entry if a running game has renamed it.
    members.sort();
    members.dedup();
    Value::Set(members.into())
}

/// The value of a map.
pub fn lower_pairs<K: Lower, V: Lower>(pairs: &[(K, V)], to: &Lowering<'_>) -> Value {
    let mut pairs: Vec<_> =
        pairs.iter().map(|(key, value)| (key.lower(to), value.lower(to))).collect();
    pairs.sort();
    pairs.dedup_by(|a, b| a.0 == b.0);
    Value::Map(pairs.into())
}

/// The pairs of a map.
pub fn lift_pairs<K: Lift, V: Lift>(value: &Value, from: &Numbers) -> &'static [(K, V)] {
    let Value::Map(pairs) = value else { mismatch(value) };
    lasting(pairs.iter().map(|(key, value)| (K::lift(key, from), V::lift(value, from))).collect())
}
