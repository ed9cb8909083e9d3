//! What a name on the command line stands for.

use statblock_core::model::{Check, ConstId, FamilyId, Pack, RuleId, TableId};
use statblock_core::name::{canonical, closest};

use crate::EntryId;
use statblock_disk::failure::{Failure, Outcome};

/// Something that can be shown.
#[derive(Clone, Copy)]
pub enum Target<'p> {
    Entry(EntryId),
    Template(TableId, &'p str),
    Rule(RuleId),
    Const(ConstId),
    Check(&'p Check),
    Family(FamilyId),
}

/// A target under one of its names.
struct Named<'p> {
    /// What comes before the dot.
    kind: &'p str,
    key: &'p str,
    target: Target<'p>,
}

fn everything(pack: &Pack) -> Vec<Named<'_>> {
    let mut all = Vec::new();
    let mut add = |kind, key, target| all.push(Named { kind, key, target });
    for (declared, table) in pack.tables.iter().zip((0..).map(TableId)) {
        for (position, entry) in declared.entries.iter().enumerate() {
            for key in [&entry.key].into_iter().chain(&entry.was) {
                add(
                    declared.key.as_str(),
                    key.as_str(),
                    Target::Entry(EntryId { table, position }),
                );
            }
        }
        declared
            .templates
            .iter()
            .for_each(|key| add(&declared.key, key, Target::Template(table, key)));
    }
    for (id, rule) in pack.callable_rules() {
        match rule.owner.as_ref().map(|owner| (&pack[owner.table], owner.field)) {
            // An entry may have the key of a field, and then keeps that name.
            Some((table, field)) if table.index.get(&table.rules[field].key).is_none() => {
                add(&table.key, &table.rules[field].key, Target::Rule(id));
            }
            _ => add("rule", &rule.key, Target::Rule(id)),
        }
    }
    (pack.consts.iter().enumerate())
        .for_each(|(id, constant)| add("const", &constant.key, Target::Const(ConstId(id))));
    pack.checks.iter().for_each(|check| add("check", &check.key, Target::Check(check)));
    let kind = if pack.find_table("family").is_some() { "builtin::family" } else { "family" };
    (pack.families.iter().enumerate())
        .for_each(|(id, family)| add(kind, &family.key, Target::Family(FamilyId(id))));
    all
}

pub fn find<'p>(pack: &'p Pack, name: &str) -> Outcome<Target<'p>> {
    let mut all = everything(pack);
    let (kind, written) = match name.split_once("::").or_else(|| name.split_once('.')) {
        Some(("builtin", rest)) if let Some((section, key)) = rest.split_once('.') => {
            let is_shadowed = pack.find_table(section).is_some();
            (
                Some(if is_shadowed {
                    format!("builtin::{section}").into()
                } else {
                    canonical(section)
                }),
                key,
            )
        }
        Some((kind, key)) => (Some(canonical(kind)), key),
        None => (None, name),
    };
    if let Some(kind) = &kind {
        if !matches!(kind.trim_start_matches("builtin::"), "rule" | "const" | "check" | "family") {
            crate::lookup::find_table(pack, kind)?;
        }
        all.retain(|named| named.kind == kind);
    }
    let paths = |key: &str| -> Vec<String> {
        let named = all.iter().filter(|named| named.key == key);
        named.map(|named| format!("`{}.{key}`", named.kind)).collect()
    };
    let key = canonical(written);
    let found: Vec<&Named> = all.iter().filter(|named| named.key == key).collect();
    match found[..] {
        [only] => Ok(only.target),
        [] => {
            let whole = key.split('.').next().filter(|first| !paths(first).is_empty());
            let help = match whole.or_else(|| closest(written, all.iter().map(|named| named.key))) {
                _ if kind.is_none() && pack.find_table(&key).is_some() => {
                    format!("; name one entry of that table, as `{key}.KEY`")
                }
                Some(nearest) => format!("; did you mean {}?", paths(nearest).join(" or ")),
                None => String::new(),
            };
            let kind = kind.as_deref().unwrap_or("entry, rule, constant or check");
            Err(Failure::Usage(format!("the pack `{}` has no {kind} `{written}`{help}", pack.name)))
        }
        _ => Err(Failure::Usage(format!("`{name}` could be {}", paths(&key).join(" or ")))),
    }
}
