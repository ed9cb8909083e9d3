//! A module for each thing that the server does.

pub mod diagnostics;
pub mod navigation;
pub mod rename;
