//! The `statblock` command.

mod commands;
mod console;
mod git;
mod packs;
mod scaffold;
mod serve;

use std::process::ExitCode;

use clap::Parser;
use statblock_core::stack::on_large_stack;
use statblock_disk::failure::Failure;

use crate::commands::Cli;
use crate::console::Console;

fn main() -> ExitCode {
    on_large_stack(run)
}

fn run() -> ExitCode {
    let cli = Cli::parse();
    let mut console = Console::new();
    let outcome = cli.command.run(&mut console);
    match console.out.finish().and(outcome) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            console.failure(&failure);
            match failure {
                Failure::Content(_) | Failure::Reported => ExitCode::from(1),
                Failure::Usage(_) | Failure::Io(_) => ExitCode::from(2),
            }
        }
    }
}
