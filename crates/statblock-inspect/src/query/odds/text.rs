//! The odds as a table for people.

use std::collections::BTreeSet;

use statblock_core::model::RuleId;
use statblock_core::odds::{Fraction, FractionText};
use statblock_core::print::Printer;
use statblock_core::text::counted;
use unicode_width::UnicodeWidthStr;

use super::{Line, Odds, routes};
use crate::query::layout::{aligned, bar, paragraphs};
use crate::query::summary::Summary;

/// Values wider than this go after the figures, so that those stay in view.
const WIDEST_LEADING_VALUE: usize = 32;

/// The routes that are shown for one outcome.
const SHOWN_ROUTES: usize = 12;

/// A fraction with a denominator from here on tells people less than its percentage does.
const LONG_DENOMINATOR: u64 = 1_000_000_000;

fn is_long(fraction: &Fraction) -> bool {
    *fraction.denominator() >= LONG_DENOMINATOR.into()
}

impl Odds<'_> {
    /// A line for each outcome and its routes, and then what holds for them all.
    pub fn text(&self) -> String {
        let (lines, printer) = (self.lines(), Printer::new(self.pack));
        let likeliest = lines.iter().map(|line| line.odds.to_f64()).fold(0.0, f64::max);
        let has_fractions = !lines.iter().any(|line| is_long(line.odds));
        let rows = lines.iter().map(|Line { value, odds, .. }| {
            let mut row = vec![printer.value(value, &self.ty).to_string()];
            row.extend(has_fractions.then(|| odds.to_string()));
            row.extend([odds.percent(), odds.one_in(), bar(odds.to_f64() / likeliest)]);
            row
        });
        let mut rows: Vec<Vec<String>> = rows.collect();
        if rows.iter().any(|row| row[0].width() > WIDEST_LEADING_VALUE) {
            rows.iter_mut().for_each(|row| row.rotate_left(1));
        }

        let has_routes = lines.iter().flat_map(|it| it.routes).any(|(route, ..)| !route.is_empty());
        let (mut table, mut named) = (Vec::new(), BTreeSet::new());
        for (text, line) in aligned(&rows, &[]).into_iter().zip(&lines) {
            table.push(text);
            if has_routes {
                table.extend(self.routes(line, &mut named).iter().map(|it| format!("    {it}")));
            }
        }

        let mut notes = if lines.len() > 1 { self.figures() } else { Vec::new() };
        if !has_fractions {
            notes.push("The fractions are long; `--format json` has every digit.".to_owned());
        }
        if self.explanation.omits_rounds {
            notes.push("Rows that are taken inside a `repeat` are too many to list.".to_owned());
        } else if !has_routes && !lines[0].routes.is_empty() {
            notes.push("These outcomes come through no rows.".to_owned());
        }
        paragraphs([table, notes, aligned(&routes::legend(self.pack, &named), &[])])
    }

    /// The likeliest routes to one outcome, whose rows are added to `named`.
    fn routes(&self, line: &Line, named: &mut BTreeSet<(RuleId, usize)>) -> Vec<String> {
        let (shown, rest) = line.routes.split_at(line.routes.len().min(SHOWN_ROUTES));
        let rows = shown.iter().map(|(route, odds, share)| {
            named.extend(route.steps().iter().map(|step| (step.rule, step.row)));
            let odds = if is_long(odds) { odds.percent() } else { odds.to_string() };
            [odds, format!("{} of these", share.percent()), routes::text(self.pack, route)]
        });
        let mut lines = aligned(&rows.collect::<Vec<_>>(), &[]);
        if !rest.is_empty() {
            let rest = counted(rest.len(), "rarer route");
            lines.push(format!("and {rest}, which `--format json` lists"));
        }
        lines
    }

    /// The mean, median and spread, if the outcomes are numbers.
    fn figures(&self) -> Vec<String> {
        let distribution = &self.explanation.distribution;
        let Some(summary) = Summary::of_distribution(distribution) else { return Vec::new() };
        let mean = match distribution.mean() {
            Some(mean) if mean.is_whole() => Some(mean.numerator().to_string()),
            Some(mean) if is_long(&mean) => Some(format!("about {}", mean.decimal())),
            Some(mean) => Some(format!("{mean} ({})", mean.decimal())),
            None if summary.mean.is_nan() => None,
            None => {
                let mean = format!("{:.5e}", summary.mean).parse().unwrap_or(summary.mean);
                Some(format!("about {mean}"))
            }
        };
        let mean = mean.map(|mean| format!("mean: {mean}"));
        mean.into_iter().chain(summary.lines(self.pack, &self.ty)).collect()
    }
}
