//! Random collections, and their methods that take closures.

use statblock_core::model::{EnumId, TableId, Type};

use super::exprs::Author;

impl Author<'_> {
    /// Something that has elements, and the type of those. A map's are pairs.
    pub fn collection(&mut self, depth: usize) -> Option<(String, Type)> {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 5 } else { 9 }) {
            0 => {
                let ty = match (self.below(2), self.below(2)) {
                    (0, id) => Type::Entry(TableId(id)),
                    (_, id) => Type::Enum(EnumId(id)),
                };
                // A local of the same name would hide it.
                let name = self.draft.pack.type_text(&ty);
                self.locals.iter().all(|(local, _)| *local != name).then_some((name, ty))
            }
            1 => Some((
                format!("({}..={})", self.small(-1, 2, inner), self.small(0, 3, inner)),
                Type::INT,
            )),
            5 | 6 => {
                let (all, ty) = self.collection(inner)?;
                Some((format!("{all}.filter({})", self.closure(&ty, inner, &Self::truth)), ty))
            }
            7 => Some((self.folded("map", depth, &Self::int)?, Type::INT)),
            _ => match self
                .chain(&|ty| ty.element().is_some() || matches!(ty, Type::Map(..)), depth)?
            {
                (text, Type::Map(key, value)) => Some((text, Type::Tuple(vec![*key, *value]))),
                (text, ty) => Some((text, ty.element()?.clone())),
            },
        }
    }

    /// Lets later expressions read `name`, or the two parts of it if it is a pair.
    pub fn expose(&mut self, name: &str, ty: &Type) {
        match ty {
            Type::Tuple(parts) => self.locals.extend([
                (format!("{name}.key"), parts[0].clone()),
                (format!("{name}.value"), parts[1].clone()),
            ]),
            // Twice, so that it is read more often than not.
            _ => self.locals.extend([(name.to_owned(), ty.clone()), (name.to_owned(), ty.clone())]),
        }
    }

    fn closure(
        &mut self,
        element: &Type,
        depth: usize,
        body: &dyn Fn(&mut Self, usize) -> String,
    ) -> String {
        let (locals, name) = (self.locals.len(), self.bind(element.clone()));
        self.locals.truncate(locals);
        self.expose(&name, element);
        let body = body(self, depth);
        self.locals.truncate(locals);
        format!("|{name}| {body}")
    }

    /// The method `name` of some collection, with a closure whose result `body` writes.
    pub fn folded(
        &mut self,
        name: &str,
        depth: usize,
        body: &dyn Fn(&mut Self, usize) -> String,
    ) -> Option<String> {
        let inner = depth.saturating_sub(1);
        let (all, element) = self.collection(inner)?;
        Some(format!("{all}.{name}({})", self.closure(&element, inner, body)))
    }

    /// The least or greatest of some numbers, or a sum of floats, as an integer.
    pub fn summary(&mut self, depth: usize) -> Option<String> {
        let name = self.draft.seeded.pick(&["min", "max"]);
        Some(match self.below(4) {
            0 => format!("round({}.or(0.5))", self.folded(name, depth, &Self::exact)?),
            1 => format!("clamp(ceil({}), -9, 9)", self.folded("sum", depth, &Self::real)?),
            _ => format!("{}.or(-1)", self.folded(name, depth, &Self::int)?),
        })
    }
}
