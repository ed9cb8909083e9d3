//! Values together with their types, so that nobody has to match one against the other.

use super::{Chance, Dice, Entry, EnumId, Field, FloatType, Model, TableId, Type, Value, Variant};

/// A value, its type, and the model that gives both their meaning.
///
/// ```
/// # use statblock_core::{Analysis, load::Input, model::View};
/// let toml = "pack = { name = 'game', format = 1 }
///             const.tiers = { type = 'list<u8>', value = [1, 5] }";
/// let pack = Analysis::new(Input::in_memory(&[("pack.toml", toml)])).into_pack().unwrap();
///
/// let tiers = &pack.consts[0];
/// let View::List(tiers) = pack.typed(&tiers.value, &tiers.ty).view() else { panic!() };
/// assert!(matches!(tiers.iter().last().unwrap().view(), View::Int(5)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Typed<'m> {
    /// The model.
    pub model: &'m Model,
    /// The value.
    pub value: &'m Value,
    /// Its type.
    pub ty: &'m Type,
}

/// What a [`Typed`] value is. A present option is what it holds.
#[derive(Clone, Debug)]
pub enum View<'m> {
    /// An absent option.
    None,
    /// A truth value.
    Bool(bool),
    /// An integer of any type.
    Int(i128),
    /// An exact number.
    Rational(super::Rational),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// A character.
    Char(char),
    /// Text.
    Str(&'m str),
    /// Dice.
    Dice(Dice),
    /// A probability.
    Chance(Chance),
    /// A value of an enum, with its payload if it has one.
    Variant(EnumId, &'m Variant, Option<Typed<'m>>),
    /// A reference to an entry of a table.
    Entry(TableId, &'m Entry),
    /// A struct.
    Struct(Record<'m>),
    /// The parts of a tuple, or the elements of an array.
    Tuple(Vec<Typed<'m>>),
    /// A list.
    List(Items<'m>),
    /// A set, in ascending order.
    Set(Items<'m>),
    /// The keys and values of a map, in ascending order of key.
    Map(Vec<(Typed<'m>, Typed<'m>)>),
}

/// The values of an entry or a struct.
#[derive(Clone, Copy, Debug)]
pub struct Record<'m> {
    model: &'m Model,
    fields: &'m [Field],
    values: &'m [Value],
}

/// A field of an entry.
#[derive(Clone, Copy, Debug)]
pub struct Cell<'m> {
    /// Its value.
    pub value: Typed<'m>,
    /// The line that last set or changed it, which may be a parent's, a patch's or the default.
    pub span: crate::source::Span,
}

/// The elements of a list or set.
#[derive(Clone, Copy, Debug)]
pub struct Items<'m> {
    model: &'m Model,
    /// Their type.
    pub ty: &'m Type,
    /// The elements.
    pub values: &'m [Value],
}

impl Model {
    /// `value`, which must be of type `ty`.
    pub fn typed<'m>(&'m self, value: &'m Value, ty: &'m Type) -> Typed<'m> {
        Typed { model: self, value, ty }
    }

    /// Each entry of the table with this key, and its field with that key, if there are such.
    pub fn column<'m>(
        &'m self,
        table: &str,
        field: &str,
    ) -> Option<impl Iterator<Item = (&'m Entry, Cell<'m>)> + use<'m>> {
        let table = &self[self.find_table(table)?];
        let at = table.fields.index.get(field)?;
        let field = &table.fields[at];
        Some(table.entries.iter().filter_map(move |entry| {
            let written = self.history.trail(*entry.origins.get(at)?).next().map(|step| step.span);
            let span = written.or(field.default_span).unwrap_or(entry.span);
            Some((entry, Cell { value: self.typed(entry.values.get(at)?, &field.ty), span }))
        }))
    }

    /// The `values` of an entry or struct that has these `fields`.
    pub fn record<'m>(&'m self, fields: &'m [Field], values: &'m [Value]) -> Record<'m> {
        Record { model: self, fields, values }
    }
}

impl<'m> Record<'m> {
    /// Each field with its value, as declared.
    pub fn iter(self) -> impl ExactSizeIterator<Item = (&'m Field, Typed<'m>)> {
        let pairs = self.fields.iter().zip(self.values);
        pairs.map(move |(field, value)| (field, self.model.typed(value, &field.ty)))
    }

    /// The value of the field with this key.
    pub fn get(self, key: &str) -> Option<Typed<'m>> {
        self.iter().find(|(field, _)| field.key == key).map(|(_, value)| value)
    }
}

impl<'m> Items<'m> {
    /// The elements in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Typed<'m>> {
        self.values.iter().map(move |value| self.model.typed(value, self.ty))
    }
}

impl<'m> Typed<'m> {
    /// The values directly inside it, in order: fields, elements, keys and values, or a payload.
    pub fn parts(self) -> Vec<Self> {
        match self.view() {
            View::Variant(_, _, payload) => payload.into_iter().collect(),
            View::Struct(record) => record.iter().map(|(_, value)| value).collect(),
            View::Tuple(parts) => parts,
            View::List(items) | View::Set(items) => items.iter().collect(),
            View::Map(pairs) => pairs.into_iter().flat_map(|(key, value)| [key, value]).collect(),
            _ => Vec::new(),
        }
    }

    /// What the value is, with its parts typed in turn.
    ///
    /// # Panics
    /// If the value is not of the type.
    pub fn view(self) -> View<'m> {
        let model = self.model;
        match (self.value, self.ty.required()) {
            (Value::None, _) => View::None,
            (Value::Bool(truth), _) => View::Bool(*truth),
            (Value::Int(int), _) => View::Int(*int),
            (Value::Float(float), Type::Float(FloatType::F32)) => View::F32(float.get() as f32),
            (Value::Float(float), _) => View::F64(float.get()),
            (Value::Rational(number), _) => View::Rational(*number),
            (Value::Char(c), _) => View::Char(*c),
            (Value::Str(text), _) => View::Str(text),
            (Value::Dice(dice), _) => View::Dice(*dice),
            (Value::Chance(chance), _) => View::Chance(*chance),
            (Value::Variant(position, payload), Type::Enum(id)) => {
                let variant = &model[*id].variants[*position];
                let payload = payload.as_deref().zip(variant.payload.as_ref());
                View::Variant(*id, variant, payload.map(|(value, ty)| model.typed(value, ty)))
            }
            (Value::Entry(position), Type::Entry(id)) => {
                View::Entry(*id, &model[*id].entries[*position])
            }
            (Value::Struct(values), Type::Struct(id)) => {
                View::Struct(model.record(&model[*id].fields, values))
            }
            (Value::Struct(values), ty) if let Some(parts) = ty.positions() => View::Tuple(
                values.iter().zip(parts).map(|(value, ty)| model.typed(value, ty)).collect(),
            ),
            (Value::List(values), Type::List(ty)) => View::List(Items { model, ty, values }),
            (Value::Set(values), Type::Set(ty)) => View::Set(Items { model, ty, values }),
            (Value::Map(pairs), Type::Map(key_ty, ty)) => View::Map(
                pairs
                    .iter()
                    .map(|(key, value)| (model.typed(key, key_ty), model.typed(value, ty)))
                    .collect(),
            ),
            (value, ty) => panic!("{value:?} is no {ty:?}"),
        }
    }
}

impl Model {
    /// Every value of type `ty` in the entries and constants, at any depth, each with the place of the
    /// entry or constant that has it.
    pub fn values_of(&self, ty: &Type) -> Vec<(&Value, crate::source::Span)> {
        let mut pending = Vec::new();
        for table in &self.tables {
            for entry in &table.entries {
                pending.extend(
                    self.record(&table.fields, &entry.values)
                        .iter()
                        .map(|(_, value)| (value, entry.span)),
                );
            }
        }
        pending.extend(self.consts.iter().map(|def| (self.typed(&def.value, &def.ty), def.span)));
        pending.reverse();
        let mut found = Vec::new();
        while let Some((typed, owner)) = pending.pop() {
            if typed.ty.required() == ty && *typed.value != Value::None {
                found.push((typed.value, owner));
            }
            pending.extend(typed.parts().into_iter().rev().map(|part| (part, owner)));
        }
        found
    }
}
