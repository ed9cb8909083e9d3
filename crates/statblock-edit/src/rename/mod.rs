//! Renaming anything that a pack declares, in every spelling and in every pack that can see it.
//!
//! ```
//! use statblock_core::load::Input;
//! use statblock_edit::rename::{Analysed, OldKey, find, rename};
//!
//! let toml = "pack = { name = 'game', format = 1 }
//! table.monster.fields.fears = 'option<monster>'
//! monster.big_cat = {}
//! monster.rat = { fears = 'Big cat' }";
//! let pack = Analysed::new(Input::in_memory(&[("pack.toml", toml)]));
//!
//! let cat = find(&[&pack], "monster.big_cat").unwrap();
//! let renamed = rename(&[&pack], &cat, "old_lion", OldKey::Keep).unwrap();
//! assert!(renamed.changes[0].spliced.text.ends_with(
//!     "monster.old_lion = { was = [\"big_cat\"] }\nmonster.rat = { fears = 'Old lion' }"
//! ));
//! ```

mod counterparts;
mod effects;
mod families;
mod former;
mod order;
mod path;
mod shorthands;
mod sites;
mod spelling;
mod translations;
mod verify;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use effects::Effects;
pub use path::find;
pub use sites::{Analysed, Site, sites};
use statblock_core::diagnostic::{Code, Level};
use statblock_core::name;
use statblock_core::source::SourceFile;

use crate::{Change, Splice};
use statblock_disk::failure::{Failure, Outcome};

/// The most values or rules that a message names.
const MOST_NAMED: usize = 10;

/// What becomes of a key that saves may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OldKey {
    /// It goes into `was`, so that they still load.
    Keep,
    /// It is forgotten.
    Forget,
}

/// A rename that has been checked, and not yet written.
pub struct Renamed {
    /// The files that change, in order of path.
    pub changes: Vec<Change>,
    /// How often the name is written.
    pub places: usize,
    /// What may change besides the name.
    pub notes: Vec<String>,
    /// The file of each change, as a [`Site`] has it.
    real_paths: Vec<PathBuf>,
}

/// What a rename does to a pack that builds on the renamed ones, and is not renamed with them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fallout {
    /// This file would have an error.
    Breaks(PathBuf),
    /// This file goes on working through `was`, with a warning.
    KeepsOldKey(PathBuf),
}

impl Renamed {
    /// The worst that it does to `other`.
    pub fn fallout_in(&self, other: &Analysed) -> Option<Fallout> {
        let paths = self.real_paths.iter().map(PathBuf::as_path);
        let after = verify::with_changes(other, &paths.zip(self.changes.clone()).collect())?;
        let faults = Vec::from_iter(verify::new_faults(&other.analysis, &after.analysis));
        let file = |at: usize| after.analysis.sources()[faults[at].span.file].path.clone();
        let error = faults.iter().position(|fault| fault.level() == Level::Error);
        let warning = faults.iter().position(|fault| fault.code == Code::FormerKey);
        error.map(file).map(Fallout::Breaks).or(warning.map(file).map(Fallout::KeepsOldKey))
    }
}

/// Gives the name at `site`, which may be a use, a new key.
///
/// The packs may have errors. They are analysed again as they would be, and may have no more.
///
/// # Errors
/// If `new` is no name, is taken, would change what some other name means, or would move a value
/// or some odds.
pub fn rename(packs: &[&Analysed], site: &Site, new: &str, old_key: OldKey) -> Outcome<Renamed> {
    let Plan { renamed, moved, is_reordering } = plan(packs, site, new, old_key)?;
    if moved.is_empty() {
        return Ok(renamed);
    }
    let advice = match is_reordering {
        true => "entries are in order of key; choose a key that keeps its place, or run",
        false => "to go ahead all the same, run",
    };
    Err(Failure::Content(format!(
        "renaming this to `{new}` would change more than a name:\n  {}\n\
         {advice} `statblock rename` with `--allow-changes`",
        moved.join("\n  ")
    )))
}

/// As [`rename`], but the values and odds that move become notes.
///
/// # Errors
/// If `new` is no name, is taken, or would change what some other name means.
pub fn rename_allowing_changes(
    packs: &[&Analysed],
    site: &Site,
    new: &str,
    old_key: OldKey,
) -> Outcome<Renamed> {
    let Plan { mut renamed, moved, .. } = plan(packs, site, new, old_key)?;
    renamed.notes.splice(..0, moved);
    Ok(renamed)
}

/// A rename, with what it does besides.
struct Plan {
    renamed: Renamed,
    /// A phrase for each value or rule that it moves.
    moved: Vec<String>,
    /// Whether entries change places in their table.
    is_reordering: bool,
}

fn plan(packs: &[&Analysed], site: &Site, new: &str, old_key: OldKey) -> Outcome<Plan> {
    let new = name::key(new).ok_or_else(|| {
        let proposal = Some(name::propose(new)).filter(|key| !key.is_empty());
        let help = proposal.map(|key| format!("; `{key}` would do")).unwrap_or_default();
        Failure::Usage(format!("`{new}` can't be a name{help}"))
    })?;
    let sites = sites(packs, site);
    let declared = sites.iter().find(|(_, is_declaration)| **is_declaration);
    let old = declared.and_then(|(site, _)| written(packs, site)).map(spelling::key);
    let old = old.ok_or_else(|| Failure::Usage("nothing is declared by this name".into()))?;
    if old == new {
        return Err(Failure::Usage(format!("`{old}` has that name already")));
    }

    // A use of a former key means the same afterwards, and keeps its warning.
    let is_old = |site: &&Site| written(packs, site).is_some_and(|name| spelling::key(name) == old);
    let mut keys: BTreeMap<Site, String> =
        sites.keys().filter(is_old).map(|site| (site.clone(), new.to_string())).collect();
    keys.extend(shorthands::expansions(packs, &sites, (&old, &new)));
    let respelled = |keys: &_, old_key| respelled(packs, keys, &sites, (&old, &new), old_key);
    let followers = families::followers(packs, &respelled(&keys, OldKey::Keep)?);
    keys.extend(followers);
    let mut changes = respelled(&keys, old_key)?;
    let results = verify::check(packs, &changes)
        .map_err(|why| Failure::Content(format!("can't rename `{old}` to `{new}`: {why}")))?;
    changes.extend(translations::follow(&results, (&old, &new)));
    let mut effects = Effects::default();
    results.iter().for_each(|(before, after)| effects.add(before, after, (&old, &new), old_key));
    let redrawn = first_few(effects.redrawn).join(", ");
    let is_reordering = !effects.reordered.is_empty();
    let tables = Vec::from_iter(effects.reordered).join(" and ");
    let notes = Vec::from_iter((!redrawn.is_empty()).then(|| {
        format!("`{new}` has another place in {tables}, so the seeded draws of {redrawn} can change; the odds stay")
    }));
    let (real_paths, changes) =
        changes.into_iter().map(|(path, change)| (path.to_owned(), change)).unzip();
    let places = BTreeSet::from_iter(keys.keys().map(|site| (&site.file, site.start))).len();
    let renamed = Renamed { changes, places, notes, real_paths };
    Ok(Plan { renamed, moved: first_few(effects.changes), is_reordering })
}

/// The changes that write each of `keys` at its site, which may be empty, and update `was` at those that `declare`.
fn respelled<'p>(
    packs: &[&'p Analysed],
    keys: &BTreeMap<Site, String>,
    declares: &BTreeMap<Site, bool>,
    names: (&str, &str),
    old_key: OldKey,
) -> Outcome<BTreeMap<&'p Path, Change>> {
    let mut changes = BTreeMap::new();
    for in_file in Vec::from_iter(keys).chunk_by(|(a, _), (b, _)| a.file == b.file) {
        let (path, file) =
            source(packs, &in_file[0].0.file).expect("a site is in one of the packs");
        let spellings = in_file.iter().map(|(site, key)| (site.range(), key.as_str()));
        let mut splices: Vec<Splice> = spelling::respell(file.text(), spellings);
        let declarations = in_file.iter().filter(|(site, _)| declares.get(site) == Some(&true));
        let owners = declarations.filter_map(|(site, _)| former::Owner::at(packs, site));
        let added = former::update(file.text(), &splices, &Vec::from_iter(owners), names, old_key)?;
        // A dotted `was` that goes takes the name before it along.
        splices.retain(|name| !added.iter().any(|was| was.range.contains(&name.range.start)));
        splices.extend(added);
        changes.insert(path, Change::of(file, splices));
    }
    Ok(changes)
}

fn first_few(all: BTreeSet<String>) -> Vec<String> {
    let rest = all.len().checked_sub(MOST_NAMED + 1).map(|more| format!("and {} more", more + 1));
    all.into_iter().take(MOST_NAMED).chain(rest).collect()
}

fn source<'p>(packs: &[&'p Analysed], path: &Path) -> Option<(&'p Path, &'p SourceFile)> {
    let (pack, file) = packs.iter().find_map(|pack| Some((*pack, pack.file(path)?)))?;
    Some((pack.path(file), &pack.analysis.sources()[file]))
}

/// The text at a site.
fn written<'p>(packs: &[&'p Analysed], site: &Site) -> Option<&'p str> {
    Some(&source(packs, &site.file)?.1.text()[site.range()])
}
