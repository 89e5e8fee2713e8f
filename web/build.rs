fn main() {
    // scripts/split-page.sh needs to know what refers to what.
    let is = |name, value| std::env::var(name).is_ok_and(|its| its == value);
    if is("CARGO_CFG_TARGET_ARCH", "wasm32") && is("PROFILE", "release") {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
