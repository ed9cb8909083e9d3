//! A pattern as Rust, with a guard for the parts that a Rust pattern can't test.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use statblock_core::model::{EnumId, Interval, LocalId, Pattern, Type, Value};

use super::machine::Machine;
use super::scope::{Code, Scope};
use crate::emit::syntax::{lex, unbroken};
use crate::emit::value;

pub(super) fn is_text(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::Value(Value::Str(_)))
}

/// Whether no value fits both patterns. It may miss that they are.
fn are_apart(a: &Pattern, b: &Pattern) -> bool {
    let is_below = |high: &Option<i128>, low: &Option<i128>| {
        high.zip(*low).is_some_and(|(high, low)| high < low)
    };
    match (a, b) {
        (Pattern::Range(a_low, a_high), Pattern::Range(b_low, b_high)) => {
            is_below(a_high, b_low) || is_below(b_high, a_low)
        }
        (Pattern::Value(a), Pattern::Value(b)) => a != b,
        (Pattern::Variant(a, _), Pattern::Variant(b, _)) if a != b => true,
        (Pattern::None, Pattern::Some(_)) | (Pattern::Some(_), Pattern::None) => true,
        (Pattern::Or(_), _) | (_, Pattern::Or(_)) => false,
        _ => a.parts().iter().zip(b.parts()).any(|(a, b)| are_apart(a, b)),
    }
}

pub(super) fn may_overlap(sides: &[Pattern]) -> bool {
    // Past this many, it is quicker to take it that they do.
    sides.len() > 200
        || (1..sides.len())
            .any(|at| sides[..at].iter().any(|earlier| !are_apart(earlier, &sides[at])))
}

/// One arm's pattern, as it is written.
pub(super) struct Arm<'a> {
    pub scope: &'a Scope<'a>,
    /// Whether the row's `when` must not see an or-pattern, under which Rust runs a guard once for
    /// each side that fits.
    pub hides_alternatives: bool,
    /// What the guard tests, for the parts that a Rust pattern can't.
    pub tests: Vec<TokenStream>,
    pub names_used: usize,
    /// The circle of the type whose member is being matched, in which other types of it are references.
    pub cycle: Option<usize>,
}

impl Arm<'_> {
    pub fn fresh(&mut self, name: &str) -> Ident {
        self.names_used += 1;
        match self.names_used {
            1 => self.scope.temporary(name),
            count => self.scope.temporary(&format!("{name}{count}")),
        }
    }

    /// A Rust pattern, or `None` if no value of the type fits.
    pub fn pattern(&mut self, pattern: &Pattern, ty: &Type) -> Option<TokenStream> {
        if *pattern == Pattern::Any || !self.scope.names.pack.is_referred(ty, self.cycle) {
            return self.unreferred(pattern, ty);
        }
        let outer = self.cycle.take();
        let inside = self.unreferred(pattern, ty);
        self.cycle = outer;
        let inside = inside?;
        Some(if let Pattern::Or(_) = pattern { quote!(&(#inside)) } else { quote!(&#inside) })
    }

    /// Patterns for the members of a struct or of an enum's value.
    fn members<'p>(
        &mut self,
        owner: &Type,
        members: impl Iterator<Item = (&'p Pattern, &'p Type)>,
    ) -> Option<Vec<TokenStream>> {
        let outer = std::mem::replace(&mut self.cycle, self.scope.names.pack.cycle(owner));
        let parts = members.map(|(part, ty)| self.pattern(part, ty)).collect();
        self.cycle = outer;
        parts
    }

    fn variant(&mut self, id: EnumId, position: usize, payload: &Pattern) -> Option<TokenStream> {
        let (names, ty) = (self.scope.names, &Type::Enum(id));
        let is_spread =
            names.pack[id].variants[position].payload.iter().any(|ty| names.is_spread(ty));
        let parts = match payload {
            Pattern::Or(sides) if is_spread => {
                let whole =
                    |side: &Pattern| Pattern::Variant(position, Some(Box::new(side.clone())));
                return self.unreferred(&Pattern::Or(sides.iter().map(whole).collect()), ty);
            }
            Pattern::Tuple(parts) if is_spread => &parts[..],
            _ => std::slice::from_ref(payload),
        };
        let slots = names.slots(id, position);
        let parts = self.members(ty, parts.iter().cycle().zip(slots))?;
        Some(names.variant(id, position, parts))
    }

    fn unreferred(&mut self, pattern: &Pattern, ty: &Type) -> Option<TokenStream> {
        let (scope, names) = (self.scope, self.scope.names);
        let constant = |value: &Value| value::tokens(names, value, ty);
        Some(match (pattern, ty) {
            (Pattern::Any, _) => quote!(_),
            (Pattern::Bind(local), _) => {
                if let Type::Int(ty) = ty {
                    scope.variables[local.0].machine.set(Some(Machine::Declared(*ty)));
                }
                scope.variables[local.0].cycle.set(self.cycle);
                let name = scope.local(*local);
                quote!(#name)
            }
            (Pattern::Value(_), Type::Str) => return self.texts(std::slice::from_ref(pattern)),
            (Pattern::Value(value), _) => constant(value),
            (Pattern::Range(low, high), Type::Int(ty)) => return range(*low, *high, ty.range()),
            (Pattern::Variant(position, payload), Type::Enum(id)) => {
                return self.variant(*id, *position, payload.as_deref().unwrap_or(&Pattern::Any));
            }
            (Pattern::None, _) => quote!(None),
            (Pattern::Some(content), _) => {
                let content = self.pattern(content, ty.required())?;
                quote!(Some(#content))
            }
            (Pattern::Tuple(parts), Type::Tuple(types)) => {
                let parts = parts.iter().zip(types).map(|(part, ty)| self.pattern(part, ty));
                let parts = parts.collect::<Option<Vec<_>>>()?;
                quote!((#(#parts,)*))
            }
            (Pattern::Tuple(parts), Type::Struct(id)) => {
                let parts = self.members(
                    ty,
                    parts.iter().zip(names.pack[*id].fields.iter().map(|field| &field.ty)),
                )?;
                let (name, fields) = (&names.declared(ty).name, names.named_fields(ty, parts));
                quote!(#name #fields)
            }
            (Pattern::Or(sides), _)
                if sides.iter().all(|side| matches!(side, Pattern::Some(_))) =>
            {
                let contents =
                    Pattern::Or(sides.iter().flat_map(Pattern::parts).cloned().collect::<Vec<_>>());
                return self.pattern(&Pattern::Some(Box::new(contents)), ty);
            }
            (Pattern::Or(sides), _) if sides.iter().all(is_text) => return self.texts(sides),
            (Pattern::Or(sides), _)
                if self.hides_alternatives && may_overlap(sides) || pattern.contains(&is_text) =>
            {
                self.in_guard(sides, &pattern.bound(), ty)
            }
            (Pattern::Or(sides), _) => {
                let sides =
                    sides.iter().filter_map(|side| self.pattern(side, ty)).collect::<Vec<_>>();
                return (!sides.is_empty()).then(|| quote!(#(#sides)|*));
            }
            _ => unreachable!("{pattern:?} is no pattern of {ty:?}"),
        })
    }

    /// A `const fn` can't match on text, so the guard compares it.
    fn texts(&mut self, sides: &[Pattern]) -> Option<TokenStream> {
        let name = self.fresh("text");
        let tests = sides.iter().filter_map(|side| match side {
            Pattern::Value(text) => Some(value::tokens(self.scope.names, text, &Type::Str)),
            _ => None,
        });
        let test = Code::from(quote!(#(statblock::same_text(#name, #tests))||*));
        self.tests.push(quote!(#test));
        Some(quote!(#name))
    }

    /// Alternatives as a `match` of their own in the guard, which stops at the first that fits.
    fn in_guard(&mut self, sides: &[Pattern], bound: &[LocalId], ty: &Type) -> TokenStream {
        let (name, scope) = (self.fresh("subject"), self.scope);
        let bound = bound.iter().map(|&local| scope.local(local)).collect::<Vec<_>>();
        let (hit, miss) = match bound[..] {
            [] => (quote!(true), quote!(false)),
            _ => (quote!(Some((#(#bound,)*))), quote!(None)),
        };
        let arms = sides.iter().filter_map(|side| {
            let mut arm = Arm {
                scope,
                hides_alternatives: false,
                tests: Vec::new(),
                names_used: 0,
                cycle: self.cycle,
            };
            let head = arm.head(side, ty, Vec::new())?;
            Some(quote!(#head => #hit))
        });
        let found = quote!(match #name { #(#arms,)* _ => #miss });
        self.tests.push(if bound.is_empty() { found } else { quote!(let #hit = #found) });
        quote!(#name)
    }

    /// The pattern with its guard, which ends in `conditions`.
    pub fn head(
        &mut self,
        pattern: &Pattern,
        ty: &Type,
        conditions: Vec<TokenStream>,
    ) -> Option<TokenStream> {
        let pattern = self.pattern(pattern, ty)?;
        Some(self.guarded(pattern, conditions))
    }

    pub fn guarded(&mut self, pattern: TokenStream, conditions: Vec<TokenStream>) -> TokenStream {
        self.tests.extend(conditions);
        let tests = &self.tests;
        if tests.is_empty() {
            return pattern;
        }
        let pattern = unbroken(pattern);
        quote!(#pattern if #(#tests)&&*)
    }
}

/// The part of a range that lies in the subject's type.
fn range(low: Option<i128>, high: Option<i128>, ty: Interval) -> Option<TokenStream> {
    let (min, max) = (low.unwrap_or(ty.min).max(ty.min), high.unwrap_or(ty.max).min(ty.max));
    let (first, last) = (lex(&min.to_string()), lex(&max.to_string()));
    match (low, high) {
        _ if min > max => None,
        _ if min == max => Some(first),
        (None, None) => Some(quote!(_)),
        (None, Some(_)) => Some(quote!(..=#last)),
        (Some(_), None) => Some(quote!(#first..)),
        (Some(_), Some(_)) => Some(quote!(#first..=#last)),
    }
}
