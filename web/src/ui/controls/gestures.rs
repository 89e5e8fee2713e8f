//! Held buttons, swipes and double taps.

use super::Step;
use crate::ui::task;
use gloo_timers::future::TimeoutFuture;
use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent, PointerEvent};

const HOLD_MS: u32 = 400;
/// Long enough to see each move land.
const REPEAT_MS: u32 = 160;
const SWIPE_PIXELS: i32 = 40;
const DOUBLE_TAP_MS: u32 = 350;

/// Steps as soon as a button is pressed, and again and again while it is held.
#[derive(Clone, Copy)]
pub struct Hold {
    on_step: Callback<Step>,
    held: RwSignal<Option<Step>>,
    has_stepped: StoredValue<bool>,
}

impl Hold {
    pub fn new(on_step: Callback<Step>) -> Self {
        let hold = Self { on_step, held: RwSignal::new(None), has_stepped: StoredValue::new(false) };
        task::follow(move || {
            let held = hold.held.get();
            async move {
                let Some(step @ (Step::Back | Step::Forward)) = held else { return };
                TimeoutFuture::new(HOLD_MS).await;
                loop {
                    on_step.run(step);
                    TimeoutFuture::new(REPEAT_MS).await;
                }
            }
        });
        hold
    }

    pub fn press(self, step: Step, event: &PointerEvent) {
        self.held.set((event.button() == 0).then_some(step));
        if event.button() == 0 {
            self.has_stepped.set_value(true);
            self.on_step.run(step);
        }
    }

    pub fn release(self) {
        self.held.set(None);
    }

    /// The click that ends a press is no further step. One made with a key has no `detail`.
    pub fn click(self, step: Step, event: &MouseEvent) {
        if event.detail() == 0 || !self.has_stepped.get_value() {
            self.on_step.run(step);
        }
        self.has_stepped.set_value(false);
    }
}

/// Steps when a finger swipes across an element of the class `swipeable`, unless it drags a piece.
pub fn follow_swipes(on_step: Callback<Step>) {
    let start = StoredValue::new(None);
    let down = window_event_listener(ev::pointerdown, move |event| {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let is_inside = target.is_some_and(|target| matches!(target.closest(".swipeable"), Ok(Some(_))));
        let may_swipe = is_inside && event.is_primary() && event.pointer_type() == "touch";
        start.set_value(may_swipe.then(|| (event.client_x(), event.client_y())));
    });
    let drag = window_event_listener(ev::pointermove, move |_| {
        if start.get_value().is_some() && matches!(document().query_selector(".piece.held"), Ok(Some(_))) {
            start.set_value(None);
        }
    });
    let up = window_event_listener(ev::pointerup, move |event| {
        let Some((x, y)) = start.write_value().take() else { return };
        let (across, down) = (event.client_x() - x, event.client_y() - y);
        if across.abs() >= SWIPE_PIXELS.max(2 * down.abs()) {
            on_step.run(if across < 0 { Step::Forward } else { Step::Back });
        }
    });
    on_cleanup(move || {
        for listener in [down, drag, up] {
            listener.remove();
        }
    });
}

/// Whether `watch` has seen a change a moment ago. Buttons with the class `fresh` ignore the pointer, so that
/// the second tap of a double one does nothing.
pub fn is_fresh(watch: impl Fn() + 'static) -> Signal<bool> {
    let is_fresh = RwSignal::new(true);
    task::follow(move || {
        watch();
        is_fresh.set(true);
        async move {
            TimeoutFuture::new(DOUBLE_TAP_MS).await;
            is_fresh.set(false);
        }
    });
    is_fresh.into()
}
