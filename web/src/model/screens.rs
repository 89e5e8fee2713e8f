//! The table of screens: the address, title and needs of each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It waits until the library has been read, and cannot do without it.
    Library,
    /// Background reviews wait while it is open.
    Engine,
    /// Only one tab at a time may show it.
    OneTab,
}

/// Where the menu has room for a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Always,
    Wide,
    Never,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Screen {
    pub path: &'static str,
    pub title: &'static str,
    pub menu: Menu,
    needs: &'static [Need],
}

impl Screen {
    pub fn needs(&self, need: Need) -> bool {
        self.needs.contains(&need)
    }

    pub fn address(&self) -> String {
        format!("#/{}", self.path)
    }
}

macro_rules! screens {
    ($($name:ident: $path:literal, $title:literal, $menu:ident, [$($need:ident),*];)*) => {
        $(pub const $name: Screen = Screen { path: $path, title: $title, menu: Menu::$menu, needs: &[$(Need::$need),*] };)*
        /// In the order of the menu. Of two with one path, the first is the one without a query.
        pub const ALL: &[Screen] = &[$($name),*];
    };
}

screens! {
    HOME:     "",         "Whiteout",    Never,  [];
    PLAY:     "play",     "Play",        Always, [Engine, OneTab];
    IMPORT:   "review",   "Review",      Always, [];
    ANALYSIS: "analysis", "Analyse",     Wide,   [Engine];
    TRAIN:    "train",    "Train",       Always, [Library, Engine];
    PUZZLES:  "puzzles",  "Puzzles",     Wide,   [Engine];
    LIBRARY:  "library",  "Library",     Always, [Library];
    INSIGHTS: "insights", "Insights",    Wide,   [Library];
    ARENA:    "arena",    "Arena",       Wide,   [Engine];
    PROFILES: "profiles", "Profiles",    Never,  [Library];
    GAME:     "review",   "Game review", Never,  [Engine];
    STORED:   "library",  "Game review", Never,  [Library, Engine];
}
