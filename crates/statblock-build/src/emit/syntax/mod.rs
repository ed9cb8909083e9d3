//! Making and printing Rust syntax.

mod docs;
pub(super) mod node;
mod page;
mod tighten;
mod ungroup;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

pub(super) use docs::{comments, doc_lines, docs, docs_or};
pub(super) use page::{Page, blank_line, own_line};

/// A letter that stands for the `!` of a macro until the text is printed. `prettyplease` lays out
/// the arguments of a call well, and those of a macro as a run of tokens. No other text that is
/// emitted has this letter unescaped.
const BANG: char = '\u{1c3}';

/// The identifier of a name from [`statblock_core::name::ident`], which may be raw.
pub(super) fn ident(name: &str) -> Ident {
    match name.strip_prefix("r#") {
        Some(keyword) => Ident::new_raw(keyword, Span::call_site()),
        None => Ident::new(name, Span::call_site()),
    }
}

/// The name of a macro with its `!`, to be followed by arguments that parse as expressions.
pub(super) fn macro_name(name: &str) -> Ident {
    ident(&format!("{name}{BANG}"))
}

/// A use of one of the run-time crate's macros.
pub(super) fn invoke(name: &str, args: TokenStream) -> TokenStream {
    let name = macro_name(name);
    quote!(statblock::#name(#args))
}

pub(super) fn parse<T: syn::parse::Parse>(tokens: TokenStream) -> T {
    syn::parse2(tokens).expect("the emitter makes valid Rust")
}
