//! Where an entry comes from.

use maud::{Markup, html};
use statblock_core::model::Type;
use statblock_core::text::counted;
use statblock_inspect::{EntryId, Source, Yields};

use crate::frame::{Page, headings};
use crate::phrase::Phrase;
use crate::prose;
use crate::wiki::{Wiki, param_labels, words};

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
    let yielding = || rules.iter().filter(|rule| rule.has(entry));
    let premises: Vec<Markup> =
        yielding().take(MOST_ROWS).filter_map(|rule| premises(wiki, page, rule)).collect();
    let sampled = yielding().any(|rule| !rule.untried(wiki.pack).is_empty());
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
                @if !premises.is_empty() {
                    details.premises {
                        summary {
                            "What these chances assume"
                            @if sampled { ", and what was not tried" }
                        }
                        @for note in &premises { (note) }
                    }
                }
                @if !unusual.is_empty() {
                    p.note { "In unusual circumstances it may also come from " (page.show(&Phrase::joined(unusual, ", "))) "." }
                }
            }
        }
    }
}

fn row(wiki: &Wiki, page: &Page, yields: &Yields, Source { held, calls }: &Source) -> Markup {
    let (inputs, rule) = (&yields.inputs, &wiki.pack[yields.inputs.rule]);
    let chance = held.chance();
    let labels = param_labels(wiki.pack, rule);
    html! {
        tr {
            th scope="row" { (page.show(&wiki.rule_link(inputs.rule))) }
            td { (wiki.conditions(page, &labels, inputs, calls)) }
            td.chance {
                a href=(page.href(&wiki.call_page(inputs, &calls[0]))) title=[chance.short_fraction()] {
                    (chance.percent())
                }
                " " small { (chance.one_in()) }
            }
            td.quantity { (held.quantity()) }
        }
    }
}

/// What a rule is, and which inputs its rows take for granted.
fn premises(wiki: &Wiki, page: &Page, yields: &Yields) -> Option<Markup> {
    let (pack, rule) = (wiki.pack, &wiki.pack[yields.inputs.rule]);
    let usual = (0..rule.params.len()).filter_map(|at| {
        let (name, param) = (words(&rule.locals[at].key), &rule.params[at]);
        Some(match rule.locals[at].ty {
            // A struct would be a line of code, and the rule's page has a control for each field.
            Type::Struct(_) if param.usual.is_some() => {
                Phrase::plain("the other circumstances are the usual ones")
            }
            _ => wiki.usual_phrase(rule, at)?.between(&format!("{name} is "), ""),
        })
    });
    let mut usual: Vec<Phrase> = usual.collect();
    usual.dedup();
    let (assumed, untried) = (yields.inputs.assumed(pack), yields.untried(pack));
    let summary = prose::summary(&rule.about);
    let has_news =
        !(summary.is_empty() && usual.is_empty() && assumed.is_empty() && untried.is_empty());
    has_news.then(|| html! {
        p.note {
            b { (wiki.rule_title(yields.inputs.rule)) ":" } " " (summary)
            @if !usual.is_empty() { " Here " (page.show(&Phrase::joined(usual, ", and "))) "." }
            @if !assumed.is_empty() { " This goes through " (words(&assumed.join(" and "))) "." }
            @if !untried.is_empty() { " Not tried: " (words(&untried.join("; "))) "." }
        }
    })
}
