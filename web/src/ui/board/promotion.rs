//! The pieces that a pawn may become.

use super::pieces::{PieceImage, place};
use crate::model::board::{Point, Promotion};
use leptos::{ev, prelude::*};
use web_sys::PointerEvent;
use whiteout_core::{Color, Move, Piece, Square};

/// Shows while there are choices. A press beside them chooses `None`.
#[component]
pub fn PromotionPicker(
    promotion: Memo<Promotion>,
    bottom: Signal<Color>,
    on_choice: Callback<Option<Move>>,
) -> impl IntoView {
    let on_down = move |choice| {
        move |event: PointerEvent| {
            event.stop_propagation();
            on_choice.run(choice);
        }
    };
    let button = move |(square, mv): (Square, Move)| {
        let color = if mv.to().rank() == 0 { Color::Black } else { Color::White };
        let kind = mv.promotion()?;
        // The tap that opened the picker ends in a click on it, so only the keyboard's clicks count.
        let on_click = move |event: ev::MouseEvent| {
            if event.detail() == 0 {
                on_choice.run(Some(mv));
            }
        };
        Some(view! {
            <button
                class="square"
                class:pointed=move || promotion.read().pointed == Some(mv)
                aria-label=format!("Promote to {}", kind.name())
                style=move || place(Point::corner(square, bottom.get()))
                on:pointerdown=on_down(Some(mv))
                on:click=on_click
            >
                <PieceImage piece=Piece::new(color, kind) />
            </button>
        })
    };
    let choices = Memo::new(move |_| promotion.read().choices.clone());
    move || {
        let choices = Some(choices.get()).filter(|choices| !choices.is_empty())?;
        let buttons = choices.into_iter().map(button).collect_view();
        Some(view! { <div class="promotion" on:pointerdown=on_down(None)>{buttons}</div> })
    }
}
