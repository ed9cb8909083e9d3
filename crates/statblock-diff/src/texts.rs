//! Languages and translations.

use std::collections::{BTreeMap, BTreeSet};

use statblock_core::model::{Model, Type, Value};

use super::change::{Break, Change, Shown, Subject};

/// The wording of each text, by language and by its key in the `new` version.
fn wordings<'p>(pack: &'p Model, new: &Model) -> BTreeMap<(&'p str, String), &'p str> {
    let of_each = pack.texts.messages.iter().flat_map(|message| {
        pack.texts
            .translations(&message.text)
            .map(|(tag, wording)| ((tag, new.current_text_key(&message.key)), wording))
    });
    of_each.collect()
}

pub fn compare(old: &Model, new: &Model, changes: &mut Vec<Change>) {
    let [old_tags, new_tags] = [old, new]
        .map(|pack| pack.texts.locales.iter().map(|locale| &*locale.tag).collect::<BTreeSet<_>>());
    let path = || "pack.locales".to_owned();
    for tag in old_tags.difference(&new_tags) {
        changes.push(
            Change::removed(Subject::Schema, path(), Shown::word(*tag)).breaking(Some(Break::Gone)),
        );
    }
    changes.extend(
        new_tags
            .difference(&old_tags)
            .map(|tag| Change::added(Subject::Schema, path(), Shown::word(*tag))),
    );

    let [old_order, new_order] = [old, new]
        .map(|pack| pack.texts.locales.iter().map(|locale| &*locale.tag).collect::<Vec<_>>());
    if old_tags.is_subset(&new_tags) && !new_order.starts_with(&old_order) {
        let [was, now] =
            [old_order, new_order].map(|tags| Shown { text: tags.join(", "), json: tags.into() });
        changes.push(
            Change::changed(Subject::Schema, path(), was, now).breaking(Some(Break::Languages)),
        );
    }

    // A text that comes or goes is a change of its own, with its translations.
    let [old_keys, new_keys] = [old, new].map(|pack| {
        pack.texts
            .messages
            .iter()
            .map(|message| new.current_text_key(&message.key))
            .collect::<BTreeSet<_>>()
    });
    let (before, after) = (wordings(old, new), wordings(new, new));
    let shown = |wording: &str| Shown {
        json: wording.into(),
        text: new.value_text(&Value::Str(wording.into()), &Type::Str),
    };
    for place @ (tag, key) in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
        if !(old_keys.contains(key) && new_keys.contains(key) && new_tags.contains(tag)) {
            continue;
        }
        let path = format!("locales.{tag}.{key}");
        changes.push(match (before.get(place), after.get(place)) {
            (Some(was), Some(now)) if was != now => {
                Change::changed(Subject::Value, path, shown(was), shown(now))
            }
            (Some(was), None) => Change::removed(Subject::Value, path, shown(was)),
            (None, Some(now)) => Change::added(Subject::Value, path, shown(now)),
            _ => continue,
        });
    }
}
