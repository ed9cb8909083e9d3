//! What `translate` keeps of a file, and what the compiler makes of it.

use std::path::Path;

use statblock_core::Analysis;
use statblock_core::load::{Input, MemoryFiles, load};
use statblock_core::model::Value;
use statblock_edit::translate::{Update, update};

/// A pack with a rat and a bat, and these languages with their files.
fn input(languages: &[(&str, &str)]) -> Input {
    let tags = Vec::from_iter(languages.iter().map(|(tag, _)| tag));
    let manifest = format!(
        "pack = {{ name = 'game', format = 1, locales = {:?} }}
         table.m.fields.name = 'text'
         m = {{ bat.name = 'bat', rat.name = 'rat' }}",
        [&[&"en"], &tags[..]].concat()
    );
    let mut files = MemoryFiles::from_iter([("game/pack.toml", manifest)]);
    languages.iter().for_each(|(tag, po)| files.insert(format!("game/locales/{tag}.po"), *po));
    load(&files, Path::new("game")).unwrap()
}

/// The German file after `translate`, which a second run must leave alone.
fn translated(po: &str) -> Update {
    let once = |po: &str| {
        let input = input(&[("de", po)]);
        update(&Analysis::new(input.clone()).into_pack().unwrap(), &input).remove(0)
    };
    let first = once(po);
    assert_eq!(once(&first.change.spliced.text).change.spliced.text, first.change.spliced.text);
    first
}

#[test]
fn every_comment_is_kept_and_the_header_says_utf_8() {
    let po = r#"# The header.
#, fuzzy
msgid ""
msgstr "Content-Type: text/plain; charset=ISO-8859-1\n"

#   indented
#@ reviewed
#, fuzzy
#| msgid ""
#| "old bat"
msgctxt "m.bat.name"
msgid "bat"
msgstr "Maus"

msgctxt "m.rat.name"
msgid "big rat"
msgstr "Ratte"

#~ # From an earlier release.
#~ #: pack.toml
#~ #, fuzzy
#~| msgid "owlet"
#~ msgctxt "m.owl.name"
#~ msgid "owl"
#~ msgstr "Eule"

# The end.
"#;
    let text = translated(po).change.spliced.text;
    for kept in [
        "# The header.\n#, fuzzy\nmsgid \"\"\n",
        "charset=UTF-8",
        "#   indented\n#@ reviewed\n#: pack.toml\n#, fuzzy\n#| msgid \"\"\n#| \"old bat\"\nmsgctxt",
        "#, fuzzy\n#| msgid \"big rat\"\nmsgctxt \"m.rat.name\"\nmsgid \"rat\"\n",
        "\n# From an earlier release.\n#: pack.toml\n#, fuzzy\n#~| msgid \"owlet\"\n#~ msgctxt",
        "\"Eule\"\n\n# The end.\n",
    ] {
        assert!(text.contains(kept), "no {kept:?} in\n{text}");
    }
    assert!(!text.contains("ISO") && !text.contains("#~ #"), "{text}");
}

#[test]
fn an_item_with_plural_forms_is_kept_aside_and_its_text_is_left_to_translate() {
    let po = "msgctxt \"m.rat.name\"\nmsgid \"rat\"\nmsgid_plural \"rats\"\n\
              msgstr[0] \"Ratte\"\nmsgstr[1] \"Ratten\"\n";
    let Update { change, missing, .. } = translated(po);
    assert_eq!(missing, 2);
    assert!(change.spliced.text.contains("#~ msgstr[1] \"Ratten\""), "{}", change.spliced.text);
}

#[test]
fn a_region_falls_back_to_its_language() {
    let item = |key: &str, wording: &str| {
        format!("msgctxt \"m.{key}.name\"\nmsgid \"{key}\"\nmsgstr \"{wording}\"\n")
    };
    let portuguese = item("bat", "morcego") + &item("rat", "ratazana");
    let analysis = Analysis::new(input(&[("pt-BR", &item("rat", "rato")), ("pt", &portuguese)]));
    assert!(analysis.diagnostics().is_empty(), "{}", analysis.faults());
    let pack = analysis.into_pack().unwrap();
    let wordings = pack.tables[0].entries.iter().map(|entry| {
        let Value::Str(name) = &entry.values[0] else { unreachable!() };
        pack.texts.parts(name)[1..].join(" ")
    });
    assert_eq!(Vec::from_iter(wordings), ["bat morcego morcego", "rat rato ratazana"]);
}
