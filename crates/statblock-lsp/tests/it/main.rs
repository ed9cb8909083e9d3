//! The server, driven over the protocol.

mod completion;
mod editing;
mod editor;
mod fuzz;
mod protocol;
mod reading;
mod schema;
mod workspace;
