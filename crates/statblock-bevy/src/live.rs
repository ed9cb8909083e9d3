//! Loading mods, and following edits to a pack.

use std::path::{Path, PathBuf};

use bevy_app::{App, First, Plugin};
use bevy_ecs::prelude::*;
use statblock_live::{Changes, Error, Pack, Watcher};

use crate::ContentSystems;
use crate::mod_files::ModFiles;

/// A save has been put in force at the start of this frame.
#[derive(Message, Debug)]
pub struct ContentChanged(pub Changes);

/// Mods or a save have a fault, or can't be read. The content is as it was.
#[derive(Message, Debug)]
pub struct ContentRefused(pub Error);

/// Loads mods as it is added to the app, and then puts each saved edit in force at the start of a frame.
///
/// It logs each change and each fault, and sends them as [`ContentChanged`] and [`ContentRefused`].
#[derive(Debug)]
#[must_use]
pub struct LivePlugin {
    pack: &'static Pack,
    mods: Vec<PathBuf>,
    watched: Option<PathBuf>,
}

impl LivePlugin {
    /// The plugin for a pack's `LIVE`.
    pub fn new(pack: &'static Pack) -> Self {
        Self { pack, mods: Vec::new(), watched: None }
    }

    /// Loads the mods in these folders. The plugin must then be added before Bevy's `AssetPlugin`,
    /// which is one of its `DefaultPlugins`.
    pub fn with_mods(mut self, mods: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        // Bevy would start a relative path at the executable, and not at the working folder.
        let whole =
            |folder: &Path| std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        self.mods.extend(mods.into_iter().map(|folder| whole(folder.as_ref())));
        self
    }

    /// Follows edits to the pack in `folder`, and to the mods.
    pub fn watch(self, folder: impl AsRef<Path>) -> Self {
        Self { watched: Some(folder.as_ref().to_owned()), ..self }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Watchers(Vec<Watcher>);

impl Plugin for LivePlugin {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<Watchers>() {
            app.init_resource::<Watchers>()
                .add_systems(First, (poll, log).chain().in_set(ContentSystems));
            app.add_message::<ContentChanged>().add_message::<ContentRefused>();
        }
        self.mods.iter().for_each(|folder| ModFiles::register(app, self.pack, folder));
        let mut faults = Vec::new();
        if !self.mods.is_empty() {
            faults.extend(self.pack.load(&self.mods).map(|content| content.activate()).err());
        }
        match self.watched.as_ref().map(|folder| self.pack.watch_with(folder, &self.mods)) {
            Some(Ok(watcher)) => app.world_mut().resource_mut::<Watchers>().0.push(watcher),
            Some(Err(error)) => faults.push(error),
            None => {}
        }
        app.world_mut().write_message_batch(faults.into_iter().map(ContentRefused));
    }

    /// Each DLC takes a plugin of its own.
    fn is_unique(&self) -> bool {
        false
    }
}

pub(crate) fn poll(
    mut watchers: ResMut<Watchers>,
    mut changed: MessageWriter<ContentChanged>,
    mut refused: MessageWriter<ContentRefused>,
) {
    for news in watchers.0.iter_mut().filter_map(Watcher::poll) {
        match news {
            Ok(changes) => _ = changed.write(ContentChanged(changes)),
            Err(error) => _ = refused.write(ContentRefused(error)),
        }
    }
}

/// It is a system, since Bevy has no log yet when mods are loaded.
fn log(mut changed: MessageReader<ContentChanged>, mut refused: MessageReader<ContentRefused>) {
    changed.read().for_each(|ContentChanged(changes)| tracing::info!("{changes}"));
    refused.read().for_each(|ContentRefused(error)| tracing::error!("{error}"));
}
