//! Stepping through moves with buttons and keys.

use super::gestures::{self, Hold};
use crate::ui::icon::{Glyph, Icon, icons};
use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::Element;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    First,
    Back,
    Forward,
    Last,
}

impl Step {
    /// How far it goes.
    pub fn moves(self) -> isize {
        match self {
            Self::First => isize::MIN,
            Self::Back => -1,
            Self::Forward => 1,
            Self::Last => isize::MAX,
        }
    }
}

/// Each step's name, key and icon.
static STEPS: [(Step, &str, &str, Glyph); 4] = [
    (Step::First, "First position", "ArrowUp", icons::LuChevronFirst),
    (Step::Back, "Previous move", "ArrowLeft", icons::LuChevronLeft),
    (Step::Forward, "Next move", "ArrowRight", icons::LuChevronRight),
    (Step::Last, "Last position", "ArrowDown", icons::LuChevronLast),
];

/// Buttons that step and flip, and the keys and swipes that do the same.
#[component]
pub fn Stepper(on_step: Callback<Step>, flipped: RwSignal<bool>) -> impl IntoView {
    let flip = move || flipped.update(|flipped| *flipped = !*flipped);
    let keys = window_event_listener(ev::keydown, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        // An empty box for moves has no use for the arrow keys.
        let busy = if event.key() == "f" {
            "input, textarea, select"
        } else {
            "input:not(.typed:placeholder-shown), textarea, select, dialog *"
        };
        let typing = target.is_some_and(|element| element.matches(busy).unwrap_or(false));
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
    gestures::follow_swipes(on_step);
    let hold = Hold::new(on_step);
    let button = move |(step, name, _, icon)| {
        view! {
            <button
                aria-label=name
                title=name
                on:pointerdown=move |event| hold.press(step, &event)
                on:pointerup=move |_| hold.release()
                on:pointerleave=move |_| hold.release()
                on:contextmenu=|event| event.prevent_default()
                on:click=move |event| hold.click(step, &event)
            >
                <Icon icon />
            </button>
        }
    };
    view! {
        <div class="stepper">
            {STEPS.map(button)}
            <button aria-label="Flip the board" title="Flip the board (F)" on:click=move |_| flip()><Icon icon=icons::LuArrowUpDown /></button>
        </div>
    }
}
