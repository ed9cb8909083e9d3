//! The command line. Each command is a module with its `Args` and a `run`.

mod build;
mod check;
mod completions;
mod diff;
mod doc;
mod export;
mod import;
mod init;
mod list;
mod lsp;
mod odds;
mod question;
mod rename;
mod roll;
mod schema;
mod show;
mod translate;
mod watch;

use clap::{Parser, Subcommand};
use statblock_build::command::DEFAULT_PATH;

use crate::console::Console;
use statblock_disk::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  statblock init my-game                   Start a crate with a small pack
  statblock check                          Report every fault in data/
  statblock build                          Refresh generated/
  statblock odds data/game 'chest(3)'      Show the exact odds of a rule
  statblock help export                    Show one command's options and examples

Exit codes:
  0  success
  1  a fault in the content, or stale output
  2  wrong use, or something can't be read or written";

/// Compiles game content from TOML to checked, typed Rust.
#[derive(Parser)]
#[command(name = "statblock", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// A command's summary is the doc comment of its `Args`.
#[derive(Subcommand)]
pub enum Command {
    Init(init::Args),
    Check(check::Args),
    Build(build::Args),
    Watch(watch::Args),
    Schema(schema::Args),
    Completions(completions::Args),
    Export(export::Args),
    Import(Box<import::Args>),
    List(list::Args),
    Odds(odds::Args),
    Roll(roll::Args),
    Show(show::Args),
    Diff(diff::Args),
    Doc(doc::Args),
    Rename(rename::Args),
    Translate(translate::Args),
    Lsp(lsp::Args),
}

impl Command {
    /// Does what the user asked.
    pub fn run(self, console: &mut Console) -> Outcome {
        match self {
            Self::Init(args) => init::run(args, console),
            Self::Check(args) => check::run(args, console),
            Self::Build(args) => build::run(args, console),
            Self::Watch(args) => watch::run(args, console),
            Self::Schema(args) => schema::run(args, console),
            Self::Completions(args) => completions::run(args, console),
            Self::Export(args) => export::run(args, console),
            Self::Import(args) => import::run(*args, console),
            Self::List(args) => list::run(args, console),
            Self::Odds(args) => odds::run(args, console),
            Self::Roll(args) => roll::run(args, console),
            Self::Show(args) => show::run(args, console),
            Self::Diff(args) => diff::run(args, console),
            Self::Doc(args) => doc::run(args, console),
            Self::Rename(args) => rename::run(args, console),
            Self::Translate(args) => translate::run(args, console),
            Self::Lsp(args) => lsp::run(args),
        }
    }
}

/// The `--format` of a command that prints for people or for programs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}
