//! Making and printing Rust syntax.

mod docs;
mod printer;
mod ungroup;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

pub(super) use docs::{comments, doc_lines, docs};
pub(super) use printer::{Printer, attributes_text, blank_line, own_line, type_text, unbroken};

/// A letter that stands for the `!` of a macro until the text is printed. `prettyplease` lays out
/// the arguments of a call well, and those of a macro as a run of tokens. No other text that is
/// emitted has this letter unescaped.
const BANG: char = '\u{1c3}';

/// One level of indentation.
pub(super) const INDENT: &str = "    ";

/// The text of a string or character literal.
pub(super) fn quoted(literal: &Literal) -> String {
    let text = literal.to_string();
    if text.is_ascii() { text } else { text.replace(BANG, &BANG.escape_unicode().to_string()) }
}

/// A string literal.
pub(super) fn string(text: &str) -> String {
    quoted(&Literal::string(text))
}

/// A path or value that is written as text, for quoting.
pub(super) fn lex(text: &str) -> TokenStream {
    text.parse().expect("the emitter writes valid Rust")
}

/// The elements of an array or enum with a line each, inside brackets indented by `depth` levels.
pub(super) fn one_a_line(depth: usize, elements: impl Iterator<Item = String>) -> String {
    let outer = INDENT.repeat(depth);
    let lines: String = elements.map(|element| format!("\n{outer}{INDENT}{element},")).collect();
    if lines.is_empty() { lines } else { format!("{lines}\n{outer}") }
}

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

fn parse<T: syn::parse::Parse>(tokens: TokenStream) -> T {
    syn::parse2(tokens).expect("the emitter makes valid Rust")
}
