//! `statblock completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::console::Console;
use statblock_disk::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  source <(statblock completions bash)
  statblock completions zsh > ~/.zfunc/_statblock
  statblock completions fish > ~/.config/fish/completions/statblock.fish";

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    // The generator panics if its writer fails.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "statblock", &mut script);
    write!(console.out, "{}", String::from_utf8_lossy(&script))
}
