//! Holding what Rust passes to the bounds that the pack declares.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use statblock_core::model::{Expr, Hold, Type, Value};

use super::scope::Context::{Open, Typed};
use super::scope::Scope;
use crate::emit::syntax::invoke;

impl Scope<'_> {
    /// `number` between a least and a greatest value, unless there are neither.
    pub(super) fn clamped(
        &self,
        number: TokenStream,
        ty: &Type,
        ends: [&Option<Value>; 2],
    ) -> Option<TokenStream> {
        Some(match ends.map(|end| Some(self.literal(end.as_ref()?, ty, Typed))) {
            [None, None] => return None,
            [min, max] if *ty == Type::Rational => {
                let (min, max) = (min.into_iter(), max.into_iter());
                quote!(#number #(.at_least(#min))* #(.at_most(#max))*)
            }
            [Some(min), Some(max)] => invoke("clamp", quote!(#number, #min, #max)),
            [Some(min), None] => invoke("max", quote!(#number, #min)),
            [None, Some(max)] => invoke("min", quote!(#number, #max)),
        })
    }

    /// A copy of `value` that keeps its bounds.
    pub(super) fn hold(&self, value: &Expr, hold: &Hold) -> TokenStream {
        let (name, code) = (self.temporary("held"), self.expr(value, Open));
        let statements = self.hold_in_place(quote!(#name), &value.ty, hold, 1);
        quote!({ let mut #name = #code; #statements #name })
    }

    /// The statements that hold `place`. Names that they bind end in `depth`.
    fn hold_in_place(
        &self,
        place: TokenStream,
        ty: &Type,
        hold: &Hold,
        depth: usize,
    ) -> TokenStream {
        let (names, inner) = (self.names, |stem: &str| self.temporary(&format!("{stem}{depth}")));
        match (ty, hold) {
            (Type::Option(content), _) => {
                let name = inner("part");
                let statements = self.hold_in_place(quote!((*#name)), content, hold, depth + 1);
                quote!(if let Some(#name) = &mut #place { #statements })
            }
            (_, Hold::Number(min, max)) => {
                let clamped = self.clamped(place.clone(), ty, [min, max]).into_iter();
                quote!(#(#place = #clamped;)*)
            }
            (_, Hold::Length(len)) => {
                let len = Literal::usize_unsuffixed(*len);
                quote!(#place = statblock::truncate(#place, #len);)
            }
            (Type::Array(element, _), Hold::Elements(hold)) => {
                let at = inner("at");
                let statements = self.hold_in_place(quote!(#place[#at]), element, hold, depth + 1);
                quote!(let mut #at = 0; while #at < #place.len() { #statements #at += 1; })
            }
            (_, Hold::Parts(holds)) => {
                let types = ty.positions().unwrap_or_else(|| {
                    names.pack.field_list(ty).iter().map(|field| &field.ty).collect()
                });
                holds
                    .iter()
                    .map(|(at, hold)| {
                        self.hold_in_place(
                            names.part(place.clone(), ty, *at),
                            types[*at],
                            hold,
                            depth,
                        )
                    })
                    .collect()
            }
            (Type::Enum(id), Hold::Payloads(holds)) => {
                let arms = holds.iter().map(|(position, hold)| {
                    let (slots, whole) = (names.slots(*id, *position), [(0, hold.clone())]);
                    let is_spread = names.pack[*id].variants[*position]
                        .payload
                        .iter()
                        .any(|ty| names.is_spread(ty));
                    let holds = if let (true, Hold::Parts(holds)) = (is_spread, hold) {
                        &holds[..]
                    } else {
                        &whole
                    };
                    let (mut patterns, mut statements) =
                        (vec![quote!(_); slots.len()], TokenStream::new());
                    for (at, hold) in holds {
                        let name = inner(&format!("part{at}_"));
                        statements.extend(self.hold_in_place(
                            quote!((*#name)),
                            slots[*at],
                            hold,
                            depth + 1,
                        ));
                        patterns[*at] = quote!(#name);
                    }
                    let pattern = names.variant(*id, *position, patterns);
                    quote!(#pattern => { #statements })
                });
                quote!(match &mut #place { #(#arms)* _ => {} })
            }
            _ => unreachable!("{hold:?} holds no {ty:?}"),
        }
    }
}
