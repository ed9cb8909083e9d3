//! Rules.

use super::Query;
use super::{About, Bounds, Expr, Extent, TableId, Type, Value};
use crate::source::Span;

/// A position among the `locals` of a rule, check or query.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub usize);

/// A parameter or binding. Each is bound in one place, but two may have the same key.
#[derive(Clone, Debug)]
pub struct Local {
    /// The canonical name.
    pub key: String,
    /// Its type.
    pub ty: Type,
    /// Its possible values, filled in by the prover.
    pub extent: Extent,
    /// Where it is bound.
    pub span: Span,
}

/// A parameter of a rule.
#[derive(Clone, Debug)]
pub struct Param {
    /// Its name and type. The parameters are the first locals.
    pub local: LocalId,
    /// Its description.
    pub about: About,
    /// Its limits. A parameter that is itself a number is clamped to them on entry;
    /// any other bound is kept by the expressions that read it.
    pub bounds: Bounds,
    /// The argument that tools take unless told otherwise. Its names are the earlier parameters.
    pub usual: Option<Query>,
}

/// Who gets to see a rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    /// Game code, and readers of the site, `show` and `diff`.
    #[default]
    Public,
    /// Game code alone. To readers it is a helper, and no source of anything.
    Hidden,
    /// Other rules alone.
    Private,
}

/// Rounds that come after the `let`s and before the body.
#[derive(Clone, Debug)]
pub struct Repeat {
    /// The most rounds, evaluated once.
    pub at_most: Expr,
    /// What ends them sooner. It is tested before each round.
    pub until: Option<Expr>,
    /// Assignments to `let`s, made in order.
    pub steps: Vec<Binding>,
}

/// A `let`.
#[derive(Clone, Debug)]
pub struct Binding {
    /// The name.
    pub local: LocalId,
    /// The value.
    pub value: Expr,
    /// The limits that aliases give the name.
    pub bounds: Bounds,
}

/// A rule.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The canonical name.
    pub key: String,
    /// Where it is declared.
    pub span: Span,
    /// Its description.
    pub about: About,
    /// Every name that it binds.
    pub locals: Vec<Local>,
    /// Its parameters.
    pub params: Vec<Param>,
    /// The type of its result.
    pub returns: Type,
    /// The limits that aliases give its result.
    pub bounds: Bounds,
    /// The most elements that its list may have, if it returns one and says so.
    pub max_len: Option<usize>,
    /// Its possible results, filled in by the prover. A list is always inline.
    pub result: Extent,
    /// Whether it takes a roller: it has a `one_of`, a row with a `chance`, or a random expression.
    pub random: bool,
    /// Whether it is a `const fn`: it is not random, and needs no `libm`.
    pub is_const: bool,
    /// Who gets to see it.
    pub visibility: Visibility,
    /// The field of a table that it is a part of, unless it stands under `[rule]`.
    pub owner: Option<super::Owner>,
    /// Its `let`s, evaluated once and in order.
    pub lets: Vec<Binding>,
    /// Its rounds.
    pub repeat: Option<Repeat>,
    /// How many different rows its `one_of` draws. Each `then` has the type of the list's elements.
    pub pick: Option<Expr>,
    /// What the weights of its `one_of` are multiplied by, so that all are whole.
    pub weight_scale: u64,
    /// Its body.
    pub body: Body,
}

/// How a rule finds its result. Outside `AllOf`, every `then` has the rule's type.
#[derive(Clone, Debug)]
pub enum Body {
    /// One result.
    Value(Expr),
    /// The first row that fits the subject.
    Match(Expr, Vec<MatchRow>),
    /// The first row that applies, or else `none`.
    First(Vec<Row>),
    /// A row drawn by weight, or `none` if the weights sum to 0. Their sum is proved to fit `i64`.
    OneOf(Vec<Row>),
    /// A row drawn by its `chance`, a literal or constant; the last may have none and take the
    /// rest. The numbers are the rows' shares of the least common denominator, which is their sum.
    OneOfChances(Vec<Row>, Vec<u64>),
    /// A list of what every row that applies gives. A `then` has the type of the elements, or is
    /// a list or set of them, or an option of any of those.
    AllOf(Vec<Row>),
}

/// What rows of every kind have.
#[derive(Clone, Debug)]
pub struct RowHead {
    /// The name by which an overlay finds it.
    pub id: Option<String>,
    /// Its description.
    pub about: About,
    /// The whole row, or its header.
    pub span: Span,
}

/// A row of a `match`.
#[derive(Clone, Debug)]
pub struct MatchRow {
    /// Its name, description and place.
    pub head: RowHead,
    /// The subjects that it fits.
    pub on: Pattern,
    /// Where the pattern is written.
    pub on_span: Span,
    /// A further condition, evaluated at most once for each value of the subject.
    pub when: Option<Expr>,
    /// What it does.
    pub outcome: Outcome,
}

/// What a row of a `match` does.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// Gives a result.
    Then(Expr),
    /// Evaluates the subject again, up to this many times in one call. After that the row is
    /// passed over without evaluating its `when`.
    Reroll(u32),
}

/// A row of `first`, `one_of` or `all_of`. Its parts are evaluated in the order of these fields.
#[derive(Clone, Debug)]
pub struct Row {
    /// Its name, description and place.
    pub head: RowHead,
    /// What it stands once for each of. In `one_of` this is not random.
    pub from: Option<Each>,
    /// Its condition.
    pub when: Option<Expr>,
    /// Its chance.
    pub chance: Option<Expr>,
    /// Its weight, an integer of any type or a rational, never negative; 1 if absent.
    pub weight: Option<Expr>,
    /// How often `then` is evaluated, an integer of any type; never if below 1, once if absent.
    pub times: Option<Expr>,
    /// Its result.
    pub then: Expr,
}

/// A `from`.
#[derive(Clone, Debug)]
pub struct Each {
    /// The elements.
    pub source: Source,
    /// The name `it`.
    pub local: LocalId,
}

/// The elements of a `from`.
#[derive(Clone, Debug)]
pub enum Source {
    /// The entries of a table.
    Table(TableId),
    /// The elements of a list or set, or of an option of one; or the content of another option.
    Value(Expr),
}

/// A pattern. On an option it is `Any`, `None`, `Some` or an `Or` of those.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// `_`.
    Any,
    /// Anything, given a name. Every side of an `Or` binds the same locals.
    Bind(LocalId),
    /// One `bool`, `char`, `str` or entry.
    Value(Value),
    /// Integers between two ends, both included. The ends are as written: they may be open, or
    /// lie outside the subject's extent and type.
    Range(Option<i128>, Option<i128>),
    /// An enum value, by position, with a pattern for the payload if it has one.
    Variant(usize, Option<Box<Pattern>>),
    /// An absent option.
    None,
    /// A present option.
    Some(Box<Pattern>),
    /// A pattern for each part of a tuple, or for each field of a struct.
    Tuple(Vec<Pattern>),
    /// Any of several.
    Or(Vec<Pattern>),
}

impl Pattern {
    /// The patterns directly inside it.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Tuple(parts) | Self::Or(parts) => parts,
            Self::Some(inner) | Self::Variant(_, Some(inner)) => std::slice::from_ref(inner),
            Self::Any
            | Self::Bind(_)
            | Self::Value(_)
            | Self::Range(..)
            | Self::Variant(_, None)
            | Self::None => &[],
        }
    }

    /// Whether it, or a pattern at any depth inside it, passes `test`.
    pub fn contains(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.contains(test))
    }

    /// Whether it names an entry, at any depth.
    pub fn names_entry(&self) -> bool {
        self.contains(&|part| matches!(part, Self::Value(Value::Entry(_))))
    }

    /// The names that it binds, in one order whichever side of an `Or` fits.
    pub fn bound(&self) -> Vec<LocalId> {
        match self {
            Self::Bind(local) => vec![*local],
            Self::Or(sides) => sides.first().map(Self::bound).unwrap_or_default(),
            _ => self.parts().iter().flat_map(Self::bound).collect(),
        }
    }

    /// Whether it fits every value, whatever their type.
    pub fn takes_all(&self) -> bool {
        match self {
            Self::Any | Self::Bind(_) => true,
            Self::Tuple(parts) => parts.iter().all(Self::takes_all),
            Self::Or(sides) => sides.iter().any(Self::takes_all),
            _ => false,
        }
    }
}

impl Each {
    /// The expression that gives the elements, unless they are a table's.
    pub fn expr(&self) -> Option<&Expr> {
        match &self.source {
            Source::Table(_) => None,
            Source::Value(expr) => Some(expr),
        }
    }
}

impl Body {
    /// The rows, unless this is a `value` or a `match`.
    pub fn rows(&self) -> &[Row] {
        match self {
            Self::Value(_) | Self::Match(..) => &[],
            Self::First(rows)
            | Self::OneOf(rows)
            | Self::OneOfChances(rows, _)
            | Self::AllOf(rows) => rows,
        }
    }

    /// Whether choosing among its rows takes a draw.
    pub fn draws_rows(&self) -> bool {
        matches!(self, Self::OneOf(_) | Self::OneOfChances(..))
            || self.rows().iter().any(|row| row.chance.is_some())
    }
}

impl Rule {
    /// The capacity of the list that it returns, if it returns one. It is rounded up so that it
    /// seldom changes as rows and entries come and go.
    pub fn capacity(&self) -> Option<usize> {
        let longest = self.max_len.unwrap_or(self.result.length().max as usize);
        let step = longest.next_power_of_two().clamp(4, 512);
        let is_list = matches!(self.returns.required(), Type::List(_));
        is_list.then(|| longest.max(1).next_multiple_of(step))
    }

    /// Whether its `repeat` assigns to a local.
    pub fn assigns(&self, local: LocalId) -> bool {
        self.repeat.iter().flat_map(|repeat| &repeat.steps).any(|step| step.local == local)
    }

    /// The weight of a row, as a whole number, given the value of its `weight`.
    pub fn scaled_weight(&self, weight: &Value) -> u64 {
        match weight {
            Value::Rational(exact) => {
                exact.numerator() as u64 * (self.weight_scale / exact.denominator() as u64)
            }
            _ => weight.as_int().map_or(0, |int| int as u64 * self.weight_scale),
        }
    }

    /// The same expressions as [`exprs`](Self::exprs), to change.
    pub(crate) fn exprs_mut(&mut self) -> Vec<&mut Expr> {
        let mut exprs: Vec<&mut Expr> =
            self.lets.iter_mut().map(|binding| &mut binding.value).collect();
        if let Some(Repeat { at_most, until, steps }) = &mut self.repeat {
            exprs.extend(
                [at_most]
                    .into_iter()
                    .chain(until)
                    .chain(steps.iter_mut().map(|step| &mut step.value)),
            );
        }
        exprs.extend(&mut self.pick);
        match &mut self.body {
            Body::Value(value) => exprs.push(value),
            Body::Match(subject, rows) => {
                exprs.push(subject);
                for MatchRow { when, outcome, .. } in rows {
                    exprs.extend(when);
                    exprs.extend(if let Outcome::Then(then) = outcome { Some(then) } else { None });
                }
            }
            Body::First(rows)
            | Body::OneOf(rows)
            | Body::OneOfChances(rows, _)
            | Body::AllOf(rows) => {
                for Row { head: _, from, when, chance, weight, times, then } in rows {
                    if let Some(Each { source: Source::Value(source), .. }) = from {
                        exprs.push(source);
                    }
                    exprs.extend([when, chance, weight, times].into_iter().flatten().chain([then]));
                }
            }
        }
        exprs
    }

    /// Its outermost expressions, in order.
    pub fn exprs(&self) -> Vec<&Expr> {
        let mut exprs: Vec<&Expr> = self.lets.iter().map(|binding| &binding.value).collect();
        if let Some(Repeat { at_most, until, steps }) = &self.repeat {
            exprs.extend(
                [at_most].into_iter().chain(until).chain(steps.iter().map(|step| &step.value)),
            );
        }
        exprs.extend(&self.pick);
        if let Body::Value(expr) | Body::Match(expr, _) = &self.body {
            exprs.push(expr);
        }
        if let Body::Match(_, rows) = &self.body {
            for row in rows {
                exprs.extend(&row.when);
                if let Outcome::Then(then) = &row.outcome {
                    exprs.push(then);
                }
            }
        }
        for row in self.body.rows() {
            exprs.extend(row.from.as_ref().and_then(Each::expr));
            exprs.extend([&row.when, &row.chance, &row.weight, &row.times].into_iter().flatten());
            exprs.push(&row.then);
        }
        exprs
    }
}
