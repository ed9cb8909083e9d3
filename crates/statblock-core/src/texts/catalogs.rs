//! Reading `.po` files.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use ferrocat_po::{PoItem, parse_po};

use super::placeholders;
use crate::diagnostic::{Code, Report};
use crate::limits::FILE_SIZE;
use crate::load::Catalog;
use crate::model::{Message, Texts};
use crate::sort::CompactSort;
use crate::source::{FileId, Sources, Span};
use crate::text::counted;

const ESCAPES: &str =
    "write a backslash as `\\\\`, and letters as themselves, as `msgcat --no-escape` does";

/// Gives the messages their translations, of which an overlay's replace its bases'.
///
/// `modules` has the used pack that each layer belongs to, whose texts only its own files translate.
pub fn translate(
    texts: &mut Texts,
    catalogs: &[Catalog],
    modules: &[Option<usize>],
    sources: &mut Sources,
    report: &mut Report,
) {
    let Texts { locales, messages, .. } = texts;
    let later = locales.get(1..).unwrap_or_default();
    messages.iter_mut().for_each(|message| message.translations = vec![None; later.len()]);
    let module_of =
        |message: &Message, sources: &Sources| modules[sources[message.span.file].layer.0];
    let had_errors = report.has_errors();
    for stray in
        catalogs.iter().filter(|catalog| locales.iter().all(|locale| !catalog.is_for(&locale.tag)))
    {
        let start = Span::new(sources.add(stray.file.clone()), 0..0);
        let tags: Vec<&str> = locales.iter().map(|locale| &*locale.tag).collect();
        report
            .add(
                Code::Untranslated,
                start,
                "this file is named after none of the `locales`, and is not read",
            )
            .note(format!("they are `{}`", tags.join("`, `")));
    }
    let mut sound = Vec::new();
    for (position, locale) in later.iter().enumerate() {
        let faults = report.diagnostics().len();
        for catalog in catalogs.iter().filter(|catalog| catalog.is_for(&locale.tag)) {
            let file = sources.add(catalog.file.clone());
            let is_reached = |message: &&mut Message| {
                module_of(message, sources) == modules[catalog.file.layer.0]
            };
            read(catalog, file, position, messages.iter_mut().filter(is_reached).collect(), report);
        }
        sound.extend((!had_errors && !report.has_errors_after(faults)).then_some(locale));
    }
    for locale in sound {
        let chain = locale.fallbacks(locales);
        // A region of the first language needs only the texts that differ.
        let is_missing = |message: &&Message| {
            !message.text.is_empty() && chain.iter().all(|&at| message.wording(at).is_none())
        };
        let own = messages.iter().filter(|message| module_of(message, sources).is_none());
        let mut missing = own.filter(is_missing);
        if let Some(first) = missing.next() {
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
    messages: Vec<&mut Message>,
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
    if let Some((line, message, help)) = misread_line(text) {
        report
            .add(Code::Catalog, Span::new(file, catalog.file.line_range(line + 1)), message)
            .help(help);
        return;
    }
    let items = match parse_po(&catalog.parseable()) {
        Ok(parsed) => parsed.items,
        Err(error) => {
            let line = catalog
                .file
                .line(error.position().map_or(0, |place| place.offset()).min(text.len()));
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
    // An edit of a list moves its other texts, which keep their translations.
    let present: HashSet<(String, Arc<str>)> =
        messages.iter().map(|message| (message.key.clone(), message.text.clone())).collect();
    let left = usable
        .iter()
        .filter(|((key, own), _)| !present.contains(&(key.to_string(), (*own).into())));
    let mut left: Vec<_> = left.collect();
    left.compact_sort();
    let moved: HashMap<_, _> = left
        .into_iter()
        .map(|((key, own), message)| ((Message::stem(key), *own), (*key, message)))
        .collect();
    let listed: HashSet<_> = items
        .iter()
        .filter(|item| !item.obsolete)
        .map(|item| (item.msgctxt.as_deref(), &*item.msgid))
        .collect();
    // The library keeps no places, and only a fault needs one.
    let lines = LazyCell::new(|| {
        let line = |range: Range<usize>| catalog.file.line_range(catalog.file.line(range.start));
        Catalog::contexts(text).map(|(key, range)| (key, line(range))).collect::<HashMap<_, _>>()
    });
    for Message { key, text: own, span, translations, .. } in messages {
        let (written, wordings) = match usable.get(&(key.as_str(), &**own)) {
            Some(wordings) => (key.as_str(), wordings),
            None if !listed.contains(&(Some(key.as_str()), &**own))
                && let Some(found) = moved.get(&(Message::stem(key), &**own)) =>
            {
                *found
            }
            None => continue,
        };
        let place = || Span::new(file, lines.get(written).cloned().unwrap_or_default());
        let differences = placeholders::differences(own, wordings[0]);
        if wordings.iter().any(|wording| *wording != wordings[0]) {
            report.add(Code::Duplicate, place(), format!("`{key}` has two translations"));
        } else if !differences.is_empty() {
            let fault = report.add(
                Code::Placeholders,
                place(),
                format!("the translation of `{key}` has other placeholders"),
            );
            fault.related(*span, "the text");
            fault.notes.extend(differences);
        } else {
            translations[language] = Some(wordings[0].to_owned());
        }
    }
}

/// The first line that gettext refuses or reads otherwise than the library does, with a message and help.
fn misread_line(text: &str) -> Option<(usize, &'static str, &'static str)> {
    let mut last_keyword = "";
    let lines = text.lines().map(str::trim).enumerate();
    lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).find_map(
        |(number, line)| {
            let bare = line.replace("\\\\", "").replace("\\\"", "");
            // Octal escapes from `\200` up are bytes of UTF-8, which the library takes for Latin-1.
            let is_known = |escape: &str| escape.starts_with(|c| "abfnrtv'?01".contains(c));
            let keyword = line.split([' ', '"']).next().filter(|word| !word.is_empty());
            let is_repeat = keyword == Some(last_keyword);
            last_keyword = keyword.unwrap_or(last_keyword);
            let (message, help) = if bare.matches('"').count() != 2 || !line.ends_with('"') {
                (
                    "this line needs one pair of quotes",
                    "close the text on its own line, and write a quote inside it as `\\\"`",
                )
            } else if !bare.split('\\').skip(1).all(is_known) {
                ("this line has an escape that is not read", ESCAPES)
            } else if is_repeat {
                ("this repeats the line before", "keep one of the two")
            } else {
                return None;
            };
            Some((number, message, help))
        },
    )
}

/// A translation that is there and has been checked by its translator.
fn wording(item: &PoItem) -> Option<&str> {
    let is_usable = !item.obsolete
        && item.msgid_plural.is_none()
        && item.flags.iter().all(|flag| flag != "fuzzy");
    item.msgstr.first().filter(|text| is_usable && !text.is_empty())
}
