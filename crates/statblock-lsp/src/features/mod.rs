//! A module for each thing that the server does.

pub mod completion;
pub mod diagnostics;
pub mod hover;
pub mod inlay_hints;
pub mod navigation;
pub mod quick_fixes;
pub mod rename;
pub mod semantic_tokens;
pub mod signature_help;
pub mod symbols;
