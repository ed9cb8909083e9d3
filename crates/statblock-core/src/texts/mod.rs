//! Giving each `text` its key and its translations.

mod catalogs;
mod keys;
mod placeholders;

use crate::diagnostic::Report;
use crate::load::Input;
use crate::model::Model;
use crate::source::LayerId;

/// Fills in [`Model::texts`], and adds the files of translations to the sources.
pub fn gather(model: &mut Model, input: &Input, report: &mut Report) {
    let mut texts = std::mem::take(&mut model.texts);
    keys::name_all(model, &std::mem::take(&mut report.meanings.texts), &mut texts);
    let modules =
        Vec::from_iter((0..input.layers.len()).map(|at| model.used_position(LayerId(at))));
    catalogs::translate(&mut texts, &input.catalogs, &modules, &mut model.sources, report);
    model.texts = texts;
}
