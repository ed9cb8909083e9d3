//! The images that an entry's paths name.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{Markup, html};
use statblock_core::load::Files;
use statblock_core::model::{Assets, Bounds, Record, Type, Typed, View};
use statblock_disk::Disk;

/// An image is part of its page, so that the site can be moved without the assets.
const LARGEST: usize = 1 << 20;
const MOST_SHOWN: usize = 12;

/// Those in any field or part of one.
pub fn pictures(record: Record<'_>) -> Markup {
    let mut paths = Vec::new();
    record.iter().for_each(|(field, value)| gather(value, &field.bounds, &mut paths));
    let found =
        paths.into_iter().filter_map(|(path, assets)| Some((path, data_url(path, assets)?)));
    let found: Vec<(&str, String)> = found.take(MOST_SHOWN).collect();
    html! {
        @if !found.is_empty() {
            p.pictures { @for (path, url) in found { img src=(url) alt=(path) title=(path); } }
        }
    }
}

fn gather<'m>(value: Typed<'m>, bounds: &'m Bounds, paths: &mut Vec<(&'m str, &'m Assets)>) {
    match value.view() {
        View::Str(path) if *value.ty.required() == Type::Path => {
            paths.extend(bounds.assets.as_deref().map(|assets| (path, assets)));
        }
        View::Struct(record) => {
            record.iter().for_each(|(field, part)| gather(part, &field.bounds, paths))
        }
        View::Variant(_, variant, Some(payload)) => gather(payload, &variant.bounds, paths),
        View::Tuple(parts) if matches!(value.ty.required(), Type::Tuple(_)) => {
            (0..).zip(parts).for_each(|(at, part)| gather(part, bounds.of_part(at), paths));
        }
        _ => {
            let bounds = bounds.own_of_elements().unwrap_or(bounds);
            value.parts().into_iter().for_each(|part| gather(part, bounds, paths));
        }
    }
}

fn data_url(path: &str, assets: &Assets) -> Option<String> {
    let kind = match &*path.rsplit_once('.')?.1.to_ascii_lowercase() {
        "jpg" | "jpeg" => "jpeg".to_owned(),
        "svg" => "svg+xml".to_owned(),
        kind @ ("png" | "gif" | "webp" | "avif" | "bmp") => kind.to_owned(),
        _ => return None,
    };
    let bytes = Disk.read(&assets.folder_of(path)?.path.join(path), LARGEST + 1).ok()?;
    (bytes.len() <= LARGEST).then(|| format!("data:image/{kind};base64,{}", STANDARD.encode(bytes)))
}
