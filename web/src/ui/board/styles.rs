//! Choosing the look of the pieces.

use super::PieceImage;
use crate::model::settings::PieceStyle;
use crate::ui::context::{change_settings, settings};
use crate::ui::controls::Choices;
use leptos::prelude::*;
use whiteout_core::{Color, Piece, PieceKind};

const SAMPLE: [(Color, PieceKind); 8] = [
    (Color::White, PieceKind::Pawn),
    (Color::White, PieceKind::Knight),
    (Color::White, PieceKind::Bishop),
    (Color::White, PieceKind::King),
    (Color::Black, PieceKind::Queen),
    (Color::Black, PieceKind::Rook),
    (Color::Black, PieceKind::Knight),
    (Color::Black, PieceKind::Pawn),
];

/// The sets, a rank that shows the chosen one on the chosen board, and its credit.
#[component]
pub fn PieceChoices() -> impl IntoView {
    let settings = settings();
    let choose =
        Callback::new(|index: usize| change_settings(|settings| settings.pieces = PieceStyle::ALL[index]));
    let credit = move || {
        let [author, licence, path] = settings.read().pieces.credit();
        let address = format!("https://creativecommons.org/licenses/{path}/");
        view! { "By " {author} ". " <a href=address rel="license noreferrer">{licence}</a> }
    };
    let sample = SAMPLE.map(|(color, kind)| view! { <PieceImage piece=Piece::new(color, kind) /> });
    view! {
        <div>
            <Choices legend="Pieces" names=&PieceStyle::NAMES chosen=Signal::derive(move || settings.read().pieces as usize) choose />
            <div class="board-sample">{sample}</div>
            <p class="quiet credit">{credit}</p>
        </div>
    }
}
