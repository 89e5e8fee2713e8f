//! Stored JSON, which always says which version of its format it is in.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Turns a value of one version into the next.
pub type Migration = fn(Value) -> Value;

/// A struct that is stored as JSON.
pub trait Versioned: Serialize + DeserializeOwned {
    /// From version 1 to 2, from 2 to 3, and so on. A change of format adds one.
    const MIGRATIONS: &'static [Migration] = &[];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("a newer version of this site saved it")]
    Newer,
    #[error("it is damaged")]
    Damaged,
}

impl From<serde_json::Error> for Unreadable {
    fn from(_: serde_json::Error) -> Self {
        Self::Damaged
    }
}

pub fn write<T: Versioned>(value: &T) -> String {
    #[derive(Serialize)]
    struct Stored<'a, T> {
        version: usize,
        #[serde(flatten)]
        value: &'a T,
    }
    serde_json::to_string(&Stored { version: T::MIGRATIONS.len() + 1, value })
        .expect("records are structs whose maps have text keys")
}

pub fn read<T: Versioned>(text: &str) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        version: std::num::NonZeroUsize,
    }
    let Header { version } = serde_json::from_str(text)?;
    Ok(match T::MIGRATIONS.get(version.get() - 1..).ok_or(Unreadable::Newer)? {
        [] => serde_json::from_str(text)?,
        steps => {
            let migrated = steps.iter().fold(serde_json::from_str(text)?, |value, step| step(value));
            // Going through text spares the page a second deserialiser for every record.
            serde_json::from_str(&migrated.to_string())?
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Length {
        millimetres: u64,
    }

    impl Versioned for Length {
        const MIGRATIONS: &'static [Migration] = &[
            |old| json!({ "centimetres": old["metres"].as_u64().map(|metres| 100 * metres) }),
            |old| json!({ "millimetres": old["centimetres"].as_u64().map(|centimetres| 10 * centimetres) }),
        ];
    }

    #[test]
    fn every_older_version_goes_through_the_rest_of_the_chain() {
        let length = Length { millimetres: 2000 };
        assert_eq!(write(&length), r#"{"version":3,"millimetres":2000}"#);
        for text in [r#"{"version":1,"metres":2}"#, r#"{"version":2,"centimetres":200}"#, &write(&length)] {
            assert_eq!(read::<Length>(text).as_ref(), Ok(&length));
        }
    }

    #[test]
    fn newer_and_damaged_records_are_told_apart() {
        assert_eq!(read::<Length>(r#"{"version":4,"microns":1}"#), Err(Unreadable::Newer));
        for text in ["", "[1]", r#"{"version":0}"#, r#"{"version":1}"#, r#"{"version":3,"millimetres":"x"}"#]
        {
            assert_eq!(read::<Length>(text), Err(Unreadable::Damaged), "{text}");
        }
    }
}
