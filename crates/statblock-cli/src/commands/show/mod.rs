//! `statblock show`.

mod definition;
mod entry;
mod target;

use std::path::PathBuf;

use statblock_core::model::{About, Pack};
use statblock_core::source::Span;
use unicode_width::UnicodeWidthStr;

use crate::console::{Console, Out};
use crate::packs;
use statblock_tools::failure::Outcome;
use statblock_tools::provenance::{place, printable};
use target::Target;

const EXAMPLES: &str = "\
Examples:
  statblock show data/game monster.rat_king    Show an entry, its sources and what refers to it
  statblock show data/game rule.supply         Show a rule after its patches
  statblock show data/game const.max_depth     Show a constant, and the rules that read it";

/// Show an entry or a rule, and where each of its values came from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The pack's folder
    pack: PathBuf,
    /// TABLE.KEY, rule.NAME, const.NAME or check.NAME; or a name that only one of those has
    name: String,
    /// Cut no list short
    #[arg(long)]
    all: bool,
}

pub fn run(args: Args, console: &mut Console) -> Outcome {
    let pack = packs::compile_one(&args.pack, console)?;
    let target = target::find(&pack, &args.name)?;
    let mut page = Page { pack: &pack, out: &mut console.out, is_full: args.all };
    match target {
        Target::Entry(entry) => page.entry(entry),
        Target::Template(table, key) => page.template(table, key),
        Target::Rule(rule) => page.rule(rule),
        Target::Const(constant) => page.constant(constant),
        Target::Check(check) => page.check(check),
    }
}

/// What is being printed.
struct Page<'a> {
    pack: &'a Pack,
    out: &'a mut Out,
    is_full: bool,
}

/// Text, and a note that stands in a column beside it.
type Noted = (String, String);

impl Page<'_> {
    /// Notes line up unless their text is wider than this.
    const WIDEST_ALIGNED: usize = 64;
    /// The lines of a list that are shown without `--all`.
    const MOST_LINES: usize = 20;

    fn heading(&mut self, path: &str, span: Span, about: &About) -> Outcome {
        writeln!(self.out, "{path}  {}", printable(&place(self.pack, span)))?;
        for line in about.doc.iter().flat_map(|doc| doc.trim().lines()) {
            writeln!(self.out, "{}", format!("  {}", printable(line)).trim_end())?;
        }
        about.cite.iter().try_for_each(|cite| writeln!(self.out, "  cite: {}", printable(cite)))
    }

    fn columns(&mut self, rows: &[Noted]) -> Outcome {
        let noted = rows.iter().filter(|(_, note)| !note.is_empty()).map(|(text, _)| text.width());
        let width = noted.filter(|&width| width <= Self::WIDEST_ALIGNED).max().unwrap_or(0);
        for (text, note) in rows {
            let line = format!("{text}{}  {note}", " ".repeat(width.saturating_sub(text.width())));
            writeln!(self.out, "{}", printable(line.trim_end()))?;
        }
        Ok(())
    }

    /// Cuts rows short after `most`.
    fn brief(&self, mut rows: Vec<Noted>, most: usize) -> Vec<Noted> {
        if !self.is_full && rows.len() > most + 1 {
            let rest = rows.split_off(most).len();
            rows.push((format!("and {rest} more, which `--all` lists"), String::new()));
        }
        rows
    }

    /// A titled list, unless it is empty.
    fn section(&mut self, title: &str, rows: Vec<Noted>) -> Outcome {
        if rows.is_empty() {
            return Ok(());
        }
        writeln!(self.out, "\n{title}")?;
        self.columns(
            &rows.into_iter().map(|(text, note)| (format!("  {text}"), note)).collect::<Vec<_>>(),
        )
    }
}
