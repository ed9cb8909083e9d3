//! Plays the example in a pseudo-terminal, while editing a copy of its content.
#![cfg(unix)]

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

struct Screen {
    parser: vt100::Parser,
    output: Receiver<Vec<u8>>,
}

impl Screen {
    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        let end = Instant::now() + Duration::from_secs(60);
        while !self.parser.screen().contents().contains(text) {
            let bytes = self
                .output
                .recv_timeout(Duration::from_secs(60))
                .ok()
                .filter(|_| Instant::now() < end);
            let bytes = bytes
                .unwrap_or_else(|| panic!("no `{text}` in\n{}", self.parser.screen().contents()));
            self.parser.process(&bytes);
        }
    }
}

#[test]
fn hit_points_and_loot_follow_edits_and_a_mod_adds_a_monster() {
    let (home, copy) = (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().unwrap());
    let read = |file: &str| fs::read_to_string(home.join("data/cave").join(file)).unwrap();
    let bestiary = format!("{:?}", home.join("../../data/nethack"));
    let manifest = read("pack.toml").replace("\"../../../../data/nethack\"", &bestiary);
    fs::write(copy.path().join("pack.toml"), manifest).unwrap();
    let mut tuning = read("tuning.toml");
    let mut edit = |old: &str, new: &str| {
        assert!(tuning.contains(old));
        tuning = tuning.replace(old, new);
        fs::write(copy.path().join("tuning.toml"), &tuning).unwrap();
    };
    edit("\"1d6\"", "\"99\"");

    let terminal =
        native_pty_system().openpty(PtySize { rows: 40, cols: 120, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_live-example"));
    command.env("CAVE", copy.path());
    command.arg(home.join("mods/cave_troll"));
    let mut game = terminal.slave.spawn_command(command).unwrap();
    let (mut reader, mut keys) =
        (terminal.master.try_clone_reader().unwrap(), terminal.master.take_writer().unwrap());
    let (sender, output) = mpsc::channel();
    std::thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = reader.read(&mut bytes)
            && sender.send(bytes[..count].to_vec()).is_ok()
        {}
    });
    let mut screen = Screen {
        parser: vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0),
        output,
    };

    screen.wait_for("cave troll, gnome");
    screen.wait_for("8 of 8 hit points");
    edit("hit_points = 8", "hit_points = 21");
    screen.wait_for("21 of 21 hit points");

    edit("hit_points = 21", "hit_points = -2");
    screen.wait_for("tuning.toml:11:14");
    screen.wait_for("21 of 21 hit points");

    edit("hit_points = -2\nin_cave = 1", "hit_points = 21\nin_cave = 0");
    edit("\"dart\" },\n  { weight = \"monster.level\", then = \"crossbow\"", "\"battle_axe\"");
    screen.wait_for("changed rule.loot");
    keys.write_all(b"  ").unwrap();
    screen.wait_for("The gnome dies, and leaves: battle");
    screen.wait_for("The cave troll dies, and leaves: battle");

    keys.write_all(b"q").unwrap();
    assert!(game.wait().unwrap().success());
}
