//! Building the engine as it was at a git revision.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

fn output(command: &mut Command) -> Result<String> {
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    ensure!(output.status.success(), "{} failed", command.get_program().display());
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// The binary of `revision`, built once and then kept under `target/revisions`.
pub fn build(revision: &str) -> Result<PathBuf> {
    let git = |arguments: &[&str]| output(Command::new("git").args(arguments));
    let commit =
        git(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")])
            .with_context(|| format!("'{revision}' is not a revision of the repository here"))?;
    let root = git(&["rev-parse", "--show-toplevel"])?;
    let folder = Path::new(&root).join("target/revisions");
    let binary = folder.join(format!("whiteout-{}{}", &commit[..12], std::env::consts::EXE_SUFFIX));
    if binary.exists() {
        return Ok(binary);
    }
    let source = folder.join("source");
    if source.exists() {
        std::fs::remove_dir_all(&source)?;
    }
    output(Command::new("git").args(["clone", "--quiet", "--shared", "--no-checkout", &root]).arg(&source))?;
    output(Command::new("git").current_dir(&source).args(["checkout", "--quiet", "--detach", &commit]))?;
    output(
        Command::new("cargo")
            .current_dir(&source)
            .args(["build", "--release", "--target-dir"])
            .arg(folder.join("target")),
    )?;
    std::fs::rename(
        folder.join(format!("target/release/whiteout{}", std::env::consts::EXE_SUFFIX)),
        &binary,
    )?;
    Ok(binary)
}
