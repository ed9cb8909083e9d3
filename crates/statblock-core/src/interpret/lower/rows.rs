//! The bodies `match`, `first` and `all_of`.

use std::ops::ControlFlow;

use super::folds::Elements;
use super::jumps::Jumps;
use super::{Carrier, Lowering};
use crate::interpret::frame::{Code, Flow, Frame, code};
use crate::interpret::operand::WordOperand;
use crate::model::{Expr, MatchRow, Outcome, Row, Rule};

/// When a row applies.
struct Conditions<'m> {
    from: Option<Elements<'m>>,
    when: WordOperand<'m>,
    chance: WordOperand<'m>,
}

impl Conditions<'_> {
    /// Runs `visit` each time that the row applies, until it breaks off.
    #[inline]
    fn each<T>(
        &self,
        frame: &mut Frame<'_>,
        mut visit: impl FnMut(&mut Frame<'_>) -> Flow<ControlFlow<T>>,
    ) -> Flow<Option<T>> {
        let mut once =
            |frame: &mut Frame<'_>| match self.when.holds(frame)? && self.chance.holds(frame)? {
                true => visit(frame),
                false => Ok(ControlFlow::Continue(())),
            };
        match &self.from {
            Some(elements) => elements.each(frame, once),
            None => once(frame).map(ControlFlow::break_value),
        }
    }
}

/// The result of a rule that is left with no row.
pub(super) fn no_row<C: Carrier>(rule: &Rule, frame: &Frame<'_>) -> Flow<C> {
    frame.guard().map_or(Ok(C::ABSENT), |guard| guard.no_row(rule).map(|_| C::ABSENT))
}

impl<'m> Lowering<'m> {
    fn conditions(&self, row: &'m Row) -> Conditions<'m> {
        Conditions {
            from: row.from.as_ref().map(|from| self.row_elements(from)),
            when: self.condition(row.when.as_ref()),
            chance: row
                .chance
                .as_ref()
                .map_or(WordOperand::Constant(1), |chance| self.comes_up(chance)),
        }
    }

    pub(super) fn matching<C: Carrier>(
        &self,
        rule: &'m Rule,
        subject: &'m Expr,
        rows: &'m [MatchRow],
    ) -> Code<'m, C> {
        let subject = self.subject(subject, rows.iter().map(|row| &row.on).collect());
        let jumps = Jumps::new(rows);
        let rows = Vec::from_iter(rows.iter().map(|row| {
            let (then, rerolls) = match &row.outcome {
                Outcome::Then(then) => (Some(C::lower(self, then)), usize::MAX),
                Outcome::Reroll(most) => (None, *most as usize),
            };
            (self.condition(row.when.as_ref()), then, rerolls)
        }));
        code(move |frame| {
            // How often each row has rerolled. It stays empty until one does.
            let mut rerolled: Vec<usize> = Vec::new();
            'roll: loop {
                let seen = subject.evaluate(frame)?;
                let (start, mut is_known) =
                    jumps.as_ref().map_or((0, false), |jumps| jumps.start(subject.position(&seen)));
                for (position, (when, then, most)) in (start..).zip(&rows[start..]) {
                    let fits =
                        std::mem::take(&mut is_known) || subject.fits(position, &seen, frame);
                    let is_spent = rerolled.get(position).unwrap_or(&0) >= most;
                    if is_spent || !fits || !when.holds(frame)? {
                        continue;
                    }
                    if let Some(then) = then {
                        return C::get(then, frame);
                    }
                    rerolled.resize(rows.len(), 0);
                    rerolled[position] += 1;
                    continue 'roll;
                }
                return no_row(rule, frame);
            }
        })
    }

    pub(super) fn first<C: Carrier>(&self, rule: &'m Rule, rows: &'m [Row]) -> Code<'m, C> {
        let rows = Vec::from_iter(
            rows.iter().map(|row| (self.conditions(row), C::lower(self, &row.then))),
        );
        code(move |frame| {
            for (conditions, then) in &rows {
                if let Some(result) =
                    conditions.each(frame, |frame| C::get(then, frame).map(ControlFlow::Break))?
                {
                    return Ok(result);
                }
            }
            no_row(rule, frame)
        })
    }

    /// Code that adds the elements of an `all_of`.
    pub(super) fn all_of<C: Carrier>(&self, rule: &'m Rule, rows: &'m [Row]) -> Code<'m, ()> {
        let element = rule.returns.required().element().expect("`all_of` returns a list");
        let rows = Vec::from_iter(rows.iter().map(|row| {
            let times =
                row.times.as_ref().map_or(WordOperand::Constant(1), |times| self.count(times));
            (self.conditions(row), times, self.adding::<C>(&row.then, element))
        }));
        code(move |frame| {
            // A guard sees only lists of values, and their sources take no room among those.
            let start = frame.lists.values.len();
            for (conditions, times, add) in &rows {
                conditions.each::<()>(frame, |frame| {
                    for _ in 0..times.get(frame)? {
                        add(frame)?;
                        if let Some(guard) = frame.guard() {
                            guard.hold(frame.lists.values.len() - start)?;
                        }
                    }
                    Ok(ControlFlow::Continue(()))
                })?;
            }
            Ok(())
        })
    }
}
