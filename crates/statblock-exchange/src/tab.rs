//! The names of a workbook's sheets.

use super::read::is_named;

/// The sheet that holds what drop-downs offer, where no table's sheet does.
pub const CHOICES: &str = "(choices)";

/// The sheet that holds the [record](super::record) of the export.
pub const EXPORTED: &str = "(exported)";

/// The longest name that Excel takes.
const LONGEST: usize = 31;

/// The name of a table's sheet.
pub fn name(table: &str) -> String {
    if table == "history" {
        // Excel keeps this name for itself.
        return "history_".to_owned();
    } else if table.encode_utf16().count() <= LONGEST {
        return table.to_owned();
    }
    // The end tells long names apart, whatever other tables there are.
    let sum = table.bytes().fold(0u32, |sum, byte| (sum * 251 + u32::from(byte)) % 0xff_fffd);
    let mut room = LONGEST - "~123456".len();
    let fits = |c: &char| room.checked_sub(c.len_utf16()).map(|left| room = left).is_some();
    format!("{}~{sum:06x}", table.chars().take_while(fits).collect::<String>())
}

/// The one of `tables` that a sheet is named after, in the singular or plural.
pub fn table<'a>(tab: &str, tables: &'a [String]) -> Option<&'a String> {
    let exact = tables.iter().find(|table| is_named(tab, table) || name(table) == tab);
    exact.or_else(|| tables.iter().find(|table| is_named(tab, &format!("{table}s"))))
}
