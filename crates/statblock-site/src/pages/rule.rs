//! A rule: its odds with their dials, its rows, and its neighbours.

use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::Value as Json;
use statblock_core::model::{About, Bounds, ExprKind, Pack, Rule, RuleId};
use statblock_core::print::Printer;
use statblock_core::text::counted;

use super::controls::controls;
use super::schema::limits;
use crate::chart::{self, Chart};
use crate::dials::Dials;
use crate::file::File;
use crate::frame::{Page, headings};
use crate::odds::RuleOdds;
use crate::wiki::{Section, Wiki, words};
use crate::{Medium, code, prose};
use statblock_inspect::{Calls, is_helper, usual_text};

/// The bars that a rule's answers share, and the least and most that one chart gets of them.
const BARS: usize = 100_000;
const BARS_IN_A_CHART: (usize, usize) = (12, 500);

/// The answers that the page itself lists, and the bars in them.
const MOST_CASES: usize = 100;
const MOST_CASE_BARS: usize = 300;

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

/// The page of a rule, and the data for its dials if it needs any.
pub fn files(wiki: &Wiki, id: RuleId, callers: &BTreeSet<RuleId>) -> Vec<File> {
    let (pack, rule, address) = (wiki.pack, &wiki.pack[id], wiki.rule_page(id));
    let is_served = wiki.medium != Medium::Files;
    let odds = RuleOdds::of(pack, id, wiki.medium);
    let most = (BARS / odds.answers.len().max(1)).clamp(BARS_IN_A_CHART.0, BARS_IN_A_CHART.1);
    let opening = odds.opening();
    let has_dials = !odds.dials.all.is_empty();
    let data = (has_dials && opening.is_some() && !is_served).then(|| {
        let mut json = chart::json(wiki, &odds.answers, &rule.returns, most);
        json["rows"] = rows(&odds);
        File::data(address.script(), "statblockOdds", &json)
    });

    let page = Page::new(wiki, address)
        .described(prose::summary(&rule.about))
        .with_data(data.as_ref().map(|file| file.address.clone()));
    let title = words(&rule.key);
    let left_out = odds.left_out();
    let content = html! {
        (page.trail(Some(wiki.section_link(Section::Rules)), html! {}))
        h1 { (title) }
        p.signature { code { (page.show(&code::signature(wiki, rule))) } }
        (prose::about(&rule.about))
        @if is_helper(rule) {
            p.note { "This is a helper: a step of other rules or of the game's code, and no source of anything by itself." }
        }
        h2 { @if rule.random { "Odds" } @else { "Result" } }
        @if let Some((row, _)) = odds.rows.first() {
            @let settings = odds.settings(opening.as_ref().map_or(row, |call| &call.positions));
            @if is_served { (controls(wiki, &Dials::of(pack, id), &settings)) }
            @else if data.is_some() { (controls(wiki, &odds.dials, &settings)) }
            @if is_served || opening.is_some() {
                @if has_dials {
                    p #shown-call .soft {
                        "For " (page.show(&wiki.call_phrase(&odds.dials, &odds.dials.arguments(&settings)))) ":"
                    }
                }
                #chart .chart aria-live="polite" {
                    @if let Some(call) = &opening {
                        @for chart in chart::charts(wiki, &odds.answers[call.answer], &rule.returns, most) {
                            (chart.html(&page))
                        }
                    }
                }
            }
        } @else {
            p.note { "A parameter has no possible value, so nothing can call this rule." }
        }
        @if !left_out.is_empty() && !is_served && !odds.rows.is_empty() {
            p.note {
                "Left out: " (left_out.join("; ")) ". "
                code { "statblock doc --serve" } " and " code { "statblock odds" } " take any input."
            }
        }
        (parameters(wiki, &page, rule))
        h2 { "How it decides" }
        (code::html(wiki, &Printer::new(wiki.pack).rule(rule), &page))
        p.note { "Defined in " (wiki.file_of(rule.span)) "." }
        @if !callers.is_empty() {
            h2 { "Called by" }
            (page.chips(callers.iter().map(|&caller| wiki.rule_link(caller))))
        }
        (cases(wiki, &page, &odds, most))
    };
    [page.finish(&title, content)].into_iter().chain(data).collect()
}

/// For each row, by its positions, the answer for each combination of subjects, or else -1.
fn rows(odds: &RuleOdds) -> Json {
    let rows = odds.rows.iter().map(|(row, picks)| {
        let key: Vec<String> = row.iter().map(usize::to_string).collect();
        (key.join(","), picks.iter().map(|pick| pick.map_or(-1, |it| it as i64)).collect::<Json>())
    });
    rows.collect()
}

/// The parameters that have more to them than the signature shows.
fn parameters(wiki: &Wiki, page: &Page, rule: &Rule) -> Markup {
    let params = rule.params.iter().zip(&rule.locals);
    let noted: Vec<_> = params
        .filter(|(it, _)| {
            it.about != About::default() || it.bounds != Bounds::NONE || it.usual.is_some()
        })
        .collect();
    html! {
        @if !noted.is_empty() {
            h2 { "Parameters" }
            dl.lines.bare { @for (param, local) in noted {
                dt.capital { (words(&local.key)) }
                dd {
                    (prose::about(&param.about))
                    span.soft {
                        (page.show(&limits(wiki, &param.bounds, &local.ty)))
                        @if let Some(usual) = usual_text(Printer::new(wiki.pack), param) {
                            " Usually " code { (page.show(&wiki.code(&usual))) } "."
                        }
                    }
                }
            } }
        }
    }
}

/// The distinct answers with their inputs, which is all that a reader without scripts has.
fn cases(wiki: &Wiki, page: &Page, odds: &RuleOdds, most: usize) -> Markup {
    let rule = &wiki.pack[odds.dials.rule];
    let (inputs, cases) = odds.cases();
    if cases.len() < 2 {
        return html! {};
    }
    let labels: Vec<_> = odds.dials.all.iter().map(|dial| (dial.label.clone(), dial.ty)).collect();
    let mut bars = 0;
    let shown = cases.iter().take(MOST_CASES).map_while(|&(answer, ref calls)| {
        let answer = &odds.answers[answer];
        let charts =
            (bars < MOST_CASE_BARS).then(|| chart::charts(wiki, answer, &rule.returns, most))?;
        bars += charts.iter().map(Chart::size).sum::<usize>();
        let groups = Calls::merge(calls.iter().map(Vec::as_slice));
        Some((answer, charts, wiki.conditions(page, &labels, &inputs, &groups)))
    });
    let shown: Vec<_> = shown.collect();
    let results: Option<Vec<_>> = shown.iter().map(|(answer, ..)| answer.certain()).collect();
    html! {
        h2 { "By result" }
        details.cases open[results.is_some() && shown.len() <= 12] {
            summary {
                (counted(cases.len(), "distinct answer")) " from "
                (counted(cases.iter().map(|(_, calls)| calls.len()).sum(), "input"))
                @if rule.params.iter().any(|it| it.usual.is_some()) { ", with the usual arguments" }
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
            @if shown.len() < cases.len() {
                p.note { "These are the first " (shown.len()) ". The controls above, with JavaScript, have all." }
            }
        }
    }
}
