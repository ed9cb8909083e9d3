//! Holding what Rust passes to the bounds that the pack declares.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use statblock_core::model::{Expr, Hold, Type, Value};

use super::scope::Context::{Open, Typed};
use super::scope::Scope;
use crate::emit::syntax::invoke;

impl Scope<'_> {
    /// `number` between a least and a greatest value, and 0 for NaN. `None` if that changes nothing.
    pub(super) fn clamped(
        &self,
        number: TokenStream,
        ty: &Type,
        ends: [&Option<Value>; 2],
    ) -> Option<TokenStream> {
        let is_float = matches!(ty, Type::Float(_));
        let number = if is_float { self.real(ty, number) } else { number };
        Some(match ends.map(|end| Some(self.literal(end.as_ref()?, ty, Typed))) {
            [None, None] => return is_float.then_some(number),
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
        let statements = self.hold_in_place(quote!(#name), &value.ty, hold, 1, None);
        quote!({ let mut #name = #code; #statements #name })
    }

    /// The statements that hold `place`. Names that they bind end in `depth`.
    ///
    /// With an `exit`, the statements only test `place`, and run `exit` if it is out of bounds. That
    /// finds the element at which a borrowed list must end.
    fn hold_in_place(
        &self,
        place: TokenStream,
        ty: &Type,
        hold: &Hold,
        depth: usize,
        exit: Option<&TokenStream>,
    ) -> TokenStream {
        let (names, inner) = (self.names, |stem: &str| self.temporary(&format!("{stem}{depth}")));
        match (ty, hold) {
            (Type::Option(content), _) => {
                let name = inner("part");
                let statements =
                    self.hold_in_place(quote!((*#name)), content, hold, depth + 1, exit);
                quote!(if let Some(#name) = &mut #place { #statements })
            }
            (_, Hold::Number(min, max)) => {
                let Some(clamped) = self.clamped(place.clone(), ty, [min, max]) else {
                    return TokenStream::new();
                };
                match exit {
                    None => quote!(#place = #clamped;),
                    Some(exit) if *ty == Type::Rational => {
                        quote!(if #clamped.compare(#place).is_ne() { #exit })
                    }
                    Some(exit) => quote!(if #clamped != #place { #exit }),
                }
            }
            (_, Hold::Length(len)) => {
                let len = Literal::usize_unsuffixed(*len);
                match exit {
                    None => quote!(#place = statblock::truncate(#place, #len);),
                    Some(exit) => quote!(if #place.len() > #len { #exit }),
                }
            }
            (Type::List(element) | Type::Map(_, element), Hold::Prefix(most, hold)) => {
                let shorten = most.iter().map(|&most| {
                    self.hold_in_place(place.clone(), ty, &Hold::Length(most), depth, exit)
                });
                let (at, copy) = (inner("at"), inner("element"));
                let own_exit = quote!(break 'elements;);
                let statements = self.hold_in_place(
                    quote!(#copy),
                    element,
                    hold,
                    depth + 1,
                    exit.or(Some(&own_exit)),
                );
                let (read, cut) = match ty {
                    Type::Map(..) => {
                        (quote!(#place.as_slice()[#at].1), quote!(#place.__first(#at)))
                    }
                    _ => (quote!(#place[#at]), quote!(statblock::truncate(#place, #at))),
                };
                let label = exit.is_none().then(|| quote!('elements:));
                let cut = exit.is_none().then(|| quote!(#place = #cut;));
                quote! {
                    #(#shorten)*
                    let mut #at = 0;
                    #label while #at < #place.len() {
                        let mut #copy = #read;
                        #statements
                        #at += 1;
                    }
                    #cut
                }
            }
            (Type::Array(element, _), Hold::Elements(hold)) => {
                let at = inner("at");
                let statements =
                    self.hold_in_place(quote!(#place[#at]), element, hold, depth + 1, exit);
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
                            exit,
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
                            exit,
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
