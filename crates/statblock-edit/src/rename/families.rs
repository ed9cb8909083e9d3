//! Following a rename into the keys that families build from the name.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use statblock_core::Analysis;
use statblock_core::diagnostic::{Code, Fix};

use super::{Analysed, Site, sites, spelling, verify, written};
use crate::Change;

/// The new key for each place that names an entry of a family, if the rename changes that key.
///
/// The `changes` must put the old name into `was`. A family then gives each of its entries the key
/// that it had as a former one, and the compiler tells of every use of that.
pub fn followers(packs: &[&Analysed], changes: &BTreeMap<&Path, Change>) -> BTreeMap<Site, String> {
    let mut followers = BTreeMap::new();
    for pack in packs.iter().filter(|pack| !pack.analysis.model().families.is_empty()) {
        let Some(after) = verify::with_changes(pack, changes) else { continue };
        let outdated: HashSet<FormerKey> = former_keys(&pack.analysis).collect();
        let moved = former_keys(&after.analysis).filter(|key| !outdated.contains(key));
        let moved = BTreeMap::from_iter(moved.map(|key| ((key.family, key.former), key.present)));
        for family in &pack.analysis.model().families {
            let declared = pack.site(pack.analysis.sources().unquoted(family.span));
            for site in sites(packs, &declared).into_keys() {
                let key = written(packs, &site).map(spelling::key).unwrap_or_default();
                let present = moved.get(&(family.key.clone(), key));
                followers.extend(present.map(|present| (site, present.clone())));
            }
        }
    }
    followers
}

/// A use of a former key of a family's entry.
#[derive(PartialEq, Eq, Hash)]
struct FormerKey {
    family: String,
    former: String,
    present: String,
}

fn former_keys(analysis: &Analysis) -> impl Iterator<Item = FormerKey> {
    let (sources, families) = (analysis.sources(), &analysis.model().families);
    let warnings = analysis.diagnostics().iter().filter(|fault| fault.code == Code::FormerKey);
    warnings.flat_map(|warning| &warning.fixes).filter_map(move |fix| {
        let Fix::Replace { span, text } = fix else { return None };
        let name = sources.unquoted(*span);
        let declared = analysis.index().at(name.file, name.start as usize)?.declared;
        let family = families.iter().find(|family| sources.unquoted(family.span) == declared)?;
        Some(FormerKey {
            family: family.key.clone(),
            former: spelling::key(sources.text(name)),
            present: spelling::key(text.trim_matches(['"', '\''])),
        })
    })
}
