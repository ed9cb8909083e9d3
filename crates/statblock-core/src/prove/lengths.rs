//! The longest instance of each list, which bounds a list that has no `max_len`.

use crate::model::{Expr, ExprKind, Model, Type, Value};

/// For each field or payload, the greatest length at each depth of nesting.
type Members = Vec<Vec<usize>>;

pub struct Lengths {
    tables: Vec<Members>,
    structs: Vec<Members>,
    enums: Vec<Members>,
}

/// A field of a struct or table, or the payload of an enum value, and a depth within it.
#[derive(Clone, Copy)]
struct Slot<'t> {
    owner: &'t Type,
    member: usize,
    depth: usize,
}

impl Lengths {
    /// Measures every value in the pack, and every struct and payload that its rules build.
    pub fn measure(pack: &Model) -> Self {
        let mut lengths = Self {
            tables: pack
                .tables
                .iter()
                .map(|def| vec![Vec::new(); def.fields.len()])
                .collect::<Vec<_>>(),
            structs: pack
                .structs
                .iter()
                .map(|def| vec![Vec::new(); def.fields.len()])
                .collect::<Vec<_>>(),
            enums: pack
                .enums
                .iter()
                .map(|def| vec![Vec::new(); def.variants.len()])
                .collect::<Vec<_>>(),
        };
        for (id, table) in pack.tables.iter().enumerate() {
            let owner = &Type::Entry(crate::model::TableId(id));
            for (member, field) in table.fields.iter().enumerate() {
                if !field.ty.required().arguments().is_empty()
                    || matches!(field.ty.required(), Type::Struct(_) | Type::Enum(_))
                {
                    for value in table.entries.iter().filter_map(|entry| entry.values.get(member)) {
                        lengths.note(
                            pack,
                            value,
                            &field.ty,
                            Some(Slot { owner, member, depth: 0 }),
                        );
                    }
                }
            }
        }
        for constant in &pack.consts {
            lengths.note(pack, &constant.value, &constant.ty, None);
        }
        let mut exprs = Vec::new();
        pack.rules.iter().for_each(|rule| exprs.append(&mut rule.exprs()));
        pack.checks.iter().for_each(|check| exprs.append(&mut check.exprs()));
        for expr in exprs {
            lengths.note_built(pack, expr);
        }
        lengths
    }

    /// The greatest lengths in a field or payload, outermost first.
    pub fn of(&self, owner: &Type, member: usize) -> &[usize] {
        match owner {
            Type::Entry(id) => &self.tables[id.0][member],
            Type::Struct(id) => &self.structs[id.0][member],
            Type::Enum(id) => &self.enums[id.0][member],
            _ => &[],
        }
    }

    /// Records a length, and gives the slot of the elements.
    fn record<'t>(&mut self, slot: Option<Slot<'t>>, len: usize) -> Option<Slot<'t>> {
        let slot = slot?;
        let depths = match slot.owner {
            Type::Entry(id) => &mut self.tables[id.0][slot.member],
            Type::Struct(id) => &mut self.structs[id.0][slot.member],
            Type::Enum(id) => &mut self.enums[id.0][slot.member],
            _ => return None,
        };
        if depths.len() <= slot.depth {
            depths.resize(slot.depth + 1, 0);
        }
        depths[slot.depth] = depths[slot.depth].max(len);
        Some(Slot { depth: slot.depth + 1, ..slot })
    }

    fn note(&mut self, pack: &Model, value: &Value, ty: &Type, slot: Option<Slot<'_>>) {
        match (value, ty.required()) {
            (Value::List(elements), Type::List(ty)) => {
                let inner = self.record(slot, elements.len());
                elements.iter().for_each(|element| self.note(pack, element, ty, inner));
            }
            (Value::Set(members), _) => _ = self.record(slot, members.len()),
            (Value::Map(pairs), Type::Map(_, ty)) => {
                let inner = self.record(slot, pairs.len());
                pairs.iter().for_each(|(_, value)| self.note(pack, value, ty, inner));
            }
            (Value::Struct(values), owner @ Type::Struct(id)) => {
                for (member, (value, field)) in
                    values.iter().zip(pack[*id].fields.iter()).enumerate()
                {
                    self.note(pack, value, &field.ty, Some(Slot { owner, member, depth: 0 }));
                }
            }
            // The parts of a tuple or array share its slot.
            (Value::Struct(values), ty) => {
                let parts = values.iter().zip(ty.positions().unwrap_or_default());
                parts.for_each(|(value, ty)| self.note(pack, value, ty, slot));
            }
            (Value::Variant(member, Some(payload)), owner @ Type::Enum(id)) => {
                if let Some(ty) = &pack[*id].variants[*member].payload {
                    self.note(pack, payload, ty, Some(Slot { owner, member: *member, depth: 0 }));
                }
            }
            _ => {}
        }
    }

    /// Measures the lists that are spelled out in the structs and payloads of an expression.
    pub fn note_built(&mut self, pack: &Model, expr: &Expr) {
        expr.walk(&mut |part| {
            let owner = &part.ty;
            match &part.kind {
                ExprKind::Struct(values) => {
                    values.iter().enumerate().for_each(|(member, value)| {
                        self.note_spelled(pack, value, Some(Slot { owner, member, depth: 0 }))
                    });
                }
                ExprKind::Variant(member, payload) => self.note_spelled(
                    pack,
                    payload,
                    Some(Slot { owner, member: *member, depth: 0 }),
                ),
                _ => {}
            }
        });
    }

    fn note_spelled(&mut self, pack: &Model, expr: &Expr, slot: Option<Slot<'_>>) {
        match &expr.kind {
            ExprKind::Literal(value) => self.note(pack, value, &expr.ty, slot),
            ExprKind::Const(constant) => self.note(pack, &pack[*constant].value, &expr.ty, slot),
            ExprKind::Some(inner) => self.note_spelled(pack, inner, slot),
            ExprKind::If(_, then, otherwise) => [then, otherwise]
                .into_iter()
                .for_each(|branch| self.note_spelled(pack, branch, slot)),
            ExprKind::Struct(parts) if expr.ty.positions().is_some() => {
                parts.iter().for_each(|part| self.note_spelled(pack, part, slot))
            }
            ExprKind::List(elements) => {
                let inner = self.record(slot, elements.len());
                elements.iter().for_each(|element| self.note_spelled(pack, element, inner));
            }
            _ => {}
        }
    }
}
