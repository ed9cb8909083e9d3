//! What a family's entries are before the pack's own patches, which is what import restates those over.

use statblock_core::draft;
use statblock_core::load::Input;
use statblock_core::model::Model;
use statblock_edit::{Document, Editor, Spliced};

use super::written::{Kind, Written};

/// The pack `input` without its own patches for the entries that families make in `table`, if it has any.
/// `pack` is what `input` comes to.
pub fn unpatched(
    input: &dyn Fn() -> Input,
    pack: &Model,
    table: &str,
    written: &Written,
) -> Option<Model> {
    let entries =
        pack[pack.find_table(table)?].entries.iter().filter(|entry| entry.family.is_some());
    let is_patched =
        |key: &&str| written.get(key).is_some_and(|all| all.iter().any(|found| found.is_own));
    let keys: Vec<&str> = entries.map(|entry| entry.key.as_str()).filter(is_patched).collect();
    let input = (!keys.is_empty()).then(input)?;
    let documents: Vec<Document> = input
        .sources
        .iter()
        .map(|(_, file)| Document::parse(file.text()))
        .collect::<Option<_>>()?;
    let written = Written::find(&input, &documents, table);
    let mut edited = input.clone();
    for ((id, file), document) in input.sources.iter().zip(&documents) {
        let definitions = keys.iter().flat_map(|key| written.get(key).unwrap_or_default());
        let mut patches = definitions
            .filter(|found| found.is_own && found.kind == Kind::Patch && found.file == id)
            .peekable();
        if patches.peek().is_some() {
            let mut editor: Editor = Editor::new(document);
            patches.for_each(|patch| editor.erase(patch.parent.0, patch.parent.1));
            edited.put(&file.relative, &Spliced::new(file.text(), editor.finish()).text);
        }
    }
    // Values name entries by their positions, which must be the same in both.
    let has_same_entries = |other: &Model| {
        other
            .tables
            .iter()
            .zip(&pack.tables)
            .all(|(one, other)| one.entries.len() == other.entries.len())
    };
    draft(&edited).filter(has_same_entries)
}
