//! Finding the types that nest too deeply for rustc to prove that they are `Sync`.
//!
//! It gives up at 128 levels, and a list takes two: the reference and the slice. A `static` must
//! be `Sync`, and so must what loaded saves share, so a deep type does without both. Nothing else
//! changes for it, so it is safe to take a type for deeper than it is.

use std::collections::{BTreeMap, HashMap};

use statblock_core::model::{Pack, Type};

/// What is left of rustc's levels is for the lists that other types hold this one in.
const MOST_LEVELS: usize = 56;
/// A type that has more paths through it than this counts as deep.
const MOST_STEPS: usize = 10_000;

/// The structs, enums and tables of a pack, by what they hold.
pub(super) struct Nesting<'a> {
    positions: HashMap<&'a Type, usize>,
    holders: Vec<Holder>,
}

#[derive(Default)]
struct Holder {
    /// The levels down to the deepest value that is no struct or enum.
    levels: usize,
    /// The structs and enums that it holds, each with the levels down to it.
    held: BTreeMap<usize, usize>,
}

/// The types at the bottom of `ty`, each with the levels down to it, given those down to `ty`.
fn leaves(ty: &Type, above: usize) -> Vec<(&Type, usize)> {
    let levels = match ty {
        Type::Option(_) | Type::Tuple(_) | Type::Array(..) => 1,
        Type::List(_) => 2,
        Type::Map(..) => 4,
        _ => return vec![(ty, above)],
    };
    ty.arguments().into_iter().flat_map(|inner| leaves(inner, above + levels)).collect()
}

impl<'a> Nesting<'a> {
    /// `declared` are all the structs, enums and tables of `pack`.
    pub(super) fn new(pack: &Pack, declared: &'a [Type]) -> Self {
        let positions: HashMap<&Type, usize> = declared.iter().zip(0..).collect();
        let holder = |ty: &Type| {
            let members: Vec<&Type> = match ty {
                Type::Enum(id) => {
                    pack[*id].variants.iter().flat_map(|variant| &variant.payload).collect()
                }
                _ => pack.field_list(ty).iter().map(|field| &field.ty).collect(),
            };
            let mut holder = Holder::default();
            for (leaf, levels) in members.into_iter().flat_map(|member| leaves(member, 1)) {
                let deepest = match leaf {
                    inner @ (Type::Struct(_) | Type::Enum(_)) => {
                        holder.held.entry(positions[inner]).or_default()
                    }
                    _ => &mut holder.levels,
                };
                *deepest = levels.max(*deepest);
            }
            holder
        };
        let holders = declared.iter().map(holder).collect();
        Self { positions, holders }
    }

    pub(super) fn is_deep(&self, ty: &Type) -> bool {
        self.passes_limit(self.positions[ty], 0, &mut Vec::new(), &mut 0)
    }

    /// Follows every path, as rustc does, until it comes back to a type that is already on it.
    fn passes_limit(
        &self,
        at: usize,
        depth: usize,
        path: &mut Vec<usize>,
        steps: &mut usize,
    ) -> bool {
        *steps += 1;
        if depth + self.holders[at].levels > MOST_LEVELS || *steps > MOST_STEPS {
            return true;
        }
        path.push(at);
        let passes = self.holders[at].held.iter().any(|(&inner, levels)| {
            !path.contains(&inner) && self.passes_limit(inner, depth + levels, path, steps)
        });
        path.pop();
        passes
    }
}
