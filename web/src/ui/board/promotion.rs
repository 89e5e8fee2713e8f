//! Choosing what a pawn becomes.

use super::pieces::{PieceImage, place};
use crate::model::board::Point;
use leptos::{ev, prelude::*};
use web_sys::PointerEvent;
use whiteout_core::{Color, Move, Piece, PieceKind};

/// From the pawn's new square towards the middle of the board.
const KINDS: [PieceKind; 4] = [PieceKind::Queen, PieceKind::Knight, PieceKind::Rook, PieceKind::Bishop];

/// Shows while there are `promotions`. A press beside them chooses `None`.
#[component]
pub fn PromotionPicker(
    promotions: Memo<Vec<Move>>,
    bottom: Signal<Color>,
    on_choice: Callback<Option<Move>>,
) -> impl IntoView {
    let on_down = move |choice| {
        move |event: PointerEvent| {
            event.stop_propagation();
            on_choice.run(choice);
        }
    };
    move || {
        let promotions = promotions.get();
        let to = promotions.first()?.to();
        let (corner, color) =
            (Point::corner(to, bottom.get()), if to.rank() == 0 { Color::Black } else { Color::White });
        let button = |(row, kind): (u8, PieceKind)| {
            let choice = promotions.iter().copied().find(|mv| mv.promotion() == Some(kind));
            // The tap that opened the picker ends in a click on it, so only the keyboard's clicks count.
            let on_click = move |event: ev::MouseEvent| {
                if event.detail() == 0 {
                    on_choice.run(choice);
                }
            };
            view! {
                <button
                    class="square"
                    aria-label=format!("Promote to {}", kind.name())
                    style=place(Point { y: (corner.y - f64::from(row)).abs(), ..corner })
                    on:pointerdown=on_down(choice)
                    on:click=on_click
                >
                    <PieceImage piece=Piece::new(color, kind) />
                </button>
            }
        };
        let buttons = (0..).zip(KINDS).map(button).collect_view();
        Some(view! { <div class="promotion" on:pointerdown=on_down(None)>{buttons}</div> })
    }
}
