//! Odds by every method.

mod checks;
mod estimates;
mod exact;
mod numeric;
mod quantities;

use statblock_core::model::Pack;
use statblock_core::odds::{Distribution, Evaluator, Figure, Method};

use crate::support::{clean, compile_text, repository};

fn pack(toml: &str) -> Pack {
    clean(compile_text(toml))
}

/// The sample of that name, with `more` in a second file.
fn arena_with(more: &str) -> statblock_core::Analysis {
    let text = std::fs::read_to_string(repository("samples/arena/pack.toml")).unwrap();
    let files = [("pack.toml", &*text), ("content.toml", more)];
    statblock_core::Analysis::new(statblock_core::load::Input::in_memory(&files))
}

fn numeric(pack: &Pack, expr: &str) -> Distribution {
    let mut evaluator = Evaluator::new(pack);
    evaluator.prefer_numeric();
    evaluator.query(&pack.query(expr).unwrap()).unwrap()
}

/// Asserts that numeric odds have the same outcomes as the `exact` ones, each to nine digits.
#[track_caller]
fn assert_numeric_agrees(pack: &Pack, expr: &str, exact: &Distribution) {
    let found = numeric(pack, expr);
    assert_eq!(found.method(), Method::Numeric);
    assert_eq!(found.outcomes().len(), exact.outcomes().len(), "{expr}");
    // Comparing long fractions is slow, so a long distribution is sampled.
    let pairs = found.outcomes().iter().zip(exact.outcomes());
    for (found_one, exact_one) in pairs.step_by(1 + exact.outcomes().len() / 20) {
        assert_eq!(found_one.0, exact_one.0, "{expr}");
        assert_close(&found.figure(&found_one.1), &exact.figure(&exact_one.1), expr);
    }
    if let Some(mean) = exact.mean_figure() {
        assert_close(&found.mean_figure().unwrap(), &mean, expr);
    }
}

#[track_caller]
fn assert_close(found: &Figure, wanted: &Figure, expr: &str) {
    assert!(!found.differs_from(wanted), "{expr}: {} for {}", found.digits(), wanted.digits());
}
