//! `list`, `odds` and `roll`.

mod console;
mod manual;
