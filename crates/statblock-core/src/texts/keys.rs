//! Naming each text after the place where it is written.

use std::collections::HashMap;
use std::sync::Arc;

use crate::model::{
    About, Entry, Message, Model, Step, Table, TableId, Texts, Type, Typed, Value, View,
};
use crate::sort::CompactSort;
use crate::source::Span;

/// An entry's lines are counted this far, to name what a parent writes before its heirs move it.
const STEPS_COUNTED: usize = 16;

/// Where a text is written.
#[derive(Clone)]
struct Origin<'m> {
    span: Span,
    docs: [Option<&'m About>; 2],
    /// The start of its key.
    stem: String,
    /// The struct's field whose default has it, if that is deeper than the value in hand.
    below: Option<&'m str>,
}

/// Tells the origin of a text in some value, given where it was read.
type Origins<'o, 'm> = &'o dyn Fn(Option<Span>) -> Origin<'m>;

struct Namer<'n> {
    texts: &'n mut Texts,
    by_key: HashMap<String, usize>,
    /// Where each text was read, by its address.
    places: HashMap<usize, Span>,
    /// A line with a formula is read again for each heir, and is still one message.
    by_place: HashMap<Span, usize>,
}

/// Whatever a text is copied from is named first: constants, defaults, parents and plain values.
pub fn name_all(model: &Model, read: &[(Arc<str>, Span)], texts: &mut Texts) {
    let structs = model.structs.iter().map(|def| ("struct", &def.key, &def.fields));
    let records: Vec<_> =
        structs.chain(model.tables.iter().map(|def| ("table", &def.key, &def.fields))).collect();
    let fields = records.iter().flat_map(|(_, _, fields)| fields.iter().map(|field| &field.ty));
    let payloads =
        model.enums.iter().flat_map(|def| &def.variants).filter_map(|value| value.payload.as_ref());
    if !fields
        .chain(payloads)
        .chain(model.consts.iter().map(|def| &def.ty))
        .any(|ty| *ty.innermost() == Type::Text)
    {
        return;
    }
    let places = read.iter().map(|(text, span)| (text.as_ptr().addr(), *span)).collect();
    let mut namer = Namer { texts, by_key: HashMap::new(), places, by_place: HashMap::new() };
    let mut defaults = Vec::new();
    for (kind, owner, fields) in records {
        for (field, span) in fields.iter().filter_map(|field| Some((field, field.default_span?))) {
            let (docs, stem) =
                ([Some(&field.about), None], format!("{kind}.{owner}.fields.{}", field.key));
            let origin = Origin { span, docs, stem, below: None };
            if let Some(default) = &field.default {
                namer.name(model.typed(default, &field.ty), &|_| origin.clone(), "");
            } else {
                let below = (kind == "struct").then_some(&*field.key);
                defaults.push(Origin { below, ..origin });
            }
        }
    }
    defaults.compact_sort_by_key(|origin| origin.span);
    for def in &model.consts {
        let stem = format!("const.{}", def.key);
        let origin =
            Origin { span: def.value_span, docs: [Some(&def.about), None], stem, below: None };
        namer.name(model.typed(&def.value, &def.ty), &|_| origin.clone(), "");
    }
    let mut cells = Vec::new();
    for (id, table) in (0..).map(TableId).zip(&model.tables) {
        for (entry, own) in table.entries.iter().enumerate() {
            for field in (0..own.values.len()).filter(|field| may_hold_text(table, *field)) {
                let is_computed = model.history.derivation(id, entry, field).is_some();
                cells.push((
                    is_computed,
                    model.history.trail(own.origins[field]).take(STEPS_COUNTED).count(),
                    id,
                    entry,
                    field,
                ));
            }
        }
    }
    cells.compact_sort();
    for (_, _, id, entry, position) in cells {
        let (table, own) = (&model[id], &model[id].entries[entry]);
        let value = model.typed(&own.values[position], &table.fields[position].ty);
        let origin = |place| in_entry(model, (table, own, position), place, &defaults);
        namer.name(value, &origin, "");
    }
}

/// The line that gives a field of an entry the text which was read at `place`, or else its last line.
/// `defaults` are those that have formulas, and so are read for each entry, in order of place.
fn in_entry<'m>(
    model: &'m Model,
    (table, entry, position): (&'m Table, &Entry, usize),
    place: Option<Span>,
    defaults: &[Origin<'m>],
) -> Origin<'m> {
    let (field, steps) = (&table.fields[position], || model.history.trail(entry.origins[position]));
    let follows =
        |line: Span| place.is_some_and(|text| text.file == line.file && line.start <= text.start);
    let holds = |line: Span| follows(line) && place.is_some_and(|text| text.end <= line.end);
    // The span of a table with a header of its own leaves out its keys.
    let nearest = || steps().filter(|step| follows(step.span)).max_by_key(|step| step.span);
    let step: Option<&Step> = steps().find(|step| holds(step.span)).or_else(nearest);
    let default = place
        .and_then(|text| defaults[..defaults.partition_point(|origin| origin.span <= text)].last());
    let is_nearer =
        |origin: &&Origin| follows(origin.span) && step.is_none_or(|step| step.span < origin.span);
    if let Some(default) = default.filter(is_nearer) {
        return default.clone();
    }
    let step = step.or(steps().next());
    let writer = step.map_or(entry.key.as_str(), |step| model.history.owner(step.cause));
    Origin {
        span: step.map_or(entry.span, |step| step.span),
        docs: [
            table.index.get(writer).map(|entry| &table.entries[entry].about),
            Some(&field.about),
        ],
        stem: format!("{}.{writer}.{}", table.key, field.key),
        below: None,
    }
}

fn may_hold_text(table: &Table, field: usize) -> bool {
    matches!(table.fields[field].ty.innermost(), Type::Text | Type::Struct(_) | Type::Enum(_))
}

impl Namer<'_> {
    /// Names the texts in a value that is at `path` in its field.
    fn name(&mut self, value: Typed<'_>, origin: Origins<'_, '_>, path: &str) {
        let parts: Vec<(String, Typed<'_>)> = match (value.view(), value.value) {
            (_, Value::Str(text)) if *value.ty.required() == Type::Text => {
                return self.add(text, origin, path);
            }
            (View::Struct(record), _) => {
                record.iter().map(|(field, part)| (field.key.clone(), part)).collect()
            }
            (View::Variant(_, variant, Some(payload)), _) => vec![(variant.key.clone(), payload)],
            (View::List(items), _) => {
                items.iter().enumerate().map(|(at, part)| (at.to_string(), part)).collect()
            }
            (View::Map(pairs), _) => {
                let name = |key: Typed<'_>| match key.view() {
                    View::Str(text) => text.to_owned(),
                    _ => key.model.value_text(key.value, key.ty),
                };
                pairs.into_iter().map(|(key, part)| (name(key), part)).collect()
            }
            _ => return,
        };
        parts
            .into_iter()
            .for_each(|(name, part)| self.name(part, origin, &format!("{path}.{name}")));
    }

    fn add(&mut self, text: &Arc<str>, origin: Origins<'_, '_>, path: &str) {
        if self.texts.message(text).is_some() {
            return;
        }
        let place = self.places.get(&text.as_ptr().addr()).copied();
        if let Some(&known) = place.and_then(|place| self.by_place.get(&place)) {
            return self.texts.identify(text, known);
        }
        let origin = origin(place);
        let messages = &mut self.texts.messages;
        let is_free =
            |key: &String| self.by_key.get(key).is_none_or(|known| messages[*known].text == *text);
        let rest = origin
            .below
            .and_then(|key| Some(format!("{path}.").split_once(&format!(".{key}."))?.1.len()));
        let first = format!("{}{}", origin.stem, &path[rest.map_or(0, |len| path.len() - len)..]);
        let mut keys =
            std::iter::once(first.clone()).chain((2..).map(|number| format!("{first}#{number}")));
        let key = keys.find(is_free).expect("the numbers never end");
        let position = *self.by_key.entry(key).or_insert_with_key(|key| {
            let docs = origin.docs.iter().flatten().filter_map(|about| about.doc.clone()).collect();
            messages.push(Message {
                key: key.clone(),
                text: text.clone(),
                span: origin.span,
                docs,
                translations: Vec::new(),
            });
            messages.len() - 1
        });
        self.by_place.extend(place.map(|place| (place, position)));
        self.texts.identify(text, position);
    }
}
