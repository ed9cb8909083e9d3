//! Parting the two meanings of a name like `range` in the pattern `bolt { range, .. }`.

use std::collections::BTreeMap;

use super::{Analysed, Site, spelling};

/// What to insert so that a field and the name that it binds can differ, as in `far = range`.
///
/// `renamed` has the places of the name that goes from `old` to `new`, which may be either of the two.
pub fn expansions(
    packs: &[&Analysed],
    renamed: &BTreeMap<Site, bool>,
    (old, new): (&str, &str),
) -> BTreeMap<Site, String> {
    let mut insertions = BTreeMap::new();
    for pack in packs {
        for shorthand in pack.analysis.index().shorthands() {
            let (site, written) =
                (pack.site(shorthand.span), pack.analysis.sources().text(shorthand.span));
            let field = if renamed.contains_key(&site) {
                written
            } else if renamed.contains_key(&pack.site(shorthand.declared))
                && spelling::key(written) == old
            {
                new
            } else {
                continue;
            };
            insertions.insert(Site { end: site.start, ..site }, format!("{field} = "));
        }
    }
    insertions
}
