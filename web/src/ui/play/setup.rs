//! The dialog that sets up a new game.

use crate::model::play::{Play, TOP_LEVEL};
use leptos::{html, prelude::*};
use whiteout_core::Color;

#[component]
pub fn Setup(open: RwSignal<bool>, play: RwSignal<Play>, on_start: Callback<Play>) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    let level = RwSignal::new(play.read_untracked().level);
    let side = RwSignal::new(Some(play.read_untracked().player));
    Effect::new(move || match dialog.get() {
        Some(dialog) if open.get() => drop(dialog.show_modal()),
        Some(dialog) => dialog.close(),
        None => {}
    });
    let start = move |_| {
        let random = if js_sys::Math::random() < 0.5 { Color::White } else { Color::Black };
        on_start.run(Play::new(side.get().unwrap_or(random), level.get()));
    };
    let levels = (1..=TOP_LEVEL)
        .map(|number| view! { <Choice group="level" label=number.to_string() value=number chosen=level /> })
        .collect_view();
    let abandons = move || play.read().turn().is_some() && play.read().last_own_ply().is_some();
    view! {
        <dialog node_ref=dialog aria-labelledby="setup-title" on:close=move |_| open.set(false)>
            <form method="dialog" on:submit=start>
                <h2 id="setup-title">"New game"</h2>
                <fieldset>
                    <legend>"Level"</legend>
                    <div class="choices levels">{levels}</div>
                    <p class="scale"><span>"Beginner"</span><span>"Full strength"</span></p>
                </fieldset>
                <fieldset>
                    <legend>"You play"</legend>
                    <div class="choices">
                        <Choice group="side" label="White".into() value=Some(Color::White) chosen=side />
                        <Choice group="side" label="Random".into() value=None chosen=side />
                        <Choice group="side" label="Black".into() value=Some(Color::Black) chosen=side />
                    </div>
                </fieldset>
                <Show when=abandons><p class="quiet">"This replaces the game in progress."</p></Show>
                <div class="actions">
                    <button type="button" on:click=move |_| open.set(false)>"Cancel"</button>
                    <button class="primary" type="submit">"Start game"</button>
                </div>
            </form>
        </dialog>
    }
}

#[component]
fn Choice<T: Copy + PartialEq + Send + Sync + 'static>(
    group: &'static str,
    label: String,
    value: T,
    chosen: RwSignal<T>,
) -> impl IntoView {
    view! {
        <label>
            <input type="radio" name=group prop:checked=move || chosen.get() == value on:change=move |_| chosen.set(value) />
            <span>{label}</span>
        </label>
    }
}
