mod kinds {
    include!("kinds/mod.rs");
}

use std::fmt::Debug;

use kinds::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
struct Plain<T> {
    value: T,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind")]
enum Tagged<T> {
    Fields { value: T },
    Newtype(T),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Only { value: T },
}

#[derive(Debug, Serialize, Deserialize)]
struct Flat<A, B> {
    turn: u8,
    #[serde(flatten)]
    first: A,
    #[serde(flatten)]
    second: B,
}

/// `Debug` tells `-0.0` from `0.0`, and takes NaN for itself.
fn same<T: Debug, E: Debug>(format: &str, saved: &T, loaded: Result<T, E>) {
    assert_eq!(format!("{loaded:?}"), format!("Ok({saved:?})"), "in {format}");
}

fn in_formats_that_describe_themselves<T: Debug + Serialize + DeserializeOwned>(save: T) {
    same("JSON", &save, serde_json::from_str(&serde_json::to_string(&save).unwrap()));
    same("RON", &save, ron::from_str(&ron::to_string(&save).unwrap()));
    same("TOML", &save, toml::from_str(&toml::to_string(&save).unwrap()));
    let mut bytes = Vec::new();
    ciborium::into_writer(&save, &mut bytes).unwrap();
    same("CBOR", &save, ciborium::from_reader(&bytes[..]));
    same("MessagePack", &save, rmp_serde::from_slice(&rmp_serde::to_vec_named(&save).unwrap()));
}

fn in_compact_formats<T: Debug + Serialize + DeserializeOwned>(save: &T) {
    same("postcard", save, postcard::from_bytes(&postcard::to_allocvec(save).unwrap()));
    same("bincode", save, bincode::deserialize(&bincode::serialize(save).unwrap()));
    same("bitcode", save, bitcode::deserialize(&bitcode::serialize(save).unwrap()));
    same("MessagePack", save, rmp_serde::from_slice(&rmp_serde::to_vec(save).unwrap()));
}

/// A game's own type with floats in every kind of place.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
enum Reach {
    #[default]
    Nowhere,
    Far(Option<f32>),
    Between(f64, Vec<f32>),
    Named { by: std::collections::BTreeMap<String, (f32, String)> },
}

fn owned_collections() {
    let by = [("inf".to_owned(), (f32::NAN, "inf".to_owned()))].into();
    let reaches = statblock::IdMap::from([
        (ThingId::Bare, Reach::Far(Some(f32::INFINITY))),
        (ThingId::Full, Reach::Between(f64::NEG_INFINITY, vec![0.1, f32::INFINITY])),
        (ThingId::Long, Reach::Named { by }),
    ]);
    in_compact_formats(&reaches);
    in_formats_that_describe_themselves(reaches);

    let json = r#"[{"red":"inf","none":0.5,"blue":2.0},["none","blue"]]"#;
    let save: (statblock::IdMap<Colour, f32>, statblock::IdSet<Colour>) = serde_json::from_str(json).unwrap();
    let again = bitcode::deserialize(&bitcode::serialize(&save).unwrap()).unwrap();
    assert_eq!([save, again].map(|save| serde_json::to_string(&save).unwrap()), [json; 2]);
}

/// A value that holds itself loads as deep as a pack may nest it, and a deeper one is an error.
fn nesting() {
    let nested = |depth: usize| [b"\x04many\x01".repeat(depth), b"\x05plain".to_vec()].concat();
    assert!(postcard::from_bytes::<Effect>(&nested(64)).is_ok());
    assert!(postcard::from_bytes::<Effect>(&nested(65)).is_err());
    assert!(postcard::from_bytes::<Effect>(&nested(1_000_000)).is_err());

    let delayed = |depth: usize| [b"\x07delayed".repeat(depth), b"\x05plain".to_vec()].concat();
    let deepest: Effect = postcard::from_bytes(&delayed(64)).unwrap();
    in_compact_formats(&deepest);
    same("JSON", &deepest, serde_json::from_str(&serde_json::to_string(&deepest).unwrap()));
    // RON's own limit comes a little sooner.
    let value: Effect = postcard::from_bytes(&delayed(60)).unwrap();
    in_formats_that_describe_themselves(Plain { value });
    let deeper = Effect::Delayed(Box::leak(Box::new(deepest)));
    let error = serde_json::from_str::<Effect>(&serde_json::to_string(&deeper).unwrap()).unwrap_err();
    assert!(error.to_string().starts_with("a value is nested more than 64 deep"), "{error}");
    assert!(bitcode::deserialize::<Effect>(&bitcode::serialize(&deeper).unwrap()).is_err());
    assert!(postcard::from_bytes::<Effect>(&delayed(1_000_000)).is_err());
    assert!(postcard::from_bytes::<Effect>(&b"\x04bolt\x01\x04then\x01".repeat(1_000_000)).is_err());
}

/// Tuples and arrays are arrays, named fields an object, and an integer key its digits.
fn shapes() {
    let json = |effect: &Effect| serde_json::to_string(effect).unwrap();
    let load = |json| serde_json::from_str::<Effect>(json).map_err(|error| error.to_string());
    let bolt = Effect::Bolt { range: 1, r#type: statblock::Dice::new(1, 4), then: None };
    assert_eq!(json(&bolt), r#"{"bolt":{"range":1,"type":"1d4","then":null}}"#);
    assert_eq!(load(r#"{"bolt":{"reach":1}}"#), Ok(bolt));
    assert_eq!(json(&Effect::Fork(1, [&Effect::Plain; 2])), r#"{"fork":[1,["plain","plain"]]}"#);
    assert!(load(r#"{"bolt":{}}"#).unwrap_err().starts_with("missing field `range`"));
    assert!(load(r#"{"drop":["bare"]}"#).unwrap_err().starts_with("invalid length 1"));
    assert!(load(r#"{"drop":["bare",1,2]}"#).is_err() && load(r#"{"lone":[1,2]}"#).is_err());

    let ranks = statblock::of!(Ranks, [(10, Effect::Plain), (-1, Effect::Plain), (9, Effect::Plain)]);
    assert_eq!(serde_json::to_string(&ranks).unwrap(), r#"{"-1":"plain","9":"plain","10":"plain"}"#);
    assert_eq!(ron::from_str::<Ranks>(r#"{10:"plain",9:"plain",-1:"plain"}"#).unwrap(), ranks);
    for bad in [r#"{"128":"plain"}"#, r#"{"x":"plain"}"#, r#"{"1":"plain","+1":"plain"}"#] {
        assert!(serde_json::from_str::<Ranks>(bad).is_err(), "{bad}");
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct Everywhere<T> {
    plain: T,
    tagged: Tagged<T>,
    untagged: Untagged<T>,
    flat: Flat<Plain<T>, Empty>,
}

fn main() {
    let odd = Numbers { small: 0, large: 0, single: f32::NAN, double: -0.0, absent: Some(0.0) };
    let zeros = [&[Effect::Real(0.0)], &[Effect::Real(-0.0)]];
    let zeros = zeros.map(|effects| Thing { effects, numbers: odd, ..*ThingId::Bare.get() });
    for value in ThingId::ALL.iter().map(|id| *id.get()).chain(zeros) {
        in_compact_formats(&value);
        in_formats_that_describe_themselves(Everywhere {
            plain: value,
            tagged: Tagged::Fields { value },
            untagged: Untagged::Only { value },
            flat: Flat { turn: 1, first: Plain { value }, second: Empty {} },
        });
        in_formats_that_describe_themselves(Tagged::Newtype(value));
        let second = Flat { turn: 2, first: value.numbers, second: Effect::Real(1.5) };
        let second = Plain { value: second };
        in_formats_that_describe_themselves(Flat { turn: 1, first: value, second });
    }

    in_compact_formats(&Vec::from_iter(ThingId::ALL.iter().map(|id| (*id, *id.get()))));
    owned_collections();
    nesting();
    shapes();

    // A struct whose fields are of one type was a plain map in bitcode.
    let plain = bitcode::serialize(&std::collections::BTreeMap::from([("small", 5_i8)])).unwrap();
    assert_eq!(bitcode::deserialize::<Numbers>(&plain).unwrap().small, 5);

    // What earlier versions wrote, and what a person might.
    assert_eq!(serde_json::from_str::<Effect>(r#"{"maybe":null}"#).unwrap(), Effect::Maybe(None));
    assert_eq!(toml::from_str::<Effect>("real = -inf").unwrap(), Effect::Real(f32::NEG_INFINITY));
    assert_eq!(ron::from_str::<Effect>(r#"{"real":inf}"#).unwrap(), Effect::Real(f32::INFINITY));
    assert_eq!(toml::from_str::<Effect>("odds = 0.1").unwrap(), Effect::Odds(statblock::Chance::new(1, 10)));
    assert_eq!(ron::from_str::<Effect>(r#"{"roll":-5}"#).unwrap(), Effect::Roll(statblock::Dice::fixed(-5)));
}
