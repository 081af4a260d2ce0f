//! Watches the files that the program embeds, chooses its SAT solver, and shortens its start.

fn main() {
    for folder in ["models", "instances", "src/studio/page"] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // CaDiCaL does not compile with MSVC, so varisat takes its place there.
    println!("cargo::rustc-check-cfg=cfg(cadical)");
    if cfg!(feature = "cadical") && !std::env::var("TARGET").is_ok_and(|it| it.ends_with("msvc")) {
        println!("cargo::rustc-cfg=cadical");
    }
    // These are for the program alone: whoever uses the crate as a library links as they like.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) {
        // At a fixed address, a megabyte of tables of fonts and characters needs no relocating.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        #[cfg(feature = "cadical")]
        link_cpp_library_statically();
    }
}

/// Loading the shared C++ library takes longer than an easy puzzle does. A linker prefers it to the
/// static one in the same folder, so the static one gets a folder of its own.
#[cfg(feature = "cadical")]
fn link_cpp_library_statically() -> Option<()> {
    use std::env::var;
    use std::path::Path;

    const LIBRARY: &str = "libstdc++.a";
    let mut compiler = cc::Build::new().cpp(true).try_get_compiler().ok()?.to_command();
    let found = compiler.arg(format!("-print-file-name={LIBRARY}")).output().ok()?.stdout;
    let folder = var("OUT_DIR").ok()?;
    std::fs::copy(String::from_utf8(found).ok()?.trim(), Path::new(&folder).join(LIBRARY)).ok()?;
    println!("cargo::rustc-link-arg-bins=-L{folder}");
    Some(())
}
