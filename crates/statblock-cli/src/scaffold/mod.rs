//! The crate that `init` makes.

mod origin;
mod package;

use std::path::{Path, PathBuf};

pub use origin::Origin;
use statblock_build::command::DEFAULT_OUT;
use statblock_build::command::DEFAULT_PATH;
use statblock_build::emit;
use statblock_core::load::{self, Input};
use statblock_disk::Disk;
use statblock_disk::writer::{Durability, Edit, Writer};

use crate::console::Console;
use crate::packs;
use statblock_disk::failure::{Failure, Outcome};
use statblock_lsp::schema;

// The templates end in `.in`, so that neither Cargo nor `statblock` takes them for real files.
macro_rules! templates {
    ($folder:literal: $($path:literal),*) => {
        &[$(($path, include_str!(concat!("../../templates/", $folder, $path, ".in")))),*]
    };
}

const PACK_FOLDER: &str = "data/game";
const PACK: &[(&str, &str)] = templates!("data/game/": "pack.toml", "schema.toml", "items.toml", "monsters.toml", "loot.toml");
const CODE: &[(&str, &str)] =
    templates!("": "Cargo.toml", "build.rs", "src/lib.rs", "src/main.rs", "tests/fresh.rs");

const ROOT_TABLES: &str = "
# For `cargo live`: your own code as in a debug build, and a quick compiler for each save.
[profile.live]
inherits = \"dev\"
package.\"*\".opt-level = 3

# This crate stands alone, even inside another workspace. To join one, delete this table and move
# the profile there.
[workspace]
";

/// The crate works without these, so where the user has one, theirs stays.
const EXTRAS: &[(&str, &str)] = &[
    ("README.md", include_str!("../../templates/README.md.in")),
    ("tombi.toml", include_str!("../../templates/tombi.toml.in")),
    (".taplo.toml", include_str!("../../templates/taplo.toml.in")),
    (".cargo/config.toml", "[alias]\nlive = \"run --features live{{profile}}\"\n"),
    (".helix/config.toml", include_str!("../../templates/editors/helix-config.toml.in")),
    (".helix/languages.toml", include_str!("../../templates/editors/helix-languages.toml.in")),
    (".nvim.lua", include_str!("../../templates/editors/nvim.lua.in")),
    (".vscode/settings.json", include_str!("../../templates/editors/vscode-settings.json.in")),
    (".gitignore", "/target\n"),
    (".gitattributes", "/schemas/*.json linguist-generated\n"),
    (".vscode/extensions.json", "{\n  \"recommendations\": [\"tombi-toml.tombi\"]\n}\n"),
];

/// The files of a new crate.
pub struct Scaffold {
    /// The name of its package.
    pub name: String,
    folder: PathBuf,
    files: Vec<(PathBuf, String)>,
    extras: Vec<(PathBuf, String)>,
}

impl Scaffold {
    /// The crate for `folder`, which gets Statblock from `origin`.
    pub fn new(folder: &Path, origin: &Origin, console: &mut Console) -> Outcome<Self> {
        let real = package::real_path(folder)?;
        let name = package::name(&real);
        // Only the root of a workspace may have profiles.
        let (workspace, profile) = if package::is_claimed_by_workspace(&real) {
            ("", "")
        } else {
            (ROOT_TABLES, " --profile live")
        };
        // The dependencies go in last, as a path may hold anything.
        let fill = |folder: &Path, &(path, template): &(&str, &str)| {
            let text = (template.replace("\r\n", "\n"))
                .replace("{{package}}", &name)
                .replace("{{crate}}", &name.replace('-', "_"))
                .replace("{{workspace}}", workspace)
                .replace("{{profile}}", profile)
                .replace("{{statblock-live}}", &origin.optional_dependency("statblock-live"))
                .replace("{{statblock}}", &origin.dependency("statblock"))
                .replace("{{statblock-build}}", &origin.dependency("statblock-build"));
            (folder.join(path), text)
        };
        let mut files: Vec<_> = CODE.iter().map(|file| fill(folder, file)).collect();
        files.extend(PACK.iter().map(|file| fill(&folder.join(PACK_FOLDER), file)));
        let extras = EXTRAS.iter().map(|file| fill(folder, file)).collect();

        let pack = packs::compile_input(Input::in_memory(PACK), console)?;
        let out = folder.join(DEFAULT_OUT).join(&pack.name);
        files.extend(emit::emit(&pack).into_iter().map(|file| (out.join(file.path), file.text)));
        let schema_path = folder.join(schema::files::FOLDER).join(format!("{}.json", pack.name));
        files.push((schema_path, schema::text(&pack)));
        Ok(Self { name, folder: folder.to_owned(), files, extras })
    }

    /// Writes all the files or none, and lists the extras that the user already had.
    pub fn write(&self) -> Outcome<Vec<&Path>> {
        let writer = Writer::create(&self.folder)?;
        let exists = |path: &Path| path.symlink_metadata().is_ok();
        let mut clashes =
            load::find_packs(&Disk, &self.folder.join(DEFAULT_PATH)).unwrap_or_default();
        clashes.extend(self.files.iter().map(|(path, _)| path.clone()).filter(|path| exists(path)));
        if !clashes.is_empty() {
            let list: String =
                clashes.iter().map(|clash| format!("\n  {}", clash.display())).collect();
            let message = "`init` overwrites nothing, and these are in the way:";
            return Err(Failure::Usage(format!("{message}{list}")));
        }
        let (kept, extras): (Vec<_>, Vec<_>) =
            self.extras.iter().partition(|extra| exists(&extra.0));
        let edits = self.files.iter().chain(extras).map(|(path, text)| Edit {
            path: path.clone(),
            old: None,
            new: Some(text.as_bytes().into()),
        });
        writer.apply(edits.collect(), Durability::Cached)?;
        Ok(kept.into_iter().map(|(path, _)| &**path).collect())
    }
}
