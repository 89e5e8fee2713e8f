//! Leaving the processor to the page while the player is touching it.

use super::uptime_ms;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::{request_animation_frame, set_timeout, window};
use std::{cell::Cell, time::Duration};
use wasm_bindgen::prelude::*;
use web_sys::PointerEvent;

/// Long enough for the page to draw what a tap has done.
const DRAWING_MS: u64 = 150;
/// Long enough to reach the next tap of a player who is moving or stepping.
pub const BETWEEN_TAPS_MS: u64 = 1500;

thread_local! {
    static LAST_TOUCH_MS: Cell<Option<u64>> = const { Cell::new(None) };
    static PUT_OFF: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
}

/// A mouse comes with a faster machine, which need not wait.
pub fn watch() {
    let note = |event: PointerEvent| {
        if event.type_() == "pointerdown" {
            catch_up();
        }
        LAST_TOUCH_MS.set((event.pointer_type() != "mouse").then(uptime_ms));
    };
    let listener = Closure::<dyn Fn(PointerEvent)>::new(note).into_js_value();
    // The board makes its move before the event would bubble up to the window.
    for name in ["pointerdown", "pointerup"] {
        drop(window().add_event_listener_with_callback_and_bool(name, listener.unchecked_ref(), true));
    }
}

fn catch_up() {
    PUT_OFF.take().into_iter().for_each(|work| work());
}

/// Whether the screen has been touched in the last `ms`.
pub fn is_touched(ms: u64) -> bool {
    LAST_TOUCH_MS.get().is_some_and(|last| uptime_ms() < last + ms)
}

/// Runs `work` at once, or after a tap, when the frame that shows it is out or the next tap comes.
pub fn once_drawn(work: impl FnOnce() + 'static) {
    if is_touched(DRAWING_MS) {
        catch_up();
        PUT_OFF.set(Some(Box::new(work)));
        request_animation_frame(|| set_timeout(catch_up, Duration::from_millis(40)));
    } else {
        work();
    }
}

/// Waits until a tap that has just been made has had time to show.
pub async fn let_page_draw() {
    if is_touched(DRAWING_MS) {
        TimeoutFuture::new(DRAWING_MS as u32).await;
    }
}
