//! Renaming, by the code of `statblock rename`.

use lsp_types::{
    PrepareRenameParams, PrepareRenamePlaceholder, PrepareRenameResult, RenameParams, WorkspaceEdit,
};
use statblock_core::name::canonical;
use statblock_edit::rename::OldKey;

use crate::view::View;

pub fn prepare(view: View<'_>, params: &PrepareRenameParams) -> Option<PrepareRenameResult> {
    let (file, name) = view.name(&params.text_document_position_params)?;
    let placeholder = canonical(file.pack.sources().text(name.declared)).into_owned();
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
    let site = file.pack.analysed.site(name.span);
    let renamed =
        statblock_edit::rename::rename(&view.analyses(), &site, &params.new_name, OldKey::Keep)
            .map_err(|failure| failure.message().unwrap_or_default().to_owned())?;
    let edits =
        renamed.changes.iter().map(|it| view.edits(view.file_at(&it.path)?, &it.spliced.splices));
    let changes = edits.collect::<Option<_>>().ok_or("a file has moved in the meantime")?;
    renamed.notes.iter().for_each(|note| (view.warn)(note));
    Ok(Some(WorkspaceEdit { changes: Some(changes), ..Default::default() }))
}
