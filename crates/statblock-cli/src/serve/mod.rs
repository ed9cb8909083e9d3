//! The site on the loopback address. It reads the packs, and nothing else from the disk.

mod reply;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

use statblock_core::model::Pack;
use statblock_core::stack::on_large_stack;
use statblock_disk::failure::{Failure, Outcome};

/// The port that is taken if it is free, so that an open page outlives a restart.
const USUAL_PORT: u16 = 7828;

/// What is being served.
#[derive(Clone)]
struct Content {
    /// The last packs that had no errors.
    packs: Arc<[Pack]>,
    /// A number that changes with those.
    version: u64,
    /// What is wrong with the files as they are now, if anything.
    faults: String,
}

/// The content, which a server reads and a watcher replaces.
#[derive(Clone)]
pub struct Shelf(Arc<Mutex<Content>>);

impl Shelf {
    /// A shelf with no packs.
    pub fn new() -> Self {
        // Not from 0, so that a page of an earlier run is never taken to be current.
        let version =
            SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_millis() as u64);
        Self(Arc::new(Mutex::new(Content { packs: Arc::new([]), version, faults: String::new() })))
    }

    fn content(&self) -> Content {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Takes the packs of a good save, or the faults of a bad one.
    pub fn put(&self, save: Result<Vec<Pack>, String>) {
        // The old packs are dropped after the lock is, so that no request waits for that.
        let old = self.content();
        let new = match save {
            Ok(packs) => {
                Content { packs: packs.into(), version: old.version + 1, faults: String::new() }
            }
            Err(faults) => Content { faults, ..old.clone() },
        };
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = new;
    }

    /// Serves the content until the process ends, and tells where. Port 0 is any free one.
    pub fn serve(&self, port: Option<u16>) -> Outcome<SocketAddr> {
        let started = match port {
            Some(port) => self.listen(port),
            None => self.listen(USUAL_PORT).or_else(|_| self.listen(0)),
        };
        started.map_err(|cause| {
            let port = port.unwrap_or(USUAL_PORT);
            Failure::Io(format!(
                "can't listen on port {port}: {cause}; choose another with `--port`"
            ))
        })
    }

    fn listen(&self, port: u16) -> io::Result<SocketAddr> {
        let mut address = SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        if port == 0 {
            // The library doesn't tell which port the system gave it.
            address = TcpListener::bind(address)?.local_addr()?;
        }
        let shelf = self.clone();
        let server = oxhttp::Server::new(move |request| {
            let head = (request.method(), request.uri(), request.headers());
            on_large_stack(|| reply::to(head, &shelf.content())).map(Into::into)
        });
        server.bind(address).spawn()?;
        Ok(address)
    }
}
