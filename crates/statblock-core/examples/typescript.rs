//! A second back end: a pack as TypeScript types, and its entries as JSON of those types.
//!
//! `cargo run -p statblock-core --features serde --example typescript`

use std::error::Error;

use statblock_core::Analysis;
use statblock_core::load::{MemoryFiles, load};
use statblock_core::model::{Fields, Pack, Type};
use statblock_core::name::ident::{id_type, pascal, screaming};

const PACK: &str = r#"
pack = { name = "cave", format = 1 }
enum.effect.values = ["calm", "heal: dice"]
table.monster.fields = { hp = "u8", on_death = "option<effect>", fears = "set<monster>" }
monster.rat = { hp = 3, fears = ["troll"] }
monster.troll = { hp = 40, on_death = { heal = "2d4" } }
"#;

fn ty(pack: &Pack, of: &Type) -> String {
    match of {
        Type::Bool => "boolean".into(),
        Type::Int(_) | Type::Float(_) => "number".into(),
        Type::Enum(_) | Type::Struct(_) => pascal(&pack.type_text(of)),
        Type::Entry(table) => id_type(&pack[*table].key),
        Type::Option(inner) => format!("{} | null", ty(pack, inner)),
        Type::List(inner) | Type::Set(inner) => format!("{}[]", ty(pack, inner)),
        Type::Map(key, value) => format!("Partial<Record<{}, {}>>", ty(pack, key), ty(pack, value)),
        _ => "string".into(),
    }
}

fn union(name: &str, choices: impl Iterator<Item = String>) -> String {
    let choices = choices.reduce(|all, one| format!("{all} | {one}"));
    format!("export type {name} = {};\n", choices.unwrap_or("never".into()))
}

fn interface(pack: &Pack, key: &str, fields: &Fields) -> String {
    let lines = fields.iter().map(|field| format!("  {:?}: {};\n", field.key, ty(pack, &field.ty)));
    format!("export interface {} {{\n{}}}\n", pascal(key), lines.collect::<String>())
}

fn module(pack: &Pack) -> Result<String, serde_json::Error> {
    let (mut text, json) = (String::new(), serde_json::to_value(pack)?);
    for def in &pack.enums {
        let values = def.variants.iter().map(|variant| match &variant.payload {
            Some(payload) => format!("{{ {:?}: {} }}", variant.key, ty(pack, payload)),
            None => format!("{:?}", variant.key),
        });
        text += &union(&pascal(&def.key), values);
    }
    text.extend(pack.structs.iter().map(|def| interface(pack, &def.key, &def.fields)));
    for table in &pack.tables {
        let (id, entries) = (id_type(&table.key), &json["tables"][&table.key]["entries"]);
        text += &union(&id, table.entries.iter().map(|entry| format!("{:?}", entry.key)));
        text += &interface(pack, &table.key, &table.fields);
        let (name, record) = (screaming(&table.key), pascal(&table.key));
        text += &format!("export const {name}: Record<{id}, {record}> = {entries};\n");
    }
    Ok(text)
}

fn cave() -> Result<String, Box<dyn Error>> {
    let files = MemoryFiles::from_iter([("cave/pack.toml", PACK)]);
    Ok(module(&Analysis::new(load(&files, "cave".as_ref())?).into_pack()?)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    print!("{}", cave()?);
    Ok(())
}

#[test]
fn types_and_entries_come_out() {
    let text = cave().unwrap();
    assert!(text.contains(r#"export type Effect = "calm" | { "heal": string };"#), "{text}");
    assert!(text.contains(r#""troll":{"hp":40,"on_death":{"heal":"2d4"},"fears":[]}"#), "{text}");
}
