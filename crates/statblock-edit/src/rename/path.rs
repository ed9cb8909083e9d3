//! Finding a declaration by its dotted path.

use std::collections::BTreeMap;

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
