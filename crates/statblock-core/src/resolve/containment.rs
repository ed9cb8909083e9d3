//! Finding the structs and enums that contain themselves, and those that rustc could not lay out.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Code, Report};
use crate::graph;
use crate::limits::{TYPE_NESTING, TYPE_SIZE};
use crate::model::{EnumId, Model, StructId, Type};
use crate::source::Span;

/// Marks the circles of types, and reports each type that has no end or is past a limit.
pub fn check(pack: &mut Model, report: &mut Report) {
    let enums = (0..pack.enums.len()).map(|id| Type::Enum(EnumId(id)));
    let all: Vec<Type> =
        enums.chain((0..pack.structs.len()).map(|id| Type::Struct(StructId(id)))).collect();
    let node = |ty: &Type| match ty {
        Type::Enum(id) => Some(id.0),
        Type::Struct(id) => Some(pack.enums.len() + id.0),
        _ => None,
    };
    let held = |ty| {
        members(pack, ty)
            .into_iter()
            .flat_map(|(member, _)| member.in_place())
            .filter_map(node)
            .collect()
    };
    let edges: Vec<Vec<usize>> = all.iter().map(held).collect();
    for (number, circle) in graph::circles(&edges).into_iter().enumerate() {
        let circle: Vec<&Type> = circle.into_iter().map(|node| &all[node]).collect();
        for ty in &circle {
            match ty {
                Type::Enum(id) => pack.enums[id.0].cycle = Some(number),
                Type::Struct(id) => pack.structs[id.0].cycle = Some(number),
                _ => {}
            }
        }
        report_endless(pack, circle, report);
    }
    let mut walk = Walk { pack, report, shapes: HashMap::new(), depth: 0 };
    all.iter().for_each(|ty| _ = walk.shape(ty, None));
}

/// The payloads of an enum or the fields of a struct, each with its place.
fn members<'m>(pack: &'m Model, ty: &Type) -> Vec<(&'m Type, Span)> {
    match ty {
        Type::Enum(id) => pack[*id]
            .variants
            .iter()
            .filter_map(|variant| Some((variant.payload.as_ref()?, variant.span)))
            .collect(),
        _ => pack.field_list(ty).iter().map(|field| (&field.ty, field.span)).collect(),
    }
}

/// Reports the types of a circle that have no value, since each would have to hold another.
fn report_endless(pack: &Model, mut circle: Vec<&Type>, report: &mut Report) {
    loop {
        let endless: HashSet<&Type> = circle.iter().copied().collect();
        let goes_on = |(member, _): &(&Type, Span)| {
            !member.is_option() && member.in_place().iter().any(|held| endless.contains(held))
        };
        circle.retain(|ty| match ty {
            Type::Enum(id) => {
                members(pack, ty).into_iter().filter(goes_on).count() == pack[*id].variants.len()
            }
            _ => members(pack, ty).iter().any(goes_on),
        });
        if circle.len() < endless.len() {
            continue;
        }
        let mut steps = circle.iter().filter_map(|ty| {
            Some((pack.type_text(ty), members(pack, ty).into_iter().find(goes_on)?.1))
        });
        let Some((name, span)) = steps.next() else { return };
        let fault = report.add(
            Code::RecursiveType,
            span,
            format!("every `{name}` contains another, so none has an end"),
        );
        for (name, span) in steps.take(TYPE_NESTING.max) {
            fault.related(span, format!("by way of `{name}`"));
        }
        fault.help("go through an `option` or a `list`, or give an enum a value that holds none");
        return;
    }
}

/// How deep a type nests and how many values it holds in place.
#[derive(Clone, Copy)]
struct Shape {
    depth: usize,
    size: usize,
}

struct Walk<'w> {
    pack: &'w Model,
    report: &'w mut Report,
    /// `None` for a type that has a fault or contains one.
    shapes: HashMap<Type, Option<Shape>>,
    /// How many declared types are being measured.
    depth: usize,
}

impl Walk<'_> {
    /// The shape of `ty` where it stands in a type of the circle `cycle`.
    fn shape(&mut self, ty: &Type, cycle: Option<usize>) -> Option<Shape> {
        let span = match ty {
            Type::Option(inner) => return self.shape(inner, cycle),
            Type::Array(element, len) => {
                let one = self.shape(element, cycle)?;
                return Some(Shape { size: one.size.saturating_mul(*len), ..one });
            }
            Type::Tuple(parts) => {
                return parts.iter().try_fold(Shape { depth: 0, size: 0 }, |all, part| {
                    let one = self.shape(part, cycle)?;
                    Some(Shape { depth: all.depth.max(one.depth), size: all.size + one.size })
                });
            }
            Type::Struct(id) if !self.pack.is_referred(ty, cycle) => self.pack[*id].span,
            Type::Enum(id) if !self.pack.is_referred(ty, cycle) => self.pack[*id].span,
            _ => return Some(Shape { depth: 0, size: 1 }),
        };
        if let Some(known) = self.shapes.get(ty) {
            return *known;
        }
        self.depth += 1;
        let shape = self.measure(ty, span);
        self.depth -= 1;
        self.shapes.insert(ty.clone(), shape);
        shape
    }

    fn measure(&mut self, ty: &Type, span: Span) -> Option<Shape> {
        let mut shape = Shape { depth: 1, size: 1 };
        for (member, span) in members(self.pack, ty) {
            if self.depth > TYPE_NESTING.max {
                self.report.past_limit(TYPE_NESTING, span, "this type");
                return None;
            }
            let inner = self.shape(member, self.pack.cycle(ty))?;
            shape.depth = shape.depth.max(inner.depth + 1);
            shape.size = if matches!(ty, Type::Enum(_)) {
                shape.size.max(inner.size)
            } else {
                shape.size + inner.size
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
}
