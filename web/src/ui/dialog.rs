//! A modal dialog that a signal opens.

use leptos::{ev, html, prelude::*};

/// Escape, a tap beside it, Back and its "Done" button all close it.
#[component]
pub fn Dialog(title: &'static str, open: RwSignal<bool>, children: Children) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    Effect::new(move || match (dialog.get(), open.get()) {
        (Some(dialog), true) => _ = dialog.show_modal(),
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    let leaving = window_event_listener(ev::hashchange, move |_| open.set(false));
    on_cleanup(move || leaving.remove());
    // The form fills the dialog, so only the backdrop has the dialog itself as its target.
    let on_click = move |event: ev::MouseEvent| {
        if event_target::<web_sys::Element>(&event).tag_name() == "DIALOG" && event.detail() < 2 {
            open.set(false);
        }
    };
    view! {
        <dialog class="sheet" node_ref=dialog aria-label=title on:close=move |_| open.set(false) on:click=on_click>
            <form method="dialog">
                <header><h2>{title}</h2><button class="primary">"Done"</button></header>
                {children()}
            </form>
        </dialog>
    }
}
