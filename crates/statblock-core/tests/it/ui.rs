//! Each input in `tests/ui` beside what the compiler says of it. A file is a pack's one file, and a
//! folder holds packs of which `top` is compiled. `SNAPSHOTS=overwrite` records new output.

use std::fs;
use std::path::{Path, PathBuf};

use statblock_build::Disk;
use statblock_core::Analysis;
use statblock_core::diagnostic::Code;
use statblock_core::load::load;

use crate::support::{MANIFEST, rendered, repository};

fn cases() -> Vec<PathBuf> {
    let paths = fs::read_dir("tests/ui").unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_none_or(|extension| extension == "toml")).collect()
}

fn output(case: &Path) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let (root, pack) = if case.is_dir() {
        (case, case.join("top"))
    } else {
        let bytes = fs::read(case).unwrap();
        let name = if bytes.starts_with(b"[pack]") {
            "pack.toml".as_ref()
        } else {
            case.file_name().unwrap()
        };
        fs::write(scratch.path().join("pack.toml"), MANIFEST).unwrap();
        fs::write(scratch.path().join(name), bytes).unwrap();
        (scratch.path(), scratch.path().to_owned())
    };
    rendered(&Analysis::new(load(&Disk, &pack).unwrap()))
        .replace(&format!("{}{}", root.display(), std::path::MAIN_SEPARATOR), "")
}

#[test]
fn diagnostics_read_as_recorded() {
    for case in cases() {
        let output = output(&case);
        assert!(!output.is_empty(), "{} draws no diagnostic", case.display());
        snapbox::assert_data_eq!(
            output,
            snapbox::Data::read_from(&case.with_extension("stderr"), None).raw()
        );
    }
}

#[test]
fn every_code_has_a_case_and_a_row_in_the_manual() {
    let recorded: String = cases().iter().map(|case| output(case)).collect();
    let manual = fs::read_to_string(repository("docs/errors.md")).unwrap();
    for id in Code::ALL.iter().map(|code| code.id()) {
        // Only the command reads spreadsheets, so its tests have those cases.
        // Likewise, only `statblock-live` loads content into a game, and only a build script inspects.
        let is_elsewhere = id.starts_with("E08") || ["E061", "E073", "W015", "W020"].contains(&id);
        assert!(recorded.contains(&format!("[{id}]")) || is_elsewhere, "no case for {id}");
        assert!(manual.contains(&format!("| {id} |")), "docs/errors.md lacks {id}");
    }
}
