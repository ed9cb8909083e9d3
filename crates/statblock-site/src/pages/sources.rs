//! Where an entry comes from.

use maud::{Markup, html};
use statblock_core::odds::FractionText;
use statblock_core::print::Printer;
use statblock_core::text::counted;

use crate::frame::{Page, headings};
use crate::phrase::Phrase;
use crate::prose;
use crate::wiki::{Wiki, words};
use statblock_inspect::{EntryId, Source, Yields, usual_text};

/// The rows that are in view, and those that are in the page at all.
const MOST_IN_VIEW: usize = 20;
const MOST_ROWS: usize = 60;

/// A row for each source of `entry`, likeliest first, and then the inputs that those rest on.
pub fn sources(wiki: &Wiki, page: &Page, entry: EntryId, rules: &[Yields]) -> Markup {
    let all = Yields::sources(rules, entry);
    let (listed, rest) = Yields::fair_share(&all, MOST_ROWS);
    let (in_view, folded) = Yields::fair_share(&listed, MOST_IN_VIEW);
    let table = |rows: &[(&Yields, &Source)]| {
        html! {
            .sheet { table.sources {
                (headings(&["Source", "Circumstances", "Chance", "How many"]))
                tbody { @for (rule, source) in rows { (row(wiki, page, rule, source)) } }
            } }
        }
    };
    let unusual = rules.iter().filter(|rule| rule.is_unusual(entry));
    let unusual: Vec<_> = unusual.map(|rule| wiki.rule_link(rule.inputs.rule)).collect();
    html! {
        @if !all.is_empty() || !unusual.is_empty() {
            section #sources {
                h2 { "Where it comes from" }
                @if !all.is_empty() { (table(&in_view)) }
                @if !folded.is_empty() {
                    details {
                        summary { (counted(folded.len() + rest.len(), "lower chance")) " from the same sources" }
                        (table(&folded))
                        @if !rest.is_empty() {
                            p.note { "The last " (rest.len()) " are left to " code { "statblock show --all" } "." }
                        }
                    }
                }
                @for rule in rules.iter().filter(|rule| rule.has(entry)) { (premises(wiki, page, rule)) }
                @if !unusual.is_empty() {
                    p.note { "Not at the usual inputs, but perhaps at others: " (page.show(&Phrase::joined(unusual, ", "))) "." }
                }
            }
        }
    }
}

fn row(wiki: &Wiki, page: &Page, yields: &Yields, Source { held, calls }: &Source) -> Markup {
    let (inputs, rule) = (&yields.inputs, &wiki.pack[yields.inputs.rule]);
    let labels: Vec<_> = rule.locals.iter().map(|local| (words(&local.key), &local.ty)).collect();
    html! {
        tr {
            th scope="row" { (page.show(&wiki.rule_link(inputs.rule))) }
            td { (wiki.conditions(page, &labels, inputs, calls)) }
            td.chance {
                a href=(page.href(&wiki.call_page(inputs, &calls[0]))) title=(held.odds.brief()) {
                    (held.odds.percent())
                }
                " " small { (held.odds.one_in()) }
            }
            td.quantity { (held.quantity()) }
        }
    }
}

/// What a rule is, and which inputs its rows take for granted.
fn premises(wiki: &Wiki, page: &Page, yields: &Yields) -> Markup {
    let (pack, rule) = (wiki.pack, &wiki.pack[yields.inputs.rule]);
    let usual = rule.params.iter().zip(&rule.locals).filter_map(|(param, local)| {
        Some((words(&local.key), wiki.code(&usual_text(Printer::new(pack), param)?)))
    });
    let usual: Vec<_> = usual.collect();
    let (assumed, untried) = (yields.inputs.assumed(pack), yields.untried(pack));
    let summary = prose::summary(&rule.about);
    html! {
        @if !(summary.is_empty() && usual.is_empty() && assumed.is_empty() && untried.is_empty()) {
            p.note {
                b { (words(&rule.key)) ":" } " " (summary)
                @for (at, (name, text)) in usual.iter().enumerate() {
                    (if at == 0 { " As usual, " } else { ", " })
                    (name) " is " code { (page.show(text)) }
                    @if at + 1 == usual.len() { "." }
                }
                @if !assumed.is_empty() {
                    " The pack names no usual input, so this assumes " (words(&assumed.join(" and "))) "."
                }
                @if !untried.is_empty() { " Not tried: " (words(&untried.join("; "))) "." }
            }
        }
    }
}
