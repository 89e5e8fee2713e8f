//! The pieces, which slide from square to square and follow the pointer.

use crate::browser::site_file;
use crate::model::board::{Gestures, Point, Sprite, follow};
use crate::ui::context;
use leptos::prelude::*;
use whiteout_core::{Color, Piece, Square};

/// How far, in squares, a finger may wander in a tap.
const TAP_SLOP: f64 = 0.12;

/// The style that puts a square-sized element at `point`.
pub fn place(point: Point) -> String {
    format!("transform: translate({:.1}%, {:.1}%)", point.x * 100.0, point.y * 100.0)
}

#[component]
pub fn PieceImage(piece: Piece) -> impl IntoView {
    let (color, kind) = (piece.color().pick('w', 'b'), piece.kind().letter().to_ascii_lowercase());
    let settings = context::settings();
    let sprite = move || format!("{}#{color}{kind}", site_file(settings.read().pieces.file()));
    view! { <svg viewBox="0 0 40 40" aria-hidden="true"><use_ href=sprite /></svg> }
}

#[component]
pub fn Pieces(
    pieces: Signal<Vec<(Square, Piece)>>,
    bottom: Signal<Color>,
    gestures: RwSignal<Gestures>,
    pointer: RwSignal<Point>,
    /// Where the pointer went down.
    grip: StoredValue<Point>,
) -> impl IntoView {
    let sprites = Memo::new(move |before: Option<&Vec<Sprite>>| {
        follow(before.map_or(&[], Vec::as_slice), &pieces.get())
    });
    let draw = move |first: Sprite| {
        let sprite = Memo::new(move |_| {
            sprites.read().iter().copied().find(|sprite| sprite.id == first.id).unwrap_or(first)
        });
        let held = Memo::new(move |_| {
            sprite.with(|sprite| gestures.get().held() == Some(sprite.square) && !sprite.gone)
        });
        // A tap leaves the piece where it stands.
        let dragged = Memo::new(move |was: Option<&bool>| {
            held.get() && (was == Some(&true) || pointer.get().distance(grip.get_value()) > TAP_SLOP)
        });
        let corner = move || {
            // Before `dragged`: Leptos misses a memo's change if an unchanged memo made from it was read first.
            let square = sprite.get().square;
            if !dragged.get() {
                return Point::corner(square, bottom.get());
            }
            let Point { x, y } = pointer.get();
            Point { x: x.clamp(0.3, 7.7) - 0.5, y: y.clamp(0.0, 8.0) - 0.5 }
        };
        view! {
            <div class="square piece" class:held=dragged class:gone=move || sprite.get().gone style=move || place(corner())>
                <PieceImage piece=first.piece />
            </div>
        }
    };
    view! { <For each=move || sprites.get() key=|sprite| (sprite.id, sprite.piece) children=draw /> }
}
