//! Positions with their targets, and the files that hold them: JSON, packed by zstd with its checksum.

use super::subject::{Kind, View};
use crate::files;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::io::{Read, Write};
use std::path::Path;

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub view: View,
    /// The weight of each of the view's moves in the policy's target.
    pub weights: Vec<u32>,
    /// From -1 to 1, for the mover.
    #[serde(rename = "worth")]
    pub q: f32,
}

impl Example {
    fn fits(&self, kind: Kind) -> bool {
        let View { planes, moves, .. } = &self.view;
        planes.len() == kind.planes()
            && moves.len() == self.weights.len()
            && moves.iter().all(|&mv| usize::from(mv) < kind.squares().pow(2))
            && self.weights.iter().any(|&weight| weight > 0)
            && self.q.abs() <= 1.0
    }
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    game: Kind,
    examples: T,
}

pub fn write(path: &Path, game: Kind, examples: &[Example]) -> Result<()> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 3)?;
    encoder.include_checksum(true)?;
    encoder.write_all(&serde_json::to_vec(&File { version: VERSION, game, examples })?)?;
    files::write(path, &encoder.finish()?)
}

pub fn read(path: &Path, game: Kind) -> Result<Vec<Example>> {
    decode(&files::read(path)?, game).with_context(|| format!("cannot use {}", path.display()))
}

fn decode(bytes: &[u8], game: Kind) -> Result<Vec<Example>> {
    let mut text = Vec::new();
    zstd::Decoder::new(bytes)?.take(MAX_BYTES + 1).read_to_end(&mut text).context("it is damaged")?;
    ensure!(text.len() as u64 <= MAX_BYTES, "it unpacks to more than 1 GB");
    let header: File<serde::de::IgnoredAny> =
        serde_json::from_slice(&text).context("it holds no examples")?;
    ensure!(header.version == VERSION, "a newer lab wrote it, in version {}", header.version);
    ensure!(header.game == game, "it is for {}, not {}", header.game.name(), game.name());
    let file: File<Vec<Example>> = serde_json::from_slice(&text).context("it is damaged")?;
    ensure!(
        !file.examples.is_empty() && file.examples.iter().all(|example| example.fits(game)),
        "its examples do not fit the game"
    );
    Ok(file.examples)
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = r#"{"version":1,"game":"tic-tac-toe","examples":[{"view":{"planes":[1,16],"moves":[10,80],"may_mirror":true},"weights":[3,0],"worth":-0.5}]}"#;

    #[test]
    fn version_1_opens_and_bad_files_are_refused_with_their_cause() {
        let open = |text: &str| decode(&zstd::encode_all(text.as_bytes(), 0).unwrap(), Kind::TicTacToe);
        assert_eq!(open(VERSION_1).unwrap()[0].weights, [3, 0]);
        for (good, bad, cause) in [
            (":1,", ":2,", "newer"),
            ("tic-tac-toe", "chess", "for chess"),
            ("80", "81", "fit"),
            ("[3,0]", "[0,0]", "fit"),
        ] {
            assert!(open(&VERSION_1.replace(good, bad)).unwrap_err().to_string().contains(cause));
        }
    }
}
