//! What a game says of each mod that it refuses. `SNAPSHOTS=overwrite` records new output.

use statblock_live_tests::game::LIVE;

use crate::support::Folder;

#[test]
fn refusals_read_as_recorded() {
    let crowd: String =
        (0..7).map(|n| format!("monster.m{n} = {{ name = 'm{n}', level = 1 }}\n")).collect();
    let chain: String = (0..40)
        .map(|n| format!("rule.r{n} = {{ returns = 'bool', value = '!r{}()' }}\n", n + 1))
        .chain(["rule.r40 = { returns = 'bool', value = true }".to_owned()])
        .collect();
    let doubling: String = (0..24)
        .map(|n| format!("rule.r{n} = {{ returns = 'bool', value = 'r{0}() == r{0}()' }}\n", n + 1))
        .chain(["rule.r24 = { returns = 'bool', value = true }".to_owned()])
        .collect();
    let slow = |body: &str| format!("[rule.slow]\nreturns = 'i64'\n{body}");
    let cases = [
        ("slip", "patch.monster.rat.level = 21"),
        ("check", "patch.monster.rat.level = 16"),
        ("closed", "item.ring = { price = 9 }"),
        ("field", "patch.table.item.fields.weight = { type = 'u8', default = 1 }"),
        ("width", "patch.table.item.fields.price = 'u32'"),
        ("bounds", "patch.table.monster.fields.level.max = 255"),
        ("value", "patch.enum.trait.values = { add = ['swims'] }"),
        ("types", "enum.mood.values = ['calm']"),
        ("derive", "patch.table.item.derive = ['PartialOrd']"),
        ("opening", "patch.table.item.open = true"),
        ("signature", "patch.rule.danger.returns = 'u32'"),
        ("random", "patch.rule.danger.value = '1d6'"),
        ("gone", "patch.rule.danger.remove = true\npatch.const.max_depth.remove = true"),
        ("crowd", &crowd),
        ("room", &format!("{crowd}patch.rule.roster.max_len = 99")),
        ("dice", &slow("value = '(1..=20).sum(|n| d(1000000, 2))'")),
        (
            "rounds",
            &slow(
                "let = ['n: u16 = 0']\nrepeat = { at_most = 10000, step = ['n = d(2000, 2)'] }\nvalue = 'n'",
            ),
        ),
        ("ranges", &slow("value = '(1..=4000).sum(|a| (1..=4000).count(|b| a == b))'")),
        ("doubling", &doubling),
        ("chain", &chain),
    ];
    let folder = Folder::new();
    let mut mods = cases.map(|(name, toml)| folder.add(name, toml)).to_vec();
    mods.push(folder.extending("needy", "{ pack = 'absent' }", ""));
    mods.push(folder.extending("nosy", "'../slip'", ""));
    mods.push(folder.extending("stray", "[]", ""));
    mods.push(folder.add("game", ""));
    let errors = mods.iter().map(|it| folder.tidy(LIVE.load(&[it]).unwrap_err()) + "\n\n");
    snapbox::assert_data_eq!(errors.collect::<String>(), snapbox::file!["refusals.stderr"].raw());
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_a_mod() {
    for (link, target) in
        [("more.toml", "away/data.toml"), ("more", "away"), ("pack.toml", "away/pack.toml")]
    {
        let folder = Folder::new();
        let (linked, _) = (folder.add("linked", ""), folder.add("away", "not TOML"));
        let _ = std::fs::remove_file(linked.join(link));
        std::os::unix::fs::symlink(folder.path(target), linked.join(link)).unwrap();
        assert_eq!(
            folder.tidy(LIVE.load(&[linked]).unwrap_err()),
            format!("error: can't read `linked/{link}`: it leads out of the mod's folder")
        );
    }
}
