//! The weights and chances of a `one_of`.

use num_integer::gcd;

use super::Prover;
use super::bodies::{ONCE, results};
use crate::builtin::ranges::{exact, whole as range};
use crate::diagnostic::Code;
use crate::model::{Chance, Each, Extent, IntType, Interval, Rational, Row, Type};
use crate::source::Span;

impl Prover<'_> {
    pub fn one_of(
        &mut self,
        rows: &[Row],
        counts: Vec<Interval>,
        scale: u64,
        returns: &Type,
        span: Span,
    ) -> Option<Extent> {
        let (mut total, mut sound) = (Interval::point(0), Some(()));
        for (row, count) in rows.iter().zip(counts) {
            let conditions = [
                (row.from.as_ref().and_then(Each::expr), "from"),
                (row.when.as_ref(), "when"),
                (row.weight.as_ref(), "weight"),
            ];
            for (expr, key) in conditions {
                sound = expr
                    .map_or(Some(()), |expr| {
                        self.not_random(expr, &format!("a `{key}` in `one_of`"))
                    })
                    .and(sound);
            }
            let weight = match &row.weight {
                Some(weight) if weight.ty == Type::Rational => {
                    let scaled = |end: Rational| {
                        (i128::from(end.numerator()) * i128::from(scale))
                            .div_euclid(end.denominator().into())
                    };
                    Interval::new(scaled(exact(weight).min), scaled(exact(weight).max))
                }
                weight => weight.as_ref().map_or(ONCE, range) * Interval::point(scale.into()),
            };
            if let Some(expr) = row.weight.as_ref().filter(|_| weight.min < 0) {
                let fault =
                    self.report.add(Code::Overflow, expr.span, "a weight can't be negative");
                if weight.max > 0 {
                    fault.label(format!(
                        "this can be {}",
                        expr.extent.range_text().unwrap_or_default()
                    ));
                    fault.help("hold it at 0 or above with `max(…, 0)`, or declare `min = 0` for what it reads");
                } else {
                    fault
                        .label(format!("this is {}", exact(expr)))
                        .help("to switch the row off, write `weight = 0`");
                }
                sound = None;
            }
            total = total
                + count * if row.when.is_some() { weight.hull(Interval::point(0)) } else { weight };
        }
        sound?;
        if total.max > IntType::I64.range().max {
            let fault = self.report.add(
                Code::Overflow,
                span,
                "the weights may sum to more than `i64` holds",
            );
            fault
                .label(format!("their sum can be {total}"))
                .help("hold the large weights in range with `clamp`");
            return None;
        }
        if total.min == 0 && !returns.is_option() {
            return self.maybe_empty(
                "one_of",
                "add a row with no `when` whose weight is never 0",
                returns,
                span,
            );
        }
        Some(results(rows))
    }

    pub fn maybe_empty(
        &mut self,
        body: &str,
        remedy: &str,
        returns: &Type,
        span: Span,
    ) -> Option<Extent> {
        let help = format!(
            "{remedy}, or write `returns = \"{}\"`",
            self.pack.type_text(&returns.optional())
        );
        self.report
            .add(Code::MaybeEmpty, span, format!("this rule's `{body}` may be left with no row"))
            .help(help);
        None
    }

    /// Each row's share of the least common denominator of the chances.
    pub fn shares(&mut self, rows: &[Row], span: Span) -> Option<Vec<u64>> {
        let chances: Vec<Chance> = rows.iter().filter_map(|row| self.chance(row)).collect();
        let mut whole = 1u64;
        for chance in &chances {
            let common = gcd(whole, chance.denominator());
            let Some(multiple) = (whole / common).checked_mul(chance.denominator()) else {
                let message = "these chances have no common denominator below 2^64";
                self.report.add(Code::ChanceSum, span, message).help("round them, or use weights");
                return None;
            };
            whole = multiple;
        }
        let mut shares: Vec<u64> = chances
            .iter()
            .map(|chance| whole / chance.denominator() * chance.numerator())
            .collect();
        let sum: u128 = shares.iter().map(|&share| u128::from(share)).sum();
        let rest = rows.get(chances.len());
        if sum == whole.into() || (rest.is_some() && sum < whole.into()) {
            if let Some(rest) = rest {
                shares.push(whole - sum as u64);
                if sum == whole.into() {
                    self.report.add(
                        Code::IdleRow,
                        rest.head.span,
                        "the other chances sum to 1, so this row never comes up",
                    );
                }
            }
            return Some(shares);
        }
        let common = gcd(sum, whole.into());
        let percent = format!("{:.2}", sum as f64 / whole as f64 * 100.0);
        let about = if 10_000 % (u128::from(whole) / common) == 0 { "" } else { "about " };
        let percent = percent.trim_end_matches('0').trim_end_matches('.');
        let message = format!(
            "the chances sum to {}/{} ({about}{percent}%), not to 1",
            sum / common,
            u128::from(whole) / common
        );
        let fault = self.report.add(Code::ChanceSum, span, message);
        for chance in rows.iter().filter_map(|row| row.chance.as_ref()).take(20) {
            fault.related(chance.span, "");
        }
        if sum < whole.into() {
            let missing = Chance::ratio(i128::from(whole) - sum as i128, whole.into());
            fault.help(format!("{missing} is left; a last row with no `chance` takes the rest"));
        } else {
            fault.help("lower them, or use weights, which need not sum to anything");
        }
        None
    }
}
