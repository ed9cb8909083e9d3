//! A write that is stopped at each of its steps leaves files that are wholly old or wholly new.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::rc::Rc;

use statblock_core::load::Files;
use tempfile::TempDir;

use super::*;
use crate::Disk;

type Hook = Box<dyn FnMut() -> io::Result<()>>;
type Tree = BTreeMap<String, String>;

thread_local!(static HOOK: RefCell<Option<Hook>> = const { RefCell::new(None) });

pub fn checkpoint() -> io::Result<()> {
    HOOK.with_borrow_mut(|hook| hook.as_mut().map_or(Ok(()), |hook| hook()))
}

/// Runs `work`, and `hook` with the number of each change to the disk. Gives their count too.
fn hooked<T>(
    mut hook: impl FnMut(usize) -> io::Result<()> + 'static,
    work: impl FnOnce() -> T,
) -> (T, usize) {
    let count = Rc::new(RefCell::new(0));
    let counter = count.clone();
    HOOK.set(Some(Box::new(move || hook(counter.replace_with(|count| *count + 1)))));
    let outcome = work();
    HOOK.set(None);
    (outcome, count.take())
}

fn fails_if(is_failing: bool) -> io::Result<()> {
    if is_failing { Err(io::Error::other("injected")) } else { Ok(()) }
}

/// Two packs, in which files are replaced, added and removed.
const FILES: [(&str, Option<&str>, Option<&str>); 5] = [
    ("base/a.toml", Some("old a"), Some("new a")),
    ("base/gone/b.toml", Some("old b"), None),
    ("base/made/deep/c.toml", None, Some("new c")),
    ("hard/d.toml", Some("old d"), Some("new d")),
    ("hard/e.toml", Some("old e"), Some("new e")),
];

fn old() -> Tree {
    FILES.iter().filter_map(|&(path, old, _)| Some((path.into(), old?.into()))).collect()
}

fn new() -> Tree {
    FILES.iter().filter_map(|&(path, _, new)| Some((path.into(), new?.into()))).collect()
}

fn project() -> TempDir {
    let root = TempDir::new().unwrap();
    for (path, text) in old() {
        fs::create_dir_all(root.path().join(&path).parent().unwrap()).unwrap();
        fs::write(root.path().join(path), text).unwrap();
    }
    root
}

/// Every file, hidden or not, and every empty folder.
fn tree(root: &Path) -> Tree {
    let mut found = Tree::new();
    let name = |path: &Path| path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
    for folder in folders::walk(root) {
        let children = crate::output::children(&folder).unwrap();
        found.extend(children.is_empty().then(|| (name(&folder), "an empty folder".into())));
        for (path, _) in children.iter().filter(|(_, is_folder)| !is_folder) {
            found.insert(name(path), String::from_utf8_lossy(&fs::read(path).unwrap()).into());
        }
    }
    found
}

fn write(root: &Path) -> Result<(), OutputError> {
    let edits = FILES.map(|(path, old, new)| Edit {
        path: root.join(path),
        old: old.map(Into::into),
        new: new.map(|text| text.as_bytes().into()),
    });
    Writer::lock([root.join("base"), root.join("hard")])?.apply(edits.into(), Durability::Cached)
}

fn steps() -> std::ops::Range<usize> {
    let root = project();
    let (outcome, count) = hooked(|_| Ok(()), || write(root.path()));
    assert!(outcome.is_ok() && count > 2 * FILES.len());
    assert_eq!(tree(root.path()), new());
    0..count
}

/// A project whose write could change nothing more from `step` on, as after a kill.
fn interrupted(step: usize) -> TempDir {
    let root = project();
    let _ = hooked(move |at| fails_if(at >= step), || write(root.path()));
    root
}

/// Reads one pack, which must make both whole, and tells whether they are new.
#[track_caller]
fn is_new_once_read(root: &Path, pack: &str) -> bool {
    Disk.list(&root.join(pack)).unwrap();
    let mut seen = tree(root);
    // The other pack may keep a journal that has nothing left to do, until it is read itself.
    seen.retain(|path, _| !path.ends_with(JOURNAL));
    assert!(seen == old() || seen == new(), "{seen:?}");
    for pack in ["base", "hard"] {
        Disk.list(&root.join(pack)).unwrap();
    }
    assert_eq!(tree(root), seen);
    seen == new()
}

#[test]
fn one_failure_at_any_step_changes_nothing() {
    for step in steps() {
        let root = project();
        match hooked(move |at| fails_if(at == step), || write(root.path())).0 {
            Ok(()) => assert!(is_new_once_read(root.path(), "base")),
            Err(_) => assert_eq!(tree(root.path()), old(), "step {step}"),
        }
    }
}

#[test]
fn reading_either_pack_settles_a_write_that_stopped_at_any_step() {
    for pack in ["base", "hard"] {
        let ends = steps().map(|step| is_new_once_read(interrupted(step).path(), pack));
        let ends: Vec<bool> = ends.collect();
        assert!(ends.is_sorted() && !ends[0] && ends[ends.len() - 1], "{ends:?}");
    }
}

#[test]
fn settling_can_itself_be_stopped_at_any_step() {
    for first in steps().step_by(2) {
        for second in 0.. {
            let root = interrupted(first);
            let read = || Disk.list(&root.path().join("base"));
            let (outcome, _) = hooked(move |at| fails_if(at >= second), read);
            is_new_once_read(root.path(), "hard");
            if outcome.is_ok() {
                break;
            }
        }
    }
}

#[test]
fn a_save_at_any_step_is_never_overwritten() {
    for (step, file) in steps().flat_map(|step| FILES.map(|(file, ..)| (step, file))) {
        let root = project();
        let path = root.path().join(file);
        let save = move |at| {
            if at == step {
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(&path, "saved").unwrap();
            }
            Ok(())
        };
        let (outcome, _) = hooked(save, || write(root.path()));
        let mut expected = if outcome.is_ok() { new() } else { old() };
        expected.insert(file.into(), "saved".into());
        assert_eq!(tree(root.path()), expected, "{file} at step {step}");
        assert!(outcome.err().is_none_or(|error| error.to_string().contains("in the meantime")));
    }
}

#[test]
fn an_edit_after_an_interruption_is_kept_with_the_version_that_it_was_made_in() {
    for (step, file) in steps().flat_map(|step| [(step, "base/a.toml"), (step, "hard/e.toml")]) {
        let root = interrupted(step);
        let text = fs::read_to_string(root.path().join(file)).unwrap() + " edited";
        fs::write(root.path().join(file), &text).unwrap();
        for pack in ["hard", "base"] {
            Disk.list(&root.path().join(pack)).unwrap();
        }
        let mut expected = if text.starts_with("new") { new() } else { old() };
        expected.insert(file.into(), text);
        assert_eq!(tree(root.path()), expected, "{file} at step {step}");
    }
}

fn half_written() -> TempDir {
    let has_begun = |root: &TempDir| tree(root.path())["base/a.toml"] == "new a";
    steps().map(interrupted).find(has_begun).unwrap()
}

#[test]
fn edits_on_both_sides_of_an_interruption_are_kept_and_reported_once() {
    let (root, mut expected) = (half_written(), old());
    for file in ["base/a.toml", "hard/e.toml"] {
        fs::write(root.path().join(file), "edited").unwrap();
        expected.insert(file.into(), "edited".into());
    }
    let error = Disk.list(&root.path().join("hard")).unwrap_err().to_string();
    assert!(error.contains("a.toml`: it was edited after an interrupted command"), "{error}");
    Disk.list(&root.path().join("hard")).unwrap();
    assert_eq!(tree(root.path()), expected);
}

#[test]
fn a_project_can_be_moved_before_it_is_settled() {
    let (root, elsewhere) = (half_written(), TempDir::new().unwrap());
    fs::rename(root.path(), elsewhere.path().join("moved")).unwrap();
    assert!(!is_new_once_read(&elsewhere.path().join("moved"), "hard"));
}

#[test]
fn a_journal_that_is_cut_short_is_dropped() {
    let bytes = fs::read(half_written().path().join("base").join(JOURNAL)).unwrap();
    let root = project();
    for length in (0..bytes.len()).step_by(7) {
        fs::write(root.path().join("base").join(JOURNAL), &bytes[..length]).unwrap();
        assert!(!is_new_once_read(root.path(), "base"));
    }
}

#[test]
fn a_journal_changes_nothing_outside_its_folder() {
    let root = project();
    let real = root.path().canonicalize().unwrap();
    let mut journal = Journal::new(WriteId::new(), &real.join("hard"), &[real.join("base")]);
    for (file, old, new) in [("base/a.toml", "other", "old a"), ("hard/d.toml", "old d", "new d")] {
        let (old, new) = (Some(old.into()), Some(new.as_bytes().into()));
        let edit = Edit { path: real.join(file), old, new };
        journal.steps.push(Step { target: real.join(file), edit });
    }
    journal
        .write(Durability::Cached)
        .and_then(|()| journal.mark(true, Durability::Cached))
        .unwrap();
    assert!(!is_new_once_read(root.path(), "hard"));
}

#[test]
fn a_reader_waits_for_a_write_that_is_under_way() {
    let (root, reader) = (project(), Rc::new(RefCell::new(None)));
    let (path, started) = (root.path().to_owned(), reader.clone());
    let read_in_the_middle = move |_| {
        if fs::read(path.join("base/a.toml"))? == b"new a" && started.borrow().is_none() {
            let hard = path.join("hard");
            let read = move || Disk.list(&hard).and_then(|_| fs::read(hard.join("e.toml")));
            started.replace(Some(std::thread::spawn(read)));
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
        Ok(())
    };
    hooked(read_in_the_middle, || write(root.path())).0.unwrap();
    assert_eq!(reader.take().unwrap().join().unwrap().unwrap(), b"new e");
    assert_eq!(tree(root.path()), new());
}

#[test]
fn a_file_that_another_program_has_open_is_replaced() {
    let root = project();
    let mut options = fs::File::options();
    #[cfg(windows)]
    std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 1);
    let file = options.read(true).open(root.path().join("hard/d.toml")).unwrap();
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_millis(300));
        drop(file);
    });
    write(root.path()).unwrap();
    assert_eq!(tree(root.path()), new());
}

#[cfg(unix)]
#[test]
fn a_link_stays_and_the_file_that_it_leads_to_is_settled_with_the_pack() {
    for step in 0.. {
        let root = project();
        let link = root.path().join("hard/d.toml");
        fs::create_dir(root.path().join("shared")).unwrap();
        fs::rename(&link, root.path().join("shared/d.toml")).unwrap();
        std::os::unix::fs::symlink("../shared/d.toml", &link).unwrap();
        let (outcome, _) = hooked(move |at| fails_if(at >= step), || write(root.path()));
        Disk.list(&root.path().join("hard")).unwrap();
        let age = |path: &Path| fs::read_to_string(path).unwrap()[..3].to_owned();
        assert_eq!(age(&link), age(&root.path().join("base/a.toml")));
        assert!(link.is_symlink());
        if outcome.is_ok() {
            return assert_eq!(age(&link), "new");
        }
    }
}

/// The test runs itself as the process that is killed.
#[test]
fn a_real_kill_at_any_step_is_settled() {
    const STEP: &str = "STATBLOCK_TEST_STOP_AT";
    if let Ok(step) = std::env::var(STEP) {
        let wait_for_the_kill = move |at: usize| {
            if at.to_string() == step {
                eprintln!("stopped");
                io::stdin().read_line(&mut String::new())?;
            }
            Ok(())
        };
        return hooked(wait_for_the_kill, || write(Path::new("."))).0.unwrap();
    }
    let ends = steps().map(|step| {
        let root = project();
        let mut child = Command::new(std::env::current_exe().unwrap())
            .args(["a_real_kill_at_any_step_is_settled", "--nocapture"])
            .env(STEP, step.to_string())
            .current_dir(root.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "stopped"));
        child.kill().and_then(|()| child.wait()).unwrap();
        is_new_once_read(root.path(), "hard")
    });
    let ends: Vec<bool> = ends.collect();
    assert!(ends.is_sorted() && !ends[0] && ends[ends.len() - 1], "{ends:?}");
}
