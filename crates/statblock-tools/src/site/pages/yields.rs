//! What the rules have to do with each entry: which yield it, and what they make of it.

use std::collections::{BTreeMap, HashMap};

use maud::{Markup, html};
use statblock_core::model::{Local, Type, Value};
use statblock_core::odds::Fraction;
use statblock_core::odds::FractionText;
use statblock_core::text::counted;

use crate::inspect::{Coverage, EntryId};
use crate::site::calls::Detail;
use crate::site::frame::Page;
use crate::site::odds::{Answer, RuleOdds};
use crate::site::phrase::Phrase;
use crate::site::prose::shortened;
use crate::site::wiki::{Wiki, words};

/// The different odds that are listed for one rule.
const MOST_ODDS: usize = 3;

/// The rules that are listed as taking an entry, so that no page grows with the pack.
const MOST_TAKERS: usize = 100;

const DETAIL: Detail = Detail { groups: 1, values: 3 };

/// The longest result of a rule on an entry's page, in characters.
const RESULT_LENGTH: usize = 60;

/// The answers of one rule that have an entry, by the entry's odds in them.
type AnswersByOdds<'a> = BTreeMap<&'a Fraction, Vec<usize>>;

/// The odds of all rules, turned round to start from the entries.
pub struct Yields<'a> {
    wiki: &'a Wiki<'a>,
    rules: &'a [RuleOdds],
    of_entries: HashMap<EntryId, BTreeMap<usize, AnswersByOdds<'a>>>,
    /// The words for a rule's answers, which many entries share.
    conditions: HashMap<(usize, Vec<usize>), Phrase>,
    /// Whether each rule has inputs left out.
    is_partial: Vec<bool>,
    /// For each table, the rules with a parameter for its entries, and that parameter.
    takers: Vec<Vec<(&'a RuleOdds, usize)>>,
}

impl<'a> Yields<'a> {
    pub fn new(wiki: &'a Wiki<'a>, rules: &'a [RuleOdds]) -> Self {
        let mut of_entries: HashMap<_, BTreeMap<_, AnswersByOdds>> = HashMap::new();
        let mut takers = vec![Vec::new(); wiki.pack.tables.len()];
        for (rule, odds) in rules.iter().enumerate() {
            for (position, (answer, _)) in odds.answers.iter().enumerate() {
                for (&entry, odds) in &answer.entries {
                    let of_rule = of_entries.entry(entry).or_default().entry(rule).or_default();
                    of_rule.entry(odds).or_default().push(position);
                }
            }
            let params = &wiki.pack[odds.inputs.rule].locals[..odds.inputs.domains.len()];
            let mut tables = Vec::new();
            for (param, local) in params.iter().enumerate() {
                if let Type::Entry(table) = local.ty.required()
                    && !tables.contains(&table)
                {
                    tables.push(table);
                    takers[table.0].push((odds, param));
                }
            }
        }
        let is_partial = rules.iter().map(|odds| !odds.left_out(wiki.pack).is_empty()).collect();
        Self { wiki, rules, of_entries, conditions: HashMap::new(), is_partial, takers }
    }

    /// The rules that yield `entry`, each with its best odds and the inputs that have them.
    pub fn yielding(&mut self, page: &Page, entry: EntryId) -> Markup {
        let Some(of_entry) = self.of_entries.get(&entry) else { return html! {} };
        let (wiki, conditions) = (self.wiki, &mut self.conditions);
        let mut condition = |rule: usize, answers: &[usize]| {
            let words =
                || Phrase::joined(wiki.conditions(&self.rules[rule], answers, DETAIL), ", ");
            page.show(conditions.entry((rule, answers.to_vec())).or_insert_with(words))
        };
        html! {
            h2 { "Yielded by" }
            .sheet { table.yields { @for (&rule, by_odds) in of_entry {
                @let odds = &self.rules[rule];
                @let least = by_odds.keys().next().filter(|_| by_odds.len() > MOST_ODDS);
                tbody {
                    @let likeliest = by_odds.iter().rev().take(MOST_ODDS);
                    @for (row, (fraction, answers)) in likeliest.enumerate() {
                        @let call = wiki.call_page(&odds.inputs, odds.answers[answers[0]].1[0]);
                        tr {
                            @if row == 0 {
                                th scope="rowgroup" rowspan=(by_odds.len().min(MOST_ODDS + 1)) {
                                    (page.show(&wiki.rule_link(odds.inputs.rule)))
                                    @if self.is_partial[rule] {
                                        " " small { "not every input tried" }
                                    }
                                }
                            }
                            td.number {
                                a href=(page.href(&call)) title=(fraction.one_in()) {
                                    (fraction.percent())
                                }
                            }
                            td.exact { span { (fraction.brief()) } }
                            td { (condition(rule, answers)) }
                        }
                    }
                    @if let Some(least) = least {
                        tr.soft {
                            td.number { (least.percent()) }
                            td.exact { span { (least.brief()) } }
                            @let lower = by_odds.len() - MOST_ODDS;
                            td { "the least of " (counted(lower, "lower chance")) }
                        }
                    }
                }
            } } }
        }
    }

    /// The rules that take `entry`, with the results of those that take nothing else.
    pub fn taking(&self, page: &Page, entry: EntryId) -> Markup {
        let (wiki, value) = (self.wiki, Value::Entry(entry.position));
        let takers = &self.takers[entry.table.0];
        let (mut results, mut others) = (Vec::new(), Vec::new());
        for &(odds, param) in takers.iter().take(MOST_TAKERS) {
            let rule = &wiki.pack[odds.inputs.rule];
            let (local, domain): (&Local, _) = (&rule.locals[param], &odds.inputs.domains[param]);
            let address = wiki.select(wiki.rule_page(odds.inputs.rule), local, &value);
            let link = Phrase::link(words(&rule.key), address);
            let is_alone = rule.params.len() == 1 && domain.coverage == Coverage::All;
            let call = domain.values.binary_search(&value).ok().filter(|_| is_alone);
            let answer = call.and_then(|call| odds.picks[call]).map(|pick| &odds.answers[pick].0);
            match answer.and_then(|answer| in_brief(wiki, answer, &rule.returns)) {
                Some(result) => results.push((link, result)),
                None => others.push(link),
            }
        }
        html! {
            @if !takers.is_empty() { h2 { "Rules that take it" } }
            @if !results.is_empty() {
                dl.results { @for (link, result) in &results {
                    div { dt { (page.show(link)) } dd { (page.show(result)) } }
                } }
            }
            @if !others.is_empty() { (page.chips(others)) }
            @if takers.len() > MOST_TAKERS {
                p.note { "These are the first " (MOST_TAKERS) " of " (takers.len()) "." }
            }
        }
    }
}

fn in_brief(wiki: &Wiki, answer: &Answer, ty: &Type) -> Option<Phrase> {
    let outcomes = answer.outcomes.as_deref()?;
    let phrase = match (outcomes, &answer.mean) {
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
    Some(if short == phrase.text() { phrase } else { Phrase::plain(short) })
}
