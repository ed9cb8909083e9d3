//! An asset handle for each entry of a table.

use std::marker::PhantomData;
use std::ops::Index;
use std::path::Path;

use bevy_app::{App, Plugin, PreStartup};
use bevy_asset::{Asset, AssetPath, AssetServer, Handle};
use bevy_ecs::prelude::*;
use statblock::{Id, IdMap};

/// The handle of each entry's file. `Tag` tells apart two fields of a table that hold one kind of asset.
///
/// An entry that a reload has removed keeps its handle, since an entity may still have its id.
#[derive(Resource)]
pub struct Handles<K: Id, A: Asset, Tag: 'static = ()> {
    by_id: IdMap<K, Option<Handle<A>>>,
    placeholder: Handle<A>,
    tag: PhantomData<fn() -> Tag>,
}

impl<K: Id, A: Asset, Tag> Handles<K, A, Tag> {
    /// The handle of an entry, unless its field is an option that has no path.
    pub fn get(&self, id: K) -> Option<&Handle<A>> {
        self.by_id[id].as_ref()
    }

    /// The current entries that have a file, with their handles, in order of key.
    pub fn iter(&self) -> impl Iterator<Item = (K, &Handle<A>)> {
        self.by_id.iter().filter_map(|(id, handle)| Some((id, handle.as_ref()?)))
    }
}

/// An entry that has no file gives Bevy's default handle.
impl<K: Id, A: Asset, Tag> Index<K> for Handles<K, A, Tag> {
    type Output = Handle<A>;

    fn index(&self, id: K) -> &Handle<A> {
        self.get(id).unwrap_or(&self.placeholder)
    }
}

/// Loads the file that a `path` field names for each entry, and keeps the handles in the resource
/// [`Handles`], which is there by `Startup`. It needs Bevy's `AssetPlugin`.
pub struct HandlesPlugin<K, A, Tag = ()> {
    field: Field<K>,
    kinds: PhantomData<fn() -> (A, Tag)>,
}

/// Where the files of a `path` field are.
#[derive(Clone, Copy)]
struct Field<K> {
    folder: &'static str,
    path_of: fn(K) -> Option<&'static str>,
}

impl<K: Id, A: Asset, Tag> HandlesPlugin<K, A, Tag> {
    /// `folder` is the field's `under`, as seen from Bevy's folder of assets, such as `"sprites"`.
    /// `path_of` reads the field, as in `|id| Some(id.get().sprite)`.
    pub fn new(folder: &'static str, path_of: fn(K) -> Option<&'static str>) -> Self {
        Self { field: Field { folder, path_of }, kinds: PhantomData }
    }
}

impl<K: Id, A: Asset, Tag: 'static> Plugin for HandlesPlugin<K, A, Tag> {
    fn build(&self, app: &mut App) {
        let (field, placeholder) = (self.field, Handle::default());
        let refresh = move |world: &mut World| field.refresh::<A, Tag>(world);
        app.insert_resource(Handles::<K, A, Tag> {
            by_id: IdMap::new(),
            placeholder,
            tag: PhantomData,
        });
        app.add_systems(PreStartup, refresh);
        #[cfg(feature = "live")]
        app.add_message::<crate::ContentChanged>().add_systems(
            bevy_app::First,
            refresh
                .run_if(on_message::<crate::ContentChanged>)
                .in_set(crate::ContentSystems)
                .after(crate::live::poll),
        );
    }
}

impl<K: Id> Field<K> {
    /// Asks for the file of each current entry. Bevy gives the same handle for one that it has loaded.
    fn refresh<A: Asset, Tag: 'static>(self, world: &mut World) {
        let server = world.resource::<AssetServer>();
        let load =
            |&id: &K| (id, (self.path_of)(id).map(|path| server.load(self.locate(world, path))));
        let loaded: Vec<(K, Option<Handle<A>>)> = K::all().iter().map(load).collect();
        let mut handles = world.resource_mut::<Handles<K, A, Tag>>();
        loaded.into_iter().for_each(|(id, handle)| handles.by_id[id] = handle);
    }

    #[cfg_attr(not(feature = "live"), expect(unused_variables))]
    fn locate(self, world: &World, path: &str) -> AssetPath<'static> {
        #[cfg(feature = "live")]
        if let Some(mods) = world.get_resource::<crate::mod_files::ModFiles>()
            && let Some(file) = mods.find(self.folder, path)
        {
            return file;
        }
        // Parsing it would take a `#` in a file's name for the start of a label.
        AssetPath::from_path_buf(Path::new(self.folder).join(path))
    }
}
