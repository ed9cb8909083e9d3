//! `statblock translate`.

use std::path::PathBuf;

use statblock_core::Analysis;
use statblock_core::text::counted;
use statblock_disk::failure::{Failure, Outcome};
use statblock_edit::save;
use statblock_edit::translate::{self, Update};

use crate::console::Console;
use crate::packs;

/// Write and update the gettext files for a pack's translators
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  statblock translate data/game")]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    #[command(flatten)]
    bases: packs::Bases,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let folder = packs::find_one(&args.pack)?;
    let input = args.bases.load(&folder)?;
    let pack =
        Analysis::new(input.clone()).into_pack().map_err(|faults| packs::show(&faults, console))?;
    let updates = translate::update(&pack, &input);
    if updates.is_empty() {
        let advice = "list them in `[pack]`, the entries' own first: `locales = [\"en\", \"de\"]`";
        return Err(Failure::Usage(format!(
            "`{}` has no languages to translate to; {advice}",
            pack.name
        )));
    }
    let (mut lines, mut changes) = (String::new(), Vec::new());
    for Update { change, texts, missing, fuzzy, .. } in updates {
        let (path, texts) = (change.path.display(), counted(texts, "text"));
        lines += &format!("{path}: {texts}, {missing} to translate, {fuzzy} to look over\n");
        if change.old.as_ref() != Some(&change.spliced.text) {
            changes.push(change);
        }
    }
    save(&folder, &changes)?;
    write!(console.out, "{lines}")
}
