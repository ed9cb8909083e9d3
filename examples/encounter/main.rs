//! Narrates a seeded scene for each wiki page: `cargo run --example encounter -- --seed 7`.

mod dragon;
mod fnord;
mod gnome;
mod phantom;

use std::io::{self, Write};
use std::process::ExitCode;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use statblock_bestiary::statblock::Roller;

/// Plays a scene, adding a line to the story for each event.
type Play = fn(&mut Vec<String>, &mut dyn Roller);

const SCENES: &[(&str, Play)] = &[
    ("Gnome leader", gnome::arrives),
    ("Defensive item", gnome::defends_itself),
    ("Gold dragon scales", dragon::becomes_mail),
    ("Fnord", fnord::summons),
    ("Phantom", phantom::drains),
];

const USAGE: &str = "usage: encounter [--seed N], where N is a whole number from 0 up";

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let args: Vec<_> = args.iter().map(|arg| arg.to_str().unwrap_or_default()).collect();
    let seed = match args[..] {
        [] => Some(0),
        ["--help" | "-h"] => return print(&format!("{USAGE}\n")),
        ["--seed", seed] => seed.parse().ok(),
        [joined] => joined.strip_prefix("--seed=").and_then(|seed| seed.parse().ok()),
        _ => None,
    };
    let Some(seed) = seed else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    print(&story(seed))
}

fn print(text: &str) -> ExitCode {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("cannot print: {error}");
            ExitCode::from(2)
        }
        _ => ExitCode::SUCCESS,
    }
}

fn story(seed: u64) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let tell = |(title, play): &(&str, Play)| {
        let mut lines = vec![format!("== {title} ==")];
        play(&mut lines, &mut rng);
        lines.join("\n") + "\n"
    };
    SCENES.iter().map(tell).collect::<Vec<_>>().join("\n")
}

fn list(names: impl IntoIterator<Item = String>) -> String {
    let names: Vec<String> = names.into_iter().collect();
    if names.is_empty() { "nothing".to_owned() } else { names.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::story;

    #[test]
    fn seed_7_tells_the_committed_story() {
        snapbox::assert_data_eq!(story(7), snapbox::file!["seed-7.txt"]);
    }

    #[test]
    fn every_seed_plays_out_and_seeds_differ() {
        let stories: std::collections::BTreeSet<String> = (0..200).map(story).collect();
        assert_eq!(stories.len(), 200);
    }
}
