//! Icons, and the controls for stepping through a game.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

pub const SNOWFLAKE: &str = "M12 3v18M4.2 7.5l15.6 9M4.2 16.5l15.6-9";
const FLIP: &str = "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4";

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    First,
    Back,
    Forward,
    Last,
}

/// Each step's name, key and icon.
const STEPS: [(Step, &str, &str, &str); 4] = [
    (Step::First, "First position", "ArrowUp", "M6 5v14M18 5l-8 7 8 7"),
    (Step::Back, "Previous move", "ArrowLeft", "M15 5l-8 7 8 7"),
    (Step::Forward, "Next move", "ArrowRight", "M9 5l8 7-8 7"),
    (Step::Last, "Last position", "ArrowDown", "M18 5v14M6 5l8 7-8 7"),
];

#[component]
pub fn Icon(path: &'static str) -> impl IntoView {
    view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=path /></svg> }
}

/// Buttons that step and flip, and the keys that do the same.
#[component]
pub fn Stepper(on_step: Callback<Step>, flipped: RwSignal<bool>) -> impl IntoView {
    let flip = move || flipped.update(|flipped| *flipped = !*flipped);
    let keys = window_event_listener(ev::keydown, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let typing =
            target.is_some_and(|element| element.matches("input, textarea, select").unwrap_or(false));
        if typing || event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        if let Some((step, ..)) = STEPS.iter().find(|step| step.2 == event.key()) {
            event.prevent_default();
            on_step.run(*step);
        } else if event.key() == "f" {
            flip();
        }
    });
    on_cleanup(move || keys.remove());
    let button = move |(step, name, _, path)| view! { <button aria-label=name title=name on:click=move |_| on_step.run(step)><Icon path /></button> };
    view! {
        <div class="stepper">
            {STEPS.map(button)}
            <button aria-label="Flip the board" title="Flip the board (F)" on:click=move |_| flip()><Icon path=FLIP /></button>
        </div>
    }
}

/// Scrolls the move list, and not the page, so that its current move shows.
pub fn reveal_current_move() {
    request_animation_frame(|| {
        let find =
            |selector| document().query_selector(selector).ok().flatten()?.dyn_into::<HtmlElement>().ok();
        if let Some(list) = find(".moves") {
            let (top, left) = find(".moves [aria-current]")
                .map_or((0, 0), |current| (current.offset_top(), current.offset_left()));
            list.set_scroll_top(top - list.client_height() / 2 + 14);
            list.set_scroll_left(left - list.client_width() / 2);
        }
    });
}
