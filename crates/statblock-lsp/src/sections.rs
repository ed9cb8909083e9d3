//! From a section of the language to what a pack declares under it.

use statblock_core::model::{About, Model};
use statblock_syntax::keys::{self, Keys};

/// The name and the description of each declaration that has `keys`.
pub fn declared<'m>(model: &'m Model, keys: &Keys) -> Vec<(&'m String, &'m About)> {
    macro_rules! sections {
        ($($keys:ident => $list:ident,)*) => {$(
            if *keys == keys::$keys {
                return model.$list.iter().map(|own| (&own.key, &own.about)).collect();
            }
        )*};
    }
    if *keys == keys::STRUCT {
        let named = model.structs.iter().filter(|own| own.inline_in.is_none());
        return named.map(|own| (&own.key, &own.about)).collect();
    }
    if *keys == keys::RULE {
        let named = model.rules.iter().filter(|own| own.owner.is_none());
        return named.map(|own| (&own.key, &own.about)).collect();
    }
    sections! {
        ALIAS => aliases,
        ENUM => enums,
        TABLE => tables,
        FAMILY => families,
        CONST => consts,
        CHECK => checks,
    }
    Vec::new()
}
