//! The body `one_of`. As in generated code, weights that are the same in every call become a table.

use std::sync::OnceLock;

use statblock::Roller;

use super::folds::{Elements, Origin, set_entry};
use super::rows::no_row;
use super::{Carrier, Lowering, Mode};
use crate::interpret::frame::{Code, Flow, Frame, code};
use crate::interpret::operand::WordOperand;
use crate::model::{Body, Each, Expr, ExprKind, Row, Rule};
use crate::operate;

/// So many weights are summed on the stack.
const FEW: usize = 16;

/// The rows of a `one_of`. A row with `from` stands for one candidate for each element, and any
/// other row for one.
struct Candidates<'m> {
    rows: Vec<Weighed<'m>>,
    /// Whether no row binds a name, with `from` or in its `when`.
    is_plain: bool,
}

struct Weighed<'m> {
    from: Option<Elements<'m>>,
    when: Option<WordOperand<'m>>,
    /// Whether `when` has a `let`.
    when_binds: bool,
    /// The bits of a `u64`.
    weight: WordOperand<'m>,
}

impl Weighed<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn weight(&self, frame: &mut Frame<'_>) -> Flow<u64> {
        match &self.when {
            Some(when) if !when.holds(frame)? => Ok(0),
            _ => Ok(self.weight.get(frame)? as u64),
        }
    }
}

impl Candidates<'_> {
    /// Tells `take` the weight of each candidate.
    #[inline]
    fn weigh(&self, frame: &mut Frame<'_>, mut take: impl FnMut(u64)) -> Flow<()> {
        for row in &self.rows {
            match &row.from {
                Some(elements) => {
                    elements.for_all(frame, |frame| row.weight(frame).map(&mut take))?
                }
                None => take(row.weight(frame)?),
            }
        }
        Ok(())
    }

    /// The sum of the weights up to and including each candidate.
    fn ends(&self, frame: &mut Frame<'_>) -> Flow<Vec<u64>> {
        let (mut ends, mut sum) = (Vec::new(), 0_u64);
        self.weigh(frame, |weight| {
            sum = sum.saturating_add(weight);
            ends.push(sum);
        })?;
        Ok(ends)
    }

    /// Weighs the candidates, and draws one unless all weigh nothing.
    #[inline]
    fn draw(&self, frame: &mut Frame<'_>) -> Flow<Option<usize>> {
        let (mut few, mut many, mut count, mut sum) = ([0; FEW], Vec::new(), 0, 0_u64);
        self.weigh(frame, |weight| {
            sum = sum.saturating_add(weight);
            match few.get_mut(count) {
                Some(end) => *end = sum,
                None if count == FEW => many.extend(few.iter().chain([&sum])),
                None => many.push(sum),
            }
            count += 1;
        })?;
        Ok(draw(few.get(..count).unwrap_or(&many), frame.rng))
    }

    /// The row of a candidate, whose names it binds.
    #[inline]
    fn enter(&self, candidate: usize, frame: &mut Frame<'_>) -> Flow<usize> {
        if self.is_plain { Ok(candidate) } else { self.find(candidate, frame) }
    }

    fn find(&self, mut candidate: usize, frame: &mut Frame<'_>) -> Flow<usize> {
        for (position, row) in self.rows.iter().enumerate() {
            let count = match &row.from {
                None => 1,
                Some(Elements { origin: Origin::Table(count), slot }) => {
                    set_entry(frame, *slot, candidate);
                    *count
                }
                // It is not random, so it gives what it gave when it was weighed.
                Some(Elements { origin: Origin::Value(collection), slot }) => {
                    let collection = collection.get(frame)?;
                    let elements = operate::elements_of(&collection);
                    elements
                        .get(candidate)
                        .into_iter()
                        .for_each(|element| frame.set(*slot, element));
                    elements.len()
                }
                Some(_) => unreachable!("a `from` goes through a table or a value"),
            };
            if candidate < count {
                // A `when` here is not random, so testing it again binds its names as they were.
                if let Some(when) = row.when.as_ref().filter(|_| row.when_binds) {
                    when.get(frame)?;
                }
                return Ok(position);
            }
            candidate -= count;
        }
        unreachable!("a candidate that was drawn has a row")
    }
}

/// Makes the draw of [`Roller::weighted`], given the running sums of the weights.
#[inline]
fn draw(ends: &[u64], rng: &mut dyn Roller) -> Option<usize> {
    let ticket = rng.__ticket(*ends.last().filter(|total| **total > 0)?);
    let is_passed = |end: &u64| *end <= ticket;
    // Counting a few has no step that waits for the one before, as a search has.
    let drawn = match ends.len() {
        ..=FEW => ends.iter().copied().filter(is_passed).count(),
        _ => ends.partition_point(is_passed),
    };
    rng.__landed(ends[drawn] - drawn.checked_sub(1).map_or(0, |before| ends[before]));
    Some(drawn)
}

impl<'m> Lowering<'m> {
    pub(super) fn one_of<C: Carrier>(&self, rule: &'m Rule) -> Code<'m, C> {
        let candidates = self.candidates(rule);
        let results = Vec::from_iter(rule.body.rows().iter().map(|row| C::lower(self, &row.then)));
        let table = self.has_fixed_weights(rule).then(OnceLock::<Vec<u64>>::new);
        code(move |frame| {
            let drawn = match &table {
                None => candidates.draw(frame)?,
                Some(table) => match table.get() {
                    Some(ends) => draw(ends, frame.rng),
                    None => {
                        let ends = candidates.ends(frame)?;
                        draw(table.get_or_init(|| ends), frame.rng)
                    }
                },
            };
            match drawn {
                Some(candidate) => C::get(&results[candidates.enter(candidate, frame)?], frame),
                None => no_row(rule, frame),
            }
        })
    }

    /// Code that adds the results of `count` different candidates.
    pub(super) fn picks<C: Carrier>(&self, rule: &'m Rule, count: &'m Expr) -> Code<'m, ()> {
        let (count, candidates) = (self.count(count), self.candidates(rule));
        let results =
            Vec::from_iter(rule.body.rows().iter().map(|row| self.pushing::<C>(&row.then)));
        code(move |frame| {
            let (count, mut weights) = (count.get(frame)?, Vec::new());
            candidates.weigh(frame, |weight| weights.push(weight))?;
            for _ in 0..count {
                let Some(candidate) = frame.rng.weighted(&weights) else { break };
                weights[candidate] = 0;
                results[candidates.enter(candidate, frame)?](frame)?;
            }
            Ok(())
        })
    }

    fn candidates(&self, rule: &'m Rule) -> Candidates<'m> {
        let weighed = |(position, row): (usize, &'m Row)| match &rule.body {
            Body::OneOfChances(_, shares) => Weighed {
                from: None,
                when: None,
                when_binds: false,
                weight: WordOperand::Constant(shares[position] as i64),
            },
            _ => Weighed {
                from: row.from.as_ref().map(|from| self.row_elements(from)),
                when: row.when.as_ref().map(|when| self.word(when)),
                when_binds: row.when.iter().any(|when| !when.bound().is_empty()),
                weight: self.weight(rule, row),
            },
        };
        let rows = Vec::from_iter(rule.body.rows().iter().enumerate().map(weighed));
        Candidates { is_plain: rows.iter().all(|row| row.from.is_none() && !row.when_binds), rows }
    }

    fn weight(&self, rule: &'m Rule, row: &'m Row) -> WordOperand<'m> {
        match &row.weight {
            None => WordOperand::Constant(rule.weight_scale as i64),
            Some(weight) if self.is_word(weight) && rule.weight_scale == 1 => self.word(weight),
            Some(weight) => {
                let weight = self.value(weight);
                WordOperand::of(move |frame| Ok(rule.scaled_weight(&*weight.get(frame)?) as i64))
            }
        }
    }

    /// Whether the candidates and their weights are the same in every call.
    fn has_fixed_weights(&self, rule: &Rule) -> bool {
        let mut is_fixed = self.mode == Mode::Proved;
        for row in rule.body.rows() {
            for expr in
                [row.from.as_ref().and_then(Each::expr), row.when.as_ref(), row.weight.as_ref()]
                    .into_iter()
                    .flatten()
            {
                is_fixed &= !expr.is_random(self.model);
                expr.walk(&mut |part| {
                    if let ExprKind::Local(local) = part.kind {
                        is_fixed &= local.0 >= rule.params.len()
                            && rule.lets.iter().all(|binding| binding.local != local);
                    }
                });
            }
        }
        is_fixed
    }
}
