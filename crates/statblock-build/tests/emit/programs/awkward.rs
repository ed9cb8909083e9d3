mod pack {
    include!("awkward/mod.rs");
}

use pack::{Core, ResultId, Wide, WideSet};

fn main() {
    let it = ResultId::Self_.get();
    assert_eq!(it.key, "quote \" backslash \\ newline \n nul \0 bidi \u{202e} bang \u{1c3}( {");
    assert_eq!((it.get, it.big), (Some(i64::MIN), i64::MAX as u64));
    assert_eq!(it.small[..5], [f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e-45, 0.1]);
    assert_eq!(it.large, [f64::MAX, 5e-324, -1.0]);
    assert_eq!(
        format!("{:?}", it.rolls),
        "[0d6, -5, 1d8+2d6-1, -1d4+2, 1d1000000000, 2d1000000000-1000000000]"
    );
    assert_eq!(format!("{:?}", it.odds), "[1/18446744073709551615, 0/1, 1/1]");
    assert_eq!(format!("{:?}", it.peers), "{Ok, Self, 火龍}");
    assert_eq!(it.choice.unwrap().key(), "self");
    assert_eq!(it.tree.unwrap().children[0].self_, 0.5);

    assert_eq!((it.wide, it.wide.len()), (WideSet::ALL, 200));
    assert!(it.wide.iter().eq(Wide::ALL.iter().copied()));
    assert_eq!(ResultId::Ok.get().wide.to_list(), [Wide::W199]);
    assert_eq!((it.wide - ResultId::Ok.get().wide).iter().last(), Some(Wide::W198));
    assert_eq!((size_of::<WideSet>(), size_of::<pack::CoreSet_2>()), (25, 1));

    // The table's own `from_key` keeps its name, and the field's lookup gives way.
    assert_eq!(ResultId::from_key("okay"), Some(ResultId::Ok));
    assert_eq!(ResultId::from_key_2("axe"), Some(ResultId::_2hAxe));
    assert_eq!(ResultId::from_str_2(""), Some(ResultId::Self_));
    assert_eq!(ResultId::from_get(i64::MIN), Some(ResultId::Self_));
    assert_eq!(ResultId::from_get(0), None);
    assert_eq!(ResultId::from_type('火'), Some(ResultId::U706bU9f8d));
    assert_eq!(ResultId::from_id(ResultId::Ok), Some(ResultId::Self_));
    assert_eq!(ResultId::from_e(Core::_2hAxe), Some(ResultId::Self_));
    assert_eq!((ResultId::from_2(false), ResultId::from_2(true)), (Some(ResultId::Self_), None));

    assert_eq!(" 2H--Axe".parse(), Ok(ResultId::_2hAxe));
    assert_eq!("ΟΔΟΣ".parse::<ResultId>().unwrap().get().key, "road");
    assert_eq!("Oops".parse(), Ok(Core::Err));
    assert_eq!("axe".parse::<ResultId>().unwrap_err().to_string(), "unknown result `axe`");
    assert!("é".repeat(999).parse::<Core>().unwrap_err().to_string().ends_with("éé…`"));

    assert_eq!((pack::IteratorId::from_key(""), pack::IteratorId::from_name("")), (None, None));
    assert!(pack::IteratorId::ALL.is_empty() && pack::Statblock::ALL.is_empty());
    assert_eq!(*pack::DefaultId::Default.get(), pack::Default {});

    assert_eq!((pack::_2, pack::RESULT_SELF[2][1]), (2, "c"));
    assert_eq!(pack::NONE, Some(pack::Some { r#type: 1 }));
    assert_eq!(pack::PRICES.get("b \"c\"").unwrap().get(ResultId::Ok).unwrap()[0], 1.0);
    assert_eq!(pack::PRICES.get("b"), None);

    let saved = bincode::serialize(it).unwrap();
    assert_eq!(bincode::deserialize::<pack::Result>(&saved).unwrap(), *it);
}
