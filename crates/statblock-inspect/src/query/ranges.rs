//! Fitting many outcomes on a screen.

use statblock_core::model::{Pack, Type, Value};
use statblock_core::odds::Fraction;
use statblock_core::print::Printer;

use super::cell::{distance, size};

/// The lines that text has room for. Of more values, numbers are put in ranges and the rest cut.
pub const MOST_LINES: usize = 40;

/// The ranges that many numbers are put in.
const RANGES: f64 = 20.0;

/// The numbers at either end that have less odds than this together don't widen the ranges.
const TAIL: f64 = 1e-6;

/// What each line stands for, and the odds of its outcomes. They come in the order of listing.
pub fn lines<'a>(
    pack: &Pack,
    ty: &Type,
    outcomes: &[(&Value, &'a Fraction)],
) -> Vec<(String, Vec<&'a Fraction>)> {
    let name = |value: &Value| Printer::new(pack).value(value, ty).to_string();
    let odds = |run: &[(&Value, &'a Fraction)]| run.iter().map(|(_, odds)| *odds).collect();
    if outcomes.len() > MOST_LINES
        && let Some(least) = past_tail(&mut outcomes.iter())
        && let Some(most) = past_tail(&mut outcomes.iter().rev())
        && let Some(span) = distance(least, most)
    {
        let width = match ty.required() {
            Type::Int(_) => (span / RANGES).floor() + 1.0,
            _ => span / (RANGES - 0.5),
        };
        let range = |value: &Value| {
            let last = (span / width).floor();
            distance(least, value).map(|far| (far / width).floor().max(-1.0).min(last + 1.0))
        };
        let runs = outcomes.chunk_by(|a, b| range(a.0) == range(b.0)).map(|run| match run {
            [(first, _), .., (last, _)] => {
                (format!("{} to {}", name(first), name(last)), odds(run))
            }
            _ => (name(run[0].0), odds(run)),
        });
        return runs.collect();
    }
    let mut outcomes = outcomes.to_vec();
    if outcomes.len() > MOST_LINES {
        outcomes.sort_by(|a, b| b.1.cmp(a.1));
    }
    let (shown, rest) = outcomes.split_at(outcomes.len().min(MOST_LINES));
    let rest = (!rest.is_empty()).then(|| (format!("({} more)", rest.len()), odds(rest)));
    shown.iter().map(|(value, odds)| (name(value), vec![*odds])).chain(rest).collect()
}

/// The first finite number that is not in the tail.
fn past_tail<'v>(outcomes: &mut dyn Iterator<Item = &(&'v Value, &Fraction)>) -> Option<&'v Value> {
    let mut passed = 0.0;
    for (value, odds) in outcomes.filter(|(value, _)| size(value).is_some_and(f64::is_finite)) {
        passed += odds.to_f64();
        if passed >= TAIL {
            return Some(value);
        }
    }
    None
}
