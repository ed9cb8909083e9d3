//! Random collections, and their methods that take closures.

use std::cell::OnceCell;

use statblock_core::model::{Bounds, EnumId, TableId, Type};

use super::exprs::Author;

/// The type of the elements of a collection. Those of a map are pairs.
pub fn element_of(ty: &Type) -> Option<Type> {
    match ty {
        Type::Map(key, value) => Some(Type::Tuple(vec![(**key).clone(), (**value).clone()])),
        Type::Array(element, _) => Some((**element).clone()),
        _ => ty.element().cloned(),
    }
}

impl Author<'_> {
    /// Something that has elements, and the type of those.
    pub fn collection(&mut self, depth: usize) -> Option<(String, Type)> {
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 5 } else { 12 }) {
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
            8 => {
                let (all, ty) = self.collection(inner)?;
                Some((self.sorted(&all, &ty, inner), ty))
            }
            9 => {
                let ((all, outer), element) = (self.collection(inner)?, OnceCell::new());
                let closure = self.closure(&outer, inner, &|author, depth| {
                    let found = match author.one_in(3) {
                        true => author
                            .chain(
                                &|ty| ty.is_option() && element_of(ty.required()).is_none(),
                                depth,
                            )
                            .map(|(text, ty)| (text, ty.required().clone())),
                        false => author.collection(depth),
                    };
                    found.map(|(text, ty)| (element.get_or_init(|| ty), text).1).unwrap_or_default()
                });
                Some((format!("{all}.flat_map({closure})"), element.into_inner()?))
            }
            _ => {
                let (text, ty) = self.chain(&|ty| element_of(ty).is_some(), depth)?;
                Some((text, element_of(&ty)?))
            }
        }
    }

    /// A list that methods make, for a place that tells what type its elements have.
    pub fn computed_list(&mut self, element: &Type, depth: usize) -> Option<String> {
        let has_them = |ty: &Type| element_of(ty).as_ref() == Some(element);
        let holders =
            |author: &mut Self, depth| author.chain(&has_them, depth).map(|(text, _)| text);
        match self.below(4) {
            0 if let Some(all) = holders(self, depth) => {
                Some(self.sorted(&all, element, depth - 1))
            }
            1 if holders(self, 0).is_some() => self.folded("flat_map", depth, &|author, depth| {
                std::iter::repeat_with(|| holders(author, depth)).flatten().next().unwrap()
            }),
            _ => self
                .folded("map", depth, &|author, depth| author.part(element, &Bounds::NONE, depth)),
        }
    }

    fn sorted(&mut self, all: &str, element: &Type, depth: usize) -> String {
        let key: fn(&mut Self, usize) -> String = match self.below(5) {
            0 => Self::exact,
            1 => Self::real,
            _ => Self::int,
        };
        format!("{all}.sorted({})", self.closure(element, depth, &key))
    }

    /// Lets later expressions read `name`, and the two parts of it if it is a pair.
    pub fn expose(&mut self, name: &str, ty: &Type) {
        match ty {
            Type::Tuple(parts) if parts.len() == 2 => self.locals.extend([
                (name.to_owned(), ty.clone()),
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
