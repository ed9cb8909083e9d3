//! The run-time crate's macros, or what they expand to where they would nest too deeply.
//!
//! rustc stops at 128 macros inside one another, which a long `a.or(b).or(c)…` would reach.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::scope::{Code, Scope};
use crate::emit::syntax::invoke;
use statblock_core::model::{Expr, Fold};

/// The height of the tallest expression that is written with a macro. One takes up to four levels.
const TALLEST: usize = 24;

fn is_taller(expr: &Expr, height: usize) -> bool {
    height == 0 || expr.operands().into_iter().any(|operand| is_taller(operand, height - 1))
}

pub(super) fn is_too_tall(expr: &Expr) -> bool {
    is_taller(expr, TALLEST)
}

/// A macro whose arguments are plain values.
#[derive(Clone, Copy)]
pub(super) enum ValueMacro {
    Min,
    Max,
    Clamp,
    Or,
    UnwrapOr,
}

impl Scope<'_> {
    /// `expr`, which is `form` of `args`.
    pub(super) fn form(&self, expr: &Expr, form: ValueMacro, args: &[Code]) -> TokenStream {
        let name = match form {
            ValueMacro::Min => "min",
            ValueMacro::Max => "max",
            ValueMacro::Clamp => "clamp",
            ValueMacro::Or => "or",
            ValueMacro::UnwrapOr => "unwrap_or",
        };
        if !is_too_tall(expr) {
            return invoke(name, quote!(#(#args),*));
        }
        let first = self.temporary("content");
        match (form, args) {
            (ValueMacro::Or, [value, fallback]) => {
                quote!(match #value { Some(#first) => Some(#first), None => #fallback })
            }
            (ValueMacro::UnwrapOr, [value, fallback]) => {
                quote!(match #value { Some(#first) => #first, None => #fallback })
            }
            _ => {
                let names = ["a", "b", "c"].map(|name| self.temporary(name));
                let names = &names[..args.len()];
                let result = invoke(name, quote!(#(#names),*));
                quote!(match (#(#args),*) { (#(#names),*) => #result })
            }
        }
    }

    /// `expr`, which is `then` with `name` for the content of `option`.
    pub(super) fn and_then(
        &self,
        expr: &Expr,
        option: &Code,
        name: &Ident,
        then: TokenStream,
    ) -> TokenStream {
        if is_too_tall(expr) {
            quote!(match #option { Some(#name) => #then, None => None })
        } else {
            invoke("and_then", quote!(#option, |#name| #then))
        }
    }

    /// `expr`, which is a fold of `body` with `name` for each element of `slice`.
    pub(super) fn fold(
        &self,
        expr: &Expr,
        fold: Fold,
        slice: &Code,
        name: &Ident,
        body: &Code,
    ) -> TokenStream {
        let total = self.temporary("total");
        let (macro_name, start, step) = match fold {
            Fold::Any => ("any", quote!(false), quote!(#total = #total || #body)),
            Fold::All => ("all", quote!(true), quote!(#total = #total && #body)),
            Fold::Count => ("count", quote!(0usize), quote!(#total += #body as usize)),
            _ => ("sum", quote!(0), quote!(#total += #body)),
        };
        if !is_too_tall(expr) {
            return invoke(macro_name, quote!(#slice, |#name| #body));
        }
        self.gather(expr, slice, start, name, step)
    }

    /// `expr`, which starts the temporary `total` at `start` and takes a `step` for each element.
    pub(super) fn gather(
        &self,
        expr: &Expr,
        slice: &Code,
        start: TokenStream,
        name: &Ident,
        step: TokenStream,
    ) -> TokenStream {
        let [total, rest, later] = ["total", "rest", "later"].map(|name| self.temporary(name));
        if !is_too_tall(expr) {
            return invoke("gather", quote!(#slice, #start, |#total, #name| #step));
        }
        quote! {
            match (#slice, #start) {
                (mut #rest, mut #total) => {
                    while let &[#name, ref #later @ ..] = #rest {
                        #rest = #later;
                        #step;
                    }
                    #total
                }
            }
        }
    }
}
