//! Writing the changes to a pack's files.

use std::fs;

use statblock_core::load::load;
use statblock_disk::Disk;
use statblock_edit::{Change, Splice, save};

#[test]
fn a_file_that_was_saved_since_it_was_loaded_stops_the_whole_write() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["a.toml", "pack.toml", "z.toml"];
    names.iter().for_each(|name| fs::write(folder.path().join(name), "# old\r\n").unwrap());
    let input = load(&Disk, folder.path()).unwrap();
    let splice = || vec![Splice { range: 2..5, text: "new\n# text".into(), cause: () }];
    let changes = Vec::from_iter(input.sources.iter().map(|(_, file)| Change::of(file, splice())));
    let texts = || names.map(|name| fs::read_to_string(folder.path().join(name)).unwrap());

    fs::write(folder.path().join("z.toml"), "# saved").unwrap();
    let failure = save(folder.path(), &changes).unwrap_err();
    assert!(failure.message().unwrap().contains("z.toml`: it changed in the meantime"));
    assert_eq!(texts(), ["# old\r\n", "# old\r\n", "# saved"]);

    save(folder.path(), &changes[..2]).unwrap();
    assert_eq!(texts(), ["# new\r\n# text\r\n", "# new\r\n# text\r\n", "# saved"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), names.len());
}
