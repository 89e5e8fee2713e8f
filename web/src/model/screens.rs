//! The table of screens: the address, title and needs of each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It waits until the library has been read, and cannot do without it.
    Library,
    /// Background reviews wait while it is open.
    Engine,
    /// Its board fills the window, although it needs no engine.
    Room,
    /// Only one tab at a time may show it.
    OneTab,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Screen {
    pub path: &'static str,
    pub title: &'static str,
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
    ($($name:ident: $path:literal, $title:literal, [$($need:ident),*];)*) => {
        $(pub const $name: Screen = Screen { path: $path, title: $title, needs: &[$(Need::$need),*] };)*
        /// Of two with one path, the first is the one without a query.
        pub const ALL: &[Screen] = &[$($name),*];
    };
}

screens! {
    HOME:     "",         "Home",        [];
    PLAY:     "play",     "Play",        [Engine, OneTab];
    IMPORT:   "review",   "Review",      [];
    ANALYSIS: "analysis", "Analyse",     [Engine];
    TRAIN:    "train",    "Train",       [Library, Engine];
    PUZZLES:  "puzzles",  "Puzzles",     [Engine];
    SESSION:  "session",  "Today's session", [Library, Engine];
    THEMES:   "themes",   "Themes",      [Library];
    RUN:      "run",      "Puzzle run",  [Engine];
    DEFENCE:  "defence",  "Defence",     [Library, Engine];
    ENDGAMES: "endgames", "Endgames",    [Library];
    ENDING:   "endgames", "Endgames",    [Library, Engine];
    REPORT:   "report",   "Report",      [Library];
    LIBRARY:  "library",  "Library",     [Library];
    INSIGHTS: "insights", "Insights",    [Library];
    ARENA:    "arena",    "Arena",       [Engine];
    PROFILES: "profiles", "Profiles",    [Library];
    STUDY:    "study",    "Study",       [Library];
    EDITOR:   "editor",   "Set up a position", [Room];
    OPENINGS: "openings", "Openings",    [Library];
    DRILL:    "drill",    "Drill",       [Library, Room];
    GAME:     "review",   "Game review", [Engine];
    STORED:   "library",  "Game review", [Library, Engine];
}
