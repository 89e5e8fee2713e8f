//! The list of keyboard shortcuts, which `?` opens.

use super::dialog::Dialog;
use leptos::{ev, prelude::*};

type Shortcut = (&'static [&'static str], &'static str);

const GROUPS: &[(&str, &[Shortcut])] = &[
    (
        "With a board",
        &[
            (&["←", "→"], "Previous and next move"),
            (&["↑", "↓"], "First and last position"),
            (&["F"], "Flip the board"),
            (&["Ctrl", "Z"], "Undo a change to your analysis or notes; with Shift, redo it"),
            (&["Enter"], "Play the move that you have typed, such as Nf3"),
        ],
    ),
    ("Anywhere", &[(&["?"], "Show this list"), (&["Esc"], "Close a dialog, or the coach's line")]),
];

#[component]
pub fn Shortcuts(open: RwSignal<bool>) -> impl IntoView {
    let keys = window_event_listener(ev::keydown, move |event| {
        // No move begins with a question mark, so an empty box for moves can spare it.
        let typing = "input:not(.typed:placeholder-shown, [type=radio], [type=checkbox]), textarea, select";
        if event.key() == "?" && !event_target::<web_sys::Element>(&event).matches(typing).unwrap_or(false) {
            event.prevent_default();
            open.update(|open| *open = !*open);
        }
    });
    on_cleanup(move || keys.remove());
    let row = |&(keys, action): &Shortcut| {
        view! { <dt>{keys.iter().map(|&key| view! { <kbd>{key}</kbd> }).collect_view()}</dt><dd>{action}</dd> }
    };
    let group = move |&(title, rows): &(&'static str, &[Shortcut])| {
        view! { <section class="shortcuts"><h3>{title}</h3><dl>{rows.iter().map(row).collect_view()}</dl></section> }
    };
    view! { <Dialog title="Keyboard shortcuts" open>{GROUPS.iter().map(group).collect_view()}</Dialog> }
}
