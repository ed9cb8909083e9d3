//! The types that a pack has already, as a proposal that `--as` can change.

use statblock_core::model::{Field, Model, Type, Value};

use super::{Definition, Mention, Part, Schema, Ty};

/// A schema, and for each of its first definitions the type of the pack that it is.
pub struct Existing<'a> {
    pack: &'a Model,
    pub schema: Schema,
    pub types: Vec<Type>,
}

impl<'a> Existing<'a> {
    /// The schema of some `tables` and of the structs in `constants`, with the texts that they hold.
    pub fn new(pack: &'a Model, tables: &[&str], constants: &[&str]) -> Self {
        let mut existing = Self { pack, schema: Schema::default(), types: Vec::new() };
        for id in tables.iter().filter_map(|table| pack.find_table(table)) {
            let root = existing.define(&Type::Entry(id));
            existing.schema.roots.push((pack[id].key.clone(), root));
            for entry in &pack[id].entries {
                existing.note(&Value::Struct(entry.values.as_slice().into()), &Ty::Declared(root));
            }
        }
        for constant in constants.iter().filter_map(|key| Some(&pack[pack.find_const(key)?])) {
            let ty = existing.ty(&constant.ty);
            existing.note(&constant.value, &ty);
            let root = ty.atoms().into_iter().find_map(|atom| existing.schema.as_struct(atom));
            existing.schema.roots.extend(root.map(|root| (constant.key.clone(), root)));
        }
        existing
    }

    fn ty(&mut self, ty: &Type) -> Ty {
        let mut inner = |ty: &Type| Box::new(self.ty(ty));
        match ty {
            Type::Option(held) => Ty::Option(inner(held)),
            Type::List(element) => Ty::List(inner(element)),
            Type::Set(element) => Ty::Set(inner(element)),
            Type::Array(element, length) => Ty::Array(inner(element), *length),
            Type::Map(key, value) => Ty::Map(inner(key), inner(value)),
            Type::Tuple(parts) => Ty::Tuple(parts.iter().map(|part| *inner(part)).collect()),
            Type::Struct(_) | Type::Enum(_) => Ty::Declared(self.define(ty)),
            _ => self.schema.leaf(&self.pack.type_text(ty)),
        }
    }

    /// The position of the definition for a struct, an enum or the fields of a table.
    fn define(&mut self, ty: &Type) -> usize {
        if let Some(known) = self.types.iter().position(|own| own == ty) {
            return known;
        }
        let (pack, at) = (self.pack, self.types.len());
        let (is_enum, is_inline) = (matches!(ty, Type::Enum(_)), pack.is_inline(ty));
        self.types.push(ty.clone());
        self.schema.define(Definition {
            wish: pack.type_text(ty),
            is_enum,
            is_inline,
            ..Definition::default()
        });
        let fields = pack.field_list(ty).iter().map(|Field { key, ty, .. }| (key, Some(ty)));
        let variants = if let Type::Enum(id) = ty { &pack[*id].variants[..] } else { &[] };
        let parts =
            fields.chain(variants.iter().map(|variant| (&variant.key, variant.payload.as_ref())));
        self.schema.definitions[at].parts =
            parts.map(|(key, ty)| Part::new(key, ty.map(|ty| self.ty(ty)))).collect();
        at
    }

    /// Adds the texts in `value` to the leaves of `ty`.
    fn note(&mut self, value: &Value, ty: &Ty) {
        let part = |this: &Self, definition: usize, at: usize| {
            this.schema.definitions[definition].parts[at].ty.clone()
        };
        match (value, ty.required()) {
            (Value::Str(text), Ty::Leaf(leaf)) => {
                self.schema.leaves[*leaf]
                    .texts
                    .push(Mention { text: text.to_string(), span: Default::default() });
            }
            (Value::Variant(at, Some(payload)), Ty::Declared(definition)) => {
                part(self, *definition, *at).inspect(|ty| self.note(payload, ty));
            }
            (Value::Struct(values), Ty::Declared(definition)) => {
                for (at, value) in values.iter().enumerate() {
                    part(self, *definition, at).inspect(|ty| self.note(value, ty));
                }
            }
            (Value::Struct(values), Ty::Tuple(types)) => {
                values.iter().zip(types).for_each(|(value, ty)| self.note(value, ty))
            }
            (Value::Struct(values) | Value::List(values), Ty::Array(ty, _) | Ty::List(ty)) => {
                values.iter().for_each(|value| self.note(value, ty));
            }
            (Value::Map(pairs), Ty::Map(key_ty, ty)) => {
                for (key, value) in pairs.iter() {
                    self.note(key, key_ty);
                    self.note(value, ty);
                }
            }
            _ => {}
        }
    }
}
