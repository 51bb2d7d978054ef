//! Has Cargo look out for new files in the folders that are embedded, which `rust-embed` cannot do.

fn main() {
    println!("cargo::rerun-if-changed=scripts");
    println!("cargo::rerun-if-changed=src/web/page");
}
