//! All that stands beside the coach on a wide screen, and one tap away on a small one.

use super::graph::Graph;
use super::notes::NoteEditor;
use super::overview::Overview;
use super::state::State;
use super::tools::Tools;
use leptos::prelude::*;

#[component]
pub fn Details(state: State) -> impl IntoView {
    let shows_notes = RwSignal::new(!state.has_game());
    let tab = move |name: &'static str, is_notes: bool| {
        view! { <button aria-pressed=move || (shows_notes.get() == is_notes).to_string() on:click=move |_| shows_notes.set(is_notes)>{name}</button> }
    };
    view! {
        <aside class="panel details" aria-label="Details">
            {state.has_game().then(|| view! { <Graph state /> <div class="tabs">{tab("Summary", false)} {tab("Notes", true)}</div> })}
            <div class="pane">
                {move || match shows_notes.get() {
                    true => view! { <NoteEditor state /> }.into_any(),
                    false => view! { <Overview state /> }.into_any(),
                }}
                <label class="switch"><input type="checkbox" bind:checked=state.shows_lines /> "Engine lines"</label>
            </div>
            <Tools state />
        </aside>
    }
}
