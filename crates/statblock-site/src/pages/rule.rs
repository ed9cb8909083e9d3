//! A rule: its odds with their dials, its rows, and its neighbours.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use maud::{Markup, html};
use serde_json::Value as Json;
use statblock_core::model::{About, Bounds, Pack, Rule, RuleId, Type, Value};
use statblock_core::print::Printer;
use statblock_inspect::{Answer, is_helper, usual_text};

use super::cases::by_result;
use super::controls::controls;
use super::schema::limits;
use super::users::listed;
use crate::chart;
use crate::dials::Dials;
use crate::file::File;
use crate::frame::Page;
use crate::grid::{Call, Grid};
use crate::values::is_blank;
use crate::wiki::{Section, Wiki, words};
use crate::{Medium, code, prose};

/// The bars that a rule's answers share, and the least and most that one chart gets of them.
const BARS: usize = 100_000;
const BARS_IN_A_CHART: (usize, usize) = (12, 500);

/// An answer that tells this many things is as good to open on as any.
const FULL_ANSWER: usize = 12;

/// For each rule, the rules that call it. A copy stands for its original.
pub fn callers(pack: &Pack) -> Vec<BTreeSet<RuleId>> {
    let mut all = vec![BTreeSet::new(); pack.rules.len()];
    for (callee, callers) in (0..).map(RuleId).zip(pack.callers()) {
        all[pack.original(callee).0]
            .extend(callers.into_iter().map(|caller| pack.original(caller)));
    }
    all
}

/// The page of a rule, and the data for its dials if it needs any.
pub fn files(wiki: &Wiki, id: RuleId, callers: &BTreeSet<RuleId>) -> Vec<File> {
    let (pack, rule, address) = (wiki.pack, &wiki.pack[id], wiki.rule_page(id));
    let is_served = wiki.medium != Medium::Files;
    let mut grid = Grid::usual(pack, id);
    let page = Page::new(wiki, address.clone()).described(prose::summary(&rule.about));
    let most = most_bars(&grid);
    let (opening, by_result) =
        (opening(wiki, &grid, &rule.returns), by_result(wiki, &page, &grid, most));
    if !is_served {
        grid.complete();
    }
    let has_dials = !grid.dials.all.is_empty();
    let data = (has_dials && opening.is_some() && !is_served).then(|| {
        let mut json =
            chart::json(wiki, &Vec::from_iter(&grid.answers), &rule.returns, most_bars(&grid));
        json["rows"] = rows(&grid);
        File::data(address.script(), "statblockOdds", &json)
    });

    let page = page.with_data(data.as_ref().map(|file| file.address.clone()));
    let title = wiki.rule_title(id);
    let left_out = grid.left_out();
    let content = html! {
        (page.trail(Some(wiki.section_link(Section::Rules)), html! {}))
        h1 { (title) }
        (prose::about(&rule.about))
        @if is_helper(rule) {
            p.note { "This is a helper: a step of other rules or of the game's code, and no source of anything by itself." }
        }
        h2 { @if rule.random { "Odds" } @else { "Result" } }
        @if let Some((row, _)) = grid.rows.first() {
            @let settings = grid.settings(opening.as_ref().map_or(row, |call| &call.positions));
            @if is_served { (controls(wiki, &Dials::of(pack, id), &settings)) }
            @else if data.is_some() { (controls(wiki, &grid.dials, &settings)) }
            @if is_served || opening.is_some() {
                @if has_dials {
                    p #shown-call .soft {
                        "For " (page.show(&wiki.call_phrase(&grid.dials, &grid.dials.arguments(&settings)))) ":"
                    }
                }
                #chart .chart aria-live="polite" {
                    @if let Some(call) = &opening {
                        @for chart in chart::charts(wiki, &grid.answers[call.answer], &rule.returns, most) {
                            (chart.html(&page))
                        }
                    }
                }
            }
        } @else {
            p.note { "A parameter has no possible value, so nothing can call this rule." }
        }
        @if !left_out.is_empty() && !is_served && !grid.rows.is_empty() {
            p #left-out .note {
                "Left out: " (left_out.join("; ")) ". "
                code { "statblock doc --serve" } " and " code { "statblock odds" } " take any input."
            }
        }
        (by_result)
        details.technical open[is_helper(rule)] {
            summary { "How it decides" }
            p.signature { code { (page.show(&code::signature(wiki, rule))) } }
            (own_bodies(wiki, &page, id))
            @if let Some(body) = code::shared_body(pack, id) {
                @if rule.is_dispatcher() { h3 { "The default" } }
                (code::html(wiki, &Printer::new(pack).rule(body), &page))
            }
            (parameters(wiki, &page, rule))
            @if !callers.is_empty() {
                h3 { "Called by" }
                (page.chips(callers.iter().map(|&caller| wiki.rule_link(caller))))
            }
            p.note { "Defined in " (wiki.file_of(rule.span)) "." }
        }
    };
    [page.finish(&title, content)].into_iter().chain(data).collect()
}

/// For a field that holds a rule, the entries that don't have its default.
fn own_bodies(wiki: &Wiki, page: &Page, id: RuleId) -> Markup {
    let (Some(owner), Some(field)) = (&wiki.pack[id].owner, wiki.pack.rule_field(id)) else {
        return html! {};
    };
    let default = wiki.pack.default_body(id);
    let entries: Vec<usize> =
        (0..field.bodies.len()).filter(|&at| Some(field.bodies[at]) != default).collect();
    html! { @if !entries.is_empty() {
        h3 { "Entries that have a body of their own" }
        (listed(wiki, page, owner.table, entries, &|| wiki.table_folder(owner.table).index()))
    } }
}

/// The bars that one chart may have, so that a rule with many answers has no larger a page.
fn most_bars(grid: &Grid) -> usize {
    (BARS / grid.answers.len().max(1)).clamp(BARS_IN_A_CHART.0, BARS_IN_A_CHART.1)
}

/// The call that the page opens on: the first that has much to show.
fn opening(wiki: &Wiki, grid: &Grid, ty: &Type) -> Option<Call> {
    let appeal = |answer: &Answer| {
        let held = answer.holdings(wiki.pack, ty).len();
        let is_dull = answer.certain().is_some_and(|value| {
            is_blank(value) || matches!(value, Value::Bool(false) | Value::Int(0))
        });
        (Reverse((held + answer.outcomes().map_or(0, <[_]>::len)).min(FULL_ANSWER)), is_dull)
    };
    let appeals: Vec<_> = grid.answers.iter().map(appeal).collect();
    grid.calls().min_by_key(|call| appeals[call.answer])
}

/// For each row, by its positions, the answer for each combination of subjects, or else -1.
fn rows(grid: &Grid) -> Json {
    let rows = grid.rows.iter().map(|(row, picks)| {
        let key: Vec<String> = row.iter().map(usize::to_string).collect();
        (
            key.join(","),
            picks.iter().map(|pick| pick.map_or(-1, |answer| answer as i64)).collect::<Json>(),
        )
    });
    rows.collect()
}

/// The parameters that have more to them than the signature shows.
fn parameters(wiki: &Wiki, page: &Page, rule: &Rule) -> Markup {
    let params = rule.params.iter().zip(&rule.locals);
    let noted: Vec<_> = params
        .filter(|(param, _)| {
            param.about != About::default() || param.bounds != Bounds::NONE || param.usual.is_some()
        })
        .collect();
    html! {
        @if !noted.is_empty() {
            h3 { "Parameters" }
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
