//! The numbers that rest on the net's scores, as files that the crates include.

use crate::files;
use anyhow::Result;
use std::path::PathBuf;

/// Where a fit goes.
#[derive(clap::Args)]
pub struct Output {
    /// Write the fit to this file, marked with the built-in net
    #[arg(long, value_name = "FILE")]
    write: Option<PathBuf>,
}

impl Output {
    /// Prints `expression`, which is Rust, and writes it if that was asked for.
    pub fn give(&self, source: &str, expression: &str) -> Result<()> {
        let text = format!("// Fitted to {source}, {}\n{expression}\n", mark());
        print!("{text}");
        self.write.as_ref().map_or(Ok(()), |path| files::write(path, text.as_bytes()))
    }
}

/// Names the built-in net by the checksum at its end.
fn mark() -> String {
    let checksum = whiteout_nets::EVALUATION.last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
    format!("for the net {checksum:08x}.")
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_fit_belongs_to_the_built_in_net() {
        for fit in [
            include_str!("../../engine-core/src/eval/nnue/wdl.fit"),
            include_str!("../../engine-core/src/level/styles.fit"),
            include_str!("../../game/src/score_map.fit"),
            include_str!("../../game/src/odds.fit"),
        ] {
            assert!(fit.contains(&super::mark()), "run scripts/refit.sh, since the net has changed:\n{fit}");
        }
    }
}
