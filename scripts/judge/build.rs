//! Embeds judge-io's source for `judge init`. Cargo knows where that source is, be it a checkout
//! or an unpacked package, so this package needs no copy of it.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = Path::new(judge_io::SOURCE_DIR);
    // Packaging rewrites a manifest, and keeps the one that was written beside it.
    let original = root.join("Cargo.toml.orig");
    let manifest = if original.exists() {
        original
    } else {
        root.join("Cargo.toml")
    };
    let mut code = format!("(include_str!({manifest:?}), &[");
    for file in files(&root.join("src"))? {
        let name = file
            .strip_prefix(root)
            .expect("the file lies under the root");
        // The name is also a key in a file that is shared between systems.
        let name = name.to_string_lossy().replace('\\', "/");
        code += &format!("({name:?}, include_str!({file:?})),");
    }
    code += "])";
    println!("cargo::rerun-if-changed={}", root.join("src").display());
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("judge_io.rs"), code)
}

/// The source and documentation files under a folder, without an editor's or a system's litter.
fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(files(&path)?);
        } else if path.is_file() && path.extension().is_some_and(|e| e == "rs" || e == "md") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}
