//! Enums, structs and constants.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::names::{Declared, Lifetime, Names};
use super::syntax::{
    INDENT, Printer, doc_lines, doc_lines_or, docs_or, one_a_line, string, type_text,
};
use super::{saves, value};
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

pub(super) fn enumeration(names: &Names<'_>, id: EnumId, printer: &mut Printer) {
    let (it, ty) = (&names.pack[id], Type::Enum(id));
    let docs = doc_lines_or(&it.about, &format!("A value of the enum `{}`.", it.key));
    if it.is_plain() {
        let members =
            it.variants.iter().map(|it| Member { key: &it.key, was: &it.was, about: &it.about });
        keyed_enum(names, &ty, &docs, &members.collect::<Vec<_>>(), printer);
    } else {
        enum_with_payloads(names, it, names.declared(&ty), quote!(#(#[doc = #docs])*), printer);
        printer.text(&saves::enumeration(names, id));
    }
}

/// Doc lines as comments, each followed by the indentation of the next line.
pub(super) fn doc_comment(lines: &[String], indent: &str) -> String {
    lines.iter().map(|line| format!("///{}\n{indent}", line.trim_end())).collect()
}

/// A variant of a plain enum or id. One with no description has its key for one, on the same line,
/// since the including crate may forbid `missing_docs`.
fn variant(member: &Member<'_>, name: &Ident) -> String {
    match &doc_lines(member.about)[..] {
        [] => format!("/** `{}` */ {name}", member.key),
        lines => format!("{}{name}", doc_comment(lines, INDENT)),
    }
}

/// A plain enum or an id, with its keys, and the types of its sets and maps.
pub(super) fn keyed_enum(
    names: &Names<'_>,
    ty: &Type,
    docs: &[String],
    members: &[Member<'_>],
    printer: &mut Printer,
) {
    let declared = names.declared(ty);
    let (name, is_table) = (&declared.name, matches!(ty, Type::Entry(_)));
    let open_type = names.is_open(ty).then(|| super::open::id_type(declared, members));
    let members = || members.iter().zip(&declared.members);

    let docs = doc_comment(docs, "");
    let variants = one_a_line(0, members().map(|(it, name)| variant(it, name)));
    printer.text(&match open_type {
        Some(open_type) => docs + &open_type,
        None => format!(
            "{docs}#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum {name} {{{variants}}}"
        ),
    });

    let all = one_a_line(1, members().map(|(_, variant)| format!("{name}::{variant}")));
    // rustc checks a value by searching all the variants. It would check a plain `&[…]` twice.
    let all = if is_table { format!("{{ let all = [{all}]; all }}") } else { format!("[{all}]") };
    let keys = one_a_line(1, members().map(|(it, _)| string(it.key)));
    let former = members().flat_map(|(it, variant)| {
        it.was.iter().map(move |key| format!("({}, {name}::{variant})", string(key)))
    });
    let former = one_a_line(1, former);
    let doc = if is_table { "Every id, in order of key." } else { "Every value, in order." };
    printer.text(&format!(
        "impl {name} {{
    /// {doc}
    pub const ALL: &'static [Self] = &{all};

    const ALL_KEYS: &'static [&'static str] = &[{keys}];

    const FORMER_KEYS: &'static [(&'static str, Self)] = &[{former}];
}}"
    ));

    let key = names.pack.type_text(ty);
    let open = names.is_open(ty).then(|| quote!(, by index));
    let keyed = match open {
        _ if is_table && names.live.is_some() => quote!(),
        Some(_) => quote!(statblock::open_keyed!(#name, #key);),
        None => quote!(statblock::keyed!(#name, #key);),
    };
    let set = declared.set.iter().map(|set| match is_table {
        true => quote!(statblock::entry_set!(#set, #name #open);),
        false => quote!(statblock::enum_set!(#set, #name);),
    });
    let map = declared.map.iter();
    printer.together(quote! {
        #keyed
        #(#set)*
        #(statblock::key_map!(#map, #name #open);)*
    });
}

fn enum_with_payloads(
    names: &Names<'_>,
    it: &Enum,
    declared: &Declared,
    about: TokenStream,
    printer: &mut Printer,
) {
    let (name, derives) = (&declared.name, derives(declared));
    let (mut variants, mut arms) = (Vec::new(), Vec::new());
    for (variant, member) in it.variants.iter().zip(&declared.members) {
        let key = &variant.key;
        let docs = docs_or(&variant.about, &format!("The value `{key}`."));
        let payload =
            variant.payload.iter().map(|ty| names.ty(ty, Lifetime::Static)).collect::<Vec<_>>();
        let ignored = variant.payload.as_ref().map(|_| quote!((_)));
        variants.push(quote!(#docs #member #((#payload))*));
        arms.push(quote!(Self::#member #ignored => #key));
    }
    printer.code(quote! {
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
}

/// The struct of a declared struct, or of a table's entries.
pub(super) fn record(names: &Names<'_>, ty: &Type, printer: &mut Printer) {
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
        let docs = docs_or(&field.about, &format!("The field `{}`.", field.key));
        let ty = names.ty(&field.ty, Lifetime::Static);
        quote!(#docs pub #name: #ty)
    });
    printer.code(quote! {
        #about
        #derives
        pub struct #name { #(#declarations,)* }
    });
    printer.text(&saves::record(names, ty));
}

pub(super) fn constant(names: &Names<'_>, id: ConstId, printer: &mut Printer) {
    let it = &names.pack[id];
    let docs = doc_comment(&doc_lines_or(&it.about, &format!("The constant `{}`.", it.key)), "");
    let (name, ty) = (names.constant(id), type_text(names.ty(&it.ty, Lifetime::Elided)));
    let value = value::text(names, &it.value, &it.ty);
    printer.text(&format!("{docs}pub const {name}: {ty} = {value};"));
}
