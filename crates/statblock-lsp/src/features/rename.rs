//! Renaming, by the code of `statblock rename`.

use lsp_types::{
    PrepareRenameParams, PrepareRenamePlaceholder, PrepareRenameResult, RenameParams, WorkspaceEdit,
};
use statblock_core::index::PhraseKind;
use statblock_core::model::Type;
use statblock_core::name::{canonical, is_key_char};
use statblock_core::source::{FileId, Span};
use statblock_edit::rename::OldKey;
use statblock_syntax::outline::{Item, Outline, Role, Step};

use crate::view::View;
use crate::workspace::Pack;

pub fn prepare(view: View<'_>, params: &PrepareRenameParams) -> Option<PrepareRenameResult> {
    let (file, name) = view.name(&params.text_document_position_params)?;
    let declared = || canonical(file.pack.sources().text(name.declared)).into_owned();
    let placeholder = file.made_entry(name).map_or_else(declared, |entry| entry.key.clone());
    let range = file.range(name.span)?;
    Some(PrepareRenameResult::PrepareRenamePlaceholder(PrepareRenamePlaceholder {
        range,
        placeholder,
    }))
}

pub fn rename(view: View<'_>, params: &RenameParams) -> Result<Option<WorkspaceEdit>, String> {
    let at = &params.text_document_position_params;
    if view.cursor(at).is_none() {
        return Ok(None);
    }
    let (file, name) = view.name(at).ok_or("there is nothing to rename here")?;
    let (home, old) = (file.pack.path(name.declared.file), file.pack.sources().text(name.declared));
    if let Some(entry) = file.made_entry(name) {
        let key = &entry.key;
        return Err(format!(
            "the family `{old}` makes `{key}`; change its `key`, or rename what that fills in"
        ));
    }
    let faulty =
        view.workspace.packs().filter(|pack| pack.has_errors() && pack.file(home).is_some());
    for pack in faulty {
        if let Some(span) = hidden_use(pack, &canonical(old)) {
            let place = statblock_inspect::provenance::place(pack.model(), span);
            return Err(format!("an error may hide a use of `{old}` at {place}; mend it first"));
        }
    }
    let site = file.pack.analysed.site(name.span);
    let renamed =
        statblock_edit::rename::rename(&view.analyses(), &site, &params.new_name, OldKey::Keep)
            .map_err(|failure| failure.message().unwrap_or_default().to_owned())?;
    let mut changes = Vec::new();
    for change in &renamed.changes {
        let file = view.file_at(&change.path).ok_or("a file has moved in the meantime")?;
        changes.push((file, &change.spliced.splices[..]));
    }
    let edit = view.workspace_edit(&changes)?;
    renamed.notes.iter().for_each(|note| (view.warn)(note));
    Ok(Some(edit))
}

/// A key or string that spells `key` more often than the compiler has found a meaning for it.
fn hidden_use(pack: &Pack, key: &str) -> Option<Span> {
    let mut files = pack.sources().iter().filter(|(_, file)| file.is_toml());
    files.find_map(|(id, file)| {
        let outline = Outline::new(file.text());
        let mut words = outline.items().iter().filter(|item| item.is_key() || item.is_quoted());
        let is_hidden = |item: &&Item| {
            let (span, names) = (Span::new(id, item.unquoted()), pack.index().occurrences(id));
            let later = &names[names.partition_point(|name| name.span.start < span.start)..];
            let inside = later.iter().take_while(|name| name.span.end <= span.end);
            let known = inside.map(|name| mentions(pack.sources().text(name.span), key));
            mentions(pack.sources().text(span), key) > known.sum()
                && !is_prose(pack, id, &outline, item)
        };
        words.find(is_hidden).map(|item| Span::new(id, item.range()))
    })
}

/// How often `text` has `key` as a word of an expression, or as a name with spaces in it.
fn mentions(text: &str, key: &str) -> usize {
    let count = |is_break: fn(char) -> bool| {
        text.split(is_break).filter(|part| canonical(part) == key).count()
    };
    count(|c| !is_key_char(c)).max(count(|c| !is_key_char(c) && !" -'’".contains(c)))
}

/// Whether a string is known to be words for people.
fn is_prose(pack: &Pack, file: FileId, outline: &Outline<'_>, item: &Item) -> bool {
    let path = outline.path(item);
    let is_about = matches!(path.iter().rev().find_map(Step::key), Some("doc" | "cite"));
    let mut phrases = pack.index().phrases(file).iter();
    let is_text = phrases.any(|phrase| {
        phrase.span.range() == item.range()
            && phrase.kind == PhraseKind::Value
            && matches!(phrase.ty.required(), Type::Str | Type::Text | Type::Path | Type::Char)
    });
    item.role == Role::Scalar && (is_about || is_text)
}
