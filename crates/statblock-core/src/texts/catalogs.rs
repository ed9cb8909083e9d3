//! Reading `.po` files.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use ferrocat_po::{PoItem, parse_po};

use crate::diagnostic::{Code, Report};
use crate::limits::FILE_SIZE;
use crate::load::Catalog;
use crate::model::{Message, Texts};
use crate::source::{FileId, Sources, Span};
use crate::text::counted;

/// Gives the messages their translations, of which an overlay's replace its bases'.
pub fn translate(
    texts: &mut Texts,
    catalogs: &[Catalog],
    sources: &mut Sources,
    report: &mut Report,
) {
    let Texts { locales, messages, .. } = texts;
    let later = locales.get(1..).unwrap_or_default();
    messages.iter_mut().for_each(|message| message.translations = vec![None; later.len()]);
    let had_errors = report.has_errors();
    for (position, locale) in later.iter().enumerate() {
        let faults = report.diagnostics().len();
        for catalog in catalogs.iter().filter(|it| it.is_for(&locale.tag)) {
            let file = sources.add(catalog.file.clone());
            read(catalog, file, position, messages, report);
        }
        let mut missing =
            messages.iter().filter(|it| it.translations[position].is_none() && !it.text.is_empty());
        if let Some(first) =
            missing.next().filter(|_| !had_errors && !report.has_errors_after(faults))
        {
            let count = counted(1 + missing.count(), "translation");
            report
                .add(Code::Untranslated, locale.span, format!("`{}` lacks {count}", locale.tag))
                .note(format!(
                    "the first is `{}`; one that is fuzzy or outdated doesn't count",
                    first.key
                ))
                .help("`statblock translate` brings the files for translators up to date");
        }
    }
}

fn read(
    catalog: &Catalog,
    file: FileId,
    language: usize,
    messages: &mut [Message],
    report: &mut Report,
) {
    let text = catalog.file.text();
    if !catalog.is_whole {
        let message =
            format!("this file is not UTF-8, or has more than {} MiB", FILE_SIZE.max >> 20);
        report
            .add(Code::Encoding, Span::new(file, text.len()..text.len()), message)
            .help("`msgconv --to-code=UTF-8` converts it");
        return;
    }
    if let Some(line) = text.lines().position(has_stray_quote) {
        report
            .add(
                Code::Catalog,
                Span::new(file, catalog.file.line_range(line + 1)),
                "this line needs one pair of quotes",
            )
            .help("close the text on its own line, and write a quote inside it as `\\\"`");
        return;
    }
    let items = match parse_po(text) {
        Ok(parsed) => parsed.items,
        Err(error) => {
            let line =
                catalog.file.line(error.position().map_or(0, |it| it.offset()).min(text.len()));
            report
                .add(
                    Code::Catalog,
                    Span::new(file, catalog.file.line_range(line)),
                    "this is not valid gettext",
                )
                .note(error.message());
            return;
        }
    };
    let mut usable: HashMap<(&str, &str), Vec<&str>> = HashMap::new();
    for (item, wording) in items.iter().filter_map(|item| Some((item, wording(item)?))) {
        usable
            .entry((item.msgctxt.as_deref().unwrap_or_default(), &item.msgid))
            .or_default()
            .push(wording);
    }
    // The library keeps no places, and only a fault needs one.
    let lines = LazyCell::new(|| {
        let starts = text
            .match_indices("msgctxt \"")
            .map(|(at, _)| catalog.file.line_range(catalog.file.line(at)));
        starts
            .map(|line| (text[line.clone()].split('"').nth(1).unwrap_or_default(), line))
            .collect::<HashMap<_, _>>()
    });
    for Message { key, text: own, span, translations, .. } in messages {
        let Some(wordings) = usable.get(&(key.as_str(), &**own)) else { continue };
        let place = || Span::new(file, lines.get(key.as_str()).cloned().unwrap_or_default());
        let (wanted, found) = (placeholders(own), placeholders(wordings[0]));
        if wordings.iter().any(|it| *it != wordings[0]) {
            report.add(Code::Duplicate, place(), format!("`{key}` has two translations"));
        } else if wanted != found {
            let fault = report.add(
                Code::Placeholders,
                place(),
                format!("the translation of `{key}` has other placeholders"),
            );
            fault.related(*span, "the text");
            fault
                .notes
                .extend(wanted.difference(&found).map(|name| format!("it lacks `{{{name}}}`")));
            fault.notes.extend(
                found.difference(&wanted).map(|name| format!("the text has no `{{{name}}}`")),
            );
        } else {
            translations[language] = Some(wordings[0].to_owned());
        }
    }
}

/// The library takes such a line for an empty text, which would lose what a translator wrote.
fn has_stray_quote(line: &str) -> bool {
    let line = line.trim();
    let quotes = || line.replace("\\\\", "").replace("\\\"", "").matches('"').count();
    !line.is_empty() && !line.starts_with('#') && (quotes() != 2 || !line.ends_with('"'))
}

/// A translation that is there and has been checked by its translator.
fn wording(item: &PoItem) -> Option<&str> {
    let is_usable = !item.obsolete
        && item.msgid_plural.is_none()
        && item.flags.iter().all(|flag| flag != "fuzzy");
    item.msgstr.first().filter(|it| is_usable && !it.is_empty())
}

/// The names between braces. `{{` is a plain brace, and a format may follow a `:`.
fn placeholders(text: &str) -> BTreeSet<&str> {
    let opened = text.split("{{").flat_map(|part| part.split('{').skip(1));
    let inside = opened.filter_map(|rest| Some(rest.split_once('}')?.0));
    inside.map(|it| it.split_once(':').map_or(it, |(name, _)| name).trim()).collect()
}
