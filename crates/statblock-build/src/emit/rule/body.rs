//! The bodies `value`, `first` and `all_of`, and what the rows of all kinds have alike.

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::Context::{Open, Typed};
use super::scope::{Code, Scope};
use crate::emit::syntax::{comments, invoke};
use statblock_core::model::{Body, Each, Expr, ExprKind, Logic, Repeat, Row, Source, Type};

impl Scope<'_> {
    pub(super) fn body(&self) -> TokenStream {
        match &self.rule.body {
            Body::Value(value) => {
                let value = self.result(value);
                quote!(#value)
            }
            Body::Match(subject, rows) => self.matching(subject, rows),
            Body::First(rows) => self.first(rows),
            _ if let Some(count) = &self.rule.pick => self.picks(count),
            Body::OneOf(rows) => self.one_of(rows),
            Body::OneOfChances(rows, _) => self.one_of_chances(rows),
            Body::AllOf(rows) => self.all_of(rows),
        }
    }

    /// The rounds of a `repeat`.
    pub(super) fn repeat(&self, Repeat { at_most, until, steps }: &Repeat) -> TokenStream {
        let (left, rounds) =
            (self.temporary("rounds_left"), self.integer(at_most, self.machine(at_most), Open));
        let until = until.iter().map(|until| self.expr(until, Open));
        let steps = steps.iter().map(|step| {
            let (name, value) = (self.local(step.local), self.expr(&step.value, Typed));
            quote!(#name = #value;)
        });
        quote! {
            let mut #left = #rounds;
            while #left > 0 #(&& !#until)* {
                #left -= 1;
                #(#steps)*
            }
        }
    }

    /// An expression as the function's result.
    pub(super) fn result(&self, expr: &Expr) -> Code {
        self.held(expr, self.rules.capacity(self.id), Typed)
    }

    /// `statements`, run if all of `conditions` hold.
    pub(super) fn provided(conditions: Vec<Code>, statements: TokenStream) -> TokenStream {
        // Before edition 2024, each `let` needs an `if` of its own.
        let runs = conditions.chunk_by(|a, b| !a.is_let() && !b.is_let());
        runs.rev().fold(statements, |inside, run| quote!(if #(#run)&&* { #inside }))
    }

    /// The parts of a condition that `&&` joins, so that more can be joined without parentheses.
    pub(super) fn conjuncts(&self, condition: &Expr) -> Vec<Code> {
        match &condition.kind {
            ExprKind::Logic(Logic::And, a, b) => {
                [a, b].into_iter().flat_map(|part| self.conjuncts(part)).collect::<Vec<_>>()
            }
            ExprKind::Is(subject, pattern) => self.pattern_conditions(subject, pattern),
            _ => vec![self.expr(condition, Typed)],
        }
    }

    /// A row's `when` and `chance`.
    pub(super) fn conditions(&self, row: &Row) -> Vec<Code> {
        let when = row.when.iter().flat_map(|when| self.conjuncts(when));
        when.chain(
            row.chance.iter().map(|chance| self.draw("chance", &[("chance", chance)]).into()),
        )
        .collect::<Vec<_>>()
    }

    /// A row's statements, with its description, run once for each of its `from`.
    pub(super) fn row(&self, row: &Row, statements: TokenStream) -> TokenStream {
        let about = comments(&row.head.about);
        let statements = match &row.from {
            Some(each) => self.for_each(each, statements),
            None => statements,
        };
        quote!(#about #statements)
    }

    fn for_each(&self, each: &Each, statements: TokenStream) -> TokenStream {
        let it = self.local(each.local);
        let over = |elements: Code| match self.rule.random {
            true => quote!(for &#it in #elements { #statements }),
            false => {
                let each = invoke("const_for", quote!(#elements, |#it| { #statements }));
                quote!(#each;)
            }
        };
        match &each.source {
            Source::Table(table) => {
                let id = &self.names.declared(&Type::Entry(*table)).name;
                over(quote!(#id::ALL).into())
            }
            Source::Value(source) if !source.ty.is_option() => over(self.slice(source)),
            Source::Value(source) => {
                let (option, content) = (self.expr(source, Open), source.ty.required());
                if content.element().is_none() {
                    return quote!(if let Some(#it) = #option { #statements });
                }
                let all = self.temporary("all");
                let each =
                    over(Self::elements(Code::holding(quote!(#all), option.capacity), content));
                quote!(if let Some(#all) = #option { #each })
            }
        }
    }

    /// The result when no row applies.
    pub(super) fn no_row(&self) -> TokenStream {
        if self.rule.returns.is_option() {
            quote!(None)
        } else {
            // With a message it could not be in a `const fn`.
            quote!(unreachable!())
        }
    }

    fn first(&self, rows: &[Row]) -> TokenStream {
        let mut body = TokenStream::new();
        for row in rows {
            let (conditions, then) = (self.conditions(row), self.result(&row.then));
            if conditions.is_empty() && row.from.is_none() {
                body.extend(self.row(row, quote!(#then)));
                return body;
            }
            body.extend(self.row(row, Self::provided(conditions, quote!(return #then;))));
        }
        body.extend(self.no_row());
        body
    }

    fn all_of(&self, rows: &[Row]) -> TokenStream {
        let (list, alias) = (self.temporary("list"), self.names.list_alias(self.id));
        let rows = rows.iter().map(|row| {
            let conditions = self.conditions(row);
            let mut statements = self.add(&row.then);
            if let Some(times) = &row.times {
                let times = self.integer(times, self.machine(times), Open);
                let left = self.temporary("times");
                statements = match self.rule.random {
                    // A block after `..` would be taken for the body of the loop.
                    true if times.tokens.to_string().contains('{') => {
                        quote!(let #left = #times; for _ in 0..#left { #statements })
                    }
                    true => quote!(for _ in 0..#times { #statements }),
                    false => {
                        quote!(let mut #left = #times; while #left > 0 { #statements #left -= 1; })
                    }
                };
            }
            self.row(row, Self::provided(conditions, statements))
        });
        let result =
            if self.rule.returns.is_option() { quote!(Some(#list)) } else { quote!(#list) };
        quote! {
            let mut #list = #alias::new();
            #(#rows)*
            #result
        }
    }

    /// The statement that adds what a row of `all_of` gives.
    fn add(&self, then: &Expr) -> TokenStream {
        let list = self.temporary("list");
        let is_element = Some(then.ty.required()) == self.rule.returns.required().element();
        let push = if is_element { quote!(#list.push) } else { quote!(#list.push_all) };
        if !then.ty.is_option() {
            let is_set = !is_element && matches!(then.ty, Type::Set(_));
            let added = if is_set { self.slice(then) } else { self.argument(then) };
            return quote!(#push(#added););
        }
        let (option, name) = (self.expr(then, Open), self.temporary("given"));
        let given = Code::holding(quote!(#name), option.capacity);
        let added = if is_element { given } else { Self::elements(given, then.ty.required()) };
        quote!(if let Some(#name) = #option { #push(#added); })
    }
}
