//! `statblock schema`, and the schemas that `build` keeps fresh.

use crate::support::Sandbox;

#[test]
fn build_refreshes_a_kept_schema_and_makes_none() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("schemas/crypt.json", sandbox.stdout(&["schema", "data/crypt"]));
    sandbox.write("data/crypt/rope.toml", "item.rope = { name = \"rope\", price = 1 }");
    sandbox.run(&["build"]).success();
    assert!(sandbox.read("schemas/crypt.json").contains("\"rope\""));
    assert!(!sandbox.path("schemas/crypt_hard.json").exists());

    sandbox.write("schemas/crypt_hard.json", "{ \"title\": \"mine\" }");
    sandbox.edit("schemas/crypt.json", "\"rope\"", "\"cord\"");
    sandbox.run(&["build", "--check"]).code(1);
    sandbox.run(&["build"]).success();
    sandbox.run(&["build", "--check"]).success();
    assert_eq!(sandbox.read("schemas/crypt_hard.json"), "{ \"title\": \"mine\" }");
}

#[test]
fn a_stale_schema_is_found_in_whatever_encoding_a_shell_wrote_it() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| {
            let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| text.chars().map(|c| c as u8).collect(),
    ];
    for (encode, is_unicode) in encodings.into_iter().zip([true, true, false]) {
        let sandbox = Sandbox::with_pack("table.item.doc = 'épée'\nitem.urn = {}");
        sandbox.stdout(&["build"]);
        let schema = sandbox.stdout(&["schema", "data/game"]);
        sandbox.write("schemas/game.json", encode(&schema));
        sandbox.run(&["build", "--check"]).code(if is_unicode { 0 } else { 1 });
        sandbox.write("schemas/game.json", encode(&schema.replace("urn", "jar")));
        sandbox.run(&["build", "--check"]).code(1);
        sandbox.stdout(&["build"]);
        assert_eq!(sandbox.read("schemas/game.json"), schema);
    }
}
