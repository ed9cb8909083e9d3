//! "Did you mean".

use super::propose;

/// The candidate that `name` is most likely a slip for, if any is near enough.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = propose(name);
    if name.is_empty() || name.len() > crate::limits::NAME_LENGTH.max {
        return None;
    }
    let letters: Vec<char> = name.chars().collect();
    let allowed = letters.len().div_ceil(3).min(3);
    let score = |candidate: &str| {
        edit_distance(&letters, candidate, allowed)
            .filter(|&edits| edits < letters.len())
            .or_else(|| is_short_form(&name, candidate).then(|| allowed + candidate.len()))
    };
    let scored =
        candidates.into_iter().filter_map(|candidate| Some((score(candidate)?, candidate)));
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

/// Insertions, deletions, changes and swaps of neighbours, if `allowed` of them are enough.
fn edit_distance(from: &[char], to: &str, allowed: usize) -> Option<usize> {
    if from.len().abs_diff(to.chars().count()) > allowed {
        return None;
    }
    let mut before = vec![0; from.len() + 1];
    let mut above: Vec<usize> = (0..=from.len()).collect();
    let mut row = before.clone();
    let mut previous = None;
    for (done, letter) in to.chars().enumerate() {
        row[0] = done + 1;
        for i in 0..from.len() {
            let change = above[i] + usize::from(from[i] != letter);
            row[i + 1] = change.min(above[i + 1] + 1).min(row[i] + 1);
            if i > 0 && from[i - 1] == letter && previous == Some(from[i]) {
                row[i + 1] = row[i + 1].min(before[i - 1] + 1);
            }
        }
        if row.iter().all(|&edits| edits > allowed) {
            return None;
        }
        std::mem::swap(&mut before, &mut above);
        std::mem::swap(&mut above, &mut row);
        previous = Some(letter);
    }
    Some(above[from.len()]).filter(|&edits| edits <= allowed)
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
        assert_eq!(closest("x", ["y"]), None);
    }
}
