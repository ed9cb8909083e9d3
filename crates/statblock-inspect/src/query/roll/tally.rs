//! Many rolls, as an estimate of the odds.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::{Value as Json, json};
use statblock_core::model::{Pack, Type, Value};
use statblock_core::odds::Fraction;
use statblock_core::print::Printer;
use statblock_core::text::counted;

use crate::json;
use crate::query::cell::{distance, rounded, size};
use crate::query::layout::{Align, aligned, bar, paragraphs};
use crate::query::odds::is_listed_in_order;
use crate::query::summary::Summary;

/// How often an interval holds the true figure.
const CONFIDENCE: f64 = 0.95;

/// The standard deviations of a normal distribution that hold that much of it.
const Z: f64 = 1.959_963_984_540_054;

/// The mean of fewer rolls is too far from normal to be given an interval.
const FEWEST_FOR_MEAN: u64 = 30;

/// The lines that text has room for. Of more values, numbers are put in ranges and the rest cut.
const MOST_LINES: usize = 40;

/// The ranges that many numbers are put in.
const RANGES: f64 = 20.0;

/// Values longer than this go after the figures, so that those stay in view.
const LONGEST_LEADING_VALUE: usize = 32;

/// How often each value came up.
pub struct Tally<'p> {
    pack: &'p Pack,
    ty: Type,
    seed: u64,
    times: u64,
    /// In the order of exact odds.
    counts: Vec<(Value, u64)>,
    summary: Option<Summary>,
}

impl<'p> Tally<'p> {
    pub(super) fn new(pack: &'p Pack, ty: Type, seed: u64, counts: BTreeMap<Value, u64>) -> Self {
        let times: u64 = counts.values().sum();
        let shares = counts.iter().map(|(value, &count)| {
            size(value).map(|_| (value.clone(), Fraction::new(count.into(), times.into())))
        });
        let summary = shares.collect::<Option<Vec<_>>>().and_then(|shares| Summary::of(&shares));
        let mut counts: Vec<_> = counts.into_iter().collect();
        if !is_listed_in_order(&ty) {
            counts.sort_by_key(|(_, count)| Reverse(*count));
        }
        Self { pack, ty, seed, times, counts, summary }
    }

    /// Wilson's score interval, which stays within 0 to 1 and holds for rare values too.
    fn interval(&self, count: u64) -> [f64; 2] {
        let (hits, all) = (count as f64, self.times as f64);
        let reach = Z * (hits * (all - hits) / all + Z * Z / 4.0).sqrt();
        [-reach, reach].map(|it| ((hits + Z * Z / 2.0 + it) / (all + Z * Z)).clamp(0.0, 1.0))
    }

    fn mean_interval(&self, summary: &Summary) -> Option<[f64; 2]> {
        let reach = Z * summary.deviation / ((self.times - 1) as f64).sqrt();
        (self.times >= FEWEST_FOR_MEAN && reach.is_finite())
            .then_some([summary.mean - reach, summary.mean + reach])
    }

    /// An object that is marked as an `estimate`, with the `tally` and any `mean`.
    pub fn json(&self) -> Json {
        let tally = self.counts.iter().map(|(value, count)| {
            json!({
                "value": json::value(self.pack, value, &self.ty),
                "count": count,
                "share": *count as f64 / self.times as f64,
                "interval": self.interval(*count),
            })
        });
        let mut json = json!({
            "estimate": true,
            "seed": self.seed,
            "times": self.times,
            "confidence": CONFIDENCE,
        });
        json["tally"] = tally.collect();
        if let Some(summary) = &self.summary {
            json["mean"] =
                json!({ "value": summary.mean, "interval": self.mean_interval(summary) });
        }
        json
    }

    /// A table for people.
    pub fn text(&self) -> String {
        let percent = |share: f64| match rounded(share * 100.0) {
            text if text == "100" && share < 1.0 - 1e-12 => ">99.99%".to_owned(),
            text => text + "%",
        };
        let lines = self.lines();
        let most = lines.iter().map(|(_, count)| *count).max().unwrap_or(1);
        let mut rows = vec![["value", "rolls", "share", "95% interval", ""].map(str::to_owned)];
        rows.extend(lines.into_iter().map(|(value, count)| {
            let share = percent(count as f64 / self.times as f64);
            let interval = self.interval(count).map(percent).join(" to ");
            [value, count.to_string(), share, interval, bar(count as f64 / most as f64)]
        }));
        let mut aligns = [Align::Left, Align::Right, Align::Right, Align::Left, Align::Left];
        if rows.iter().any(|row| row[0].chars().count() > LONGEST_LEADING_VALUE) {
            rows.iter_mut().for_each(|row| row.rotate_left(1));
            aligns.rotate_left(1);
        }

        let mut notes = Vec::new();
        if let Some(summary) = &self.summary {
            let interval = self.mean_interval(summary).map(|it| it.map(rounded).join(" to "));
            let interval = interval.map(|it| format!(" (95% interval {it})")).unwrap_or_default();
            notes.push(format!("mean: about {}{interval}", rounded(summary.mean)));
            notes.extend(summary.lines(self.pack, &self.ty));
        }
        notes.push(format!(
            "An estimate from {} with seed {}. A value that never came up may have odds of up to {}.",
            counted(self.times as usize, "roll"),
            self.seed,
            percent(self.interval(0)[1]),
        ));
        paragraphs([aligned(&rows, &aligns), notes])
    }

    /// What each line of text stands for, and its rolls.
    fn lines(&self) -> Vec<(String, u64)> {
        let name = |value: &Value| Printer::new(self.pack).value(value, &self.ty).to_string();
        let rolls = |run: &[(Value, u64)]| run.iter().map(|(_, count)| count).sum();
        let values = self.counts.iter().map(|(value, _)| value);
        let mut numbers = values.filter(|value| size(value).is_some_and(f64::is_finite));
        if self.counts.len() > MOST_LINES
            && let Some(least) = numbers.next()
            && let Some(span) = numbers.next_back().and_then(|most| distance(least, most))
        {
            let width = match self.ty.required() {
                Type::Int(_) => (span / RANGES).floor() + 1.0,
                _ => span / (RANGES - 0.5),
            };
            let range = |value: &Value| distance(least, value).map(|it| (it / width).floor());
            let runs =
                self.counts.chunk_by(|a, b| range(&a.0) == range(&b.0)).map(|run| match run {
                    [(first, _), .., (last, _)] => {
                        (format!("{} to {}", name(first), name(last)), rolls(run))
                    }
                    _ => (name(&run[0].0), rolls(run)),
                });
            return runs.collect();
        }
        let mut counts = self.counts.clone();
        if counts.len() > MOST_LINES {
            counts.sort_by_key(|(_, count)| Reverse(*count));
        }
        let (shown, rest) = counts.split_at(counts.len().min(MOST_LINES));
        let rest = (!rest.is_empty()).then(|| (format!("({} more)", rest.len()), rolls(rest)));
        shown.iter().map(|(value, count)| (name(value), *count)).chain(rest).collect()
    }
}
