//! The roster in the form that suits each contender.

use fastrand::Rng;

use super::{Attack, ELEMENTS, FLAGS, HABITATS, MOST, Monster, SIZES, STATS};

const MONSTERS_IN_A_FILE: usize = 100;
/// How many outcomes each weighted roll has.
const OUTCOMES: [usize; 2] = [11, 400];

const CHECKS: &str = r#"[check.everything_attacks]
from = "monster"
require = "it.attacks.len() > 0"

[check.attacks_do_damage]
from = "monster"
require = "it.attacks.all(|attack| attack.count > 0 && attack.sides > 1)"

[check.growth_can_fight]
from = "monster"
when = "it.grows_into != none"
require = "it.grows_into.speed.or(0) < 100"
"#;

/// A path below the roster's folder, and its text.
pub type File = (String, String);

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Json,
    Toml,
    /// Every row has one shape, or else static-toml makes a tuple that can't be indexed.
    PaddedToml,
}

pub fn all(monsters: &[Monster]) -> Vec<File> {
    let objects = monsters.iter().map(|monster| {
        let pairs = pairs(monster, monsters, Dialect::Json).join(", ");
        format!("{{ \"key\": {:?}, {pairs} }}", monster.key)
    });
    let rows = |dialect| {
        lines(monsters.iter().map(|monster| {
            let pairs = lines(pairs(monster, monsters, dialect));
            format!("[[monster]]\nkey = {:?}\n{pairs}", monster.key)
        }))
    };
    let mut keys: Vec<String> = monsters.iter().map(|monster| monster.key.clone()).collect();
    keys.sort();
    let mut files = vec![
        ("roster.json".into(), format!("{{ \"monster\": [\n{}\n] }}\n", joined(objects, ",\n"))),
        ("roster.toml".into(), rows(Dialect::Toml)),
        ("padded.toml".into(), rows(Dialect::PaddedToml)),
        ("monsters.csv".into(), monsters_csv(monsters)),
        ("attacks.csv".into(), attacks_csv(monsters)),
        ("keys.txt".into(), lines(keys)),
        ("pack/pack.toml".into(), schema()),
        ("pack/templates.toml".into(), templates()),
        ("pack/checks.toml".into(), CHECKS.into()),
        ("rolls/pack.toml".into(), rolls()),
    ];
    for (number, chunk) in monsters.chunks(MONSTERS_IN_A_FILE).enumerate() {
        let entries = chunk.iter().map(|monster| {
            let mut pairs = pairs(monster, monsters, Dialect::Toml);
            pairs.retain(|pair| !pair.starts_with("size =") && !pair.starts_with("habitat ="));
            let like = template(SIZES[monster.size], HABITATS[monster.habitat]);
            format!("[monster.{}]\nlike = {like:?}\n{}", monster.key, lines(pairs))
        });
        files.push((format!("pack/monsters/part_{number:03}.toml"), lines(entries)));
    }
    files
}

fn joined(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}

fn lines(parts: impl IntoIterator<Item = String>) -> String {
    joined(parts, "\n") + "\n"
}

/// Each field of a monster but its key, with its value.
fn pairs(monster: &Monster, monsters: &[Monster], dialect: Dialect) -> Vec<String> {
    let pair = |key: &str, value: &dyn std::fmt::Debug| match dialect {
        Dialect::Json => format!("{key:?}: {value:?}"),
        Dialect::Toml | Dialect::PaddedToml => format!("{key} = {value:?}"),
    };
    let mut flags: Vec<&str> = monster.flags.iter().map(|&flag| FLAGS[flag]).collect();
    let mut attacks = monster.attacks.clone();
    let mut grows_into = monster.grows_into.map(|other| monsters[other].key.as_str());
    if dialect == Dialect::PaddedToml {
        flags.resize(MOST, "");
        attacks.resize(MOST, Attack::default());
        grows_into.get_or_insert("");
    }
    let attacks = attacks.iter().map(|Attack { element, count, sides }| {
        let element = pair("element", &ELEMENTS[*element]);
        format!("{{ {element}, {}, {} }}", pair("count", count), pair("sides", sides))
    });

    let mut pairs = vec![pair("name", &monster.name())];
    pairs.extend(STATS.iter().zip(&monster.stats).map(|(stat, value)| pair(stat, value)));
    pairs.push(pair("size", &SIZES[monster.size]));
    pairs.push(pair("habitat", &HABITATS[monster.habitat]));
    pairs.push(pair("flags", &flags));
    pairs.push(pair("attacks", &format_args!("[{}]", joined(attacks, ", "))));
    pairs.extend(grows_into.map(|key| pair("grows_into", &key)));
    pairs
}

/// An enum value as Rust spells it, which insrcdata copies into its output.
fn variant(key: &str) -> String {
    key[..1].to_uppercase() + &key[1..]
}

fn monsters_csv(monsters: &[Monster]) -> String {
    let header = format!("key,name,{},size,habitat,flags,grows_into", STATS.join(","));
    let rows = monsters.iter().map(|monster @ Monster { key, .. }| {
        let (size, habitat) = (variant(SIZES[monster.size]), variant(HABITATS[monster.habitat]));
        let stats = monster.stats.map(|stat| stat.to_string()).join(",");
        let flags: u8 = monster.flags.iter().map(|flag| 1 << flag).sum();
        let grows_into = monster.grows_into.map_or("", |other| &monsters[other].key);
        format!("{key},{},{stats},{size},{habitat},{flags},{grows_into}", monster.name())
    });
    lines([header].into_iter().chain(rows))
}

fn attacks_csv(monsters: &[Monster]) -> String {
    let rows = monsters.iter().flat_map(|Monster { key, attacks, .. }| {
        attacks.iter().map(move |Attack { element, count, sides }| {
            format!("{key},{},{count},{sides}", variant(ELEMENTS[*element]))
        })
    });
    lines(["monster,element,count,sides".to_owned()].into_iter().chain(rows))
}

fn template(size: &str, habitat: &str) -> String {
    format!("any_{size}_{habitat}_dweller")
}

/// A template for each size and habitat. Only the pack has them: the peers get every value.
fn templates() -> String {
    lines(SIZES.iter().flat_map(|size| {
        HABITATS.iter().map(move |habitat| {
            let key = template(size, habitat);
            format!("[monster.{key}]\nabstract = true\nsize = {size:?}\nhabitat = {habitat:?}\n")
        })
    }))
}

fn schema() -> String {
    let stats = joined(STATS.map(|stat| format!("{stat} = \"u8\"")), "\n");
    format!(
        r#"[pack]
name = "roster"
format = 1

[enum]
size.values = {SIZES:?}
habitat.values = {HABITATS:?}
flag.values = {FLAGS:?}
element.values = {ELEMENTS:?}

[struct.attack.fields]
element = "element"
count = "u8"
sides = "u8"

[table.monster.fields]
name = {{ type = "str", unique = true }}
{stats}
size = "size"
habitat = "habitat"
flags = "set<flag>"
attacks = "list<attack>"
grows_into = "option<monster>"
"#
    )
}

/// A pack of prizes with weights from 1 to 20, and rules that draw from the first so many.
fn rolls() -> String {
    let mut rng = Rng::with_seed(1);
    let prizes: Vec<(String, u8)> =
        (0..OUTCOMES[1]).map(|number| (format!("prize_{number:03}"), rng.u8(1..=20))).collect();
    let entries = prizes.iter().map(|(key, weight)| format!("{key}.weight = {weight}"));
    let rules = OUTCOMES.map(|outcomes| {
        let rows = prizes[..outcomes].iter();
        let rows = rows.map(|(key, weight)| format!("  {{ weight = {weight}, then = {key:?} }},"));
        format!("[rule.roll_{outcomes}]\nreturns = \"prize\"\none_of = [\n{}]\n", lines(rows))
    });
    let head = "[pack]\nname = \"rolls\"\nformat = 1\n\n[table.prize.fields]\nweight = \"u32\"\n";
    format!("{head}\n[prize]\n{}\n{}", lines(entries), lines(rules))
}
