//! `statblock doc`.

use std::path::{Path, PathBuf};

use statblock_compare::mods::load_project;
use statblock_core::Project;
use statblock_core::diagnostic::Style;
use statblock_core::load::LoadError;
use statblock_core::model::Pack;
use statblock_core::text::counted;
use statblock_disk::Disk;
use statblock_disk::failure::{Failure, Outcome};
use statblock_disk::{Reading, Save};
use statblock_site::{self as site, Changes, Medium, Site};

use super::DEFAULT_PATH;
use crate::console::Console;
use crate::packs;
use crate::serve::Shelf;

const EXAMPLES: &str = "\
Examples:
  statblock doc --out site              Document every pack in data/; open site/index.html
  statblock doc mods/hard --out wiki    Document one pack
  statblock doc --serve                 Browse data/ on this machine, refreshed on each save";

/// Write or serve a site for browsing the packs, with stat blocks, search and exact odds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A pack, or a folder with packs below it
    #[arg(default_value = DEFAULT_PATH)]
    path: PathBuf,
    #[command(flatten)]
    bases: packs::Bases,
    /// The folder for the site; files that aren't the site's own are left alone
    #[arg(long, value_name = "DIR", required_unless_present = "serve", conflicts_with_all = ["serve", "port"])]
    out: Option<PathBuf>,
    /// Serve the site on the loopback address, until interrupted, and write nothing
    #[arg(long)]
    serve: bool,
    /// The port to serve on, or 0 for any [default: 7828, if it is free]
    #[arg(long, value_name = "N", requires = "serve")]
    port: Option<u16>,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    match &args.out {
        Some(out) => write(&args.path, &args.bases.folders, out, console),
        None => serve(&args.path, &args.bases.folders, args.port, console),
    }
}

fn write(path: &Path, bases: &[PathBuf], out: &Path, console: &mut Console) -> Outcome {
    let packs = packs::report(load_project(&Disk, path, bases)?, console)?;
    let files = Site::new(&packs, Medium::Files).files()?;
    let Changes { written, removed } = site::publish(&files, out)?;
    writeln!(
        console.out,
        "documented {} in {}: {written} written, {removed} removed\nopen {}",
        counted(packs.len(), "pack"),
        counted(files.len(), "file"),
        out.join("index.html").display(),
    )
}

fn serve(path: &Path, bases: &[PathBuf], port: Option<u16>, console: &mut Console) -> Outcome {
    let (mut saves, shelf) = (packs::watch(path, bases)?, Shelf::new());
    // A mod is also held to what its game would load.
    let analyse = |inputs: Reading| match bases {
        [] => inputs.map(Project::new),
        _ => load_project(&Disk, path, bases),
    };
    if let Some(Save::Changed(first)) = saves.wait() {
        shelf.put(shown(analyse(first), console));
    }
    writeln!(console.out, "serving http://{}/", shelf.serve(port)?)?;
    console.note(format_args!("watching `{}`; press Ctrl-C to stop", path.display()));
    loop {
        let Some(Save::Changed(inputs)) = saves.wait() else { continue };
        let project = analyse(inputs);
        if project.as_ref().is_ok_and(|project| !project.has_errors()) || saves.confirm() {
            shelf.put(shown(project, console));
        }
    }
}

/// Prints the diagnostics of a save, and gives its packs or else those diagnostics as plain text.
fn shown(project: Result<Project, LoadError>, console: &mut Console) -> Result<Vec<Pack>, String> {
    let project = project.map_err(|error| {
        let text = format!("error: {error}");
        console.failure(&Failure::from(error));
        text
    })?;
    let faults = project.faults();
    let failure = packs::show(&faults, console);
    project.into_packs().ok_or_else(|| {
        console.failure(&failure);
        faults.render(Style::Plain).join("\n\n")
    })
}
