//! Compiles `data/` into `OUT_DIR`, unless the crate is to include `generated/` instead.

fn main() {
    #[cfg(feature = "compile")]
    statblock_build::Builder::new("data")
        .live(cfg!(feature = "live"))
        .committed("generated")
        .refresh_with("cargo statblock build")
        .build();
    #[cfg(not(feature = "compile"))]
    println!("cargo::rerun-if-changed=build.rs");
}
