//! Enums, structs and constants.

use proc_macro2::TokenStream;
use quote::quote;

use super::member::{Member, doc_comment};
use super::names::{Declared, Lifetime, Names};
use super::syntax::{INDENT, Printer, doc_lines, docs, one_a_line, string, type_text};
use super::{options, saves, value};
use statblock_core::model::{AliasId, Collection, ConstId, EnumId, RustOptions, Type};

fn derives(declared: &Declared, rust: &RustOptions) -> TokenStream {
    let has = &options::OF_KEYS[..if declared.holds_floats { 4 } else { 6 }];
    let asked = options::attributes(rust, has);
    let exact = (!declared.holds_floats).then(|| quote!(, Eq, Hash));
    quote!(#asked #[derive(Clone, Copy, Debug, PartialEq #exact)])
}

pub(super) fn enumeration(names: &Names<'_>, id: EnumId, printer: &mut Printer) {
    let (def, ty) = (&names.pack[id], Type::Enum(id));
    let docs = doc_lines(&def.about);
    if def.is_plain() {
        let members = def.variants.iter().map(|variant| Member {
            key: &variant.key,
            was: &variant.was,
            about: &variant.about,
        });
        keyed_enum(names, &ty, &docs, &members.collect::<Vec<_>>(), printer);
    } else {
        enum_with_payloads(names, id, quote!(#(#[doc = #docs])*), printer);
        printer.text(&saves::enumeration(names, id));
    }
    options::mirror(names, &ty, &def.rust)
        .into_iter()
        .for_each(|conversions| printer.code(conversions));
    options::default_impl(names, &ty, &def.rust).iter().for_each(|code| printer.text(code));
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

    let docs = doc_comment(docs, "") + &options::key_attributes(names, ty);
    let numbered = options::numbered(names, ty);
    let variants = members().enumerate().map(|(at, (member, name))| {
        let number = numbered.and_then(|def| def.variants[at].number);
        let number = number.map(|number| format!(" = {number}")).unwrap_or_default();
        format!("{}{name}{number}", doc_comment(&doc_lines(member.about), INDENT))
    });
    let variants = one_a_line(0, variants);
    let order = if numbered.is_some() { "" } else { " PartialOrd, Ord," };
    printer.text(&match open_type {
        Some(open_type) => docs + &open_type,
        None => format!(
            "{docs}#[derive(Clone, Copy, PartialEq, Eq,{order} Hash)]
pub enum {name} {{{variants}}}"
        ),
    });

    let all = one_a_line(1, members().map(|(_, variant)| format!("{name}::{variant}")));
    // rustc checks a value by searching all the variants. It would check a plain `&[…]` twice.
    let all = if is_table { format!("{{ let all = [{all}]; all }}") } else { format!("[{all}]") };
    let keys = one_a_line(1, members().map(|(member, _)| string(member.key)));
    let former = members().flat_map(|(member, variant)| {
        member.was.iter().map(move |key| format!("({}, {name}::{variant})", string(key)))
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
    let rust = names.pack.rust_options(ty).expect("it is declared");
    let serde = rust.has_own_serde.then(|| quote!(, serde = false));
    let position = numbered.map(|_| quote!(, by __position));
    let keyed = match names.is_open(ty) {
        _ if is_table && names.live.is_some() => quote!(),
        true => quote!(statblock::open_keyed!(#name, #key #serde);),
        false => quote!(statblock::keyed!(#name, #key #position #serde);),
    };
    let set = declared.set.iter().map(|_| collection(names, &Collection::Set(ty.clone())));
    let map = declared.map.iter().map(|_| collection(names, &Collection::Map(ty.clone())));
    printer.together(quote!(#keyed #(#set)* #(#map)*));
    options::numbers(names, ty).iter().for_each(|call| printer.text(call));
}

/// The call that declares a set or map type.
pub(super) fn collection(names: &Names<'_>, collection: &Collection) -> TokenStream {
    let (name, ty) = (names.collection(collection), collection.key());
    let key = &names.declared(ty).name;
    let by =
        (names.is_open(ty) || options::numbered(names, ty).is_some()).then(|| quote!(, by index));
    let is_own = names.pack.rust_options(ty).is_some_and(|options| options.has_own_serde);
    let needs = is_own.then(|| quote!(, needs #key));
    let declare = match collection {
        Collection::Set(Type::Entry(_)) => quote!(entry_set),
        Collection::Set(_) => quote!(enum_set),
        Collection::Map(_) => quote!(key_map),
    };
    quote!(statblock::#declare!(#name, #key #by #needs);)
}

fn enum_with_payloads(names: &Names<'_>, id: EnumId, about: TokenStream, printer: &mut Printer) {
    let (def, declared) = (&names.pack[id], names.declared(&Type::Enum(id)));
    let (name, derives) = (&declared.name, derives(declared, &def.rust));
    let (mut variants, mut arms) = (Vec::new(), Vec::new());
    for (variant, member) in def.variants.iter().zip(&declared.members) {
        let key = &variant.key;
        let docs = docs(&variant.about);
        let (payload, ignored) = match &variant.payload {
            None => (quote!(), quote!()),
            Some(record) if names.pack.is_inline(record) => {
                (field_declarations(names, record, quote!()), quote!({ .. }))
            }
            Some(Type::Tuple(parts)) => {
                let parts = parts
                    .iter()
                    .enumerate()
                    .map(|(at, ty)| names.member_ty(ty, variant.bounds.of_part(at), def.cycle));
                (quote!((#(#parts),*)), quote!((..)))
            }
            Some(ty) => {
                let ty = names.member_ty(ty, &variant.bounds, def.cycle);
                (quote!((#ty)), quote!((_)))
            }
        };
        variants.push(quote!(#docs #member #payload));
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
    let (about, rust) = match *ty {
        Type::Entry(id) => (docs(&pack[id].about), &pack[id].rust),
        Type::Struct(id) => (docs(&pack[id].about), &pack[id].rust),
        _ => unreachable!("{ty:?} has no fields"),
    };
    let (name, derives) = (&declared.record, derives(declared, rust));
    let fields = field_declarations(names, ty, quote!(pub));
    printer.code(quote! {
        #about
        #derives
        pub struct #name #fields
    });
    options::default_impl(names, ty, rust).iter().for_each(|code| printer.text(code));
    printer.text(&saves::record(names, ty));
}

pub(super) fn constant(names: &Names<'_>, id: ConstId, printer: &mut Printer) {
    let def = &names.pack[id];
    let docs = doc_comment(&doc_lines(&def.about), "");
    let (name, ty) = (
        names.constant(id),
        type_text(names.spelled(&def.ty, &def.bounds, Lifetime::Elided, None)),
    );
    let value = value::text(names, &def.value, &def.ty);
    printer.text(&format!("{docs}pub const {name}: {ty} = {value};"));
}

/// The fields of a struct, an entry or an enum's value, in their braces.
fn field_declarations(names: &Names<'_>, owner: &Type, visibility: TokenStream) -> TokenStream {
    let fields = names.pack.field_list(owner).iter().zip(&names.declared(owner).fields);
    let declarations = fields.map(|(field, name)| {
        let docs = docs(&field.about);
        let ty = options::field_type(names, owner, field);
        quote!(#docs #visibility #name: #ty)
    });
    quote!({ #(#declarations,)* })
}

pub(super) fn alias(names: &Names<'_>, id: AliasId, printer: &mut Printer) {
    let (def, name) = (&names.pack[id], names.alias(id));
    let docs = docs(&def.about);
    let ty = def.rust.as_ref().map_or_else(
        || names.member_ty(&def.ty, &def.bounds, None),
        |own| options::tokens(&own.ty),
    );
    printer.code(quote!(#docs pub type #name = #ty;));
}
