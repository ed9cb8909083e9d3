//! Live content as a game sees it.

mod doubles;
mod entry_rules;
mod families;
mod held;
mod mods;
mod own_types;
mod refusals;
mod reload;
mod support;
mod types;
mod unaffected;
mod uses;
