//! Printing items.
//!
//! `prettyplease` breaks lines by width, so a longer value can reflow its neighbours, and it has
//! no blank lines. Two marker comments, which are gone from the final text, make up for that.

use proc_macro2::TokenStream;
use quote::quote;

use super::docs::visible;
use super::tighten::tighten;
use super::{BANG, invoke, parse, ungroup};
use crate::emit::{File, MARKER};

/// Before the first element of a list, it puts each element on a line of its own.
pub(super) const OWN_LINE: &str = "~";
const BLANK_LINE: &str = "_";

/// The attribute that gives an element, and each of its siblings, a line of its own.
pub(in crate::emit) fn own_line() -> TokenStream {
    quote!(#[comment = #OWN_LINE])
}

/// The attribute that puts a blank line before an item or statement.
pub(in crate::emit) fn blank_line() -> TokenStream {
    quote!(#[comment = #BLANK_LINE])
}

/// The text of a file, as far as it is written.
#[derive(Default)]
pub(in crate::emit) struct Page(String);

fn unparse(items: Vec<syn::Item>) -> String {
    prettyplease::unparse(&syn::File { shebang: None, frontmatter: None, attrs: Vec::new(), items })
}

impl Page {
    /// A page whose first line is the marker and then `origin`.
    pub(in crate::emit) fn new(origin: &str) -> Self {
        Self(format!("{MARKER}{}\n", visible(origin)))
    }

    /// Adds items, with a blank line before each.
    pub(in crate::emit) fn code(&mut self, items: TokenStream) {
        parse::<syn::File>(items).items.into_iter().for_each(|item| self.item(item));
    }

    /// Adds items, with a blank line before the first.
    pub(in crate::emit) fn together(&mut self, items: TokenStream) {
        self.push(&unparse(parse::<syn::File>(items).items));
    }

    pub(in crate::emit) fn item(&mut self, item: syn::Item) {
        self.push(&unparse(vec![item]));
    }

    pub(in crate::emit) fn function(&mut self, function: TokenStream) {
        let mut function: syn::ItemFn = parse(function);
        ungroup::block(&mut function.block);
        let text = unparse(vec![syn::Item::Fn(function)]).replace(BANG, "!");
        self.push(&tighten(&text).join("\n"));
    }

    /// Adds a use of a run-time macro, laid out as a call.
    pub(in crate::emit) fn invoke(&mut self, name: &str, args: TokenStream) {
        let call = invoke(name, args);
        let text = unparse(vec![parse(quote!(const _: () = #call;))]);
        self.push(text.strip_prefix("const _: () = ").unwrap_or(&text));
    }

    fn push(&mut self, text: &str) {
        self.0.push('\n');
        for line in text.replace(BANG, "!").lines() {
            match line.trim_ascii_start().strip_prefix("//") {
                Some(OWN_LINE) => continue,
                Some(BLANK_LINE) => {}
                _ => self.0.push_str(line),
            }
            self.0.push('\n');
        }
    }

    /// Adds a constant or static, with no line breaks but those that are asked for.
    pub(in crate::emit) fn data(&mut self, item: syn::Item) {
        let (text, out) = (unparse(vec![item]), &mut self.0);
        // For each open bracket that ended a line, whether its elements keep their lines.
        let mut open = Vec::<bool>::new();
        let mut depth = 0;
        let mut lines = text.lines().map(str::trim_ascii_start).peekable();
        while let Some(line) = lines.next() {
            let (first, last) = (line.as_bytes().first(), line.as_bytes().last());
            let is_closing = matches!(first, Some(b')' | b']' | b'}' | b'>'));
            let is_kept =
                if is_closing { open.pop() } else { open.last().copied() }.unwrap_or(true);
            if is_kept && first != Some(&b'.') {
                depth -= usize::from(is_closing);
                out.push('\n');
                (0..depth).for_each(|_| out.push_str("    "));
            } else {
                if is_closing && out.ends_with(',') {
                    out.pop();
                }
                if first == Some(&b'}') || !is_closing && out.ends_with([',', '{']) {
                    out.push(' ');
                }
            }
            out.push_str(line);
            if matches!(last, Some(b'(' | b'[' | b'{' | b'<')) && first != Some(&b'/') {
                let is_marked =
                    lines.next_if(|next| next.strip_prefix("//") == Some(OWN_LINE)).is_some();
                depth += usize::from(is_marked);
                open.push(is_marked);
            }
        }
        out.push('\n');
    }

    pub(in crate::emit) fn into_text(self) -> String {
        self.0
    }

    pub(in crate::emit) fn into_file(self, path: &str) -> File {
        File { path: path.to_owned(), text: self.0 }
    }
}
