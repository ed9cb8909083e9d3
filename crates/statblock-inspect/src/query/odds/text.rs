//! The odds as a table for people.

use std::collections::BTreeSet;

use statblock_core::model::RuleId;
use statblock_core::odds::{Figure, FractionText, Method};
use statblock_core::print::Printer;
use statblock_core::text::counted;
use unicode_width::UnicodeWidthStr;

use super::{Line, Odds, routes};
use crate::query::answer::reading_cell;
use crate::query::layout::{aligned, bar, paragraphs};
use crate::query::ranges;
use crate::query::summary::Summary;

/// Values wider than this go after the figures, so that those stay in view.
const WIDEST_LEADING_VALUE: usize = 32;

/// The routes that are shown for one outcome.
const SHOWN_ROUTES: usize = 12;

impl Odds<'_> {
    /// A line for each outcome and its routes, and then what holds for them all.
    pub fn text(&self) -> String {
        let methods = self.methods().lines(self.approach);
        if let Some(reading) = &self.answer.reading {
            let text = reading_cell(self.pack, reading, &self.question.query).text;
            let fraction = reading.figure.as_ref().filter(|figure| !figure.value.is_whole());
            let fraction = fraction.and_then(Figure::short_fraction);
            let value = fraction.map_or(text.clone(), |fraction| format!("{fraction} ({text})"));
            return paragraphs([vec![value], methods]);
        }
        let lines = self.lines();
        let figures = self.figures(&lines);
        let likeliest = figures.iter().map(|(_, odds)| odds.to_f64()).fold(0.0, f64::max);
        let has_fractions = figures.iter().all(|(_, odds)| odds.short_fraction().is_some());
        let rows = figures.into_iter().map(|(value, odds)| {
            let mut row = vec![value];
            row.extend(odds.short_fraction().filter(|_| has_fractions));
            row.extend([odds.percent(), odds.one_in(), bar(odds.to_f64() / likeliest)]);
            row
        });
        let mut rows: Vec<Vec<String>> = rows.collect();
        if rows.iter().any(|row| row[0].width() > WIDEST_LEADING_VALUE) {
            rows.iter_mut().for_each(|row| row.rotate_left(1));
        }

        let has_routes =
            lines.iter().flat_map(|line| line.routes).any(|(route, ..)| !route.is_empty());
        let (mut table, mut named) = (Vec::new(), BTreeSet::new());
        for (text, line) in aligned(&rows, &[]).into_iter().zip(&lines) {
            table.push(text);
            if has_routes {
                table.extend(
                    self.routes(line, &mut named).iter().map(|route| format!("    {route}")),
                );
            }
        }

        let mut notes = if lines.len() > 1 { self.summary() } else { Vec::new() };
        if !has_fractions && methods.is_empty() {
            notes.push("The fractions are long; `--format json` has every digit.".to_owned());
        }
        notes.extend(methods);
        if self.omits_rounds {
            notes.push("Rows that are taken inside a `repeat` are too many to list.".to_owned());
        } else if !has_routes && !lines[0].routes.is_empty() {
            notes.push("These outcomes come through no rows.".to_owned());
        }
        paragraphs([table, notes, aligned(&routes::legend(self.pack, &named), &[])])
    }

    /// What each line of text stands for, and its odds. Many odds that are not exact are grouped.
    fn figures(&self, lines: &[Line]) -> Vec<(String, Figure)> {
        let (distribution, ty) = (&self.answer.distribution, self.question.ty());
        if lines.len() > ranges::MOST_LINES
            && distribution.method() != Method::Exact
            && self.routes.is_empty()
        {
            let outcomes: Vec<_> = lines.iter().map(|line| (line.value, line.odds)).collect();
            let groups = ranges::lines(self.pack, ty, &outcomes).into_iter();
            return groups.map(|(name, odds)| (name, distribution.figure_of_all(&odds))).collect();
        }
        let name = |line: &Line| Printer::new(self.pack).value(line.value, ty).to_string();
        lines.iter().map(|line| (name(line), distribution.figure(line.odds))).collect()
    }

    /// The likeliest routes to one outcome, whose rows are added to `named`.
    fn routes(&self, line: &Line, named: &mut BTreeSet<(RuleId, usize)>) -> Vec<String> {
        let (shown, rest) = line.routes.split_at(line.routes.len().min(SHOWN_ROUTES));
        let rows = shown.iter().map(|(route, odds, share)| {
            named.extend(route.steps().iter().map(|step| (step.rule, step.row)));
            let [odds, share] = [odds, share].map(|part| self.answer.distribution.figure(part));
            let odds = odds.short_fraction().unwrap_or_else(|| odds.percent());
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
    fn summary(&self) -> Vec<String> {
        let distribution = &self.answer.distribution;
        let Some(summary) = Summary::of(distribution) else { return Vec::new() };
        let mean = match distribution.mean_figure() {
            Some(mean) if mean.method != Method::Exact => Some(mean.decimal()),
            Some(mean) if mean.value.is_whole() => Some(mean.value.numerator().to_string()),
            Some(mean) => Some(match mean.short_fraction() {
                Some(fraction) => format!("{fraction} ({})", mean.decimal()),
                None => format!("about {}", mean.decimal()),
            }),
            None => summary
                .mean
                .size
                .map(|mean| format!("about {}", format!("{mean:.5e}").parse().unwrap_or(mean))),
        };
        let mean = mean.map(|mean| format!("mean: {mean}"));
        mean.into_iter().chain(summary.lines(self.pack, self.question.ty())).collect()
    }
}
