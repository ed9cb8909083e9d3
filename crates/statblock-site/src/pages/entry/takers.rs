//! What the rules make of an entry: what it carries or drops, and what else is true of it.

use std::cmp::Reverse;

use maud::{Markup, html};
use statblock_core::model::{Pack, RuleId, TableId, Type, Value};
use statblock_core::text::counted;
use statblock_inspect::{
    Answer, Asker, EntryId, Held, Inputs, Reach, can_hold_entries, is_helper, is_list, is_listable,
    with_usual,
};

use crate::address::Address;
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

/// A rule is worked out for each combination of its other inputs, if there are at most this many.
const MOST_CASES: usize = 4;

/// The steps for one rule on all pages of a table, and the least and most for it on one page.
const STEPS: usize = 100_000_000;
const STEPS_ON_A_PAGE: (usize, usize) = (8_000, 4_000_000);

/// The longest result, in characters.
const RESULT_LENGTH: usize = 60;

/// A rule that takes an entry of some table.
pub struct Taker {
    reach: Reach,
    /// The parameter that takes it.
    param: usize,
    /// The combinations of the other arguments, unless they are too many to show.
    cases: Vec<Vec<Value>>,
}

/// The rules for readers that take an entry of `table`, those that may give other entries first.
pub fn takers(pack: &Pack, table: TableId) -> Vec<Taker> {
    let public = (0..pack.rules.len()).map(RuleId).filter(|&id| !is_helper(&pack[id]));
    let takers = public.filter_map(|id| {
        let rule = &pack[id];
        let params = &rule.locals[..rule.params.len()];
        let param = params.iter().position(|param| *param.ty.required() == Type::Entry(table))?;
        let is_settled =
            |at: usize| rule.params[at].usual.is_some() || is_listable(pack, &params[at].ty);
        let mut cases = Vec::new();
        if rule.params[param].usual.is_none() && (0..params.len()).all(is_settled) {
            let mut inputs = Inputs::usual(pack, id, &Default::default());
            inputs.domains[param].values = vec![Value::None];
            let count = Some(inputs.count()).filter(|&count| count <= MOST_CASES);
            cases.extend((0..count.unwrap_or(0)).map(|case| inputs.call(case)));
        }
        Some(Taker { reach: Reach::of(id), param, cases })
    });
    let (mut first, rest): (Vec<_>, Vec<_>) =
        takers.partition(|taker| can_hold_entries(pack, &pack[taker.reach.rule()].returns));
    first.extend(rest);
    first
}

/// One call of a rule for the entry.
struct Outcome {
    rule: RuleId,
    /// The rule's name, with any other input that tells this call from its siblings.
    title: String,
    address: Address,
    answer: Answer,
}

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
        for taker in takers.iter().take(MOST_TAKERS) {
            match outcomes(wiki, entry, taker) {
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

/// The calls of a rule for `entry`, as one if they agree; or else a link to the rule.
fn outcomes(wiki: &Wiki, entry: EntryId, taker: &Taker) -> Result<Vec<Outcome>, Phrase> {
    let (pack, id) = (wiki.pack, taker.reach.rule());
    let (rule, this) = (&pack[id], Value::Entry(entry.position));
    let subject = &rule.locals[taker.param];
    let address = wiki.select(wiki.rule_page(id), &subject.key, &this, &subject.ty);
    let link = || Phrase::link(words(&rule.key), address.clone());

    let (least, most) = STEPS_ON_A_PAGE;
    let steps = (STEPS / pack[entry.table].entries.len()).clamp(least, most);
    let mut asker = Asker::new(pack, taker.reach.clone(), steps);
    let mut outcomes = Vec::new();
    for case in &taker.cases {
        let mut args = case.clone();
        args[taker.param] = this.clone();
        let args = with_usual(pack, id, &args);
        let answer = asker.answer_briefly(&args).map_err(|_| link())?;
        let (mut address, mut given) = (address.clone(), Vec::new());
        for at in (0..args.len()).filter(|&at| at != taker.param && rule.params[at].usual.is_none())
        {
            let param = &rule.locals[at];
            address = wiki.select(address, &param.key, &args[at], &param.ty);
            given.push(format!(
                "{}: {}",
                words(&param.key),
                wiki.phrase(&args[at], &param.ty).text()
            ));
        }
        let title = format!("{} ({})", words(&rule.key), given.join(", "));
        outcomes.push(Outcome { rule: id, title, address, answer });
    }
    if outcomes.iter().all(|outcome| outcome.answer == outcomes[0].answer) {
        outcomes.truncate(1);
        outcomes.first_mut().ok_or_else(link)?.title = words(&rule.key);
    }
    Ok(outcomes)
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
