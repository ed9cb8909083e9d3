//! Random mixins, a family and an overlay of them, beside a plain model of what the manual says.

use std::collections::{BTreeMap, BTreeSet};

use statblock_core::diagnostic::Code;
use statblock_core::model::{Model, Value};

use super::seeded::Seeded;

/// Its key comes after those of the other random tables, which so keep their positions.
pub const TABLE: &str = "zz_gear";

const SCHEMA: &str = r#"
[enum.zz_tag]
values = ["zz0", "zz1", "zz2", "zz3"]

[table.zz_gear.fields]
price = "i64"
worth = { type = "i64", default = "= price * 2" }
tags = "set<zz_tag>"
runes = "list<u8>"
is_base = { type = "bool", default = false }
"#;
const TAGS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Base,
    Overlay,
}

#[derive(Clone, Copy)]
enum NumberLine {
    Set(i64),
    Add(i64),
    Times(i64),
    /// Adds the family's name `plus`.
    AddPlus,
}

#[derive(Clone, Copy)]
enum TagsLine {
    Set(usize),
    Add(usize),
    Remove(usize),
}

#[derive(Clone, Copy)]
enum RunesLine {
    Set(u8),
    Add(u8),
    Prepend(u8),
}

/// What one definition or patch says.
#[derive(Clone, Default)]
struct Lines {
    price: Option<NumberLine>,
    worth: Option<NumberLine>,
    tags: Option<TagsLine>,
    runes: Option<RunesLine>,
    is_base: Option<bool>,
}

#[derive(Clone)]
struct Definition {
    layer: Layer,
    is_template: bool,
    like: Vec<String>,
    /// Its own lines, and then those of each patch.
    parts: Vec<(Layer, Lines)>,
    /// The value of `plus`, in an entry of the family.
    plus: Option<i64>,
}

/// The values of an entry.
#[derive(Default)]
struct Gear {
    price: Option<i64>,
    /// The edits of the default, which wait for the last price.
    worth: Vec<(NumberLine, Option<i64>)>,
    tags: BTreeSet<usize>,
    runes: Vec<u8>,
    is_base: bool,
    /// Who wrote each edit of `tags` that had nothing to do, and that no later line has replaced.
    idle_edits: Vec<Layer>,
}

impl NumberLine {
    fn random(seeded: &mut Seeded) -> Self {
        let number = seeded.between(2, 4) as i64;
        seeded.pick(&[Self::Set(number * 10), Self::Add(number), Self::Times(number)])
    }

    fn apply(self, number: Option<i64>, plus: Option<i64>) -> Option<i64> {
        match self {
            Self::Set(new) => Some(new),
            Self::Add(amount) => Some(number? + amount),
            Self::Times(factor) => Some(number? * factor),
            Self::AddPlus => Some(number? + plus?),
        }
    }

    fn toml(self) -> String {
        match self {
            Self::Set(new) => new.to_string(),
            Self::Add(amount) => format!("{{ add = {amount} }}"),
            Self::Times(factor) => format!("{{ times = {factor} }}"),
            Self::AddPlus => "{ add = '= plus' }".to_owned(),
        }
    }
}

impl Lines {
    fn random(seeded: &mut Seeded) -> Self {
        let (tag, rune) = (seeded.below(TAGS), seeded.below(200) as u8);
        let (price, worth) = (NumberLine::random(seeded), NumberLine::random(seeded));
        let tags =
            [TagsLine::Set(tag), TagsLine::Add(tag), TagsLine::Add(tag), TagsLine::Remove(tag)];
        let runes = [RunesLine::Set(rune), RunesLine::Add(rune), RunesLine::Prepend(rune)];
        Self {
            price: seeded.one_in(2).then_some(price),
            worth: seeded.one_in(3).then_some(worth),
            tags: seeded.one_in(2).then(|| seeded.pick(&tags)),
            runes: seeded.one_in(2).then(|| seeded.pick(&runes)),
            is_base: seeded.one_in(2).then(|| !seeded.one_in(3)),
        }
    }

    fn toml(&self) -> String {
        let tags = self.tags.map(|line| match line {
            TagsLine::Set(tag) => format!("['zz{tag}']"),
            TagsLine::Add(tag) => format!("{{ add = ['zz{tag}'] }}"),
            TagsLine::Remove(tag) => format!("{{ remove = ['zz{tag}'] }}"),
        });
        let runes = self.runes.map(|line| match line {
            RunesLine::Set(rune) => format!("[{rune}]"),
            RunesLine::Add(rune) => format!("{{ add = [{rune}] }}"),
            RunesLine::Prepend(rune) => format!("{{ prepend = [{rune}] }}"),
        });
        let lines = [
            ("price", self.price.map(NumberLine::toml)),
            ("worth", self.worth.map(NumberLine::toml)),
            ("tags", tags),
            ("runes", runes),
            ("is_base", self.is_base.map(|truth| truth.to_string())),
        ];
        lines.into_iter().filter_map(|(key, text)| Some(format!("{key} = {}\n", text?))).collect()
    }
}

impl Gear {
    fn apply(&mut self, lines: &Lines, layer: Layer, plus: Option<i64>) {
        self.price = lines.price.map_or(self.price, |line| line.apply(self.price, plus));
        self.worth.extend(lines.worth.map(|line| (line, plus)));
        self.is_base = lines.is_base.unwrap_or(self.is_base);
        match lines.tags {
            Some(TagsLine::Set(tag)) => (self.tags, self.idle_edits) = ([tag].into(), Vec::new()),
            Some(TagsLine::Add(tag)) if !self.tags.insert(tag) => self.idle_edits.push(layer),
            Some(TagsLine::Remove(tag)) if !self.tags.remove(&tag) => self.idle_edits.push(layer),
            _ => {}
        }
        match lines.runes {
            Some(RunesLine::Set(rune)) => self.runes = vec![rune],
            Some(RunesLine::Add(rune)) => self.runes.push(rune),
            Some(RunesLine::Prepend(rune)) => self.runes.insert(0, rune),
            None => {}
        }
    }

    fn values(&self) -> Vec<Value> {
        let default = self.price.map(|price| price * 2);
        let worth = self.worth.iter().fold(default, |worth, (line, plus)| line.apply(worth, *plus));
        vec![
            Value::Int(self.price.unwrap().into()),
            Value::Int(worth.unwrap().into()),
            Value::Set(self.tags.iter().map(|&tag| Value::Variant(tag, None)).collect()),
            Value::List(self.runes.iter().map(|&rune| Value::Int(rune.into())).collect()),
            Value::Bool(self.is_base),
        ]
    }
}

/// The TOML of two packs, and the definitions that they add up to.
pub struct Heirs {
    pub base: String,
    pub overlay: String,
    definitions: BTreeMap<String, Definition>,
}

impl Heirs {
    pub fn new(seed: u64) -> Self {
        let seeded = &mut Seeded(seed);
        let mut heirs =
            Self { base: SCHEMA.to_owned(), overlay: String::new(), definitions: BTreeMap::new() };
        (0..seeded.between(3, 9)).for_each(|_| heirs.define(Layer::Base, seeded));
        let written: Vec<String> = heirs.definitions.keys().cloned().collect();
        for key in &written {
            if seeded.one_in(4) {
                heirs.patch(key, Layer::Overlay, Lines::random(seeded));
            }
        }
        let mixin = seeded.one_in(2).then(|| seeded.pick(&written));
        (0..seeded.below(3)).for_each(|_| heirs.define(Layer::Overlay, seeded));
        heirs.add_family(mixin, seeded);
        heirs
    }

    fn text(&mut self, layer: Layer) -> &mut String {
        if layer == Layer::Base { &mut self.base } else { &mut self.overlay }
    }

    /// Adds an entry or template that is like some earlier ones. An entry has no fault as yet.
    fn define(&mut self, layer: Layer, seeded: &mut Seeded) {
        let mut earlier: Vec<String> = self.definitions.keys().cloned().collect();
        // The order of keys is not that of descent.
        let key = format!("{}{}", seeded.pick(&["a", "m", "z"]), earlier.len());
        let like = (0..seeded.below(4).min(earlier.len()))
            .map(|_| earlier.swap_remove(seeded.below(earlier.len())))
            .collect::<Vec<_>>();
        let (is_template, mut lines) = (seeded.one_in(3), Lines::random(seeded));
        let parts = vec![(layer, lines.clone())];
        let mut definition = Definition { layer, is_template, like, parts, plus: None };
        self.definitions.insert(key.clone(), definition.clone());
        let gear = self.gear(&key);
        if !is_template && gear.price.is_none() {
            lines.price = Some(NumberLine::Set(7));
        }
        if !is_template && !gear.idle_edits.is_empty() {
            lines.tags = Some(TagsLine::Set(seeded.below(TAGS)));
        }
        *self.text(layer) += &format!(
            "[{TABLE}.{key}]\nabstract = {is_template}\nlike = {:?}\n{}",
            definition.like,
            lines.toml()
        );
        definition.parts = vec![(layer, lines)];
        self.definitions.insert(key, definition);
    }

    fn patch(&mut self, key: &str, layer: Layer, lines: Lines) {
        *self.text(layer) += &format!("[patch.{TABLE}.{key}]\n{}", lines.toml());
        self.definitions.get_mut(key).unwrap().parts.push((layer, lines));
    }

    /// Gives the base a family, which runs on the bases that both packs add up to.
    fn add_family(&mut self, mixin: Option<String>, seeded: &mut Seeded) {
        let (low, left_out) = (seeded.below(3) as i64 - 1, seeded.below(3) as i64);
        let lines = Lines {
            price: Some(NumberLine::AddPlus),
            tags: Some(TagsLine::Set(seeded.below(TAGS))),
            ..Lines::random(seeded)
        };
        let like = mixin.iter().map(|mixin| format!(", '{mixin}'")).collect::<String>();
        let is_mixin = mixin.iter().filter(|mixin| !self.definitions[*mixin].is_template);
        let when = is_mixin.map(|mixin| format!(" && b != {TABLE}::{mixin}")).collect::<String>();
        self.base += &format!(
            "[family.graded]\ntable = '{TABLE}'\nkey = '{{b}}_at_{{plus}}'\n\
             each = ['b = {TABLE}.filter(|g| g.is_base)', 'plus = {low}..=2']\n\
             when = 'plus != {left_out}{when}'\n[family.graded.entry]\nlike = ['{{b}}'{like}]\n{}",
            lines.toml()
        );

        let is_base = |key: &String| self.gear(key).is_base && Some(key) != mixin.as_ref();
        let bases: Vec<String> = self.entries().filter(|key| is_base(key)).cloned().collect();
        for base in bases {
            for plus in (low..=2).filter(|plus| *plus != left_out) {
                let key = format!("{base}_at_{plus}").replace('-', "minus_");
                let definition = Definition {
                    layer: Layer::Base,
                    is_template: false,
                    like: [base.clone()].into_iter().chain(mixin.clone()).collect(),
                    parts: vec![(Layer::Base, lines.clone())],
                    plus: Some(plus),
                };
                self.definitions.insert(key.clone(), definition);
                if seeded.one_in(5) {
                    self.patch(&key, Layer::Overlay, Lines { tags: None, ..Lines::random(seeded) });
                }
            }
        }
    }

    fn entries(&self) -> impl Iterator<Item = &String> {
        self.definitions.iter().filter(|(_, own)| !own.is_template).map(|(key, _)| key)
    }

    fn gear(&self, key: &str) -> Gear {
        let mut gear = Gear::default();
        self.apply(key, &mut gear, &mut BTreeSet::new());
        gear
    }

    /// Applies a definition after its parents, unless it is among those that are `applied`.
    fn apply(&self, key: &str, gear: &mut Gear, applied: &mut BTreeSet<String>) {
        if applied.insert(key.to_owned()) {
            let own = &self.definitions[key];
            own.like.iter().for_each(|parent| self.apply(parent, gear, applied));
            own.parts.iter().for_each(|(layer, lines)| gear.apply(lines, *layer, own.plus));
        }
    }

    /// Whether the overlay has written an idle edit, or an entry that has one. An edit of the base
    /// that the overlay has made idle is no fault.
    pub fn is_faulty(&self) -> bool {
        self.entries().any(|key| {
            let idle_edits = self.gear(key).idle_edits;
            let is_new = self.definitions[key].layer == Layer::Overlay;
            idle_edits.iter().any(|layer| is_new || *layer == Layer::Overlay)
        })
    }

    /// Asserts that `pack` has these entries and no others.
    pub fn assert_made_in(&self, pack: &Model) {
        let entries = &pack[pack.find_table(TABLE).unwrap()].entries;
        let made: Vec<_> = entries.iter().map(|entry| (&entry.key, entry.values.clone())).collect();
        let meant: Vec<_> = self.entries().map(|key| (key, self.gear(key).values())).collect();
        assert_eq!(made, meant, "{}\n# The overlay\n{}", self.base, self.overlay);
    }
}

#[test]
fn mixins_and_families_make_what_a_plain_model_makes() {
    let (mut refused, mut members) = (0, 0);
    for heirs in (0..400).map(Heirs::new) {
        let analysis = super::analysed(
            &format!("pack = {{ name = 'base', format = 1 }}\n{}", heirs.base),
            &format!(
                "pack = {{ name = 'top', format = 1, extends = '../base' }}\n{}",
                heirs.overlay
            ),
        );
        let codes = Vec::from_iter(analysis.diagnostics().iter().map(|fault| fault.code));
        assert!(
            codes.iter().all(|code| *code == Code::InvalidEdit)
                && codes.is_empty() != heirs.is_faulty(),
            "{}\n# The overlay\n{}\n{}",
            heirs.base,
            heirs.overlay,
            analysis.faults()
        );
        if heirs.is_faulty() {
            refused += 1;
        } else {
            heirs.assert_made_in(analysis.model());
            members += heirs.definitions.values().filter(|own| own.plus.is_some()).count();
        }
    }
    assert!(refused > 10 && members > 400, "{refused} refused, {members} entries of families");
}
