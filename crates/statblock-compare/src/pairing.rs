//! Which entry, enum value and field of one pack is which of the other.

use statblock_core::model::{Bounds, EnumId, Field, Fields, Model, StructId, TableId, Type, Value};
use statblock_core::print::{Printer, WrittenChances};

use crate::counterparts::Counterparts;

/// The key and former keys of an entry or enum value.
#[derive(Clone, Copy)]
pub struct Member<'p> {
    /// Its key.
    pub key: &'p str,
    /// Its former keys.
    pub was: &'p [String],
}

/// The entries of a table, or the values of an enum.
pub fn members<'p>(pack: &'p Model, ty: &Type) -> Vec<Member<'p>> {
    match ty {
        Type::Entry(id) => pack[*id]
            .entries
            .iter()
            .map(|entry| Member { key: &entry.key, was: &entry.was })
            .collect(),
        Type::Enum(id) => pack[*id]
            .variants
            .iter()
            .map(|value| Member { key: &value.key, was: &value.was })
            .collect(),
        _ => Vec::new(),
    }
}

/// The position of the member that has `key`, now or formerly.
pub fn find_member(pack: &Model, ty: &Type, key: &str) -> Option<usize> {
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

/// Two versions of a pack.
pub struct Pairing<'p> {
    /// The old version.
    pub old: Side<'p>,
    /// The new version.
    pub new: Side<'p>,
}

/// One version, with its members' places in the other.
pub struct Side<'p> {
    /// The pack.
    pub pack: &'p Model,
    /// Its definitions in the other version.
    pub others: Counterparts,
    chances: WrittenChances<'p>,
    tables: Vec<Links>,
    enums: Vec<Links>,
    /// For each struct, each field's name in the new version, unless only this version has it.
    pub(super) shared_fields: Vec<Vec<Option<Value>>>,
    pub(super) is_new: bool,
}

/// The members of one table or enum.
pub struct Links {
    /// The position of each in the other version. Several old ones may have become one.
    pub others: Vec<Option<usize>>,
    /// The key of each in the new version, or its own if it is gone.
    pub(super) keys: Vec<Value>,
}

impl<'p> Pairing<'p> {
    /// Pairs what has one name, or had it, and the types that have only been renamed.
    pub fn new(old: &'p Model, new: &'p Model) -> Self {
        let (in_new, in_old) = Counterparts::of(old, new);
        let forward = |ty: Type, in_new: &Counterparts| {
            let other = in_new.ty(&ty);
            let (mine, theirs) = (members(old, &ty), other.as_ref().map(|ty| members(new, ty)));
            let find = |member: &Member| find_member(new, other.as_ref()?, member.key);
            let others: Vec<_> = mine.iter().map(find).collect();
            let keys = mine.iter().zip(&others).map(|(member, at)| {
                let now = at.zip(theirs.as_ref()).map(|(at, theirs)| theirs[at].key);
                Value::Str(now.unwrap_or(member.key).into())
            });
            Links { keys: keys.collect(), others }
        };
        let old_side = Side::new(old, new, in_new, false, &forward);
        let backward = |ty: Type, in_old: &Counterparts| {
            let mine = members(new, &ty);
            let mut others = vec![None; mine.len()];
            if let Some(other) = in_old.ty(&ty) {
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
            Links {
                keys: mine.iter().map(|member| Value::Str(member.key.into())).collect(),
                others,
            }
        };
        let new_side = Side::new(new, old, in_old, true, &backward);
        Self { old: old_side, new: new_side }
    }

    /// Whether an old type and a new one are the same, renames aside.
    pub fn same_type(&self, old: &Type, new: &Type) -> bool {
        self.old.others.ty(old).as_ref() == Some(new)
    }

    /// Whether two declarations of one type name the same aliases in the same places, renames aside.
    pub fn same_aliases(&self, old: &Bounds, new: &Bounds) -> bool {
        let was = old.alias.as_deref().and_then(|key| self.old.pack.find_alias(key));
        let now = new.alias.as_deref().and_then(|key| self.new.pack.find_alias(key));
        if was.or(now).is_some() {
            return now.is_some() && was.and_then(|was| self.old.others.alias(was)) == now;
        }
        let count = |bounds: &Bounds| bounds.parts.as_deref().map_or(0, <[_]>::len);
        (0..count(old).max(count(new)))
            .all(|at| self.same_aliases(old.of_part(at), new.of_part(at)))
    }
}

impl<'p> Side<'p> {
    fn new(
        pack: &'p Model,
        other: &Model,
        others: Counterparts,
        is_new: bool,
        links: &dyn Fn(Type, &Counterparts) -> Links,
    ) -> Self {
        let shared_fields = pack.structs.iter().enumerate().map(|(id, declared)| {
            let theirs = others.record(StructId(id)).map(|id| &other[id].fields);
            let name = |field: &Field| {
                let key = match theirs {
                    Some(old) if is_new => past_field(old, field).map(|_| &field.key),
                    Some(new) => new.index.get(&field.key).map(|at| &new[at].key),
                    None => Some(&field.key),
                };
                key.map(|key| Value::Str(key.as_str().into()))
            };
            declared.fields.iter().map(name).collect()
        });
        Self {
            pack,
            chances: WrittenChances::of(pack),
            tables: (0..pack.tables.len())
                .map(|id| links(Type::Entry(TableId(id)), &others))
                .collect(),
            enums: (0..pack.enums.len()).map(|id| links(Type::Enum(EnumId(id)), &others)).collect(),
            shared_fields: shared_fields.collect(),
            is_new,
            others,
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
}
