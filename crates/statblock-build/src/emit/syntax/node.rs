//! Syntax nodes built directly, for what there are thousands of. Parsing them from tokens would
//! take most of a build script's time.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use syn::{Attribute, Expr, Lit};

use super::page::OWN_LINE;
use super::{BANG, ident, own_line};

fn none<T: Default>() -> T {
    T::default()
}

fn path_of(segments: &[&Ident]) -> syn::Path {
    let mut path = syn::Path { leading_colon: None, segments: none() };
    for &segment in segments {
        path.segments.push(syn::PathSegment { ident: segment.clone(), arguments: none() });
    }
    path
}

pub fn path(segments: &[&Ident]) -> Expr {
    Expr::Path(syn::ExprPath { attrs: none(), qself: None, path: path_of(segments) })
}

/// An associated item of the type at `path`.
pub fn member(mut path: Vec<Ident>, name: &str) -> Expr {
    path.push(ident(name));
    self::path(&path.iter().collect::<Vec<_>>())
}

fn literal(lit: Lit) -> Expr {
    Expr::Lit(syn::ExprLit { attrs: none(), lit })
}

fn verbatim(source: &str) -> Expr {
    literal(Lit::Verbatim(source.parse().expect("the emitter makes valid literals")))
}

pub fn boolean(value: bool) -> Expr {
    literal(Lit::Bool(syn::LitBool::new(value, Span::call_site())))
}

pub fn integer(value: i128) -> Expr {
    let magnitude = literal(Lit::Verbatim(Literal::u128_unsuffixed(value.unsigned_abs())));
    if value < 0 { negative(magnitude) } else { magnitude }
}

/// A number that is not negative, from its digits and suffix.
pub fn number(digits: &str) -> Expr {
    verbatim(digits)
}

fn text(token: Literal, has_bang: bool) -> Expr {
    if has_bang {
        verbatim(&token.to_string().replace(BANG, &BANG.escape_unicode().to_string()))
    } else {
        literal(Lit::Verbatim(token))
    }
}

pub fn character(value: char) -> Expr {
    text(Literal::character(value), value == BANG)
}

pub fn string(value: &str) -> Expr {
    text(Literal::string(value), !value.is_ascii() && value.contains(BANG))
}

pub fn negative(operand: Expr) -> Expr {
    Expr::Unary(syn::ExprUnary {
        attrs: none(),
        op: syn::UnOp::Neg(none()),
        expr: Box::new(operand),
    })
}

pub fn reference(to: Expr) -> Expr {
    Expr::Reference(syn::ExprReference {
        attrs: none(),
        and_token: none(),
        mutability: None,
        expr: Box::new(to),
    })
}

pub fn call(function: Expr, args: Vec<Expr>) -> Expr {
    let args = args.into_iter().collect();
    Expr::Call(syn::ExprCall { attrs: none(), func: Box::new(function), paren_token: none(), args })
}

pub fn method(receiver: Expr, name: &str, arg: Expr) -> Expr {
    Expr::MethodCall(syn::ExprMethodCall {
        attrs: none(),
        receiver: Box::new(receiver),
        dot_token: none(),
        method: ident(name),
        turbofish: None,
        paren_token: none(),
        args: [arg].into_iter().collect(),
    })
}

pub fn array(elements: Vec<Expr>) -> Expr {
    Expr::Array(syn::ExprArray {
        attrs: none(),
        bracket_token: none(),
        elems: elements.into_iter().collect(),
    })
}

pub fn tuple(parts: Vec<Expr>) -> Expr {
    Expr::Tuple(syn::ExprTuple {
        attrs: none(),
        paren_token: none(),
        elems: parts.into_iter().collect(),
    })
}

fn attribute(name: &str, text: &str) -> Attribute {
    let value = literal(Lit::Str(syn::LitStr::new(text, Span::call_site())));
    let meta = syn::MetaNameValue { path: path_of(&[&ident(name)]), eq_token: none(), value };
    Attribute {
        pound_token: none(),
        style: syn::AttrStyle::Outer,
        bracket_token: none(),
        meta: meta.into(),
    }
}

/// Marks the elements of an array to have a line each.
pub fn one_a_line(mut elements: Vec<Expr>) -> Vec<Expr> {
    if let Some(first) = elements.first_mut() {
        let expr = Box::new(std::mem::replace(first, Expr::PLACEHOLDER));
        *first = Expr::Group(syn::ExprGroup {
            attrs: vec![attribute("comment", OWN_LINE)],
            group_token: none(),
            expr,
        });
    }
    elements
}

pub fn record(name: &Ident, fields: &[Ident], values: Vec<Expr>, one_a_line: bool) -> Expr {
    let mut marker = one_a_line.then(|| attribute("comment", OWN_LINE));
    let fields = fields.iter().zip(values).map(|(field, expr)| syn::FieldValue {
        attrs: marker.take().map_or_else(Vec::new, |marker| vec![marker]),
        member: syn::Member::Named(field.clone()),
        colon_token: Some(none()),
        expr,
    });
    Expr::Struct(syn::ExprStruct {
        attrs: none(),
        qself: None,
        path: path_of(&[name]),
        brace_token: none(),
        fields: fields.collect(),
        dot2_token: None,
        rest: None,
    })
}

pub fn variant(name: &Ident, doc_lines: &[String]) -> syn::Variant {
    let attrs = doc_lines.iter().map(|line| attribute("doc", line)).collect::<Vec<_>>();
    syn::Variant { attrs, ident: name.clone(), fields: syn::Fields::Unit, discriminant: None }
}

pub fn static_item(is_public: bool, name: &Ident, ty: &Ident, value: Expr) -> syn::Item {
    syn::Item::Static(syn::ItemStatic {
        attrs: none(),
        vis: if is_public { syn::Visibility::Public(none()) } else { syn::Visibility::Inherited },
        static_token: none(),
        mutability: syn::StaticMutability::None,
        ident: name.clone(),
        colon_token: none(),
        ty: Box::new(syn::Type::Path(syn::TypePath {
            attrs: none(),
            qself: None,
            path: path_of(&[ty]),
        })),
        eq_token: none(),
        expr: Box::new(value),
        semi_token: none(),
    })
}

/// The tokens of an expression that was built here. `syn`'s feature `printing` would do this for
/// any node, but lengthen every user's first build.
pub fn tokens(expr: &Expr) -> TokenStream {
    let path = |path: &syn::Path| {
        let segments = path.segments.iter().map(|segment| &segment.ident);
        quote!(#(#segments)::*)
    };
    let list = |exprs: &syn::punctuated::Punctuated<Expr, syn::Token![,]>| {
        let exprs = exprs.iter().map(tokens);
        quote!(#(#exprs,)*)
    };
    let (head, tail) = match expr {
        Expr::Lit(syn::ExprLit { lit: Lit::Verbatim(token), .. }) => return quote!(#token),
        Expr::Lit(syn::ExprLit { lit: Lit::Bool(syn::LitBool { value, .. }), .. }) => {
            return quote!(#value);
        }
        Expr::Path(it) => return path(&it.path),
        Expr::Unary(it) => (quote!(-), tokens(&it.expr)),
        Expr::Reference(it) => (quote!(&), tokens(&it.expr)),
        Expr::Group(it) => (own_line(), tokens(&it.expr)),
        Expr::Call(it) => {
            let args = list(&it.args);
            (tokens(&it.func), quote!((#args)))
        }
        Expr::MethodCall(it) => {
            let (name, args) = (&it.method, list(&it.args));
            (tokens(&it.receiver), quote!(.#name(#args)))
        }
        Expr::Array(it) => {
            let elements = list(&it.elems);
            return quote!([#elements]);
        }
        Expr::Tuple(it) => {
            let parts = list(&it.elems);
            return quote!((#parts));
        }
        Expr::Struct(it) => {
            let fields = it.fields.iter().map(|field| match (&field.member, tokens(&field.expr)) {
                (syn::Member::Named(name), value) => quote!(#name: #value),
                (syn::Member::Unnamed(_), _) => unreachable!("every field has a name"),
            });
            (path(&it.path), quote!({ #(#fields),* }))
        }
        _ => unreachable!("only the forms above are built"),
    };
    quote!(#head #tail)
}
