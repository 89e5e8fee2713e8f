//! Icons, and the controls that several screens use.

use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use whiteout_core::{Move, Position};
use whiteout_game::san;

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
    let button = move |(step, name, _, path)| view! { <button aria-label=name title=name on:click=move |_| on_step.run(step)><Icon path /></button> };
    view! {
        <div class="stepper">
            {STEPS.map(button)}
            <button aria-label="Flip the board" title="Flip the board (F)" on:click=move |_| flip()><Icon path=FLIP /></button>
        </div>
    }
}

/// A row of radio buttons.
#[component]
pub fn Choices(
    legend: &'static str,
    names: &'static [&'static str],
    #[prop(into)] chosen: Signal<usize>,
    choose: Callback<usize>,
) -> impl IntoView {
    let choice = move |(index, &name): (usize, &&'static str)| {
        view! {
            <label>
                <input type="radio" name=legend prop:checked=move || chosen.get() == index on:change=move |_| choose.run(index) />
                <span>{name}</span>
            </label>
        }
    };
    view! { <fieldset><legend>{legend}</legend><div class="choices" data-count=names.len()>{names.iter().enumerate().map(choice).collect_view()}</div></fieldset> }
}

/// [`Choices`] that set a signal.
pub fn choices(
    legend: &'static str,
    names: &'static [&'static str],
    chosen: RwSignal<usize>,
) -> impl IntoView {
    view! { <Choices legend names chosen choose=Callback::new(move |index| chosen.set(index)) /> }
}

/// A box for typing moves. `position` is `None` while no move may be made.
#[component]
pub fn MoveBox(position: Signal<Option<Position>>, on_move: Callback<Move>) -> impl IntoView {
    let (text, advice) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        let position = position.get().ok_or("You cannot move now.".to_string());
        match position.and_then(|position| san::read_typed(&position, &text.get())) {
            Ok(mv) => {
                [text, advice].iter().for_each(|signal| signal.set(String::new()));
                on_move.run(mv);
            }
            Err(reason) => advice.set(reason),
        }
    };
    view! {
        <form class="move-box" on:submit=submit>
            <input class="typed" type="text" aria-label="Type a move" placeholder="Type a move, such as Nf3" autocomplete="off" autocapitalize="off" spellcheck="false" bind:value=text />
            <p aria-live="assertive">{advice}</p>
        </form>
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
