//! The JSON Schema, held to a real validator.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};
use snapbox::data::DataFormat;
use statblock_core::{Analysis, load};
use statblock_disk::Disk;

fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn schema_text(pack: &Path) -> String {
    let analysis = Analysis::new(load::load(&Disk, pack).unwrap());
    statblock_lsp::schema::text(&analysis.into_pack().unwrap())
}

/// A folder with the pack `game`, which has `toml` in it.
fn with_pack(toml: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    add_pack(folder.path(), "game", "", toml);
    folder
}

fn add_pack(folder: &Path, name: &str, more_manifest: &str, toml: &str) -> PathBuf {
    let manifest = format!("pack = {{ name = '{name}', format = 1, {more_manifest} }}");
    fs::create_dir(folder.join(name)).unwrap();
    fs::write(folder.join(name).join("pack.toml"), format!("{manifest}\n{toml}")).unwrap();
    folder.join(name)
}

struct Validator(boon::Schemas, boon::SchemaIndex);

impl Validator {
    fn of(pack: &Path) -> Self {
        let schema = serde_json::from_str(&schema_text(pack)).unwrap();
        let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
        compiler.add_resource("urn:pack", schema).unwrap();
        let index = compiler.compile("urn:pack", &mut schemas).unwrap();
        Self(schemas, index)
    }

    fn validate(&self, toml: &str) -> Result<(), String> {
        let document: Json = toml::from_str(toml).unwrap();
        self.0.validate(&document, self.1).map_err(|error| format!("{error:#}"))
    }

    #[track_caller]
    fn assert_accepts_files_of(&self, pack: &Path) {
        let input = load::load(&Disk, pack).unwrap();
        let files = input.sources.iter().filter(|(_, file)| file.layer.0 == input.layers.len() - 1);
        for (_, file) in files {
            if let Err(error) = self.validate(file.text()) {
                panic!("{}: {error}", file.path.display());
            }
        }
    }

    /// Each line is TOML with a choice in it, `«right|wrong»`.
    #[track_caller]
    fn assert_tells_apart(&self, cases: &str) {
        for line in cases.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (before, rest) = line.split_once('«').unwrap();
            let (choice, after) = rest.split_once('»').unwrap();
            let (right, wrong) = choice.split_once('|').unwrap();
            assert_eq!(self.validate(&format!("{before}{right}{after}")), Ok(()), "{line}");
            assert!(self.validate(&format!("{before}{wrong}{after}")).is_err(), "{line}");
        }
    }
}

fn packs_in(folder: &str) -> Vec<PathBuf> {
    load::find_packs(&Disk, &checkout().join(folder)).unwrap()
}

#[test]
fn every_file_of_the_repository_is_accepted() {
    for pack in ["data", "samples"].map(packs_in).concat() {
        Validator::of(&pack).assert_accepts_files_of(&pack);
    }
}

#[test]
fn the_repository_keeps_a_fresh_schema_of_each_pack() {
    let read = |path: &str| fs::read_to_string(checkout().join(path)).unwrap_or_default();
    for pack in packs_in("data") {
        let name = pack.file_name().unwrap().display();
        let (folder, path) = (format!("data/{name}"), format!("schemas/{name}.json"));
        let kept = snapbox::Data::read_from(&checkout().join(&path), Some(DataFormat::Text)).raw();
        snapbox::assert_data_eq!(schema_text(&pack), kept);
        for config in ["tombi.toml", ".taplo.toml"] {
            let text = read(config);
            assert!(text.contains(&path) && text.contains(&folder), "{config} has no {folder}");
        }
    }
}

#[test]
fn slips_in_a_pack_are_refused() {
    Validator::of(&checkout().join("samples/crypt")).assert_tells_apart(
        r#"
        «monster|monstr».imp.like = "rat"
        «Monster|Monsters».imp.like = "rat"
        monster.imp.like = "«vermin|vermn»"
        monster.imp.like = ["rat", "«vermin|vermn»"]
        monster.imp = { like = "rat", «level|levle» = 1 }
        monster.imp = { like = "rat", "Grows into" = "«bat|cat»" }
        monster.imp = { like = "rat", grows_into = "«Rat  King|Rat kin»" }
        monster.imp = { like = "rat", grows_into = "«rat', king|ratking»" }
        monster.imp = { like = "rat", grows_into = "«rat_lord|vermin»" }
        monster.imp = { like = "rat", level = «30|31» }
        monster.imp = { like = "rat", level = { «times|time» = 2 } }
        monster.imp = { like = "rat", glyph = "«é|ab»" }
        monster.imp = { like = "rat", hp = "«D8 + 2d6 - 1|2d»" }
        monster.imp = { like = "rat", traits = ["lord", "«flies|lord»"] }
        monster.imp = { like = "rat", traits = { «add|prepend» = ["lord"] } }
        monster.imp = { like = "rat", traits = { remove = ["«timid|timmid»"] } }
        monster.imp = { like = "rat", attacks = { prepend = [{ «damage = 1|element = "cold"» }] } }
        monster.imp = { like = "rat", resists = { «fire|fier» = { add = 1 } } }
        monster.imp = { like = "rat", drops = [{ item = "lens", chance = «"1 in 3"|25» }] }
        monster.imp = { like = "rat", unset = ["«resists.fire|resist.fire»"] }
        monster.imp = { «abstract = true|doc = ""», level = 1 }
        item.rope = { name = "rope", «Price = 1|mass = 1» }
        item.wand = { like = "ember_rod", effect.bolt.«range|reach».add = 1 }
        item.wand = { like = "ember_rod", effect = «{ heal = "1d4" }|"heal"» }
        pack = { name = "a", format = 1, «extends|extend» = ["b"] }
        enum.a.values = [{ name = "b", «was|were» = ["c"] }]
        table.a.fields.b = "map<element, list<«Attack|atack»>>"
        table.a.fields.b = { type = "u8", «max|maximum» = 1 }
        table.monster.fields.size = { type = "size", default = "«small|smal»" }
        const.a = { type = "u8", «value|val» = 1, max = 2 }
        rule.a = { returns = "u8", match = "1", rows = [{ on = [1, "2"], «then|than» = 1, id = "b" }] }
        rule.a = { returns = "u8", one_of = [{ «weight|times» = 1, then = 1 }] }
        rule.a = { given = [{ name = "b", type = "u8", «doc|dock» = "" }], returns = "u8", value = 1 }
        rule.a = { returns = "u8", «value = 1|doc = ""» }
        struct.a.fields.b = { type = "u8", «default = 1|unique = true» }
        check.a = { odds = "true", «at_most|at_mots» = "5%" }
        «patch = {}|patch.monster.rat.level = 1»
        "#,
    );
}

#[test]
fn slips_in_formulas_are_refused() {
    Validator::of(&checkout().join("samples/crypt")).assert_tells_apart(
        r#"
        monster.imp = { like = "rat", level = "«= max_depth / 2|max_depth / 2»" }
        monster.imp = { like = "rat", traits = "«= rat.traits|lord»" }
        monster.imp = { like = "rat", glyph = "«=|= 1»" }
        monster.imp = { like = "rat", level = { times = "150%", add = 1, round = "«up|over»" } }
        monster.imp = { like = "rat", hp = "«4d6kh3 + 2D20KL1 + d%|4d6k»" }
        monster.imp = { like = "rat", hp = { «add|times» = "1d4" } }
        table.a.fields.b = { type = "rational", min = "«3/2|three»", max = "= 2" }
        table.a.fields.b = { type = "u8", «value|formula» = "c * 2", was = "d" }
        table.a.«open|opens» = true
        table.a.fields.b = { type = "path", «under|below» = "art", extensions = ["png"] }
        pack = { name = "a", format = 1, «locales|locale» = ["en", "de"] }
        «table|struct».monster.open = true
        pack = { name = "a", format = 1, extends = ["b", { «pack|name» = "game" }] }
        rule.a = { returns = "u8", value = 1, repeat = { «at_most|most» = 3, until = "b", step = ["b = true"] } }
        rule.a = { returns = "list<u8>", «pick|picks» = 2, max_len = 8, one_of = [{ weight = 0.5, then = 1 }] }
        rule.a = { returns = "u8", value = 1, private = «true|"yes"», hidden = false }
        rule.a = { given = [{ name = "b: u8", «usual|usually» = 3 }], returns = "u8", value = 1 }
        check.a = { mean = "2d6", equals = 7, level = "«warning|warn»" }
        "#,
    );
}

#[test]
fn computed_and_renamed_fields_are_known() {
    let folder = with_pack(
        "monster.rat.hd = '= 1 + 2'
        [table.monster.fields]
        hd = { type = 'u8', was = 'level' }
        hp = { type = 'u16', default = '= hd * 5' }
        xp = { type = 'u32', value = 'hp * 3' }",
    );
    let validator = Validator::of(&folder.path().join("game"));
    validator.assert_accepts_files_of(&folder.path().join("game"));
    validator.assert_tells_apart(
        "monster.imp = { hd = 1, «hp|xp» = 2 }\nmonster.imp.«level|levels» = 1",
    );
}

#[test]
fn slips_in_an_overlay_are_refused() {
    Validator::of(&checkout().join("samples/crypt-hard")).assert_tells_apart(
        r#"
        patch.monster.«bat|cat».remove = true
        patch.monster.«Vermin|ghoul_lord».level = 1
        patch.monster.rat = { «bounty|bonty» = 1, like = "ghoul", was = ["a"], doc = "", cite = "" }
        patch.monster.rat.fears = { «remove|add» = ["bat"] }
        patch.enum.«trait|trat».values.add = ["a"]
        patch.struct.drop.fields.chance.«remove|delete» = true
        patch.table.«item|items».fields.a = "u8"
        patch.const.max_depth.value = «{ add = 1 }|"deep"»
        patch.rule.«chest|chess».remove = true
        patch.rule.supply.rows = { remove = ["a"], prepend = [{ «on|of» = 1, then = "none" }] }
        patch.check.relics_stay_rare.«at_most|most» = "20%"
        "#,
    );
}

#[test]
fn awkward_packs_are_accepted() {
    let folder = with_pack(
        r#"
enum."Élément".values = [{ name = "Feu", doc = "Hot.", was = ["flame"] }, "火"]
struct.tree.fields = { kids = "list<tree>", add = { type = "u8", default = 1 } }
table.empty.fields = {}

[table.thing.fields]
tree = "option<tree>"
kind = { type = "élément", default = "FEU" }
by_thing = "map<thing, map<str, i64>>"
never = "set<empty>"
mass = { type = "f32", min = 0.1, default = 0.1 }

[thing."Thief's pick"]
tree = { kids = [{ add = { add = 1 } }] }
kind = "火"
mass = 0.1
by_thing."THIEF’S PICK".x = -1

[thing.2h_axe]
like = "thiefs-pick"
by_thing.thiefs_pick.x = { times = 2 }
"#,
    );
    let pack = folder.path().join("game");
    Validator::of(&pack).assert_accepts_files_of(&pack);
}

#[test]
fn editors_are_given_docs_and_choices() {
    let schema: Json =
        serde_json::from_str(&schema_text(&checkout().join("samples/crypt"))).unwrap();
    let definitions = &schema["definitions"];
    let mass = &definitions["entries.item"]["additionalProperties"]["properties"]["mass"];
    assert_eq!(mass["description"], "In kilograms.\n\nType: `f32`. Default: `0.5`.");
    assert_eq!(
        definitions["enum.element"]["anyOf"][0]["enum"],
        json!(["physical", "fire", "cold"])
    );
    let ghoul = &definitions["key.monster"]["anyOf"][1];
    assert_eq!([&ghoul["const"], &ghoul["description"]], ["ghoul", "Slow, and always hungry."]);
}

#[test]
fn built_in_types_and_a_patch_of_rounds_are_accepted() {
    let folder = with_pack(
        "table.thing.fields = { a = 'builtin::rational', b = 'list<builtin::text>' }
         rule.r = { returns = 'u8', let = ['n: u8 = 0'], repeat = { at_most = 2, step = ['n = d6'] }, value = 'n' }",
    );
    let hard =
        add_pack(folder.path(), "hard", "extends = '../game'", "patch.rule.r.repeat.at_most = 3");
    for pack in [folder.path().join("game"), hard] {
        Validator::of(&pack).assert_accepts_files_of(&pack);
    }
}

#[test]
fn slips_in_tuples_named_fields_and_families_are_refused() {
    let pack = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/packs/forge");
    let validator = Validator::of(&pack);
    validator.assert_accepts_files_of(&pack);
    validator.assert_tells_apart(
        r##"
        item.a = { like = "amber", tint = "«#00ff00|green»" }
        item.a = { like = "amber", effect = { slow = «100|101» } }
        item.a = { like = "amber", effect = { drop = «["amber", 1]|[1, "amber"]» } }
        item.a = { like = "amber", effect.delayed.bolt.«range|reach» = 1 }
        item.a = { like = "amber", offset = «[0, 1.5, 0]|[0, 1.5]» }
        item.a = { like = "amber", offset.«2|z».add = 1 }
        item.a = { like = "amber", cost = [["«sword_plus_1|sword_plus_4»", 2]] }
        item.a = { like = "amber", upgrades.«12|-1» = "identify" }
        const.a.type = "«list<(percent, [colour; 2])>|list<(percent, [color; 2])>»"
        const.a.type = "«(u8, (u8, u8))|effect.bolt»"
        alias.a = { type = "str", «pattern|regex» = "a+" }
        enum.a = { values = [{ name = "b", fields.c = { type = "u8", «max|most» = 1 } }], mirrors = "crate::A" }
        family.a = { table = "«item|items»", each = "n = 1..=2", key = "a{n}", entry = { price = "{n}" } }
        family.enchanted = { table = "item", each = "n = 1..=2", key = "a{n}", entry = { «price|prize» = "{n}" } }
        patch.item.«sword_plus_1|sword».price = 1
        smith.a = { skill = 1, «pay|wage» = "1d6" }
        smith.a = { skill = 1, wares.«all_of|any_of» = [{ then = "amber" }] }
        smith.a = { like = "novice", wares.all_of.add = [{ «chance|weight» = 1, then = "amber" }] }
        smith.a = { like = "novice", unset = "«wares|goods»" }
        "##,
    );
}
