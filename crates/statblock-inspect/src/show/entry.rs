//! Entries and templates.

use std::collections::{BTreeMap, HashSet};

use statblock_core::model::{
    Action, Derivation, Entry, Field, Ingredient, Step, Table, TableId, Type, Value,
};
use statblock_core::odds::{FractionText, Method};
use statblock_core::text::counted;

use super::{Noted, Page};
use crate::provenance::{
    combination, contributor, default_span, derivation, ingredient_name, ingredient_span,
    ingredient_type, one_line, parents, place, struct_path, value_span,
};
use crate::text::{Length, odds_text};
use crate::{EntryId, References, Referrer, Yields, usual_text};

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
            Referrer::Rule(id) => (format!("rule.{}", pack[id].key), pack[id].span),
            Referrer::Check(at) => (format!("check.{}", pack.checks[at].key), pack.checks[at].span),
        };
        (path, place(pack, span))
    }

    /// Where the entry comes from, likeliest first, and the inputs that this rests on.
    fn yields(&mut self, id: EntryId) {
        let pack = self.pack;
        let rules: Vec<Yields> =
            Yields::rules(pack).filter_map(|rule| Yields::of(pack, rule, Some(id))).collect();
        let mut rows = Vec::new();
        let most = if self.length == Length::Full { usize::MAX } else { Self::MOST_LINES };
        let (sources, rest) = Yields::fair_share(&Yields::sources(&rules, id), most);
        for (rule, source) in sources {
            let held = &source.held;
            let mut note = match held.odds.is_whole() && held.method == Method::Exact {
                true => "always".to_owned(),
                false => odds_text(&held.chance()),
            };
            if held.is_counted() {
                note += &format!(", {} of it", held.quantity());
            }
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
        let unusual = rules
            .iter()
            .filter(|yields| yields.is_unusual(id))
            .map(|yields| &pack[yields.inputs.rule]);
        let unusual = unusual.map(|rule| (format!("rule.{}", rule.key), place(pack, rule.span)));
        self.section("Perhaps at other arguments than the usual", unusual.collect());
        self.section("Usual arguments", usual);
        self.section("Assumed, for want of a `usual`", assumed);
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
            .map(|step| (step.span, step))
            .collect();
        let rows = own.values().map(|step| (self.steps.of(step), place(pack, step.span)));
        self.section("Lines that reach an entry", rows.collect());
        self.heirs(table, key)
    }
}
