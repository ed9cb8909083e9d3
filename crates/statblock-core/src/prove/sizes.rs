//! About how many bytes a value takes in Rust.

use std::collections::HashMap;

use crate::model::{FloatType, Model, Type};

/// The sizes of the declared types that have been asked for.
#[derive(Default)]
pub struct Sizes(HashMap<Type, usize>);

impl Sizes {
    /// The bytes of a value on a 64-bit machine, without padding.
    pub fn of(&mut self, model: &Model, ty: &Type) -> usize {
        match ty {
            Type::Bool => 1,
            Type::Int(int) => (int.range().max - int.range().min).ilog2() as usize / 8 + 1,
            Type::Entry(_) => 2,
            Type::Char | Type::Float(FloatType::F32) => 4,
            Type::Float(FloatType::F64) => 8,
            Type::Dice => size_of::<statblock::Dice>(),
            Type::Option(inner) => 1 + self.of(model, inner),
            Type::Set(member) if let Type::Enum(id) = **member => {
                model[id].variants.len().div_ceil(8)
            }
            Type::Tuple(parts) => parts.iter().map(|part| self.of(model, part)).sum(),
            Type::Array(element, len) => len * self.of(model, element),
            Type::Struct(_) | Type::Enum(_) => self.declared(model, ty),
            _ => 16,
        }
    }

    fn declared(&mut self, model: &Model, ty: &Type) -> usize {
        if let Some(&known) = self.0.get(ty) {
            return known;
        }
        // Where a type contains itself, it holds a reference.
        self.0.insert(ty.clone(), 8);
        let size = match ty {
            Type::Enum(id) => {
                let payloads =
                    model[*id].variants.iter().filter_map(|variant| variant.payload.as_ref());
                1 + payloads.map(|payload| self.of(model, payload)).max().unwrap_or(0)
            }
            _ => model.field_list(ty).iter().map(|field| self.of(model, &field.ty)).sum(),
        };
        // Held to the limit, a size overflows nothing.
        let size = size.min(crate::limits::LIST_BYTES.max);
        self.0.insert(ty.clone(), size);
        size
    }
}
