//! Lists, which are held as slices or as inline `List`s, and the conversions between the two.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::scope::Context::{Open, Typed};
use super::scope::{Code, Context, Scope};
use crate::emit::names::Lifetime;
use crate::emit::syntax::ident;
use statblock_core::limits::LIST_CAPACITY;
use statblock_core::model::{Comparison, Expr, ExprKind, Fold, Type, Value};

impl Scope<'_> {
    /// Two expressions of one type, with their lists held alike.
    pub(super) fn alternatives(
        &self,
        exprs: [&Expr; 2],
        context: Context,
    ) -> ([Code; 2], Option<usize>) {
        let [a, b] = [self.expr(exprs[0], context), self.expr(exprs[1], Typed)];
        let longest = |code: &Code, expr: &Expr| {
            code.capacity
                .unwrap_or(expr.extent.length().max.min(LIST_CAPACITY.max as i128) as usize)
        };
        let capacity =
            a.capacity.or(b.capacity).map(|_| longest(&a, exprs[0]).max(longest(&b, exprs[1])));
        (
            [self.convert(a, exprs[0], capacity, Open), self.convert(b, exprs[1], capacity, Typed)],
            capacity,
        )
    }

    /// A method with a closure whose result is a list, an option or a sum that is not whole.
    pub(super) fn gathered(&self, expr: &Expr) -> Code {
        let ExprKind::Fold { fold, over, local, body } = &expr.kind else {
            unreachable!("it is a fold")
        };
        let [total, new, old] = ["total", "new", "old"].map(|name| self.temporary(name));
        let result =
            if *fold == Fold::FlatMap { self.slice(body) } else { self.held(body, None, Open) };
        let name = self.local(*local);
        let capacity = expr.ty.element().map(|_| expr.extent.length().max as usize);
        let ty = self.names.ty(expr.ty.element().unwrap_or(expr.ty.required()), Lifetime::Elided);
        let (list, size) = (self.names.import("List"), capacity.map(Literal::usize_unsuffixed));
        let (start, step) = match fold {
            Fold::Filter => {
                (quote!(#list::<#ty, #size>::new()), quote!(if #result { #total.push(#name); }))
            }
            Fold::Map => (quote!(#list::<#ty, #size>::new()), quote!(#total.push(#result))),
            Fold::FlatMap => (quote!(#list::<#ty, #size>::new()), quote!(#total.push_all(#result))),
            Fold::Sorted => {
                let (at, key) = (self.temporary("at"), self.names.ty(&body.ty, Lifetime::Elided));
                let is_later = self.rules.comparison(
                    Comparison::Greater,
                    &body.ty,
                    quote!(#total.0.as_slice()[#at - 1]).into(),
                    quote!(#new).into(),
                );
                let step = quote!({
                let (#new, mut #at) = (#result, #total.0.len());
                while #at > 0 && #is_later { #at -= 1; }
                #total.0.__insert(#at, #new);
                #total.1.__insert(#at, #name);
                });
                let start = quote!((#list::<#key, #size>::new(), #list::<#ty, #size>::new()));
                let both = Code::from(self.gather(expr, &self.slice(over), start, name, step));
                return Code::holding(quote!(#both.1), capacity);
            }
            Fold::Sum if expr.ty == Type::Rational => {
                (quote!(#ty::ZERO), quote!(#total = #total.plus(#result)))
            }
            Fold::Sum => {
                let sum = self.real(&expr.ty, quote!(#total + #result));
                (quote!(0 as #ty), quote!(#total = #sum))
            }
            _ => {
                let order = if *fold == Fold::Min { Comparison::Less } else { Comparison::Greater };
                let stays = self.rules.comparison(
                    order,
                    &body.ty,
                    quote!(#old).into(),
                    quote!(#new).into(),
                );
                let next = quote! {
                    match (#total, #result) {
                        (Some(#old), #new) if #stays => Some(#old),
                        (_, #new) => Some(#new),
                    }
                };
                (quote!(None::<#ty>), quote!(#total = #next))
            }
        };
        Code::holding(self.gather(expr, &self.slice(over), start, name, step), capacity)
    }

    pub(super) fn truncate(&self, list: &Expr, len: usize) -> Code {
        let code = self.expr(list, Open);
        if let Some(capacity) = code.capacity {
            return self.convert(code, list, Some(capacity.min(len)), Open);
        }
        let len = Literal::usize_unsuffixed(len);
        if list.ty.is_option() {
            self.and_then(
                list,
                &code,
                &ident("list"),
                quote!(Some(statblock::truncate(list, #len))),
            )
            .into()
        } else {
            quote!(statblock::truncate(#code, #len)).into()
        }
    }

    /// An expression with its list, if it has one, as a slice or as a `List` of some capacity.
    pub(super) fn held(&self, expr: &Expr, capacity: Option<usize>, context: Context) -> Code {
        match (&expr.kind, capacity) {
            (ExprKind::List(_) | ExprKind::Literal(Value::List(_)), Some(capacity))
                if !expr.ty.is_option() =>
            {
                let (constructor, elements) =
                    (self.list_of(expr, capacity, context), self.argument(expr));
                Code::holding(quote!(#constructor(#elements)), Some(capacity))
            }
            (ExprKind::Some(list), Some(_)) => {
                let list = self.held(list, capacity, context);
                Code::holding(quote!(Some(#list)), capacity)
            }
            _ => self.convert(self.expr(expr, context), expr, capacity, context),
        }
    }

    /// The function that makes a `List` of a slice.
    fn list_of(&self, list: &Expr, capacity: usize, context: Context) -> TokenStream {
        let (name, capacity) = (self.names.import("List"), Literal::usize_unsuffixed(capacity));
        match (context, list.ty.required().element()) {
            (Open, Some(element)) => {
                let element = self.names.ty(element, Lifetime::Elided);
                quote!(#name::<#element, #capacity>::of)
            }
            _ => quote!(#name::of),
        }
    }

    fn convert(&self, code: Code, expr: &Expr, capacity: Option<usize>, context: Context) -> Code {
        if code.capacity == capacity {
            return code;
        }
        let slice = |list: &Code| {
            if code.capacity.is_some() { quote!(#list.as_slice()) } else { quote!(#list) }
        };
        let tokens =
            match (capacity.map(|capacity| self.list_of(expr, capacity, context)), &expr.ty) {
                (Some(_), _)
                    if context == Typed && matches!(expr.kind, ExprKind::Literal(Value::None)) =>
                {
                    quote!(None)
                }
                (Some(constructor), Type::Option(_)) => {
                    let list = slice(&quote!(list).into());
                    self.and_then(expr, &code, &ident("list"), quote!(Some(#constructor(#list))))
                }
                (Some(constructor), _) => {
                    let list = slice(&code);
                    quote!(#constructor(#list))
                }
                (None, Type::Option(_)) => {
                    let list = self.names.import("List");
                    quote!(#list::as_deref(&#code))
                }
                (None, _) => slice(&code),
            };
        Code::holding(tokens, capacity)
    }

    /// An expression in a place whose type is declared, where an array coerces to a slice.
    pub(super) fn argument(&self, expr: &Expr) -> Code {
        match &expr.kind {
            ExprKind::Literal(value @ Value::List(_)) => self.bare(value, &expr.ty).into(),
            ExprKind::List(elements) => {
                let elements = elements.iter().map(|element| self.held(element, None, Typed));
                quote!(&[#(#elements),*]).into()
            }
            _ => self.held(expr, None, Typed),
        }
    }

    /// The elements of a list or set, as a slice.
    pub(super) fn slice(&self, collection: &Expr) -> Code {
        Self::elements(self.expr(collection, Open), &collection.ty)
    }

    pub(super) fn elements(collection: Code, ty: &Type) -> Code {
        match ty {
            Type::Set(member) if matches!(**member, Type::Enum(_)) => {
                quote!(#collection.to_list().as_slice()).into()
            }
            Type::List(_) if collection.capacity.is_none() => collection,
            _ => quote!(#collection.as_slice()).into(),
        }
    }
}
