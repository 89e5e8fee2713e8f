//! The wait after a site has had too many requests.

use leptos::prelude::*;
use whiteout_library::sync::Wait;

/// A screen reader hears of the wait once, and not each second.
#[component]
pub fn Countdown(wait: RwSignal<Option<Wait>>) -> impl IntoView {
    let site = Memo::new(move |_| wait.get().map(|wait| wait.site));
    let line = move |site| {
        view! {
            <p class="countdown">
                <span role="status">{format!("{site} is limiting requests from here. ")}</span>
                <span role="timer">{move || wait.get().map(|wait| format!("Going on in {} s.", wait.seconds))}</span>
            </p>
        }
    };
    move || site.get().map(line)
}
