//! The `{placeholders}` of a text, which its translations must have too.

use std::collections::BTreeSet;

/// How a brace without a partner is told of. A translation may drop one, but not add one.
const LONE: &str = "a lone";

/// The kinds of ICU argument that choose among messages.
const CHOICES: [&str; 3] = ["plural", "select", "selectordinal"];

/// How the placeholders of `translation` differ from those of `text`, with a phrase for each.
pub fn differences(text: &str, translation: &str) -> Vec<String> {
    let (mut wanted, found) = (of(text), of(translation));
    wanted.retain(|name| !name.starts_with(LONE) || found.contains(name));
    let lacking = wanted.difference(&found).map(|name| format!("it lacks {name}"));
    let extra =
        found.difference(&wanted).map(|name| format!("it has {name}, and the text does not"));
    lacking.chain(extra).collect()
}

/// What a text has between braces, in words. `{{` is a plain brace, and a format may follow a `:`
/// or a `,`. Of an ICU choice, the name counts, and the placeholders in its messages.
fn of(text: &str) -> BTreeSet<String> {
    let (mut found, mut nameless, mut rest) = (BTreeSet::new(), 0, text);
    // Inside a choice, braces open a message at odd depths and a placeholder at even ones.
    let mut depth = 0_usize;
    while let Some(at) = rest.find(['{', '}']) {
        let (is_open, after) = (rest[at..].starts_with('{'), &rest[at + 1..]);
        let brace = &rest[at..=at];
        rest = after;
        if depth == 0 && after.starts_with(brace) {
            rest = &after[1..];
        } else if depth > 0 && !is_open {
            depth -= 1;
        } else if depth % 2 == 1 {
            depth += 1;
        } else if let Some((inside, after_it)) = after.split_once('}').filter(|_| is_open) {
            let mut parts = inside.split([':', ',']).map(str::trim);
            let name = parts.next().unwrap_or_default();
            nameless += usize::from(name.is_empty());
            found.insert(match name {
                "" if nameless > 1 => format!("`{{}}` number {nameless}"),
                _ => format!("`{{{name}}}`"),
            });
            match parts.next() {
                Some(kind) if CHOICES.contains(&kind) => depth += 1,
                _ => rest = after_it,
            }
        } else {
            found.insert(format!("{LONE} `{brace}`"));
        }
    }
    found.extend((depth > 0).then(|| format!("{LONE} `{{`")));
    found
}

#[cfg(test)]
mod tests {
    use super::differences;

    const EGGS: &str = "{who} has {n, plural, one {# egg} other {# eggs in {place}}}";

    #[test]
    fn a_choice_may_have_other_forms_in_another_language() {
        for translation in [
            "{who} ma {n, plural, one {# jajko} few {# jajka} other {{place}: # jajek}}",
            "{who, select, other {{n, plural, =0 {keine} other {{n} in {place}}}}}",
            "{who}{place}{n, number}個",
        ] {
            assert_eq!(differences(EGGS, translation), [""; 0], "{translation}");
        }
    }

    #[test]
    fn a_choice_keeps_its_name_its_placeholders_and_its_braces() {
        let german = "{who} hat {n, plural, one {# Ei} other {# Eier in {place}}}";
        assert_eq!(differences(EGGS, &german.replace("{place}", "")), ["it lacks `{place}`"]);
        assert_eq!(differences(EGGS, &german.replace("{n,", "{m,")).len(), 2);
        let unclosed = differences(EGGS, &german[..german.len() - 1]);
        assert_eq!(unclosed, ["it has a lone `{`, and the text does not"]);
    }
}
