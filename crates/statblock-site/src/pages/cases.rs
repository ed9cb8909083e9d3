//! A rule's inputs grouped by result, which is all that a reader without scripts has of them.

use maud::{Markup, html};
use statblock_core::model::Value;
use statblock_core::text::counted;
use statblock_inspect::{Calls, Coverage, Domain, Inputs};

use crate::chart::{self, Chart};
use crate::dials::Role;
use crate::frame::{Page, headings};
use crate::grid::{Call, Grid};
use crate::wiki::Wiki;

/// The answers that are listed, and the bars in them.
const MOST_CASES: usize = 100;
const MOST_BARS: usize = 300;

/// A list of at most this many certain results is open from the start.
const MOST_IN_VIEW: usize = 12;

/// The calls of a grid, with a value for each dial.
struct Cases {
    /// The values that each dial has in some call.
    inputs: Inputs,
    /// The position of each answer, and the calls that have it.
    by_answer: Vec<(usize, Vec<Vec<Value>>)>,
    /// Whether these are all the calls that there are at the usual arguments.
    is_whole: bool,
}

impl Cases {
    /// Unless every combination of the guessed dials was tried, only the first of them varies.
    fn of(grid: &Grid) -> Self {
        let dials = &grid.dials.all;
        let guessed: Vec<usize> =
            (0..dials.len()).filter(|&at| dials[at].role == Role::Guessed).collect();
        let mut calls: Vec<Call> = grid.calls().collect();
        // A row follows from those before it, so each guessed dial has had its first settings.
        let reached = |calls: &[Call], at: usize| match dials[at].role {
            Role::Subject => dials[at].settings.len(),
            _ => calls.iter().map(|call| call.positions[at] + 1).max().unwrap_or(0),
        };
        let counts: Vec<usize> = (0..dials.len()).map(|at| reached(&calls, at)).collect();
        let is_full =
            calls.len() == counts.iter().fold(1, |all: usize, &count| all.saturating_mul(count));
        if !is_full {
            calls.retain(|call| guessed.iter().skip(1).all(|&at| call.positions[at] == 0));
        }

        let values = |positions: &[usize]| -> Vec<Value> {
            grid.settings(positions)
                .into_iter()
                .map(|setting| setting.unwrap_or(Value::None))
                .collect()
        };
        let mut by_answer: Vec<_> = (0..grid.answers.len()).map(|at| (at, Vec::new())).collect();
        calls.iter().for_each(|call| by_answer[call.answer].1.push(values(&call.positions)));
        by_answer.retain(|(_, calls)| !calls.is_empty());
        by_answer.sort_by_cached_key(|(_, calls)| calls.iter().min().cloned());

        let domains = dials.iter().zip(counts).map(|(dial, count)| {
            let settings = dial.settings[..count].iter().cloned();
            let mut values: Vec<Value> =
                settings.map(|setting| setting.unwrap_or(Value::None)).collect();
            values.sort();
            let coverage = match dial.role {
                Role::Usual => Coverage::Usual,
                _ if dial.is_open || count < dial.settings.len() => Coverage::Samples,
                _ => Coverage::All,
            };
            Domain { values, coverage }
        });
        let inputs = Inputs { rule: grid.dials.rule, domains: domains.collect() };
        Self { is_whole: is_full && inputs.is_complete(), inputs, by_answer }
    }
}

/// The distinct answers of the usual rows of `grid`, each with its inputs, in charts of `most` bars.
pub fn by_result(wiki: &Wiki, page: &Page, grid: &Grid, most: usize) -> Markup {
    let rule = &wiki.pack[grid.dials.rule];
    if grid.answers.len() < 2 {
        return html! {};
    }
    let Cases { inputs, by_answer, is_whole } = Cases::of(grid);
    let labels: Vec<_> = grid.dials.all.iter().map(|dial| (dial.label.clone(), dial.ty)).collect();
    let mut bars = 0;
    let shown = by_answer.iter().take(MOST_CASES).map_while(|&(answer, ref calls)| {
        let answer = &grid.answers[answer];
        let charts =
            (bars < MOST_BARS).then(|| chart::charts(wiki, answer, &rule.returns, most))?;
        bars += charts.iter().map(Chart::size).sum::<usize>();
        let groups = Calls::merge(calls.iter().map(Vec::as_slice).collect());
        Some((answer, charts, wiki.conditions(page, &labels, &inputs, &groups)))
    });
    let shown: Vec<_> = shown.collect();
    let results: Option<Vec<_>> = shown.iter().map(|(answer, ..)| answer.certain()).collect();
    let answers = counted(by_answer.len(), "distinct answer");
    let calls = counted(by_answer.iter().map(|(_, calls)| calls.len()).sum(), "input");
    html! {
        h2 { "By result" }
        details.cases open[results.is_some() && shown.len() <= MOST_IN_VIEW] {
            summary {
                @if is_whole { (answers) " from " (calls) }
                @else { "At least " (answers) ", from a sample of " (calls) }
                @if rule.params.iter().any(|param| param.usual.is_some()) { ", with the usual arguments" }
            }
            @if let Some(results) = results {
                .sheet { table.index {
                    (headings(&["result", "inputs"]))
                    tbody { @for (result, (.., conditions)) in results.iter().zip(&shown) { tr {
                        th scope="row" { (page.show(&wiki.phrase(result, &rule.returns))) }
                        td { (conditions) }
                    } } }
                } }
            } @else {
                @for (_, charts, conditions) in &shown {
                    .chart {
                        header { (conditions) }
                        @for chart in charts { (chart.html(page)) }
                    }
                }
            }
            @if shown.len() < by_answer.len() {
                p.note { "These are the first " (shown.len()) ". The controls above, with JavaScript, have all." }
            }
        }
    }
}
