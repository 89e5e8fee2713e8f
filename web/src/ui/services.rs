//! What all screens share.

use super::library::Library;
use crate::browser::engine::Engine;
use crate::browser::reviewer::Reviewer;
use crate::browser::{sound, storage};
use crate::model::{settings::Settings, versioned};
use leptos::prelude::*;
use std::cell::OnceCell;

const SETTINGS_KEY: &str = "settings";

#[derive(Clone)]
struct Services {
    engine: Engine,
    reviewer: Reviewer,
    library: Library,
    settings: RwSignal<Settings>,
    notice: RwSignal<Option<String>>,
}

thread_local! {
    // Not a Leptos context, because tasks need them too, and have no owner to ask.
    static SERVICES: OnceCell<Services> = const { OnceCell::new() };
}

/// The first call must come from the root component, which then owns the signals.
fn with<T>(pick: fn(&Services) -> T) -> T {
    SERVICES.with(|services| {
        pick(services.get_or_init(|| {
            let engine = Engine::start();
            let (library, settings, notice) = Default::default();
            Services { reviewer: Reviewer::new(engine.clone()), engine, library, settings, notice }
        }))
    })
}

pub fn engine() -> Engine {
    with(|services| services.engine.clone())
}

pub fn reviewer() -> Reviewer {
    with(|services| services.reviewer.clone())
}

pub fn library() -> Library {
    with(|services| services.library)
}

pub fn settings() -> RwSignal<Settings> {
    with(|services| services.settings)
}

/// A problem that shows above every screen until it is dismissed.
pub fn notice() -> RwSignal<Option<String>> {
    with(|services| services.notice)
}

pub fn report(problem: impl Into<String>) {
    notice().set(Some(problem.into()));
}

pub fn load_settings() {
    match storage::read(SETTINGS_KEY, versioned::read) {
        Ok(stored) => settings().set(stored.unwrap_or_default()),
        Err(reason) => report(format!(
            "Your settings could not be read: {reason}. A copy of them stays in the browser's storage."
        )),
    }
}

pub fn change_settings(change: impl FnOnce(&mut Settings)) {
    settings().update(change);
    if !storage::save(SETTINGS_KEY, &versioned::write(&*settings().read_untracked())) {
        report("The browser's storage is blocked or full, so this setting lasts only until the page closes.");
    }
}

pub fn sound(notes: &[sound::Note]) {
    if settings().read_untracked().sound {
        sound::play(notes);
    }
}
