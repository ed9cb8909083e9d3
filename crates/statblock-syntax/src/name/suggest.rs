//! "Did you mean".

use super::propose;

/// The candidate that `name` is most likely a slip for, if any is near enough.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let mut candidates = candidates.into_iter();
    closest_among(name, &mut || candidates.next())
}

/// The work of [`closest`], compiled once for all kinds of iterator.
fn closest_among<'a>(name: &str, next: &mut dyn FnMut() -> Option<&'a str>) -> Option<&'a str> {
    let name = propose(name);
    if name.is_empty() || name.len() > crate::limits::NAME_LENGTH.max {
        return None;
    }
    let letters = name.chars().count();
    let allowed = ((letters + 1) / 3).clamp(1, 3);
    let score = |candidate: &str| {
        (letters.abs_diff(candidate.chars().count()) <= allowed)
            .then(|| strsim::osa_distance(&name, candidate))
            .filter(|&edits| edits <= allowed && edits < letters)
            .or_else(|| is_short_form(&name, candidate).then(|| allowed + candidate.len()))
    };
    let scored =
        std::iter::from_fn(next).filter_map(|candidate| Some((score(candidate)?, candidate)));
    scored.min().map(|(_, candidate)| candidate)
}

/// Whether one name is a word of the other, or `name` is `candidate` cut short or without vowels.
fn is_short_form(name: &str, candidate: &str) -> bool {
    let has_word = |long: &str, word| long.split('_').any(|part| part == word);
    let consonants = candidate.chars().filter(|c| !"aeiou".contains(*c));
    (name.len() >= 3 && (candidate.starts_with(name) || has_word(candidate, name)))
        || (candidate.len() >= 3 && has_word(name, candidate))
        || name.chars().eq(consonants)
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn slips_find_their_name_and_strangers_do_not() {
        let names = ["level", "glyph", "rat", "rat_king", "hp"];
        for (slip, meant) in
            [("levle", "level"), ("lvl", "level"), ("rta", "rat"), ("King", "rat_king")]
        {
            assert_eq!(closest(slip, names), Some(meant));
        }
        assert_eq!(closest("colour", names), None);
        assert_eq!(closest("monster", ["const"]), None);
        assert_eq!(closest("x", ["y"]), None);
    }
}
