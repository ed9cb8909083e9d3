//! The ids of a table. An entry has three lines here, and a fourth for its variant.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::File;
use super::definitions::keyed_enum;
use super::file_plan::{IdFile, Plan};
use super::member::Member;
use super::names::{Lifetime, Names};
use super::syntax::{Printer, blank_line, ident, invoke, one_a_line};
use super::taken::Taken;
use statblock_core::model::Type;
use statblock_core::name::ident::ascii;

pub(super) fn file(names: &Names<'_>, plan: &Plan, file: &IdFile) -> File {
    let (table, ty) = (&names.pack[file.table], Type::Entry(file.table));
    let declared = names.declared(&ty);
    let (id, record, entries) = (&declared.name, &declared.record, &file.entries);
    let mut printer =
        Printer::new(&format!(" from the table {}. Edit its TOML, not this file.", table.key));

    let doc = [format!(" Names an entry of the table of [`{record}`].")];
    let members = table
        .entries
        .iter()
        .map(|entry| Member { key: &entry.key, was: &entry.was, about: &entry.about })
        .collect::<Vec<_>>();
    keyed_enum(names, &ty, &doc, &members, &mut printer);

    let lookups = lookups(names, &ty, entries);
    let index = if table.is_open { quote!(self.index()) } else { quote!(self as usize) };
    let getters = [
        (names.live.is_none(), ident("get"), " The entry."),
        (names.live.is_none() && table.is_open, ident("compiled"), " The entry as it is built in."),
    ];
    let getters = getters.into_iter().filter(|getter| getter.0).map(|(_, name, doc)| {
        quote! {
            #[doc = #doc]
            #[inline]
            pub const fn #name(self) -> &'static #record {
                #entries[#index]
            }
        }
    });
    printer.code(quote! {
        impl #id {
            #(#getters)*

            #(#lookups)*
        }
    });

    let statics = file.places.iter().map(|&(unit, position)| {
        let unit = &plan.units[unit];
        let name = &unit.entries[position].name;
        match &unit.module {
            Some(module) => format!("&data::{module}::{name}"),
            None => format!("&{name}"),
        }
    });
    let (storage, statics) = (declared.storage(), one_a_line(0, statics));
    printer.text(&format!("{storage} {entries}: [&{record}; {id}::ALL.len()] = [{statics}];"));
    printer.into_file(&file.path)
}

/// A `from_*` method for each unique field.
fn lookups(names: &Names<'_>, ty: &Type, entries: &Ident) -> Vec<TokenStream> {
    let declared = names.declared(ty);
    let fields = names.pack.field_list(ty).iter();
    let mut methods = Taken::of(["from_key", "from_str"].map(str::to_owned));
    let unique = fields.zip(&declared.fields).enumerate().filter(|(_, (field, _))| field.unique);
    let lookups = unique.map(|(position, (field, name))| {
        let method = ident(&methods.claim(&format!("from_{}", ascii(&field.key))));
        let wanted =
            if names.values.has(&name.to_string()) { ident("wanted") } else { name.clone() };
        let wanted_ty = names.ty(field.ty.required(), Lifetime::Elided);
        let value = if field.ty.is_option() { quote!(it.#name) } else { quote!(Some(it.#name)) };
        let find = if field.ty.required().is_string() { "find_text" } else { "find_number" };
        let id = &declared.name;
        // The id of an open table is no enum, and can't be cast.
        let (sought, value) = match names.is_open(field.ty.required()) {
            true => {
                (quote!(#wanted.index()), invoke("and_then", quote!(#value, |id| Some(id.index()))))
            }
            false => (quote!(#wanted), value),
        };
        let find = invoke(find, quote!(#sought, #id, #entries, |it| #value));
        let find = match &names.live {
            Some(_) => {
                let loaded = quote!(::statblock_live::__private::from_unique(#position, &#wanted));
                quote!(#loaded.unwrap_or_else(|| #find))
            }
            None => find,
        };
        let doc =
            format!(" The entry that has this [`{name}`](field@{}::{name}).", declared.record)
                .replace("r#", "");
        let (blank, returns) = (blank_line(), names.option(quote!(Self)));
        quote! {
            #blank
            #[doc = #doc]
            #[inline]
            pub fn #method(#wanted: #wanted_ty) -> #returns {
                #find
            }
        }
    });
    lookups.collect::<Vec<_>>()
}
