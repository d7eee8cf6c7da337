//! Assets are embedded by the folder, and Cargo would not notice a new file by itself.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
