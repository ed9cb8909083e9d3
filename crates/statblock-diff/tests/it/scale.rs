//! Reports on many packs, and on long chains of `like`.

use statblock_inspect::text::Length;

use crate::Versions;
use crate::support::Folder;

#[test]
fn markdown_fits_a_comment_however_many_packs_an_edit_reaches() {
    let mut versions = Versions(Folder::default());
    let base = |level: u8| {
        let entries = (0..40).map(|at| format!("m.monster_number_{at}.level = {}\n", at + level));
        let head = "pack = { name = 'base', format = 1 }\ntable.m.fields.level = 'u8'\n";
        head.to_owned() + &entries.collect::<String>()
    };
    versions.0.write("old/base/pack.toml", base(1));
    versions.0.write("new/base/pack.toml", base(2));
    versions.0.write("old/zeal/pack.toml", "pack = { name = 'zeal', format = 1 }");
    for (overlays, is_cut) in [(60, false), (250, true)] {
        for (side, at) in (0..overlays).flat_map(|at| [("old", at), ("new", at)]) {
            let manifest =
                format!("pack = {{ name = 'mod_{at}', format = 1, extends = '../base' }}");
            versions.0.write(&format!("{side}/mod_{at}/pack.toml"), manifest);
        }
        let report = versions.markdown(Length::Brief);
        assert!((40_000..=65_536).contains(&report.len()), "{} bytes", report.len());
        assert!(report.contains("`pack` removed: `zeal`"), "the break is left out");
        assert_eq!(report.ends_with("packs, with 0 breaks, which `--all` prints.\n"), is_cut);
    }
}

#[test]
fn each_heir_in_a_long_chain_has_the_causes_above_it() {
    let heirs = (1..300).map(|at| format!("m.m{at} = {{ like = 'm{}', hp.add = 1 }}\n", at - 1));
    let toml = format!("table.m.fields.hp = 'u16'\nm.m0.hp = 1\n{}", heirs.collect::<String>());
    let edits = [("m0.hp = 1", "m0.hp = 2"), ("'m199', hp.add = 1", "'m199', hp.add = 5")];
    let changes = Versions::replacing(&toml, &edits).changes();
    assert_eq!(changes.len(), 300);
    for change in changes {
        let depth: usize =
            change["path"].as_str().unwrap()[3..].replace(".hp", "").parse().unwrap();
        let causes: Vec<_> =
            change["causes"].as_array().unwrap().iter().map(|it| &it["path"]).collect();
        assert_eq!(causes, if depth < 200 { &["m.m0"][..] } else { &["m.m200", "m.m0"] });
    }
}
