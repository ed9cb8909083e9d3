//! What generated rules use in place of the closures, iterators and trait methods that a
//! `const fn` can't call. Each macro evaluates its operands as its namesake in `core` does.

use core::cmp::Ordering;

/// `a.cmp(b)` for text.
pub const fn compare_text(a: &str, b: &str) -> Ordering {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, a_rest @ ..], [y, b_rest @ ..]) = (a, b) {
        if *x != *y {
            return crate::__compare!(*x, *y);
        }
        (a, b) = (a_rest, b_rest);
    }
    crate::__compare!(a.len(), b.len())
}

/// `a == b` for text.
#[inline]
pub const fn same_text(a: &str, b: &str) -> bool {
    a.len() == b.len() && compare_text(a, b).is_eq()
}

/// `list.get(position).copied()`, where the position may be negative.
#[inline]
pub const fn nth<T: Copy>(list: &[T], position: i64) -> Option<T> {
    if position >= 0 && (position as u64) < list.len() as u64 {
        Some(list[position as usize])
    } else {
        None
    }
}

/// Makes a slice of an array where nothing else would.
#[inline]
pub const fn slice<T>(list: &[T]) -> &[T] {
    list
}

/// At most the first `len` elements.
#[inline]
pub const fn truncate<T>(list: &[T], len: usize) -> &[T] {
    match list.split_at_checked(len) {
        Some((front, _)) => front,
        None => list,
    }
}

/// `a.cmp(&b)` for numbers.
#[doc(hidden)]
#[macro_export]
macro_rules! __compare {
    ($a:expr, $b:expr) => {
        match ($a, $b) {
            (a, b) if a < b => ::core::cmp::Ordering::Less,
            (a, b) if a > b => ::core::cmp::Ordering::Greater,
            _ => ::core::cmp::Ordering::Equal,
        }
    };
}

/// The lesser of two numbers; the second, if the first is NaN.
#[doc(hidden)]
#[macro_export]
macro_rules! min {
    ($a:expr, $b:expr $(,)?) => {{
        let (a, b) = ($a, $b);
        if a < b { a } else { b }
    }};
}

/// The greater of two numbers; the second, if the first is NaN.
#[doc(hidden)]
#[macro_export]
macro_rules! max {
    ($a:expr, $b:expr $(,)?) => {{
        let (a, b) = ($a, $b);
        if a > b { a } else { b }
    }};
}

/// `min(max(x, low), high)`.
#[doc(hidden)]
#[macro_export]
macro_rules! clamp {
    ($x:expr, $low:expr, $high:expr $(,)?) => {{
        let (x, low, high) = ($x, $low, $high);
        $crate::min!($crate::max!(x, low), high)
    }};
}

/// `option.unwrap_or_else(|| fallback)`.
#[doc(hidden)]
#[macro_export]
macro_rules! unwrap_or {
    ($option:expr, $fallback:expr $(,)?) => {
        match $option {
            Some(value) => value,
            None => $fallback,
        }
    };
}

/// `option.or_else(|| fallback)`.
#[doc(hidden)]
#[macro_export]
macro_rules! or {
    ($option:expr, $fallback:expr $(,)?) => {
        match $option {
            Some(value) => Some(value),
            None => $fallback,
        }
    };
}

/// `option.and_then(|value| then)`.
#[doc(hidden)]
#[macro_export]
macro_rules! and_then {
    ($option:expr, |$value:ident| $then:expr $(,)?) => {
        match $option {
            Some($value) => $then,
            None => None,
        }
    };
}

/// A `for` loop over a slice.
#[doc(hidden)]
#[macro_export]
macro_rules! const_for {
    ($slice:expr, |$element:ident| $body:expr $(,)?) => {
        // As the subject of a `match`, a temporary list lives through the loop.
        match $slice {
            mut rest => {
                while let [first, later @ ..] = rest {
                    let $element = *first;
                    rest = later;
                    $body;
                }
            }
        }
    };
}

/// `slice.iter().any(|element| test)`.
#[doc(hidden)]
#[macro_export]
macro_rules! any {
    ($slice:expr, |$element:ident| $test:expr $(,)?) => {
        'any: {
            $crate::const_for!($slice, |$element| if $test {
                break 'any true;
            });
            false
        }
    };
}

/// `slice.iter().all(|element| test)`.
#[doc(hidden)]
#[macro_export]
macro_rules! all {
    ($slice:expr, |$element:ident| $test:expr $(,)?) => {
        !$crate::any!($slice, |$element| !$test)
    };
}

/// `slice.iter().filter(|element| test).count()`.
#[doc(hidden)]
#[macro_export]
macro_rules! count {
    ($slice:expr, |$element:ident| $test:expr $(,)?) => {
        $crate::sum!($slice, |$element| if $test { 1usize } else { 0 })
    };
}

/// `slice.iter().map(|element| amount).sum()`.
#[doc(hidden)]
#[macro_export]
macro_rules! sum {
    ($slice:expr, |$element:ident| $amount:expr $(,)?) => {{
        let mut sum = 0;
        $crate::const_for!($slice, |$element| sum += $amount);
        sum
    }};
}
