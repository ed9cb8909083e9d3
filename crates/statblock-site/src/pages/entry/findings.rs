//! What the rules make of an entry: what it carries or drops, and what else is true of it.

use std::cmp::Reverse;

use maud::{Markup, html};
use statblock_core::model::{Type, Value};
use statblock_core::text::counted;
use statblock_inspect::{Answer, EntryId, Held, is_list};

use super::takers::{Outcome, Taker, outcomes, own_outcomes};
use crate::frame::{Page, headings};
use crate::phrase::Phrase;
use crate::prose::{self, shortened};
use crate::values::is_blank;
use crate::wiki::{Wiki, words};

/// The rules that are listed, and those of them that get a table, so that no page grows with the pack.
const MOST_TAKERS: usize = 60;
const MOST_TABLES: usize = 8;

/// The rows of a table that are in view, and those that are in the page at all.
const MOST_IN_VIEW: usize = 12;
const MOST_ROWS: usize = 80;

/// The longest result, in characters.
const RESULT_LENGTH: usize = 60;

/// What the rules make of one entry, sorted by how a reader is told of it.
#[derive(Default)]
pub struct Findings {
    /// The rules that give entries by chance, each with those entries, likeliest first.
    tables: Vec<(Outcome, Vec<(EntryId, Held)>)>,
    /// The conditions that hold of it.
    truths: Vec<Phrase>,
    /// Other results, each after its rule.
    figures: Vec<(Phrase, Phrase)>,
    /// The rules that give nothing, or `false`.
    blanks: Vec<Phrase>,
    /// The rules that need more inputs, or are too much work.
    others: Vec<Phrase>,
    /// How many more rules take it.
    unlisted: usize,
}

impl Findings {
    pub fn of(wiki: &Wiki, entry: EntryId, takers: &[Taker]) -> Self {
        let unlisted = takers.len().saturating_sub(MOST_TAKERS);
        let mut findings = Self { unlisted, ..Self::default() };
        let own = wiki.pack[entry.table].rules.iter().map(|field| own_outcomes(wiki, entry, field));
        let taken = takers.iter().take(MOST_TAKERS).map(|taker| outcomes(wiki, entry, taker));
        for found in own.chain(taken) {
            match found {
                Ok(outcomes) => {
                    outcomes.into_iter().for_each(|outcome| findings.add(wiki, outcome))
                }
                Err(link) => findings.others.push(link),
            }
        }
        findings
    }

    fn add(&mut self, wiki: &Wiki, outcome: Outcome) {
        let (answer, ty) = (&outcome.answer, &wiki.pack[outcome.rule].returns);
        let link = Phrase::link(&outcome.title, outcome.address.clone());
        let mut holdings = match answer.certain() {
            Some(Value::Bool(true)) => return self.truths.push(link),
            Some(value) if is_blank(value) || *value == Value::Bool(false) => {
                return self.blanks.push(link);
            }
            Some(_) if !is_list(ty) => Vec::new(),
            _ => answer.holdings(wiki.pack, ty).into_owned(),
        };
        if !holdings.is_empty() && self.tables.len() < MOST_TABLES {
            holdings.sort_by_cached_key(|(entry, held)| {
                (Reverse(held.odds.clone()), wiki.place(entry.table, entry.position))
            });
            self.tables.push((outcome, holdings));
        } else if let Some(result) = in_brief(wiki, answer, ty) {
            self.figures.push((link, result));
        } else {
            self.others.push(link);
        }
    }

    /// A section for each rule that gives entries, such as what a monster carries.
    pub fn tables(&self, wiki: &Wiki, page: &Page) -> Markup {
        html! { @for (outcome, holdings) in &self.tables { (table(wiki, page, outcome, holdings)) } }
    }

    /// The conditions that hold, and the figures.
    pub fn facts(&self, page: &Page) -> Markup {
        html! {
            @if !self.truths.is_empty() || !self.figures.is_empty() {
                section #in-play {
                    h2 { "In play" }
                    @if !self.truths.is_empty() { (page.chips(self.truths.iter().cloned())) }
                    @if !self.figures.is_empty() {
                        dl.results { @for (link, result) in &self.figures {
                            div { dt { (page.show(link)) } dd { (page.show(result)) } }
                        } }
                    }
                }
            }
        }
    }

    /// Terms and descriptions for the rules that have nothing to tell a player of it.
    pub fn remainder(&self, page: &Page) -> Markup {
        let groups = [
            ("Rules that give no or nothing for it", &self.blanks),
            ("Rules that take it with other inputs", &self.others),
        ];
        html! {
            @for (title, links) in groups.into_iter().filter(|(_, links)| !links.is_empty()) {
                dt { (title) } dd { (page.chips(links.iter().cloned())) }
            }
            @if self.unlisted > 0 {
                dt { "Not listed" } dd { (counted(self.unlisted, "more rule")) " that can take it" }
            }
        }
    }
}

fn table(wiki: &Wiki, page: &Page, outcome: &Outcome, holdings: &[(EntryId, Held)]) -> Markup {
    let rule = &wiki.pack[outcome.rule];
    let (listed, rest) = holdings.split_at(holdings.len().min(MOST_ROWS));
    let (in_view, folded) = listed.split_at(listed.len().min(MOST_IN_VIEW));
    let has_counts = holdings.iter().any(|(_, held)| held.count != Some((1, 1)));
    let noun = words(&wiki.pack[holdings[0].0.table].key);
    let columns = [&*noun, "Chance", "How many"];
    let rows = |rows: &[(EntryId, Held)]| {
        html! {
            .sheet { table.drops {
                (headings(&columns[..if has_counts { 3 } else { 2 }]))
                tbody { @for (entry, held) in rows { tr {
                    th scope="row" { (page.show(&wiki.entry_link(entry.table, entry.position))) }
                    td.chance { b { (held.chance().percent()) } " " small { (held.chance().one_in()) } }
                    @if has_counts { td.quantity { (held.quantity()) } }
                } } }
            } }
        }
    };
    html! {
        section.yield {
            h2.capital { (outcome.title) }
            p.note {
                (prose::summary(&rule.about))
                @if let Some(percent) = chance_of_nothing(&outcome.answer, &rule.returns) {
                    " The chance of nothing at all is " (percent) "."
                }
                @if rule.params.len() > 1 {
                    " " a href=(page.href(&outcome.address)) { "Try other circumstances." }
                }
            }
            (rows(in_view))
            @if !folded.is_empty() {
                details {
                    summary { (folded.len() + rest.len()) " less likely" }
                    (rows(folded))
                    @if !rest.is_empty() {
                        p.note { a href=(page.href(&outcome.address)) { "The last " (rest.len()) " are on the rule’s page." } }
                    }
                }
            }
        }
    }
}

fn chance_of_nothing(answer: &Answer, ty: &Type) -> Option<String> {
    let (outcomes, nothing) = match is_list(ty) {
        true => (answer.lengths(), Value::Int(0)),
        false => (answer.outcomes()?.into(), Value::None),
    };
    let (least, odds) = outcomes.first()?;
    (*least == nothing).then(|| answer.figure(odds).percent())
}

/// A result in a few words, unless it is a list.
fn in_brief(wiki: &Wiki, answer: &Answer, ty: &Type) -> Option<Phrase> {
    let outcomes = answer.outcomes()?;
    let phrase = match (outcomes, answer.mean()) {
        _ if let Some(only) = answer.certain() => wiki.phrase(only, ty),
        ([_, (Value::Bool(true), odds)], _) if *ty == Type::Bool => {
            Phrase::plain(answer.figure(odds).percent())
        }
        ([(low, _), .., (high, _)], Some(mean)) => {
            let range = wiki.phrase(low, ty).then(" to ").and(wiki.phrase(high, ty));
            range.then(format!(", mean {}", answer.figure(mean).decimal()))
        }
        _ if outcomes.len() > 3 => Phrase::plain(counted(outcomes.len(), "possible result")),
        _ => {
            let parts = outcomes.iter().map(|(value, odds)| {
                wiki.phrase(value, ty).then(" ").then(answer.figure(odds).percent())
            });
            Phrase::joined(parts, "; ")
        }
    };
    let short = shortened(phrase.text(), RESULT_LENGTH);
    Some(if short == phrase.text() { phrase } else { Phrase::plain(short) })
}
