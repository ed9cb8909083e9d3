//! `statblock doc`, as far as files show it. `tests/browser` has what takes a browser.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use snapbox::str;

use crate::support::Sandbox;

const DOC: [&str; 3] = ["doc", "--out", "site"];
const COINS: &str = "table.coin.fields.worth = 'u8'\ncoin.penny.worth = 1\ncoin.groat.worth = 4\n";

/// The text of every file below `folder`, by its path from there.
fn files(folder: &Path) -> BTreeMap<PathBuf, String> {
    let paths = snapbox::dir::Walk::new(folder).map(Result::unwrap).filter(|path| path.is_file());
    paths
        .map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// What a page's content says, with one space wherever there are tags.
fn text(sandbox: &Sandbox, page: &str) -> String {
    let html = sandbox.read(&format!("site/{page}.html"));
    let content = html.split("<main").nth(1).unwrap().split('<');
    let texts = content.flat_map(|part| part.split_once('>').unwrap().1.split_whitespace());
    texts.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_says(sandbox: &Sandbox, page: &str, parts: &[&str]) {
    let text = text(sandbox, page);
    for part in parts {
        assert!(text.contains(part), "{page} lacks `{part}`:\n{text}");
    }
}

fn documented(sandbox: Sandbox) -> Sandbox {
    sandbox.run(&DOC).success();
    sandbox
}

fn with_hostile_pack(sandbox: Sandbox) -> Sandbox {
    sandbox.write("data/hostile/pack.toml", include_str!("../../browser/hostile/pack.toml"));
    sandbox
}

#[test]
fn pages_have_values_links_both_ways_rows_and_odds() {
    let site = documented(Sandbox::with_samples());
    assert_says(
        &site,
        "crypt/monster/rat_king",
        &[
            "level 4 hp 1d4 1 to 4, mean 2.5",
            "traits animal lord",
            "drops item chance salve 1/2 relic 1/40",
            "Empty: resists, fears, grows into.",
            "Each monster that has rat king under “fears” rat",
            "is chilling yes",
        ],
    );
    assert_says(
        &site,
        "crypt/item/relic",
        &[
            "Design notes, chapter 2",
            "has relic under “drops” rat king",
            "remains monster: rat king 2.5% 1 in 40 1",
            "How many chest depth: 255 91.38% 1 in 1.09 1 to 2 treasure depth: 255 85%",
            "this assumes every depth from 0 to 255",
        ],
    );
    assert_says(
        &site,
        "crypt/rule/trinket",
        &[
            "seer's lens 66.67% 2/3 ember rod 33.33% 1/3",
            "chance then 1/3 ember_rod the rest lens",
            "Called by supply treasure",
        ],
    );
    assert_says(
        &site,
        "crypt/rule/supply_die",
        &["4 level: 0 to 3 6 level: 4 to 8 8 level: 9 to 255"],
    );
    assert_says(&site, "crypt/enum/trait", &["has undead under “traits” ash ghoul ghoul"]);
    assert_says(&site, "crypt_hard/const/index", &["max depth u8 30"]);
    assert!(
        site.read("site/crypt/monster/rat_lord.html")
            .contains("url=../../crypt/monster/rat_king.html")
    );
}

#[test]
fn every_link_leads_somewhere_in_the_site() {
    let sandbox = documented(with_hostile_pack(Sandbox::with_samples()));
    let mut followed = 0;
    for (path, html) in files(&sandbox.path("site")) {
        let page = sandbox.path("site").join(&path);
        let starts = [" href=\"", " src=\""].iter().flat_map(|start| html.split(start).skip(1));
        for link in starts.map(|rest| rest.split('"').next().unwrap()) {
            if link.starts_with("https://example.com/") {
                continue;
            }
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let found = fs::read_to_string(target).is_ok_and(|target| {
                part.is_empty() || part.contains('=') || target.contains(&format!(" id=\"{part}\""))
            });
            assert!(found, "{} links to {link}", path.display());
            followed += 1;
        }
    }
    assert!(followed > 1_000);
}

#[test]
fn text_is_escaped_and_file_names_are_portable() {
    let sandbox = documented(with_hostile_pack(Sandbox::new()));
    let files = files(&sandbox.path("site"));
    for (path, text) in &files {
        for markup in ["<img", "<script>", "<b>bold", "\" onfocus=\"", "\"onmouseover=\""] {
            assert!(!text.contains(markup), "{} has {markup}", path.display());
        }
    }
    // Published addresses must not change.
    let paths = files.keys().map(|path| path.to_str().unwrap().replace('\\', "/"));
    let pages = paths.filter(|path| path.contains("/index-") && !path.contains("/rule/"));
    snapbox::assert_data_eq!(
        pages.collect::<Vec<_>>().join("\n"),
        str![[r#"
aux-e745ad1905623939/index-83cf8e8f9081468b/con-f604f1190d01642b.html
aux-e745ad1905623939/index-83cf8e8f9081468b/index-83cf8e8f9081468b.html
aux-e745ad1905623939/index-83cf8e8f9081468b/index.html
aux-e745ad1905623939/index-83cf8e8f9081468b/index.js
aux-e745ad1905623939/index-83cf8e8f9081468b/nul-2102ba192543f9e0.html
aux-e745ad1905623939/index-83cf8e8f9081468b/page_2.html
aux-e745ad1905623939/index-83cf8e8f9081468b/table-fields.html
aux-e745ad1905623939/index-83cf8e8f9081468b/u706b_u9f8d-48e369a34f574bd8.html
"#]]
    );
}

#[test]
fn the_same_content_gives_the_same_bytes() {
    let [first, second] = [(); 2].map(|()| documented(Sandbox::with_samples()));
    assert!(files(&first.path("site")) == files(&second.path("site")));
}

#[test]
fn only_changed_files_are_written_and_only_its_own_removed() {
    let sandbox = documented(Sandbox::with_pack(COINS));
    let modified =
        || sandbox.path("site/game/coin/penny.html").metadata().unwrap().modified().unwrap();
    let before = modified();
    sandbox.edit("data/game/content.toml", "worth = 4", "worth = 5");
    sandbox.run(&DOC).success().stdout_eq(str![[r#"
documented 1 pack in 10 files: 4 written, 0 removed
open site/index.html

"#]]);
    assert_eq!(modified(), before);

    sandbox.write("site/game/coin/notes.html", "mine");
    sandbox.write("site/game/coin/copy.html", sandbox.read("site/game/coin/groat.html"));
    sandbox.run(&["doc", "--out", "site/v1"]).success();
    sandbox.edit("data/game/pack.toml", "game", "mint");
    sandbox.run(&DOC).success();
    let left: Vec<PathBuf> = files(&sandbox.path("site/game")).into_keys().collect();
    assert_eq!(left, ["coin/copy.html", "coin/notes.html"].map(PathBuf::from));
    assert!(sandbox.path("site/v1/game/coin/groat.html").exists());
}

#[test]
fn a_file_that_is_not_its_own_stops_it_before_anything_is_written() {
    let sandbox = Sandbox::with_pack(COINS);
    sandbox.write("site/index.html", "<!DOCTYPE html>mine");
    sandbox.run(&DOC).code(2).stderr_eq(str![[r#"
error: can't replace `site/index.html`: `statblock doc` didn't write it; move it, or choose another `--out`

"#]]);
    assert_eq!(Vec::from_iter(files(&sandbox.path("site")).into_values()), ["<!DOCTYPE html>mine"]);
}

#[test]
fn a_faulty_pack_leaves_the_site_as_it_was() {
    let sandbox = documented(Sandbox::with_pack(COINS));
    let before = files(&sandbox.path("site"));
    sandbox.edit("data/game/content.toml", "worth = 4", "worth = 400");
    sandbox.run(&DOC).code(1);
    assert!(files(&sandbox.path("site")) == before);
}

#[test]
fn a_page_says_what_was_left_out() {
    let site = documented(Sandbox::with_pack(
        r#"
        table.ghost.fields.age = "u8"
        rule.haunt = { given = ["ghost: ghost"], returns = "u8", value = "ghost.age" }
        rule.is_rich = { given = ["gold: u32"], returns = "bool", value = "gold > 1000" }
        struct.square.fields = { lit = "bool", wet = "bool" }
        rule.is_seen = { given = ["at: square"], returns = "bool", value = "at.lit" }
        rule.hoard = { returns = "i64", value = "d(30000, 30000)" }
        rule.d1000 = { returns = "u16", value = "d(1000)" }
        "#,
    ));
    assert_says(&site, "game/rule/haunt", &["nothing can call this rule"]);
    assert_says(&site, "game/rule/is_rich", &["Left out: all but 300 values of gold"]);
    assert_says(&site, "game/rule/is_seen", &["yes lit: yes"]);
    assert_says(&site, "game/rule/hoard", &["Left out: 1 of 1 call, as too much work."]);
    assert_says(&site, "game/rule/d1000", &["Mean 500.5 1 to 20 2% 1/50", "ranges of 20"]);
}

#[test]
fn a_long_table_gives_a_site_in_proportion() {
    let bytes = |count: usize| {
        let coins =
            (0..count).map(|n| format!("coin.c{n} = {{ worth = {}, base = 'c0' }}\n", n % 9));
        let schema = r#"
            table.coin.fields = { worth = "u8", base = "coin" }
            rule.any_coin = { returns = "option<coin>", one_of = [{ from = "coin", then = "it" }] }
            rule.toss = { given = ["coin: coin"], returns = "u8", value = "d(coin.worth)" }
        "#;
        let site =
            documented(Sandbox::with_pack(&(schema.to_owned() + &coins.collect::<String>())));
        assert_says(
            &site,
            &format!("game/coin/c{}", count - 1),
            &[&format!("% 1 in {count}"), "toss"],
        );
        files(&site.path("site")).values().map(String::len).sum::<usize>()
    };
    assert!(bytes(1_200) < 4 * bytes(300) + 100_000);
}

#[test]
fn sources_use_usual_arguments_and_leave_out_helpers() {
    let site = documented(Sandbox::with_pack(crate::review::LAIR));
    let gem = text(&site, "game/item/gem");
    assert!(gem.contains("How many hoard monster: ogre 40% 1 in 2.5 1 to 4 hoard monster: rat 10% 1 in 10 1 to 4 hoard:"), "{gem}");
    assert!(gem.contains("As usual, level is monster.level") && !gem.contains("assumes"), "{gem}");
    assert_says(&site, "game/monster/ogre", &["What the rules make of it bite 1 to 4, mean 2.5"]);
    assert_says(&site, "game/rule/index", &["Helpers 2 steps"]);
    assert_says(
        &site,
        "game/rule/bite",
        &["For monster: ogre · level: 4:", "How old it is. Usually monster.level"],
    );
}

#[test]
fn rounds_picks_and_exact_numbers_have_pages() {
    let site = documented(Sandbox::with_pack(
        r#"
        table.item.fields = { boost = { type = "rational", min = 0, max = 9 }, roll = "dice" }
        item = { gem = { boost = "4/3", roll = "2d20kh1" }, rope = { boost = 2, roll = "d%" }, urn = { boost = 1, roll = 1 } }
        rule.shop = { returns = "list<item>", pick = 2, one_of = [{ from = "item", then = "it" }] }
        rule.worth = { given = ["item: item"], returns = "rational", value = "item.boost * 1d2" }
        check.fair = { mean = "1d2", equals = 1.5, level = "warning" }
        [rule.tries]
        returns = "u8"
        let = ["count: u8 = 0", "found: bool = false"]
        repeat = { at_most = 3, until = "found", step = ["count = min(count + 1, 3)", "found = chance(50%)"] }
        value = "count"
        "#,
    ));
    assert_says(
        &site,
        "game/item/gem",
        &["boost 4/3 about 1.333", "2d20kh1 1 to 20, mean 13.8", "shop whenever it is used 66.67%"],
    );
    assert_says(&site, "game/rule/shop", &["2 things 100%", "pick 2"]);
    assert_says(&site, "game/rule/worth", &["4/3 50% 1/2 8/3 50% 1/2"]);
    assert_says(&site, "game/rule/tries", &["Mean 1.75", "at most 3 until found step"]);
    assert_says(&site, "game/check/index", &["mean 1d2 equals 1.5 level warning"]);
}

#[test]
fn an_entry_shows_how_its_values_are_computed() {
    let site = documented(Sandbox::with_pack(crate::review::COMPUTED));
    assert_says(
        &site,
        "game/monster/ogre",
        &["hd 4 = base + 2 from base 2", "hp 20 = hd * 5 from hd 4", "xp 60 = bounty(hp) from"],
    );
    assert_says(&site, "game/monster/table-fields", &["Default: hd * 5.", "Always bounty(hp)."]);
}
