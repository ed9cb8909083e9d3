//! The API of `statblock-build`. This crate's build script runs the calls that need Cargo.

use std::fmt::Debug;
use std::panic;
use std::path::{Path, PathBuf};

use statblock_build::{Builder, Error, build};

implement!(Builder: Clone + Debug + Send + Sync + panic::UnwindSafe);
implement!(Error: std::error::Error + Send + Sync + 'static);
signatures! {
    build => fn(&'static str);
    build => fn(PathBuf);
    Builder::new => fn(&'static Path) -> Builder;
    Builder::committed => fn(Builder, String) -> Builder;
    Builder::refresh_with => fn(Builder, &'static str) -> Builder;
    Builder::refresh_with => fn(Builder, String) -> Builder;
    Builder::build => fn(&Builder);
    Builder::try_build => fn(&Builder) -> Result<(), Error>;
    Builder::assert_fresh => fn(&Builder);
}

fn complaint(builder: Builder) -> String {
    *panic::catch_unwind(move || builder.assert_fresh()).unwrap_err().downcast().unwrap()
}

#[test]
fn stale_code_names_the_command_that_refreshes_it() {
    let builder = Builder::new("packs/encodings").committed("absent").refresh_with("make packs");
    assert!(complaint(builder).contains("make packs"));
}

#[test]
fn a_fault_is_reported_with_its_place() {
    assert!(complaint(Builder::new("faulty")).contains("pack.toml:14:31"));
    assert!(Builder::new("absent").try_build().is_err());
}
