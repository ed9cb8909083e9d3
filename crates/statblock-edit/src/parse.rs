//! From the outline of a file to a [`Document`].

use std::ops::Range;

use statblock_syntax::outline::{self, Branches, Outline, Role, Scalar};

use super::{Block, Data, Document, Home, Item, Literal, Node, Part};

impl<'a> Document<'a> {
    /// Parses `text`, unless it isn't TOML.
    pub fn parse(text: &'a str) -> Option<Self> {
        let outline = Some(Outline::new(text)).filter(Outline::is_sound)?;
        let mut builder = Builder { outline: &outline, blocks: Vec::new() };
        let root = builder.document()?;
        Some(Self { text, root, blocks: builder.blocks })
    }
}

struct Builder<'o> {
    outline: &'o Outline<'o>,
    blocks: Vec<Block>,
}

/// One name of a dotted key, and the range of the key up to its end.
type Step = (String, Range<usize>);

fn table(home: Home) -> Node {
    Node { data: Data::Table(Box::default(), home), parts: Vec::new(), inline: None }
}

/// The value under `name`, made by `new` if need be, which `part` helps to write.
fn child(
    parent: &mut Node,
    name: String,
    part: Part,
    new: impl FnOnce() -> Node,
) -> Option<&mut Node> {
    let Data::Table(pairs, _) = &mut parent.data else { return None };
    let node = pairs.entry(name).or_insert_with(new);
    // Most values are written in one place, and a pack has millions.
    node.parts.reserve_exact(usize::from(node.parts.is_empty()));
    node.parts.push(part);
    Some(node)
}

/// The table that a header's path means by `node`.
fn latest(node: &mut Node, part: Part) -> Option<&mut Node> {
    if !matches!(node.data, Data::Sections(_)) {
        return Some(node);
    }
    let Data::Sections(elements) = &mut node.data else { return None };
    let last = elements.last_mut()?;
    last.parts.push(part);
    Some(last)
}

impl Builder<'_> {
    fn open(&mut self, open: Range<usize>) -> usize {
        self.blocks.push(Block { open, close: None, items: Vec::new() });
        self.blocks.len() - 1
    }

    fn document(&mut self) -> Option<Node> {
        let block = self.open(0..0);
        let mut root = table(Home::Block(block));
        self.pairs(&mut root, block, self.outline.top())?;
        for (_, mut inside) in self.outline.top().filter(|(item, _)| item.role == Role::Section) {
            let (header, keys) = inside.next()?;
            let (path, block) = (self.key(keys), self.open(header.range()));
            let part = Part::Section(block);
            let (mut node, length) = (&mut root, path.len());
            for (position, (name, path)) in path.into_iter().enumerate() {
                if position + 1 == length && header.role == Role::ArrayHeader {
                    let data = Data::Sections(Vec::new());
                    node = child(node, name, part, || Node { data, parts: vec![], inline: None })?;
                    let Data::Sections(elements) = &mut node.data else { return None };
                    elements.push(table(Home::Block(block)));
                } else {
                    node = child(node, name, part, || table(Home::Implied(path)))?;
                }
                node = latest(node, part)?;
            }
            let Data::Table(_, home) = &mut node.data else { return None };
            *home = Home::Block(block);
            self.pairs(node, block, inside)?;
        }
        Some(root)
    }

    /// The dotted key that a header or a pair starts with.
    fn key(&self, inside: Branches<'_>) -> Vec<Step> {
        let mut start = None;
        let step = |key: &outline::Item| {
            let start = *start.get_or_insert(key.range().start);
            (self.outline.name(key).into_owned(), start..key.range().end)
        };
        inside.map(|(item, _)| item).take_while(|item| item.is_key()).map(step).collect()
    }

    fn pairs(&mut self, parent: &mut Node, block: usize, items: Branches<'_>) -> Option<()> {
        for (pair, inside) in items.take_while(|(item, _)| item.role == Role::Pair) {
            let mut path = self.key(inside.clone());
            let (value, inside) = inside.last().filter(|(item, _)| !item.is_key())?;
            let value = self.value(value, inside)?;
            let ((name, _), part) = (path.pop()?, self.item(block, pair));
            let mut node = &mut *parent;
            for (name, prefix) in path {
                node = child(node, name, part, || table(Home::Dotted(prefix)))?;
            }
            child(node, name, part, || value)?;
        }
        if let Data::Table(pairs, _) = &mut parent.data {
            pairs.shrink_to_fit();
        }
        self.blocks[block].items.shrink_to_fit();
        Some(())
    }

    fn item(&mut self, block: usize, written: &outline::Item) -> Part {
        let items = &mut self.blocks[block].items;
        items.push(Item { range: written.range(), comma: written.comma() });
        Part::Item { block, position: items.len() - 1 }
    }

    fn value(&mut self, value: &outline::Item, inside: Branches<'_>) -> Option<Node> {
        let range = value.range();
        if value.role == Role::Scalar {
            let data = Data::Scalar(match self.outline.scalar(value) {
                Scalar::Text(text) => Literal::Text(text),
                Scalar::Bool(truth) => Literal::Bool(truth),
                Scalar::Float(digits) => Literal::Number(digits),
                Scalar::Integer(digits, radix) => Literal::integer(&digits, radix),
            });
            return Some(Node { data, parts: Vec::new(), inline: Some(range) });
        }
        let block = self.open(range.start..range.start + 1);
        self.blocks[block].close = Some(range.end - 1);
        let mut node = Node { inline: Some(range), ..table(Home::Block(block)) };
        if value.role == Role::Table {
            self.pairs(&mut node, block, inside)?;
        } else {
            let mut elements = Vec::new();
            for (written, inside) in inside {
                let element = self.value(written, inside)?;
                elements.push(Node { parts: vec![self.item(block, written)], ..element });
            }
            elements.shrink_to_fit();
            node.data = Data::Array(elements, block);
        }
        Some(node)
    }
}
