//! The language server for Statblock packs.
//!
//! Two threads share the work. The `server` thread follows the editor's buffers, and answers
//! completion, hover and the like at once, from the last analysis. The `analyser` thread makes the
//! next analysis, publishes its diagnostics, and answers the requests that must be exact, such as
//! rename. Each feature is a function from a `View` of the workspace to its answer.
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
mod server;
mod syntax;
mod text;
mod view;
mod workspace;

use std::io;

use lsp_server::Connection;
pub use server::serve;

/// Serves an editor on standard input and output, until it says to exit.
///
/// # Errors
/// If the editor breaks the protocol, or goes away without asking for a shutdown.
pub fn serve_stdio() -> io::Result<()> {
    let (connection, threads) = Connection::stdio();
    // After a failure the thread that reads may wait for ever, so it isn't joined.
    serve(connection)?;
    threads.join()
}
