//! Edits of TOML files that leave all other bytes alone.
//!
//! Parse a [`Document`], tell an [`Editor`] what its [`Node`]s are to hold, and take the
//! [`Splice`]s. An editor of text can apply those as they are; [`save`] writes them to several
//! files, all or none.
//!
//! ```
//! use statblock_edit::{Document, Editor, Literal, Spliced};
//!
//! let text = "[monster.rat]\nlevel = 1  # weak\ntraits = ['animal']\n";
//! let document = Document::parse(text).unwrap();
//! let rat = document.find(["monster", "rat"]).unwrap();
//! let mut editor: Editor = Editor::new(&document);
//! editor.set(rat, "level", &Literal::Number("2".into()));
//! editor.push(rat, "traits", "timid".into());
//! editor.append(&["monster", "bat"], &[("like".into(), "rat".into())]);
//! assert_eq!(
//!     Spliced::new(text, editor.finish()).text,
//!     "[monster.rat]\nlevel = 2  # weak\ntraits = ['animal', \"timid\"]\n\n\
//!      [monster.bat]\nlike = \"rat\"\n",
//! );
//! ```
//!
//! `toml_edit` can't hold a `u64` above `i64::MAX`, and regroups dotted keys when it prints.
//!
//! This crate's API is unstable, and may change in any release.

mod editor;
mod literal;
mod parse;
mod punctuate;
mod save;
mod splice;

pub mod rename;
pub mod section;
pub mod translate;

use std::ops::Range;

pub use editor::Editor;
pub use editor::{blank_line_after, statement};
use indexmap::IndexMap;
pub use literal::{Literal, toml_key};
pub use literal::{toml_path, toml_string};
pub use save::{Change, overwrite, save};
pub use splice::{Splice, Spliced};
use statblock_core::name::canonical;

/// A parsed file.
pub struct Document<'a> {
    text: &'a str,
    /// The top-level table.
    pub root: Node,
    blocks: Vec<Block>,
}

/// Items in a row: the lines under a header, or what is between braces or brackets.
struct Block {
    /// The header, or the opening brace or bracket.
    open: Range<usize>,
    /// Where the closing brace or bracket is; a section has none.
    close: Option<usize>,
    items: Vec<Item>,
}

/// A `key = value`, or an element of an array.
struct Item {
    range: Range<usize>,
    /// Where the comma after it is.
    comma: Option<usize>,
}

/// A value, which dotted keys and headers may spread over the file.
pub struct Node {
    data: Data,
    /// Everything that writes it, in order.
    parts: Vec<Part>,
    /// Its text, if it is an inline value.
    inline: Option<Range<usize>>,
}

enum Data {
    Scalar(Literal),
    /// The elements, between brackets.
    Array(Vec<Node>, usize),
    /// The elements, each under a `[[header]]`.
    Sections(Vec<Node>),
    Table(Box<IndexMap<String, Node>>, Home),
}

#[derive(Clone, Copy)]
enum Part {
    Item { block: usize, position: usize },
    Section(usize),
}

/// Where a new key of a table goes.
#[derive(Clone)]
enum Home {
    /// At the end of this block.
    Block(usize),
    /// After its other keys, behind the dotted key in this range.
    Dotted(Range<usize>),
    /// Under a header that isn't there yet, of the path in this range.
    Implied(Range<usize>),
}

impl Node {
    /// The pairs of a table, as written; of anything else, none.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &Node)> {
        let pairs = if let Data::Table(pairs, _) = &self.data { Some(pairs.iter()) } else { None };
        pairs.into_iter().flatten().map(|(name, node)| (name.as_str(), node))
    }

    /// What a table holds under any spelling of a canonical key, and how it spells that.
    pub fn get(&self, key: &str) -> Option<(&str, &Node)> {
        self.get_exact(key).or_else(|| self.pairs().find(|(name, _)| canonical(name) == key))
    }

    /// What a table holds under this very spelling.
    pub fn get_exact(&self, name: &str) -> Option<(&str, &Node)> {
        let Data::Table(pairs, _) = &self.data else { return None };
        pairs.get_key_value(name).map(|(name, node)| (name.as_str(), node))
    }

    /// The elements of an array; of anything else, none.
    pub fn elements(&self) -> &[Node] {
        match &self.data {
            Data::Array(elements, _) | Data::Sections(elements) => elements,
            Data::Scalar(_) | Data::Table(..) => &[],
        }
    }

    /// The value without its layout.
    pub fn literal(&self) -> Literal {
        match &self.data {
            Data::Scalar(literal) => literal.clone(),
            Data::Array(elements, _) | Data::Sections(elements) => {
                Literal::List(elements.iter().map(Self::literal).collect())
            }
            Data::Table(..) => Literal::Table(
                self.pairs().map(|(name, node)| (name.to_owned(), node.literal())).collect(),
            ),
        }
    }

    /// Whether it is closed to headers.
    pub fn is_inline(&self) -> bool {
        self.inline.is_some()
    }
}

impl Document<'_> {
    /// The value at the end of a path of canonical keys.
    pub fn find<'k>(&self, path: impl IntoIterator<Item = &'k str>) -> Option<&Node> {
        path.into_iter().try_fold(&self.root, |node, key| Some(node.get(key)?.1))
    }

    /// The stretches of text that write `node`.
    pub fn ranges(&self, node: &Node) -> Vec<Range<usize>> {
        node.parts.iter().map(|part| self.range(*part)).collect()
    }

    fn range(&self, part: Part) -> Range<usize> {
        match part {
            Part::Item { block, position } => self.blocks[block].items[position].range.clone(),
            Part::Section(block) => {
                let Block { open, items, .. } = &self.blocks[block];
                open.start..items.last().map_or(open.end, |item| item.range.end)
            }
        }
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text[..offset].rfind('\n').map_or(0, |end| end + 1)
    }

    /// Where the line after the one with `offset` starts, or else the file ends.
    fn next_line(&self, offset: usize) -> usize {
        self.text[offset..].find('\n').map_or(self.text.len(), |end| offset + end + 1)
    }

    /// The spaces before `offset`, if nothing else is before it on its line.
    fn indent(&self, offset: usize) -> Option<&str> {
        let before = self.text[..offset].trim_end_matches([' ', '\t']);
        (before.is_empty() || before.ends_with('\n')).then(|| &self.text[before.len()..offset])
    }
}
