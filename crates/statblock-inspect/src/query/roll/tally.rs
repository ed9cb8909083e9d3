//! Many rolls, as an estimate of the odds.

use serde_json::{Value as Json, json};
use statblock_core::model::{Pack, Type, Value};
use statblock_core::odds::{Confidence, Distribution, Fraction, Method};
use statblock_core::text::counted;

use crate::json;
use crate::query::cell::rounded;
use crate::query::layout::{Align, aligned, bar, paragraphs};
use crate::query::odds::is_listed_in_order;
use crate::query::ranges;
use crate::query::summary::Summary;

/// How often an interval holds the true figure.
const CONFIDENCE: f64 = 0.95;

/// Values longer than this go after the figures, so that those stay in view.
const LONGEST_LEADING_VALUE: usize = 32;

/// How often each value came up.
pub struct Tally<'p> {
    pack: &'p Pack,
    ty: Type,
    seed: u64,
    times: u64,
    rolled: Distribution,
    summary: Option<Summary>,
}

impl<'p> Tally<'p> {
    pub(super) fn new(pack: &'p Pack, ty: Type, seed: u64, rolled: Distribution) -> Self {
        // These are the figures of the rolls themselves, and the text ends by saying so.
        let summary =
            Summary::of(&rolled).map(|summary| Summary { method: Method::Exact, ..summary });
        Self { pack, ty, seed, times: rolled.rolls().expect("they are rolls"), rolled, summary }
    }

    /// The values and their shares, in the order of exact odds.
    fn outcomes(&self) -> Vec<(&Value, &Fraction)> {
        let mut outcomes: Vec<_> =
            self.rolled.outcomes().iter().map(|(value, share)| (value, share)).collect();
        if !is_listed_in_order(&self.ty) {
            outcomes.sort_by_cached_key(|(_, share)| std::cmp::Reverse(self.count(share)));
        }
        outcomes
    }

    fn count(&self, share: &Fraction) -> u64 {
        (share.to_f64() * self.times as f64).round() as u64
    }

    fn interval(&self, count: u64) -> [f64; 2] {
        Confidence::USUAL.of_share(count as f64 / self.times as f64, self.times)
    }

    /// An object that is marked as an `estimate`, with the `tally` and any `mean`.
    pub fn json(&self) -> Json {
        let tally = self.outcomes().into_iter().map(|(value, share)| {
            let count = self.count(share);
            json!({
                "value": json::value(self.pack, value, &self.ty),
                "count": count,
                "share": count as f64 / self.times as f64,
                "interval": self.interval(count),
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
            json["mean"] = json!({ "value": summary.mean.size, "interval": summary.mean.interval });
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
            let interval = summary.mean.interval.map(|ends| ends.map(rounded).join(" to "));
            let interval =
                interval.map(|ends| format!(" (95% interval {ends})")).unwrap_or_default();
            notes.push(format!(
                "mean: about {}{interval}",
                rounded(summary.mean.size.unwrap_or(f64::NAN))
            ));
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
        let lines = ranges::lines(self.pack, &self.ty, &self.outcomes()).into_iter();
        lines
            .map(|(name, shares)| (name, shares.iter().map(|share| self.count(share)).sum()))
            .collect()
    }
}
