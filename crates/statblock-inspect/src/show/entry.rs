//! Entries and templates.

use std::collections::{BTreeMap, HashSet};

use statblock_core::model::{
    Action, Derivation, Entry, Field, Ingredient, Step, Table, TableId, Type, Value,
};

use super::{Noted, Page};
use crate::provenance::{
    combination, contributor, default_span, derivation, ingredient_name, ingredient_span,
    ingredient_type, one_line, parents, place, rule_path, struct_path, value_span,
};
use crate::{EntryId, References, Referrer};

/// The inputs of a computed value that are shown without `--all`.
const MOST_INPUTS: usize = 8;

impl Page<'_> {
    pub fn entry(&mut self, id: EntryId) {
        let (pack, table) = (self.pack, &self.pack[id.table]);
        let entry = id.get(pack);
        self.heading(&id.path(pack), entry.span, &entry.about);
        if !entry.was.is_empty() {
            self.line(&format!("  was: {}", entry.was.join(", ")));
        }
        if entry.like.is_some() {
            self.line(&format!("  like: {}", Vec::from_iter(parents(entry)).join(", ")));
        }
        if let Some(made) = &entry.family {
            self.line(&format!(
                "  family: {}, with {}",
                pack[made.family].key,
                self.combination(entry)
            ));
        }
        let rows: Vec<_> = (0..table.fields.len())
            .flat_map(|at| {
                [
                    self.value(id, at),
                    self.translations(id, at),
                    self.inputs(derivation(pack, id.table, id.position, at), Some(entry)),
                ]
                .concat()
            })
            .collect();
        if !rows.is_empty() {
            self.line("");
            self.columns(&rows);
        }
        table.rules.iter().for_each(|field| self.own_rule(id, field));
        self.heirs(table, &entry.key);
        let is_heir = |referrer: &&Referrer| matches!(referrer, Referrer::Member(made) if made.table == id.table && parents(made.get(pack)).any(|key| key == entry.key));
        let references = References::of(pack);
        let referrers = references.to(id).iter().filter(|referrer| !is_heir(referrer));
        let referrers = referrers.map(|&referrer| self.referrer(referrer)).collect();
        self.section("Referred to by", self.brief(referrers, Self::MOST_LINES));
        self.yields(id)
    }

    /// A value beside the line that set it, or above the lines that made it.
    fn value(&self, id: EntryId, at: usize) -> Vec<Noted> {
        let (pack, table) = (self.pack, &self.pack[id.table]);
        let (entry, field) = (id.get(pack), &table.fields[at]);
        let is_computed = pack.history.derivation(id.table, id.position, at).is_some();
        let text = format!(
            "{} = {}",
            field.key,
            self.printer
                .written_at(value_span(pack, entry, field, at))
                .value(&entry.values[at], &field.ty)
        );
        let note = |step: &Step| match contributor(pack, table, step) {
            own if own == entry.key => place(pack, step.span),
            other => format!("{}, {other}", place(pack, step.span)),
        };
        let mut steps: Vec<&Step> = pack.history.trail(entry.origins[at]).collect();
        steps.reverse();
        let mut rows = match steps[..] {
            [] if field.formula.is_none() => return vec![(text, self.default_note(field))],
            [only] if only.action == Action::Set && !is_computed => {
                return vec![(text, note(only))];
            }
            _ => vec![(text, String::new())],
        };
        let default = field.default.as_ref().filter(|_| field.default_span.is_some());
        let is_from_default = steps.first().is_none_or(|first| first.action != Action::Set);
        if let Some(formula) = field.formula.as_ref().filter(|_| is_from_default) {
            let role = if field.is_computed() { "value" } else { "default" };
            rows.push((
                format!("    {role} = {}", one_line(&formula.text)),
                place(pack, formula.span),
            ));
        } else if let Some(default) = default.filter(|_| is_from_default) {
            let default = self.printer.written_at(default_span(field)).value(default, &field.ty);
            rows.push((format!("    default = {default}"), self.default_note(field)));
        }
        rows.extend(steps.iter().map(|step| (format!("    {}", self.steps.of(step)), note(step))));
        rows
    }

    /// The translations of a text, beside its key.
    fn translations(&self, id: EntryId, at: usize) -> Vec<Noted> {
        let (texts, value) = (&self.pack.texts, &id.get(self.pack).values[at]);
        let Value::Str(text) = value else { return Vec::new() };
        let Some(message) = texts.message(text) else { return Vec::new() };
        let row = |(tag, wording): (&str, &str)| {
            let wording = self.pack.value_text(&Value::Str(wording.into()), &Type::Str);
            (format!("    {tag} = {wording}"), message.key.clone())
        };
        texts.translations(text).map(row).collect()
    }

    /// What the formulas of a value read, each with its own value and place.
    pub(super) fn inputs(
        &self,
        derivation: Option<&Derivation>,
        reader: Option<&Entry>,
    ) -> Vec<Noted> {
        let (pack, Some(derivation)) = (self.pack, derivation) else { return Vec::new() };
        let row = |(ingredient, value): &(Ingredient, Value)| {
            let name = ingredient_name(pack, reader, *ingredient);
            let value = ingredient_type(pack, *ingredient)
                .map(|ty| format!(" = {}", self.printer.value(value, ty)));
            (
                format!("    from {name}{}", value.unwrap_or_default()),
                place(pack, ingredient_span(pack, *ingredient)),
            )
        };
        let shown = self.length.shown(derivation.inputs.len(), MOST_INPUTS);
        let is_cut = shown < derivation.inputs.len() || shown == Derivation::KEPT;
        let more = is_cut.then(|| ("    from more besides".to_owned(), String::new()));
        derivation.inputs[..shown].iter().map(row).chain(more).collect()
    }

    /// What a family made an entry for, like `base = sword, plus = 2`.
    pub(super) fn combination(&self, entry: &Entry) -> String {
        let bound = combination(self.pack, entry)
            .into_iter()
            .map(|(name, bound)| format!("{name} = {}", self.printer.value(bound.value, bound.ty)));
        bound.collect::<Vec<_>>().join(", ")
    }

    fn default_note(&self, field: &Field) -> String {
        format!("{}, default", place(self.pack, default_span(field)))
    }

    fn heirs(&mut self, table: &Table, key: &str) {
        let pack = self.pack;
        let rows = |is_heir: &dyn Fn(&Entry) -> bool| -> Vec<Noted> {
            let heirs = table.entries.iter().filter(|heir| is_heir(heir));
            heirs
                .map(|heir| (format!("{}.{}", table.key, heir.key), place(pack, heir.span)))
                .collect()
        };
        let heirs = rows(&|heir| heir.like.as_deref() == Some(key));
        self.section("Parent of", self.brief(heirs, Self::MOST_LINES));
        let heirs = rows(&|heir| heir.mixins.iter().any(|mixin| mixin == key));
        self.section("Mixin of", self.brief(heirs, Self::MOST_LINES))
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
            Referrer::Member(id) => (id.path(pack), id.get(pack).span),
            Referrer::TableDefault(id, at) => {
                default(format!("table.{}", pack[id].key), &pack[id].fields[at])
            }
            Referrer::StructDefault(id, at) => default(struct_path(pack, id), &pack[id].fields[at]),
            Referrer::Const(id) => (format!("const.{}", pack[id].key), pack[id].span),
            Referrer::Rule(id) => (rule_path(pack, id), pack[id].span),
            Referrer::Check(at) => (format!("check.{}", pack.checks[at].key), pack.checks[at].span),
        };
        (path, place(pack, span))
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
            .map(|step| (step.span, step))
            .collect();
        let rows = own.values().map(|step| (self.steps.of(step), place(pack, step.span)));
        let bodies = table
            .rules
            .iter()
            .filter_map(|field| pack.find_rule(&format!("{}.{key}.{}", table.key, field.key)));
        let bodies = bodies.map(|body| (rule_path(pack, body), place(pack, pack[body].span)));
        self.section("Lines that reach an entry", rows.chain(bodies).collect());
        self.heirs(table, key)
    }
}
