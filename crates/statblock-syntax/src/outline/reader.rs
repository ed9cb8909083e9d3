//! From tokens to an [`Outline`]. The parser of `toml_parser` lets an unclosed bracket swallow the
//! rest of the file, so only its lexer is used here.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;
use std::num::NonZeroU32;

use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind as Kind};

use super::{Address, Item, Link, Outline, Role, grammar, is_header, quotes};
use crate::limits::VALUE_NESTING;

/// The longest path that is read. The compiler's own limit is lower, and is the one that users meet.
const DEEPEST: usize = 2 * VALUE_NESTING.max;

pub fn read(text: &str) -> Outline<'_> {
    let is_kept = |token: &Token| !matches!(token.kind(), Kind::Whitespace | Kind::Comment);
    let mut reader = Reader {
        outline: Outline { text, items: Vec::new(), links: Vec::new(), is_cut: false },
        tokens: Source::new(text).lex().filter(is_kept).collect(),
        next: 0,
        end: 0,
        named: HashMap::new(),
        last_sections: HashMap::new(),
        is_sound: OnceCell::new(),
    };
    reader.document();
    reader.outline
}

struct Reader<'t> {
    outline: Outline<'t>,
    tokens: Vec<Token>,
    next: usize,
    /// Where the last token ended that was no line end.
    end: usize,
    /// The address under each key of each table.
    named: HashMap<(Address, Cow<'t, str>), Address>,
    /// For each array that `[[headers]]` write, the position and the address of its last element.
    last_sections: HashMap<Address, (u32, Address)>,
    is_sound: OnceCell<bool>,
}

/// An address, and the length of the path to it.
#[derive(Clone, Copy)]
struct Level {
    address: Address,
    depth: usize,
}

const TOP: Level = Level { address: Address::TOP, depth: 0 };

fn is_word(kind: Kind) -> bool {
    kind == Kind::Atom || kind.encoding().is_some()
}

fn starts_value(kind: Kind) -> bool {
    is_word(kind) || matches!(kind, Kind::Dot | Kind::LeftSquareBracket | Kind::LeftCurlyBracket)
}

impl Reader<'_> {
    fn peek(&self, ahead: usize) -> Kind {
        self.tokens.get(self.next + ahead).map_or(Kind::Eof, Token::kind)
    }

    fn start(&self) -> usize {
        self.tokens.get(self.next).map_or(self.outline.text.len(), |token| token.span().start())
    }

    fn bump(&mut self) {
        if !matches!(self.peek(0), Kind::Newline | Kind::Eof) {
            self.end = self.tokens[self.next].span().end();
        }
        self.next += 1;
    }

    fn eat(&mut self, kind: Kind) -> bool {
        (self.peek(0) == kind).then(|| self.bump()).is_some()
    }

    /// A guess at what was meant must not change the reading of a text that is TOML.
    fn is_sound(&self) -> bool {
        *self.is_sound.get_or_init(|| grammar::first_fault(self.outline.text).is_none())
    }

    fn starts_line(&self) -> bool {
        self.next.checked_sub(1).is_none_or(|last| self.tokens[last].kind() == Kind::Newline)
    }

    fn at_bracket_on_new_line(&self) -> bool {
        self.peek(0) == Kind::LeftSquareBracket && self.starts_line()
    }

    /// Whether a header comes next, which ends an array that was left open.
    fn at_header(&self) -> bool {
        self.at_bracket_on_new_line() && {
            let text = self.outline.text;
            let line_start = text[..self.start()].trim_end_matches([' ', '\t']).len();
            text[line_start..].lines().next().is_some_and(is_header) && !self.is_sound()
        }
    }

    /// Starts an item at the next token, and gives its position.
    fn open(&mut self, role: Role, address: Address) -> usize {
        let start = self.start() as u32;
        self.outline.items.push(Item {
            role,
            address,
            start,
            end: start,
            inside: 0,
            comma: None,
            encoding: None,
            lacks_closing_quote: false,
        });
        self.outline.items.len() - 1
    }

    fn close(&mut self, position: usize, address: Address) {
        let inside = (self.outline.items.len() - position - 1) as u32;
        let item = &mut self.outline.items[position];
        (item.end, item.inside, item.address) = (item.start.max(self.end as u32), inside, address);
    }

    fn link(&mut self, holder: Level, link: Link) -> Level {
        self.outline.links.push((holder.address, link));
        Level { address: Address(self.outline.links.len() as u32), depth: holder.depth + 1 }
    }

    fn has_room(&mut self, level: Level) -> bool {
        self.outline.is_cut |= level.depth >= DEEPEST;
        level.depth < DEEPEST
    }

    fn document(&mut self) {
        self.pairs(TOP);
        while self.peek(0) != Kind::Eof {
            let section = self.open(Role::Section, Address::TOP);
            let table = self.header();
            self.pairs(table);
            self.close(section, table.address);
        }
    }

    /// Reads up to the next header.
    fn pairs(&mut self, table: Level) {
        while self.peek(0) != Kind::Eof && !self.at_bracket_on_new_line() {
            if is_word(self.peek(0)) { self.pair(table, false) } else { self.bump() }
        }
    }

    fn header(&mut self) -> Level {
        let is_array = self.peek(1) == Kind::LeftSquareBracket;
        let header =
            self.open(if is_array { Role::ArrayHeader } else { Role::Header }, TOP.address);
        let brackets = 1 + usize::from(is_array);
        (0..brackets).for_each(|_| self.bump());
        let (mut level, mut is_last) = (TOP, false);
        while !is_last && is_word(self.peek(0)) && self.has_room(level) {
            level = self.key(Role::HeaderKey, level);
            is_last = !self.eat(Kind::Dot);
            let last_section = self.last_sections.get(&level.address).copied();
            if is_last && is_array {
                let position = last_section.map_or(0, |(position, _)| position + 1);
                let element = self.link(level, Link::Index(position));
                self.last_sections.insert(level.address, (position, element.address));
                level = element;
            } else if let Some((_, address)) = last_section {
                level = Level { address, depth: level.depth + 1 };
            }
        }
        (0..brackets).for_each(|_| _ = self.eat(Kind::RightSquareBracket));
        self.close(header, level.address);
        level
    }

    fn word(&mut self, role: Role, address: Address) -> usize {
        let (word, encoding) = (self.open(role, address), self.peek(0).encoding());
        self.bump();
        // The lexer cuts `1.5` at its dot, and a date at its space.
        let is_bare_scalar = role == Role::Scalar && encoding.is_none();
        while is_bare_scalar && matches!(self.peek(0), Kind::Dot | Kind::Atom) {
            self.bump();
        }
        self.close(word, address);
        let item = &mut self.outline.items[word];
        let (opening, rest) = self.outline.text[item.range()].split_at(quotes(encoding).len());
        (item.encoding, item.lacks_closing_quote) = (encoding, !rest.ends_with(opening));
        word
    }

    fn key(&mut self, role: Role, table: Level) -> Level {
        let key = self.word(role, table.address);
        let name = self.outline.items[key].name(self.outline.text);
        let unused = Address(self.outline.links.len() as u32 + 1);
        let address = *self.named.entry((table.address, name)).or_insert(unused);
        if address == unused {
            self.link(table, Link::Key(key as u32));
        }
        self.outline.items[key].address = address;
        Level { address, depth: table.depth + 1 }
    }

    fn pair(&mut self, table: Level, is_inline: bool) {
        let pair = self.open(Role::Pair, table.address);
        // The parser of `toml` lets an inline table break its line beside an `=`.
        let skip_line_ends = |reader: &mut Self| {
            while is_inline && reader.peek(0) == Kind::Newline && reader.is_sound() {
                reader.bump();
            }
        };
        let mut level = self.key(Role::Key, table);
        while self.has_room(level) && self.eat(Kind::Dot) && is_word(self.peek(0)) {
            level = self.key(Role::Key, level);
        }
        skip_line_ends(self);
        if self.eat(Kind::Equals) {
            skip_line_ends(self);
            self.value(level);
        }
        self.close(pair, level.address);
    }

    fn value(&mut self, level: Level) {
        match self.peek(0) {
            _ if !self.has_room(level) => self.bump(),
            Kind::LeftSquareBracket => self.array(level),
            Kind::LeftCurlyBracket => self.table(level),
            kind if starts_value(kind) => _ = self.word(Role::Scalar, level.address),
            _ => {
                let missing = self.open(Role::Scalar, level.address);
                let rest = &self.outline.text[self.end..];
                self.end += rest.len() - rest.trim_start_matches([' ', '\t']).len();
                self.outline.items[missing].start = self.end as u32;
                self.close(missing, level.address);
            }
        }
    }

    /// Passes a comma, which belongs to the item at `before`.
    fn comma(&mut self, before: Option<usize>) {
        let comma = NonZeroU32::new(self.start() as u32);
        if let Some(item) = before.and_then(|before| self.outline.items.get_mut(before)) {
            item.comma = comma;
        }
        self.bump();
    }

    fn array(&mut self, level: Level) {
        let (array, mut count, mut last) = (self.open(Role::Array, level.address), 0, None);
        self.bump();
        while !(self.eat(Kind::RightSquareBracket) || self.at_header()) {
            match self.peek(0) {
                Kind::Eof => break,
                kind if is_word(kind) && self.peek(1) == Kind::Equals => break,
                kind if starts_value(kind) => {
                    let element = self.link(level, Link::Index(count));
                    (count, last) = (count + 1, Some(self.outline.items.len()));
                    self.value(element);
                }
                Kind::Comma => self.comma(last.take()),
                _ => self.bump(),
            }
        }
        self.close(array, level.address);
    }

    fn table(&mut self, level: Level) {
        let table = self.open(Role::Table, level.address);
        self.bump();
        // The pair that no comma has followed yet. A key on a new line after one is no longer inside.
        let mut last = None;
        while !self.eat(Kind::RightCurlyBracket) {
            match self.peek(0) {
                Kind::Eof
                | Kind::LeftCurlyBracket
                | Kind::LeftSquareBracket
                | Kind::RightSquareBracket => break,
                kind if is_word(kind) && self.starts_line() && last.is_some() => break,
                kind if is_word(kind) => {
                    last = Some(self.outline.items.len());
                    self.pair(level, true);
                }
                Kind::Comma => self.comma(last.take()),
                _ => self.bump(),
            }
        }
        self.close(table, level.address);
    }
}
