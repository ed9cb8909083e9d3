//! Printing items.
//!
//! `prettyplease` breaks lines by width, so a longer value can reflow its neighbours, and it has
//! no blank lines. Two marker comments, which are gone from the final text, make up for that.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::docs::visible;
use super::{BANG, lex, parse, ungroup};
use crate::emit::{File, MARKER};

/// Before the first element of a list, it puts each element on a line of its own.
const OWN_LINE: &str = "~";
const BLANK_LINE: &str = "_";
/// The brackets of a string that stands for a pattern, and is replaced by what it holds.
const UNBROKEN: [&str; 2] = ["r#\"\u{1c3}", "\u{1c3}\"#"];
/// The most characters of a pattern that is kept on one line.
const WIDEST_UNBROKEN: usize = 56;

/// The attribute that gives an element, and each of its siblings, a line of its own.
pub(in crate::emit) fn own_line() -> TokenStream {
    quote!(#[comment = #OWN_LINE])
}

/// The attribute that puts a blank line before an item or statement.
pub(in crate::emit) fn blank_line() -> TokenStream {
    quote!(#[comment = #BLANK_LINE])
}

/// A pattern that is to have a guard. `prettyplease` counts the guard as a part of it, and would put
/// even `7 | 10` on two lines. So a short pattern is printed as one word.
pub(in crate::emit) fn unbroken(pattern: TokenStream) -> TokenStream {
    let is_breakable = pattern.to_string().contains(['|', '(', '{']);
    if !is_breakable {
        return pattern;
    }
    let function = unparse(vec![parse(quote!(fn f() { match x { #pattern => {} } }))]);
    let line = function.lines().nth(2).and_then(|line| line.trim().strip_suffix(" => {}"));
    match line.filter(|line| line.chars().count() <= WIDEST_UNBROKEN) {
        Some(line) => lex(&UNBROKEN.join(line)),
        None => pattern,
    }
}

/// The text of a file, as far as it is written.
#[derive(Default)]
pub(in crate::emit) struct Printer(String);

fn unparse(items: Vec<syn::Item>) -> String {
    prettyplease::unparse(&syn::File { shebang: None, frontmatter: None, attrs: Vec::new(), items })
}

/// A type as text.
pub(in crate::emit) fn type_text(ty: TokenStream) -> String {
    let alias = unparse(vec![parse(quote!(type T = #ty;))]);
    alias["type T = ".len()..alias.len() - ";\n".len()].to_owned()
}

/// Attributes as lines.
pub(in crate::emit) fn attributes_text(attributes: TokenStream) -> String {
    let item = unparse(vec![parse(quote!(#attributes struct T;))]);
    item[..item.len() - "struct T;\n".len()].to_owned()
}

impl Printer {
    /// A file whose first line is the marker and then `origin`.
    pub(in crate::emit) fn new(origin: &str) -> Self {
        Self(format!("{MARKER}{}\n", visible(origin)))
    }

    /// Adds items, with a blank line before each.
    pub(in crate::emit) fn code(&mut self, items: TokenStream) {
        parse::<syn::File>(items)
            .items
            .into_iter()
            .for_each(|item| self.push(&unparse(vec![item])));
    }

    /// Adds items, with a blank line before the first.
    pub(in crate::emit) fn together(&mut self, items: TokenStream) {
        self.push(&unparse(parse::<syn::File>(items).items));
    }

    /// Adds an item that is already text, with a blank line before it.
    pub(in crate::emit) fn text(&mut self, item: &str) {
        self.0.extend(["\n", item, "\n"]);
    }

    /// Adds a function, as a method if it has an `owner`.
    pub(in crate::emit) fn function(&mut self, function: TokenStream, owner: Option<&Ident>) {
        let mut function: syn::ItemFn = parse(function);
        ungroup::block(&mut function.block);
        let item = match owner {
            Some(owner) => {
                let mut methods: syn::ItemImpl = parse(quote!(impl #owner { fn f() {} }));
                if let Some(syn::ImplItem::Fn(method)) = methods.items.first_mut() {
                    (method.attrs, method.vis, method.sig, method.block) =
                        (function.attrs, function.vis, function.sig, *function.block);
                }
                syn::Item::Impl(methods)
            }
            None => syn::Item::Fn(function),
        };
        self.push(&unparse(vec![item]));
    }

    fn push(&mut self, text: &str) {
        self.0.push('\n');
        let text = text.replace(UNBROKEN[0], "").replace(UNBROKEN[1], "").replace(BANG, "!");
        for line in text.lines() {
            match line.trim_ascii_start().strip_prefix("//") {
                Some(OWN_LINE) => continue,
                Some(BLANK_LINE) => {}
                _ => self.0.push_str(line),
            }
            self.0.push('\n');
        }
    }

    pub(in crate::emit) fn into_file(self, path: &str) -> File {
        File { path: path.to_owned(), text: self.0 }
    }
}
