//! What Cargo cannot be told in its manifest.

fn main() {
    // Assets are embedded by the folder, and a new file would go unnoticed.
    println!("cargo::rerun-if-changed=assets");
}
