//! Naming each text after the place where it is written.

use std::collections::HashMap;

use crate::model::{About, Message, Model, Table, TableId, Texts, Type, Typed, Value, View};
use crate::source::Span;

/// Where the value in hand is written.
struct Origin<'m> {
    span: Span,
    docs: [Option<&'m About>; 2],
    /// The start of its key, and another for when that is taken by a text that reads otherwise.
    stems: [String; 2],
}

struct Namer<'n> {
    texts: &'n mut Texts,
    by_key: HashMap<String, usize>,
}

/// Whatever a text is copied from is named first: constants, defaults, parents and plain values.
pub fn name_all(model: &Model, texts: &mut Texts) {
    let structs = model.structs.iter().map(|it| ("struct", &it.key, &it.fields));
    let records: Vec<_> =
        structs.chain(model.tables.iter().map(|it| ("table", &it.key, &it.fields))).collect();
    let fields = records.iter().flat_map(|(_, _, fields)| fields.iter().map(|field| &field.ty));
    let payloads =
        model.enums.iter().flat_map(|it| &it.variants).filter_map(|it| it.payload.as_ref());
    if !fields
        .chain(payloads)
        .chain(model.consts.iter().map(|it| &it.ty))
        .any(|ty| *ty.innermost() == Type::Text)
    {
        return;
    }
    let mut namer = Namer { texts, by_key: HashMap::new() };
    let alone = |stem: String, span, about| Origin {
        span,
        docs: [Some(about), None],
        stems: [stem.clone(), stem],
    };
    for (kind, owner, fields) in records {
        for field in fields.iter() {
            if let (Some(default), Some(span)) = (&field.default, field.default_span) {
                let origin =
                    alone(format!("{kind}.{owner}.fields.{}", field.key), span, &field.about);
                namer.name(model.typed(default, &field.ty), &origin, "");
            }
        }
    }
    for it in &model.consts {
        namer.name(
            model.typed(&it.value, &it.ty),
            &alone(format!("const.{}", it.key), it.value_span, &it.about),
            "",
        );
    }
    let mut cells = Vec::new();
    for (id, table) in (0..).map(TableId).zip(&model.tables) {
        for (entry, own) in table.entries.iter().enumerate() {
            for field in (0..own.values.len()).filter(|it| may_hold_text(table, *it)) {
                let is_computed = model.history.derivation(id, entry, field).is_some();
                cells.push((
                    is_computed,
                    model.history.trail(own.origins[field]).take(2).count(),
                    id,
                    entry,
                    field,
                ));
            }
        }
    }
    cells.sort_unstable();
    for (_, _, id, entry, position) in cells {
        let table = &model[id];
        let (own, field) = (&table.entries[entry], &table.fields[position]);
        let last = model.history.trail(own.origins[position]).next();
        let writer = last.map_or(own.key.as_str(), |step| model.history.owner(step.cause));
        let origin = Origin {
            span: last.map_or(own.span, |step| step.span),
            docs: [table.index.get(writer).map(|it| &table.entries[it].about), Some(&field.about)],
            stems: [writer, &own.key].map(|key| format!("{}.{key}.{}", table.key, field.key)),
        };
        namer.name(model.typed(&own.values[position], &field.ty), &origin, "");
    }
}

fn may_hold_text(table: &Table, field: usize) -> bool {
    matches!(table.fields[field].ty.innermost(), Type::Text | Type::Struct(_) | Type::Enum(_))
}

impl Namer<'_> {
    /// Names the texts in a value that is at `path` in its field.
    fn name(&mut self, value: Typed<'_>, origin: &Origin<'_>, path: &str) {
        let parts: Vec<(String, Typed<'_>)> = match (value.view(), value.value) {
            (_, Value::Str(text)) if *value.ty.required() == Type::Text => {
                return self.add(text, origin, path);
            }
            (View::Struct(record), _) => {
                record.iter().map(|(field, it)| (field.key.clone(), it)).collect()
            }
            (View::Variant(_, variant, Some(payload)), _) => vec![(variant.key.clone(), payload)],
            (View::List(items), _) => {
                items.iter().enumerate().map(|(at, it)| (at.to_string(), it)).collect()
            }
            (View::Map(pairs), _) => {
                let name = |key: Typed<'_>| match key.view() {
                    View::Str(text) => text.to_owned(),
                    _ => key.model.value_text(key.value, key.ty),
                };
                pairs.into_iter().map(|(key, it)| (name(key), it)).collect()
            }
            _ => return,
        };
        parts
            .into_iter()
            .for_each(|(name, part)| self.name(part, origin, &format!("{path}.{name}")));
    }

    fn add(&mut self, text: &std::sync::Arc<str>, origin: &Origin<'_>, path: &str) {
        if self.texts.message(text).is_some() {
            return;
        }
        let messages = &mut self.texts.messages;
        let is_free =
            |key: &String| self.by_key.get(key).is_none_or(|it| messages[*it].text == *text);
        let numbered = (2..).map(|number| format!("{}{path}#{number}", origin.stems[1]));
        let mut keys = origin.stems.iter().map(|stem| format!("{stem}{path}")).chain(numbered);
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
        self.texts.identify(text, position);
    }
}
