//! The bestiary, as a crate that depends on it sees it.

mod generated;
mod nethack;
mod odds;
mod omega;
mod roster;
mod support;
