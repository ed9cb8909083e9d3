//! A picture in one line of text, which stands in for a sprite.

use std::io;

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetLoader, AsyncReadExt, LoadContext};
use bevy_reflect::TypePath;

#[derive(Asset, TypePath)]
pub struct Glyph(pub String);

#[derive(TypePath)]
pub struct GlyphLoader;

impl AssetLoader for GlyphLoader {
    type Asset = Glyph;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<Glyph> {
        let mut text = String::new();
        reader.read_to_string(&mut text).await?;
        Ok(Glyph(text.trim_end().to_owned()))
    }
}
