//! The user's derives, attributes, numbers and field types.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::names::{Lifetime, Names};
use super::syntax::{attributes_text, lex, one_a_line, type_text};
use super::value;
use statblock_core::model::{Enum, Field, RustCode, RustOptions, Type, Value};
use statblock_core::sort::CompactSort;

/// The traits that every id and plain enum has. Other types have the first four or six.
pub(super) const OF_KEYS: [&str; 8] =
    ["Clone", "Copy", "Debug", "PartialEq", "Eq", "Hash", "PartialOrd", "Ord"];

pub(super) fn tokens(code: &RustCode) -> TokenStream {
    lex(code.tokens())
}

/// The user's derives but `Default` and those that the type `has`, and then their attributes.
pub(super) fn attributes(options: &RustOptions, has: &[&str]) -> TokenStream {
    let is_new =
        |path: &&RustCode| !has.iter().chain(&["Default"]).any(|name| path.is_standard(name));
    let derives: Vec<TokenStream> = options.derive.iter().filter(is_new).map(tokens).collect();
    let derive = (!derives.is_empty()).then(|| quote!(#[derive(#(#derives),*)]));
    let attributes = options.attributes.iter().map(tokens);
    quote!(#derive #(#[#attributes])*)
}

/// The derives and attributes of an id or plain enum, as lines.
pub(super) fn key_attributes(names: &Names<'_>, ty: &Type) -> String {
    let options = names.pack.rust_options(ty).expect("it is declared");
    attributes_text(attributes(options, &OF_KEYS))
}

/// The type that a field of `owner` has in Rust.
pub(super) fn field_type(names: &Names<'_>, owner: &Type, field: &Field) -> TokenStream {
    let plain = || names.member_ty(&field.ty, &field.bounds, names.pack.cycle(owner));
    field.rust.as_ref().map_or_else(plain, |own| tokens(&own.ty))
}

/// The conversions between a plain enum and the one that it mirrors. Both list every value, so
/// rustc refuses enums that differ.
pub(super) fn mirror(names: &Names<'_>, ty: &Type, options: &RustOptions) -> Option<TokenStream> {
    let (theirs, declared) = (tokens(options.mirrors.as_ref()?), names.declared(ty));
    let (ours, members) = (declared.name.to_token_stream(), &declared.members);
    let conversions = [(&theirs, &ours), (&ours, &theirs)].map(|(from, to)| {
        quote! {
        impl ::core::convert::From<#from> for #to {
        fn from(value: #from) -> Self {
        match value { #(#from::#members => Self::#members,)* }
        }
        }
        }
    });
    Some(quote!(#(#conversions)*))
}

/// The enum, if `ty` is one with fixed numbers.
pub(super) fn numbered<'a>(names: &Names<'a>, ty: &Type) -> Option<&'a Enum> {
    let Type::Enum(id) = *ty else { return None };
    Some(&names.pack[id]).filter(|def| def.variants.iter().any(|variant| variant.number.is_some()))
}

/// The call that gives such an enum its methods and its order.
pub(super) fn numbers(names: &Names<'_>, ty: &Type) -> Option<String> {
    let (def, declared) = (numbered(names, ty)?, names.declared(ty));
    let head =
        [declared.name.to_string(), names.pack.type_text(&Type::Int(def.rust.number_type()))];
    let members = declared.members.iter().map(ToString::to_string);
    Some(format!("statblock::numbered!({});", one_a_line(0, head.into_iter().chain(members))))
}

/// `Default` for an enum or record that asks for it, from the pack's defaults.
pub(super) fn default_impl(names: &Names<'_>, ty: &Type, options: &RustOptions) -> Option<String> {
    options.derives_default()?;
    let (declared, cycle) = (names.declared(ty), names.pack.cycle(ty));
    let fields = names.pack.field_list(ty).iter().zip(&declared.fields).map(|(field, name)| {
        let own = || "::core::default::Default::default()".to_owned();
        let plain = field
            .default
            .as_ref()
            .map_or_else(own, |value| value::member_text(names, value, &field.ty, cycle));
        let plain = match field.default {
            None | Some(Value::Bool(_) | Value::Int(_) | Value::Float(_) | Value::None) => plain,
            // Only an item keeps alive what a constructor's result borrows.
            Some(_) => {
                let ty =
                    type_text(names.spelled(&field.ty, &field.bounds, Lifetime::Elided, cycle));
                format!("{{ const VALUE: {ty} = {plain}; VALUE }}")
            }
        };
        let made = value::conversion(field).map(|from| format!("{from}({plain})"));
        format!("{name}: {}", made.unwrap_or(plain).replace('\n', "\n            "))
    });
    let body = match ty {
        Type::Enum(_) => format!("Self::{}", declared.members[0]),
        _ => format!("Self {{{}}}", one_a_line(2, fields)),
    };
    Some(format!(
        "impl ::core::default::Default for {} {{\n    fn default() -> Self {{\n        {body}\n    }}\n}}",
        declared.record
    ))
}

/// The types that `ty` is saved through and whose impls are the user's to write, if at all.
pub(super) fn needs(names: &Names<'_>, ty: &Type) -> Vec<String> {
    let pack = names.pack;
    if !names.has_own_serde {
        return Vec::new();
    }
    let is_own = |ty: &Type| pack.rust_options(ty).is_some_and(|options| options.has_own_serde);
    let plain = pack.field_list(ty).iter().filter(|field| field.rust.is_none());
    let roots = plain.map(|field| &field.ty).chain(matches!(ty, Type::Enum(_)).then_some(ty));
    let (own, ours): (Vec<&Type>, Vec<&Type>) =
        pack.held_types(roots, |ty| !is_own(ty)).into_iter().partition(|ty| is_own(ty));
    let structs = ours.into_iter().filter(|ty| matches!(ty, Type::Struct(_))).chain([ty]);
    let fields = structs.flat_map(|ty| pack.field_list(ty)).filter_map(|field| field.rust.as_ref());
    let mut needs: Vec<String> = own.iter().map(|ty| names.declared(ty).name.to_string()).collect();
    needs.extend(fields.map(|own| type_text(tokens(&own.ty))));
    needs.compact_sort();
    needs.dedup();
    needs
}
