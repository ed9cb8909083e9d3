//! A pack's `mod.rs`.

use proc_macro2::TokenStream;
use quote::quote;

use super::File;
use super::file_plan::Plan;
use super::names::{IMPORTS, Names};
use super::syntax::{Printer, blank_line, comments, ident};
use statblock_core::name::ident::{ascii, pascal};
use statblock_core::sort::CompactSort;

/// rustc compiles each module apart, and gives each the debug information of every id that its
/// entries can name. So past this many, files share [`GROUPS`] modules.
const MOST_MODULES: usize = 32;
const GROUPS: usize = 16;

/// A module for each file of entries, or a name for the module that it shares.
fn data_modules(plan: &Plan) -> TokenStream {
    let files = plan.units.iter().filter_map(|unit| Some((unit.module.as_ref()?, &unit.path)));
    if files.clone().count() <= MOST_MODULES {
        return files.map(|(module, path)| quote!(pub mod #module { include!(#path); })).collect();
    }
    let mut groups = [const { Vec::new() }; GROUPS];
    for (module, path) in files {
        // By its path alone, so that no file moves when another comes or goes.
        let hash = path.bytes().fold(0, |hash, byte| (hash * 37 + usize::from(byte)) % 65_521);
        groups[hash % GROUPS].push((module, path));
    }
    let groups = groups.into_iter().enumerate().map(|(number, files)| {
        let group = ident(&format!("Group{number}"));
        let (modules, paths): (Vec<_>, Vec<_>) = files.into_iter().unzip();
        quote!(pub mod #group { #(include!(#paths);)* } #(pub use self::#group as #modules;)*)
    });
    groups.collect()
}

pub(super) fn file(names: &Names<'_>, plan: &Plan, equality: Option<&File>) -> File {
    let pack = names.pack;
    let module = ident(&format!("statblock_{}", ascii(&pack.name)));
    let runtime = ident(&format!("_{module}_runtime"));
    let imports = IMPORTS.iter().filter(|name| !names.types.has(name)).map(|name| ident(name));
    let mut included: Vec<&String> = plan.tables.iter().map(|table| &table.path).collect();
    included.extend(plan.units.iter().filter(|unit| unit.module.is_none()).map(|unit| &unit.path));
    included.compact_sort();
    let uses = pack.uses.first().map(|_| super::uses::PATH).into_iter();
    let live = names.live.as_ref().map(|_| super::live::PATH).into_iter();

    let blank = blank_line();
    let modules = data_modules(plan);
    let equality = equality.map(|File { path, .. }| quote!(#blank mod same { include!(#path); }));
    let locales = locales(names);
    let about = comments(&pack.about);

    let mut printer =
        Printer::new(&format!(" from the pack {}. Edit its TOML, not these files.", pack.name));
    // An included file can't have inner attributes, so a module carries them.
    printer.code(quote! {
        #about
        #[allow(unused_imports, unreachable_pub, clippy::all, clippy::pedantic, clippy::restriction)]
        pub use self::#module::*;

        #[comment = " `include_pack!` gives the run-time crate this name here, whatever Cargo calls it."]
        use statblock::{self as #runtime};

        #[comment = " The pack has had its own checks, and its names and figures are as its author wants them."]
        #[allow(warnings, unused, nonstandard_style, rustdoc::all)]
        #[allow(clippy::all, clippy::nursery, clippy::pedantic, clippy::restriction)]
        #[allow(trivial_casts, unreachable_pub, unused_qualifications, unused_results)]
        #[allow(arithmetic_overflow, unconditional_panic)]
        #[allow(bindings_with_variant_name, long_running_const_eval)]
        #[comment = " What is re-exported above still shows in rustdoc. This only turns `missing_docs` off."]
        #[doc(hidden)]
        mod #module {
            use super::#runtime as statblock;
            use self::statblock::{#(#imports),*};

            #blank
            #(include!(#uses);)*
            #(include!(#included);)*
            #(include!(#live);)*
            #locales

            #blank
            mod data { #modules }

            #equality
        }
    });
    printer.into_file("mod.rs")
}

/// The enum of the pack's languages, which gives way to a type of its own called `locale`.
fn locales(names: &Names<'_>) -> Option<TokenStream> {
    let tags: Vec<&str> =
        names.pack.texts.locales.iter().map(|locale| locale.tag.as_str()).collect();
    let variants = tags.iter().map(|tag| ident(&pascal(&statblock_core::name::canonical(tag))));
    let name = ident(&names.types.free("Locale"));
    (!tags.is_empty() && names.locale_home().is_none())
        .then(|| quote!(statblock::locales!(#name { #(#variants = #tags),* });))
}
