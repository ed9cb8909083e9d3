//! Standard output and standard error. Commands print through these, never with `println!`, which
//! panics on a closed pipe.

use std::env;
use std::fmt::{self, Display};
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use statblock_core::diagnostic::Style;

use statblock_disk::failure::{Failure, Outcome};

/// Where a command's results and diagnostics go.
pub struct Console {
    /// Standard output, for results: `writeln!(console.out, ..)?`.
    pub out: Out,
    /// Whether standard error takes colours.
    pub style: Style,
}

impl Console {
    /// The streams of this process.
    pub fn new() -> Self {
        let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || env::var_os("TERM").is_some_and(|term| term == "dumb");
        let is_coloured = io::stderr().is_terminal() && !is_refused;
        Self {
            out: Out(BufWriter::new(Pipe(io::stdout()))),
            style: if is_coloured { Style::Coloured } else { Style::Plain },
        }
    }

    /// Prints a line to standard error. If that fails there is nowhere left to say so.
    pub fn note(&mut self, text: impl Display) {
        // Both streams may be one terminal. A failure here is met again in `Out::finish`.
        let _ = self.out.flush();
        let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
    }

    /// Does `work`. If that takes long and standard error is a terminal, a bar there shows how far
    /// it has got, and is gone when it ends.
    pub fn with_progress<T>(&mut self, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = &Progress::default();
        thread::scope(|scope| {
            let (_working, ended) = mpsc::channel();
            if io::stderr().is_terminal() {
                // Where no thread can be had, the work goes without a bar.
                let _ = thread::Builder::new().spawn_scoped(scope, move || progress.draw(&ended));
            }
            work(progress)
        })
    }

    /// Prints why a command stopped.
    pub fn failure(&mut self, failure: &Failure) {
        match (failure.message(), self.style) {
            (None, _) => {}
            (Some(message), Style::Plain) => self.note(format_args!("error: {message}")),
            (Some(message), Style::Coloured) => {
                self.note(format_args!("\x1b[1;91merror\x1b[0m: {message}"));
            }
        }
    }
}

/// How far some work has got.
#[derive(Default)]
pub struct Progress {
    done: AtomicU64,
    /// 0 while the work can't be counted.
    all: AtomicU64,
}

impl Progress {
    /// How long work runs before it gets a bar, so that quick commands don't flicker.
    const PATIENCE: Duration = Duration::from_millis(400);
    const FRAME: Duration = Duration::from_millis(100);

    /// Says that `done` steps of `all` are done. It is cheap enough for every step.
    pub fn show(&self, done: u64, all: u64) {
        self.done.fetch_max(done, Relaxed);
        self.all.store(all, Relaxed);
    }

    /// Keeps a bar up to date until `ended` loses its sender.
    fn draw(&self, ended: &Receiver<()>) {
        let (bar, mut wait) = (ProgressBar::no_length(), Self::PATIENCE);
        while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
            let all = self.all.load(Relaxed);
            let template = match all {
                0 => "{spinner} working, {elapsed}",
                _ => "{bar:32} {human_pos} of {human_len}, {eta} left",
            };
            bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
            bar.update(|state| {
                state.set_len(all);
                state.set_pos(self.done.load(Relaxed));
            });
            wait = Self::FRAME;
        }
        if wait == Self::FRAME {
            bar.finish_and_clear();
        }
    }
}

/// Buffered standard output.
pub struct Out(BufWriter<Pipe>);

impl Out {
    /// What `write!` calls, so that its error is a [`Failure`].
    pub fn write_fmt(&mut self, text: fmt::Arguments) -> Outcome {
        self.0.write_fmt(text).map_err(Failure::output)
    }

    /// Prints indented JSON and a line end.
    pub fn json(&mut self, json: &serde_json::Value) -> Outcome {
        serde_json::to_writer_pretty(&mut self.0, json).map_err(Failure::output)?;
        writeln!(self)
    }

    /// Sends what is buffered.
    pub fn finish(&mut self) -> Outcome {
        self.0.flush().map_err(Failure::output)
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Drops what a reader such as `head` no longer wants, so that the command keeps its exit code.
struct Pipe(Stdout);

fn unless_closed<T>(result: io::Result<T>, dropped: T) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(dropped),
        other => other,
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}
