//! A game's serde types: the schema that they mean, and its data as serde would read it.
//!
//! [`items`] finds the declarations, [`types`] and [`records`] map them to a proposal, and
//! [`conform`] rewrites the data in the pack's own spelling, which the reader of trees then takes.

mod attributes;
pub mod conform;
mod defaults;
mod items;
pub mod obstacles;
mod records;
mod types;

use std::path::Path;

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::name::closest;
use statblock_core::source::{FileId, Span};

use self::items::Items;
use self::types::Mapper;
use crate::cell::quote;
use crate::schema::{Schema, Ty};

/// A file of Rust.
pub struct Module {
    file: FileId,
    /// The names of its folders and its own, which a path such as `items::Kind` may mention.
    names: Vec<String>,
    syntax: syn::File,
}

impl Module {
    pub fn parse(text: &str, file: FileId, path: &Path) -> Result<Self, Box<Diagnostic>> {
        let syntax = syn::parse_file(text).map_err(|error| {
            let at = text.floor_char_boundary(error.span().byte_range().start);
            Diagnostic::new(
                Code::Sheet,
                Span::new(file, at..at),
                format!("this is not Rust: {error}"),
            )
        })?;
        let names = path
            .with_extension("")
            .iter()
            .map(|name| name.to_string_lossy().replace('-', "_"))
            .collect();
        Ok(Self { file, names, syntax })
    }
}

/// The types that `name` leads to in `modules`, and the one that it is.
pub fn schema(modules: &[Module], name: &str) -> Result<(Schema, Ty), String> {
    let written: syn::Type = syn::parse_str(name)
        .map_err(|_| format!("{} is no Rust type; name one like `Monster`", quote(name)))?;
    let prelude = items::prelude();
    let items = Items::new(modules, &prelude);
    let (schema, ty) = Mapper::run(&items, &written);
    let obstacle = ty.atoms().into_iter().find_map(|atom| match atom {
        Ty::Leaf(leaf) => schema.leaves[*leaf].obstacle.as_ref(),
        _ => None,
    });
    let Some((_, why)) = obstacle else { return Ok((schema, ty)) };
    let lower: Vec<String> = items.names().map(str::to_lowercase).collect();
    let nearest = closest(name, lower.iter().map(String::as_str));
    let meant =
        items.names().find(|own| Some(own.to_lowercase().as_str()) == nearest && *own != name);
    let guess = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
    Err(format!("`--type` can't be followed: {why}{guess}"))
}
