//! Live content as a game sees it.

mod doubles;
mod mods;
mod refusals;
mod reload;
mod support;
mod uses;
