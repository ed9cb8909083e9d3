//! Edits, renames and files of translations.

mod edit;
mod effects;
mod families;
mod rename;
mod save;
mod translate;
