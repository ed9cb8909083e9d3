//! What a definition should say of a field to give it a value, changing as little as it can.
//!
//! Wordings are tried from the most faithful to the bluntest, and the compiler judges each.

use std::collections::{HashMap, HashSet};

use statblock_core::FieldPreview;
use statblock_core::model::{Enum, Field, Fields, Model, Type, Value};

use super::lineage::Said;
use super::relative::{number_edit, percentage, sequence_edit};
use crate::cell::{Literal, Reader, find_name};

/// How much of the old wording an attempt keeps.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    /// Every part that still has the right value.
    Faithful,
    /// Its kinds of edit, with new operands.
    Alike,
    /// No edit.
    Blunt,
    /// Every part that is as before, and no new edit, since what it would act on is unknown.
    Partial,
}

impl Manner {
    fn may_edit(self) -> bool {
        matches!(self, Self::Faithful | Self::Alike)
    }
}

/// What to say in place of `old`, over `inherited`, for the `wanted` value, and the field as that leaves it.
pub fn restate<'a>(
    pack: &Model,
    field: &Field,
    inherited: &FieldPreview<'a>,
    old: &Said,
    (wanted, is_percentage): (&Value, bool),
) -> (Said, FieldPreview<'a>) {
    let judge = |said: &Said| {
        let mut trial = inherited.clone();
        let is_accepted = said.apply(&mut trial);
        let value = trial.value();
        (is_accepted && value.as_ref() == Some(wanted), value, trial)
    };
    let (is_right, current, trial) = judge(old);
    if is_right {
        return (old.clone(), trial);
    }
    let attempt = |unset: &[String], manner| {
        let mut base = inherited.clone();
        base.apply(unset, None);
        let base = base.value();
        let mut writer = Writer { pack, manner, is_percentage, unset: unset.to_vec() };
        let current = current.as_ref().filter(|_| manner == Manner::Faithful && unset == old.unset);
        let part = Part { ty: &field.ty, base: base.as_ref(), old: old.value.as_ref(), current };
        let value = writer.write(part, wanted, &field.key);
        Said { unset: writer.unset, value }
    };
    let (kept, none, whole) = (&old.unset[..], &[][..], &[field.key.clone()][..]);
    let merges = matches!(field.ty.required(), Type::Struct(_) | Type::Map(..) | Type::Enum(_));
    let order = if inherited.value().as_ref() == Some(wanted) || (old.value.is_none() && !merges) {
        [none, kept, whole]
    } else if merges && field.default.as_ref() == Some(wanted) && old.value.is_none() {
        [whole, kept, none]
    } else {
        [kept, none, whole]
    };
    for unset in order {
        for manner in [Manner::Faithful, Manner::Alike, Manner::Blunt] {
            let said = attempt(unset, manner);
            if let (true, _, trial) = judge(&said) {
                return (said, trial);
            }
        }
    }
    // Nothing gives the value. Checking the result says why.
    let said = attempt(none, Manner::Blunt);
    let (.., trial) = judge(&said);
    (said, trial)
}

/// What to say in place of `old` where formulas have a part in the value that it gave, `before`.
/// No wording can be judged then, so the parts that change are stated and the others left alone.
pub fn restate_parts(
    pack: &Model,
    field: &Field,
    before: &Value,
    old: &Said,
    wanted: &Value,
) -> Said {
    let unset = old.unset.clone();
    let mut writer = Writer { pack, manner: Manner::Partial, is_percentage: false, unset };
    // A formula for the whole has no parts to keep.
    let is_whole = old.value.as_ref().is_some_and(|old| old.as_text().is_some());
    let (base, current) = if is_whole { (ABSENT, None) } else { (Some(before), Some(before)) };
    let part = Part { ty: &field.ty, base, old: old.value.as_ref(), current };
    let value = writer.write(part, wanted, &field.key);
    Said { unset: writer.unset, value }
}

/// A field, or a part of its value.
#[derive(Clone, Copy)]
struct Part<'a> {
    ty: &'a Type,
    /// What it is if nothing is said, unless a fault hides that.
    base: Option<&'a Value>,
    /// What was said.
    old: Option<&'a Literal>,
    /// What that gives, if it is to be kept where it is right.
    current: Option<&'a Value>,
}

struct Writer<'a> {
    pack: &'a Model,
    manner: Manner,
    is_percentage: bool,
    unset: Vec<String>,
}

const ABSENT: Option<&Value> = Some(&Value::None);

impl Writer<'_> {
    /// What to say of the part at `path`, if anything.
    fn write(&mut self, part: Part, wanted: &Value, path: &str) -> Option<Literal> {
        let Part { ty, base, old, current } = part;
        if old.is_some() && current == Some(wanted) {
            return old.cloned();
        }
        // A plain value was stated on purpose, so it stays stated even where it could be inherited.
        let is_stated = old.is_some_and(|old| !matches!(old, Literal::Table(_)));
        if base == Some(wanted)
            && !(is_stated && *wanted != Value::None)
            && !self.has_stated_parts(part)
        {
            return None;
        }
        let edit = old.filter(|_| !is_stated && self.manner.may_edit());
        Some(match (wanted, ty.required()) {
            (Value::None, _) => {
                self.unset.push(path.to_owned());
                return None;
            }
            (Value::Struct(values), Type::Struct(id)) => {
                self.record(part, &self.pack[*id].fields, values, path)?
            }
            (Value::Map(pairs), Type::Map(key_ty, ty)) => {
                self.map(part, (key_ty, ty), pairs, path)?
            }
            (Value::Variant(position, Some(payload)), Type::Enum(id)) => {
                self.variant(part, (&self.pack[*id], *position), payload, path)?
            }
            (Value::List(_) | Value::Set(_), Type::List(element) | Type::Set(element)) => {
                self.sequence(part, element, wanted)
            }
            (Value::Chance(_) | Value::Rational(_), _)
                if (self.is_percentage && *ty.required() == Type::Chance)
                    || old.and_then(Literal::as_text).is_some_and(|old| old.ends_with('%')) =>
            {
                percentage(wanted).unwrap_or_else(|| Literal::of(self.pack, wanted, ty))
            }
            _ => (edit.zip(base))
                .and_then(|(edit, base)| number_edit(self.pack, ty, edit, base, wanted))
                .unwrap_or_else(|| Literal::of(self.pack, wanted, ty)),
        })
    }

    /// Whether the part was written as a table that is no edit.
    fn has_stated_parts(&self, part: Part) -> bool {
        matches!(part.ty.required(), Type::Struct(_) | Type::Map(..))
            && part.old.is_some_and(|old| !old.pairs().is_empty())
            && part.base != ABSENT
    }

    fn record(
        &mut self,
        part: Part,
        fields: &Fields,
        wanted: &[Value],
        path: &str,
    ) -> Option<Literal> {
        let pairs = part.old.map_or(&[][..], Literal::pairs).iter();
        let old: Vec<_> =
            pairs.filter_map(|(name, old)| Some((fields.index.find(name)?, name, old))).collect();
        let stated = old.iter().map(|(position, name, old)| (*position, *name, Some(*old)));
        let positions: HashSet<usize> = old.iter().map(|(position, ..)| *position).collect();
        let unstated = (0..fields.len()).filter(|position| !positions.contains(position));
        let mut said = Vec::new();
        for (position, name, old) in stated.chain(unstated.map(|at| (at, &fields[at].key, None))) {
            let field = &fields[position];
            let base = match part.base {
                Some(Value::Struct(values)) => Some(&values[position]),
                _ => field.default.as_ref().or(ABSENT),
            };
            let current = match part.current {
                Some(Value::Struct(values)) => Some(&values[position]),
                _ => None,
            };
            let is_left = wanted[position] == Value::None || current == Some(&wanted[position]);
            if field.is_computed() || (field.varies() && old.is_none() && is_left) {
                continue;
            }
            let inner = Part { ty: &field.ty, base, old, current };
            let value = self.write(inner, &wanted[position], &format!("{path}.{}", field.key));
            said.extend(value.map(|value| (name.clone(), value)));
        }
        (!said.is_empty() || !matches!(part.base, Some(Value::Struct(_))))
            .then_some(Literal::Table(said))
    }

    fn map(
        &mut self,
        part: Part,
        (key_ty, ty): (&Type, &Type),
        wanted: &[(Value, Value)],
        path: &str,
    ) -> Option<Literal> {
        let (pack, reader) = (self.pack, Reader { pack: self.pack, mark: None });
        let (base, current) = (pairs(part.base), pairs(part.current));
        let old = part.old.map_or(&[][..], Literal::pairs).iter().enumerate();
        let old: HashMap<Value, _> = old
            .filter_map(|(position, (name, old))| {
                Some((
                    reader.literal(&Literal::Text(name.clone()), key_ty).ok()?,
                    (position, name, old),
                ))
            })
            .collect();
        for (key, _) in base.iter().filter(|(key, _)| lookup(wanted, key).is_none()) {
            if self.manner != Manner::Partial || !old.contains_key(key) {
                self.unset.push(format!("{path}.{}", Literal::word(pack, key, key_ty)));
            }
        }
        let mut said = Vec::new();
        for (key, value) in wanted {
            let (word, old) = (Literal::word(pack, key, key_ty), old.get(key));
            let base = lookup(base, key).or(ABSENT);
            let inner =
                Part { ty, base, old: old.map(|(.., old)| *old), current: lookup(current, key) };
            let value = self.write(inner, value, &format!("{path}.{word}"));
            let (position, name) =
                old.map_or((usize::MAX, word), |(at, name, _)| (*at, (*name).clone()));
            said.extend(value.map(|value| (position, (name, value))));
        }
        said.sort_by_key(|(position, _)| *position);
        (!said.is_empty() || !matches!(part.base, Some(Value::Map(_))))
            .then(|| Literal::Table(said.into_iter().map(|(_, pair)| pair).collect()))
    }

    fn variant(
        &mut self,
        part: Part,
        (declared, position): (&Enum, usize),
        wanted: &Value,
        path: &str,
    ) -> Option<Literal> {
        let variant = &declared.variants[position];
        if *wanted == Value::None {
            return Some(Literal::Text(variant.key.clone()));
        }
        let old = part.old.and_then(|old| old.pairs().first());
        let old = old.filter(|(name, _)| find_name(&declared.index, name) == Some(position));
        let inner = Part {
            ty: variant.payload.as_ref()?,
            base: payload(part.base, position).or(ABSENT),
            old: old.map(|(_, old)| old),
            current: payload(part.current, position),
        };
        let value = self.write(inner, wanted, &format!("{path}.{}", variant.key))?;
        Some(Literal::Table(vec![(old.map_or(&variant.key, |(name, _)| name).clone(), value)]))
    }

    /// A list or set: an edit where it was one, or where that is shorter than saying it all.
    fn sequence(&mut self, part: Part, ty: &Type, wanted: &Value) -> Literal {
        let may_edit = self.manner.may_edit() && !matches!(part.old, Some(Literal::List(_)));
        let edit = part.base.filter(|_| may_edit).and_then(|base| sequence_edit(base, wanted));
        let is_worthwhile = |edit: &Vec<(&str, Vec<Value>)>| {
            let size: usize = edit.iter().map(|(_, values)| values.len()).sum();
            size < wanted.elements().len()
                || (part.old.is_some() && size <= wanted.elements().len() + 2)
        };
        let is_set = matches!(wanted, Value::Set(_));
        let Some(edit) = edit.filter(is_worthwhile) else {
            return self.elements(ty, (part.old, part.current), wanted.elements(), is_set);
        };
        let old = part.old.map_or(&[][..], Literal::pairs);
        let said = edit.iter().map(|(key, values)| {
            let old = old.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
            let name = old.map_or(*key, |(name, _)| name).to_owned();
            (name, self.elements(ty, (old.map(|(_, old)| old), None), values, is_set))
        });
        Literal::Table(said.collect())
    }

    /// An array that spells as before the elements that `old` had. A set also keeps their order.
    fn elements(
        &mut self,
        ty: &Type,
        (old, current): (Option<&Literal>, Option<&Value>),
        wanted: &[Value],
        is_set: bool,
    ) -> Literal {
        let reader = Reader { pack: self.pack, mark: None };
        let old = old.filter(|_| self.manner != Manner::Blunt).map_or(&[][..], Literal::elements);
        let values: Vec<Option<Value>> = match current {
            Some(Value::List(values))
                if self.manner == Manner::Partial && values.len() == old.len() =>
            {
                values.iter().cloned().map(Some).collect()
            }
            _ => old.iter().map(|old| reader.literal(old, ty).ok()).collect(),
        };
        let mut unused: HashMap<&Value, Vec<usize>> = HashMap::new();
        for (position, value) in values.iter().enumerate().rev() {
            value.iter().for_each(|value| unused.entry(value).or_default().push(position));
        }
        let mut matches: Vec<(Option<usize>, &Value)> =
            wanted.iter().map(|value| (unused.get_mut(value).and_then(Vec::pop), value)).collect();
        if is_set {
            matches.sort_by_key(|(position, _)| position.unwrap_or(usize::MAX));
        }
        let mut is_kept = vec![false; old.len()];
        matches.iter().filter_map(|(position, _)| *position).for_each(|kept| is_kept[kept] = true);
        // An element that is new is modelled on the first that goes.
        let mut models = (0..old.len()).filter(|position| !is_kept[*position]);
        let unset = std::mem::take(&mut self.unset);
        let said = matches.into_iter().filter_map(|(position, value)| match position {
            Some(position) => Some(old[position].clone()),
            None => {
                let model = models.next();
                let (old, current) =
                    (model.map(|at| &old[at]), model.and_then(|at| values[at].as_ref()));
                self.write(Part { ty, base: ABSENT, old, current }, value, "")
            }
        });
        let said = Literal::List(said.collect());
        // No path leads into an element.
        self.unset = unset;
        said
    }
}

fn pairs(map: Option<&Value>) -> &[(Value, Value)] {
    if let Some(Value::Map(pairs)) = map { pairs } else { &[] }
}

/// The value under a key of a map.
pub fn lookup<'a>(pairs: &'a [(Value, Value)], key: &Value) -> Option<&'a Value> {
    pairs.binary_search_by(|(own, _)| own.cmp(key)).ok().map(|position| &pairs[position].1)
}

fn payload(value: Option<&Value>, variant: usize) -> Option<&Value> {
    match value? {
        Value::Variant(position, payload) if *position == variant => payload.as_deref(),
        _ => None,
    }
}
