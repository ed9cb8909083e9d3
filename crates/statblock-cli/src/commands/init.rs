//! `statblock init`.

use std::path::PathBuf;

use statblock_build::command::shell_word;

use crate::console::Console;
use crate::scaffold::{Origin, Scaffold};
use statblock_disk::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  statblock init my-game                        Depend on where this command came from
  statblock init my-game --path ../statblock    Depend on a checkout
  statblock init . --git file:///srv/statblock  Depend on a Git repository";

/// Start a crate with a small pack, which builds and runs at once
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The crate's folder. No file in it is overwritten
    dir: PathBuf,
    /// Depend on the Statblock checkout, or its unpacked packages, in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "git")]
    path: Option<PathBuf>,
    /// Depend on the Statblock repository at this URL
    #[arg(long, value_name = "URL", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    git: Option<String>,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let origin = match (&args.path, args.git) {
        (Some(folder), _) => Origin::in_folder(folder, &args.dir)?,
        (None, Some(url)) => Origin::Git { url, rev: None },
        (None, None) => Origin::of_this_binary()?,
    };
    let scaffold = Scaffold::new(&args.dir, &origin, console)?;
    for kept in scaffold.write()? {
        console.note(format_args!("kept your `{}`", kept.display()));
    }
    writeln!(console.out, "created the crate `{}` in `{}`\n", scaffold.name, args.dir.display())?;
    writeln!(console.out, "  cd {}", shell_word(&args.dir))?;
    writeln!(console.out, "  cargo run          # roll some loot")?;
    writeln!(console.out, "  cargo live         # then edit the files in data/game")
}
