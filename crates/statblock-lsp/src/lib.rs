//! The language server for Statblock packs.
//!
//! Two threads share the work. The `server` thread follows the editor's buffers, and answers
//! completion, hover and the like at once, from the last analysis. The `analyser` thread makes the
//! next analysis, publishes its diagnostics, and answers the requests that must be exact, such as
//! rename. Each feature is a function from a `View` of the workspace to its answer.
//!
//! The API of this crate is unstable. It serves `statblock lsp` and `statblock schema`, and any
//! release may change it.
//!
//! ```no_run
//! statblock_lsp::serve_stdio()?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod analyser;
mod buffers;
mod capabilities;
mod client;
mod features;
mod markdown;
mod odds;
mod router;
pub mod schema;
mod sections;
mod server;
mod syntax;
mod text;
mod transport;
mod view;
mod workspace;

use std::io;

pub use server::serve;
pub use transport::serve_streams;

/// Serves an editor on standard input and output, until it says to exit.
///
/// # Errors
/// If the editor breaks the protocol, or goes away without asking for a shutdown.
pub fn serve_stdio() -> io::Result<()> {
    serve_streams(io::BufReader::new(io::stdin()), io::stdout())
}
