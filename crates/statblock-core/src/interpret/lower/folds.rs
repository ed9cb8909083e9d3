//! Going through the elements of a collection.

use std::ops::ControlFlow;

use super::{Lowering, Mode};
use crate::interpret::frame::{Code, Flow, Frame, Slot};
use crate::interpret::operand::{ValueOperand, WordOperand};
use crate::model::{
    Arithmetic, Comparison, Each, Expr, ExprKind, Fold, LocalId, Logic, Source, TableId, Type,
    Value,
};
use crate::operate;

/// Some elements, and the local that takes each in turn.
pub(super) struct Elements<'m> {
    pub origin: Origin<'m>,
    pub slot: Slot,
}

/// Where elements come from.
pub(super) enum Origin<'m> {
    /// So many entries of a table.
    Table(usize),
    /// The integers between two ends.
    Range(WordOperand<'m>, WordOperand<'m>),
    /// Code that adds words to the lists that are being built.
    Built(Code<'m, ()>),
    /// A list or set, or the content of another option.
    Value(ValueOperand<'m>),
}

impl Elements<'_> {
    /// Runs `visit` for each element, until it breaks off.
    #[inline]
    pub fn each<T>(
        &self,
        frame: &mut Frame<'_>,
        mut visit: impl FnMut(&mut Frame<'_>) -> Flow<ControlFlow<T>>,
    ) -> Flow<Option<T>> {
        let (start, mut low, mut held) = (frame.lists.words.len(), 0, None);
        let count = match &self.origin {
            Origin::Table(count) => *count,
            Origin::Range(first, last) => {
                low = first.get(frame)?;
                let count = i128::from(last.get(frame)?) - i128::from(low) + 1;
                usize::try_from(count.max(0)).unwrap_or(usize::MAX)
            }
            Origin::Built(push) => push(frame).map(|()| frame.lists.words.len() - start)?,
            Origin::Value(value) => operate::elements_of(held.insert(value.get(frame)?)).len(),
        };
        let (values, mut found) = (held.as_deref().map_or(&[][..], operate::elements_of), None);
        #[expect(clippy::needless_range_loop, reason = "only one kind of origin has `values`")]
        for position in 0..count {
            match &self.origin {
                Origin::Table(_) => set_entry(frame, self.slot, position),
                Origin::Range(..) => frame.set_word(self.slot, low + position as i64),
                Origin::Built(_) => frame.set_word(self.slot, frame.lists.words[start + position]),
                Origin::Value(_) => frame.set(self.slot, &values[position]),
            }
            if let ControlFlow::Break(result) = visit(frame)? {
                found = Some(result);
                break;
            }
        }
        if let Origin::Built(_) = self.origin {
            // `visit` may have built a list of its own after these.
            frame.lists.words.drain(start..start + count);
        }
        Ok(found)
    }

    /// Runs `visit` for every element.
    #[inline]
    pub fn for_all(
        &self,
        frame: &mut Frame<'_>,
        mut visit: impl FnMut(&mut Frame<'_>) -> Flow<()>,
    ) -> Flow<()> {
        self.each::<()>(frame, |frame| visit(frame).map(ControlFlow::Continue)).map(drop)
    }
}

#[inline]
pub(super) fn set_entry(frame: &mut Frame<'_>, slot: Slot, entry: usize) {
    match slot {
        Slot::Word(position, _) => *frame.word(position) = entry as i64,
        Slot::Value(position, _) => frame.values[position] = Value::Entry(entry),
    }
}

impl<'m> Lowering<'m> {
    /// What a row's `from` goes through.
    pub(super) fn row_elements(&self, from: &'m Each) -> Elements<'m> {
        let origin = match &from.source {
            Source::Table(table) => Origin::Table(self.model[*table].entries.len()),
            Source::Value(collection) => Origin::Value(self.value(collection)),
        };
        Elements { origin, slot: self.slot(from.local) }
    }

    /// What a closure with the parameter `local` goes through.
    pub(super) fn elements(
        &self,
        fold: Fold,
        over: &'m Expr,
        local: LocalId,
        body: &Expr,
    ) -> Elements<'m> {
        let is_proved = self.mode == Mode::Proved;
        let has_words = over.ty.element().is_some_and(|element| self.meaning(element).is_some());
        let origin = match (&over.kind, over.ty.element()) {
            (ExprKind::All, Some(&Type::Entry(table))) if is_proved => {
                Origin::Table(self.model[table].entries.len())
            }
            (ExprKind::All, Some(&Type::Entry(table)))
                if self.mode == Mode::Guarded
                    && matches!(fold, Fold::Any | Fold::Count | Fold::Filter)
                    && let Some(test) = test_of_a_field(local, body) =>
            {
                Origin::Value(self.referrers(over, table, test))
            }
            (ExprKind::Range(low, high), _)
                if has_words && self.is_word(low) && self.is_word(high) =>
            {
                Origin::Range(self.word(low), self.word(high))
            }
            _ if has_words && let Some(push) = self.building::<i64>(over) => Origin::Built(push),
            _ => Origin::Value(self.value(over)),
        };
        Elements { origin, slot: self.slot(local) }
    }

    /// The entries whose `field` is or has the value of `wanted`, or `all` if there is no index.
    fn referrers(
        &self,
        all: &'m Expr,
        table: TableId,
        (field, wanted): (usize, LocalId),
    ) -> ValueOperand<'m> {
        let (all, wanted) = (self.value(all), self.slot(wanted));
        ValueOperand::of(move |frame| {
            let wanted = frame.get(wanted);
            frame.inputs().referrers(table, field, &wanted).unwrap_or_else(|| all.owned(frame))
        })
    }

    /// `any` if `wanted` is true, and else `all`.
    pub(super) fn search(
        &self,
        elements: Elements<'m>,
        test: &'m Expr,
        wanted: bool,
    ) -> WordOperand<'m> {
        let test = self.word(test);
        WordOperand::of(move |frame| {
            let found = elements.each(frame, |frame| {
                let is_found = test.holds(frame)? == wanted;
                Ok(if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            Ok((found.is_some() == wanted).into())
        })
    }

    /// A sum of integers, or a count of truths.
    pub(super) fn total(&self, elements: Elements<'m>, amount: &'m Expr) -> WordOperand<'m> {
        let amount = self.word(amount);
        WordOperand::of(move |frame| {
            let mut total = 0_i64;
            elements.for_all(frame, |frame| {
                amount.get(frame).map(|more| total = total.wrapping_add(more))
            })?;
            Ok(total)
        })
    }

    /// The elements by rising `key`. Equal ones keep their order.
    pub(super) fn sorted(&self, elements: Elements<'m>, key: &'m Expr) -> ValueOperand<'m> {
        let key = self.value(key);
        ValueOperand::of(move |frame| {
            let mut keyed: Vec<(Value, Value)> = Vec::new();
            elements.for_all(frame, |frame| {
                key.owned(frame).map(|key| keyed.push((key, frame.get(elements.slot))))
            })?;
            keyed.sort_by(|(first, _), (second, _)| first.cmp(second));
            Ok(Value::List(keyed.into_iter().map(|(_, element)| element).collect()))
        })
    }

    /// The entries that one or more steps lead to from `starts`.
    pub(super) fn reach(
        &self,
        starts: &'m Expr,
        local: LocalId,
        step: &'m Expr,
    ) -> ValueOperand<'m> {
        let (starts, slot, step) = (self.value(starts), self.slot(local), self.value(step));
        ValueOperand::of(move |frame| {
            operate::reach(starts.get(frame)?.elements(), &mut |entry| {
                frame.set(slot, entry);
                step.owned(frame)
            })
        })
    }

    /// `sum`, `min` or `max`, of numbers of any type.
    pub(super) fn reduce(
        &self,
        fold: Fold,
        elements: Elements<'m>,
        body: &'m Expr,
    ) -> ValueOperand<'m> {
        let (next, ty) = (self.value(body), &body.ty);
        ValueOperand::of(move |frame| {
            let mut result = if fold == Fold::Sum { operate::zero(ty) } else { Value::None };
            elements.for_all(frame, |frame| {
                let next = next.get(frame)?;
                result = match (fold, frame.guard()) {
                    (Fold::Min, _) => operate::extreme(Arithmetic::Min, &result, &next),
                    (Fold::Max, _) => operate::extreme(Arithmetic::Max, &result, &next),
                    (_, Some(guard)) => guard.add(&result, &next, ty)?,
                    (_, None) => operate::arithmetic(Arithmetic::Add, &result, &next, ty),
                };
                Ok(())
            })?;
            Ok(result)
        })
    }
}

/// The field and the name in a condition on `entry` that starts like `entry.field == name` or
/// `entry.field.has(name)`.
fn test_of_a_field(entry: LocalId, mut test: &Expr) -> Option<(usize, LocalId)> {
    while let ExprKind::Logic(Logic::And, first, _) = &test.kind {
        test = first;
    }
    let sides = match &test.kind {
        ExprKind::Has(a, b) if !matches!(a.ty, Type::Map(..)) => vec![(a, b)],
        ExprKind::Compare(Comparison::Equal, a, b) if a.ty.required().element().is_none() => {
            vec![(a, b), (b, a)]
        }
        _ => Vec::new(),
    };
    sides.into_iter().find_map(|(read, wanted)| {
        let name = if let ExprKind::Some(name) = &wanted.kind { name } else { wanted };
        let (ExprKind::Field(owner, field), ExprKind::Local(name)) = (&read.kind, &name.kind)
        else {
            return None;
        };
        let is_of_entry = matches!(owner.kind, ExprKind::Local(owner) if owner == entry);
        (is_of_entry && *name != entry).then_some((*field, *name))
    })
}
