//! Pages that are made one at a time, and the answers to their forms.

use serde_json::{Value as Json, json};
use statblock_site::{Medium, Site};

use crate::support::{Folder, HOARDS, LAIR, assert_has};
use crate::{text_of, written};

const SERVED: Medium = Medium::Served { version: 1 };

const GAME: &str = r#"
table.coin.fields.worth = "u8"
coin.penny.worth = 1
struct.purse.fields = { holes = "u16", lined = "bool" }
rule.toss = { given = ["coin: coin", "bonus: u32"], returns = "u64", value = "d(coin.worth) + bonus" }
rule.leaks = { given = ["purse: purse"], returns = "bool", value = "!purse.lined && chance(purse.holes, 10000)" }
"#;

fn odds(site: &Site, page: &str, form: &[(&str, &str)]) -> Json {
    let form: Vec<_> =
        form.iter().map(|&(name, text)| (name.to_owned(), text.to_owned())).collect();
    site.answer(&format!("game/{page}.html"), &form).unwrap()
}

/// Each bar of the first answer's first chart, like `yes 1/3`.
fn bars(reply: &Json) -> Vec<String> {
    let pooled = |pool: &str, at: &Json| &reply[pool][at.as_u64().unwrap() as usize];
    let bars = reply["answers"][0][0][2].as_array().unwrap_or_else(|| panic!("{reply}")).iter();
    // A link is a pair of its text and its address.
    let text = |json: &Json| json.as_str().or(json[0].as_str()).unwrap().to_owned();
    bars.map(|bar| text(&pooled("labels", &bar[0])[0]) + " " + &text(&pooled("odds", &bar[1])[1]))
        .collect()
}

#[test]
fn any_argument_or_expression_has_odds_or_a_reason() {
    let packs = Folder::with_pack(GAME).packs("data");
    let site = Site::new(&packs, SERVED);
    let toss = |bonus| {
        odds(&site, "rule/toss", &[("coin", "penny"), ("bonus", bonus), ("@curve", "bonus")])
    };
    assert_eq!(bars(&toss("123456 * 2")), ["246913 1/1"]);
    assert_eq!(
        (&toss("7")["points"][1], &toss("7")["means"][1]),
        (&json!([10.0, 1]), &json!(11.0))
    );
    let leaks = odds(&site, "rule/leaks", &[("purse.holes", "1237"), ("purse.lined", "false")]);
    assert_eq!(bars(&leaks), ["no 8763/10000", "yes 1237/10000"]);
    let ask = |text| odds(&site, "ask", &[("expression", text)]);
    assert_eq!(bars(&ask("2d6 + toss(penny, 0) == 8")), ["no 5/6", "yes 1/6"]);

    for (reply, reason) in [
        (toss(""), "Type a value for bonus"),
        (toss("2d6"), "`2d6` is not one value"),
        (toss("-1"), "u32"),
        (toss("0) + toss(penny, 1"), "is not one value"),
        (ask("tos(penny, 0)"), "toss"),
        (ask("d(30000, 30000)"), "`odds work` limit"),
    ] {
        assert!(reply["error"].as_str().is_some_and(|it| it.contains(reason)), "{reply}");
    }
}

#[test]
fn a_call_that_is_asked_takes_its_usual_arguments() {
    let packs = Folder::with_pack(LAIR).packs("data");
    let reply = odds(&Site::new(&packs, SERVED), "ask", &[("expression", "bite(ogre) > 3")]);
    assert_eq!(
        (bars(&reply), &reply["call"]),
        (vec!["no 3/4".into(), "yes 1/4".into()], &json!(["bite(ogre, 4) > 3"]))
    );
}

#[test]
fn the_rule_of_an_entry_takes_typed_arguments() {
    let packs = Folder::with_pack(HOARDS).packs("data");
    let form = [("self", "king"), ("depth", "min(self.level * 3, 30)")];
    let reply = odds(&Site::new(&packs, SERVED), "rule/monster-loot", &form);
    assert_eq!(bars(&reply), ["amber 1/1", "dagger 1/10"]);
}

/// Monsters and items, of which one pair has a result of its own.
fn ranks(count: usize) -> Folder {
    let entries = (0..count).map(|n| format!("monster.m{n} = {{}}\nitem.i{n}.worth = {}\n", n % 3));
    Folder::with_pack(&format!(
        "table.monster = {{}}\ntable.item.fields.worth = 'u8'\n{}[rule.rank]
        given = ['monster: monster', 'item: item']\nreturns = 'u8'
        value = 'if monster == m1 && item == i1 {{ 9 }} else {{ item.worth }}'",
        entries.collect::<String>()
    ))
}

#[test]
fn a_served_page_groups_the_same_inputs_as_a_written_one() {
    for folder in [ranks(40), Folder::with_samples()] {
        let packs = folder.packs("data");
        let served = Site::new(&packs, SERVED);
        let grouped =
            |html: &str| text_of(html).split_once("By result").map(|(_, rest)| rest.to_owned());
        let pages = written(folder).0.into_iter().filter(|(_, text)| text.contains("By result"));
        let compared = pages.filter(|(path, _)| path.ends_with(".html")).map(|(path, html)| {
            assert_eq!(grouped(&served.file(&path).unwrap().text), grouped(&html), "{path}");
        });
        assert!(compared.count() > 0);
    }
}

#[test]
fn a_sample_is_never_shown_as_the_whole() {
    let page = |count| {
        let packs = ranks(count).packs("data");
        text_of(&Site::new(&packs, SERVED).file("game/rule/rank.html").unwrap().text)
    };
    assert_has(&page(40), &["4 distinct answers from 1600 inputs", "9 monster: m1 · item: i1"]);
    assert_has(
        &page(150),
        &["At least 3 distinct answers, from a sample of", "monster: all 75 that were tried"],
    );
}
