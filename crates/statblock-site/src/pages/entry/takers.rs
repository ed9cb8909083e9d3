//! The calls that an entry's page makes: of its own rules, and of those that take it.

use statblock_core::model::{Pack, RuleField, RuleId, TableId, Type, Value};
use statblock_inspect::{
    Answer, Asker, Effort, EntryId, Inputs, OwnOdds, Reach, can_hold_entries, is_helper,
    is_listable, with_usual,
};

use crate::address::Address;
use crate::phrase::Phrase;
use crate::wiki::{Wiki, param_labels, param_name, words};

/// A rule is worked out for each combination of its other inputs, if there are at most this many.
const MOST_CASES: usize = 4;

/// The steps for one rule on all pages of a table, and the least and most for it on one page.
const STEPS: usize = 100_000_000;
const STEPS_ON_A_PAGE: (usize, usize) = (8_000, 4_000_000);

/// The most calls of one of the entry's own rules. A page shows up to [`MOST_CASES`] of their answers.
const MOST_OWN_CALLS: usize = 256;

/// A rule that takes an entry of some table.
pub struct Taker {
    reach: Reach,
    /// The parameter that takes it.
    param: usize,
    /// The combinations of the other arguments, unless they are too many to show.
    cases: Vec<Vec<Value>>,
}

/// The rules for readers that take an entry of `table`, but for the entry's own. Those that may give
/// other entries come first.
pub fn takers(pack: &Pack, table: TableId) -> Vec<Taker> {
    let public = (0..pack.rules.len()).map(RuleId).filter(|&id| !is_helper(&pack[id]));
    let takers = public.filter_map(|id| {
        let rule = &pack[id];
        let params = &rule.locals[..rule.params.len()];
        if rule.owner.as_ref().is_some_and(|owner| owner.table == table) {
            return None;
        }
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
pub struct Outcome {
    pub rule: RuleId,
    /// The rule's name, with any other input that tells this call from its siblings.
    pub title: String,
    pub address: Address,
    pub answer: Answer,
}

/// The calls of a rule for `entry`, as one if they agree; or else a link to the rule.
pub fn outcomes(wiki: &Wiki, entry: EntryId, taker: &Taker) -> Result<Vec<Outcome>, Phrase> {
    let (pack, id) = (wiki.pack, taker.reach.rule());
    let (rule, this) = (&pack[id], Value::Entry(entry.position));
    let subject = &rule.locals[taker.param];
    let address = wiki.select(wiki.rule_page(id), &subject.key, &this, &subject.ty);
    let link = || Phrase::link(wiki.rule_title(id), address.clone());

    let steps = steps_on_a_page(pack, entry.table);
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
                param_name(pack, rule, at),
                wiki.phrase(&args[at], &param.ty).text()
            ));
        }
        let title = format!("{} ({})", wiki.rule_title(id), given.join(", "));
        outcomes.push(Outcome { rule: id, title, address, answer });
    }
    if outcomes.iter().all(|outcome| outcome.answer == outcomes[0].answer) {
        outcomes.truncate(1);
        outcomes.first_mut().ok_or_else(link)?.title = wiki.rule_title(id);
    }
    Ok(outcomes)
}

/// The distinct answers of one of the entry's own rules; or else a link to the rule.
pub fn own_outcomes(
    wiki: &Wiki,
    entry: EntryId,
    field: &RuleField,
) -> Result<Vec<Outcome>, Phrase> {
    let (pack, name) = (wiki.pack, words(&field.key));
    // One call gets a quarter of these, which is what a rule that takes the entry gets.
    let effort = Effort { calls: MOST_OWN_CALLS, steps: 4 * steps_on_a_page(pack, entry.table) };
    let mut odds = OwnOdds::of(pack, field, entry.position, effort);
    let is_uniform = odds.cases.len() == 1 && odds.untried(pack).is_empty();
    odds.thin(MOST_CASES);
    let OwnOdds { inputs, cases, .. } = odds;
    if cases.is_empty() {
        let (this, ty) = (Value::Entry(entry.position), Type::Entry(entry.table));
        return Err(Phrase::link(
            name,
            wiki.select(wiki.rule_page(field.rule), "self", &this, &ty),
        ));
    }
    let labels = param_labels(pack, &pack[field.rule]);
    let outcomes = cases.into_iter().map(|(groups, answer)| {
        let calls = groups.iter().max_by_key(|calls| calls.count()).expect("an answer has a call");
        let title = match is_uniform {
            true => name.clone(),
            false => format!("{name} ({})", wiki.brief_condition(&labels, &inputs, calls)),
        };
        Outcome { rule: field.rule, title, address: wiki.call_page(&inputs, calls), answer }
    });
    Ok(outcomes.collect())
}

fn steps_on_a_page(pack: &Pack, table: TableId) -> usize {
    (STEPS / pack[table].entries.len()).clamp(STEPS_ON_A_PAGE.0, STEPS_ON_A_PAGE.1)
}
