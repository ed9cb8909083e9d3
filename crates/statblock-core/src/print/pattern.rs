//! Patterns.

use super::{Definition, Printer, Tokens};
use crate::model::{Pattern, Type};

impl<'m> Printer<'m> {
    /// A pattern for a subject of type `ty`.
    pub fn pattern(self, pattern: &Pattern, ty: &Type) -> Tokens<'m> {
        match (pattern, ty.required()) {
            (Pattern::Any, _) => Tokens::keyword("_"),
            (Pattern::None, _) => Tokens::keyword("none"),
            (Pattern::Bind(local), _) => self.local(*local),
            (Pattern::Value(value), ty) => self.value(value, ty),
            (Pattern::Range(Some(low), Some(high)), _) if low == high => Tokens::number(low),
            (Pattern::Range(low, high), _) => {
                let low = low.map(Tokens::number).unwrap_or_default();
                match high {
                    Some(high) => low + "..=" + Tokens::number(high),
                    None => low + "..",
                }
            }
            (Pattern::Some(inner), ty) if needs_some(inner) => {
                Tokens::keyword("some") + self.pattern(inner, ty).between("(", ")")
            }
            (Pattern::Some(inner), ty) => self.pattern(inner, ty),
            (Pattern::Or(sides), _) => {
                Tokens::joined(sides.iter().map(|side| self.pattern(side, ty)), " | ")
            }
            (Pattern::Variant(at, inner), Type::Enum(id)) => {
                let name = self.name(Definition::Variant(*id, *at));
                match inner.as_ref().zip(self.model[*id].variants[*at].payload.as_ref()) {
                    Some((inner, ty)) if let Pattern::Or(_) = **inner => {
                        name + self.pattern(inner, ty).between("(", ")")
                    }
                    Some((inner, ty)) => name + self.as_payload(self.pattern(inner, ty), ty),
                    None => name,
                }
            }
            (Pattern::Tuple(parts), Type::Tuple(types)) => {
                let parts = parts.iter().zip(types).map(|(part, ty)| self.pattern(part, ty));
                Tokens::listed("(", parts, ")")
            }
            (Pattern::Tuple(parts), ty @ Type::Struct(id)) => {
                let fields = parts.iter().zip(self.model[*id].fields.iter()).enumerate();
                let tested = fields.filter(|(_, (part, _))| **part != Pattern::Any).map(
                    |(at, (part, field))| match part {
                        Pattern::Bind(local) if self.locals[local.0].key == field.key => {
                            self.local(*local)
                        }
                        _ => self.field(ty, at) + " = " + self.pattern(part, &field.ty),
                    },
                );
                let rest = parts.contains(&Pattern::Any).then(|| Tokens::punctuation(".."));
                let fields = Tokens::listed("{ ", tested.chain(rest), " }");
                if self.model.is_inline(ty) { fields } else { self.ty(ty) + " " + fields }
            }
            (Pattern::Variant(..) | Pattern::Tuple(_), _) => {
                unreachable!("a pattern is shown with its subject's type")
            }
        }
    }
}

/// Whether a pattern for an option's content would mean something else without `some(…)`.
fn needs_some(inner: &Pattern) -> bool {
    match inner {
        Pattern::Any | Pattern::Bind(_) => true,
        Pattern::Or(sides) => sides.iter().any(needs_some),
        _ => false,
    }
}
