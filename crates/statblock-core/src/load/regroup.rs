//! Joining and parting the text of packs that `uses` ties together, for a running game.

use std::collections::HashMap;

use super::{Catalog, Input, Layer, MANIFEST};
use crate::diagnostic::{Code, Diagnostic, Faults};
use crate::model::{AssetFolder, Use};
use crate::sort::CompactSort;
use crate::source::{FileId, LayerId, SourceFile, Span};

impl Input {
    /// The pack that has this name.
    pub fn layer_named(&self, name: &str) -> Option<LayerId> {
        self.layers.iter().position(|layer| layer.name.as_deref() == Some(name)).map(LayerId)
    }

    /// Adds the packs of `other`, but for those whose names are here already.
    pub fn join(&mut self, other: &Self) {
        let here = |layer: &Layer| self.layer_named(layer.name.as_ref()?);
        let places: Vec<Option<LayerId>> = other.layers.iter().map(here).collect();
        let new: Vec<LayerId> =
            other.layer_ids().filter(|layer| places[layer.0].is_none()).collect();
        self.copy(other, &new, places);
    }

    /// What each of `tops` compiles from: itself, its bases and its mods.
    ///
    /// # Errors
    /// If a mod extends more than any one of `tops` has.
    pub fn split(&self, tops: &[LayerId]) -> Result<Vec<Self>, Faults> {
        let is_mod = |layer: LayerId| self.is_mod(layer, tops);
        let groups: Vec<Vec<LayerId>> =
            tops.iter().map(|&top| self.with_mods(top, is_mod)).collect();
        let manifests =
            self.sources.iter().filter(|(_, file)| file.relative.eq_ignore_ascii_case(MANIFEST));
        let strays =
            manifests.filter(|(_, file)| groups.iter().all(|group| !group.contains(&file.layer)));
        let faults = Vec::from_iter(strays.map(|(id, _)| {
            let message = "this mod extends packs that are compiled apart";
            let mut fault = Diagnostic::new(Code::InvalidExtends, Span::new(id, 0..0), message);
            fault.help("make it a mod of each");
            fault
        }));
        if !faults.is_empty() {
            return Err(Faults::new(faults, self.sources.clone()));
        }
        let parts = groups.iter().map(|group| {
            let first_mod = Some(LayerId(group.partition_point(|&layer| !is_mod(layer))));
            let mut part = Self { conflicts: self.conflicts, first_mod, ..Self::default() };
            part.copy(self, group, vec![None; self.layers.len()]);
            part
        });
        Ok(parts.collect())
    }

    /// The bases of `top`, itself, and then the mods that extend no other pack but mods.
    pub fn with_mods(&self, top: LayerId, is_mod: impl Fn(LayerId) -> bool) -> Vec<LayerId> {
        let is_allowed = |&base: &LayerId| is_mod(base) || self.is_within(base, top);
        let mods = self.layer_ids().filter(|&layer| is_mod(layer) && !self.is_within(layer, top));
        let mods = mods.filter(|layer| self.layers[layer.0].bases.iter().all(is_allowed));
        self.layers[top.0].bases.iter().copied().chain([top]).chain(mods).collect()
    }

    /// Whether `layer` is none of `tops`, and no base of one.
    pub fn is_mod(&self, layer: LayerId, tops: &[LayerId]) -> bool {
        tops.iter().all(|&top| !self.is_within(layer, top))
    }

    fn is_within(&self, layer: LayerId, top: LayerId) -> bool {
        layer == top || self.layers[top.0].bases.contains(&layer)
    }

    fn layer_ids(&self) -> impl Iterator<Item = LayerId> {
        (0..self.layers.len()).map(LayerId)
    }

    /// Appends the packs `chosen` of `other`. `places` says where its others are here, if they are.
    fn copy(&mut self, other: &Self, chosen: &[LayerId], mut places: Vec<Option<LayerId>>) {
        let first = LayerId(self.layers.len());
        chosen
            .iter()
            .zip(first.0..)
            .for_each(|(layer, place)| places[layer.0] = Some(LayerId(place)));
        let copied = |layer: LayerId| places[layer.0].filter(|&place| place >= first);
        let moved = |file: &SourceFile| {
            let layer = copied(file.layer)?;
            let mut file = file.clone();
            file.layer = layer;
            Some(file)
        };

        let mut files = HashMap::<FileId, FileId>::new();
        for &id in chosen {
            let mut layer = other.layers[id.0].clone();
            layer.bases = layer.bases.iter().filter_map(|base| places[base.0]).collect();
            layer.bases.compact_sort();
            self.layers.push(layer);
            for (old, file) in other.sources.iter().filter(|(_, file)| file.layer == id) {
                files.extend(moved(file).map(|file| (old, self.sources.add(file))));
            }
            let catalogs = other.catalogs.iter().filter(|catalog| catalog.file.layer == id);
            self.catalogs.extend(
                catalogs.filter_map(|catalog| {
                    Some(Catalog { file: moved(&catalog.file)?, ..*catalog })
                }),
            );
        }
        self.uses.extend(other.uses.iter().filter_map(|usage| {
            Some(Use { by: copied(usage.by)?, pack: places[usage.pack.0]?, ..*usage })
        }));
        self.faults.extend(other.faults.iter().filter_map(|fault| {
            let span = Span { file: *files.get(&fault.span.file)?, ..fault.span };
            Some(Diagnostic { span, ..fault.clone() })
        }));
        for ((home, under), folders) in &other.assets {
            let Some(home) = places[home.0] else { continue };
            let folders = folders.iter().filter_map(|folder| {
                Some(AssetFolder { layer: copied(folder.layer)?, ..folder.clone() })
            });
            self.assets.entry((home, under.clone())).or_default().extend(folders);
        }
    }
}
