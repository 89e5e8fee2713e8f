//! What all screens share, through Leptos's context. Nothing here knows a screen.

mod engines;
mod explorers;
mod index;
mod library;
mod notices;
mod puzzles;
mod settings;
mod sites;

pub use engines::{engine, reviewer};
pub use explorers::explorer;
pub use index::{IndexContext, index};
pub use library::{Access, LibraryContext, library};
pub use notices::{Notices, notices, report};
pub use puzzles::choose_puzzle;
pub use settings::{SETTINGS_KEY, change_settings, settings, sound, wake_sound};
pub use sites::sites;

/// For the root component. Each part may use those before it.
pub fn provide() {
    notices::provide();
    settings::provide();
    engines::provide();
    library::provide();
    sites::provide();
    explorers::provide();
    index::provide();
    puzzles::provide();
}
