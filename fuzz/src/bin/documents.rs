//! Any text as a file: what the `toml` crate refuses has an error, and what it takes is valid TOML.
#![no_main]

use statblock_core::Analysis;
use statblock_core::diagnostic::Code;
use statblock_core::load::Input;

libfuzzer_sys::fuzz_target!(|text: &str| {
    statblock_fuzz::check(text);
    let input = Input::in_memory(&[("pack.toml", text)]);
    // Line ends and byte order marks are evened out on loading.
    let loaded = input.sources.iter().map(|(_, file)| file.text()).collect::<String>();
    let analysis = Analysis::new(input);
    let faults = analysis.diagnostics();
    let has = |codes: &[Code]| faults.iter().any(|fault| codes.contains(&fault.code));
    match toml::de::DeTable::parse(&loaded) {
        Ok(_) => assert!(!has(&[Code::Syntax]), "{faults:?}"),
        // A date is never a value of a pack, so its parts are not checked.
        Err(error) if ["date", "time"].iter().any(|word| error.message().contains(word)) => {}
        Err(error) => assert!(has(&[Code::Syntax, Code::Duplicate, Code::Limit]), "{error}"),
    }
});
