//! The chess board.

use super::{services, shapes};
use crate::browser::sound;
use crate::model::board::{Gestures, Point};
use crate::model::men::{self, Man};
use crate::model::text;
use leptos::{ev, html, prelude::*};
use web_sys::PointerEvent;
use whiteout_core::{Color, Move, Piece, PieceKind, Position, Square};
use whiteout_game::san;

const MAIN_BUTTON: i16 = 0;
const OTHER_BUTTON: i16 = 2;

/// The style that puts a square-sized element at `point`.
pub fn place(point: Point) -> String {
    format!("transform: translate({:.1}%, {:.1}%)", point.x * 100.0, point.y * 100.0)
}

#[component]
pub fn PieceImage(piece: Piece) -> impl IntoView {
    let sprite = format!(
        "pieces/standard.svg#{}{}",
        piece.color().pick('w', 'b'),
        piece.kind().letter().to_ascii_lowercase()
    );
    view! { <svg viewBox="0 0 40 40" aria-hidden="true"><use_ href=sprite /></svg> }
}

#[component]
pub fn Board(
    #[prop(into)] position: Signal<Position>,
    #[prop(into)] last_move: Signal<Option<Move>>,
    /// The side that plays up the screen.
    #[prop(into)]
    bottom: Signal<Color>,
    /// The side whose men may be handled. Out of turn, that makes premoves.
    #[prop(into)]
    own: Signal<Option<Color>>,
    on_move: Callback<Move>,
    /// Shown as an arrow.
    #[prop(into, optional)]
    suggestion: Signal<Option<Move>>,
    /// Shown as a ring.
    #[prop(into, optional)]
    ring: Signal<Option<Square>>,
    /// Drawn above the pieces.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let element = NodeRef::<html::Div>::new();
    let gestures = RwSignal::new(Gestures::default());
    let pointer = RwSignal::new(Point { x: 0.0, y: 0.0 });
    let position = Memo::new(move |_| position.get());
    let men = Memo::new(move |before: Option<&Vec<Man>>| {
        men::follow(before.map_or(&[], Vec::as_slice), &position.get())
    });
    let own = Memo::new(move |_| own.get());
    let play = move |mv: Option<Move>| mv.into_iter().for_each(|mv| on_move.run(mv));
    let follow = move |(position, own): &(Position, Option<Color>), _: Option<&_>, _| {
        let premove = gestures.write().follow(position, *own);
        play(premove);
    };
    Effect::watch(move || (position.get(), own.get()), follow, false);
    let announcement = RwSignal::new(String::new());
    let announce = move |position: &Position, _: Option<&_>, _| {
        let Some(mv) = last_move.get_untracked() else { return };
        announcement.set(san::spoken(position, mv));
        services::sound(if position.in_check() {
            sound::CHECK
        } else if mv.is_capture() {
            sound::CAPTURE
        } else {
            sound::MOVE
        });
    };
    Effect::watch(move || position.get(), announce, false);
    let escape = window_event_listener(ev::keydown, move |event| {
        if event.key() == "Escape" {
            gestures.set(Gestures::default());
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
        let Some(square) = locate(&event).filter(|_| event.is_primary()) else { return };
        element.get_untracked().map(|element| element.set_pointer_capture(event.pointer_id()));
        if event.button() == OTHER_BUTTON || event.shift_key() {
            gestures.write().begin_shape(square);
        } else if event.button() == MAIN_BUTTON {
            let mv = gestures.write().press(&position.get_untracked(), square, own.get_untracked());
            play(mv);
        }
    };
    let on_drag = move |event: PointerEvent| {
        let (holding, drawing) = gestures.with_untracked(|gestures| (gestures.holding, gestures.drawing));
        if let Some(square) =
            (event.is_primary() && (holding || drawing.is_some())).then(|| locate(&event)).flatten()
        {
            // A second button during a drag arrives as a move, and cancels it.
            if event.button() == OTHER_BUTTON && holding {
                gestures.write().begin_shape(square);
            } else if let Some((from, _)) = drawing {
                gestures.write().drawing = Some((from, square));
            }
        }
    };
    let on_up = move |event: PointerEvent| {
        if event.is_primary() {
            gestures.write().end_shape();
            let mv = gestures.write().release(&position.get_untracked(), locate(&event));
            play(mv);
        }
    };

    let drawn = move || {
        let sketched = gestures.with(|gestures| {
            gestures.shapes.iter().chain(&gestures.drawing).map(|&shape| (shape, "own")).collect::<Vec<_>>()
        });
        let suggested = suggestion.get().map(|mv| {
            ((mv.from(), if mv.landing() == mv.from() { mv.to() } else { mv.landing() }), "suggested")
        });
        suggested
            .into_iter()
            .chain(ring.get().map(|square| ((square, square), "suggested")))
            .chain(sketched)
            .map(|(shape, class)| shapes::draw(shape, bottom.get(), class))
            .collect_view()
    };
    view! {
        <div
            class="board"
            class:movable=move || own.get() == Some(position.read().side_to_move())
            role="group"
            aria-label="Chess board"
            data-fen=move || position.get().fen()
            node_ref=element
            on:pointerdown=on_down
            on:pointermove=on_drag
            on:pointerup=on_up
            on:pointercancel=move |_| gestures.set(Gestures::default())
            on:contextmenu=|event| event.prevent_default()
        >
            <Marks position last_move bottom gestures pointer />
            <p class="hidden">{move || text::placement(&position.read())}</p>
            <p class="hidden" aria-live="polite">{announcement}</p>
            <Coordinates bottom />
            <For each=move || men.get() key=|man| (man.id, man.piece) let:first>
                <ManView man=Signal::derive(move || men.read().iter().copied().find(|man| man.id == first.id).unwrap_or(first)) bottom gestures pointer />
            </For>
            <svg class="shapes" viewBox="0 0 8 8" aria-hidden="true">{drawn}</svg>
            {children.map(|children| children())}
            <PromotionPicker position bottom gestures on_move />
        </div>
    }
}

#[component]
fn ManView(
    man: Signal<Man>,
    bottom: Signal<Color>,
    gestures: RwSignal<Gestures>,
    pointer: RwSignal<Point>,
) -> impl IntoView {
    let man = Memo::new(move |_| man.get());
    let held = Memo::new(move |_| {
        gestures.with(|gestures| gestures.holding && gestures.selected == Some(man.get().square))
            && !man.get().gone
    });
    let corner = move || {
        if !held.get() {
            return Point::corner(man.get().square, bottom.get());
        }
        let Point { x, y } = pointer.get();
        Point { x: x.clamp(0.3, 7.7) - 0.5, y: y.clamp(0.0, 8.0) - 0.5 }
    };
    view! {
        <div class="square man" class:held=held class:gone=move || man.get().gone style=move || place(corner())>
            <PieceImage piece=man.get_untracked().piece />
        </div>
    }
}

/// The last move, a check, the selected piece and where it may go.
#[component]
fn Marks(
    position: Memo<Position>,
    last_move: Signal<Option<Move>>,
    bottom: Signal<Color>,
    gestures: RwSignal<Gestures>,
    pointer: RwSignal<Point>,
) -> impl IntoView {
    let hovered = Memo::new(move |_| pointer.get().square(bottom.get()).filter(|_| gestures.read().holding));
    move || {
        let (position, gestures) = (position.get(), gestures.get());
        let mut marks: Vec<(Square, &str)> = last_move
            .get()
            .into_iter()
            .flat_map(|mv| [(mv.from(), "last"), (mv.landing(), "last")])
            .collect();
        marks.extend(position.in_check().then(|| (position.king(position.side_to_move()), "check")));
        marks.extend(gestures.selected.map(|square| (square, "selected")));
        marks
            .extend(gestures.premove.into_iter().flat_map(|(from, to)| [(from, "premove"), (to, "premove")]));
        for square in gestures.targets(&position) {
            let taken = position.occupied().contains(square);
            marks.push((
                square,
                if hovered.get() == Some(square) {
                    "selected"
                } else if taken {
                    "target ring"
                } else {
                    "target dot"
                },
            ));
        }
        let mark = |(square, class)| view! { <div class=format!("square {class}") style=place(Point::corner(square, bottom.get()))></div> };
        marks.into_iter().map(mark).collect_view()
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

#[component]
fn PromotionPicker(
    position: Memo<Position>,
    bottom: Signal<Color>,
    gestures: RwSignal<Gestures>,
    on_move: Callback<Move>,
) -> impl IntoView {
    let target = Memo::new(move |_| gestures.read().promotions.first().map(|mv| mv.to()));
    move || {
        let corner = Point::corner(target.get()?, bottom.get());
        let choice = |(kind, row): (PieceKind, f64)| {
            let choose = move || {
                let mv = gestures.write().promote(kind);
                mv.into_iter().for_each(|mv| on_move.run(mv));
            };
            let on_down = move |event: PointerEvent| {
                event.stop_propagation();
                choose();
            };
            // The tap that opened the picker ends in a click on it, so only the keyboard's clicks count.
            let on_click =
                move |event: ev::MouseEvent| (event.detail() == 0).then(choose).unwrap_or_default();
            view! {
                <button
                    class="square"
                    aria-label=format!("Promote to {}", kind.name())
                    style=place(Point { y: (corner.y - row).abs(), ..corner })
                    on:pointerdown=on_down
                    on:click=on_click
                >
                    <PieceImage piece=Piece::new(position.get().side_to_move(), kind) />
                </button>
            }
        };
        let choices = [
            (PieceKind::Queen, 0.0),
            (PieceKind::Knight, 1.0),
            (PieceKind::Rook, 2.0),
            (PieceKind::Bishop, 3.0),
        ];
        Some(view! { <div class="promotion">{choices.map(choice)}</div> })
    }
}
