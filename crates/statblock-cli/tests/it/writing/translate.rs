//! `statblock translate`, on the pack of the manual.

use std::process::Command;

use crate::support::{Sandbox, code_blocks};

const PO: &str = "game/locales/de.po";

fn block(tag: &str) -> String {
    let mut blocks = code_blocks("assets-and-languages.md").into_iter();
    blocks.find(|(found, _)| found == tag).unwrap().1
}

fn translated() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/pack.toml", block("toml,game"));
    sandbox.write("assets/monsters/rat.png", "");
    assert!(sandbox.stdout(&["translate", "game"]).contains("2 texts, 2 to translate"));
    sandbox.edit(PO, "msgid \"rat\"\nmsgstr \"\"", "msgid \"rat\"\nmsgstr \"Ratte\"");
    assert!(sandbox.read(PO).contains(&block("po")), "{}", sandbox.read(PO));
    sandbox
}

fn generated(sandbox: &Sandbox, pack: &str) -> String {
    sandbox.run(&["build", pack, "--out", "out"]).success();
    let files = crate::support::tree(&sandbox.path("out")).into_values();
    files.map(|bytes| String::from_utf8(bytes).unwrap()).collect()
}

#[test]
fn a_translation_outlives_a_rename_an_edit_and_a_removal() {
    let sandbox = translated();
    sandbox.edit(PO, "#. The animal", "# Not Maus.\n#. The animal");
    sandbox.run(&["rename", "game", "monster.rat", "brown_rat"]).success();
    assert!(sandbox.read(PO).contains("monster.brown_rat.name"));
    sandbox.edit("game/pack.toml", "[monster.brown_rat]", "[monster.grey_rat]");
    sandbox.edit("game/pack.toml", "like = \"brown_rat\"", "like = \"grey_rat\"");
    sandbox.edit("game/pack.toml", "was = [\"rat\"]", "was = [\"rat\", \"brown_rat\"]");
    sandbox.run(&["translate", "game"]).success();
    assert!(sandbox.read(PO).contains("monster.grey_rat.name"));
    assert!(generated(&sandbox, "game").contains("Ratte"));

    sandbox.edit("game/pack.toml", "name = \"rat\"", "name = \"big rat\"");
    assert!(!generated(&sandbox, "game").contains("Ratte"));
    assert!(sandbox.stdout(&["translate", "game"]).contains("1 to translate, 1 to look over"));
    assert!(!generated(&sandbox, "game").contains("Ratte"));

    sandbox.edit("game/pack.toml", "name = \"text\"", "name = \"str\"");
    sandbox.run(&["translate", "game"]).success();
    let po = sandbox.read(PO);
    assert!(po.contains("#~ msgstr \"Ratte\"") && po.contains("# Not Maus."), "{po}");
    sandbox.run(&["translate", "game"]).success();
    assert_eq!(sandbox.read(PO), po);
}

#[test]
fn an_overlay_brings_its_own_assets_texts_and_languages() {
    let sandbox = translated();
    let manifest = "pack = { name = 'more', format = 1, extends = '../game', locales = ['fr'] }";
    sandbox.write(
        "more/pack.toml",
        format!("{manifest}\nmonster.bat = {{ name = 'bat', sprite = 'bat.png' }}"),
    );
    sandbox.run(&["check", "more"]).failure();
    sandbox.write("more/assets/bat.png", "");
    let report = sandbox.stdout(&["translate", "more"]);
    assert!(report.contains("de.po: 1 text,") && report.contains("fr.po: 3 texts,"), "{report}");
    assert!(generated(&sandbox, "more").contains("Ratte"));
}

#[test]
fn readers_see_translations_and_pictures() {
    let sandbox = translated();
    sandbox.write("assets/monsters/rat.png", "PNG");
    assert!(sandbox.stdout(&["show", "game", "monster.sewer_rat"]).contains("de = 'Ratte'"));
    sandbox.run(&["doc", "game", "--out", "site"]).success();
    let page = sandbox.read("site/game/monster/sewer_rat.html");
    assert!(page.contains("data:image/png;base64,UE5H") && page.contains(">Ratte<"), "{page}");

    sandbox.write("new/pack.toml", sandbox.read("game/pack.toml").replace("[\"png\"]", "[]"));
    sandbox.write("new/locales/de.po", sandbox.read(PO).replace("Ratte", "Wanderratte"));
    let diff = sandbox.stdout(&["diff", "game", "new"]);
    assert!(diff.contains("'Ratte' → 'Wanderratte'") && diff.contains("extensions"), "{diff}");

    sandbox.edit(PO, "\"Ratte\"", "\"Ratte");
    assert!(crate::support::printed(sandbox.run(&["check", "game"]).failure()).contains("E091"));
}

#[test]
#[ignore = "needs gettext"]
fn gettext_takes_what_we_write_and_we_read_what_it_rewrites() {
    let sandbox = translated();
    let long = "a long line that has to be folded ".repeat(5);
    let awkward = format!(
        r#"const.intro = {{ type = "text", doc = "Two\nlines", value = "{long}\"q\" \\ é火\ttab\nnext" }}"#
    );
    sandbox.write("game/more text.toml", awkward);
    sandbox.run(&["translate", "game"]).success();
    let gettext = |line: &str| {
        let words: Vec<&str> = line.split(' ').collect();
        let run = Command::new(words[0])
            .args(&words[1..])
            .current_dir(sandbox.path("game/locales"))
            .output()
            .unwrap();
        assert!(run.status.success() && run.stderr.is_empty(), "{line}: {run:?}");
    };
    gettext("msgfmt --check -o - de.po");
    gettext("msgen -o de.po de.po");
    let before = generated(&sandbox, "game");
    assert_eq!(before.matches("next\"").count(), 2);
    for line in [
        "msgcat -w 30 -o de.po de.po",
        "msgcat --no-wrap --indent -o de.po de.po",
        "msgmerge -q --previous -o de.po de.po de.po",
    ] {
        gettext(line);
        assert_eq!(generated(&sandbox, "game"), before, "{line}");
    }
    sandbox.write(PO, format!("\u{feff}{}", sandbox.read(PO).replace('\n', "\r\n")));
    assert_eq!(generated(&sandbox, "game"), before);
    assert!(sandbox.stdout(&["translate", "game"]).contains("3 texts, 0 to translate"));
}

/// A pack of these entries, whose German has each key, text and translation.
fn in_german(entries: &str, translations: &[[&str; 3]]) -> Sandbox {
    let sandbox = Sandbox::new();
    let schema = "pack = { name = 'game', format = 1, locales = ['en', 'de'] }
                  table.m.fields = { name = 'option<text>', cries = 'list<text>', to = 'map<m, text>' }";
    sandbox.write("game/pack.toml", format!("{schema}\n{entries}"));
    let item = |[key, text, wording]: &[&str; 3]| {
        format!("msgctxt {key:?}\nmsgid {text:?}\nmsgstr {wording:?}\n\n")
    };
    sandbox.write(PO, translations.iter().map(item).collect::<String>());
    sandbox
}

#[test]
fn another_key_with_the_same_text_takes_no_finished_translation() {
    let bat = [["m.bat.name", "bat", "Fledermaus"]];
    for entries in ["m.bat.name = 'giant bat'\nm.club.name = 'bat'", "m.club.name = 'bat'"] {
        let sandbox = in_german(entries, &bat);
        assert!(sandbox.stdout(&["translate", "game"]).contains("1 to look over"));
        assert!(!generated(&sandbox, "game").contains("Fledermaus"));
    }
}

#[test]
fn a_mod_that_edits_a_list_keeps_its_translations_and_gets_its_own() {
    let sandbox = in_german(
        "m.rat.cries = ['Squeak']\nconst.title = { type = 'text', value = '' }",
        &[["m.rat.cries.0", "Squeak", "Quiek"]],
    );
    let patches = "pack = { name = 'more', format = 1, extends = { pack = 'game' } }
                   patch.m.rat.cries = { prepend = ['Eek'] }
                   patch.const.title.value = 'Rats'";
    sandbox.write("more/pack.toml", patches);
    sandbox.run(&["build", ".", "--out", "out"]).success();
    let files = crate::support::tree(&sandbox.path("out/more")).into_values();
    assert!(files.map(|it| String::from_utf8(it).unwrap()).any(|code| code.contains("Quiek")));
    sandbox.run(&["translate", "more", "--base", "game"]).success();
    assert!(sandbox.read("more/locales/de.po").contains("const.title"));
}

#[test]
fn rename_follows_keys_that_are_folded_or_have_the_name_twice() {
    let sandbox = in_german(
        "m.rat = { name = 'rat', to = { rat = 'Hi' } }",
        &[["m.rat.name", "rat", "Ratte"], ["m.rat.to.rat", "Hi", "Hallo"]],
    );
    sandbox.edit(PO, "msgctxt \"m.rat.name\"", "msgctxt \"\"\n\"m.r\"\n\"at.name\"");
    sandbox
        .write(PO, sandbox.read(PO) + "#~| msgid \"old\"\n#~ msgid \"gone\"\n#~ msgstr \"weg\"\n");
    sandbox.run(&["rename", "game", "m.rat", "mouse"]).success();
    sandbox.run(&["check", "game", "--deny-warnings"]).success();
    sandbox.run(&["translate", "game"]).success();
}

#[test]
fn a_text_borrows_no_translation_from_a_twin_that_has_not_moved() {
    let sandbox =
        in_german("m.rat.cries = ['Close', 'Close']", &[["m.rat.cries.0", "Close", "Zu"]]);
    sandbox.run(&["check", "game", "--deny-warnings"]).code(1);
}

#[test]
fn a_default_and_a_part_keep_their_translations_when_their_fields_have_a_former_name() {
    let sandbox = in_german(
        "struct.s.fields.line = { type = 'text', was = 'say' }
         table.n.fields = { yell = { type = 'text', default = 'Hey :-}', was = 'cry' }, s = 's' }
         n.rat.s.line = 'Hi'",
        &[["table.n.fields.cry", "Hey :-}", "He"], ["n.rat.s.say", "Hi", "Hallo"]],
    );
    assert!(sandbox.stdout(&["translate", "game"]).contains("0 to translate, 0 to look over"));
    sandbox.run(&["check", "game", "--deny-warnings"]).success();
}

#[test]
fn a_text_has_the_key_of_the_line_that_writes_it_whatever_heirs_do() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game/pack.toml",
        "pack = { name = 'game', format = 1, locales = ['en', 'de'] }
         struct.attack.fields = { cry = 'text', far = { type = 'bool', value = 'true' }, is_far = { type = 'bool', value = 'far' } }
         struct.box.fields.held = { type = 'attack', default = { cry = 'Hey' } }
         table.m.fields = { barks = 'list<text>', spare = { type = 'box', default = {} }, main = { type = 'attack', default = { cry = 'Grr' } } }
         m.base = { abstract = true, barks = ['Eek'] }
         m.c = { like = 'base', barks = { add = ['No'] } }
         m.a = { like = 'c', barks = { prepend = ['Hm'] } }",
    );
    sandbox.write(
        "hard/pack.toml",
        "pack = { name = 'hard', format = 1, extends = '../game' }\npatch.m.c.barks.add = ['Roar']",
    );
    let keys = |pack: &str| {
        sandbox.run(&["translate", pack]).success();
        let file = sandbox.read(&format!("{pack}/locales/de.po"));
        let keys = file.lines().filter_map(|line| line.strip_prefix("msgctxt "));
        keys.collect::<Vec<_>>().join(" ").replace('"', "")
    };
    assert_eq!(
        keys("game"),
        "m.a.barks.0 m.base.barks.0 m.c.barks.1 struct.box.fields.held.cry table.m.fields.main.cry"
    );
    assert_eq!(keys("hard"), "m.c.barks.2");
}

#[test]
fn a_used_pack_is_translated_by_its_own_files_alone() {
    let sandbox = translated();
    sandbox.write(
        "dlc/pack.toml",
        "pack = { name = 'dlc', format = 1, locales = ['en', 'fr'], uses = { path = '../game', rust = 'crate::game' } }
         const.title = { type = 'text', value = 'Caves' }",
    );
    sandbox.write("dlc/locales/de.po", sandbox.read(PO).replace("Ratte", "Maus"));
    let shown = sandbox.stdout(&["show", "dlc", "monster.rat"]);
    assert!(shown.contains("Ratte") && !shown.contains("Maus"), "{shown}");
    sandbox.run(&["translate", "dlc"]).success();
    assert_eq!(sandbox.read("dlc/locales/fr.po").matches("msgctxt").count(), 1);
}
