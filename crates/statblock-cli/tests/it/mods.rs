//! A modder's commands, with the game's pack elsewhere.

use snapbox::cmd::Command;

use crate::support::{Sandbox, code_blocks, printed};

#[test]
fn the_mod_of_the_manual_is_checked_asked_and_documented_on_its_base() {
    let blocks = code_blocks("mods.md");
    let toml: Vec<&str> =
        blocks.iter().filter(|it| it.0.starts_with("toml")).map(|it| &*it.1).collect();
    let sandbox = Sandbox::new();
    sandbox.write("sdk/game/pack.toml", "pack = { name = 'game', format = 1 }");
    sandbox.write("sdk/game/data.toml", toml[0]);
    sandbox.write("sdk/game/checks.toml", toml[2]);
    sandbox.write("mods/more_rats/pack.toml", toml[1]);
    let run = |line: &str| {
        Command::from_std(sandbox.command(&line.split(' ').collect::<Vec<_>>())).assert()
    };

    assert!(
        printed(run("check mods/more_rats").failure()).contains("there is no pack named `game`")
    );
    assert!(printed(run("check .").success()).contains("checked more_rats: 2 entries"));
    assert!(
        printed(run("check mods/more_rats --base sdk").success()).contains("checked more_rats")
    );
    assert!(printed(run("odds mods/more_rats spawn() --base sdk").success()).contains("4/5"));
    run("doc mods/more_rats --base sdk --out site").success();
    assert!(sandbox.read("site/index.html").contains("more_rats"));

    for line in [
        "show mods/more_rats dire_rat",
        "export mods/more_rats",
        "schema mods/more_rats",
        "diff sdk/game mods/more_rats",
    ] {
        assert!(printed(run(&format!("{line} --base sdk")).success()).contains("dire_rat"));
    }
    let stale = printed(run("build mods/more_rats --base sdk --check").failure());
    assert!(stale.contains("`statblock build mods/more_rats --base sdk`"), "{stale}");
    run("build mods/more_rats --base sdk").success();
    run("rename mods/more_rats monster.dire_rat big_rat --base sdk").success();

    run("rename mods/more_rats monster.rat mouse --base sdk").code(2);

    sandbox.write("mods/more_rats/more.toml", "patch.check.no_giants.remove = true");
    run("check mods/more_rats --base sdk").success();
    sandbox.write("mods/more_rats/more.toml", "patch.check.levels_fit_the_hud.remove = true");
    assert!(
        printed(run("check mods/more_rats --base sdk").failure()).contains("a mod can't remove")
    );

    sandbox.write("sdk/game/cap.toml", "const.cap = { type = 'u8', value = 9 }\nstruct.s.fields.n = { type = 'u8', max = '= cap' }");
    sandbox.write("mods/more_rats/more.toml", "patch.const.cap.value = 200");
    assert!(
        printed(run("check mods/more_rats --base sdk").failure())
            .contains("widening the bounds of `s.n`")
    );

    sandbox.write(
        "mods/nosy/pack.toml",
        "pack = { name = 'nosy', format = 1, extends = '../../sdk/game' }",
    );
    assert!(
        printed(run("check mods/nosy --base sdk").failure()).contains("inside this mod's folder")
    );

    sandbox.write("mods/more_rats/more.toml", "patch.table.monster.fields.level = 'u16'");
    let refusal = printed(run("check mods/more_rats --base sdk").failure());
    assert!(refusal.contains("changing the type of `monster.level` needs a rebuild"), "{refusal}");
}

#[test]
fn a_mod_of_a_dlc_may_need_a_mod_of_the_pack_that_it_uses() {
    let sandbox = Sandbox::new();
    for (folder, pack, content) in [
        ("sdk/game", "name = 'game'", "table.monster.open = true\nmonster.rat = {}"),
        (
            "sdk/dlc",
            "name = 'dlc', uses = { path = '../game', rust = '::game' }",
            "table.boss = { open = true, fields.pet = 'monster' }",
        ),
        ("mods/ants", "name = 'ants', extends = { pack = 'game' }", "monster.ant = {}"),
        (
            "mods/queen",
            "name = 'queen', extends = [{ pack = 'dlc' }, { pack = 'ants' }]",
            "boss.queen.pet = 'ant'",
        ),
    ] {
        let text = format!("pack = {{ format = 1, {pack} }}\n{content}");
        sandbox.write(&format!("{folder}/pack.toml"), text);
    }
    for bases in [["sdk", "mods/ants", "sdk"], ["sdk/game", "sdk/dlc", "mods/ants"]] {
        let bases = bases.map(|base| ["--base", base]).concat();
        sandbox.run(&[&["check", "mods/queen"], &bases[..]].concat()).success();
        let roll =
            sandbox.stdout(&[&["roll", "mods/queen", "boss::queen.pet"], &bases[..]].concat());
        assert_eq!(roll, "ant\n");
    }
}
