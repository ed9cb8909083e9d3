//! Finding what the user names.

use statblock_core::model::{Model, TableId};
use statblock_core::name::{canonical, closest};

use statblock_disk::failure::{Failure, Outcome};

/// The table that the user calls `name`.
pub fn find_table(pack: &Model, name: &str) -> Outcome<TableId> {
    pack.find_table(&canonical(name)).ok_or_else(|| {
        let keys: Vec<&str> = pack.tables.iter().map(|table| table.key.as_str()).collect();
        let help = match closest(name, keys.iter().copied()) {
            Some(nearest) => format!("; did you mean `{nearest}`?"),
            None if keys.is_empty() => String::new(),
            None => format!("; its tables are `{}`", keys.join("`, `")),
        };
        Failure::Usage(format!("the pack `{}` has no table `{name}`{help}", pack.name))
    })
}
