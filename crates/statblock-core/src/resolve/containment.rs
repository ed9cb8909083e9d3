//! Finding structs and enums that contain themselves, or more than rustc could lay out.

use std::collections::HashMap;

use crate::diagnostic::{Code, Report};
use crate::limits::{TYPE_NESTING, TYPE_SIZE};
use crate::model::{EnumId, Model, StructId, Type};
use crate::source::Span;

/// How deep a type nests and how many values it holds in place.
#[derive(Clone, Copy, Default)]
struct Shape {
    depth: usize,
    size: usize,
}

/// Reports each type that contains itself other than through a list, or is past a limit.
pub fn check(pack: &Model, report: &mut Report) {
    let mut walk = Walk { pack, report, shapes: HashMap::new(), path: Vec::new() };
    let enums = (0..pack.enums.len()).map(|id| Type::Enum(EnumId(id)));
    for ty in enums.chain((0..pack.structs.len()).map(|id| Type::Struct(StructId(id)))) {
        walk.shape(&ty);
    }
}

struct Walk<'w> {
    pack: &'w Model,
    report: &'w mut Report,
    /// `None` for a type that has a fault or contains one.
    shapes: HashMap<Type, Option<Shape>>,
    /// The types being measured, each with the member that leads to the next.
    path: Vec<(Type, Span)>,
}

impl Walk<'_> {
    fn shape(&mut self, ty: &Type) -> Option<Shape> {
        let pack = self.pack;
        let (span, members): (Span, Vec<(&Type, Span)>) = match ty {
            Type::Option(inner) | Type::Map(_, inner) => return self.shape(inner),
            Type::Struct(id) => (
                pack[*id].span,
                pack[*id].fields.iter().map(|field| (&field.ty, field.span)).collect::<Vec<_>>(),
            ),
            Type::Enum(id) if self.shapes.contains_key(ty) => (pack[*id].span, Vec::new()),
            Type::Enum(id) => {
                let variants = pack[*id].variants.iter();
                (
                    pack[*id].span,
                    variants
                        .filter_map(|variant| Some((variant.payload.as_ref()?, variant.span)))
                        .collect::<Vec<_>>(),
                )
            }
            _ => return Some(Shape { depth: 0, size: 1 }),
        };
        if let Some(known) = self.shapes.get(ty) {
            return *known;
        }
        if let Some(start) = self.path.iter().position(|(outer, _)| outer == ty) {
            self.report_circle(ty, start);
            return None;
        }
        let shape = self.measure(ty, span, &members);
        self.shapes.insert(ty.clone(), shape);
        shape
    }

    fn measure(&mut self, ty: &Type, span: Span, members: &[(&Type, Span)]) -> Option<Shape> {
        let mut shape = Shape { depth: 1, size: 1 };
        for &(member, span) in members {
            if self.path.len() >= TYPE_NESTING.max {
                self.report.past_limit(TYPE_NESTING, span, "this type");
                return None;
            }
            self.path.push((ty.clone(), span));
            let inner = self.shape(member);
            self.path.pop();
            shape.depth = shape.depth.max(inner?.depth + 1);
            shape.size = if matches!(ty, Type::Enum(_)) {
                shape.size.max(inner?.size)
            } else {
                shape.size + inner?.size
            };
        }
        for (limit, measure) in [(TYPE_NESTING, shape.depth), (TYPE_SIZE, shape.size)] {
            if measure > limit.max {
                self.report.past_limit(limit, span, "this type");
                return None;
            }
        }
        Some(shape)
    }

    fn report_circle(&mut self, ty: &Type, start: usize) {
        let message =
            format!("`{}` contains itself, so it would have no end", self.pack.type_text(ty));
        let fault = self.report.add(Code::RecursiveType, self.path[start].1, message);
        for (outer, span) in &self.path[start + 1..] {
            fault.related(*span, format!("by way of `{}`", self.pack.type_text(outer)));
        }
        fault.help("a type may contain itself only through a `list`");
    }
}
