//! `list`, `odds` and `roll`.

mod list;
mod manual;
mod odds;
mod roll;
mod sweep;
