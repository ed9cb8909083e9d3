//! A rule's parameters, bindings and rows.

use super::Prover;
use super::extents::{self, collection, join};
use super::ranges::range;
use crate::diagnostic::Code;
use crate::model::{
    Body, Chance, Each, Extent, IntType, Interval, Row, Rule, Source, Storage, Trust, Type, Value,
};
use crate::source::Span;
use num_integer::gcd;

const ONCE: Interval = Interval::point(1);

impl Prover<'_> {
    /// Fills in a rule's extents, its result and whether it is random.
    pub fn rule(&mut self, rule: &mut Rule) -> Option<()> {
        for param in &rule.params {
            let ty = &self.locals[param.local.0].ty;
            let mut extent = extents::of_place(self.pack, ty, &param.bounds, &[], Trust::Foreign);
            match (&mut extent, ty) {
                (Extent::Number(_, trust), Type::Int(_)) => *trust = Trust::Proved,
                (Extent::Collection { storage, .. }, _)
                    if matches!(ty.required(), Type::List(_)) =>
                {
                    *storage = Storage::Borrowed
                }
                _ => {}
            }
            self.bind(param.local, &extent);
        }
        for binding in &mut rule.lets {
            self.expr(&mut binding.value)?;
            self.bind(binding.local, &binding.value.extent);
        }
        rule.result = match &mut rule.body {
            Body::Value(value) => self.expr(value).map(|()| value.extent.clone())?,
            Body::Match(subject, rows) => self.match_body(subject, rows)?,
            Body::First(rows) => self.first(rows, &rule.returns, rule.span)?,
            Body::OneOf(rows) => self.one_of(rows, &rule.returns, rule.span)?,
            Body::OneOfChances(rows, shares) => {
                let proved = self.rows(rows);
                *shares = self.shares(rows, rule.span)?;
                proved.map(|_| results(rows))?
            }
            Body::AllOf(rows) => self.all_of(rows, &rule.returns)?,
        };
        if let Type::List(_) = rule.returns.required() {
            rule.result =
                collection(rule.result.length(), Storage::Inline, rule.result.element().clone());
        }
        let draws_rows = matches!(rule.body, Body::OneOf(_) | Body::OneOfChances(..))
            || rule.body.rows().iter().any(|row| row.chance.is_some());
        rule.random = draws_rows || rule.exprs().iter().any(|expr| expr.is_random(self.pack));
        self.has_capacity(&rule.result, &rule.returns, rule.span)
    }

    /// Proves a `from`, and gives how many elements it has.
    pub fn each(&mut self, each: &mut Each) -> Option<Interval> {
        let (count, element) = match &mut each.source {
            Source::Table(table) => (
                Interval::point(self.pack[*table].entries.len() as i128),
                Extent::Any(Trust::Proved),
            ),
            Source::Value(source) => {
                self.expr(source)?;
                let (count, element) =
                    spread(&source.extent, &source.ty, &self.locals[each.local.0].ty);
                (count, element.clone())
            }
        };
        self.bind(each.local, &element);
        Some(count)
    }

    /// Proves the expressions of each row, and gives how many times each stands.
    fn rows(&mut self, rows: &mut [Row]) -> Option<Vec<Interval>> {
        let mut row = |row: &mut Row| {
            let count = row.from.as_mut().map_or(Some(ONCE), |each| self.each(each))?;
            self.all(
                [&mut row.when, &mut row.chance, &mut row.weight, &mut row.times]
                    .into_iter()
                    .flatten()
                    .chain([&mut row.then]),
            )?;
            Some(count)
        };
        let counts = rows.iter_mut().map(&mut row).collect::<Vec<_>>();
        counts.into_iter().collect()
    }

    fn chance(&self, row: &Row) -> Option<Chance> {
        if let Value::Chance(chance) = self.constant(row.chance.as_ref()?)? {
            Some(chance)
        } else {
            None
        }
    }

    fn first(&mut self, rows: &mut [Row], returns: &Type, span: Span) -> Option<Extent> {
        let counts = self.rows(rows)?;
        let is_certain = |(row, count): (&Row, &Interval)| {
            row.when.is_none()
                && count.min > 0
                && (row.chance.is_none() || self.chance(row) == Some(Chance::ratio(1, 1)))
        };
        match rows.iter().zip(&counts).position(is_certain) {
            // A chance or a table may change, so only a bare row hides the rest.
            Some(certain)
                if certain + 1 < rows.len()
                    && rows[certain].chance.is_none()
                    && rows[certain].from.is_none() =>
            {
                let fault = self.report.add(
                    Code::HiddenRow,
                    rows[certain + 1].head.span,
                    "this row is never reached",
                );
                fault
                    .related(rows[certain].head.span, "this row always applies")
                    .help("move the row that always applies to the end");
                None
            }
            None if !returns.is_option() => {
                self.maybe_empty("first", "end it with a row that has only `then`", returns, span)
            }
            _ => Some(results(rows)),
        }
    }

    fn one_of(&mut self, rows: &mut [Row], returns: &Type, span: Span) -> Option<Extent> {
        let counts = self.rows(rows)?;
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
            let weight = row.weight.as_ref().map_or(ONCE, range);
            if let Some(expr) = row.weight.as_ref().filter(|_| weight.min < 0) {
                let fault =
                    self.report.add(Code::Overflow, expr.span, "a weight can't be negative");
                if weight.max > 0 {
                    fault.label(format!("this can be {weight}"));
                    fault.help(format!("hold it in range with `clamp(…, 0, {})`", weight.max));
                } else {
                    fault
                        .label(format!("this is {weight}"))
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

    fn maybe_empty(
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
    fn shares(&mut self, rows: &[Row], span: Span) -> Option<Vec<u64>> {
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

    fn all_of(&mut self, rows: &mut [Row], returns: &Type) -> Option<Extent> {
        let counts = self.rows(rows)?;
        let (mut len, mut all) = (Interval::point(0), Extent::Never);
        for (row, count) in rows.iter().zip(counts) {
            let (each_time, element) = spread(&row.then.extent, &row.then.ty, returns.element()?);
            self.is_static(element, row.then.span)?;
            let times =
                row.times.as_ref().map_or(ONCE, range).corners(Interval::point(0), i128::max);
            let added = count * times * each_time;
            // A row that adds nothing would still be repeated.
            let repeats = collection(count * times, Storage::Inline, Extent::Never);
            row.times
                .as_ref()
                .map_or(Some(()), |times| self.has_capacity(&repeats, &Type::Bool, times.span))?;
            len = len
                + if row.when.is_some() || row.chance.is_some() {
                    added.hull(Interval::point(0))
                } else {
                    added
                };
            all = join(&all, element);
        }
        Some(collection(len, Storage::Inline, all))
    }
}

/// How many values of type `element` a value of type `ty` holds, and their extent.
fn spread<'e>(extent: &'e Extent, ty: &Type, element: &Type) -> (Interval, &'e Extent) {
    let (count, element) =
        if ty.required() == element { (ONCE, extent) } else { (extent.length(), extent.element()) };
    (if ty.is_option() { count.hull(Interval::point(0)) } else { count }, element)
}

fn results(rows: &[Row]) -> Extent {
    rows.iter().fold(Extent::Never, |all, row| join(&all, &row.then.extent))
}
