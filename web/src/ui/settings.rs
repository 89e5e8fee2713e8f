//! The settings dialog.

use super::board::PieceChoices;
use super::context::{change_settings, settings};
use super::{controls::Choices, dialog::Dialog};
use crate::model::settings::{BoardStyle, Settings, Theme};
use leptos::prelude::*;

type Flag = fn(&mut Settings) -> &mut bool;

const AIDS: [(&str, Flag); 4] = [
    ("Evaluation bar", |settings| &mut settings.bar),
    ("Win, draw, loss odds", |settings| &mut settings.odds),
    ("Hints", |settings| &mut settings.hints),
    ("Coach", |settings| &mut settings.coach),
];

#[component]
pub fn SettingsDialog(open: RwSignal<bool>, shortcuts: RwSignal<bool>) -> impl IntoView {
    let (theme, board) = (
        Signal::derive(|| settings().read().theme as usize),
        Signal::derive(|| settings().read().board as usize),
    );
    Effect::new(move || {
        let Some(root) = document().document_element() else { return };
        _ = root.set_attribute("data-theme", Theme::NAMES[theme.get()]);
        _ = root.set_attribute("data-board", BoardStyle::NAMES[board.get()]);
    });
    let set_theme =
        Callback::new(|index: usize| change_settings(|settings| settings.theme = Theme::ALL[index]));
    let set_board =
        Callback::new(|index: usize| change_settings(|settings| settings.board = BoardStyle::ALL[index]));
    view! {
        <Dialog title="Settings" open>
            <Choices legend="Theme" names=&Theme::NAMES chosen=theme choose=set_theme />
            <Choices legend="Board" names=&BoardStyle::NAMES chosen=board choose=set_board />
            <PieceChoices />
            {switch(("Sounds", |settings| &mut settings.sound))}
            <fieldset><legend>"Help while you play"</legend><div class="switches">{AIDS.map(switch)}</div></fieldset>
            <button class="keyboard-only" on:click=move |_| shortcuts.set(true)>"Keyboard shortcuts"</button>
            <p class="credits">"Whiteout runs on your device, with no account. Icons by Lucide (ISC)."</p>
        </Dialog>
    }
}

fn switch((label, flag): (&'static str, Flag)) -> impl IntoView {
    let change = move |event| change_settings(|settings| *flag(settings) = event_target_checked(&event));
    view! { <label class="switch"><input type="checkbox" prop:checked=move || *flag(&mut settings().get()) on:change=change />{label}</label> }
}
