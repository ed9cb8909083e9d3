//! The `statblock` command.

mod commands;
mod console;
mod failure;
mod json;
mod packs;
mod sheet;
#[allow(dead_code)]
mod spell;
#[allow(dead_code, unused_imports)]
mod survey;

use std::process::ExitCode;
use std::thread;

use clap::Parser;

use crate::commands::Cli;
use crate::console::Console;

/// The compiler recurses as deep as its limits allow, which a main thread's stack may not.
const STACK_SIZE: usize = 64 << 20;

fn main() -> ExitCode {
    match thread::Builder::new().name("statblock".into()).stack_size(STACK_SIZE).spawn(run) {
        Ok(worker) => worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => run(),
    }
}

fn run() -> ExitCode {
    let cli = Cli::parse();
    let mut console = Console::new();
    let outcome = cli.command.run(&mut console);
    match console.out.finish().and(outcome) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            console.failure(&failure);
            failure.exit_code()
        }
    }
}
