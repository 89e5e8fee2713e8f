//! A board that draws what it is given, and reports what the pointer does.

use super::pieces::{Pieces, place};
use super::shapes;
use crate::model::board::{Destinations, Gestures, Highlight, Point, circle};
use leptos::{ev, html, prelude::*};
use web_sys::PointerEvent;
use whiteout_core::{Color, Piece, Square};
use whiteout_game::tree::{Brush, Drawing};

const MAIN_BUTTON: i16 = 0;
const OTHER_BUTTON: i16 = 2;

#[derive(Clone, Copy)]
pub enum Gesture {
    /// A press of the main button or of Escape, which calls off whatever was begun.
    Reset,
    /// The main button has gone down on a square. It follows the reset.
    Press(Square),
    /// The main button is down, and the pointer has come to another square or left the board.
    Slide {
        held: Option<Square>,
        square: Option<Square>,
    },
    /// The main button has come up. It follows the drop, if there was one.
    Lift,
    /// A piece was put on one of its destinations.
    Drop {
        from: Square,
        to: Square,
    },
    Draw(Drawing),
}

/// The brush that a press starts to draw with. The keys are those of lichess.
fn brush_of(event: &PointerEvent) -> Option<Brush> {
    match (event.button(), event.shift_key() || event.ctrl_key(), event.alt_key() || event.meta_key()) {
        (OTHER_BUTTON, false, false) => Some(Brush::Green),
        (OTHER_BUTTON, true, false) => Some(Brush::Red),
        (OTHER_BUTTON, false, true) => Some(Brush::Blue),
        (OTHER_BUTTON, true, true) => Some(Brush::Yellow),
        _ => event.shift_key().then_some(Brush::Green),
    }
}

#[component]
pub fn BoardView(
    #[prop(into)] pieces: Signal<Vec<(Square, Piece)>>,
    /// The side that plays up the screen.
    #[prop(into)]
    bottom: Signal<Color>,
    #[prop(into, optional)] highlights: Signal<Vec<(Square, Highlight)>>,
    #[prop(into, optional)] drawings: Signal<Vec<Drawing>>,
    #[prop(into, optional)] destinations: Signal<Destinations>,
    #[prop(optional)] on_gesture: Option<Callback<Gesture>>,
    /// Only to label the element.
    #[prop(into, optional)]
    fen: Signal<Option<String>>,
    /// Drawn above the pieces.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let element = NodeRef::<html::Div>::new();
    let (gestures, sketch) = (RwSignal::new(Gestures::default()), RwSignal::new(None::<Drawing>));
    let pointer = RwSignal::new(Point { x: 0.0, y: 0.0 });
    let (pressed, grip) = (StoredValue::new(false), StoredValue::new(pointer.get_untracked()));
    let report = move |gesture| on_gesture.into_iter().for_each(|on_gesture| on_gesture.run(gesture));
    let report_drop = move |squares: Option<_>| {
        squares.into_iter().for_each(|(from, to)| report(Gesture::Drop { from, to }))
    };
    let cancel = move || {
        gestures.set(Gestures::default());
        sketch.set(None);
        pressed.set_value(false);
    };
    let call_off = move || {
        cancel();
        report(Gesture::Reset);
    };
    Effect::new(move || destinations.with(|destinations| gestures.write().follow(destinations)));
    let escape = window_event_listener(ev::keydown, move |event| {
        if event.key() == "Escape" {
            call_off();
        }
    });
    on_cleanup(move || escape.remove());

    let locate = move |event: &PointerEvent| {
        let area = element.get_untracked()?.get_bounding_client_rect();
        let (x, y) = (f64::from(event.client_x()) - area.left(), f64::from(event.client_y()) - area.top());
        pointer.set(Point { x: 8.0 * x / area.width(), y: 8.0 * y / area.height() });
        pointer.get_untracked().square(bottom.get_untracked())
    };
    let on_down = move |event: PointerEvent| {
        let Some(square) = event.is_primary().then(|| locate(&event)).flatten() else { return };
        element.get_untracked().map(|element| element.set_pointer_capture(event.pointer_id()));
        if let Some(brush) = brush_of(&event) {
            cancel();
            sketch.set(Some(circle(square, brush)));
        } else if event.button() == MAIN_BUTTON {
            pressed.set_value(true);
            grip.set_value(pointer.get_untracked());
            report(Gesture::Reset);
            report(Gesture::Press(square));
            let squares = gestures.write().press(&destinations.get_untracked(), square);
            report_drop(squares);
        }
    };
    let on_drag = move |event: PointerEvent| {
        let drawing = sketch.get_untracked();
        if !event.is_primary() || !(pressed.get_value() || drawing.is_some()) {
            return;
        }
        let before = pointer.get_untracked().square(bottom.get_untracked());
        match (locate(&event), drawing) {
            (Some(to), Some(drawing)) if to != drawing.to => sketch.set(Some(Drawing { to, ..drawing })),
            (_, Some(_)) => {}
            // A second button during a drag arrives as a move, and cancels it.
            _ if event.button() == OTHER_BUTTON => call_off(),
            (square, None) if square != before => {
                report(Gesture::Slide { held: gestures.get_untracked().held(), square });
            }
            _ => {}
        }
    };
    let on_up = move |event: PointerEvent| {
        if event.is_primary() {
            let drawing = sketch.write().take();
            drawing.into_iter().for_each(|drawing| report(Gesture::Draw(drawing)));
            let squares = gestures.write().release(&destinations.get_untracked(), locate(&event));
            report_drop(squares);
            if pressed.try_update_value(std::mem::take) == Some(true) {
                report(Gesture::Lift);
            }
        }
    };

    let hovered = Memo::new(move |_| pointer.get().square(bottom.get()).filter(|_| gestures.get().holding));
    let squares = move || {
        let (gestures, pieces) = (gestures.get(), pieces.get());
        let target_class = |square| match pieces.iter().any(|&(taken, _)| taken == square) {
            true => "target ring",
            false => "target dot",
        };
        let highlighted =
            highlights.get().into_iter().map(|(square, highlight)| (square, class_of(highlight)));
        highlighted
            .chain(gestures.selected.map(|square| (square, "selected")))
            .chain(gestures.targets(&destinations.get()).map(|square| (square, target_class(square))))
            .map(|(square, class)| view! { <div class=format!("square {class}") style=place(Point::corner(square, bottom.get()))></div> })
            .collect_view()
    };
    let hover = move || {
        let square =
            hovered.get().filter(|&square| gestures.get().targets(&destinations.read()).contains(square))?;
        Some(view! { <div class="square hover" style=place(Point::corner(square, bottom.get()))></div> })
    };
    let drawn = move || {
        let all = drawings.get().into_iter().chain(sketch.get());
        all.map(|drawing| shapes::draw(drawing, bottom.get())).collect_view()
    };
    view! {
        <div
            class="board"
            class:movable=move || destinations.with(|all| !all.are_premoves && !all.targets.is_empty())
            class:still=on_gesture.is_none()
            role="group"
            aria-label="Chess board"
            data-fen=move || fen.get()
            node_ref=element
            on:pointerdown=on_down
            on:pointermove=on_drag
            on:pointerup=on_up
            on:pointercancel=move |_| call_off()
            on:contextmenu=|event| event.prevent_default()
        >
            {squares}
            {hover}
            <Coordinates bottom />
            <Pieces pieces bottom gestures pointer grip />
            <svg class="shapes" viewBox="0 0 8 8" aria-hidden="true">{drawn}</svg>
            {children.map(|children| children())}
        </div>
    }
}

fn class_of(highlight: Highlight) -> &'static str {
    match highlight {
        Highlight::LastMove => "last",
        Highlight::Check => "check",
        Highlight::Premove => "premove",
        Highlight::Tint(Brush::Green) => "tint green",
        Highlight::Tint(Brush::Red) => "tint red",
        Highlight::Tint(Brush::Yellow) => "tint yellow",
        Highlight::Tint(Brush::Blue) => "tint blue",
    }
}

#[component]
fn Coordinates(bottom: Signal<Color>) -> impl IntoView {
    let labels = move |class: &'static str, letters: &'static str| {
        let letters = letters
            .chars()
            .map(|letter| view! { <span data-label=letter.to_string()></span> })
            .collect_view();
        view! { <div class=class class:flipped=move || bottom.get() == Color::Black aria-hidden="true">{letters}</div> }
    };
    (labels("files", "abcdefgh"), labels("ranks", "87654321"))
}
