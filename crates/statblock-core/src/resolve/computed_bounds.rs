//! Bounds that are formulas, once their values are known.

use super::Resolver;
use super::formulas::{AwaitedBound, Formulas};
use crate::diagnostic::{Code, Report};
use crate::model::{Bounds, Model, Value};
use crate::source::Span;

impl Resolver<'_> {
    /// Puts the bounds that have been computed into every declaration that awaits them.
    pub fn fill_in_bounds(&mut self) {
        let Self { pack, formulas, report, .. } = self;
        all_bounds(pack).into_iter().for_each(|bounds| fill_in_all(bounds, formulas, report));
    }

    /// Holds bounds to those of their aliases, where either is a formula.
    pub(super) fn check_narrowings(&mut self) {
        for mut narrowing in std::mem::take(&mut self.formulas.narrowings) {
            // A fault in the alias's own bounds has been reported there.
            fill_in_all(&mut narrowing.inherited, &self.formulas, &mut Report::default());
            if let Some(value) =
                narrowing.value.as_ref().or(self.formulas.known.get(&narrowing.span))
            {
                narrowing.check(value, &self.pack, self.report);
            }
        }
    }
}

fn fill_in_all(bounds: &mut Bounds, formulas: &Formulas<'_>, report: &mut Report) {
    for span in std::mem::take(&mut bounds.awaited) {
        match formulas.known.get(&span) {
            Some(value) => fill_in(bounds, &formulas.bounds[&span], value, span, report),
            None => bounds.awaited.push(span),
        }
    }
    for part in bounds.parts.iter_mut().flat_map(std::sync::Arc::make_mut) {
        fill_in_all(part, formulas, report);
    }
}

fn all_bounds(pack: &mut Model) -> Vec<&mut Bounds> {
    let structs = pack.structs.iter_mut().map(|record| &mut record.fields);
    let mut all = Vec::new();
    for fields in structs.chain(pack.tables.iter_mut().map(|table| &mut table.fields)) {
        all.extend(fields.list.iter_mut().map(|field| &mut field.bounds));
    }
    for rule in &mut pack.rules {
        all.extend(rule.params.iter_mut().map(|param| &mut param.bounds));
        all.push(&mut rule.bounds);
        let steps = rule.repeat.iter_mut().flat_map(|repeat| &mut repeat.steps);
        all.extend(rule.lets.iter_mut().chain(steps).map(|binding| &mut binding.bounds));
    }
    all.extend(
        pack.enums.iter_mut().flat_map(|def| &mut def.variants).map(|value| &mut value.bounds),
    );
    all.extend(pack.aliases.iter_mut().map(|alias| &mut alias.bounds));
    all.extend(pack.consts.iter_mut().map(|constant| &mut constant.bounds));
    all
}

/// Narrows `bounds` to the `value` of the formula at `span`, unless that has a fault.
fn fill_in(
    bounds: &mut Bounds,
    bound: &AwaitedBound,
    value: &Value,
    span: Span,
    report: &mut Report,
) {
    let AwaitedBound { key, range, opposite } = *bound;
    if matches!(value, Value::Int(int) if !range.contains(*int)) {
        report.add(Code::InvalidField, span, format!("`{key}` must lie within {range}"));
        return;
    }
    let len = value.as_int().map(|len| len as usize);
    match key {
        "min" => bounds.min = bounds.min.take().max(Some(value.clone())),
        "max" => bounds.max = bounds.max.iter().chain([value]).min().cloned(),
        "min_len" => bounds.min_len = bounds.min_len.max(len),
        _ => bounds.max_len = bounds.max_len.into_iter().chain(len).min(),
    }
    let (low, high) = if matches!((&bounds.min, &bounds.max), (Some(min), Some(max)) if min > max) {
        (bounds.min, bounds.max) = (None, None);
        ("min", "max")
    } else if matches!((bounds.min_len, bounds.max_len), (Some(min), Some(max)) if min > max) {
        (bounds.min_len, bounds.max_len) = (None, None);
        ("min_len", "max_len")
    } else {
        return;
    };
    let message = format!("`{low}` is above `{high}`, so no value fits");
    match opposite {
        Some(opposite) => {
            let (low_span, high_span) =
                if key == low { (span, opposite) } else { (opposite, span) };
            report
                .add(Code::InvalidField, low_span, message)
                .related(high_span, format!("`{high}`"))
        }
        None => report.add(Code::InvalidField, span, message),
    };
}
