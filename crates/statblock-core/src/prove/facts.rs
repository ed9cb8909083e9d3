//! What conditions tell of the names and fields that they compare.

use std::collections::HashMap;

use super::Prover;
use crate::builtin::ranges::{among, exact, real, whole};
use crate::model::{
    Comparison, Exact, Expr, ExprKind, Extent, Interval, LocalId, Logic, Pattern, Rational,
    Rounding, Trust, Type, Value,
};

/// A name, or a field or length reached from one. It has one value wherever it is read.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place(LocalId, Vec<Option<usize>>);

impl Place {
    fn of(expr: &Expr) -> Option<Self> {
        let below = |owner: &Expr, step| {
            let Self(local, steps) = Self::of(owner)?;
            Some(Self(local, [steps, vec![step]].concat()))
        };
        match &expr.kind {
            ExprKind::Local(local) => Some(Self(*local, Vec::new())),
            ExprKind::Field(owner, field) => below(owner, Some(*field)),
            ExprKind::Len(of) => below(of, None),
            ExprKind::Truncate(read, _) | ExprKind::Hold(read, _) => Self::of(read),
            ExprKind::Clamp(read, ..) if read.span == expr.span => Self::of(read),
            _ => None,
        }
    }
}

/// `expr` without the conversions that keep its value.
fn unconverted(expr: &Expr) -> &Expr {
    match (&expr.kind, &expr.ty) {
        (ExprKind::Convert(inner), Type::Int(_) | Type::Rational) => unconverted(inner),
        _ => expr,
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Subject {
    Range(Place),
    NotZero(Place),
    /// The first place less the second.
    Difference(Place, Place),
}

/// What holds at some point of a rule.
#[derive(Default)]
pub struct Facts {
    known: HashMap<Subject, Extent>,
    /// What each change replaced, so that it can be undone.
    log: Vec<(Subject, Option<Extent>)>,
}

impl Facts {
    fn set(&mut self, subject: Subject, extent: Option<Extent>) {
        let before = match extent {
            Some(extent) => self.known.insert(subject.clone(), extent),
            None => self.known.remove(&subject),
        };
        self.log.push((subject, before));
    }

    /// Narrows a number that has just been proved, if it is a place of which more is known.
    pub fn narrow(&self, expr: &mut Expr) {
        if !self.known.is_empty()
            && let Some(known) =
                Place::of(expr).and_then(|place| self.known.get(&Subject::Range(place)))
        {
            expr.extent = known.clone();
        }
    }

    pub fn is_not_zero(&self, expr: &Expr) -> bool {
        Place::of(unconverted(expr))
            .is_some_and(|place| self.known.contains_key(&Subject::NotZero(place)))
    }

    /// What is known of `a - b`. For numbers that aren't whole, it tells only the sign.
    pub fn difference(&self, a: &Expr, b: &Expr) -> Option<Interval> {
        let subject = Subject::Difference(Place::of(unconverted(a))?, Place::of(unconverted(b))?);
        self.known.get(&subject)?.range()
    }

    /// Notes that a local is given a new value.
    pub fn assign(&mut self, local: LocalId, value: &Expr) {
        let is_stale = |subject: &&Subject| match subject {
            Subject::Range(place) | Subject::NotZero(place) => place.0 == local,
            Subject::Difference(a, b) => a.0 == local || b.0 == local,
        };
        let stale: Vec<Subject> = self.known.keys().filter(is_stale).cloned().collect();
        stale.into_iter().for_each(|subject| self.set(subject, None));
        if let Type::Int(_) | Type::Rational = value.ty {
            self.set(Subject::Range(Place(local, Vec::new())), Some(value.extent.clone()));
        }
    }

    /// Notes that a proved condition has come out as `truth`.
    pub fn assume(&mut self, condition: &Expr, truth: bool) {
        match &condition.kind {
            ExprKind::Not(inner) => self.assume(inner, !truth),
            ExprKind::Is(subject, pattern) => self.assume_pattern(subject, pattern, truth),
            ExprKind::Logic(logic, a, b) if (*logic == Logic::And) == truth => {
                self.assume(a, truth);
                self.assume(b, truth);
            }
            ExprKind::Compare(comparison, a, b)
                if matches!(a.ty, Type::Int(_) | Type::Rational | Type::Chance) =>
            {
                let comparison = if truth { *comparison } else { negated(*comparison) };
                self.compare(a, comparison, b);
                self.compare(b, mirrored(comparison), a);
            }
            // NaN fails every comparison but `!=`, so one that fails tells nothing of what may be NaN.
            ExprKind::Compare(comparison, a, b)
                if matches!(a.ty, Type::Float(_)) && (truth || real(a).and(real(b)).is_some()) =>
            {
                let comparison = if truth { *comparison } else { negated(*comparison) };
                self.compare_floats(a, comparison, b);
                self.compare_floats(b, mirrored(comparison), a);
            }
            _ => {}
        }
    }

    fn compare_floats(&mut self, subject: &Expr, comparison: Comparison, bound: &Expr) {
        let Some(place) = Place::of(subject) else { return };
        let mut subject = subject.clone();
        self.narrow(&mut subject);
        let [(min, max), (low, high)] =
            [&subject, bound].map(|side| real(side).unwrap_or((f64::NEG_INFINITY, f64::INFINITY)));
        let (min, max) = match comparison {
            Comparison::Greater | Comparison::GreaterOrEqual => (min.max(low), max),
            Comparison::Less | Comparison::LessOrEqual => (min, max.min(high)),
            Comparison::Equal => (min.max(low), max.min(high)),
            Comparison::NotEqual => return,
        };
        if min <= max {
            self.set(Subject::Range(place), Some(among(&[min, max])));
        }
    }

    fn compare(&mut self, subject: &Expr, comparison: Comparison, bound: &Expr) {
        use Comparison::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        let (mut subject, bound) = (unconverted(subject).clone(), unconverted(bound));
        let Some(place) = Place::of(&subject) else { return };
        self.narrow(&mut subject);
        let limit = exact(bound);
        if comparison == NotEqual && limit == Exact::point(Rational::ZERO) {
            self.set(Subject::NotZero(place.clone()), Some(Extent::Never));
        }
        let are_whole = matches!((&subject.ty, &bound.ty), (Type::Int(_), Type::Int(_)));
        let gap = i128::from(are_whole && matches!(comparison, Greater | Less));
        let difference = match comparison {
            Greater | GreaterOrEqual => Some(Interval::new(gap, i128::MAX)),
            Less | LessOrEqual => Some(Interval::new(i128::MIN, -gap)),
            Equal | NotEqual => None,
        };
        if let (Some(other), Some(range)) = (Place::of(bound), difference) {
            self.set(
                Subject::Difference(place.clone(), other),
                Some(Extent::Number(range, Trust::Proved)),
            );
        }
        let extent = match subject.ty {
            Type::Int(_) => {
                // The integers next to each end of the bound, below it and above.
                let around = |end: Rational| {
                    [Rounding::Down, Rounding::Up].map(|way| i128::from(end.rounded(way)))
                };
                let (low, high) = if are_whole {
                    ([whole(bound).min; 2], [whole(bound).max; 2])
                } else {
                    (around(limit.min), around(limit.max))
                };
                let Interval { min, max } = whole(&subject);
                let (min, max) = match comparison {
                    Greater => (min.max(low[0] + 1), max),
                    GreaterOrEqual => (min.max(low[1]), max),
                    Less => (min, max.min(high[1] - 1)),
                    LessOrEqual => (min, max.min(high[0])),
                    Equal => (min.max(low[1]), max.min(high[0])),
                    NotEqual if low[0] == high[1] => {
                        (min + i128::from(min == low[0]), max - i128::from(max == low[0]))
                    }
                    NotEqual => (min, max),
                };
                (min <= max).then(|| Extent::Number(Interval::new(min, max), Trust::Proved))
            }
            _ => {
                let Exact { min, max } = exact(&subject);
                let (min, max) = match comparison {
                    Greater => (min.max(beside(limit.min, 1)), max),
                    GreaterOrEqual => (min.max(limit.min), max),
                    Less => (min, max.min(beside(limit.max, -1))),
                    LessOrEqual => (min, max.min(limit.max)),
                    Equal => (min.max(limit.min), max.min(limit.max)),
                    NotEqual => (min, max),
                };
                (min <= max).then_some(Extent::Exact(Exact { min, max }, Trust::Proved))
            }
        };
        // A branch that can't be taken keeps what it had, since its code is still emitted.
        if extent.is_some() {
            self.set(Subject::Range(place), extent);
        }
    }

    /// Notes that the subject of a `match` fits a pattern, or with `fits` false that it doesn't.
    pub fn assume_pattern(&mut self, subject: &Expr, pattern: &Pattern, fits: bool) {
        match (&subject.kind, pattern) {
            (ExprKind::Struct(parts), Pattern::Tuple(patterns)) if fits => {
                parts
                    .iter()
                    .zip(patterns)
                    .for_each(|(part, pattern)| self.assume_pattern(part, pattern, true));
            }
            (ExprKind::Struct(parts), Pattern::Tuple(patterns)) => {
                let mut tested =
                    parts.iter().zip(patterns).filter(|(_, pattern)| !pattern.takes_all());
                if let (Some((part, pattern)), None) = (tested.next(), tested.next()) {
                    self.assume_pattern(part, pattern, false);
                }
            }
            (_, Pattern::Value(Value::Bool(truth))) => self.assume(subject, *truth == fits),
            (_, Pattern::Or(sides)) if !fits => {
                sides.iter().for_each(|side| self.assume_pattern(subject, side, false))
            }
            _ if let (Some(place), Some(covered), Type::Int(_)) =
                (Place::of(subject), hull(pattern), &subject.ty) =>
            {
                let mut subject = subject.clone();
                self.narrow(&mut subject);
                let Interval { mut min, mut max } = whole(&subject);
                if fits {
                    (min, max) = (min.max(covered.min), max.min(covered.max));
                } else if covered.contains(min) {
                    min = covered.max.saturating_add(1);
                } else if covered.contains(max) {
                    max = covered.min.saturating_sub(1);
                } else if covered.contains(0) {
                    self.set(Subject::NotZero(place.clone()), Some(Extent::Never));
                }
                if min <= max {
                    self.set(
                        Subject::Range(place),
                        Some(Extent::Number(Interval::new(min, max), Trust::Proved)),
                    );
                }
            }
            _ => {}
        }
    }
}

/// The rational next to a whole `end`, above it for a `way` of 1 and below for -1. Any other stays.
fn beside(end: Rational, way: i128) -> Rational {
    let whole = i128::from(end.numerator());
    let most = i128::from(if whole < 0 { i64::MIN } else { i64::MAX });
    match (most - way).checked_div(whole).unwrap_or(most).min(i64::MAX.into()) {
        steps @ 1.. if end.denominator() == 1 => Rational::nearest(whole * steps + way, steps),
        _ => end,
    }
}

/// The least range that has every integer that a pattern fits.
pub fn hull(pattern: &Pattern) -> Option<Interval> {
    match pattern {
        Pattern::Range(low, high) => {
            Some(Interval::new(low.unwrap_or(i128::MIN), high.unwrap_or(i128::MAX)))
        }
        Pattern::Or(sides) => sides.iter().map(hull).reduce(|a, b| Some(a?.hull(b?)))?,
        _ => None,
    }
}

/// What a proved comparison of integers is sure to give, if their ranges settle it.
pub fn decided(condition: &Expr) -> Option<bool> {
    let ExprKind::Compare(comparison, a, b) = &condition.kind else { return None };
    if !matches!((&a.ty, &b.ty), (Type::Int(_), Type::Int(_))) {
        return None;
    }
    let (a, b) = (whole(a), whole(b));
    let (lowest, highest) = (a.min.cmp(&b.max), a.max.cmp(&b.min));
    let orders = [lowest, highest, std::cmp::Ordering::Equal.clamp(lowest, highest)];
    let [first, rest @ ..] = orders.map(|order| crate::operate::holds(*comparison, order));
    rest.iter().all(|other| *other == first).then_some(first)
}

fn negated(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::GreaterOrEqual,
        Comparison::LessOrEqual => Comparison::Greater,
        Comparison::Greater => Comparison::LessOrEqual,
        Comparison::GreaterOrEqual => Comparison::Less,
    }
}

/// The comparison with its sides exchanged.
fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::LessOrEqual => Comparison::GreaterOrEqual,
        Comparison::Greater => Comparison::Less,
        Comparison::GreaterOrEqual => Comparison::LessOrEqual,
        same => same,
    }
}

impl Prover<'_> {
    /// Runs `work`, and then forgets what it has assumed.
    pub fn branch<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.facts.log.len();
        let result = work(self);
        for (subject, before) in self.facts.log.drain(mark..).rev() {
            match before {
                Some(extent) => self.facts.known.insert(subject, extent),
                None => self.facts.known.remove(&subject),
            };
        }
        result
    }

    /// Proves `expr` where `condition` has come out as `truth`.
    pub fn given(&mut self, condition: &Expr, truth: bool, expr: &mut Expr) -> Option<()> {
        self.branch(|this| {
            this.facts.assume(condition, truth);
            this.expr(expr)
        })
    }

    /// Proves a row's `when`, and assumes it from here on.
    pub fn when(&mut self, when: &mut Option<Expr>) -> Option<()> {
        let Some(when) = when else { return Some(()) };
        self.expr(when).map(|()| self.facts.assume(when, true))
    }
}
