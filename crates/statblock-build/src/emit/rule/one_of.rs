//! The body `one_of`. Constant weights become a table that rustc builds.

use proc_macro2::TokenStream;
use quote::quote;

use super::integer::range;
use super::machine::Machine;
use super::scaled::times;
use super::scope::Context::Typed;
use super::scope::{Code, Scope};
use crate::emit::syntax::{comments, invoke, own_line};
use crate::emit::value;
use statblock_core::model::{Body, Each, Expr, ExprKind, Extent, Row, Source, Type, Value};

fn is_constant(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Literal(_) | ExprKind::Const(_) => true,
        ExprKind::Some(_) | ExprKind::Convert(_) | ExprKind::Struct(_) | ExprKind::Variant(..) => {
            expr.operands().into_iter().all(is_constant)
        }
        _ => false,
    }
}

impl Scope<'_> {
    pub(super) fn one_of(&self, rows: &[Row]) -> TokenStream {
        let is_fixed = rows.iter().all(|row| self.has_fixed_weight(row));
        match rows {
            _ if rows.iter().flat_map(|row| &row.when).any(|when| !when.bound().is_empty()) => {
                self.two_passes(rows)
            }
            [row @ Row { from: Some(Each { source: Source::Table(table), local }), .. }]
                if is_fixed =>
            {
                let (rng, id, it) = (
                    &self.rng,
                    &self.names.declared(&Type::Entry(*table)).name,
                    self.local(*local),
                );
                let (weight, then, empty) =
                    (self.weight_when(row), self.result(&row.then), self.when_empty(rows));
                let about = comments(&row.head.about);
                let pick =
                    invoke("one_of_table", quote!(#rng, #id, |#it| #weight, |#it| #then, #empty));
                quote!(#about #pick)
            }
            _ if rows.iter().any(|row| row.from.is_some()) => self.two_passes(rows),
            _ => {
                let kind = if is_fixed { quote!(weights) } else { quote!(computed) };
                self.listed(rows, kind, &|row| self.weight_when(row), self.when_empty(rows))
            }
        }
    }

    pub(super) fn one_of_chances(&self, rows: &[Row]) -> TokenStream {
        let chance = |row: &Row| match &row.chance {
            Some(Expr { kind: ExprKind::Literal(chance), ty, .. }) => {
                value::tokens(self.names, chance, ty).into()
            }
            Some(chance) => self.expr(chance, Typed),
            None => quote!(statblock::Rest).into(),
        };
        self.listed(rows, quote!(chances), &chance, None)
    }

    /// Whether a row weighs the same in every call.
    fn has_fixed_weight(&self, row: &Row) -> bool {
        let mut is_fixed = true;
        for expr in row.when.iter().chain(&row.weight) {
            is_fixed &= expr.is_const(self.names.pack);
            expr.walk(&mut |expr| {
                if let ExprKind::Local(local) = expr.kind {
                    is_fixed &= local.0 >= self.rule.params.len()
                        && self.rule.lets.iter().all(|binding| binding.local != local);
                }
            });
        }
        is_fixed
    }

    fn weight(&self, row: &Row) -> Code {
        let scale = self.rule.weight_scale;
        match &row.weight {
            Some(Expr { extent: Extent::Exact(weight, _), .. }) if weight.min == weight.max => {
                Machine::U64
                    .literal(self.rule.scaled_weight(&Value::Rational(weight.min)).into(), Typed)
            }
            Some(weight) if weight.ty == Type::Rational => {
                let (weight, scale) =
                    (self.expr(weight, Typed), Machine::U64.literal(scale.into(), Typed));
                quote!(statblock::math::share(#weight, #scale)).into()
            }
            Some(weight) => {
                let scaled = times(weight.clone(), scale.into());
                self.integer(scaled.as_ref().unwrap_or(weight), Machine::U64, Typed)
            }
            None => Machine::U64.literal(scale.into(), Typed),
        }
    }

    /// A `one_of` that draws `count` different rows.
    pub(super) fn picks(&self, count: &Expr) -> TokenStream {
        let [list, picks] = ["list", "picks"].map(|name| self.temporary(name));
        let (rng, alias, count) =
            (&self.rng, self.names.list_alias(self.id), self.integer(count, Machine::Wide, Typed));
        let rows = self.rule.body.rows().iter().enumerate().map(|(position, row)| {
            let weight = match &self.rule.body {
                Body::OneOfChances(_, shares) => {
                    Machine::U64.literal(shares[position].into(), Typed)
                }
                _ => self.weight(row),
            };
            let mut conditions: Vec<Code> =
                row.when.iter().flat_map(|when| self.conjuncts(when)).collect();
            conditions.push(quote!(#picks.row(#weight, #rng)).into());
            let then = self.argument(&row.then);
            self.row(row, Self::provided(conditions, quote!(#list.push(#then);)))
        });
        quote! {
            let mut #list = #alias::new();
            let mut #picks = statblock::Picks::<{ #alias::CAPACITY }>::new(#count);
            #[comment = " Each pick takes a pass that sums the weights, and one that finds its row."]
            while #picks.pass(#rng) {
                #(#rows)*
            }
            #list
        }
    }

    fn weight_when(&self, row: &Row) -> Code {
        match &row.when {
            Some(when) => self.conditional(when, &self.weight(row), &quote!(0).into()).into(),
            None => self.weight(row),
        }
    }

    /// The result when the weights sum to 0, if they may.
    fn when_empty(&self, rows: &[Row]) -> Option<TokenStream> {
        let is_sure = |row: &Row| {
            row.from.is_none()
                && row.when.is_none()
                && row
                    .weight
                    .iter()
                    .all(|weight| weight.extent.range().is_some() && range(weight).min > 0)
        };
        (self.rule.returns.is_option() && !rows.iter().any(is_sure)).then(|| quote!(None))
    }

    /// Rows that each stand once, as a list of weights and results.
    fn listed(
        &self,
        rows: &[Row],
        kind: TokenStream,
        weight: &dyn Fn(&Row) -> Code,
        empty: Option<TokenStream>,
    ) -> TokenStream {
        let is_looked_up =
            rows.iter().all(|row| is_constant(&row.then)) && self.rules.capacity(self.id).is_none();
        let first = (!rows.is_empty()).then(own_line);
        let rows = rows.iter().map(|row| {
            let (about, weight, then) =
                (comments(&row.head.about), weight(row), self.result(&row.then));
            quote!(#about (#weight, #then))
        });
        let rng = &self.rng;
        let name = if is_looked_up { "one_of_constants" } else { "one_of" };
        invoke(name, quote!(#rng, #kind = [#first #(#rows),*], #empty))
    }

    fn two_passes(&self, rows: &[Row]) -> TokenStream {
        let (rng, pick, no_row) = (&self.rng, self.temporary("pick"), self.no_row());
        let rows = rows.iter().map(|row| {
            let (weight, then) = (self.weight(row), self.result(&row.then));
            let mut conditions = self.conditions(row);
            conditions.push(quote!(#pick.row(#weight)).into());
            self.row(row, Self::provided(conditions, quote!(return #then;)))
        });
        quote! {
            let mut #pick = statblock::Pick::new(#rng);
            #[comment = " The first pass sums the weights, and the second finds the row that is drawn."]
            loop {
                #(#rows)*
                if !#pick.draw() {
                    return #no_row;
                }
            }
        }
    }
}
