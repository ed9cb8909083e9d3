//! Changes to a declared type: the type itself, the aliases that it is written with, and its limits.

use statblock_compare::Pairing;
use statblock_core::model::{Bounds, Field, Model, Type, Value};
use statblock_core::print::Printer;
use statblock_core::source::Span;
use statblock_inspect::provenance::default_span;

use super::change::{Break, Change, Shown, Subject};
use super::values;

/// The type of a field, constant, payload or alias, as it is declared.
#[derive(Clone, Copy)]
pub struct Declared<'p> {
    pub ty: &'p Type,
    pub bounds: &'p Bounds,
    /// Where its limits are written, which tells how their chances are spelled.
    pub span: Span,
}

/// The key of a limit, its value if there is one, and the type of that.
type Limit = (&'static str, Option<Value>, Type);

impl<'p> Declared<'p> {
    pub fn field(field: &'p Field) -> Self {
        Self { ty: &field.ty, bounds: &field.bounds, span: default_span(field) }
    }

    /// The type as it is written.
    pub fn text(self, pack: &Model) -> String {
        Printer::new(pack).declared(self.ty, self.bounds).to_string()
    }

    fn limits(self) -> [Limit; 7] {
        let Bounds { min, max, min_len, max_len, assets, pattern, awaited: _, alias: _, parts: _ } =
            self.bounds;
        let number = match self.ty.innermost() {
            Type::Dice => Type::INT,
            other => other.clone(),
        };
        let length = |length: &Option<usize>| length.map(|length| Value::Int(length as i128));
        let text = |text: &str| Value::Str(text.into());
        [
            ("min", min.clone(), number.clone()),
            ("max", max.clone(), number),
            ("min_len", length(min_len), Type::INT),
            ("max_len", length(max_len), Type::INT),
            ("pattern", pattern.as_ref().map(|pattern| text(pattern.as_str())), Type::Str),
            ("under", assets.as_ref().map(|assets| text(&assets.under)), Type::Str),
            (
                "extensions",
                assets.as_ref().map(|assets| text(&assets.extensions.join(", "))),
                Type::Str,
            ),
        ]
    }

    /// Whether one of its limits is just that of the alias that it is written as.
    fn inherits(self, pack: &'p Model, limit: &Limit) -> bool {
        let alias = self.bounds.alias.as_deref().and_then(|key| pack.find_alias(key));
        alias.is_some_and(|id| {
            Declared { bounds: &pack[id].bounds, ..self }.limits().contains(limit)
        })
    }
}

/// The change from one type to another. To write the same type with other aliases breaks nothing.
pub fn retyped(
    pairing: &Pairing,
    subject: Subject,
    path: &str,
    [old, new]: [Declared; 2],
) -> Option<Change> {
    let is_same_type = pairing.same_type(old.ty, new.ty);
    let is_same_spelling = pairing.same_aliases(old.bounds, new.bounds);
    if is_same_type && is_same_spelling {
        return None;
    }
    let (was, now) = match (old.text(pairing.old.pack), new.text(pairing.new.pack)) {
        // An alias in it stands for another type.
        (was, now) if was == now => {
            (pairing.old.pack.type_text(old.ty), pairing.new.pack.type_text(new.ty))
        }
        texts => texts,
    };
    let change =
        Change::changed(subject, format!("{path}.type"), Shown::word(was), Shown::word(now));
    Some(change.breaking((!is_same_type).then_some(Break::Type)))
}

/// Adds the limits that changed, but for those that follow an alias, which has that change itself.
pub fn compare_limits(
    pairing: &Pairing,
    path: &str,
    [old, new]: [Declared; 2],
    changes: &mut Vec<Change>,
) {
    for (was, now) in old.limits().iter().zip(&new.limits()) {
        let is_inherited =
            old.inherits(pairing.old.pack, was) && new.inherits(pairing.new.pack, now);
        if (was.1.is_some() || now.1.is_some()) && !is_inherited {
            let sides = (was.1.as_ref().zip(Some(&was.2)), now.1.as_ref().zip(Some(&now.2)));
            let path = format!("{path}.{}", now.0);
            values::compare(pairing, Subject::Schema, &path, (old.span, new.span), sides, changes);
        }
    }
}

/// The change to a member whose type is as it was, but which Rust holds in another way, because its
/// owner has joined or left one of the `cycles` of types that contain themselves.
pub fn referred(
    pairing: &Pairing,
    path: &str,
    [old, new]: [&Type; 2],
    cycles: [Option<usize>; 2],
) -> Option<Change> {
    let was = pairing.old.pack.has_referred(old, cycles[0]);
    let now = pairing.new.pack.has_referred(new, cycles[1]);
    (was != now && pairing.same_type(old, new)).then(|| {
        let shown =
            |is_referred| Shown::word(if is_referred { "by reference" } else { "in place" });
        Change::changed(Subject::Schema, format!("{path}.type"), shown(was), shown(now))
            .breaking(Some(Break::Reference))
    })
}
