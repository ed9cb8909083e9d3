//! For random edits to a pack and to its workbook, import keeps both or refuses.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::books::Book;
use crate::support::Sandbox;
use crate::{CONTENT, GAME};

const KEYS: [&str; 5] = ["ant", "bat", "cat", "dog", "eel"];
/// The cells of a row in a wide workbook, with some values for each. An empty one is no value.
const CELLS: [(&str, [&str; 3]); 6] = [
    ("hp", ["1", "2", "3"]),
    ("name", ["x", "y z", "é"]),
    ("bite.power", ["1", "2", "3"]),
    ("bite.reach", ["4", "5", "6"]),
    ("resists.fire", ["", "7", "8"]),
    ("resists.cold", ["", "7", "8"]),
];
const SCHEMA: &str = "
enum.element.values = ['fire', 'cold']
struct.bite.fields = { power = 'u8', reach = 'u8' }
[table.monster.fields]
hp = 'u8'
xp = { type = 'u8', default = '= hp * 10' }
name = 'str'
bite = 'bite'
resists = 'map<element, u8>'
";

type Row = [&'static str; CELLS.len()];
type Rows = BTreeMap<&'static str, Row>;

fn row(rng: &mut Rng) -> Row {
    CELLS.map(|(_, values)| values[rng.usize(..3)])
}

/// `rows` after a few changes, additions and removals.
fn edited(rows: &Rows, rng: &mut Rng) -> Rows {
    let mut rows = rows.clone();
    for _ in 0..rng.u8(..5) {
        // The first entry stays, so that the workbook is always of this pack.
        let (key, at, new) = (KEYS[rng.usize(..KEYS.len())], rng.usize(..CELLS.len()), row(rng));
        match rows.get_mut(key) {
            Some(_) if key != KEYS[0] && rng.u8(..5) == 0 => _ = rows.remove(key),
            Some(cells) => cells[at] = new[at],
            None => _ = rows.insert(key, new),
        }
    }
    rows
}

/// The pack with these values. With `has_heirs`, all that can are like the first entry.
fn toml(rows: &Rows, has_heirs: bool) -> String {
    let (mut text, first) = (SCHEMA.to_owned(), rows[KEYS[0]]);
    for (key, cells) in rows {
        let is_heir = has_heirs && *key != KEYS[0] && !cells.contains(&"");
        text += &format!("[monster.{key}]\n{}", if is_heir { "like = 'ant'\n" } else { "" });
        for (at, (heading, _)) in CELLS.iter().enumerate() {
            if !(cells[at].is_empty() || (is_heir && cells[at] == first[at])) {
                let quote = if *heading == "name" { "'" } else { "" };
                text += &format!("{heading} = {quote}{}{quote}\n", cells[at]);
            }
        }
    }
    text
}

/// The one of `ours` and `theirs` that differs from `base`, unless both do.
fn pick<T: PartialEq>(base: T, ours: T, theirs: T) -> Option<T> {
    if ours == base { Some(theirs) } else { (theirs == base || theirs == ours).then_some(ours) }
}

/// The rows with the changes of both sides, unless those clash.
fn merged(base: &Rows, pack: &Rows, sheet: &Rows) -> Option<Rows> {
    let keys: BTreeSet<&str> = pack.keys().chain(sheet.keys()).copied().collect();
    let mut rows = Rows::new();
    for key in keys {
        let cells = match [base, pack, sheet].map(|rows| rows.get(key).copied()) {
            [Some(base), Some(pack), Some(sheet)] => {
                let cells = (0..CELLS.len()).map(|at| pick(base[at], pack[at], sheet[at]));
                Some(cells.collect::<Option<Vec<_>>>()?.try_into().unwrap())
            }
            [base, pack, sheet] => pick(base, pack, sheet)?,
        };
        rows.extend(cells.map(|cells| (key, cells)));
    }
    Some(rows)
}

fn as_json(rows: &Rows) -> Json {
    let entry = |[hp, name, power, reach, fire, cold]: Row| {
        let number = |text: &str| text.parse::<u8>().ok();
        let resists = [("fire", fire), ("cold", cold)].into_iter();
        let resists: Json = resists.filter_map(|(key, text)| Some((key, number(text)?))).collect();
        let (xp, bite) = (
            number(hp).map(|hp| hp * 10),
            json!({ "power": number(power), "reach": number(reach) }),
        );
        json!({ "hp": number(hp), "xp": xp, "name": name, "bite": bite, "resists": resists })
    };
    rows.iter().map(|(key, cells)| (*key, entry(*cells))).collect()
}

#[test]
fn import_keeps_the_changes_of_both_sides_or_refuses() {
    let (mut kept, mut refused) = (0, 0);
    for seed in 0..150u64 {
        let (rng, has_heirs) = (&mut Rng::with_seed(seed), seed % 2 == 0);
        let base: Rows = KEYS[..4].iter().map(|key| (*key, row(rng))).collect();
        let (pack, sheet) = (edited(&base, rng), edited(&base, rng));
        let sandbox = Sandbox::with_pack(&toml(&base, has_heirs));
        let mut book = Book::export(&sandbox, &["--wide"]);
        sandbox.write(CONTENT, toml(&pack, has_heirs));
        for key in KEYS {
            match sheet.get(key) {
                Some(cells) => CELLS.iter().zip(cells).for_each(|((heading, _), text)| {
                    book.set("monster", key, heading, text);
                }),
                None => _ = book.delete("monster", key),
            }
        }
        let (run, expected) = (book.import(&sandbox, &["--prune"]), merged(&base, &pack, &sheet));
        let case = format!("seed {seed}:\n{base:?}\n{pack:?}\n{sheet:?}\n{}", run.stderr);
        if run.code != 0 {
            // The sandbox has seen to it that no file changed.
            assert!(expected.is_none() && run.stderr.contains("since the export"), "{case}");
            refused += 1;
            continue;
        }
        // An entry that the sheet removes may have inherited a change, which is no loss.
        let is_inherited =
            |key: &&str| has_heirs && !sheet.contains_key(key) && base.contains_key(key);
        let mut own = pack.clone();
        own.retain(|key, _| !is_inherited(key));
        let expected =
            merged(&base, &own, &sheet).unwrap_or_else(|| panic!("no clash seen, {case}"));
        assert_eq!(sandbox.monsters(GAME), as_json(&expected), "{case}");
        let once = sandbox.files(GAME);
        book.import(&sandbox, &["--prune"]).success();
        assert!(sandbox.files(GAME) == once, "a second import changed the pack, {case}");
        kept += 1;
    }
    assert!(kept > 80 && refused > 10, "{kept} kept, {refused} refused");
}
