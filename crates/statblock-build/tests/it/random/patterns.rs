//! Random patterns, and the conditions that test them with `let`.

use statblock_core::model::{Bounds, Type, Variant};

use super::exprs::Author;

/// Whether a pattern can tell the values of a type apart.
pub fn has_patterns(ty: &Type) -> bool {
    matches!(
        ty,
        Type::Option(_)
            | Type::Enum(_)
            | Type::Entry(_)
            | Type::Struct(_)
            | Type::Tuple(_)
            | Type::Str
            | Type::Char
            | Type::Int(_)
    )
}

impl Author<'_> {
    /// The condition of an `if` or a `when`. The caller takes the names that it binds out of scope.
    pub fn condition(&mut self, depth: usize) -> String {
        if !self.one_in(3) {
            return self.truth(depth);
        }
        let parts = (0..=self.below(2)).map(|position| {
            let subject = if position > 0 && self.one_in(2) {
                None
            } else {
                self.chain(&has_patterns, depth)
            };
            match subject {
                Some((subject, ty)) => format!("let {} = {subject}", self.pattern(&ty, true)),
                None => self.truth(depth),
            }
        });
        parts.collect::<Vec<_>>().join(" && ")
    }

    /// An `if` whose branches `branch` writes.
    pub fn conditional(&mut self, depth: usize, branch: &dyn Fn(&mut Self) -> String) -> String {
        let locals = self.locals.len();
        let (condition, yes) = (self.condition(depth), branch(self));
        self.locals.truncate(locals);
        format!("(if {condition} {{ {yes} }} else {{ {} }})", branch(self))
    }

    /// Patterns that cover a type between them, or for integers perhaps only the subject's range.
    pub fn covering(&mut self, ty: &Type) -> Vec<String> {
        let patterns: Vec<String> = match ty {
            _ if self.one_in(3) => Vec::new(),
            Type::Bool => vec!["true".to_owned(), "false".to_owned()],
            Type::Int(_) => {
                let ends =
                    [["..=1", "2.."], ["0..=2", "3..=255"], ["..=2", "3..=8"], ["1", "2..=6"]];
                self.draft.seeded.pick(&ends).map(str::to_owned).into()
            }
            Type::Entry(id) => {
                self.draft.pack[*id].entries.iter().map(|it| it.key.clone()).collect()
            }
            Type::Enum(id) => {
                let pack = &self.draft.pack;
                let whole = |variant: &Variant| match &variant.payload {
                    Some(ty) if pack.is_inline(ty) => format!("{} {{ .. }}", variant.key),
                    Some(_) => format!("{}(_)", variant.key),
                    None => variant.key.clone(),
                };
                pack[*id].variants.iter().map(whole).collect()
            }
            Type::Option(content) => {
                let present = self.covering(content).into_iter().map(|it| format!("some({it})"));
                present.chain(["none".to_owned()]).collect()
            }
            Type::Tuple(parts) => {
                let (firsts, seconds) = (self.covering(&parts[0]), self.covering(&parts[1]));
                let rest = &", _".repeat(parts.len() - 2);
                firsts
                    .iter()
                    .flat_map(|a| seconds.iter().map(move |b| format!("({a}, {b}{rest})")))
                    .collect()
            }
            _ => Vec::new(),
        };
        if (1..=8).contains(&patterns.len()) { patterns } else { vec!["_".to_owned()] }
    }

    pub fn pattern(&mut self, ty: &Type, may_bind: bool) -> String {
        match ty {
            _ if self.one_in(10) => "_".to_owned(),
            _ if self.one_in(6) => {
                format!("{} | {}", self.pattern(ty, false), self.pattern(ty, false))
            }
            Type::Tuple(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.pattern(part, may_bind)).collect();
                format!("({})", parts.join(", "))
            }
            Type::Option(content) => match self.below(3) {
                0 => "none".to_owned(),
                1 => format!("some({})", self.inner_pattern(content, may_bind)),
                _ => self.pattern(content, may_bind),
            },
            Type::Int(int) => {
                let mut ends = [(); 2].map(|()| self.draft.int(int.range()));
                ends.sort();
                let [low, high] = ends;
                let forms = [
                    format!("{low}"),
                    format!("{low}..={high}"),
                    format!("..={low}"),
                    format!("{high}.."),
                ];
                self.draft.seeded.pick(&forms)
            }
            Type::Enum(id) => {
                let variant = self.draft.seeded.pick(&self.draft.pack[*id].variants);
                match variant.payload {
                    Some(ty) if self.draft.pack.is_inline(&ty) => {
                        self.record_pattern(&variant.key, &ty, may_bind)
                    }
                    Some(Type::Tuple(parts)) => {
                        let parts: Vec<_> =
                            parts.iter().map(|part| self.inner_pattern(part, may_bind)).collect();
                        format!("{}({})", variant.key, parts.join(", "))
                    }
                    Some(ty) => format!("{}({})", variant.key, self.inner_pattern(&ty, may_bind)),
                    None => variant.key,
                }
            }
            Type::Struct(id) => {
                self.record_pattern(&self.draft.pack[*id].key.clone(), ty, may_bind)
            }
            Type::Bool | Type::Char | Type::Str | Type::Entry(_) => self.literal(ty, &Bounds::NONE),
            _ => "_".to_owned(),
        }
    }

    /// `name { a, b = pattern, .. }`, with some of the fields of `ty`.
    fn record_pattern(&mut self, name: &str, ty: &Type, may_bind: bool) -> String {
        let mut parts = Vec::new();
        for field in self.draft.pack.field_list(ty).to_vec() {
            // An awkward name may be a key too, and then it would be ambiguous where it is read.
            let is_free = field.key.ends_with(|c: char| c.is_ascii_digit())
                && self.locals.iter().all(|(local, _)| *local != field.key);
            if self.one_in(3) {
                continue;
            } else if may_bind && is_free && self.one_in(2) {
                self.expose(&field.key, &field.ty);
                parts.push(field.key);
            } else {
                parts.push(format!("{} = {}", field.key, self.inner_pattern(&field.ty, may_bind)));
            }
        }
        parts.push("..".to_owned());
        format!("{name} {{ {} }}", parts.join(", "))
    }

    fn inner_pattern(&mut self, ty: &Type, may_bind: bool) -> String {
        if may_bind && !self.one_in(3) {
            let name = self.bind(ty.clone());
            self.expose(&name, ty);
            name
        } else if self.draft.circular.contains(ty.required()) && self.one_in(2) {
            "_".to_owned()
        } else {
            self.pattern(ty, may_bind)
        }
    }
}
