//! What each piece of a pack's text means, for editors and for renaming.
//!
//! A name is identified by the place where it is declared, which holds across the analyses of a
//! base and of its overlays.

mod keys;
mod symbol;

use std::collections::HashMap;

pub use symbol::Symbol;

use crate::model::{Model, Type, Value};
use crate::source::{FileId, Span};

/// A name in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    /// The name, without any quotes.
    pub span: Span,
    /// The `span` of its declaration, which is itself if it is that.
    pub declared: Span,
}

/// A value, type, pattern or expression in the text.
#[derive(Clone, Debug)]
pub struct Phrase {
    /// Where it is.
    pub span: Span,
    /// Which of those it is.
    pub kind: PhraseKind,
    /// The type that it is, has or fits.
    pub ty: Type,
}

/// What a [`Phrase`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PhraseKind {
    /// A TOML value of an entry, a default or a constant.
    Value,
    /// An edit or a formula, with what it comes to. One that several entries inherit has several.
    Result(Value),
    /// A type.
    Type,
    /// A pattern, or a part of one.
    Pattern,
    /// An expression, or a part of one.
    Expression,
}

/// A name in an expression that means nothing, and what could stand in its place.
#[derive(Clone, Debug)]
pub struct Gap {
    /// The name.
    pub span: Span,
    /// The type that its place wants, if it says.
    pub wanted: Option<Type>,
    /// The parameters and bindings that can be named there.
    pub locals: Vec<(String, Type)>,
}

/// What the resolver notes as it goes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meanings {
    uses: Vec<Occurrence>,
    shorthands: Vec<Occurrence>,
    pub phrases: Vec<Phrase>,
    pub gaps: Vec<Gap>,
    /// Each `text` that has been read, and where.
    pub texts: Vec<(std::sync::Arc<str>, Span)>,
}

impl Meanings {
    /// Notes that the name at `span` is the one that is `declared` elsewhere.
    pub fn name(&mut self, span: Span, declared: Span) {
        self.uses.push(Occurrence { span, declared });
    }

    /// Notes that the name which a pattern binds at `span` also names the field that is `declared`.
    pub fn shorthand(&mut self, span: Span, declared: Span) {
        self.shorthands.push(Occurrence { span, declared });
    }

    /// Takes over what was found by running formulas, whose values were read before.
    pub fn absorb_results(&mut self, other: Self) {
        self.uses.extend(other.uses);
        self.shorthands.extend(other.shorthands);
        self.texts.extend(other.texts);
        self.phrases.extend(
            other.phrases.into_iter().filter(|phrase| !matches!(phrase.kind, PhraseKind::Value)),
        );
    }

    /// Drops what was noted at places whose text is not what was read, as in a family's templates.
    pub fn forget(&mut self, is_unwritten: impl Fn(Span) -> bool) {
        self.uses.retain(|name| !is_unwritten(name.span));
        self.shorthands.retain(|name| !is_unwritten(name.span));
        self.phrases.retain(|phrase| !is_unwritten(phrase.span));
        self.gaps.retain(|gap| !is_unwritten(gap.span));
    }

    pub fn phrase(&mut self, span: Span, kind: PhraseKind, ty: &Type) {
        self.phrases.push(Phrase { span, kind, ty: ty.clone() });
    }
}

/// From each place in the text to what it declares, uses or is.
///
/// ```
/// # use statblock_core::{Analysis, index::Symbol, load::Input, source::FileId};
/// let toml = "pack = { name = 'game', format = 1 }
///             table.monster.fields.fears = 'option<monster>'
///             monster = { cat = {}, rat = { fears = 'cat' }, bat = { fears = 'owl' } }";
/// let analysis = Analysis::new(Input::in_memory(&[("pack.toml", toml)]));
/// assert!(analysis.has_errors());
///
/// let index = analysis.index();
/// let cat = index.at(FileId(0), toml.find("cat'").unwrap()).unwrap();
/// assert!(matches!(index.symbol(cat.declared), Some(Symbol::Entry(..))));
/// assert_eq!(index.occurrences_of(cat.declared).count(), 2);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Index {
    occurrences: Vec<Occurrence>,
    shorthands: Vec<Occurrence>,
    symbols: HashMap<Span, Symbol>,
    phrases: Vec<Phrase>,
    gaps: Vec<Gap>,
}

impl Index {
    pub(crate) fn new(model: &Model, meanings: Meanings) -> Self {
        let Meanings { uses, shorthands, mut phrases, gaps, .. } = meanings;
        let bare = |span| model.sources.unquoted(span);
        let symbols: HashMap<Span, Symbol> =
            symbol::all(model).into_iter().map(|(span, symbol)| (bare(span), symbol)).collect();
        let unquoted =
            |name: Occurrence| Occurrence { span: bare(name.span), declared: bare(name.declared) };
        let mut shorthands: Vec<Occurrence> = shorthands.into_iter().map(unquoted).collect();
        shorthands.sort_unstable();
        shorthands.dedup();
        let uses = uses.into_iter().map(unquoted);
        let mut occurrences: Vec<Occurrence> =
            uses.filter(|name| shorthands.binary_search(name).is_err()).collect();
        // Some declarations have no symbol, and are known only by their uses.
        let declared = occurrences
            .iter()
            .map(|name| name.declared)
            .filter(|place| !symbols.contains_key(place));
        let declared: Vec<Span> = declared.chain(symbols.keys().copied()).collect();
        occurrences.extend(declared.into_iter().map(|span| Occurrence { span, declared: span }));
        keys::add_repeated(&model.sources, &mut occurrences);
        occurrences.sort_unstable();
        occurrences.dedup_by_key(|name| name.span);
        phrases.sort_by_key(|phrase| phrase.span);
        Self { occurrences, shorthands, symbols, phrases, gaps }
    }

    /// The names in a file, in order.
    pub fn occurrences(&self, file: FileId) -> &[Occurrence] {
        in_file(&self.occurrences, file, |name| name.span)
    }

    /// The name that has or ends at a byte.
    pub fn at(&self, file: FileId, offset: usize) -> Option<&Occurrence> {
        let names = self.occurrences(file);
        let before = &names[..names.partition_point(|name| name.span.start as usize <= offset)];
        before.last().filter(|name| offset <= name.span.end as usize)
    }

    /// A declaration and its uses, in order.
    pub fn occurrences_of(&self, declared: Span) -> impl Iterator<Item = &Occurrence> {
        self.occurrences.iter().filter(move |name| name.declared == declared)
    }

    /// The uses of fields that stand alone in a pattern, as `range` does in `bolt { range, .. }`, in
    /// order. Among the [`occurrences`](Self::occurrences), each is the name that it binds.
    pub fn shorthands(&self) -> &[Occurrence] {
        &self.shorthands
    }

    /// What is declared at a place. There is nothing for what a patch removes, for a row's `id`, or
    /// for a name that a formula binds.
    pub fn symbol(&self, declared: Span) -> Option<Symbol> {
        self.symbols.get(&declared).copied()
    }

    /// What a name means. Unlike [`symbol`](Self::symbol), it tells the entries of a family apart.
    pub fn meaning(&self, model: &Model, name: &Occurrence) -> Option<Symbol> {
        let symbol = self.symbol(name.declared)?;
        let Symbol::Family(id) = symbol else { return Some(symbol) };
        let (table, key) = (model[id].table, crate::name::canonical(model.sources.text(name.span)));
        let is_made = |at: &usize| model[table].entries[*at].family.is_some();
        let entry =
            model[table].index.get(&key).filter(|at| name.span != name.declared && is_made(at));
        Some(entry.map_or(symbol, |at| Symbol::Entry(table, at)))
    }

    /// Every declaration, in order.
    pub fn declarations(&self) -> impl Iterator<Item = (Span, Symbol)> {
        let declared = self.occurrences.iter().filter(|name| name.span == name.declared);
        declared.filter_map(|name| Some((name.span, self.symbol(name.span)?)))
    }

    /// The values, types, patterns and expressions in a file, in order of their starts.
    pub fn phrases(&self, file: FileId) -> &[Phrase] {
        in_file(&self.phrases, file, |phrase| phrase.span)
    }

    /// The names in expressions that mean nothing.
    pub fn gaps(&self) -> &[Gap] {
        &self.gaps
    }
}

fn in_file<T>(sorted: &[T], file: FileId, span: fn(&T) -> Span) -> &[T] {
    let start = sorted.partition_point(|item| span(item).file < file);
    &sorted[start..sorted.partition_point(|item| span(item).file <= file)]
}
