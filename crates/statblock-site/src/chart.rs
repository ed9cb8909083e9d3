//! An answer as bar charts: in markup, and as the data from which `odds.js` builds the same.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use maud::{Markup, html};
use serde_json::{Value as Json, json};
use statblock_core::model::{Type, Value};
use statblock_core::odds::{Figure, Fraction, Method};
use statblock_core::text::counted;
use statblock_inspect::{Answer, Holdings, Outcomes, can_hold_entries, is_list};

use super::frame::Page;
use super::phrase::Phrase;
use super::values::{is_figure, number};
use super::wiki::Wiki;

/// The most bars for whole lists, which tell less than the charts of their contents.
const MOST_LISTS: usize = 10;

/// The most bars for integers. More are summed in ranges.
const MOST_INTEGERS: usize = 100;

/// Labels with more characters than this get more of the width.
const LONG_LABEL: usize = 36;

/// One chart.
pub struct Chart {
    caption: String,
    bars: Vec<(Phrase, Fraction)>,
    /// How the odds of the bars were found.
    method: Method,
    note: String,
}

/// The charts of an answer whose results have type `ty`, each with at most `most` bars.
pub fn charts(wiki: &Wiki, answer: &Answer, ty: &Type, most: usize) -> Vec<Chart> {
    let mut charts = Vec::new();
    if answer.certain().is_none() && !matches!(ty.required(), Type::Entry(_)) {
        let holdings = answer.holdings(wiki.pack, ty);
        if !holdings.is_empty() {
            charts.push(Chart::of_entries(wiki, &holdings, answer.method(), most));
        }
        if is_list(ty) {
            charts.push(Chart::of_lengths(wiki, answer, most));
        }
    }
    let Some(outcomes) = answer.outcomes() else {
        let last = charts.last_mut().expect("a list has a chart of lengths");
        last.note = "The combinations of these are too many to list.".to_owned();
        return charts;
    };
    let most = if is_list(ty) { MOST_LISTS } else { most };
    let whole = Chart::of(wiki, outcomes, ty, answer.method(), most);
    let caption = match answer.mean() {
        Some(mean) if outcomes.len() > 1 => format!("Mean {}", answer.figure(mean).decimal()),
        _ if charts.is_empty() => String::new(),
        _ => "Whole results".to_owned(),
    };
    charts.push(whole.captioned(&caption));
    charts
}

/// The mean for a curve, if every result is a finite number.
fn height(wiki: &Wiki, answer: &Answer, ty: &Type) -> Option<f64> {
    let term = |(value, odds): &(Value, Fraction)| {
        Some(number(wiki.pack.typed(value, ty))? * odds.to_f64())
    };
    answer.outcomes()?.iter().map(term).sum::<Option<f64>>().filter(|mean| mean.is_finite())
}

/// The bars that a curve follows, where those are not the answer's first chart. Every point of a
/// curve must tell the same thing, though a certain result is shown whole.
fn on_curve(wiki: &Wiki, answer: &Answer, ty: &Type, most: usize) -> Option<Chart> {
    let is_certain = answer.certain().is_some();
    if can_hold_entries(wiki.pack, ty) && !matches!(ty.required(), Type::Entry(_)) {
        let holdings = answer.holdings(wiki.pack, ty);
        (is_certain || holdings.is_empty())
            .then(|| Chart::of_entries(wiki, &holdings, answer.method(), most))
    } else {
        (is_certain && is_list(ty)).then(|| Chart::of_lengths(wiki, answer, most))
    }
}

impl Chart {
    fn of_entries(wiki: &Wiki, holdings: &Holdings, method: Method, most: usize) -> Self {
        let mut entries: Vec<_> = holdings.iter().collect();
        entries.sort_by_key(|(_, held)| Reverse(&held.odds));
        let bars = entries.iter().take(most).map(|(entry, held)| {
            let link = wiki.entry_link(entry.table, entry.position);
            let label = match held.is_counted() {
                true => link.then(format!(" × {}", held.quantity())),
                false => link,
            };
            (label, held.odds.clone())
        });
        let note = match entries.len().saturating_sub(most) {
            0 => String::new(),
            rest => format!("Not shown: {}, none likelier than these.", counted(rest, "entry")),
        };
        Self { caption: "Chance of each, and how many".into(), bars: bars.collect(), method, note }
    }

    fn of(wiki: &Wiki, outcomes: &Outcomes, ty: &Type, method: Method, most: usize) -> Self {
        let is_integer = matches!(ty.required(), Type::Int(_));
        if is_integer && outcomes.len() > most.min(MOST_INTEGERS) {
            return Self::of_ranges(outcomes, method, most.min(MOST_INTEGERS / 2));
        }
        let mut order: Vec<&(Value, Fraction)> = outcomes.iter().collect();
        if !is_figure(ty) || (!is_integer && outcomes.len() > most) {
            order.sort_by_key(|(_, odds)| Reverse(odds));
        }
        let (shown, rest) = order.split_at(order.len().min(most));
        let bars = shown.iter().map(|(value, odds)| (wiki.phrase(value, ty), odds.clone()));
        let note = match rest {
            [] => String::new(),
            _ => format!(
                "Not shown: {}, none likelier than these, together {}.",
                counted(rest.len(), "result"),
                Figure::new(rest.iter().map(|(_, odds)| odds).sum(), method).percent(),
            ),
        };
        Self { caption: String::new(), bars: bars.collect(), method, note }
    }

    fn of_lengths(wiki: &Wiki, answer: &Answer, most: usize) -> Self {
        let mut chart = Self::of(wiki, &answer.lengths(), &Type::INT, answer.method(), most);
        for (label, _) in &mut chart.bars {
            *label = Phrase::plain(match label.text().as_str() {
                "0" => "nothing".to_owned(),
                "1" => "1 thing".to_owned(),
                count => format!("{count} things"),
            });
        }
        chart.captioned("How many things in all")
    }

    /// Integers, perhaps with `none`, in about `count` ranges of one width.
    fn of_ranges(outcomes: &Outcomes, method: Method, count: usize) -> Self {
        let integers = || outcomes.iter().filter_map(|(value, _)| value.as_int());
        let (low, high) = (integers().min().unwrap_or(0), integers().max().unwrap_or(0));
        let width = (high - low) / count as i128 + 1;
        let range = |value: &Value| value.as_int().map(|int| (int - low) / width);
        let bars = outcomes.chunk_by(|a, b| range(&a.0) == range(&b.0)).map(|run| {
            let label = match (run[0].0.as_int(), run[run.len() - 1].0.as_int()) {
                (Some(first), Some(last)) if first < last => format!("{first} to {last}"),
                (Some(only), _) => only.to_string(),
                _ => "none".to_owned(),
            };
            (Phrase::plain(label), run.iter().map(|(_, odds)| odds).sum())
        });
        let note = format!("The {} results are summed in ranges of {width}.", outcomes.len());
        Self { caption: String::new(), bars: bars.collect(), method, note }
    }

    fn captioned(self, caption: &str) -> Self {
        Self { caption: caption.to_owned(), ..self }
    }

    /// How many bars it has.
    pub fn size(&self) -> usize {
        self.bars.len()
    }

    /// Each bar with its length, in thousandths of the longest.
    fn measured(&self) -> impl Iterator<Item = (&Phrase, &Fraction, u32)> {
        let longest = self.bars.iter().map(|(_, odds)| odds.to_f64()).fold(0.0, f64::max);
        let length = move |odds: &Fraction| (odds.to_f64() / longest * 1000.0).round() as u32;
        self.bars.iter().map(move |(label, odds)| (label, odds, length(odds)))
    }

    fn class(&self) -> Option<&'static str> {
        let is_long = |(label, _): &(Phrase, _)| label.text().chars().count() > LONG_LABEL;
        self.bars.iter().any(is_long).then_some("wordy")
    }

    /// The percentage, the fraction if it is exact and short, and the odds like `1 in 3`.
    fn texts(&self, odds: &Fraction) -> [String; 3] {
        let figure = Figure::new(odds.clone(), self.method);
        [figure.percent(), figure.short_fraction().unwrap_or_default(), figure.one_in()]
    }

    fn bars_json<'c>(
        &'c self,
        labels: &mut Pool<&'c Phrase>,
        figures: &mut Pool<(&'c Fraction, Method)>,
    ) -> Json {
        let bars = self.measured().map(|(label, odds, length)| {
            let figure = figures.position((odds, self.method), || {
                let [percent, fraction, one_in] = self.texts(odds);
                json!([percent, fraction, one_in, odds.to_f64() as f32])
            });
            json!([labels.position(label, || label.json()), figure, length])
        });
        bars.collect()
    }

    pub fn html(&self, page: &Page) -> Markup {
        html! {
            table class=[self.class()] {
                @if !self.caption.is_empty() { caption { (self.caption) } }
                tbody { @for (label, odds, length) in self.measured() {
                    @let [percent, fraction, one_in] = self.texts(odds);
                    tr {
                        th scope="row" { (page.show(label)) }
                        td.bar { i style={ "width:" (f64::from(length) / 10.0) "%" } {} }
                        td.number title=(one_in) { (percent) }
                        td.exact { (fraction) }
                    }
                } }
            }
            @if !self.note.is_empty() { p.note { (self.note) } }
        }
    }
}

/// The charts of some answers, which share their labels and odds; and the height of each on a curve.
pub fn json(wiki: &Wiki, answers: &[&Answer], ty: &Type, most: usize) -> Json {
    let means: Json = answers.iter().map(|answer| height(wiki, answer, ty)).collect();
    let numeric: Json =
        (0..answers.len()).filter(|&at| answers[at].method() != Method::Exact).collect();
    let drawn =
        |answer: &&Answer| (charts(wiki, answer, ty, most), on_curve(wiki, answer, ty, most));
    let answers: Vec<_> = answers.iter().map(drawn).collect();
    let (mut labels, mut fractions) = (Pool::new(), Pool::new());
    let (mut all, mut curves) = (Vec::new(), Vec::new());
    for (charts, curve) in &answers {
        let mut bars = |chart| Chart::bars_json(chart, &mut labels, &mut fractions);
        let charts = charts
            .iter()
            .map(|chart| json!([chart.caption, chart.class(), bars(chart), chart.note]));
        all.push(charts.collect::<Json>());
        curves.push(curve.as_ref().map(bars));
    }
    let (labels, odds) = (labels.items, fractions.items);
    json!({ "labels": labels, "odds": odds, "answers": all, "means": means, "curves": curves, "numeric": numeric })
}

/// Distinct things as JSON, in order of first use.
struct Pool<T> {
    positions: HashMap<T, usize>,
    items: Vec<Json>,
}

impl<T: Eq + Hash> Pool<T> {
    fn new() -> Self {
        Self { positions: HashMap::new(), items: Vec::new() }
    }

    fn position(&mut self, item: T, json: impl FnOnce() -> Json) -> usize {
        *self.positions.entry(item).or_insert_with(|| {
            self.items.push(json());
            self.items.len() - 1
        })
    }
}
