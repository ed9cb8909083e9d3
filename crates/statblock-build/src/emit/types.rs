//! Types as Rust spells them.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use statblock_core::model::{Bounds, EnumId, Type};

use super::names::{Lifetime, Names};
use super::syntax::{ident, lex};

impl Names<'_> {
    pub(super) fn ty(&self, ty: &Type, lifetime: Lifetime) -> TokenStream {
        self.spelled(ty, &Bounds::NONE, lifetime, None)
    }

    /// The type of a constant, a result, or a member of a type of the circle `cycle`. It names the aliases
    /// that `bounds` tell of.
    pub(super) fn member_ty(
        &self,
        ty: &Type,
        bounds: &Bounds,
        cycle: Option<usize>,
    ) -> TokenStream {
        self.spelled(ty, bounds, Lifetime::Static, cycle)
    }

    pub(super) fn spelled(
        &self,
        ty: &Type,
        bounds: &Bounds,
        lifetime: Lifetime,
        cycle: Option<usize>,
    ) -> TokenStream {
        let alias = bounds.alias.as_deref().and_then(|key| self.pack.find_alias(key));
        let is_borrowed =
            lifetime == Lifetime::Elided && matches!(ty.required(), Type::Str | Type::List(_));
        if let Some(id) = alias.filter(|id| {
            self.pack[*id].ty == *ty && !is_borrowed && !self.pack.has_referred(ty, cycle)
        }) {
            let name = self.alias(id);
            return quote!(#name);
        }
        let reference = || if lifetime == Lifetime::Static { quote!(&'static) } else { quote!(&) };
        let element = |ty, lifetime, cycle| {
            self.spelled(ty, bounds.own_of_elements().unwrap_or(&Bounds::NONE), lifetime, cycle)
        };
        match ty {
            Type::Bool | Type::Int(_) | Type::Float(_) | Type::Char => {
                let name = ident(&self.pack.type_text(ty));
                quote!(#name)
            }
            Type::Str => reference().into_iter().chain(quote!(str)).collect(),
            Type::Text => quote!(statblock::Text),
            Type::Path => quote!(&'static str),
            Type::Dice => self.import("Dice"),
            Type::Chance => self.import("Chance"),
            Type::Rational => self.import("Rational"),
            Type::Enum(_) | Type::Struct(_) | Type::Entry(_) => {
                let name = &self.declared(ty).name;
                if self.pack.is_referred(ty, cycle) {
                    quote!(&'static #name)
                } else {
                    quote!(#name)
                }
            }
            Type::Option(inner) => self.option(self.spelled(inner, bounds, lifetime, cycle)),
            Type::List(inner) => {
                // Only the outermost list, and text directly in it, is ever borrowed.
                let lifetime = if **inner == Type::Str { lifetime } else { Lifetime::Static };
                let (reference, element) = (reference(), element(inner, lifetime, None));
                quote!(#reference [#element])
            }
            Type::Array(inner, len) => {
                let (element, len) =
                    (element(inner, Lifetime::Static, cycle), Literal::usize_unsuffixed(*len));
                quote!([#element; #len])
            }
            Type::Set(_) => lex(&self.collection_path(ty)),
            Type::Map(_, value) => {
                let (path, value) =
                    (lex(&self.collection_path(ty)), element(value, Lifetime::Static, None));
                quote!(#path<#value>)
            }
            Type::Tuple(parts) => {
                let parts = parts
                    .iter()
                    .enumerate()
                    .map(|(at, part)| self.member_ty(part, bounds.of_part(at), cycle));
                quote!((#(#parts),*))
            }
        }
    }

    /// What a value of an enum carries: its named fields, the parts of its tuple, or its one payload.
    pub(super) fn slots(&self, id: EnumId, position: usize) -> Vec<&Type> {
        match &self.pack[id].variants[position].payload {
            Some(record) if self.pack.is_inline(record) => {
                self.pack.field_list(record).iter().map(|field| &field.ty).collect()
            }
            Some(Type::Tuple(parts)) => parts.iter().collect(),
            payload => payload.iter().collect(),
        }
    }

    /// A name for each of the [`slots`](Self::slots) of a payload that has no named fields, in `( )`.
    pub(super) fn slot_names(&self, id: EnumId, position: usize) -> String {
        match self.slots(id, position).len() {
            1 => "(payload)".to_owned(),
            count => {
                format!("({})", Vec::from_iter((0..count).map(|at| format!("part{at}"))).join(", "))
            }
        }
    }

    /// Whether the [`slots`](Self::slots) of a payload are its parts, and not the payload itself.
    pub(super) fn is_spread(&self, payload: &Type) -> bool {
        matches!(payload, Type::Tuple(_)) || self.pack.is_inline(payload)
    }

    /// A value of an enum with an expression, or a pattern, in each of its [`slots`](Self::slots).
    pub(super) fn variant(
        &self,
        id: EnumId,
        position: usize,
        parts: Vec<TokenStream>,
    ) -> TokenStream {
        let declared = self.declared(&Type::Enum(id));
        let (name, member) = (&declared.name, &declared.members[position]);
        match &self.pack[id].variants[position].payload {
            None => quote!(#name::#member),
            Some(record) if self.pack.is_inline(record) => {
                let fields = self.named_fields(record, parts);
                quote!(#name::#member #fields)
            }
            Some(_) => quote!(#name::#member(#(#parts),*)),
        }
    }

    /// `{ a: 1, b }`, with an expression or a pattern for each field of a struct. Each `_` is left out.
    pub(super) fn named_fields(&self, record: &Type, parts: Vec<TokenStream>) -> TokenStream {
        let names = &self.declared(record).fields;
        let given = names.iter().zip(parts).filter_map(|(name, part)| match part.to_string() {
            text if text == "_" => None,
            text if *name == text => Some(quote!(#name)),
            _ => Some(quote!(#name: #part)),
        });
        let mut given: Vec<TokenStream> = given.collect();
        given.extend((given.len() < names.len()).then(|| quote!(..)));
        quote!({ #(#given),* })
    }

    /// The plain value of `place`, which is a member of type `ty` of a type of the circle `cycle`.
    pub(super) fn dereferenced(
        &self,
        place: TokenStream,
        ty: &Type,
        cycle: Option<usize>,
    ) -> TokenStream {
        match ty {
            _ if !self.pack.has_referred(ty, cycle) => place,
            Type::Option(inner) => {
                let content = self.dereferenced(quote!(held), inner, cycle);
                quote!(match #place { Some(held) => Some(#content), None => None })
            }
            Type::Tuple(_) | Type::Array(..) => {
                let types = ty.positions().unwrap_or_default().into_iter().enumerate();
                let parts = types.map(|(at, part)| {
                    self.dereferenced(self.part(quote!(held), ty, at), part, cycle)
                });
                let whole = if let Type::Tuple(_) = ty {
                    quote!((#(#parts),*))
                } else {
                    quote!([#(#parts),*])
                };
                quote!(match #place { held => #whole })
            }
            _ => quote!(*#place),
        }
    }

    /// The part at a position of `owner`, a struct, tuple or array of type `ty`.
    pub(super) fn part(&self, owner: TokenStream, ty: &Type, position: usize) -> TokenStream {
        let number = Literal::usize_unsuffixed(position);
        match ty {
            Type::Tuple(_) => quote!(#owner.#number),
            Type::Array(..) => quote!(#owner[#number]),
            _ => {
                let field = &self.declared(ty).fields[position];
                quote!(#owner.#field)
            }
        }
    }
}
