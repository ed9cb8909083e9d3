//! Values across versions: whether two are the same, and a new one as the old version has it.

use std::sync::Arc;

use statblock_core::model::{Float, Items, Type, Typed, Value, View};
use statblock_core::sort::CompactSort;

use crate::pairing::{Pairing, Side};

fn sorted<T: Ord>(mut items: Vec<T>) -> Arc<[T]> {
    items.compact_sort();
    items.dedup();
    items.into()
}

/// The position of an entry or enum value.
fn position(member: &Value) -> usize {
    let (Value::Entry(position) | Value::Variant(position, _)) = member else {
        unreachable!("only entries and enum values have positions")
    };
    *position
}

impl Pairing<'_> {
    /// Whether an old value and a new one are the same, renames aside.
    pub fn same(&self, old: (&Value, &Type), new: (&Value, &Type)) -> bool {
        self.old.neutral(old.0, old.1) == self.new.neutral(new.0, new.1)
    }

    /// A new value of type `ty` as a value of `old_ty`, if the old pack has such a value.
    pub fn carry_back(&self, value: &Value, ty: &Type, old_ty: &Type) -> Option<Value> {
        let (old, new) = (self.old.pack, self.new.pack);
        let (ty, wanted) = (ty.required(), old_ty.required());
        let carry = |part: Typed, old_ty: &Type| self.carry_back(part.value, part.ty, old_ty);
        let carry_all = |items: Items| -> Option<Vec<Value>> {
            items.iter().map(|item| carry(item, wanted.element()?)).collect()
        };
        let past =
            || self.same_type(wanted, ty).then(|| self.new.links(ty).others[position(value)])?;
        match new.typed(value, ty).view() {
            View::None => old_ty.is_option().then_some(Value::None),
            View::Int(int) => matches!(wanted, Type::Int(width) if width.range().contains(int))
                .then(|| value.clone()),
            View::Entry(..) => past().map(Value::Entry),
            View::Variant(_, _, payload) => {
                let (past, Type::Enum(old_id)) = (past()?, wanted) else { return None };
                let payload = match (payload, &old[*old_id].variants[past].payload) {
                    (Some(payload), Some(old_ty)) => Some(Arc::new(carry(payload, old_ty)?)),
                    (None, None) => None,
                    _ => return None,
                };
                Some(Value::Variant(past, payload))
            }
            View::Struct(record) => {
                let (Type::Struct(old_id), fields) = (wanted, new.fields(ty)?) else { return None };
                let values =
                    old[*old_id].fields.iter().map(|was| match fields.index.get(&was.key) {
                        Some(at) => carry(record.iter().nth(at)?.1, &was.ty),
                        None => was.default.clone(),
                    });
                values.collect::<Option<_>>().map(Value::Struct)
            }
            View::Tuple(parts) => {
                let old_types = wanted.positions()?;
                let fits = parts.len() == old_types.len();
                let parts = parts.into_iter().zip(old_types).map(|(part, ty)| carry(part, ty));
                parts.collect::<Option<_>>().filter(|_| fits).map(Value::Struct)
            }
            View::List(items) => {
                let is_list = matches!(wanted, Type::List(_));
                carry_all(items).filter(|_| is_list).map(|items| Value::List(items.into()))
            }
            View::Set(items) => {
                let is_set = matches!(wanted, Type::Set(_));
                carry_all(items).filter(|_| is_set).map(|items| Value::Set(sorted(items)))
            }
            View::Map(pairs) => {
                let Type::Map(key_ty, value_ty) = wanted else { return None };
                let pairs = (pairs.into_iter())
                    .map(|(key, value)| Some((carry(key, key_ty)?, carry(value, value_ty)?)));
                Some(Value::Map(sorted(pairs.collect::<Option<_>>()?)))
            }
            View::Bool(_)
            | View::Rational(_)
            | View::F32(_)
            | View::F64(_)
            | View::Char(_)
            | View::Str(_)
            | View::Dice(_)
            | View::Chance(_) => (ty == wanted).then(|| value.clone()),
        }
    }
}

impl Side<'_> {
    /// A value in a form that both versions share: without types or positions, and with new keys.
    /// A removed field is left out, and so is an added one that has its default.
    pub fn neutral(&self, value: &Value, ty: &Type) -> Value {
        let neutral = |part: Typed| self.neutral(part.value, part.ty);
        let key = || self.links(ty.required()).keys[position(value)].clone();
        let number = |float: f64| match Float::new(float) {
            _ if float.fract() == 0.0 && float.abs() < 1e15 => Value::Int(float as i128),
            float => float.map_or(Value::None, Value::Float),
        };
        match self.pack.typed(value, ty).view() {
            View::Char(c) => Value::Str(c.to_string().into()),
            // An `f32` stands for its shortest decimal, which is what was written.
            View::F32(float) => number(float.to_string().parse().unwrap_or(float.into())),
            View::F64(float) => number(float),
            View::Rational(whole) if whole.denominator() == 1 => {
                Value::Int(whole.numerator().into())
            }
            View::Entry(..) | View::Variant(_, _, None) => key(),
            View::Variant(_, _, Some(payload)) => Value::Struct([key(), neutral(payload)].into()),
            View::Struct(record) => {
                let Type::Struct(id) = ty.required() else { unreachable!("a record is a struct") };
                let fields = record.iter().zip(&self.shared_fields[id.0]);
                let named = fields.filter_map(|((field, part), shared_name)| {
                    let is_news = self.is_new && field.default.as_ref() != Some(part.value);
                    let own_name = || is_news.then(|| Value::Str(field.key.as_str().into()));
                    Some((shared_name.clone().or_else(own_name)?, neutral(part)))
                });
                Value::Map(sorted(named.collect()))
            }
            View::Tuple(parts) => Value::Struct(parts.into_iter().map(neutral).collect()),
            View::List(items) => Value::List(items.iter().map(neutral).collect()),
            View::Set(items) => Value::Set(sorted(items.iter().map(neutral).collect())),
            View::Map(pairs) => {
                let pairs = pairs.into_iter().map(|(key, value)| (neutral(key), neutral(value)));
                Value::Map(sorted(pairs.collect()))
            }
            View::None
            | View::Bool(_)
            | View::Int(_)
            | View::Rational(_)
            | View::Str(_)
            | View::Dice(_)
            | View::Chance(_) => value.clone(),
        }
    }
}
