//! The settings, which all tabs and profiles share.

use super::notices::report;
use crate::browser::{sound, storage};
use crate::model::settings::Settings;
use leptos::prelude::*;
use whiteout_library::versioned;

pub const SETTINGS_KEY: &str = "settings";

pub(super) fn provide() {
    let stored = storage::read(SETTINGS_KEY, versioned::read).unwrap_or_else(|reason| {
        report(format!(
            "Your settings could not be read: {reason}. A copy of them stays in the browser's storage."
        ));
        None
    });
    let settings = RwSignal::<Settings>::new(stored.unwrap_or_default());
    storage::on_change(SETTINGS_KEY, move || settings.set(latest(settings)));
    provide_context(settings);
    provide_context(settings.read_only());
}

/// Another tab may have changed them a moment ago.
fn latest(settings: RwSignal<Settings>) -> Settings {
    storage::read(SETTINGS_KEY, versioned::read).ok().flatten().unwrap_or(settings.get_untracked())
}

pub fn settings() -> ReadSignal<Settings> {
    expect_context()
}

pub fn change_settings(change: impl FnOnce(&mut Settings)) {
    let settings = expect_context();
    let mut changed = latest(settings);
    change(&mut changed);
    settings.set(changed);
    if !storage::save(SETTINGS_KEY, &versioned::write(&changed)) {
        report("The browser's storage is blocked or full, so this setting lasts only until the page closes.");
    }
}

pub fn sound(notes: &[sound::Note]) {
    if settings().read_untracked().sound {
        sound::play(notes);
    }
}

/// For a tap that a sound may follow.
pub fn wake_sound() {
    if settings().read_untracked().sound {
        sound::wake();
    }
}
