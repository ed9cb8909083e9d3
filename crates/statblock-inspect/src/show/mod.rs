//! One entry, rule, constant or check in full, with where each part came from.

mod definition;
mod entry;
mod odds;
mod target;

use statblock_core::model::{About, Pack};
use statblock_core::print::Printer;
use statblock_core::print::WrittenChances;
use statblock_core::source::Span;
use unicode_width::UnicodeWidthStr;

use crate::provenance::{StepTexts, place};
use crate::text::{Length, printable};
use statblock_disk::failure::Outcome;
use target::Target;

/// The text of `statblock show` for `TABLE.KEY`, `rule.NAME`, `const.NAME`, `check.NAME`,
/// `family.NAME`, `TABLE.FIELD` for a field that holds a rule, or a bare name that only one of those has.
///
/// # Errors
/// If nothing has that name, or several things do.
pub fn describe(pack: &Pack, name: &str, length: Length) -> Outcome<String> {
    let target = target::find(pack, name)?;
    let chances = WrittenChances::of(pack);
    let printer = Printer::new(pack).with_chances(&chances);
    let mut page = Page { pack, printer, steps: StepTexts::new(pack), length, text: String::new() };
    match target {
        Target::Entry(entry) => page.entry(entry),
        Target::Template(table, key) => page.template(table, key),
        Target::Rule(rule) => page.rule(rule),
        Target::Const(constant) => page.constant(constant),
        Target::Check(check) => page.check(check),
        Target::Family(family) => page.family(family),
    }
    Ok(page.text)
}

/// A description in the making.
struct Page<'a> {
    pack: &'a Pack,
    printer: Printer<'a>,
    steps: StepTexts<'a>,
    length: Length,
    text: String,
}

/// Text, and a note that stands in a column beside it.
type Noted = (String, String);

impl Page<'_> {
    /// Notes line up unless their text is wider than this.
    const WIDEST_ALIGNED: usize = 64;
    /// The lines of a list that are shown without `--all`.
    const MOST_LINES: usize = 20;

    fn line(&mut self, line: &str) {
        self.text += printable(line).trim_end();
        self.text.push('\n');
    }

    fn heading(&mut self, path: &str, span: Span, about: &About) {
        self.line(&format!("{path}  {}", place(self.pack, span)));
        for line in about.doc.iter().flat_map(|doc| doc.trim().lines()) {
            self.line(&format!("  {line}"));
        }
        about.cite.iter().for_each(|cite| self.line(&format!("  cite: {cite}")));
    }

    fn columns(&mut self, rows: &[Noted]) {
        let noted = rows.iter().filter(|(_, note)| !note.is_empty()).map(|(text, _)| text.width());
        let width = noted.filter(|&width| width <= Self::WIDEST_ALIGNED).max().unwrap_or(0);
        for (text, note) in rows {
            let line = format!("{text}{}  {note}", " ".repeat(width.saturating_sub(text.width())));
            self.line(&line);
        }
    }

    /// Cuts rows short after `most`.
    fn brief(&self, mut rows: Vec<Noted>, most: usize) -> Vec<Noted> {
        let rest = rows.split_off(self.length.shown(rows.len(), most)).len();
        if rest > 0 {
            rows.push((format!("and {rest} more, which `--all` lists"), String::new()));
        }
        rows
    }

    /// A titled list, unless it is empty.
    fn section(&mut self, title: &str, rows: Vec<Noted>) {
        if rows.is_empty() {
            return;
        }
        self.line("");
        self.line(title);
        self.columns(
            &rows.into_iter().map(|(text, note)| (format!("  {text}"), note)).collect::<Vec<_>>(),
        )
    }
}
