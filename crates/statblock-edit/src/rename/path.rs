//! Finding a declaration by its dotted path.

use std::borrow::Cow;
use std::collections::BTreeMap;

use statblock_core::model::Model;
use statblock_core::name::{canonical, closest};

use super::{Analysed, Site, sites};
use statblock_disk::failure::{Failure, Outcome};

/// The declaration that has a path such as `monster.rat`, `table.monster.fields.hp`,
/// `enum.trait.lord` or `rule.supply`.
///
/// # Errors
/// If none has, or several that have nothing to do with one another.
pub fn find(packs: &[&Analysed], path: &str) -> Outcome<Site> {
    let wanted = path.split('.').map(|part| canonical(part.trim_matches('"'))).collect::<Vec<_>>();
    let mut all: BTreeMap<String, Vec<(&Analysed, _)>> = BTreeMap::new();
    for &pack in packs {
        for (span, symbol) in pack.analysis.index().declarations() {
            all.entry(symbol.path(pack.analysis.model())).or_default().push((pack, span));
        }
    }
    let Some(found) = all.get(&wanted.join(".")) else {
        if let Some(family) = packs.iter().find_map(|pack| maker(pack.analysis.model(), &wanted)) {
            return Err(Failure::Usage(format!(
                "`family.{family}` makes `{path}`; rename what its key is built from, or change the \
                 family's `key` and give the old pattern as the `was` of its `entry`"
            )));
        }
        let ending = format!(".{}", wanted.last().map_or("", |last| last));
        let alike = all.keys().map(String::as_str).find(|known| known.ends_with(&ending));
        let help = match alike.or_else(|| closest(path, all.keys().map(String::as_str))) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => "write a path like `monster.rat`, `enum.trait.lord` or `rule.supply`".into(),
        };
        return Err(Failure::Usage(format!("nothing is declared as `{path}`; {help}")));
    };
    let first = found[0].0.site(found[0].1);
    let same = sites(packs, &first);
    match found.iter().find(|(pack, span)| !same.contains_key(&pack.site(*span))) {
        None => Ok(first),
        Some(other) => {
            let [first, other] = [&found[0], other].map(|(pack, span)| {
                statblock_inspect::provenance::place(pack.analysis.model(), *span)
            });
            Err(Failure::Usage(format!(
                "`{path}` is declared both at {first} and at {other}; name the folder of one pack, \
                 or rename it in an editor"
            )))
        }
    }
}

/// The key of the family that makes the entry with this path.
fn maker<'m>(model: &'m Model, path: &[Cow<'_, str>]) -> Option<&'m str> {
    let [table, key] = path else { return None };
    let table = &model[model.find_table(table)?];
    Some(&model[table.entries[table.index.get(key)?].family.as_ref()?.family].key)
}
