//! The files of mods. Bevy loads nothing from outside a source of assets, so each mod is one.

use std::path::{Path, PathBuf};

use bevy_app::App;
use bevy_asset::io::AssetSourceBuilder;
use bevy_asset::{AssetApp, AssetPath, AssetServer};
use bevy_ecs::resource::Resource;
use statblock_live::{Asset, Pack};

#[derive(Resource, Default)]
pub(crate) struct ModFiles {
    /// Each mod's pack and whole path. Its source is named by its position.
    folders: Vec<(&'static Pack, PathBuf)>,
}

fn source_name(position: usize) -> String {
    format!("statblock-mod-{position}")
}

impl ModFiles {
    /// Makes the mod in `folder`, which is a whole path, a source of assets.
    pub fn register(app: &mut App, pack: &'static Pack, folder: &Path) {
        assert!(
            !app.world().contains_resource::<AssetServer>(),
            "add a `LivePlugin` that has mods before `DefaultPlugins` or `AssetPlugin`, which fixes the sources of assets"
        );
        let mut known = app.world_mut().get_resource_or_init::<Self>();
        let name = source_name(known.folders.len());
        known.folders.push((pack, folder.to_owned()));
        // A mod's files are read as they are, also in a game that processes its own.
        let root = folder.to_string_lossy();
        app.register_asset_source(name, AssetSourceBuilder::platform_default(&root, Some(&root)));
    }

    /// The file that `path` names in a folder such as `art/sprites`, if it is a mod's.
    pub fn find(&self, folder: &str, path: &str) -> Option<AssetPath<'static>> {
        let under = folder.trim_end_matches('/').rsplit('/').next()?;
        self.folders.iter().enumerate().find_map(|(position, (pack, root))| {
            let Asset::Mod { file, .. } = pack.asset(under, path)? else { return None };
            let inside = file.strip_prefix(root).ok()?.to_owned();
            Some(AssetPath::from_path_buf(inside).with_source(source_name(position)))
        })
    }
}
