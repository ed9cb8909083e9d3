//! Any damage to a valid pack gives code or a located error, never a panic.

use proptest::prelude::*;
use proptest::sample::Index;
use statblock_build::Disk;
use statblock_core::Analysis;
use statblock_core::diagnostic::{Level, Style, render};
use statblock_core::load::load;
use statblock_core::source::SourceFile;

use crate::support::{repository, seeded};

const SCRAPS: &[&str] = &[
    "",
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    "(",
    ")",
    "=",
    ".",
    ",",
    "|",
    "\\",
    "\n",
    "#",
    "é",
    "\"\"\"",
    "-1",
    "0",
    "300",
    "1e99",
    "18446744073709551615",
    "none",
    "true",
    "_",
    "[]",
    "{}",
    "\"\"",
    "{ add = 1 }",
    "like",
    "remove",
    "option<item>",
    "list<bolt>",
];

/// The text cut into words and single other characters.
fn pieces(text: &str) -> Vec<&str> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut rest = text;
    std::iter::from_fn(|| {
        let first = rest.chars().next()?;
        let len = if is_word(first) {
            rest.find(|c| !is_word(c)).unwrap_or(rest.len())
        } else {
            first.len_utf8()
        };
        let piece;
        (piece, rest) = rest.split_at(len);
        Some(piece)
    })
    .collect()
}

fn mutate(text: &str, kind: u8, at: Index, with: Index) -> String {
    let mut parts = if kind < 3 { text.split_inclusive('\n').collect() } else { pieces(text) };
    let words: Vec<usize> =
        (0..parts.len()).filter(|&at| parts[at].starts_with(char::is_alphanumeric)).collect();
    if words.is_empty() {
        return String::new();
    }
    let (anywhere, word) = (at.index(parts.len()), *at.get(&words));
    match kind {
        0 => _ = parts.remove(anywhere),
        1 => parts.insert(anywhere, parts[with.index(parts.len())]),
        2 => parts.truncate(anywhere),
        3 => parts[anywhere] = SCRAPS[with.index(SCRAPS.len())],
        4 | 5 => parts[word] = SCRAPS[with.index(SCRAPS.len())],
        _ => parts[word] = parts[*with.get(&words)],
    }
    parts.concat()
}

#[test]
fn a_damaged_sample_compiles_or_says_where_it_is_wrong() {
    let sound = load(&Disk, &repository("samples/crypt-hard")).unwrap();
    let files: Vec<_> = sound.sources.iter().map(|(id, _)| id).collect();
    let damage =
        prop::collection::vec((any::<Index>(), 0..9u8, any::<Index>(), any::<Index>()), 1..4);
    let outcome = seeded(600).run(&damage, |damage| {
        let mut input = sound.clone();
        for (file, kind, at, with) in damage {
            let old = &mut input.sources[*file.get(&files)];
            *old = SourceFile::new(
                old.path.clone(),
                old.relative.clone(),
                old.layer,
                mutate(old.text(), kind, at, with),
            );
        }
        let analysis = Analysis::new(input);
        for diagnostic in analysis.diagnostics() {
            let (sources, span) = (analysis.sources(), diagnostic.span);
            let place = format!("{}:{}:", sources[span.file].relative, sources.position(span).line);
            let text = render(diagnostic, sources, Style::Plain).replace('\\', "/");
            prop_assert!(text.contains(&place), "{place} is not in\n{text}");
        }
        let has_error = analysis.diagnostics().iter().any(|found| found.level() == Level::Error);
        match &analysis.into_pack() {
            Ok(pack) => prop_assert!(!has_error && !statblock_build::emit::emit(pack).is_empty()),
            Err(_) => prop_assert!(has_error),
        }
        Ok(())
    });
    outcome.unwrap();
}
