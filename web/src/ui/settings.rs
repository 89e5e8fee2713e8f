//! The settings dialog.

use super::controls::{Choices, Icon};
use super::services::{change_settings, settings};
use crate::model::settings::{BOARDS, Settings, THEMES};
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
    Effect::new(|| {
        let (settings, root) = (settings().get(), document().document_element());
        for (name, value) in [("data-theme", settings.theme), ("data-board", settings.board)] {
            root.as_ref().map(|root| root.set_attribute(name, &value));
        }
    });
    let choice =
        |legend: &'static str, names: &'static [&'static str], field: fn(&mut Settings) -> &mut String| {
            let chosen = Signal::derive(move || {
                names.iter().position(|name| name == field(&mut settings().get())).unwrap_or(0)
            });
            let choose = Callback::new(move |index: usize| {
                change_settings(|settings| *field(settings) = names[index].into())
            });
            view! { <Choices legend names chosen choose /> }
        };
    view! {
        <button class="plain" aria-label="Settings" title="Settings" on:click=move |_| _ = dialog.get().map(|dialog| dialog.show_modal())><Icon path=SLIDERS /></button>
        <dialog node_ref=dialog aria-label="Settings">
            <form method="dialog">
                <h2>"Settings"</h2>
                {choice("Theme", &THEMES, |settings| &mut settings.theme)}
                {choice("Board", &BOARDS, |settings| &mut settings.board)}
                {switch(("Sounds", |settings| &mut settings.sound))}
                <fieldset><legend>"Help while you play"</legend><div class="switches">{AIDS.map(switch)}</div></fieldset>
                <button class="primary">"Done"</button>
            </form>
        </dialog>
    }
}

fn switch((label, flag): (&'static str, Flag)) -> impl IntoView {
    let change = move |event| change_settings(|settings| *flag(settings) = event_target_checked(&event));
    view! { <label class="switch"><input type="checkbox" prop:checked=move || *flag(&mut settings().get()) on:change=change />{label}</label> }
}
