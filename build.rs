//! What Cargo cannot be told in its manifest.

fn main() {
    // Assets are embedded by the folder, and a new file would go unnoticed.
    println!("cargo::rerun-if-changed=assets");

    // Function names are a fifth of the site's download. `strip = true` would also remove a
    // section that wasm-bindgen reads.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg-bins=--strip-all");
        println!("cargo::rustc-link-arg-bins=--keep-section=target_features");
    }
}
