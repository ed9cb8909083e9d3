//! The body `match`, with an arm for each row.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::machine::Machine;
use super::scope::Context::Open;
use super::scope::{Code, Scope};
use crate::emit::syntax::{comments, lex, unbroken};
use crate::emit::value;
use statblock_core::model::{
    About, EnumId, Expr, ExprKind, Extent, Interval, LocalId, MatchRow, Outcome, Pattern, Storage,
    Type, Value,
};
use statblock_core::sort::CompactSort;

fn contains(pattern: &Pattern, test: &dyn Fn(&Pattern) -> bool) -> bool {
    test(pattern) || pattern.parts().iter().any(|part| contains(part, test))
}

fn is_text(pattern: &Pattern) -> bool {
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

fn may_overlap(sides: &[Pattern]) -> bool {
    // Past this many, it is quicker to take it that they do.
    sides.len() > 200
        || (1..sides.len())
            .any(|at| sides[..at].iter().any(|earlier| !are_apart(earlier, &sides[at])))
}

/// Whether the integer patterns among `patterns` leave no gap in `range`.
fn cover<'a>(patterns: impl Iterator<Item = &'a Pattern>, range: Interval) -> bool {
    let (mut pending, mut runs): (Vec<_>, Vec<_>) = (patterns.collect::<Vec<_>>(), Vec::new());
    while let Some(pattern) = pending.pop() {
        match pattern {
            Pattern::Range(low, high) => {
                runs.push((low.unwrap_or(range.min), high.unwrap_or(range.max)))
            }
            _ => pending.extend(pattern.parts()),
        }
    }
    runs.compact_sort();
    let reach = |next: i128, &(low, high): &(i128, i128)| {
        if low <= next { next.max(high.saturating_add(1)) } else { next }
    };
    runs.iter().fold(range.min, reach) > range.max
}

fn has_no_value(extent: &Extent) -> bool {
    matches!(extent, Extent::Never)
        || matches!(extent, Extent::Tuple(parts) if parts.iter().any(has_no_value))
}

/// The room that a list needs which is tested by a `let`, unless it is a slice.
fn inline_capacity(subject: &Expr) -> Option<usize> {
    (subject.extent.storage() == Storage::Inline).then(|| subject.extent.length().max as usize)
}

/// One arm's pattern, as it is written.
struct Arm<'a> {
    scope: &'a Scope<'a>,
    /// Whether the row's `when` must not see an or-pattern, under which Rust runs a guard once for
    /// each side that fits.
    hides_alternatives: bool,
    /// What the guard tests, for the parts that a Rust pattern can't.
    tests: Vec<TokenStream>,
    names_used: usize,
    /// The circle of the type whose member is being matched, in which other types of it are references.
    cycle: Option<usize>,
}

impl Arm<'_> {
    fn fresh(&mut self, name: &str) -> Ident {
        self.names_used += 1;
        match self.names_used {
            1 => self.scope.temporary(name),
            count => self.scope.temporary(&format!("{name}{count}")),
        }
    }

    /// A Rust pattern, or `None` if no value of the type fits.
    fn pattern(&mut self, pattern: &Pattern, ty: &Type) -> Option<TokenStream> {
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
                if self.hides_alternatives && may_overlap(sides) || contains(pattern, &is_text) =>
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
    fn head(
        &mut self,
        pattern: &Pattern,
        ty: &Type,
        conditions: Vec<TokenStream>,
    ) -> Option<TokenStream> {
        let pattern = self.pattern(pattern, ty)?;
        Some(self.guarded(pattern, conditions))
    }

    fn guarded(&mut self, pattern: TokenStream, conditions: Vec<TokenStream>) -> TokenStream {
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

impl Scope<'_> {
    /// Settles how the names of `let pattern = subject` are held.
    pub(super) fn prepare_test(&self, subject: &Expr, pattern: &Pattern) {
        self.test_arm().pattern(pattern, &subject.ty);
        pattern
            .bound()
            .iter()
            .for_each(|local| self.variables[local.0].capacity.set(inline_capacity(subject)));
    }

    fn test_arm(&self) -> Arm<'_> {
        Arm {
            scope: self,
            hides_alternatives: false,
            tests: Vec::new(),
            names_used: 0,
            cycle: None,
        }
    }

    /// `let pattern = subject`, and the tests of what a Rust pattern can't say.
    pub(super) fn pattern_conditions(&self, subject: &Expr, pattern: &Pattern) -> Vec<Code> {
        let mut arm = self.test_arm();
        let pattern =
            arm.pattern(pattern, &subject.ty).expect("the pattern is proved to fit some value");
        let subject = self.held(subject, inline_capacity(subject), Open);
        [quote!(let #pattern = #subject)].into_iter().chain(arm.tests).map(Code::from).collect()
    }

    /// The subject, and its type with each integer as it is computed.
    fn subject(&self, subject: &Expr) -> (Code, Type) {
        match (&subject.kind, &subject.ty) {
            (_, Type::Int(_)) if let machine @ Machine::Declared(ty) = self.machine(subject) => {
                (self.integer(subject, machine, Open), Type::Int(ty))
            }
            (ExprKind::Struct(parts), Type::Tuple(_)) => {
                let (parts, types): (Vec<_>, _) =
                    parts.iter().map(|part| self.subject(part)).unzip();
                (quote!((#(#parts,)*)).into(), Type::Tuple(types))
            }
            _ => (self.held(subject, None, Open), subject.ty.clone()),
        }
    }

    /// Whether a pattern of this type may name an id that rustc sees as one of many numbers.
    fn may_hold_open_id(&self, ty: &Type) -> bool {
        let pack = self.names.pack;
        match ty.required() {
            Type::Tuple(parts) => parts.iter().any(|part| self.may_hold_open_id(part)),
            Type::Enum(id) if pack[*id].is_plain() => false,
            Type::Enum(_) | Type::Struct(_) => pack.tables.iter().any(|it| it.is_open),
            other => self.names.is_open(other),
        }
    }

    pub(super) fn matching(&self, subject: &Expr, rows: &[MatchRow]) -> TokenStream {
        let (value, ty) = self.subject(subject);
        let is_sure =
            |row: &MatchRow| row.when.is_none() && matches!(row.outcome, Outcome::Then(_));
        let sure = || rows.iter().filter(|row| is_sure(row)).map(|row| &row.on);
        // The prover knows the subject's range, and rustc only its type.
        let looks_complete = sure().any(Pattern::takes_all)
            || match ty {
                Type::Int(ty) => cover(sure(), ty.range()),
                _ => {
                    let is_open = |it: &Pattern| matches!(it, Pattern::Range(..)) || is_text(it);
                    let is_entry = |it: &Pattern| matches!(it, Pattern::Value(Value::Entry(_)));
                    let names_open_ids = self.may_hold_open_id(&ty)
                        && (rows.is_empty() || sure().any(|it| contains(it, &is_entry)));
                    !(has_no_value(&subject.extent)
                        || names_open_ids
                        || sure().any(|pattern| contains(pattern, &is_open)))
                }
            };
        let takes_the_rest = rows
            .iter()
            .rposition(is_sure)
            .filter(|&last| !looks_complete && rows[last].on.bound().is_empty());

        let (mut arms, mut counters) = (Vec::new(), Vec::new());
        for (position, row) in rows.iter().enumerate() {
            arms.extend(self.arm(row, &ty, takes_the_rest == Some(position), &mut counters));
        }
        if !looks_complete && takes_the_rest.is_none() {
            arms.push(quote!(_ => unreachable!()));
        }
        let matching = quote!(match #value { #(#arms,)* });
        if counters.is_empty() {
            return matching;
        }
        quote! {
            #(let mut #counters = 0;)*
            loop {
                return #matching;
            }
        }
    }

    /// A row's arm, unless no value of the subject's type fits it.
    fn arm(
        &self,
        row: &MatchRow,
        ty: &Type,
        takes_the_rest: bool,
        counters: &mut Vec<Ident>,
    ) -> Option<TokenStream> {
        let mut about = comments(&row.head.about);
        let hides_alternatives = row
            .when
            .as_ref()
            .is_some_and(|when| self.is_random(when) || !row.on.bound().is_empty());
        let mut arm =
            Arm { scope: self, hides_alternatives, tests: Vec::new(), names_used: 0, cycle: None };
        let mut pattern = arm.pattern(&row.on, ty);
        if takes_the_rest && self.rule.is_dispatcher() {
            pattern = Some(quote!(_));
        } else if takes_the_rest {
            let written = self.names.pack.sources.text(row.on_span).trim_matches(['"', '\'']);
            about.extend(comments(&About {
                doc: Some(format!("on = {written}")),
                cite: Vec::new(),
            }));
            arm.tests.clear();
            pattern = Some(quote!(_));
        }
        let pattern = pattern?;
        let mut conditions = Vec::new();
        let result = match &row.outcome {
            Outcome::Then(then) => {
                let then = self.result(then);
                quote!(#then)
            }
            Outcome::Reroll(limit) => {
                let counter = self.temporary(&format!("rerolls_{}", counters.len() + 1));
                let limit = Literal::u32_unsuffixed(*limit);
                conditions.push(quote!(#counter < #limit));
                counters.push(counter.clone());
                quote!({ #counter += 1; continue; })
            }
        };
        conditions.extend(
            row.when.iter().flat_map(|when| self.conjuncts(when)).map(|when| quote!(#when)),
        );
        let head = arm.guarded(pattern, conditions);
        Some(quote!(#about #head => #result))
    }
}
