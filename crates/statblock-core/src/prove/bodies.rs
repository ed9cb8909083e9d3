//! A rule's parameters, bindings and rows.

use super::Prover;
use super::extents::{self, collection, join};
use super::fit::Target;
use crate::builtin::ranges::whole as range;
use crate::diagnostic::Code;
use crate::limits::ROUNDS;
use crate::model::{
    Binding, Body, Bounds, Chance, Each, Expr, ExprKind, Extent, Hold, Interval, Local, LocalId,
    Outcome, Param, Rational, Repeat, Row, Rule, Source, Storage, Trust, Type, Value,
};
use crate::source::Span;

pub const ONCE: Interval = Interval::point(1);

/// Whether a row is tried only if those before it don't apply.
#[derive(Clone, Copy)]
enum Order {
    First,
    Any,
}

impl Prover<'_> {
    /// Fills in a rule's extents, its result and whether it is random, once its parameters have theirs.
    pub fn rule(&mut self, rule: &mut Rule) -> Option<()> {
        for position in 0..rule.lets.len() {
            let (local, is_assigned) =
                (rule.lets[position].local, rule.assigns(rule.lets[position].local));
            let Binding { value, bounds, .. } = &mut rule.lets[position];
            self.expr(value)?;
            self.fits_local(local, value, bounds)?;
            match is_assigned {
                true => {
                    // Each step is proved to keep the bounds of a number.
                    let is_number =
                        matches!(value.ty, Type::Int(_) | Type::Rational | Type::Float(_));
                    let (bounds, trust) = if is_number {
                        (&*bounds, Trust::Proved)
                    } else {
                        (&Bounds::NONE, Trust::Foreign)
                    };
                    self.bind(local, &extents::of_place(self.pack, &value.ty, bounds, &[], trust));
                }
                false => self.bind(local, &value.extent),
            }
        }
        rule.repeat.as_mut().map_or(Some(()), |repeat| self.repeat(repeat, &rule.lets))?;
        self.all(&mut rule.pick)?;
        self.body(rule)
    }

    /// Proves that a value keeps the bounds that aliases give a `let`.
    fn fits_local(&mut self, local: LocalId, value: &Expr, bounds: &Bounds) -> Option<()> {
        if *bounds == Bounds::NONE {
            return Some(());
        }
        let Local { key, span, .. } = self.locals[local.0].clone();
        self.fits(value, &Target { name: &key, declared: span, bounds })
    }

    /// Holds each result to its bounds, and proves those that aliases give the rule's type.
    fn results(&mut self, rule: &mut Rule) -> Option<()> {
        let is_listed = rule.pick.is_some() || matches!(rule.body, Body::AllOf(_));
        let results: Vec<&mut Expr> = match &mut rule.body {
            Body::Value(value) => vec![value],
            Body::Match(_, rows) => rows
                .iter_mut()
                .filter_map(|row| {
                    if let Outcome::Then(then) = &mut row.outcome { Some(then) } else { None }
                })
                .collect(),
            Body::First(rows)
            | Body::OneOf(rows)
            | Body::OneOfChances(rows, _)
            | Body::AllOf(rows) => rows.iter_mut().map(|row| &mut row.then).collect(),
        };
        for result in results {
            self.hold_whole(result)?;
            let bounds = if is_listed { &rule.bounds.of_elements() } else { &rule.bounds };
            if *bounds != Bounds::NONE
                && (!is_listed || Some(result.ty.required()) == rule.returns.element())
            {
                self.fits(result, &Target { name: &rule.key, declared: rule.span, bounds })?;
            }
        }
        Some(())
    }

    fn repeat(
        &mut self,
        Repeat { at_most, until, steps }: &mut Repeat,
        lets: &[Binding],
    ) -> Option<()> {
        self.expr(at_most)?;
        if range(at_most).max > ROUNDS.max as i128 {
            self.report
                .past_limit(ROUNDS, at_most.span, "this `repeat`")
                .label(format!("this can be {}", range(at_most)))
                .help("hold it down with `min`, or declare a `max` for what it reads");
            return None;
        }
        self.branch(|this| {
            if let Some(until) = until {
                this.expr(until)?;
                this.facts.assume(until, false);
            }
            steps.iter_mut().try_for_each(|step| {
                this.expr(&mut step.value)?;
                let declared = lets.iter().find(|binding| binding.local == step.local)?;
                this.fits_local(step.local, &step.value, &declared.bounds)?;
                this.facts.assign(step.local, &step.value);
                Some(())
            })
        })
    }

    /// Gives the first locals the extents of these parameters.
    pub fn parameters(&mut self, params: &[Param]) {
        for param in params {
            let ty = &self.locals[param.local.0].ty;
            let mut extent = extents::of_place(self.pack, ty, &param.bounds, &[], Trust::Foreign);
            match (&mut extent, ty) {
                (Extent::Number(_, trust), Type::Int(_))
                | (Extent::Exact(_, trust), Type::Rational)
                | (Extent::Real(.., trust), Type::Float(_)) => *trust = Trust::Proved,
                (Extent::Collection { storage, .. }, _)
                    if matches!(ty.required(), Type::List(_)) =>
                {
                    *storage = Storage::Borrowed
                }
                _ => {}
            }
            self.bind(param.local, &extent);
        }
    }

    fn body(&mut self, rule: &mut Rule) -> Option<()> {
        let (mut choices, is_dispatcher) = (Interval::point(0), rule.is_dispatcher());
        rule.result = match &mut rule.body {
            Body::Value(value) => self.expr(value).map(|()| value.extent.clone())?,
            Body::Match(subject, rows) if is_dispatcher && rows.is_empty() => {
                self.expr(subject).map(|()| unreached(&rule.returns, &rule.bounds))?
            }
            Body::Match(subject, rows) if is_dispatcher => self.dispatch(subject, rows)?,
            Body::Match(subject, rows) => self.match_body(subject, rows, rule.params.len())?,
            Body::First(rows) => self.first(rows, &rule.returns, rule.span)?,
            Body::OneOf(rows) => {
                let counts = self.rows(rows, Order::Any)?;
                choices = counts.iter().fold(choices, |all, count| all + *count);
                if !self.is_recalled {
                    self.scale_weights(rule)?;
                    let returns =
                        if rule.pick.is_some() { &rule.returns.optional() } else { &rule.returns };
                    self.one_of(rule.body.rows(), counts, rule.weight_scale, returns, rule.span)?;
                }
                results(rule.body.rows())
            }
            Body::OneOfChances(rows, shares) => {
                choices = Interval::point(rows.len() as i128);
                let proved = self.rows(rows, Order::Any);
                *shares = self.shares(rows, rule.span)?;
                proved.map(|_| results(rows))?
            }
            Body::AllOf(rows) => self.all_of(rows, &rule.returns)?,
        };
        if let Some(pick) = &rule.pick {
            rule.body
                .rows()
                .iter()
                .try_for_each(|row| self.is_static(&row.then.extent, row.then.span))?;
            let len = Interval::new(0, range(pick).max.clamp(0, choices.max));
            rule.result = collection(len, Storage::Inline, std::mem::take(&mut rule.result));
        }
        if let Type::List(_) = rule.returns.required() {
            rule.result =
                collection(rule.result.length(), Storage::Inline, rule.result.element().clone());
        }
        if self.is_recalled {
            return Some(());
        }
        self.results(rule)?;
        if rule.bounds != Bounds::NONE {
            let whole = Expr {
                extent: rule.result.clone(),
                ..Expr::new(ExprKind::All, rule.returns.clone(), rule.span)
            };
            self.fits(
                &whole,
                &Target { name: &rule.key, declared: rule.span, bounds: &rule.bounds },
            )?;
        }
        rule.random |=
            rule.body.draws_rows() || rule.exprs().iter().any(|expr| expr.is_random(self.pack));
        rule.is_const &= !rule.random && rule.exprs().iter().all(|expr| expr.is_const(self.pack));
        if let Some(most) = rule.max_len {
            let (longest, room) = (rule.result.length().max, Interval::new(0, most as i128));
            if longest > room.max {
                let message = format!(
                    "`{}` may give {longest} elements, and its `max_len` is {most}",
                    rule.key
                );
                self.report.add(Code::OutOfBounds, rule.span, message);
                return None;
            }
            self.has_capacity(
                &collection(room, Storage::Inline, Extent::Never),
                &rule.returns,
                rule.span,
            )?;
        }
        self.has_capacity(&rule.result, &rule.returns, rule.span)
    }

    /// Proves a `from`, and gives how many elements it has.
    pub fn each(&mut self, each: &mut Each) -> Option<Interval> {
        let (count, element) = match &mut each.source {
            Source::Table(table) => (
                Interval::point(self.pack[*table].entries.len() as i128),
                Extent::Any(Trust::Proved),
            ),
            Source::Value(source) => {
                self.expr(source)?;
                let (count, element) =
                    spread(&source.extent, &source.ty, &self.locals[each.local.0].ty);
                (count, element.clone())
            }
        };
        self.bind(each.local, &element);
        Some(count)
    }

    /// Proves the expressions of each row, and gives how many times each stands.
    fn rows(&mut self, rows: &mut [Row], order: Order) -> Option<Vec<Interval>> {
        let mut row = |row: &mut Row| {
            let count = row.from.as_mut().map_or(Some(ONCE), |each| self.each(each))?;
            self.branch(|this| {
                this.when(&mut row.when)?;
                this.all(
                    [&mut row.chance, &mut row.weight, &mut row.times]
                        .into_iter()
                        .flatten()
                        .chain([&mut row.then]),
                )
            })?;
            if let (Order::First, Some(when), None, None) =
                (order, &row.when, &row.from, &row.chance)
            {
                self.facts.assume(when, false);
            }
            Some(count)
        };
        let counts = rows.iter_mut().map(&mut row).collect::<Vec<_>>();
        counts.into_iter().collect()
    }

    pub fn chance(&self, row: &Row) -> Option<Chance> {
        if let Value::Chance(chance) = self.constant(row.chance.as_ref()?)? {
            Some(chance)
        } else {
            None
        }
    }

    fn first(&mut self, rows: &mut [Row], returns: &Type, span: Span) -> Option<Extent> {
        let counts = self.rows(rows, Order::First)?;
        let is_certain = |(row, count): (&Row, &Interval)| {
            row.when.is_none()
                && count.min > 0
                && (row.chance.is_none() || self.chance(row) == Some(Chance::ratio(1, 1)))
        };
        match rows.iter().zip(&counts).position(is_certain) {
            // A chance or a table may change, so only a bare row hides the rest.
            Some(certain)
                if certain + 1 < rows.len()
                    && rows[certain].chance.is_none()
                    && rows[certain].from.is_none() =>
            {
                let fault = self.report.add(
                    Code::HiddenRow,
                    rows[certain + 1].head.span,
                    "this row is never reached",
                );
                fault
                    .related(rows[certain].head.span, "this row always applies")
                    .help("move the row that always applies to the end");
                None
            }
            None if !returns.is_option() => {
                self.maybe_empty("first", "end it with a row that has only `then`", returns, span)
            }
            _ => Some(results(rows)),
        }
    }

    fn all_of(&mut self, rows: &mut [Row], returns: &Type) -> Option<Extent> {
        let counts = self.rows(rows, Order::Any)?;
        let (mut len, mut all) = (Interval::point(0), Extent::Never);
        for (row, count) in rows.iter().zip(counts) {
            let (each_time, element) = spread(&row.then.extent, &row.then.ty, returns.element()?);
            self.is_static(element, row.then.span)?;
            let times =
                row.times.as_ref().map_or(ONCE, range).corners(Interval::point(0), i128::max);
            let added = count * times * each_time;
            // A row that adds nothing would still be repeated.
            let repeats = collection(count * times, Storage::Inline, Extent::Never);
            row.times
                .as_ref()
                .map_or(Some(()), |times| self.has_capacity(&repeats, &Type::Bool, times.span))?;
            len = len
                + if row.when.is_some() || row.chance.is_some() {
                    added.hull(Interval::point(0))
                } else {
                    added
                };
            all = join(&all, element);
        }
        Some(collection(len, Storage::Inline, all))
    }
}

/// The extent of a call that no entry makes. Any would be true, and 1 suits sums, products and
/// divisors alike.
fn unreached(returns: &Type, bounds: &Bounds) -> Extent {
    let one = match returns.required() {
        Type::Int(_) => Value::Int(1),
        Type::Rational => Value::Rational(Rational::ONE),
        _ => return Extent::Never,
    };
    extents::of_number(&Hold::Number(bounds.min.clone(), bounds.max.clone()).apply(&one))
}

/// How many values of type `element` a value of type `ty` holds, and their extent.
fn spread<'e>(extent: &'e Extent, ty: &Type, element: &Type) -> (Interval, &'e Extent) {
    let (count, element) =
        if ty.required() == element { (ONCE, extent) } else { (extent.length(), extent.element()) };
    (if ty.is_option() { count.hull(Interval::point(0)) } else { count }, element)
}

pub fn results(rows: &[Row]) -> Extent {
    rows.iter().fold(Extent::Never, |all, row| join(&all, &row.then.extent))
}
