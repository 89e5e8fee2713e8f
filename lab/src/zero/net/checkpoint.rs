//! Nets as safetensors files. One entry of the metadata holds the version, the shape and a checksum.

use super::{Net, Shape, device};
use crate::files;
use anyhow::{Context, Result, anyhow, ensure};
use candle_core::{DType, Device, Tensor};
use safetensors::SafeTensors;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path};

const KEY: &str = "whiteout";
const VERSION: u32 = 1;
/// Above the largest shape.
const MAX_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    shape: Shape,
    crc32: u32,
}

impl Net {
    pub fn save(&self, path: &Path) -> Result<()> {
        let header = serde_json::to_string(&Header {
            version: VERSION,
            shape: self.shape,
            crc32: checksum(&self.weights)?,
        })?;
        files::write(path, &safetensors::serialize(&self.weights, Some([(KEY.into(), header)].into()))?)
    }

    pub fn load(path: &Path) -> Result<Self> {
        let read = || {
            let metadata = std::fs::metadata(path)?;
            ensure!(
                metadata.is_file() && metadata.len() <= MAX_BYTES,
                "a checkpoint is a file of at most 1 GB"
            );
            decode(&std::fs::read(path)?)
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }
}

fn decode(bytes: &[u8]) -> Result<Net> {
    let (_, metadata) = SafeTensors::read_metadata(bytes)
        .map_err(|error| anyhow!("it is damaged, or no safetensors file ({error})"))?;
    let header = metadata.metadata().as_ref().and_then(|entries| entries.get(KEY));
    let header: serde_json::Value =
        serde_json::from_str(header.context("it is not a checkpoint of `lab zero`")?)
            .context("its header is damaged")?;
    ensure!(
        header["version"].as_u64() <= Some(VERSION.into()),
        "a newer lab wrote it, in version {}",
        header["version"]
    );
    let header: Header = serde_json::from_value(header).context("its header is damaged")?;

    let (shape, device) = (header.shape.check()?, device()?);
    let mut found = candle_core::safetensors::load_buffer(bytes, &Device::Cpu).context("it is damaged")?;
    let mut weights = BTreeMap::new();
    for matrix in shape.matrices() {
        let tensor = found
            .remove(&matrix.name)
            .filter(|tensor| tensor.dims() == matrix.size && tensor.dtype() == DType::F32);
        let tensor = tensor.with_context(|| {
            format!("it claims to be {shape}, but its matrix '{}' does not fit that", matrix.name)
        })?;
        weights.insert(matrix.name, tensor.to_device(&device)?);
    }
    ensure!(found.is_empty(), "it claims to be {shape}, but has more matrices than that");
    ensure!(checksum(&weights)? == header.crc32, "it is damaged: its weights do not match their checksum");
    Ok(Net { shape, weights, device })
}

/// Of the weights as little-endian bytes, in the order of the matrices' names.
fn checksum(weights: &BTreeMap<String, Tensor>) -> Result<u32> {
    let mut hasher = crc32fast::Hasher::new();
    for tensor in weights.values() {
        let values = tensor.flatten_all()?.to_vec1::<f32>()?;
        ensure!(values.iter().all(|value| value.is_finite()), "some weights are not numbers");
        hasher.update(&values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>());
    }
    Ok(hasher.finalize())
}
