//! A cave to fight in. Run it, and edit `data/cave/tuning.toml` or any file of the bestiary.
//!
//! The arguments are folders of mods, such as `mods/cave_troll`. `CAVE` names another copy of the
//! pack's folder to watch.

mod fight;
mod screen;

mod cave {
    statblock::include_pack!("cave");
}

use std::env;
use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

use ratatui::crossterm::event::{self, KeyCode};

use fight::Fight;

const FRAME: Duration = Duration::from_millis(30);

fn main() -> Result<(), Box<dyn Error>> {
    let folder =
        env::var_os("CAVE").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/data/cave").into());
    let mods: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let mut watcher = cave::LIVE.watch_with(&folder, &mods)?;
    let mut news = format!("Edit {}/tuning.toml, and save it.", folder.display());
    let mut fight = Fight::new();
    ratatui::run(|terminal| {
        loop {
            match watcher.poll() {
                Some(Ok(changes)) => news = changes.to_string(),
                Some(Err(error)) => news = error.to_string(),
                None => {}
            }
            terminal.draw(|frame| screen::draw(frame, &fight, &news))?;
            if event::poll(FRAME)? {
                match event::read()?.as_key_press_event().map(|key| key.code) {
                    Some(KeyCode::Char(' ')) => fight.attack(),
                    Some(KeyCode::Char('r')) => fight.move_on(),
                    Some(KeyCode::Char('q') | KeyCode::Esc) => return Ok(()),
                    _ => {}
                }
            }
        }
    })
}
