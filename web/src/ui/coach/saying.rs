//! The coach's words, and the buttons that step through its lines.

use super::Overlay;
use leptos::{html, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent, PointerEvent};
use whiteout_game::coach::{Demo, Part, Text};
use whiteout_game::tree::NodeId;

/// The remark, or the caption of the move that is being shown.
#[component]
pub fn Saying(
    overlay: Overlay,
    /// Told of a tap on one of the game's own moves. Without it they are plain words.
    #[prop(optional_no_strip)]
    on_game_move: Option<Callback<NodeId>>,
) -> impl IntoView {
    let text = Memo::new(move |_| match &*overlay.playback.read() {
        Some(playback) => playback.demo.steps[playback.index].caption.clone(),
        None => overlay.remark.read().as_ref().map_or_else(Text::default, |remark| remark.text.clone()),
    });
    let count = move || {
        let playback = overlay.playback.get()?;
        let text = format!("{}/{} ", playback.index + 1, playback.demo.steps.len());
        Some(view! { <span class="step-count">{text}</span> })
    };
    let part = move |part: Part| match (&part, on_game_move) {
        (Part::Words(words), _) | (Part::GameMove { name: words, .. }, None) => words.clone().into_any(),
        (&Part::GameMove { ref name, node }, Some(go)) => {
            view! { <button class="mention" on:click=move |_| go.run(node)>{name.clone()}</button> }
                .into_any()
        }
        (Part::Move { san, .. }, _) => mention(overlay, san.clone(), part.clone()),
        (Part::Square(square), _) => mention(overlay, square.to_string(), part.clone()),
    };
    view! { <p class="comment">{count} {move || text.get().0.into_iter().map(part).collect_view()}</p> }
}

/// A move or a square that shows on the board while the mouse is on it, or after a tap.
fn mention(overlay: Overlay, name: String, part: Part) -> AnyView {
    let part = StoredValue::new(part);
    let is_pinned = move || part.with_value(|part| overlay.pinned.read().as_ref() == Some(part));
    let hover = move |event: PointerEvent| {
        if event.pointer_type() == "mouse" && overlay.hovered.read_untracked().is_none() {
            overlay.hovered.set(Some(part.get_value()));
        }
    };
    view! {
        <button
            class="mention"
            title="Show on the board"
            aria-pressed=move || is_pinned().to_string()
            // Not on entering: new words that come under a resting mouse are not being pointed at.
            on:pointermove=hover
            on:pointerleave=move |_| overlay.hovered.set(None)
            on:click=move |_| overlay.pinned.set((!is_pinned()).then(|| part.get_value()))
        >
            {name}
        </button>
    }
    .into_any()
}

/// A button for each line of the remark, then `children`. While a line is shown, its controls take their place.
#[component]
pub fn DemoButtons(
    overlay: Overlay,
    /// The label of the button that ends a line.
    #[prop(default = "Back to the game")]
    back: &'static str,
    #[prop(optional)] children: Option<ChildrenFn>,
) -> impl IntoView {
    let is_playing = Memo::new(move |_| overlay.playback.read().is_some());
    let demos = Memo::new(move |_| overlay.remark.get().map(|remark| remark.demos).unwrap_or_default());
    let start = move |demo: Demo| {
        let label = demo.label;
        view! { <button class="demo" on:click=move |_| overlay.play(demo.clone())>{label}</button> }
    };
    let buttons = move || match is_playing.get() {
        true => view! { <Controls overlay back /> }.into_any(),
        false => {
            let others = children.as_ref().map(|children| children());
            (move || demos.get().into_iter().map(start).collect_view(), others).into_any()
        }
    };
    let (row, was_playing) = (NodeRef::<html::Div>::new(), StoredValue::new(false));
    let on_click = move |event: MouseEvent| {
        // The second half of a double tap would land on whatever has taken the button's place.
        if event.detail() > 1 && !(was_playing.get_value() && is_playing.get_untracked()) {
            event.prevent_default();
            return event.stop_propagation();
        }
        was_playing.set_value(is_playing.get_untracked());
        row.get_untracked().into_iter().for_each(|row| request_animation_frame(move || keep_focus(&row)));
    };
    view! { <div class="proofs" node_ref=row on:click:capture=on_click>{buttons}</div> }
}

/// Passes the focus on if the button that had it has gone.
fn keep_focus(row: &Element) {
    let is_lost = |focused: Element| focused.matches("body, :disabled").unwrap_or(false);
    if document().active_element().is_none_or(is_lost) {
        let find = |selector| row.query_selector(selector).ok()??.dyn_into::<HtmlElement>().ok();
        _ = find(".primary:enabled")
            .or_else(|| find(".end, .demo"))
            .or_else(|| find(":enabled"))
            .map(|next| next.focus());
    }
}

#[component]
fn Controls(overlay: Overlay, back: &'static str) -> impl IntoView {
    let place =
        move || overlay.playback.read().as_ref().map_or((0, 0), |now| (now.index, now.demo.steps.len()));
    view! {
        <button disabled=move || place().0 == 0 on:click=move |_| _ = overlay.step(-1)>"Previous"</button>
        <button class="primary" disabled=move || { place().0 + 1 >= place().1 } on:click=move |_| _ = overlay.step(1)>"Continue"</button>
        <button class="end" on:click=move |_| overlay.close()>{back}</button>
    }
}
