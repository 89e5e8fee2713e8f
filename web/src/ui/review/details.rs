//! All that stands beside the coach on a wide screen, and one tap away on a small one.

use super::explorer::Explorer;
use super::graph::Graph;
use super::lines::{LineChoices, LineOptions};
use super::notes::NoteEditor;
use super::overview::Overview;
use super::place::Tab;
use super::state::State;
use super::tags::TagEditor;
use super::tools::Tools;
use crate::ui::{coach::Overlay, context};
use leptos::prelude::*;

#[component]
pub fn Details(state: State, overlay: Overlay, options: LineOptions) -> impl IntoView {
    let button = move |name: &'static str, tab: Tab| {
        let choose = move |_| {
            // Starting the sound would hold up the explorer's first move.
            if tab == Tab::Explorer {
                context::wake_sound();
            }
            state.tab.set(tab);
        };
        view! { <button aria-pressed=move || (state.tab.get() == tab).to_string() on:click=choose>{name}</button> }
    };
    let tab = Memo::new(move |_| state.tab.get());
    view! {
        <aside class="panel details" aria-label="Details">
            {state.has_game().then(|| view! { <Graph state /> })}
            <div class="tabs">
                {state.has_game().then(|| button("Summary", Tab::Summary))} {button("Notes", Tab::Notes)} {button("Explorer", Tab::Explorer)}
            </div>
            <div class="pane">
                {move || match tab.get() {
                    Tab::Summary => view! { <Overview state /> }.into_any(),
                    Tab::Notes => view! { <NoteEditor state /> <TagEditor state /> }.into_any(),
                    Tab::Explorer => view! { <Explorer state overlay /> }.into_any(),
                }}
                <LineChoices state options />
            </div>
            <Tools state />
        </aside>
    }
}
