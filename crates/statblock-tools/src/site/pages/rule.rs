//! A rule: its odds with their selectors, its rows, and its neighbours.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::{Value as Json, json};
use statblock_core::model::{About, Bounds, ExprKind, Pack, Rule, RuleId};
use statblock_core::print::Printer;
use statblock_core::text::counted;

use super::schema::limits;
use crate::site::calls::Detail;
use crate::site::chart::{self, Chart};
use crate::site::code;
use crate::site::file::File;
use crate::site::frame::{Page, headings};
use crate::site::odds::RuleOdds;
use crate::site::phrase::Phrase;
use crate::site::prose;
use crate::site::wiki::{Section, Wiki, words};

/// The bars that a rule's answers share, and the least and most that one chart gets of them.
const BARS: usize = 100_000;
const BARS_IN_A_CHART: (usize, usize) = (12, 500);

/// The answers that the page itself lists, and the bars in them.
const MOST_CASES: usize = 100;
const MOST_CASE_BARS: usize = 300;

const CASE_DETAIL: Detail = Detail { groups: 3, values: 24 };

/// The longest label in a selector, in characters.
const OPTION_LENGTH: usize = 120;

/// For each rule, the rules that call it.
pub fn callers(pack: &Pack) -> Vec<BTreeSet<RuleId>> {
    let mut callers = vec![BTreeSet::new(); pack.rules.len()];
    for (id, rule) in pack.rules.iter().enumerate() {
        for expr in rule.exprs() {
            expr.walk(&mut |expr| {
                if let ExprKind::Call(callee, _) = expr.kind {
                    callers[callee.0].insert(RuleId(id));
                }
            });
        }
    }
    callers
}

/// The page of a rule, and the data for its selectors if it has any.
pub fn files(wiki: &Wiki, odds: &RuleOdds, callers: &BTreeSet<RuleId>) -> Vec<File> {
    let rule = &wiki.pack[odds.inputs.rule];
    let address = wiki.rule_page(odds.inputs.rule);
    let most = (BARS / odds.answers.len().max(1)).clamp(BARS_IN_A_CHART.0, BARS_IN_A_CHART.1);
    let charts: Vec<Vec<Chart>> =
        odds.answers.iter().map(|(it, _)| chart::charts(wiki, it, &rule.returns, most)).collect();
    // The first inputs are often the dull ones, so the page opens on a fuller chart.
    let opening = (0..charts.len()).min_by_key(|&answer| Reverse(size(&charts[answer]).min(12)));
    let data = opening.filter(|_| !rule.params.is_empty()).map(|answer| {
        let mut json = chart::json(&charts);
        json["params"] = selectors(wiki, odds, odds.answers[answer].1[0]);
        json["picks"] = odds.picks.iter().map(|pick| pick.map_or(-1, |it| it as i64)).collect();
        File::data(address.script(), "statblockOdds", &json)
    });

    let page = Page::new(wiki, address)
        .described(prose::summary(&rule.about))
        .with_data(data.as_ref().map(|file| file.address.clone()));
    let title = words(&rule.key);
    let left_out = odds.left_out(wiki.pack);
    let content = html! {
        (page.trail(Some(wiki.section_link(Section::Rules)), html! {}))
        h1 { (title) }
        p.signature { code { (page.show(&code::signature(wiki, rule))) } }
        (prose::about(&rule.about))
        (parameters(wiki, &page, rule))
        h2 { @if rule.random { "Odds" } @else { "Result" } }
        @if let Some(answer) = opening {
            @if data.is_some() {
                #selectors .selectors.needs-js role="group" aria-label="Inputs" {}
                p #shown-call { "For " (page.show(&call(wiki, odds, answer))) ":" }
            }
            #chart .chart aria-live="polite" {
                @for chart in &charts[answer] { (chart.html(&page)) }
            }
        } @else if odds.picks.is_empty() {
            p.note { "A parameter has no possible value, so nothing can call this rule." }
        }
        @if !left_out.is_empty() {
            p.note {
                "Left out: " (left_out.join("; ")) ". "
                code { "statblock odds" } " takes any input."
            }
        }
        h2 { "How it decides" }
        (code::html(wiki, &Printer::new(wiki.pack).rule(rule), &page))
        p.note { "Defined in " (wiki.file_of(rule.span)) "." }
        @if !callers.is_empty() {
            h2 { "Called by" }
            (page.chips(callers.iter().map(|&caller| wiki.rule_link(caller))))
        }
        @if charts.len() > 1 { (cases(wiki, &page, odds, &charts)) }
    };
    [page.finish(&title, content)].into_iter().chain(data).collect()
}

fn size(charts: &[Chart]) -> usize {
    charts.iter().map(Chart::size).sum()
}

/// The parameters that have more to them than the signature shows.
fn parameters(wiki: &Wiki, page: &Page, rule: &Rule) -> Markup {
    let params = rule.params.iter().zip(&rule.locals);
    let noted: Vec<_> = params
        .filter(|(it, _)| it.about != About::default() || it.bounds != Bounds::NONE)
        .collect();
    html! {
        @if !noted.is_empty() {
            dl.lines { @for (param, local) in noted {
                dt.capital { (words(&local.key)) }
                dd {
                    (prose::about(&param.about))
                    (page.show(&limits(wiki, &param.bounds, &local.ty)))
                }
            } }
        }
    }
}

/// The arguments of the first call with this answer.
fn call(wiki: &Wiki, odds: &RuleOdds, answer: usize) -> Phrase {
    let args = odds.inputs.call(odds.answers[answer].1[0]);
    let named = wiki.pack[odds.inputs.rule].locals.iter().zip(&args).map(|(local, arg)| {
        Phrase::plain(words(&local.key)).then(": ").and(wiki.phrase(arg, &local.ty))
    });
    Phrase::joined(named, " · ")
}

fn selectors(wiki: &Wiki, odds: &RuleOdds, opening_call: usize) -> Json {
    let params = wiki.pack[odds.inputs.rule].locals.iter().zip(&odds.inputs.domains);
    let selectors = params.zip(odds.inputs.call(opening_call)).map(|((local, domain), arg)| {
        let values = domain.values.iter().map(|value| {
            let label = prose::shortened(wiki.phrase(value, &local.ty).text(), OPTION_LENGTH);
            json!([wiki.pack.value_text(value, &local.ty), label])
        });
        json!({
            "key": local.key,
            "label": words(&local.key),
            "values": values.collect::<Json>(),
            "first": domain.values.iter().position(|value| *value == arg),
        })
    });
    selectors.collect()
}

/// The distinct answers with their inputs, which is all that a reader without scripts has.
fn cases(wiki: &Wiki, page: &Page, odds: &RuleOdds, charts: &[Vec<Chart>]) -> Markup {
    let returns = &wiki.pack[odds.inputs.rule].returns;
    let mut bars = 0;
    let fits = |charts: &&Vec<Chart>| {
        let had_room = bars < MOST_CASE_BARS;
        bars += size(charts);
        had_room
    };
    let shown = charts.iter().take(MOST_CASES).take_while(fits).count();
    let conditions = |answer: usize| {
        let lines = wiki.conditions(odds, &[answer], CASE_DETAIL);
        html! { @for line in &lines { div { (page.show(line)) } } }
    };
    let results: Option<Vec<_>> = odds.answers.iter().map(|(it, _)| it.certain()).collect();
    html! {
        h2 { "By result" }
        details.cases open[results.is_some() && shown <= 12] {
            summary {
                (counted(charts.len(), "distinct answer")) " from "
                (counted(odds.picks.iter().flatten().count(), "input"))
            }
            @if let Some(results) = results {
                .sheet { table.index {
                    (headings(&["result", "inputs"]))
                    tbody { @for (answer, result) in results.iter().enumerate().take(shown) { tr {
                        th scope="row" { (page.show(&wiki.phrase(result, returns))) }
                        td { (conditions(answer)) }
                    } } }
                } }
            } @else {
                @for (answer, charts) in charts.iter().enumerate().take(shown) {
                    .chart {
                        header { (conditions(answer)) }
                        @for chart in charts { (chart.html(page)) }
                    }
                }
            }
            @if shown < charts.len() {
                p.note {
                    "These are the first " (shown) ". The selectors, with JavaScript, have all."
                }
            }
        }
    }
}
