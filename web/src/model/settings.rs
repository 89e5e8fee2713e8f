//! What the player has chosen.

use serde::{Deserialize, Serialize};

pub const THEMES: [&str; 3] = ["System", "Light", "Dark"];
pub const BOARDS: [&str; 4] = ["Ice", "Wood", "Moss", "Slate"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: String,
    pub board: String,
    pub sound: bool,
    /// The aids of the play screen.
    pub bar: bool,
    pub odds: bool,
    pub hints: bool,
    pub coach: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: THEMES[0].into(),
            board: BOARDS[0].into(),
            sound: true,
            bar: true,
            odds: true,
            hints: true,
            coach: true,
        }
    }
}
