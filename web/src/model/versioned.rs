//! Stored JSON, which always says which version of its format it is in.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

const VERSION: u32 = 1;

pub fn write(value: &impl Serialize) -> String {
    let object = serde_json::to_string(value).unwrap_or_default();
    format!("{{\"version\":{VERSION},{}", object.trim_start_matches('{'))
}

pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, &'static str> {
    check(text).and_then(|()| serde_json::from_str(text).map_err(|_| "it is damaged"))
}

fn check(text: &str) -> Result<(), &'static str> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    // Parsing thousands of records twice would be felt.
    if text.starts_with("{\"version\":1,") {
        return Ok(());
    }
    match serde_json::from_str(text) {
        Ok(Header { version: VERSION }) => Ok(()),
        Ok(_) => Err("a newer version of this site saved it"),
        Err(_) => Err("it is damaged"),
    }
}

/// FNV-1a. Stored ids and checksums are made with it, so it must not change.
pub fn fingerprint(text: &str) -> String {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    format!("{:016x}", text.bytes().fold(0xCBF2_9CE4_8422_2325, step))
}
