//! A pack with some values changed, for one question alone.
//!
//! The changes are compiled as an overlay that exists only in memory, so heirs and formulas follow
//! them, and every bound and proof holds as it would after a real edit.

mod rows;
mod values;

use std::collections::BTreeSet;
use std::str::FromStr;

use statblock_core::Analysis;
use statblock_core::diagnostic::{Faults, Level};
use statblock_core::load::{Input, Layer, MANIFEST};
use statblock_core::model::{Claim, Pack, QueryName};
use statblock_core::name;
use statblock_core::source::{LayerId, SourceFile};
use statblock_disk::failure::Failure;
use statblock_syntax::{Class, tokens};

use super::Axis;
use super::expression::Refusal;

/// What diagnostics call the text that a setting becomes.
const FILE: &str = "<--set>";

/// A path and the expression that it is set to, read from `monster.orc.level = 5`.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The parts of the path as canonical names.
    path: Vec<String>,
    /// The parts as they were typed, since the key of a map may be any text.
    typed_path: Vec<String>,
    expression: String,
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let setting = text.split_once('=').and_then(|(path, expression)| {
            let parts = path.split('.').map(|part| part.trim().trim_matches('"'));
            let typed_path: Vec<String> = parts.map(str::to_owned).collect();
            let path: Vec<String> =
                typed_path.iter().map(|part| name::canonical(part).into()).collect();
            let is_whole = path.len() >= 2 && path.iter().all(|part| !part.is_empty());
            let expression = expression.trim().to_owned();
            (is_whole && !expression.is_empty()).then_some(Self { path, typed_path, expression })
        });
        setting.ok_or(
            "write a path, `=` and a value, like `const.max_depth = 30` or `monster.orc.level = 5`",
        )
    }
}

impl Setting {
    /// Each bare name in the expression, with the offset at which it starts.
    fn names(&self) -> Vec<(usize, &str)> {
        let tokens = tokens(&self.expression);
        let is_bare = |at: usize| {
            let follows_path = at > 0 && matches!(tokens[at - 1].text, "." | "::");
            tokens[at].class == Class::Word
                && !follows_path
                && !matches!(tokens[at + 1].text, "::" | "=" | "(")
        };
        let start = |word: &str| word.as_ptr().addr() - self.expression.as_ptr().addr();
        (0..tokens.len())
            .filter(|&at| is_bare(at))
            .map(|at| (start(tokens[at].text), tokens[at].text))
            .collect()
    }

    fn reads(&self, key: &str) -> bool {
        self.names().iter().any(|(_, word)| name::canonical(word) == key)
    }

    fn refusal(&self, reason: impl std::fmt::Display) -> Refusal {
        Failure::Usage(format!("can't set `{}`: {reason}", self.path.join("."))).into()
    }

    fn unknown<'a>(&self, what: &str, key: &str, known: impl Iterator<Item = &'a str>) -> Refusal {
        let guess = name::closest(key, known).map(|near| format!("; did you mean `{near}`?"));
        self.refusal(format_args!("there is no {what} `{key}`{}", guess.unwrap_or_default()))
    }
}

/// A pack as a question sees it.
pub struct Scenario {
    input: Input,
    pack: Pack,
    /// The checks that an overlay removes, since they would take time and change no answer.
    checks: Vec<String>,
    /// The settings that read a `--for` name, and so are made for each case.
    varying: Vec<Setting>,
}

impl Scenario {
    /// The pack of an `analysis` of `input`, unless it has an error other than a failed check.
    pub fn new(input: Input, analysis: Analysis) -> Option<Self> {
        let checks = analysis.model().checks.iter();
        // With mods about, an overlay counts as one, and may not remove a `require`.
        let removable = checks
            .filter(|check| input.first_mod.is_none() || !matches!(check.claim, Claim::Require(_)));
        let checks = removable.map(|check| check.key.clone()).collect();
        Some(Self {
            input,
            pack: analysis.without_checks().into_pack().ok()?,
            checks,
            varying: Vec::new(),
        })
    }

    /// Makes `settings`. Those that read a name of `axes` wait for the cases of a [`Sweep`](super::Sweep).
    ///
    /// # Errors
    /// If a path names nothing or comes twice, or the pack doesn't compile with the new values.
    pub fn set(self, settings: &[Setting], axes: &[Axis]) -> Result<Self, Refusal> {
        for (at, setting) in settings.iter().enumerate() {
            if settings[..at].iter().any(|earlier| earlier.path == setting.path) {
                return Err(setting.refusal("`--set` gives it twice"));
            }
        }
        let varies = |setting: &Setting| axes.iter().any(|axis| setting.reads(axis.name()));
        let (varying, fixed): (Vec<_>, Vec<_>) = settings.iter().cloned().partition(varies);
        let changed = if fixed.is_empty() { self } else { self.with(&fixed, &[])? };
        Ok(Self { varying, ..changed })
    }

    /// The pack, with the settings that are the same in every case.
    pub fn pack(&self) -> &Pack {
        &self.pack
    }

    /// Whether the pack differs with the value of this name.
    pub(super) fn varies_with(&self, key: &str) -> bool {
        self.varying.iter().any(|setting| setting.reads(key))
    }

    /// The pack for the first value of each of `names`, unless it is the same in every case.
    pub(super) fn in_case(&self, names: &[QueryName]) -> Result<Option<Pack>, Refusal> {
        let Some(first) = self.varying.first() else { return Ok(None) };
        let pack = self.with(&self.varying, names)?.pack;
        let keys = |pack: &Pack| -> Vec<String> {
            pack.tables
                .iter()
                .flat_map(|table| &table.entries)
                .map(|entry| entry.key.clone())
                .collect()
        };
        if keys(&pack) != keys(&self.pack) {
            return Err(
                first.refusal("a family would have other entries in each case of the sweep")
            );
        }
        Ok(Some(pack))
    }

    fn with(&self, settings: &[Setting], names: &[QueryName]) -> Result<Self, Refusal> {
        let mut copies = BTreeSet::new();
        for setting in settings {
            copies.extend(rows::copy_of_rows(&self.pack, setting)?);
        }
        let with_copies = (!copies.is_empty())
            .then(|| self.overlaid(self.input.clone(), copies.into_iter().collect()))
            .transpose()?;
        let base = with_copies.as_ref().unwrap_or(self);

        let (mut input, mut lines, mut splices) = (base.input.clone(), Vec::new(), Vec::new());
        for setting in settings {
            match rows::change(&base.pack, setting, names)? {
                None => lines.push(values::patch(&base.pack, setting, names)?),
                Some(rows::Change::Patch(line)) => lines.push(line),
                Some(rows::Change::Splice(splice)) => splices.push((splice, setting)),
            }
        }
        rows::splice_all(&mut input, splices)?;
        base.overlaid(input, lines)
    }

    /// What `input` compiles to under an overlay of these `lines`.
    fn overlaid(&self, mut input: Input, mut lines: Vec<String>) -> Result<Self, Refusal> {
        lines.extend(
            self.checks.iter().map(|key| format!("patch.check.{}.remove = true", quoted(key))),
        );
        add_overlay(&mut input, &self.pack.name, &lines.join("\n"));

        let analysis = Analysis::new(input.clone()).without_checks();
        let errors = analysis.diagnostics().iter().filter(|fault| fault.level() == Level::Error);
        let faults = Faults::new(errors.cloned().collect(), analysis.sources().clone());
        let pack = analysis.into_pack().map_err(|_| faults)?;
        Ok(Self { input, pack, checks: Vec::new(), varying: Vec::new() })
    }
}

/// Adds a pack that extends all the others, and holds `patches`.
fn add_overlay(input: &mut Input, name: &str, patches: &str) {
    let layer = LayerId(input.layers.len());
    let last = input.layers.last().expect("there is a pack");
    input.layers.push(Layer { bases: (0..layer.0).map(LayerId).collect(), ..last.clone() });
    let manifest = format!("pack = {{ name = {}, format = 1 }}", quoted(name));
    for (relative, text) in [(MANIFEST, manifest), ("set.toml", format!("{patches}\n"))] {
        input.sources.add(SourceFile::new(FILE.into(), relative.to_owned(), layer, text));
    }
}

/// Text as a TOML string.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

/// A dotted TOML key.
fn dotted<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let is_bare =
        |part: &str| part.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let parts =
        parts.into_iter().map(|part| if is_bare(part) { part.to_owned() } else { quoted(part) });
    parts.collect::<Vec<_>>().join(".")
}
