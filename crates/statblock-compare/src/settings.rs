//! The keys that shape a pack's Rust and nothing else, as one list that can be compared.

use std::collections::BTreeMap;

use statblock_core::model::{Model, RustCode};
use statblock_core::sort::CompactSort;
use statblock_core::source::Span;

/// One key that shapes a pack's Rust and nothing else.
#[derive(Clone, Debug)]
pub struct RustSetting {
    /// Its values, of which it has none if it is left out.
    pub values: Vec<RustCode>,
    /// What it belongs to.
    pub owner: Span,
}

/// Every such key that a definition could have, by a path like `struct.position.derive`.
pub fn rust_settings(model: &Model) -> BTreeMap<String, RustSetting> {
    let mut settings = BTreeMap::new();
    let mut put = |path: String, values: Vec<RustCode>, owner: Span| {
        settings.insert(path, RustSetting { values, owner });
    };
    let word = |text: String, span: Span| RustCode::new(&text, text.clone(), span);
    let enums = model.enums.iter().map(|def| ("enum", &def.key, def.span, &def.rust, &[][..]));
    let structs =
        model.structs.iter().map(|def| ("struct", &def.key, def.span, &def.rust, &*def.fields));
    let tables =
        model.tables.iter().map(|def| ("table", &def.key, def.span, &def.rust, &*def.fields));
    for (section, key, span, options, fields) in enums.chain(structs).chain(tables) {
        let serde = options.has_own_serde.then(|| word("false".to_owned(), span));
        put(format!("{section}.{key}.derive"), options.derive.clone(), span);
        put(format!("{section}.{key}.attributes"), options.attributes.clone(), span);
        put(format!("{section}.{key}.serde"), Vec::from_iter(serde), span);
        for field in fields {
            let parts = field.rust.iter().flat_map(|own| [own.ty.clone(), own.from.clone()]);
            put(format!("{section}.{key}.fields.{}.rust", field.key), parts.collect(), field.span);
        }
    }
    for table in &model.tables {
        put(format!("table.{}.id_derive", table.key), table.id_rust.derive.clone(), table.span);
        put(
            format!("table.{}.id_attributes", table.key),
            table.id_rust.attributes.clone(),
            table.span,
        );
    }
    for def in &model.enums {
        put(
            format!("enum.{}.mirrors", def.key),
            Vec::from_iter(def.rust.mirrors.clone()),
            def.span,
        );
        for variant in &def.variants {
            let number = variant.number.map(|number| word(number.to_string(), variant.span));
            let path = format!("enum.{}.{}.number", def.key, variant.key);
            put(path, Vec::from_iter(number), variant.span);
        }
    }
    let mut modules = Vec::from_iter(model.uses.iter().map(|used| used.module.clone()));
    modules.compact_sort_by(|a, b| a.tokens().cmp(b.tokens()));
    put("pack.uses".to_owned(), modules, model.name_span.unwrap_or_default());
    settings
}
