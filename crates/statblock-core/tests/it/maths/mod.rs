//! Exact numbers, floats, narrowing, rounds, picks and collections, against values worked out apart.

mod collections;
mod draws;
mod narrowing;
mod numbers;
mod odds;
mod words;

use statblock_core::interpret::Interpreter;
use statblock_core::model::Pack;
use statblock_core::odds::Evaluator;

use crate::support::{clean, compile_text};

fn pack(toml: &str) -> Pack {
    clean(compile_text(toml))
}

/// Asserts the value of each expression, in the interpreter and as exact odds.
#[track_caller]
fn assert_values(pack: &Pack, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let query = pack.query(text).unwrap_or_else(|faults| panic!("{faults}"));
        let mut no_draws = statblock::from_fn(|_| panic!("`{text}` draws"));
        let value = Interpreter::new(pack).query(&query, &[], &mut no_draws);
        assert_eq!(pack.value_text(&value, &query.expr.ty), *expected, "{text}");
        assert_eq!(Evaluator::new(pack).query(&query).unwrap().certain(), Some(&value), "{text}");
    }
}
