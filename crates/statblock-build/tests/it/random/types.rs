//! Random types, their bounds, and aliases for them.

use statblock_core::model::{About, Alias, Bounds, Float, Rational, Type, Value};
use statblock_core::source::Span;

use super::schema::Draft;

impl Draft {
    pub fn ty(&mut self) -> Type {
        let ty = self.required_ty(2);
        if self.seeded.one_in(5) { ty.optional() } else { ty }
    }

    /// A type that is not an option.
    pub fn required_ty(&mut self, depth: usize) -> Type {
        match self.seeded.below(if depth == 0 { 10 } else { 17 }) {
            0..=2 => self.integer_ty(),
            3..=5 => self.seeded.pick(&Type::BUILT_IN[..16]).1,
            6..=9 => self.seeded.pick(&self.declared),
            10 | 11 => Type::List(Box::new(self.required_ty(depth - 1))),
            12 => Type::Set(Box::new(self.key_ty())),
            13 => self.tuple_ty(depth - 1),
            14 => Type::Array(Box::new(self.required_ty(depth - 1)), self.seeded.between(1, 3)),
            _ => {
                let key = match self.seeded.below(4) {
                    0 => Type::Str,
                    1 | 2 => self.key_ty(),
                    _ => self.integer_ty(),
                };
                Type::Map(Box::new(key), Box::new(self.required_ty(depth - 1)))
            }
        }
    }

    pub fn tuple_ty(&mut self, depth: usize) -> Type {
        Type::Tuple((0..self.seeded.between(2, 3)).map(|_| self.required_ty(depth)).collect())
    }

    fn integer_ty(&mut self) -> Type {
        self.seeded.pick(&Type::BUILT_IN[1..9]).1
    }

    /// A table or a plain enum, which are declared first.
    fn key_ty(&mut self) -> Type {
        self.seeded.pick(&self.declared[..4])
    }

    /// The bounds of a field or a parameter, which are its own or come from new aliases.
    pub fn bounds(&mut self, ty: &Type) -> Bounds {
        if self.seeded.one_in(4) {
            return self.bounds_by_alias(ty);
        }
        let mut bounds = Bounds::NONE;
        let mut ends = match ty.innermost() {
            Type::Int(int) => [(); 2].map(|()| Some(Value::Int(self.int(int.range())))),
            Type::Float(_) => [-1.5, 2.0].map(|end| Float::new(end).map(Value::Float)),
            Type::Rational => [(-1, 2), (5, 2)]
                .map(|(top, bottom)| Some(Value::Rational(Rational::new(top, bottom)))),
            Type::Dice => [self.seeded.pick(&[-2, 0, 1]), 4].map(|end| Some(Value::Int(end))),
            _ => [None, None],
        };
        ends.sort();
        let [min, max] = ends.map(|end| end.filter(|_| self.seeded.one_in(2)));
        (bounds.min, bounds.max) = (min, max);
        if let Type::List(_) = ty.required() {
            bounds.min_len = self.seeded.one_in(5).then_some(1);
            bounds.max_len = self.seeded.one_in(2).then(|| self.seeded.between(1, 3));
        }
        bounds
    }

    /// The bounds of a place that has only a type, such as a payload. New aliases may stand for the
    /// whole of that type, or for parts of it.
    pub fn bounds_by_alias(&mut self, ty: &Type) -> Bounds {
        let ty = ty.required();
        if self.seeded.one_in(2) {
            let (bounds, key) = (self.bounds(ty), self.type_names.next(&mut self.seeded));
            let named = Bounds { alias: Some(key.as_str().into()), ..bounds.clone() };
            let (span, about) = (Span::default(), About::default());
            self.pack.aliases.push(Alias { key, span, about, ty: ty.clone(), bounds, rust: None });
            return named;
        }
        let parts: Vec<Bounds> =
            ty.arguments().into_iter().map(|part| self.bounds_by_alias(part)).collect();
        match parts.iter().all(|part| *part == Bounds::NONE) {
            true => Bounds::NONE,
            false => Bounds { parts: Some(parts.into()), ..Bounds::NONE },
        }
    }
}
