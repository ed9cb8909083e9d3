//! What packs mean: the values that they resolve to, and which of them compile.

mod computed;
mod entries;
mod entry_rules;
mod families;
mod files;
mod limits;
mod manual;
mod meanings;
mod mixins;
mod mods;
mod mutations;
mod overlays;
mod parts;
mod rules;
mod toml_syntax;
