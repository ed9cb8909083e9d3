//! Which files make a pack, and the ways in which people save them.

use std::fs;
use std::path::Path;

use statblock_build::Disk;
use statblock_core::Analysis;
use statblock_core::load::{Input, MemoryFiles, find_packs, load};
use statblock_core::model::Value;

use crate::support::{MANIFEST, clean, value};

const CONTENT: &str =
    "[table.item.fields]\nlore = 'str'\n\n[item.\"épée\"]\nlore = '''\nThin.\nSharp.'''\n";

fn write(root: &Path, path: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
    fs::write(root.join(path), bytes).unwrap();
}

#[test]
fn encodings_line_ends_and_case_change_nothing() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{CONTENT}").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    for (name, bytes) in [
        ("a.toml", format!("\u{feff}{CONTENT}").into_bytes()),
        ("a.toml", CONTENT.replace('\n', "\r\n").into_bytes()),
        ("a.toml", CONTENT.replace('\n', "\r").into_bytes()),
        ("a.toml", utf16(u16::to_le_bytes)),
        ("a.toml", utf16(u16::to_be_bytes)),
        (
            "Deep/A.TOML",
            CONTENT.replace("item", "Item").replace("lore = '''", "LORE = '''").into_bytes(),
        ),
    ] {
        let root = tempfile::tempdir().unwrap();
        write(root.path(), "pack.toml", MANIFEST);
        write(root.path(), name, bytes);
        assert_eq!(
            value(&clean(Analysis::new(load(&Disk, root.path()).unwrap())), "item.épée.lore"),
            r"'Thin.\nSharp.'"
        );
    }
}

#[test]
fn hidden_files_nested_packs_and_link_loops_are_left_out() {
    let root = tempfile::tempdir().unwrap();
    for path in [
        "a/pack.toml",
        "a/.draft.toml",
        "a/.old/x.toml",
        "a/x/y.toml",
        "a/notes.txt",
        "a/mod/pack.toml",
        "a/mod/z.toml",
    ] {
        write(root.path(), path, "");
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", root.path().join("a/x/loop")).unwrap();
    let input = load(&Disk, &root.path().join("a")).unwrap();
    assert_eq!(
        input.sources.iter().map(|(_, file)| file.relative.as_str()).collect::<Vec<_>>(),
        ["pack.toml", "x/y.toml"]
    );
    assert_eq!(
        find_packs(&Disk, root.path()).unwrap(),
        [root.path().join("a"), root.path().join("a/mod")]
    );
    assert!(
        find_packs(&Disk, &root.path().join("a/.old"))
            .unwrap_err()
            .to_string()
            .contains("no `pack.toml`")
    );
}

#[test]
fn a_path_with_an_accent_is_spelled_as_on_the_disk() {
    let spellings = ["caf\u{e9}.png", "cafe\u{301}.png"];
    for (stored, written) in spellings.iter().flat_map(|stored| spellings.map(|own| (stored, own)))
    {
        let content = format!(
            "table.item.fields.icons = {{ type = 'list<path>', under = 'assets' }}
             item.cup.icons = ['{written}']
             const.logo = {{ type = 'path', under = 'assets', value = '{written}' }}"
        );
        let files = MemoryFiles::from_iter([
            ("game/pack.toml".to_owned(), MANIFEST),
            ("game/items.toml".to_owned(), &content),
            (format!("game/assets/{stored}"), ""),
        ]);
        let pack = Analysis::new(load(&files, Path::new("game")).unwrap()).into_pack().unwrap();
        let path = [Value::Str((*stored).into())];
        assert_eq!(pack.tables[0].entries[0].values[0].elements(), path);
        assert_eq!(pack.consts[0].value, path[0]);
    }
}

#[test]
fn many_long_files_give_every_entry_and_every_fault() {
    let compile = |slip: &str| {
        let mut files = vec![(
            "pack.toml".to_owned(),
            format!("{}[table.item.fields]\nprice = 'u8'", MANIFEST),
        )];
        for number in 0..12 {
            let padding = "# A long file is parsed beside the others.\n".repeat(500);
            let slip = if number % 5 == 1 { slip } else { "" };
            let text = format!("item.i{number}.price = {number}{slip}\n{padding}");
            files.push((format!("part_{number}.toml"), text));
        }
        let files: Vec<(&str, &str)> =
            files.iter().map(|(name, text)| (&**name, &**text)).collect();
        Analysis::new(Input::in_memory(&files))
    };
    let pack = clean(compile(""));
    for number in 0..12 {
        let price = value(&pack, &format!("item.i{number}.price"));
        assert_eq!(price, number.to_string());
    }
    // The `toml` crate finds the first fault, and the conversion of its tree finds the second.
    for slip in [" ]", &"0".repeat(35)] {
        assert_eq!(compile(slip).diagnostics().len(), 3, "{slip}");
    }
}
