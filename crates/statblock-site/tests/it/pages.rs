//! What the pages say. The command's `tests/browser` has what takes a browser.

use snapbox::str;

use crate::support::{COMPUTED, DUEL, Folder, LAIR, assert_has};
use crate::{Pages, written};

fn with_hostile_pack(mut folder: Folder) -> Folder {
    folder.copy("crates/statblock-cli/tests/browser/hostile", "data/hostile");
    folder
}

#[test]
fn pages_have_values_links_both_ways_rows_and_odds() {
    let site = written(Folder::with_samples());
    site.assert_says(
        "crypt/monster/rat_king",
        &[
            "level 4 hp 1d4 1 to 4, mean 2.5",
            "traits animal lord",
            "drops item chance salve 1/2 relic 1/40",
            "Empty or false: resists, fears, grows into.",
            "Each monster that has rat king under “fears” rat",
            "In play is chilling",
        ],
    );
    site.assert_says(
        "crypt/item/relic",
        &[
            "Design notes, chapter 2",
            "has relic under “drops” rat king",
            "remains monster: rat king 2.5% 1 in 40 1",
            "How many chest depth: 255 91.38% 1 in 1.09 1 to 2 treasure depth: 255 85%",
            "This goes through every depth from 0 to 255",
        ],
    );
    site.assert_says(
        "crypt/rule/trinket",
        &[
            "seer's lens 66.67% 2/3 ember rod 33.33% 1/3",
            "chance then 1/3 ember_rod the rest lens",
            "Called by supply treasure",
        ],
    );
    site.assert_says(
        "crypt/rule/supply_die",
        &["4 level: 0 to 3 6 level: 4 to 8 8 level: 9 to 255"],
    );
    site.assert_says("crypt/enum/trait", &["has undead under “traits” ash ghoul ghoul"]);
    site.assert_says("crypt_hard/const/index", &["max depth u8 30"]);
    assert!(
        site.0["crypt/monster/rat_lord.html"].contains("url=../../crypt/monster/rat_king.html")
    );
}

#[test]
fn every_link_leads_somewhere_in_the_site() {
    let site = written(with_hostile_pack(Folder::with_samples()));
    assert!(site.assert_links_lead_somewhere() > 1_000);
}

#[test]
fn text_is_escaped_and_file_names_are_portable() {
    let Pages(files) = written(with_hostile_pack(Folder::default()));
    for (path, text) in &files {
        for markup in ["<img", "<script>", "<b>bold", "\" onfocus=\"", "\"onmouseover=\""] {
            assert!(!text.contains(markup), "{path} has {markup}");
        }
    }
    // Published addresses must not change.
    let paths = files.keys().cloned();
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
    let [first, second] = [(); 2].map(|()| written(Folder::with_samples()));
    assert!(first.0 == second.0);
}

#[test]
fn a_page_says_what_was_left_out() {
    let site = written(Folder::with_pack(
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
    site.assert_says("game/rule/haunt", &["nothing can call this rule"]);
    site.assert_says("game/rule/is_rich", &["Left out: all but 300 values of gold"]);
    site.assert_says("game/rule/is_seen", &["yes lit: yes"]);
    site.assert_says("game/rule/hoard", &["Left out: 1 of 1 call, as too much work."]);
    site.assert_says("game/rule/d1000", &["Mean 500.5 1 to 20 2% 1/50", "ranges of 20"]);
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
        let site = written(Folder::with_pack(&(schema.to_owned() + &coins.collect::<String>())));
        site.assert_says(
            &format!("game/coin/c{}", count - 1),
            &[&format!("% 1 in {count}"), "toss"],
        );
        site.0.values().map(String::len).sum::<usize>()
    };
    assert!(bytes(1_200) < 4 * bytes(300) + 100_000);
}

#[test]
fn sources_use_usual_arguments_and_leave_out_helpers() {
    let site = written(Folder::with_pack(LAIR));
    let gem = site.text("game/item/gem");
    assert!(gem.contains("How many hoard monster: ogre 40% 1 in 2.5 1 to 4 hoard monster: rat 10% 1 in 10 1 to 4 What these chances assume hoard:"), "{gem}");
    assert!(
        gem.contains("Here level is the monster’s level.") && !gem.contains("goes through"),
        "{gem}"
    );
    site.assert_says("game/monster/ogre", &["In play bite 1 to 4, mean 2.5"]);
    site.assert_says("game/rule/index", &["Helpers 2 steps"]);
    site.assert_says(
        "game/rule/bite",
        &["For monster: ogre · level: 4:", "How old it is. Usually monster.level"],
    );
}

#[test]
fn rounds_picks_and_exact_numbers_have_pages() {
    let site = written(Folder::with_pack(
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
    site.assert_says(
        "game/item/gem",
        &["boost 4/3 about 1.333", "2d20kh1 1 to 20, mean 13.8", "shop whenever it is used 66.67%"],
    );
    site.assert_says("game/rule/shop", &["2 things 100%", "pick 2"]);
    site.assert_says("game/rule/worth", &["4/3 50% 1/2 8/3 50% 1/2"]);
    site.assert_says("game/rule/tries", &["Mean 1.75", "at most 3 until found step"]);
    site.assert_says("game/check/index", &["mean 1d2 equals 1.5 level warning"]);
}

#[test]
fn an_entry_shows_how_its_values_are_computed() {
    let site = written(Folder::with_pack(COMPUTED));
    site.assert_says(
        "game/monster/ogre",
        &["hd 4 = base + 2 from base 2", "hp 20 = hd * 5 from hd 4", "xp 60 = bounty(hp) from"],
    );
    site.assert_says("game/monster/table-fields", &["Default: hd * 5.", "Always bounty(hp)."]);
}

#[test]
fn an_entry_says_what_it_drops_and_folds_the_code_away() {
    let more = "rule.is_big = { given = ['monster: monster'], returns = 'bool', value = 'monster.level > 2' }
        rule.ward = { given = ['monster: monster', 'blessed: bool'], returns = 'u8', value = 'if blessed { 9 } else { monster.level }' }";
    let site = written(Folder::with_pack(&format!("{more}{LAIR}")));
    let [ogre, rat] = ["ogre", "rat"].map(|key| site.text(&format!("game/monster/{key}")));
    let (for_players, for_authors) = ogre.split_once("For authors and modders").unwrap();
    assert_has(
        for_players,
        &[
            "hoard The chance of nothing at all is 60%.",
            "item Chance How many gem 40% 1 in 2.5 1 to 4",
            "In play is big bite 1 to 4, mean 2.5 ward (blessed: no) 4 ward (blessed: yes) 9",
        ],
    );
    assert!(
        !for_players.contains("monster.") && for_authors.contains("monster.ogre is defined in")
    );
    let (for_players, for_authors) = rat.split_once("For authors and modders").unwrap();
    assert!(!for_players.contains("is big") && for_authors.contains("is big"), "{rat}");

    let samples = written(Folder::with_samples());
    let (top_bar, _) = samples.0["crypt/monster/rat.html"].split_once("<main").unwrap();
    assert!(
        top_bar.contains("/rule/") && !top_bar.contains("/enum/") && !top_bar.contains("/check/")
    );
    samples.assert_says("crypt/index", &["For authors and modders enums"]);
}

#[test]
fn numeric_odds_are_marked_and_no_fraction_is_long() {
    let more = "table.item = {}\nitem.cup = {}
        rule.prize = { returns = 'option<item>', first = [{ when = 'lasts()', then = 'cup' }] }
        rule.streak = { returns = 'bool', value = 'd(60, 6) > 210' }";
    let site = written(Folder::with_pack(&format!("{more}{DUEL}")));
    site.assert_says("game/item/cup", &["prize whenever it is used ≈ 4", "% ≈ 1 in 2"]);
    site.assert_says("game/rule/lasts", &["Odds no ≈ 5", "% yes ≈ 4", "% How it decides"]);
    site.assert_says("game/rule/streak", &["Odds no 51.5% yes 48.5% How it decides"]);
}
