//! The body `match`, with an arm for each row.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::machine::Machine;
use super::scope::Context::Open;
use super::scope::{Code, Scope};
use crate::emit::syntax::{comments, lex};
use crate::emit::value;
use statblock_core::model::{
    About, Expr, ExprKind, Extent, Interval, LocalId, MatchRow, Outcome, Pattern, Type, Value,
};

fn parts(pattern: &Pattern) -> &[Pattern] {
    match pattern {
        Pattern::Variant(_, Some(inner)) | Pattern::Some(inner) => std::slice::from_ref(inner),
        Pattern::Tuple(parts) | Pattern::Or(parts) => parts,
        _ => &[],
    }
}

fn contains(pattern: &Pattern, test: &dyn Fn(&Pattern) -> bool) -> bool {
    test(pattern) || parts(pattern).iter().any(|part| contains(part, test))
}

fn is_text(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::Value(Value::Str(_)))
}

/// The names that a pattern binds.
pub(super) fn bindings(pattern: &Pattern) -> Vec<LocalId> {
    match pattern {
        Pattern::Bind(local) => vec![*local],
        Pattern::Or(sides) => sides.first().map(bindings).unwrap_or_default(),
        _ => parts(pattern).iter().flat_map(bindings).collect::<Vec<_>>(),
    }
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
        _ => parts(a).iter().zip(parts(b)).any(|(a, b)| are_apart(a, b)),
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
            _ => pending.extend(parts(pattern)),
        }
    }
    runs.sort();
    let reach = |next: i128, &(low, high): &(i128, i128)| {
        if low <= next { next.max(high.saturating_add(1)) } else { next }
    };
    runs.iter().fold(range.min, reach) > range.max
}

fn has_no_value(extent: &Extent) -> bool {
    matches!(extent, Extent::Never)
        || matches!(extent, Extent::Tuple(parts) if parts.iter().any(has_no_value))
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
        let (scope, names) = (self.scope, self.scope.names);
        let constant = |value: &Value| value::tokens(names, value, ty);
        Some(match (pattern, ty) {
            (Pattern::Any, _) => quote!(_),
            (Pattern::Bind(local), _) => {
                if let Type::Int(ty) = ty {
                    scope.variables[local.0].machine.set(Some(Machine::Declared(*ty)));
                }
                let name = scope.local(*local);
                quote!(#name)
            }
            (Pattern::Value(_), Type::Str) => return self.texts(std::slice::from_ref(pattern)),
            (Pattern::Value(value), _) => constant(value),
            (Pattern::Range(low, high), Type::Int(ty)) => return range(*low, *high, ty.range()),
            (Pattern::Variant(position, payload), Type::Enum(id)) => {
                let variant = constant(&Value::Variant(*position, None));
                match &names.pack[*id].variants[*position].payload {
                    Some(ty) => {
                        let payload =
                            self.pattern(payload.as_deref().unwrap_or(&Pattern::Any), ty)?;
                        quote!(#variant(#payload))
                    }
                    None => variant,
                }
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
            (Pattern::Or(sides), _)
                if sides.iter().all(|side| matches!(side, Pattern::Some(_))) =>
            {
                let contents =
                    Pattern::Or(sides.iter().flat_map(parts).cloned().collect::<Vec<_>>());
                return self.pattern(&Pattern::Some(Box::new(contents)), ty);
            }
            (Pattern::Or(sides), _) if sides.iter().all(is_text) => return self.texts(sides),
            (Pattern::Or(sides), _)
                if self.hides_alternatives && may_overlap(sides) || contains(pattern, &is_text) =>
            {
                self.in_guard(sides, &bindings(pattern), ty)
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
            let mut arm =
                Arm { scope, hides_alternatives: false, tests: Vec::new(), names_used: 0 };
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
        if tests.is_empty() { pattern } else { quote!(#pattern if #(#tests)&&*) }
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
            Type::Enum(id) => !pack[*id].is_plain() && pack.tables.iter().any(|it| it.is_open),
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
                    let names_open_ids =
                        self.may_hold_open_id(&ty) && sure().any(|it| contains(it, &is_entry));
                    !(has_no_value(&subject.extent)
                        || names_open_ids
                        || sure().any(|pattern| contains(pattern, &is_open)))
                }
            };
        let takes_the_rest = rows
            .iter()
            .rposition(is_sure)
            .filter(|&last| !looks_complete && bindings(&rows[last].on).is_empty());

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
            .is_some_and(|when| self.is_random(when) || !bindings(&row.on).is_empty());
        let mut arm = Arm { scope: self, hides_alternatives, tests: Vec::new(), names_used: 0 };
        let mut pattern = arm.pattern(&row.on, ty);
        if takes_the_rest {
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
