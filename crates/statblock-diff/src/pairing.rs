//! Which entry, enum value and field of one pack is which of the other.

use std::collections::BTreeMap;
use std::sync::Arc;

use statblock_core::model::{
    EnumId, Field, Fields, Float, FloatType, Pack, StructId, TableId, Type, Value,
};
use statblock_core::print::{Printer, WrittenChances};

/// One thing in each of two versions, in one, or in the other.
#[derive(Clone, Copy)]
pub enum Pair<T> {
    Both(T, T),
    Old(T),
    New(T),
}

/// Pairs things that have the same key, in order of key.
pub fn by_key<'a, T>(
    old: &'a [T],
    new: &'a [T],
    key: fn(&T) -> &str,
) -> impl Iterator<Item = (&'a str, Pair<&'a T>)> {
    let mut pairs: BTreeMap<_, _> = old.iter().map(|item| (key(item), Pair::Old(item))).collect();
    for item in new {
        let pair = match pairs.get(key(item)) {
            Some(&Pair::Old(old)) => Pair::Both(old, item),
            _ => Pair::New(item),
        };
        pairs.insert(key(item), pair);
    }
    pairs.into_iter()
}

/// The key and former keys of an entry or enum value.
#[derive(Clone, Copy)]
pub struct Member<'p> {
    pub key: &'p str,
    pub was: &'p [String],
}

/// The entries of a table, or the values of an enum.
pub fn members<'p>(pack: &'p Pack, ty: &Type) -> Vec<Member<'p>> {
    match ty {
        Type::Entry(id) => {
            pack[*id].entries.iter().map(|it| Member { key: &it.key, was: &it.was }).collect()
        }
        Type::Enum(id) => {
            pack[*id].variants.iter().map(|it| Member { key: &it.key, was: &it.was }).collect()
        }
        _ => Vec::new(),
    }
}

/// The position of the member that has `key`, now or formerly.
pub fn find_member(pack: &Pack, ty: &Type, key: &str) -> Option<usize> {
    match ty {
        Type::Entry(id) => pack[*id].index.get(key),
        Type::Enum(id) => pack[*id].index.get(key),
        _ => None,
    }
}

/// The position among `old` of the field that `field` was, by its name or a former one.
pub fn past_field(old: &Fields, field: &Field) -> Option<usize> {
    let mut names = [&field.key].into_iter().chain(&field.was);
    names.find_map(|name| old.index.get(name).filter(|&at| old[at].key == *name))
}

/// The table, struct or enum of `to` that has the name of `ty` in `from`.
pub fn counterpart(from: &Pack, to: &Pack, ty: &Type) -> Option<Type> {
    match ty {
        Type::Entry(id) => to.find_table(&from[*id].key).map(Type::Entry),
        Type::Enum(id) => to.find_enum(&from[*id].key).map(Type::Enum),
        Type::Struct(id) => to.find_struct(&from[*id].key).map(Type::Struct),
        _ => None,
    }
}

/// Two versions of a pack.
pub struct Pairing<'p> {
    pub old: Side<'p>,
    pub new: Side<'p>,
}

/// One version, with its members' places in the other.
pub struct Side<'p> {
    pub pack: &'p Pack,
    chances: WrittenChances<'p>,
    tables: Vec<Links>,
    enums: Vec<Links>,
    /// For each struct, each field's name in the new version, unless only this version has it.
    shared_fields: Vec<Vec<Option<Value>>>,
    is_new: bool,
}

/// The members of one table or enum.
pub struct Links {
    /// The position of each in the other version. Several old ones may have become one.
    pub others: Vec<Option<usize>>,
    /// The key of each in the new version, or its own if it is gone.
    keys: Vec<Value>,
}

impl<'p> Pairing<'p> {
    pub fn new(old: &'p Pack, new: &'p Pack) -> Self {
        let forward = |ty: Type| {
            let other = counterpart(old, new, &ty);
            let (mine, theirs) = (members(old, &ty), other.as_ref().map(|ty| members(new, ty)));
            let find = |member: &Member| find_member(new, other.as_ref()?, member.key);
            let others: Vec<_> = mine.iter().map(find).collect();
            let keys = mine.iter().zip(&others).map(|(member, at)| {
                let now = at.zip(theirs.as_ref()).map(|(at, theirs)| theirs[at].key);
                Value::Str(now.unwrap_or(member.key).into())
            });
            Links { keys: keys.collect(), others }
        };
        let old_side = Side::new(old, new, false, &forward);
        let backward = |ty: Type| {
            let mine = members(new, &ty);
            let mut others = vec![None; mine.len()];
            if let Some(other) = counterpart(new, old, &ty) {
                let theirs = members(old, &other);
                for (from, to) in old_side.links(&other).others.iter().enumerate() {
                    // Of several that became one, the one that kept its key is its past.
                    match *to {
                        Some(to) if others[to].is_none() || theirs[from].key == mine[to].key => {
                            others[to] = Some(from);
                        }
                        _ => {}
                    }
                }
            }
            Links { keys: mine.iter().map(|it| Value::Str(it.key.into())).collect(), others }
        };
        let new_side = Side::new(new, old, true, &backward);
        Self { old: old_side, new: new_side }
    }

    /// Whether an old value and a new one are the same, renames aside.
    pub fn same(&self, old: (&Value, &Type), new: (&Value, &Type)) -> bool {
        self.old.neutral(old.0, old.1) == self.new.neutral(new.0, new.1)
    }

    /// Whether two types are spelled alike, and so are the same type in Rust.
    pub fn same_type(&self, old: &Type, new: &Type) -> bool {
        self.old.pack.type_text(old) == self.new.pack.type_text(new)
    }

    /// A new value of type `ty` as a value of `old_ty`, if the old pack has such a value.
    pub fn carry_back(&self, value: &Value, ty: &Type, old_ty: &Type) -> Option<Value> {
        let (old, new) = (self.old.pack, self.new.pack);
        let (ty, wanted) = (ty.required(), old_ty.required());
        let is_counterpart = || counterpart(new, old, ty).as_ref() == Some(wanted);
        match (value, ty, wanted) {
            (Value::None, ..) => old_ty.is_option().then_some(Value::None),
            (Value::Int(int), _, Type::Int(width)) => {
                width.range().contains(*int).then(|| value.clone())
            }
            (Value::Entry(at), ..) if is_counterpart() => {
                self.new.links(ty).others[*at].map(Value::Entry)
            }
            (Value::Variant(at, payload), Type::Enum(id), Type::Enum(old_id))
                if is_counterpart() =>
            {
                let old_at = self.new.links(ty).others[*at]?;
                let types =
                    (&new[*id].variants[*at].payload, &old[*old_id].variants[old_at].payload);
                let payload = match (payload, types) {
                    (Some(payload), (Some(ty), Some(old_ty))) => {
                        Some(Arc::new(self.carry_back(payload, ty, old_ty)?))
                    }
                    (None, (_, None)) => None,
                    _ => return None,
                };
                Some(Value::Variant(old_at, payload))
            }
            (Value::Struct(values), Type::Struct(id), Type::Struct(old_id)) => {
                let fields = &new[*id].fields;
                let values =
                    old[*old_id].fields.iter().map(|field| match fields.index.get(&field.key) {
                        Some(at) => self.carry_back(&values[at], &fields[at].ty, &field.ty),
                        None => field.default.clone(),
                    });
                values.collect::<Option<_>>().map(Value::Struct)
            }
            (Value::List(values), Type::List(ty), Type::List(old_ty)) => {
                let values = values.iter().map(|value| self.carry_back(value, ty, old_ty));
                values.collect::<Option<_>>().map(Value::List)
            }
            (Value::Set(values), Type::Set(ty), Type::Set(old_ty)) => {
                let values = values.iter().map(|value| self.carry_back(value, ty, old_ty));
                Some(Value::Set(sorted(values.collect::<Option<Vec<_>>>()?)))
            }
            (Value::Map(pairs), Type::Map(key_ty, ty), Type::Map(old_key_ty, old_ty)) => {
                let pairs = pairs.iter().map(|(key, value)| {
                    let key = self.carry_back(key, key_ty, old_key_ty)?;
                    Some((key, self.carry_back(value, ty, old_ty)?))
                });
                Some(Value::Map(sorted(pairs.collect::<Option<Vec<_>>>()?)))
            }
            (
                _,
                Type::Bool
                | Type::Float(_)
                | Type::Char
                | Type::Str
                | Type::Text
                | Type::Path
                | Type::Dice
                | Type::Chance
                | Type::Rational,
                _,
            ) => (ty == wanted).then(|| value.clone()),
            _ => None,
        }
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Arc<[T]> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items.dedup();
    items.into()
}

impl<'p> Side<'p> {
    fn new(pack: &'p Pack, other: &Pack, is_new: bool, links: &dyn Fn(Type) -> Links) -> Self {
        let shared_fields = pack.structs.iter().map(|it| {
            let theirs = other.find_struct(&it.key).map(|id| &other[id].fields);
            let name = |field: &Field| {
                let key = match theirs {
                    Some(old) if is_new => past_field(old, field).map(|_| &field.key),
                    Some(new) => new.index.get(&field.key).map(|at| &new[at].key),
                    None => Some(&field.key),
                };
                key.map(|key| Value::Str(key.as_str().into()))
            };
            it.fields.iter().map(name).collect()
        });
        Self {
            pack,
            chances: WrittenChances::of(pack),
            tables: (0..pack.tables.len()).map(|id| links(Type::Entry(TableId(id)))).collect(),
            enums: (0..pack.enums.len()).map(|id| links(Type::Enum(EnumId(id)))).collect(),
            shared_fields: shared_fields.collect(),
            is_new,
        }
    }

    /// Prints for people, with chances as they are written.
    pub fn printer(&self) -> Printer<'_> {
        Printer::new(self.pack).with_chances(&self.chances)
    }

    /// The members of a table or enum.
    pub fn links(&self, ty: &Type) -> &Links {
        match ty {
            Type::Entry(id) => &self.tables[id.0],
            Type::Enum(id) => &self.enums[id.0],
            _ => unreachable!("only tables and enums have members"),
        }
    }

    /// Whether a struct has a field that its other version lacks.
    pub fn has_lone_fields(&self, id: StructId) -> bool {
        self.shared_fields[id.0].contains(&None)
    }

    /// A value in a form that both versions share: without types or positions, and with new keys.
    /// A removed field is left out, and so is an added one that has its default.
    pub fn neutral(&self, value: &Value, ty: &Type) -> Value {
        let ty = ty.required();
        match (value, ty) {
            (Value::Char(c), _) => Value::Str(c.to_string().into()),
            (Value::Float(float), _) if float.get().fract() == 0.0 && float.get().abs() < 1e15 => {
                Value::Int(float.get() as i128)
            }
            // An `f32` stands for its shortest decimal, which is what was written.
            (Value::Float(float), Type::Float(FloatType::F32)) => (float.get() as f32)
                .to_string()
                .parse()
                .ok()
                .and_then(Float::new)
                .map_or_else(|| value.clone(), Value::Float),
            (Value::Rational(it), _) if it.denominator() == 1 => Value::Int(it.numerator().into()),
            (Value::Entry(at) | Value::Variant(at, None), _) => self.links(ty).keys[*at].clone(),
            (Value::Variant(at, Some(payload)), Type::Enum(id)) => {
                let payload_ty = self.pack[*id].variants[*at].payload.iter();
                let payload = payload_ty.map(|ty| self.neutral(payload, ty));
                Value::Struct(
                    [self.links(ty).keys[*at].clone()].into_iter().chain(payload).collect(),
                )
            }
            (Value::Struct(values), Type::Struct(id)) => {
                let fields = self.pack[*id].fields.iter().zip(values.iter());
                let named =
                    fields.zip(&self.shared_fields[id.0]).filter_map(|((field, value), name)| {
                        let is_news = self.is_new && field.default.as_ref() != Some(value);
                        let name = name
                            .clone()
                            .or_else(|| is_news.then(|| Value::Str(field.key.as_str().into())))?;
                        Some((name, self.neutral(value, &field.ty)))
                    });
                Value::Map(sorted(named))
            }
            (Value::Struct(values), Type::Tuple(types)) => Value::Struct(
                values.iter().zip(types).map(|(it, ty)| self.neutral(it, ty)).collect(),
            ),
            (Value::List(values), Type::List(ty)) => {
                Value::List(values.iter().map(|value| self.neutral(value, ty)).collect())
            }
            (Value::Set(values), Type::Set(ty)) => {
                Value::Set(sorted(values.iter().map(|value| self.neutral(value, ty))))
            }
            (Value::Map(pairs), Type::Map(key_ty, ty)) => Value::Map(sorted(
                pairs.iter().map(|(key, it)| (self.neutral(key, key_ty), self.neutral(it, ty))),
            )),
            _ => value.clone(),
        }
    }
}
