//! Rules and checks in the language's own syntax, with links on the names.

use std::collections::HashMap;

use maud::{Markup, html};
use statblock_core::model::{
    About, Body, Check, Claim, Each, Expr, ExprKind, Local, OddsBound, Outcome, Pattern, RowHead,
    Rule, Source, Type, Value,
};
use statblock_core::name::is_key_char;

use super::address::Address;
use super::frame::Page;
use super::phrase::Phrase;
use super::prose;
use super::wiki::{Section, Wiki};
use crate::spell::Speller;
use crate::survey::{walk_pattern, walk_value};

/// The keys of rows, in the order of their columns.
const COLUMNS: [&str; 8] = ["on", "from", "when", "chance", "weight", "times", "reroll", "then"];

type Cell = (&'static str, Phrase);

/// The text of a rule or check.
#[derive(Default)]
pub struct Listing<'a> {
    /// The lines before any rows.
    preamble: Vec<Cell>,
    rows: Vec<(&'a RowHead, Vec<Cell>)>,
}

/// A rule's name, parameters and result, like `treasure(depth: u8) → item`.
pub fn signature(wiki: &Wiki, rule: &Rule) -> Phrase {
    let params = rule.locals[..rule.params.len()].iter();
    let params = params.map(|it| Phrase::plain(&it.key).then(": ").and(wiki.type_phrase(&it.ty)));
    let call = Phrase::plain(&rule.key).and(Phrase::joined(params, ", ").between("(", ")"));
    call.then(" → ").and(wiki.type_phrase(&rule.returns))
}

impl<'a> Listing<'a> {
    pub fn of_rule(wiki: &Wiki, rule: &'a Rule) -> Self {
        let speller = Speller::new(wiki.pack, &rule.locals);
        let names = || Names::new(wiki, &rule.locals);
        let mut listing = Self::default();
        for binding in &rule.lets {
            let text = names().of([&binding.value]).link(&speller.binding(binding));
            listing.preamble.push(("let", text));
        }
        match &rule.body {
            Body::Value(value) => {
                listing.preamble.push(("value", names().of([value]).link(&speller.expr(value))));
            }
            Body::Match(subject, rows) => {
                let text = names().of([subject]).link(&speller.unguided(subject));
                listing.preamble.push(("match", text));
                for row in rows {
                    let then =
                        if let Outcome::Then(then) = &row.outcome { Some(then) } else { None };
                    let names = names().of(row.when.iter().chain(then)).on(&row.on, &subject.ty);
                    listing
                        .rows
                        .push((&row.head, names.link_all(speller.match_cells(row, &subject.ty))));
                }
            }
            body => {
                for row in body.rows() {
                    let parts = [&row.when, &row.chance, &row.weight, &row.times];
                    let names = names().of(parts.into_iter().flatten().chain([&row.then]));
                    let mut cells = names.through(row.from.as_ref()).link_all(speller.cells(row));
                    match body {
                        Body::OneOf(_) if row.weight.is_none() => {
                            cells.push(("weight", Phrase::plain("1")));
                        }
                        Body::OneOfChances(..) if row.chance.is_none() => {
                            cells.push(("chance", Phrase::plain("the rest")));
                        }
                        _ => {}
                    }
                    listing.rows.push((&row.head, cells));
                }
            }
        }
        listing
    }

    pub fn of_check(wiki: &Wiki, check: &Check) -> Self {
        let speller = Speller::new(wiki.pack, &check.locals);
        let mut cells: Vec<_> = check.from.iter().map(|it| ("from", speller.each(it))).collect();
        cells.extend(check.when.iter().map(|when| ("when", speller.expr(when))));
        match &check.claim {
            Claim::Require(claim) => cells.push(("require", speller.expr(claim))),
            Claim::Odds(claim, bounds) => {
                cells.push(("odds", speller.expr(claim)));
                cells.extend(bounds.iter().map(|(bound, chance, _)| {
                    let key = match bound {
                        OddsBound::Equals => "equals",
                        OddsBound::AtLeast => "at least",
                        OddsBound::AtMost => "at most",
                    };
                    (key, chance.to_string())
                }));
            }
        }
        let names = Names::new(wiki, &check.locals).of(check.exprs()).through(check.from.as_ref());
        Self { preamble: names.link_all(cells), rows: Vec::new() }
    }

    /// The text alone, with the rows' docs.
    pub fn lines(&self) -> Vec<String> {
        let line = |cells: &[Cell]| {
            let cells = cells.iter().map(|(key, text)| format!("{key} {}", text.text()));
            cells.collect::<Vec<_>>().join(", ")
        };
        let rows = self.rows.iter().flat_map(|(head, cells)| {
            [line(cells)].into_iter().chain(prose::lines(&head.about)).chain(head.id.clone())
        });
        self.preamble.chunks(1).map(line).chain(rows).collect()
    }

    pub fn html(&self, page: &Page) -> Markup {
        let is_used = |key: &&str| self.rows.iter().flat_map(|row| &row.1).any(|it| it.0 == *key);
        let columns: Vec<&str> = COLUMNS.into_iter().filter(is_used).collect();
        let has_ids = self.rows.iter().any(|(head, _)| head.id.is_some());
        let has_notes = self.rows.iter().any(|(head, _)| head.about != About::default());
        html! {
            @if !self.preamble.is_empty() {
                .sheet { table.rows { tbody { @for (key, text) in &self.preamble {
                    tr { th.keyword scope="row" { (key) } td { code { (page.show(text)) } } }
                } } } }
            }
            @if !self.rows.is_empty() {
                .sheet { table.rows {
                    thead { tr {
                        @if has_ids { th scope="col" { "id" } }
                        @for key in &columns { th scope="col" { (key) } }
                        @if has_notes { th scope="col" { "notes" } }
                    } }
                    tbody { @for (head, cells) in &self.rows { tr {
                        @if has_ids { td.soft { code { (head.id.as_deref().unwrap_or("")) } } }
                        @for key in &columns { td data-key=(key) {
                            @if let Some((_, text)) = cells.iter().find(|cell| cell.0 == *key) {
                                code { (page.show(text)) }
                            }
                        } }
                        @if has_notes { td { (prose::about(&head.about)) } }
                    } } }
                } }
            }
        }
    }
}

/// The pages of the things that some expressions name. A word with two meanings has none.
struct Names<'a> {
    wiki: &'a Wiki<'a>,
    locals: &'a [Local],
    pages: HashMap<&'a str, Option<Address>>,
}

impl<'a> Names<'a> {
    fn new(wiki: &'a Wiki<'a>, locals: &'a [Local]) -> Self {
        Self { wiki, locals, pages: HashMap::new() }
    }

    fn add(&mut self, word: &'a str, page: Address) {
        let known = self.pages.entry(word).or_insert_with(|| Some(page.clone()));
        known.take_if(|known| *known != page);
    }

    fn add_value(&mut self, value: &Value, ty: &Type) {
        let (wiki, pack) = (self.wiki, self.wiki.pack);
        walk_value(pack, value, ty, &mut |value, ty| match (value, ty) {
            (&Value::Entry(entry), &Type::Entry(table)) => {
                self.add(&pack[table].entries[entry].key, wiki.entry_page(table, entry));
            }
            (&Value::Variant(position, _), &Type::Enum(id)) => {
                let key = &pack[id].variants[position].key;
                self.add(key, wiki.enum_page(id).part(key));
            }
            _ => {}
        });
    }

    fn of<'e>(mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Self {
        let (wiki, pack) = (self.wiki, self.wiki.pack);
        for expr in exprs {
            expr.walk(&mut |expr| match expr.kind {
                ExprKind::Literal(ref value) => self.add_value(value, &expr.ty),
                ExprKind::Variant(at, _) => self.add_value(&Value::Variant(at, None), &expr.ty),
                ExprKind::Call(rule, _) => self.add(&pack[rule].key, wiki.rule_page(rule)),
                ExprKind::Const(id) => {
                    let key = &pack[id].key;
                    self.add(key, wiki.section(Section::Constants).index().part(key));
                }
                ExprKind::Local(local) => drop(self.pages.insert(&self.locals[local.0].key, None)),
                _ => {}
            });
        }
        self
    }

    fn on(mut self, pattern: &Pattern, ty: &Type) -> Self {
        walk_pattern(self.wiki.pack, pattern, ty, &mut |pattern, ty| match pattern {
            Pattern::Value(value) => self.add_value(value, ty),
            Pattern::Variant(at, _) => self.add_value(&Value::Variant(*at, None), ty),
            _ => {}
        });
        self
    }

    fn through(mut self, each: Option<&Each>) -> Self {
        if let Some(&Each { source: Source::Table(table), .. }) = each {
            self.add(&self.wiki.pack[table].key, self.wiki.table_folder(table).index());
        }
        self.of(each.and_then(Each::expr))
    }

    fn link_all(&self, cells: Vec<(&'static str, String)>) -> Vec<Cell> {
        cells.into_iter().map(|(key, text)| (key, self.link(&text))).collect()
    }

    /// `text` with a link on each known word that isn't a field or inside quotes.
    fn link(&self, text: &str) -> Phrase {
        let (mut phrase, mut start) = (Phrase::default(), 0);
        while start < text.len() {
            let end = start + token_length(&text[start..]);
            let token = &text[start..end];
            let is_field = text[..start].ends_with('.') || text[end..].starts_with(" = ");
            phrase = match self.pages.get(token) {
                Some(Some(page)) if !is_field => phrase.and(Phrase::link(token, page.clone())),
                _ => phrase.then(token),
            };
            start = end;
        }
        phrase
    }
}

/// The bytes in the word, quoted text or single character that `text` starts with.
fn token_length(text: &str) -> usize {
    let mut chars = text.char_indices();
    match chars.next() {
        Some((_, '\'')) => {
            while let Some((at, c)) = chars.next() {
                match c {
                    '\\' => drop(chars.next()),
                    '\'' => return at + 1,
                    _ => {}
                }
            }
            text.len()
        }
        Some((_, c)) if !is_key_char(c) => c.len_utf8(),
        _ => text.find(|c| !is_key_char(c)).unwrap_or(text.len()),
    }
}
