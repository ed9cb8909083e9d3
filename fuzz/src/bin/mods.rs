//! Any text as a mod: it is refused with a place in a file, or else its rules run in bounded time.
#![no_main]

use statblock_compare::admit::admit;
use statblock_core::Analysis;
use statblock_core::diagnostic::Level;
use statblock_core::interpret::Interpreter;
use statblock_core::load::{Conflicts, MemoryFiles, load, load_mods};
use statblock_core::model::RuleId;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let files = MemoryFiles::from_iter([
        ("game/pack.toml", "pack = { name = 'game', format = 1 }"),
        ("game/monsters.toml", include_str!("../../../tests/live/data/game/monsters.toml")),
        ("game/rules.toml", include_str!("../../../tests/live/data/game/rules.toml")),
        ("mod/pack.toml", "pack = { name = 'mod', format = 1, extends = { pack = 'game' } }"),
        ("mod/data.toml", text),
    ]);
    let base = load(&files, "game".as_ref()).unwrap();
    let game = Analysis::new(base.clone()).into_pack().unwrap();
    let input = load_mods(&files, base, &["mod".into()], Conflicts::Refused).unwrap();
    match Analysis::new(input).into_pack().and_then(|pack| admit(&game, &pack).map(|()| pack)) {
        Ok(pack) => {
            for (id, _) in
                (0..).map(RuleId).zip(&pack.rules).filter(|(_, rule)| rule.params.is_empty())
            {
                Interpreter::new(&pack).call(id, &[], &mut statblock::from_fn(|n| n - 1));
            }
        }
        Err(faults) => {
            assert!(faults.count(Level::Error) > 0 && faults.to_string().contains(".toml:"))
        }
    }
});
