//! `statblock rename`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use statblock_core::load::{self, Files, Input};
use statblock_core::text::counted;
use statblock_disk::failure::{Failure, Outcome};
use statblock_disk::{Disk, folders};
use statblock_edit::rename::{self, Analysed, Fallout, OldKey};
use statblock_edit::save;

use crate::console::Console;
use crate::packs;

const EXAMPLES: &str = "\
Examples:
  statblock rename data monster.rat sewer_rat
  statblock rename data table.monster.fields.hp hit_points --dry-run
  statblock rename data enum.trait.lord leader --no-was

Only the packs in PATH, and their bases, are changed, so give a folder that holds the overlays too.";

/// Rename anything that a pack declares, wherever it is used
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A pack's folder, or a folder of packs
    path: PathBuf,
    #[command(flatten)]
    bases: packs::Bases,
    /// What to rename, like `monster.rat`, `rule.supply`, `const.max_depth` or `table.monster`
    old: String,
    /// The new name alone
    new: String,
    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Leave the old key out of `was`, so that saves that hold it no longer load
    #[arg(long)]
    no_was: bool,
    /// Go ahead even if the new name changes values or odds
    #[arg(long)]
    allow_changes: bool,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let packs = analyse(&args.path, &args.bases.folders)?;
    let packs: Vec<&Analysed> = packs.iter().collect();
    // An error may hide a use of the name.
    if let Some(faulty) = packs.iter().find(|pack| pack.analysis.has_errors()) {
        return Err(packs::show(&faulty.analysis.faults(), console));
    }
    let old_key = if args.no_was { OldKey::Forget } else { OldKey::Keep };
    let plan = if args.allow_changes { rename::rename_allowing_changes } else { rename::rename };
    let site = rename::find(&packs, &args.old)?;
    let mut renamed = plan(&packs, &site, &args.new, old_key)?;
    for neighbour in neighbours(&args, &packs) {
        match renamed.fallout_in(&Analysed::new(neighbour)) {
            Some(Fallout::Breaks(file)) => {
                return Err(Failure::Usage(format!(
                    "`{}` uses this name too, and would break; give a folder that holds both packs",
                    file.display()
                )));
            }
            Some(Fallout::KeepsOldKey(file)) => renamed
                .notes
                .push(format!("`{}` keeps the old key, which now gets a warning", file.display())),
            None => {}
        }
    }
    let is_below = |file: &Path, folder: &Path| {
        file.canonicalize()
            .is_ok_and(|file| folder.canonicalize().is_ok_and(|real| file.starts_with(real)))
    };
    let is_in_a_base = |file: &Path| {
        !is_below(file, &args.path) && args.bases.folders.iter().any(|base| is_below(file, base))
    };
    if let Some(change) = renamed.changes.iter().find(|change| is_in_a_base(&change.path)) {
        let file = change.path.display();
        return Err(Failure::Usage(format!(
            "that would change `{file}`, and a `--base` is only read"
        )));
    }
    if !args.dry_run {
        save(&packs[0].input.layers[0].folder, &renamed.changes)?;
    }
    renamed.notes.iter().for_each(|note| console.note(format_args!("note: {note}")));
    let verb = if args.dry_run { "would rename" } else { "renamed" };
    let (places, files) =
        (counted(renamed.places, "place"), counted(renamed.changes.len(), "file"));
    writeln!(console.out, "{verb} `{}` to `{}` at {places} in {files}", args.old, args.new)?;
    renamed
        .changes
        .iter()
        .try_for_each(|change| writeln!(console.out, "  {}", change.path.display()))
}

/// The packs at `path`, and each of their bases alone, since a patch may hide a use in its base.
fn analyse(path: &Path, bases: &[PathBuf]) -> Outcome<Vec<Analysed>> {
    let named = load::load_all_with(&Disk, path, bases)?;
    let bases = [bases, &[path.to_owned()]].concat();
    let layers = named.iter().flat_map(|input| &input.layers);
    let folders: BTreeMap<_, _> = layers.map(|layer| (&layer.real, &layer.folder)).collect();
    let load = |folder: &Path| load::load_with(&Disk, folder, &bases);
    folders.values().map(|folder| Ok(Analysed::new(load(folder)?))).collect()
}

/// The other packs that lie beside the path and build on one of `packs`.
fn neighbours(args: &Args, packs: &[&Analysed]) -> Vec<Input> {
    let above = folders::parent(&args.path);
    let bases = [&args.bases.folders[..], std::slice::from_ref(&args.path)].concat();
    let mut folders: Vec<PathBuf> = (Disk.list(&above).into_iter().flatten())
        .filter(|item| item.is_folder)
        .map(|item| above.join(item.name))
        .filter(|folder| folder.join(load::MANIFEST).is_file())
        .collect();
    folders.sort();
    let ours = Vec::from_iter(packs.iter().flat_map(|pack| &pack.input.layers));
    let builds_on_ours = |input: &Input| {
        let are_ours =
            input.layers.iter().map(|layer| ours.iter().any(|own| own.real == layer.real));
        let are_ours: Vec<bool> = are_ours.collect();
        are_ours.contains(&true) && are_ours.contains(&false)
    };
    let inputs = folders.iter().filter_map(|folder| load::load_with(&Disk, folder, &bases).ok());
    inputs.filter(builds_on_ours).collect()
}
