//! From the parser's events to a [`Document`].

use std::iter::Peekable;
use std::ops::Range;

use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};
use toml_parser::{ParseError, Source};

use super::{Block, Data, Document, Home, Item, Literal, Node, Part};

/// Above the compiler's own limit, which is the one that users meet.
const DEPTH: u32 = 256;

impl<'a> Document<'a> {
    /// Parses `text`, unless it isn't TOML.
    pub fn parse(text: &'a str) -> Option<Self> {
        let source = Source::new(text);
        let (mut events, mut error) = (Vec::new(), None::<ParseError>);
        let mut keep = |event: Event| {
            use EventKind::{Comment, KeySep, Newline, Whitespace};
            if !matches!(event.kind(), Whitespace | Comment | Newline | KeySep) {
                events.push(event);
            }
        };
        let mut receiver = RecursionGuard::new(&mut keep, DEPTH);
        parse_document(&source.lex().into_vec(), &mut receiver, &mut error);
        if error.is_some() {
            return None;
        }
        let mut parser =
            Parser { source, events: events.into_iter().peekable(), blocks: Vec::new() };
        let root = parser.document()?;
        Some(Self { text, root, blocks: parser.blocks })
    }
}

struct Parser<'a> {
    source: Source<'a>,
    events: Peekable<std::vec::IntoIter<Event>>,
    blocks: Vec<Block>,
}

/// One name of a dotted key, and the range of the key up to its end.
type Step = (String, Range<usize>);

fn range(event: Event) -> Range<usize> {
    event.span().start()..event.span().end()
}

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

impl Parser<'_> {
    fn next_if(&mut self, kind: EventKind) -> Option<Event> {
        self.events.next_if(|event| event.kind() == kind)
    }

    fn open(&mut self, open: Range<usize>) -> usize {
        self.blocks.push(Block { open, close: None, items: Vec::new() });
        self.blocks.len() - 1
    }

    fn document(&mut self) -> Option<Node> {
        let block = self.open(0..0);
        let mut root = table(Home::Block(block));
        self.pairs(&mut root, block)?;
        while let Some(open) = self.events.next() {
            let path = self.key()?;
            let close = self.events.next()?;
            let block = self.open(open.span().start()..close.span().end());
            let part = Part::Section(block);
            let (mut node, length) = (&mut root, path.len());
            for (position, (name, path)) in path.into_iter().enumerate() {
                if position + 1 == length && open.kind() == EventKind::ArrayTableOpen {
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
            self.pairs(node, block)?;
        }
        Some(root)
    }

    fn key(&mut self) -> Option<Vec<Step>> {
        let start = self.events.peek()?.span().start();
        let mut path = Vec::new();
        while let Some(event) = self.next_if(EventKind::SimpleKey) {
            let mut name = String::new();
            self.source.get(event)?.decode_key(&mut name, &mut ());
            path.push((name, start..event.span().end()));
        }
        Some(path).filter(|path| path.len() <= DEPTH as usize)
    }

    fn pairs(&mut self, parent: &mut Node, block: usize) -> Option<()> {
        while self.events.peek().is_some_and(|event| event.kind() == EventKind::SimpleKey) {
            let mut path = self.key()?;
            self.next_if(EventKind::KeyValSep)?;
            let value = self.value()?;
            let (name, key) = path.pop()?;
            let part = self.item(block, key.start..value.inline.as_ref()?.end);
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

    fn item(&mut self, block: usize, range: Range<usize>) -> Part {
        let comma = self.next_if(EventKind::ValueSep).map(|comma| comma.span().start());
        let items = &mut self.blocks[block].items;
        items.push(Item { range, comma });
        Part::Item { block, position: items.len() - 1 }
    }

    fn value(&mut self) -> Option<Node> {
        let first = self.events.next()?;
        if first.kind() == EventKind::Scalar {
            let data = Data::Scalar(self.scalar(first)?);
            return Some(Node { data, parts: Vec::new(), inline: Some(range(first)) });
        }
        let block = self.open(range(first));
        let mut node = table(Home::Block(block));
        if first.kind() == EventKind::InlineTableOpen {
            self.pairs(&mut node, block)?;
        } else {
            let mut elements = Vec::new();
            while self.events.peek()?.kind() != EventKind::ArrayClose {
                let mut element = self.value()?;
                element.parts = vec![self.item(block, element.inline.clone()?)];
                elements.push(element);
            }
            elements.shrink_to_fit();
            node.data = Data::Array(elements, block);
        }
        let close = range(self.events.next()?);
        self.blocks[block].close = Some(close.start);
        node.inline = Some(first.span().start()..close.end);
        Some(node)
    }

    fn scalar(&self, event: Event) -> Option<Literal> {
        let mut text = String::new();
        Some(match self.source.get(event)?.decode_scalar(&mut text, &mut ()) {
            ScalarKind::String | ScalarKind::DateTime => Literal::Text(text),
            ScalarKind::Boolean(truth) => Literal::Bool(truth),
            ScalarKind::Float => Literal::Number(text),
            ScalarKind::Integer(radix) => Literal::integer(&text, radix.value()),
        })
    }
}
