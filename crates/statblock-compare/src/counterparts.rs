//! Which table, struct, enum, alias, constant and rule of one version is which of the other.
//!
//! These have no former names. So one that has lost its name is taken to be renamed if exactly one
//! new definition is just like it.

use statblock_core::model::{
    Alias, AliasId, ConstId, EnumId, Fields, Model, RuleId, StructId, TableId, Type,
};

/// The most pairs of a lost and a new definition that are compared.
const MOST_PAIRS: usize = 10_000;

/// For each definition of one kind in one version, its position in the other.
#[derive(Clone)]
pub struct Positions(Vec<Option<usize>>);

/// One version's definitions in the other.
pub struct Counterparts {
    /// Those of its tables.
    pub tables: Positions,
    /// Those of its structs.
    pub structs: Positions,
    /// Those of its enums.
    pub enums: Positions,
    /// Those of its aliases.
    pub aliases: Positions,
    /// Those of its constants.
    pub consts: Positions,
    /// Those of its rules.
    pub rules: Positions,
}

/// One thing in each of two versions, in the old alone, or in the new alone.
#[derive(Clone, Copy)]
pub enum Pair<T> {
    /// The old and the new.
    Both(T, T),
    /// It is gone.
    Old(T),
    /// It is added.
    New(T),
}

impl<T> Pair<T> {
    /// The new one, unless there is only the old.
    pub fn latest(self) -> T {
        let (Self::Both(_, latest) | Self::Old(latest) | Self::New(latest)) = self;
        latest
    }
}

impl Positions {
    /// Pairs the definitions that have one key. The keys of each version are in ascending order.
    pub fn by_key(mine: &[&str], theirs: &[&str]) -> Self {
        Self(mine.iter().map(|key| theirs.binary_search(key).ok()).collect())
    }

    /// The positions of what has no counterpart.
    fn lone(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&at| self.0[at].is_none()).collect()
    }

    /// The pairs of a lost definition and a new one that are `alike`, and like no other.
    pub fn twins(old: &Self, new: &Self, alike: &dyn Fn(usize, usize) -> bool) -> Vec<[usize; 2]> {
        let (lost, added) = (old.lone(), new.lone());
        if lost.len() * added.len() > MOST_PAIRS {
            return Vec::new();
        }
        let pairs = lost.iter().flat_map(|&was| added.iter().map(move |&now| [was, now]));
        let pairs: Vec<[usize; 2]> = pairs.filter(|&[was, now]| alike(was, now)).collect();
        let is_alone = |pair: &&[usize; 2]| {
            pairs.iter().all(|other| other == *pair || (other[0] != pair[0] && other[1] != pair[1]))
        };
        pairs.iter().filter(is_alone).copied().collect()
    }

    /// Makes each pair of `twins` one definition.
    pub fn join(old: &mut Self, new: &mut Self, twins: &[[usize; 2]]) {
        for &[was, now] in twins {
            (old.0[was], new.0[now]) = (Some(now), Some(was));
        }
    }

    /// Every definition of both versions, given the positions of the new ones in the old. They are
    /// in the new order, with each lost one where it was.
    pub fn pairs<'a, T>(&self, old: &'a [T], new: &'a [T]) -> Vec<Pair<&'a T>> {
        let mut is_lost = vec![true; old.len()];
        self.0.iter().flatten().for_each(|&was| is_lost[was] = false);
        let mut lost = (0..old.len()).filter(|&was| is_lost[was]).peekable();
        let mut pairs = Vec::new();
        for (now, &past) in new.iter().zip(&self.0) {
            while let Some(was) = lost.next_if(|&was| Some(was) < past) {
                pairs.push(Pair::Old(&old[was]));
            }
            pairs.push(past.map_or(Pair::New(now), |was| Pair::Both(&old[was], now)));
        }
        pairs.extend(lost.map(|was| Pair::Old(&old[was])));
        pairs
    }
}

/// The keys of some definitions.
pub fn keys<T>(definitions: &[T], key: fn(&T) -> &str) -> Vec<&str> {
    definitions.iter().map(key).collect()
}

fn field_keys(fields: &Fields) -> Vec<&str> {
    keys(fields, |field| &field.key)
}

fn has_same_limits(old: &Alias, new: &Alias) -> bool {
    let [old, new] = [&old.bounds, &new.bounds]
        .map(|bounds| (&bounds.min, &bounds.max, bounds.min_len, bounds.max_len, &bounds.pattern));
    old == new
}

impl Counterparts {
    /// The counterparts of the old version's definitions, and those of the new one's. Renamed types
    /// are found here. Renamed constants and rules take a whole pairing to find.
    pub(super) fn of(old: &Model, new: &Model) -> (Self, Self) {
        let (mut forward, mut back) = (Self::by_key(old, new), Self::by_key(new, old));
        let tables = Positions::twins(&forward.tables, &back.tables, &|was, now| {
            let [was, now] = [&old.tables[was], &new.tables[now]]
                .map(|table| (field_keys(&table.fields), keys(&table.entries, |entry| &entry.key)));
            was == now
        });
        let structs = Positions::twins(&forward.structs, &back.structs, &|was, now| {
            let (was, now) = (&old.structs[was], &new.structs[now]);
            was.inline_in.or(now.inline_in).is_none()
                && field_keys(&was.fields) == field_keys(&now.fields)
        });
        let enums = Positions::twins(&forward.enums, &back.enums, &|was, now| {
            let [was, now] = [&old.enums[was], &new.enums[now]]
                .map(|declared| keys(&declared.variants, |variant| &variant.key));
            was == now
        });
        Positions::join(&mut forward.tables, &mut back.tables, &tables);
        Positions::join(&mut forward.structs, &mut back.structs, &structs);
        Positions::join(&mut forward.enums, &mut back.enums, &enums);
        for [was, now] in forward.named_fields(old, new) {
            if back.structs.0[now].is_none() {
                Positions::join(&mut forward.structs, &mut back.structs, &[[was, now]]);
            }
        }
        for [was, now] in forward.dispatchers(old, new) {
            if back.rules.0[now].is_none() {
                Positions::join(&mut forward.rules, &mut back.rules, &[[was, now]]);
            }
        }
        let aliases = Positions::twins(&forward.aliases, &back.aliases, &|was, now| {
            let (was, now) = (&old.aliases[was], &new.aliases[now]);
            forward.ty(&was.ty).as_ref() == Some(&now.ty) && has_same_limits(was, now)
        });
        Positions::join(&mut forward.aliases, &mut back.aliases, &aliases);
        (forward, back)
    }

    /// The rules that stand for one field in both versions, though it or its table may be renamed.
    fn dispatchers(&self, old: &Model, new: &Model) -> Vec<[usize; 2]> {
        let tables = old.tables.iter().zip(&self.tables.0);
        let tables = tables.filter_map(|(was, now)| Some((was, &new.tables[(*now)?])));
        let pairs = tables.flat_map(|(was, now)| {
            was.rules.iter().filter_map(move |field| {
                Some([field.rule.0, now.rules[now.find_rule(&field.key)?].rule.0])
            })
        });
        pairs.collect()
    }

    /// The structs that hold the named fields of one enum value in both versions. They have no
    /// name of their own, so they follow that value through a rename.
    fn named_fields(&self, old: &Model, new: &Model) -> Vec<[usize; 2]> {
        let inline = |pack: &Model, payload: &Option<Type>| match payload {
            Some(ty @ Type::Struct(id)) if pack.is_inline(ty) => Some(id.0),
            _ => None,
        };
        let enums = old.enums.iter().zip(&self.enums.0);
        let enums = enums.filter_map(|(was, now)| Some((was, &new.enums[(*now)?])));
        let pairs = enums.flat_map(|(was, now)| {
            was.variants.iter().filter_map(move |variant| {
                let successor = &now.variants[now.index.get(&variant.key)?];
                Some([inline(old, &variant.payload)?, inline(new, &successor.payload)?])
            })
        });
        pairs.collect()
    }

    fn by_key(mine: &Model, theirs: &Model) -> Self {
        let pair = |keys: fn(&Model) -> Vec<&str>| Positions::by_key(&keys(mine), &keys(theirs));
        Self {
            tables: pair(|pack| keys(&pack.tables, |table| &table.key)),
            structs: pair(|pack| keys(&pack.structs, |declared| &declared.key)),
            enums: pair(|pack| keys(&pack.enums, |declared| &declared.key)),
            aliases: pair(|pack| keys(&pack.aliases, |alias| &alias.key)),
            consts: pair(|pack| keys(&pack.consts, |constant| &constant.key)),
            rules: pair(|pack| keys(pack.written_rules(), |rule| &rule.key)),
        }
    }

    /// A table in the other version.
    pub fn table(&self, id: TableId) -> Option<TableId> {
        self.tables.0[id.0].map(TableId)
    }

    /// A struct in the other version.
    pub fn record(&self, id: StructId) -> Option<StructId> {
        self.structs.0[id.0].map(StructId)
    }

    /// An alias in the other version.
    pub fn alias(&self, id: AliasId) -> Option<AliasId> {
        self.aliases.0[id.0].map(AliasId)
    }

    /// A constant in the other version.
    pub fn constant(&self, id: ConstId) -> Option<ConstId> {
        self.consts.0[id.0].map(ConstId)
    }

    /// A rule in the other version.
    pub fn rule(&self, id: RuleId) -> Option<RuleId> {
        self.rules.0.get(id.0)?.map(RuleId)
    }

    /// A type as the other version has it, unless it names a declaration that is not there.
    pub fn ty(&self, ty: &Type) -> Option<Type> {
        let inner = |ty: &Type| self.ty(ty).map(Box::new);
        Some(match ty {
            Type::Entry(id) => Type::Entry(self.table(*id)?),
            Type::Struct(id) => Type::Struct(self.record(*id)?),
            Type::Enum(id) => Type::Enum(EnumId(self.enums.0[id.0]?)),
            Type::Option(content) => Type::Option(inner(content)?),
            Type::List(element) => Type::List(inner(element)?),
            Type::Array(element, len) => Type::Array(inner(element)?, *len),
            Type::Set(member) => Type::Set(inner(member)?),
            Type::Map(key, value) => Type::Map(inner(key)?, inner(value)?),
            Type::Tuple(parts) => {
                Type::Tuple(parts.iter().map(|part| self.ty(part)).collect::<Option<_>>()?)
            }
            Type::Bool
            | Type::Int(_)
            | Type::Float(_)
            | Type::Rational
            | Type::Char
            | Type::Str
            | Type::Text
            | Type::Path
            | Type::Dice
            | Type::Chance => ty.clone(),
        })
    }
}
