//! What the rules make of an entry.

use maud::{Markup, html};
use statblock_core::model::{RuleId, Type, Value};
use statblock_core::odds::{Distribution, Evaluator, FractionText};
use statblock_core::text::counted;

use crate::frame::Page;
use crate::phrase::Phrase;
use crate::prose::shortened;
use crate::wiki::{Wiki, words};
use statblock_inspect::{EntryId, is_helper, is_list, with_usual};

/// The rules that are listed, so that no page grows with the pack.
const MOST_TAKERS: usize = 100;

/// The steps for one rule on all pages of a table, and the least and most for it on one page.
const STEPS: usize = 20_000_000;
const STEPS_ON_A_PAGE: (usize, usize) = (4_000, 200_000);

/// The longest result, in characters.
const RESULT_LENGTH: usize = 60;

/// The rules that take `entry`, with the results of those whose other arguments have usual ones.
pub fn takers(wiki: &Wiki, page: &Page, entry: EntryId) -> Markup {
    let (pack, value, ty) = (wiki.pack, Value::Entry(entry.position), Type::Entry(entry.table));
    let takers = wiki.rules().filter(|(_, rule)| !is_helper(rule)).filter_map(|(id, rule)| {
        let params = &rule.locals[..rule.params.len()];
        Some((id, params.iter().position(|local| *local.ty.required() == ty)?))
    });
    let takers: Vec<(RuleId, usize)> = takers.collect();
    let mut evaluator = Evaluator::new(pack);
    let (least, most) = STEPS_ON_A_PAGE;
    evaluator.set_budget((STEPS / pack[entry.table].entries.len()).clamp(least, most));
    let (mut results, mut others) = (Vec::new(), Vec::new());
    for &(id, param) in takers.iter().take(MOST_TAKERS) {
        let rule = &pack[id];
        let address = wiki.select(wiki.rule_page(id), &rule.locals[param].key, &value, &ty);
        let link = Phrase::link(words(&rule.key), address);
        let is_settled = !is_list(&rule.returns)
            && (rule.params.iter().enumerate()).all(|(at, it)| (at == param) == it.usual.is_none());
        let args = || with_usual(pack, id, &vec![value.clone(); rule.params.len()]);
        match is_settled.then(|| evaluator.call(id, &args())) {
            Some(Ok(found)) => results.push((link, in_brief(wiki, &found, &rule.returns))),
            _ => others.push(link),
        }
    }
    html! {
        @if !takers.is_empty() { h2 { "What the rules make of it" } }
        @if !results.is_empty() {
            dl.results { @for (link, result) in &results {
                div { dt { (page.show(link)) } dd { (page.show(result)) } }
            } }
            p.note { "Any other input is the usual one, which the rule’s page shows." }
        }
        @if !others.is_empty() {
            p.note { "These need more inputs, or have more to tell:" }
            (page.chips(others))
        }
        @if takers.len() > MOST_TAKERS {
            p.note { "These are the first " (MOST_TAKERS) " of " (takers.len()) "." }
        }
    }
}

fn in_brief(wiki: &Wiki, found: &Distribution, ty: &Type) -> Phrase {
    let outcomes = found.outcomes();
    let phrase = match (outcomes, found.mean()) {
        ([(only, _)], _) => wiki.phrase(only, ty),
        ([(low, _), .., (high, _)], Some(mean)) => {
            let range = wiki.phrase(low, ty).then(" to ").and(wiki.phrase(high, ty));
            range.then(format!(", mean {}", mean.decimal()))
        }
        _ if outcomes.len() > 3 => Phrase::plain(counted(outcomes.len(), "possible result")),
        _ => {
            let parts = outcomes.iter();
            let parts = parts.map(|(it, odds)| wiki.phrase(it, ty).then(" ").then(odds.percent()));
            Phrase::joined(parts, "; ")
        }
    };
    let short = shortened(phrase.text(), RESULT_LENGTH);
    if short == phrase.text() { phrase } else { Phrase::plain(short) }
}
