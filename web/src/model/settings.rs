//! What the player has chosen.

use serde::{Deserialize, Serialize};
use whiteout_library::versioned::Versioned;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BoardStyle {
    Ice,
    Wood,
    Moss,
    Slate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PieceStyle {
    Classic,
    Bold,
    Carved,
}

impl PieceStyle {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Bold, Self::Carved];
    pub const NAMES: [&str; 3] = ["Classic", "Bold", "Carved"];

    /// scripts/pieces.mjs makes these.
    pub fn file(self) -> &'static str {
        ["pieces/standard.svg", "pieces/bold.svg", "pieces/carved.svg"][self as usize]
    }

    /// Who drew them, and their Creative Commons licence's name and path.
    pub fn credit(self) -> [&'static str; 3] {
        match self {
            Self::Classic => ["Cburnett and Rfc1394, adapted for cm-chessboard", "CC BY-SA 3.0", "by-sa/3.0"],
            Self::Bold => ["Font Awesome, outlined", "CC BY 4.0", "by/4.0"],
            Self::Carved => ["Skoll of game-icons.net, outlined", "CC BY 3.0", "by/3.0"],
        }
    }
}

impl Theme {
    pub const ALL: [Self; 3] = [Self::System, Self::Light, Self::Dark];
    /// For the player, and in the style sheets.
    pub const NAMES: [&str; 3] = ["System", "Light", "Dark"];
}

impl BoardStyle {
    pub const ALL: [Self; 4] = [Self::Ice, Self::Wood, Self::Moss, Self::Slate];
    /// For the player, and in the style sheets.
    pub const NAMES: [&str; 4] = ["Ice", "Wood", "Moss", "Slate"];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    pub board: BoardStyle,
    pub pieces: PieceStyle,
    pub sound: bool,
    /// The aids of the play screen.
    pub bar: bool,
    pub odds: bool,
    pub hints: bool,
    pub coach: bool,
    /// The length of a training session.
    pub minutes: u8,
}

impl Versioned for Settings {}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::System,
            board: BoardStyle::Ice,
            pieces: PieceStyle::Classic,
            sound: true,
            bar: true,
            odds: true,
            hints: true,
            coach: true,
            minutes: 10,
        }
    }
}

impl Settings {
    /// Takes from a backup each setting that has been left alone here.
    pub fn merge(&mut self, backup: Self) {
        fn pick<T: PartialEq>(ours: T, theirs: T, usual: T) -> T {
            if ours == usual { theirs } else { ours }
        }
        let usual = Self::default();
        *self = Self {
            theme: pick(self.theme, backup.theme, usual.theme),
            board: pick(self.board, backup.board, usual.board),
            pieces: pick(self.pieces, backup.pieces, usual.pieces),
            sound: pick(self.sound, backup.sound, usual.sound),
            bar: pick(self.bar, backup.bar, usual.bar),
            odds: pick(self.odds, backup.odds, usual.odds),
            hints: pick(self.hints, backup.hints, usual.hints),
            coach: pick(self.coach, backup.coach, usual.coach),
            minutes: pick(self.minutes, backup.minutes, usual.minutes),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use whiteout_library::versioned;

    #[test]
    fn a_backup_fills_in_only_the_settings_left_alone() {
        let backup =
            versioned::read(r#"{"version":1,"theme":"Light","board":"Moss","sound":false}"#).unwrap();
        let mut settings = Settings { theme: Theme::Dark, ..Settings::default() };
        settings.merge(backup);
        assert_eq!(settings, Settings { theme: Theme::Dark, ..backup });
        assert_eq!((settings.board, settings.sound), (BoardStyle::Moss, false));
    }
}
