//! `statblock lsp`.

use statblock_disk::failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  statblock lsp      The command to give an editor, which starts it for `.toml` files";

/// Run the language server on standard input and output
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Changes nothing; some editors pass it
    #[arg(long)]
    stdio: bool,
}

pub fn run(Args { stdio: _ }: Args) -> Outcome {
    statblock_lsp::serve_stdio().map_err(|cause| Failure::Content(cause.to_string()))
}
