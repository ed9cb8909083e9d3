//! The odds that an entry has to do with: those of its own rules, and those of getting it.

use std::cmp::Reverse;

use statblock_core::model::{RuleField, RulePart, Type};
use statblock_core::odds::{FractionText, Method};
use statblock_core::text::counted;

use super::{Noted, Page};
use crate::provenance::{place, rule_path};
use crate::text::{Length, odds_text};
use crate::{Answer, Effort, EntryId, Held, OwnOdds, Yields, is_list, usual_text};

/// The work that goes into one rule of the entry.
const EFFORT: Effort = Effort { calls: 256, steps: 8_000_000 };

/// The distinct answers of such a rule that are shown without `--all`, and the lines of each.
const MOST_CASES: usize = 4;
const MOST_OUTCOMES: usize = 8;

/// Like `always`, or `1/4 (25%), 3 to 14 of it`.
fn held_text(held: &Held) -> String {
    let is_certain = held.odds.is_whole() && held.method == Method::Exact;
    let odds = if is_certain { "always".to_owned() } else { odds_text(&held.chance()) };
    if held.is_counted() { format!("{odds}, {} of it", held.quantity()) } else { odds }
}

impl Page<'_> {
    /// The entry's body for a field that holds a rule, and its odds.
    pub(super) fn own_rule(&mut self, id: EntryId, field: &RuleField) {
        let (pack, body) = (self.pack, &self.pack[field.bodies[id.position]]);
        let source = match body.owner.as_ref().map(|owner| &owner.part) {
            Some(RulePart::BodyOf(holder)) if *holder == id.get(pack).key => String::new(),
            Some(RulePart::BodyOf(holder)) => format!(", {holder}"),
            _ => ", default".to_owned(),
        };
        let signature = self.printer.bounded_signature(&pack[field.rule]).to_string();
        let signature = signature.split_once('.').map_or(&*signature, |(_table, rest)| rest);
        self.line("");
        self.line(&format!("{signature}  {}{source}", place(pack, body.span)));
        self.columns(&self.listing(body));

        let mut odds = OwnOdds::of(pack, field, id.position, EFFORT);
        let is_full = self.length == Length::Full;
        let left_out = if is_full { 0 } else { odds.thin(MOST_CASES) };
        let mut rows = Vec::new();
        for (calls, answer) in &odds.cases {
            let calls: Vec<String> =
                calls.iter().map(|calls| calls.text(pack, &odds.inputs, is_full)).collect();
            let calls = calls.join(", ");
            if let Some(value) = answer.certain() {
                let value = self.printer.written_at(body.span).value(value, &body.returns);
                rows.push((format!("  {calls} = {value}"), String::new()));
                continue;
            }
            let mean =
                answer.mean().map(|mean| format!(", mean {}", answer.figure(mean).decimal()));
            rows.push((format!("  {calls}{}", mean.unwrap_or_default()), String::new()));
            let outcomes = self.brief(self.likeliest(answer, &body.returns), MOST_OUTCOMES);
            rows.extend(outcomes.into_iter().map(|(text, note)| (format!("    {text}"), note)));
        }
        if left_out > 0 {
            let more = counted(left_out, "more answer");
            rows.push((format!("  and {more} between these, which `--all` lists"), String::new()));
        }
        let untried = odds.untried(pack).into_iter();
        rows.extend(untried.map(|phrase| (format!("  not tried: {phrase}"), String::new())));
        self.columns(&rows)
    }

    /// The entries that a list holds, or else the results, each with its odds and the likeliest first.
    fn likeliest(&self, answer: &Answer, ty: &Type) -> Vec<Noted> {
        let mut holdings = answer.holdings(self.pack, ty).into_owned();
        if is_list(ty) && !holdings.is_empty() {
            holdings.sort_by_cached_key(|(_, held)| Reverse(held.odds.clone()));
            let row = |(entry, held): &(EntryId, Held)| {
                (format!("has {}", entry.get(self.pack).key), held_text(held))
            };
            return holdings.iter().map(row).collect();
        }
        let lengths = answer.outcomes().is_none().then(|| answer.lengths());
        let (outcomes, ty, label) = match &lengths {
            Some(lengths) => (&**lengths, &Type::INT, "length "),
            None => (answer.outcomes().unwrap_or_default(), ty, ""),
        };
        let mut outcomes = Vec::from_iter(outcomes);
        outcomes.sort_by_key(|(_, odds)| Reverse(odds));
        let rows = outcomes.into_iter().map(|(value, odds)| {
            (format!("{label}{}", self.printer.value(value, ty)), odds_text(&answer.figure(odds)))
        });
        rows.collect()
    }

    /// Where the entry comes from, likeliest first, and the inputs that this rests on.
    pub(super) fn yields(&mut self, id: EntryId) {
        let pack = self.pack;
        let rules: Vec<Yields> =
            Yields::rules(pack).filter_map(|rule| Yields::of(pack, rule, Some(id))).collect();
        let mut rows = Vec::new();
        let most = if self.length == Length::Full { usize::MAX } else { Self::MOST_LINES };
        let (sources, rest) = Yields::fair_share(&Yields::sources(&rules, id), most);
        for (rule, source) in sources {
            let note = held_text(&source.held);
            let texts = source
                .calls
                .iter()
                .map(|calls| calls.text(pack, &rule.inputs, self.length == Length::Full));
            rows.extend(texts.map(|text| (text, note.clone())));
        }
        let mut rows = self.brief(rows, 2 * Self::MOST_LINES);
        if !rest.is_empty() {
            rows.push((
                format!("and {}, which `--all` lists", counted(rest.len(), "lower chance")),
                String::new(),
            ));
        }
        self.section("Yielded by", rows);

        let (mut usual, mut assumed, mut untried) = (Vec::new(), Vec::new(), Vec::new());
        for yields in &rules {
            let rule = &pack[yields.inputs.rule];
            let row = |phrase: String| (format!("{}: {phrase}", rule.key), String::new());
            untried.extend(yields.untried(pack).into_iter().map(row));
            if yields.has(id) {
                usual.extend(rule.params.iter().zip(&rule.locals).filter_map(|(param, local)| {
                    Some(row(format!("{} = {}", local.key, usual_text(self.printer, param)?)))
                }));
                assumed.extend(yields.inputs.assumed(pack).into_iter().map(row));
            }
        }
        let unusual =
            rules.iter().filter(|yields| yields.is_unusual(id)).map(|yields| yields.inputs.rule);
        let unusual = unusual.map(|rule| (rule_path(pack, rule), place(pack, pack[rule].span)));
        self.section("Perhaps at other arguments than the usual", unusual.collect());
        self.section("Usual arguments", usual);
        self.section("Assumed, for want of a `usual`", assumed);
        self.section("Not tried", untried)
    }
}
