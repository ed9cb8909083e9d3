use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use statblock_live::{Changes, Error, Watcher};
use statblock_live_tests::game::LIVE;
use tempfile::TempDir;

/// The right to activate content, or to rely on none being active. Dropping it resets the game.
pub struct Alone(#[expect(dead_code)] MutexGuard<'static, ()>);

pub fn alone() -> Alone {
    static TURN: Mutex<()> = Mutex::new(());
    Alone(TURN.lock().unwrap_or_else(PoisonError::into_inner))
}

impl Drop for Alone {
    fn drop(&mut self) {
        LIVE.reset();
        statblock_live_tests::lairs::LIVE.reset();
        statblock_live_tests::arcana::LIVE.reset();
        statblock_live_tests::zoo::LIVE.reset();
        statblock_live_tests::caves::LIVE.reset();
    }
}

pub fn next(watcher: &mut Watcher) -> Result<Changes, Error> {
    let start = Instant::now();
    loop {
        if let Some(news) = watcher.poll() {
            return news;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "the save went unseen");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A folder of mods.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), text).unwrap();
    }

    /// A mod of the game.
    pub fn add(&self, name: &str, toml: &str) -> PathBuf {
        self.extending(name, "{ pack = 'game' }", toml)
    }

    pub fn extending(&self, name: &str, bases: &str, toml: &str) -> PathBuf {
        let manifest = format!("[pack]\nname = '{name}'\nformat = 1\nextends = {bases}\n");
        self.write(&format!("{name}/pack.toml"), manifest);
        self.write(&format!("{name}/data.toml"), toml);
        self.path(name)
    }

    /// `text` without the path of this folder.
    pub fn tidy(&self, text: impl ToString) -> String {
        text.to_string().replace(&self.path("").display().to_string(), "").replace('\\', "/")
    }
}
