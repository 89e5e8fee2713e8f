//! The settings dialog.

use super::context::{change_settings, settings};
use super::controls::{Choices, Icon};
use crate::model::settings::{BoardStyle, Settings, Theme};
use leptos::{html, prelude::*};

const SLIDERS: &str = "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5";

type Flag = fn(&mut Settings) -> &mut bool;

const AIDS: [(&str, Flag); 4] = [
    ("Evaluation bar", |settings| &mut settings.bar),
    ("Win, draw, loss odds", |settings| &mut settings.odds),
    ("Hints", |settings| &mut settings.hints),
    ("Coach", |settings| &mut settings.coach),
];

#[component]
pub fn SettingsButton() -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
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
    let close = move |_| dialog.get().into_iter().for_each(|dialog| dialog.close());
    view! {
        <button class="plain" aria-label="Settings" title="Settings" on:click=move |_| _ = dialog.get().map(|dialog| dialog.show_modal())><Icon path=SLIDERS /></button>
        <dialog node_ref=dialog aria-label="Settings">
            <form method="dialog">
                <h2>"Settings"</h2>
                <Choices legend="Theme" names=&Theme::NAMES chosen=theme choose=set_theme />
                <Choices legend="Board" names=&BoardStyle::NAMES chosen=board choose=set_board />
                {switch(("Sounds", |settings| &mut settings.sound))}
                <fieldset><legend>"Help while you play"</legend><div class="switches">{AIDS.map(switch)}</div></fieldset>
                <div class="actions"><a class="button" href="#/profiles" on:click=close>"Profiles"</a><button class="primary">"Done"</button></div>
            </form>
        </dialog>
    }
}

fn switch((label, flag): (&'static str, Flag)) -> impl IntoView {
    let change = move |event| change_settings(|settings| *flag(settings) = event_target_checked(&event));
    view! { <label class="switch"><input type="checkbox" prop:checked=move || *flag(&mut settings().get()) on:change=change />{label}</label> }
}
