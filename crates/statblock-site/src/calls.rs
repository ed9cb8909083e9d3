//! Calls of a rule in a reader's words, and links that set its dials to them.

use maud::{Markup, html};
use statblock_core::model::{ExprKind, Rule, Type, Value, View};
use statblock_core::print::Printer;
use statblock_inspect::{Calls, Coverage, Domain, Inputs, usual_text};

use super::address::Address;
use super::frame::Page;
use super::phrase::Phrase;
use super::wiki::{Wiki, param_name, words};

/// The alternatives for one input that are in view, and those that are in the page at all.
const MOST_IN_VIEW: usize = 6;
const MOST_LISTED: usize = 100;

/// The alternatives that a heading has room for.
const MOST_IN_HEADING: usize = 3;

/// The groups of calls that are in view, and those that are in the page at all.
const MOST_GROUPS_IN_VIEW: usize = 2;
const MOST_GROUPS: usize = 20;

/// The name and type of each input.
pub type Labels<'a> = [(String, &'a Type)];

/// The values that some calls have of an input, all that were tried, and its name and type.
type Told<'a> = ((&'a Vec<Value>, &'a Domain), &'a (String, &'a Type));

/// The inputs that set some calls apart. One is left unsaid only if the answer is known to be the
/// same for all its values.
fn told<'a>(labels: &'a Labels, inputs: &'a Inputs, calls: &'a Calls) -> Vec<Told<'a>> {
    let params = calls.values().iter().zip(&inputs.domains).zip(labels);
    let told = params.filter(|((values, domain), _)| match domain.coverage {
        Coverage::Usual => false,
        Coverage::All => **values != domain.values,
        Coverage::Boundaries(_) | Coverage::Samples | Coverage::Spread(_) => true,
    });
    told.collect()
}

/// Values in runs of neighbouring integers. Any other value is a run of its own.
fn runs(values: &[Value]) -> Vec<&[Value]> {
    let are_neighbours =
        |a: &Value, b: &Value| a.as_int().zip(b.as_int()).is_some_and(|(a, b)| a + 1 == b);
    values.chunk_by(are_neighbours).collect()
}

impl Wiki<'_> {
    /// The inputs of some calls as plain text for a heading, like `depth: 5 to 9 · warded: no`.
    pub fn brief_condition(&self, labels: &Labels, inputs: &Inputs, calls: &Calls) -> String {
        let parts = told(labels, inputs, calls).into_iter().map(|((values, _), (label, ty))| {
            let runs = runs(values);
            let (named, rest) = runs.split_at(runs.len().min(MOST_IN_HEADING));
            let more = if rest.is_empty() { "" } else { ", …" };
            format!("{label}: {}{more}", self.named(named, ty).text())
        });
        parts.collect::<Vec<_>>().join(" · ")
    }

    fn named(&self, runs: &[&[Value]], ty: &Type) -> Phrase {
        let runs = runs.iter().map(|run| match run {
            [first, .., last] => self.phrase(first, ty).then(" to ").and(self.phrase(last, ty)),
            _ => self.phrase(&run[0], ty),
        });
        Phrase::joined(runs, ", ")
    }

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
        let told = told(labels, inputs, calls);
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
        let runs = runs(values);
        let (listed, rest) = runs.split_at(runs.len().min(MOST_LISTED));
        let (in_view, folded) = listed.split_at(listed.len().min(MOST_IN_VIEW));
        let named = |runs: &[&[Value]]| page.show(&self.named(runs, ty));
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
                let (owner, field) = (param_name(pack, rule, local.0), words(&fields[*field].key));
                Phrase::plain(format!("the {owner}’s {field}"))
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
        match self.pack.typed(value, ty).view() {
            View::Struct(record) if !ty.is_option() => {
                record.iter().fold(page, |page, (field, part)| {
                    page.with(
                        &format!("{param}.{}", field.key),
                        &self.pack.value_text(part.value, part.ty),
                    )
                })
            }
            _ => page.with(param, &self.pack.value_text(value, ty)),
        }
    }
}
