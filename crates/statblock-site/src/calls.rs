//! Calls of a rule in a reader's words, and links that set its dials to them.

use maud::{Markup, html};
use statblock_core::model::{ExprKind, Rule, Type, Value};
use statblock_core::print::Printer;
use statblock_inspect::{Calls, Coverage, Inputs, usual_text};

use super::address::Address;
use super::frame::Page;
use super::phrase::Phrase;
use super::wiki::{Wiki, words};

/// The alternatives for one input that are in view, and those that are in the page at all.
const MOST_IN_VIEW: usize = 6;
const MOST_LISTED: usize = 100;

/// The groups of calls that are in view, and those that are in the page at all.
const MOST_GROUPS_IN_VIEW: usize = 2;
const MOST_GROUPS: usize = 20;

/// The name and type of each input.
pub type Labels<'a> = [(String, &'a Type)];

impl Wiki<'_> {
    /// A line like `depth: 5 to 9 · warded: no` for each group of calls, the largest first.
    pub fn conditions(
        &self,
        page: &Page,
        labels: &Labels,
        inputs: &Inputs,
        groups: &[Calls],
    ) -> Markup {
        let mut groups: Vec<&Calls> = groups.iter().collect();
        groups.sort_by_key(|calls| std::cmp::Reverse(calls.count()));
        let (listed, rest) = groups.split_at(groups.len().min(MOST_GROUPS));
        let (in_view, folded) = listed.split_at(listed.len().min(MOST_GROUPS_IN_VIEW));
        let lines = |groups: &[&Calls]| {
            html! { @for calls in groups { div { (self.condition(page, labels, inputs, calls)) } } }
        };
        html! {
            (lines(in_view))
            @if !folded.is_empty() {
                details {
                    summary { "or " (folded.len() + rest.len()) " more" }
                    (lines(folded))
                    @if !rest.is_empty() { div.soft { "and " (rest.len()) " that are not listed" } }
                }
            }
        }
    }

    fn condition(&self, page: &Page, labels: &Labels, inputs: &Inputs, calls: &Calls) -> Markup {
        let params = calls.values().iter().zip(&inputs.domains).zip(labels);
        // An input is left unsaid only if the answer is known to be the same for all its values.
        let told = params.filter(|((values, domain), _)| match domain.coverage {
            Coverage::Usual => false,
            Coverage::All => **values != domain.values,
            Coverage::Boundaries(_) | Coverage::Samples | Coverage::Spread(_) => true,
        });
        let told: Vec<_> = told.collect();
        html! {
            @for (at, ((values, domain), (label, ty))) in told.iter().enumerate() {
                @if at > 0 { " · " }
                (label) ": "
                @if **values == domain.values && values.len() > 1 { "all " (values.len()) " that were tried" }
                @else { (self.alternatives(page, values, ty)) }
            }
            @if told.is_empty() {
                @if inputs.domains.iter().all(|domain| domain.coverage == Coverage::Usual) { "whenever it is used" }
                @else { "any input" }
            }
        }
    }

    fn alternatives(&self, page: &Page, values: &[Value], ty: &Type) -> Markup {
        let are_neighbours =
            |a: &Value, b: &Value| a.as_int().zip(b.as_int()).is_some_and(|(a, b)| a + 1 == b);
        let runs: Vec<&[Value]> = values.chunk_by(are_neighbours).collect();
        let (listed, rest) = runs.split_at(runs.len().min(MOST_LISTED));
        let (in_view, folded) = listed.split_at(listed.len().min(MOST_IN_VIEW));
        let named = |runs: &[&[Value]]| {
            let runs = runs.iter().map(|run| match run {
                [first, .., last] => self.phrase(first, ty).then(" to ").and(self.phrase(last, ty)),
                _ => self.phrase(&run[0], ty),
            });
            page.show(&Phrase::joined(runs, ", "))
        };
        html! {
            (named(in_view))
            @if !folded.is_empty() {
                " " details.more {
                    summary { "and " (folded.len() + rest.len()) " more" }
                    (named(folded))
                    @if !rest.is_empty() { ", and " (rest.len()) " that are not listed" }
                }
            }
        }
    }

    /// The usual argument of a parameter in words, like `the monster’s level`, as far as it has any.
    pub fn usual_phrase(&self, rule: &Rule, param: usize) -> Option<Phrase> {
        let (pack, query) = (self.pack, rule.params[param].usual.as_ref()?);
        let mut expr = &query.expr;
        while let ExprKind::Convert(inner) | ExprKind::Some(inner) = &expr.kind {
            expr = inner;
        }
        Some(match &expr.kind {
            ExprKind::Literal(value) => self.phrase(value, &expr.ty),
            ExprKind::Const(id) => self.phrase(&pack[*id].value, &pack[*id].ty),
            ExprKind::Field(owner, field)
                if let (ExprKind::Local(local), Some(fields)) =
                    (&owner.kind, pack.fields(&owner.ty)) =>
            {
                let (owner, field) = (&query.locals[local.0].key, &fields[*field].key);
                Phrase::plain(format!("the {}’s {}", words(owner), words(field)))
            }
            _ => self.code(&usual_text(Printer::new(pack), &rule.params[param])?),
        })
    }

    /// The rule's page with its dials set to the first of `calls`.
    pub fn call_page(&self, inputs: &Inputs, calls: &Calls) -> Address {
        let params = self.pack[inputs.rule].locals.iter().zip(&inputs.domains).zip(calls.values());
        let given = params.filter(|((_, domain), _)| domain.coverage != Coverage::Usual);
        given.fold(self.rule_page(inputs.rule), |page, ((local, _), values)| {
            self.select(page, &local.key, &values[0], &local.ty)
        })
    }

    /// A rule's page with the dials of one more parameter set.
    pub fn select(&self, page: Address, param: &str, value: &Value, ty: &Type) -> Address {
        match (value, ty) {
            (Value::Struct(values), Type::Struct(id)) => self.pack[*id]
                .fields
                .iter()
                .zip(values.iter())
                .fold(page, |page, (field, value)| {
                    page.with(
                        &format!("{param}.{}", field.key),
                        &self.pack.value_text(value, &field.ty),
                    )
                }),
            _ => page.with(param, &self.pack.value_text(value, ty)),
        }
    }
}
