//! Chooses the net to embed: ours, or the file in `WHITEOUT_EVALFILE`.

use std::env;

fn main() -> Result<(), env::VarError> {
    println!("cargo::rerun-if-env-changed=WHITEOUT_EVALFILE");
    let ours = format!("{}/whiteout.nnue", env::var("CARGO_MANIFEST_DIR")?);
    let chosen = env::var("WHITEOUT_EVALFILE").ok().filter(|path| !path.is_empty());
    println!("cargo::rustc-env=EMBEDDED_NET={}", chosen.unwrap_or(ours));
    Ok(())
}
