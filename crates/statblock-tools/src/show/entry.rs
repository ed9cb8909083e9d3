//! Entries and templates.

use std::collections::{BTreeMap, HashSet};

use statblock_core::model::{Action, Entry, Field, Step, Table, TableId};
use statblock_core::odds::FractionText;

use super::{Noted, Page};
use crate::inspect::{Effort, EntryId, References, Referrer, Yields};
use crate::provenance::{author, default_span, place, value_span};
use crate::text::Length;

/// The work for each rule that might yield the entry.
const EFFORT: Effort = Effort { calls: 50_000, steps: 20_000_000 };
/// The different odds that are shown for one rule.
const MOST_ODDS: usize = 8;

impl Page<'_> {
    pub fn entry(&mut self, id: EntryId) {
        let (pack, table) = (self.pack, &self.pack[id.table]);
        let entry = id.get(pack);
        self.heading(&id.path(pack), entry.span, &entry.about);
        if !entry.was.is_empty() {
            self.line(&format!("  was: {}", entry.was.join(", ")));
        }
        if let Some(parent) = &entry.like {
            self.line(&format!("  like: {parent}"));
        }
        let rows: Vec<_> =
            (0..table.fields.len()).flat_map(|at| self.value(table, entry, at)).collect();
        if !rows.is_empty() {
            self.line("");
            self.columns(&rows);
        }
        self.heirs(table, &entry.key);
        let referrers = References::of(pack).to(id).iter().map(|it| self.referrer(*it)).collect();
        self.section("Referred to by", self.brief(referrers, Self::MOST_LINES));
        self.yields(id)
    }

    /// A value beside the line that set it, or above the lines that made it.
    fn value(&self, table: &Table, entry: &Entry, at: usize) -> Vec<Noted> {
        let (pack, field) = (self.pack, &table.fields[at]);
        let text = format!(
            "{} = {}",
            field.key,
            self.printer
                .written_at(value_span(pack, entry, field, at))
                .value(&entry.values[at], &field.ty)
        );
        let note = |step: &Step| match author(pack, table, step.cause) {
            own if own == entry.key => place(pack, step.span),
            other => format!("{}, {other}", place(pack, step.span)),
        };
        let mut steps: Vec<&Step> = pack.history.trail(entry.origins[at]).collect();
        steps.reverse();
        let mut rows = match steps[..] {
            [] => return vec![(text, self.default_note(field))],
            [only] if only.action == Action::Set => return vec![(text, note(only))],
            _ => vec![(text, String::new())],
        };
        let default = field.default.as_ref().filter(|_| field.default_span.is_some());
        if let Some(default) = default.filter(|_| steps[0].action != Action::Set) {
            let default = self.printer.written_at(default_span(field)).value(default, &field.ty);
            rows.push((format!("    default = {default}"), self.default_note(field)));
        }
        rows.extend(steps.iter().map(|step| (format!("    {}", self.steps.of(step)), note(step))));
        rows
    }

    fn default_note(&self, field: &Field) -> String {
        format!("{}, default", place(self.pack, default_span(field)))
    }

    fn heirs(&mut self, table: &Table, key: &str) {
        let heirs = table.entries.iter().filter(|heir| heir.like.as_deref() == Some(key));
        let rows =
            heirs.map(|heir| (format!("{}.{}", table.key, heir.key), place(self.pack, heir.span)));
        self.section("Parent of", self.brief(rows.collect(), Self::MOST_LINES))
    }

    fn referrer(&self, referrer: Referrer) -> Noted {
        let pack = self.pack;
        let default = |owner: String, field: &Field| {
            (format!("{owner}.fields.{}.default", field.key), default_span(field))
        };
        let (path, span) = match referrer {
            Referrer::Field(id, at) => {
                let field = &pack[id.table].fields[at];
                let span = value_span(pack, id.get(pack), field, at);
                (format!("{}.{}", id.path(pack), field.key), span)
            }
            Referrer::TableDefault(id, at) => {
                default(format!("table.{}", pack[id].key), &pack[id].fields[at])
            }
            Referrer::StructDefault(id, at) => {
                default(format!("struct.{}", pack[id].key), &pack[id].fields[at])
            }
            Referrer::Const(id) => (format!("const.{}", pack[id].key), pack[id].span),
            Referrer::Rule(id) => (format!("rule.{}", pack[id].key), pack[id].span),
            Referrer::Check(at) => (format!("check.{}", pack.checks[at].key), pack.checks[at].span),
        };
        (path, place(pack, span))
    }

    fn yields(&mut self, id: EntryId) {
        let (mut rows, mut untried) = (Vec::new(), Vec::new());
        for rule in Yields::of_entry(self.pack, id, EFFORT) {
            let mut of_rule = Vec::new();
            for (odds, merged) in rule.merged() {
                let odds = match odds.is_whole() {
                    true => "always".to_owned(),
                    false => format!("{} ({})", odds.brief(), odds.percent()),
                };
                let texts = merged
                    .iter()
                    .map(|calls| calls.text(self.pack, &rule.inputs, self.length == Length::Full));
                of_rule.extend(texts.map(|text| (text, odds.clone())));
            }
            rows.extend(self.brief(of_rule, MOST_ODDS));
            let key = &self.pack[rule.inputs.rule].key;
            untried.extend(
                rule.untried(self.pack).iter().map(|it| (format!("{key}: {it}"), String::new())),
            );
        }
        self.section("Yielded by", rows);
        self.section("Not tried", untried)
    }

    /// A template has no values of its own, so this shows the lines that entries take from it.
    pub fn template(&mut self, table: TableId, key: &str) {
        let (pack, table) = (self.pack, &self.pack[table]);
        self.line(&format!("{}.{key} is a template", table.key));
        let origins = table.entries.iter().flat_map(|entry| &entry.origins);
        // Heirs share their parents' steps, so a trail is followed only as far as it is new.
        let (mut seen, mut steps) = (HashSet::new(), Vec::<&Step>::new());
        for &last in origins {
            let trail = pack.history.trail(last);
            steps.extend(trail.take_while(|step| seen.insert(std::ptr::from_ref(*step))));
        }
        let own: BTreeMap<_, _> = steps
            .into_iter()
            .filter(|step| pack.history.owner(step.cause) == key)
            .map(|it| (it.span, it))
            .collect();
        let rows = own.values().map(|step| (self.steps.of(step), place(pack, step.span)));
        self.section("Lines that reach an entry", rows.collect());
        self.heirs(table, key)
    }
}
