//! Enums, structs and constants.

use proc_macro2::TokenStream;
use quote::quote;

use super::names::{Declared, Lifetime, Names};
use super::syntax::{Page, blank_line, doc_lines, docs, docs_or, node, parse};
use super::value;
use statblock_core::model::{About, ConstId, Enum, EnumId, Type};

/// A value of a plain enum, or an entry.
pub(super) struct Member<'a> {
    pub key: &'a str,
    pub was: &'a [String],
    pub about: &'a About,
}

fn derives(declared: &Declared) -> TokenStream {
    let exact = (!declared.holds_floats).then(|| quote!(, Eq, Hash));
    quote!(#[derive(Clone, Copy, Debug, PartialEq #exact)])
}

pub(super) fn enumeration(names: &Names<'_>, id: EnumId, page: &mut Page) {
    let (it, ty) = (&names.pack[id], Type::Enum(id));
    let docs = docs_or(&it.about, &format!("A value of the enum `{}`.", it.key));
    if it.is_plain() {
        let members =
            it.variants.iter().map(|it| Member { key: &it.key, was: &it.was, about: &it.about });
        keyed_enum(names, &ty, docs, &members.collect::<Vec<_>>(), page);
    } else {
        enum_with_payloads(names, it, names.declared(&ty), docs, page);
    }
}

/// A plain enum or an id, with its keys, and the types of its sets and maps.
pub(super) fn keyed_enum(
    names: &Names<'_>,
    ty: &Type,
    docs: TokenStream,
    members: &[Member<'_>],
    page: &mut Page,
) {
    let declared = names.declared(ty);
    let name = &declared.name;
    let members = || members.iter().zip(&declared.members);

    let mut item: syn::ItemEnum = parse(quote! {
        #docs
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum #name {}
    });
    item.variants =
        members().map(|(it, variant)| node::variant(variant, &doc_lines(it.about))).collect();
    page.item(syn::Item::Enum(item));

    let all = members().map(|(_, variant)| node::path(&[name, variant]));
    let keys = members().map(|(it, _)| node::string(it.key));
    let former = members().flat_map(|(it, variant)| {
        it.was
            .iter()
            .map(move |key| node::tuple(vec![node::string(key), node::path(&[name, variant])]))
    });
    let (is_table, blank) = (matches!(ty, Type::Entry(_)), blank_line());
    let doc = if is_table { " Every id, in order of key." } else { " Every value, in order." };
    let mut item: syn::ItemImpl = parse(quote! {
        impl #name {
            #[doc = #doc]
            pub const ALL: &'static [Self] = ();
            #blank
            const ALL_KEYS: &'static [&'static str] = ();
            #blank
            const FORMER_KEYS: &'static [(&'static str, Self)] = ();
        }
    });
    for (item, list) in item.items.iter_mut().zip([
        all.collect::<Vec<_>>(),
        keys.collect::<Vec<_>>(),
        former.collect::<Vec<_>>(),
    ]) {
        if let syn::ImplItem::Const(item) = item {
            item.expr = node::reference(node::array(node::one_a_line(list)));
        }
    }
    page.item(syn::Item::Impl(item));

    let key = names.pack.type_text(ty);
    let set = declared.set.iter().map(|set| match is_table {
        true => quote!(statblock::entry_set!(#set, #name);),
        false => quote!(statblock::enum_set!(#set, #name);),
    });
    let map = declared.map.iter();
    page.together(quote! {
        statblock::keyed!(#name, #key);
        #(#set)*
        #(statblock::key_map!(#map, #name);)*
    });
}

fn enum_with_payloads(
    names: &Names<'_>,
    it: &Enum,
    declared: &Declared,
    about: TokenStream,
    page: &mut Page,
) {
    let (name, derives) = (&declared.name, derives(declared));
    let (mut variants, mut arms, mut saved) = (Vec::new(), Vec::new(), Vec::new());
    for (variant, member) in it.variants.iter().zip(&declared.members) {
        let (docs, key, was) = (docs(&variant.about), &variant.key, &variant.was);
        let payload =
            variant.payload.iter().map(|ty| names.ty(ty, Lifetime::Static)).collect::<Vec<_>>();
        let holding = |inside| variant.payload.as_ref().map(|_| quote!((#inside)));
        let (ignored, bound) = (holding(quote!(_)), holding(quote!(payload)));
        variants.push(quote!(#docs #member #((#payload))*));
        arms.push(quote!(Self::#member #ignored => #key));
        saved.push(quote!(#member #bound = #key #(| #was)*));
    }
    let key = &it.key;
    page.code(quote! {
        #about
        #derives
        pub enum #name { #(#variants,)* }

        impl #name {
            #[doc = " The canonical key of the value, without its payload."]
            pub const fn key(self) -> &'static str {
                match self { #(#arms,)* }
            }
        }
    });
    page.invoke("saved_enum", quote!(#name, #key, #(#saved),*));
}

/// The struct of a declared struct, or of a table's entries.
pub(super) fn record(names: &Names<'_>, ty: &Type, page: &mut Page) {
    let (pack, declared) = (names.pack, names.declared(ty));
    let (key, about, fields, fallback) = match *ty {
        Type::Entry(id) => {
            (&pack[id].key, &pack[id].about, &pack[id].fields, "An entry of the table")
        }
        Type::Struct(id) => {
            (&pack[id].key, &pack[id].about, &pack[id].fields, "A value of the struct")
        }
        _ => unreachable!("{ty:?} has no fields"),
    };
    let about = docs_or(about, &format!("{fallback} `{key}`."));
    let (name, derives) = (&declared.record, derives(declared));
    let fields = || fields.iter().zip(&declared.fields);
    let declarations = fields().map(|(field, name)| {
        let (docs, ty) = (docs(&field.about), names.ty(&field.ty, Lifetime::Static));
        quote!(#docs pub #name: #ty)
    });
    page.code(quote! {
        #about
        #derives
        pub struct #name { #(#declarations,)* }
    });
    let saved = fields().map(|(field, name)| {
        let key = &field.key;
        if name == key { quote!(#name) } else { quote!(#name = #key) }
    });
    page.invoke("saved_struct", quote!(#name, #key, #(#saved),*));
}

pub(super) fn constant(names: &Names<'_>, id: ConstId, page: &mut Page) {
    let it = &names.pack[id];
    let docs = docs_or(&it.about, &format!("The constant `{}`.", it.key));
    let (name, ty) = (names.constant(id), names.ty(&it.ty, Lifetime::Elided));
    let mut item: syn::ItemConst = parse(quote!(#docs pub const #name: #ty = ();));
    *item.expr = value::expr(names, &it.value, &it.ty);
    page.data(syn::Item::Const(item));
}
