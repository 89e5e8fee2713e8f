use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// The standard output and error of a run in `folder`, which is an error if it failed.
pub fn lab(folder: &Path, arguments: &str) -> Result<String, String> {
    let output = Command::new(env!("CARGO_BIN_EXE_lab"))
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    if output.status.success() { Ok(text) } else { Err(text) }
}

/// A folder with the engine, which `cargo test --workspace` builds beside the lab, and two openings.
pub fn workshop() -> TempDir {
    let folder = TempDir::new().unwrap();
    let name = format!("whiteout{}", std::env::consts::EXE_SUFFIX);
    let engine = PathBuf::from(env!("CARGO_BIN_EXE_lab")).with_file_name(&name);
    std::os::unix::fs::symlink(
        engine.canonicalize().expect("run with --workspace"),
        folder.path().join(name),
    )
    .unwrap();
    let openings = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -\nnrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w KQkq - 0 1\n";
    std::fs::write(folder.path().join("book.epd"), openings).unwrap();
    folder
}
