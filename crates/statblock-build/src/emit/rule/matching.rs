//! The body `match`, with an arm for each row.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;
use statblock_core::model::{
    About, Expr, ExprKind, Extent, Interval, MatchRow, Outcome, Pattern, Storage, Type,
};
use statblock_core::sort::CompactSort;

use super::machine::Machine;
use super::pattern::{Arm, is_text};
use super::scope::Context::Open;
use super::scope::{Code, Scope};
use crate::emit::syntax::comments;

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
            Type::Enum(_) | Type::Struct(_) => pack.tables.iter().any(|table| table.is_open),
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
                    let is_open =
                        |part: &Pattern| matches!(part, Pattern::Range(..)) || is_text(part);
                    let names_open_ids = self.may_hold_open_id(&ty)
                        && (rows.is_empty() || sure().any(Pattern::names_entry));
                    !(has_no_value(&subject.extent)
                        || names_open_ids
                        || sure().any(|pattern| pattern.contains(&is_open)))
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
