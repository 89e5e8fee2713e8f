//! What every exercise shows: the board, the coach's words, and buttons.

use crate::ui::board::Board;
use crate::ui::coach::{DemoButtons, Overlay, Saying};
use crate::ui::controls::MoveBox;
use leptos::prelude::*;
use whiteout_core::{Color, Move, Position};
use whiteout_game::coach::{Remark, Text};

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Neutral,
    Right,
    Wrong,
}

#[derive(Clone)]
pub struct Speech {
    pub mood: Mood,
    pub heading: &'static str,
    pub remark: Remark,
}

pub fn plain(words: impl Into<Text>) -> Remark {
    Remark { text: words.into(), ..Remark::default() }
}

/// `shown` is the position with the move that led to it. The side to move may move while `is_open`.
#[component]
pub fn Desk(
    #[prop(into)] title: Signal<String>,
    #[prop(into)] aside: Signal<String>,
    shown: Signal<(Position, Option<Move>)>,
    bottom: Color,
    is_open: Signal<bool>,
    on_move: Callback<Move>,
    speech: RwSignal<Speech>,
    children: Children,
) -> impl IntoView {
    let position = Signal::derive(move || shown.read().0);
    let overlay = Overlay::new(Signal::derive(move || Some(speech.get().remark)), position);
    let own = overlay.own(Signal::derive(move || is_open.get().then(|| position.get().side_to_move())));
    view! {
        <main class="game exercise">
            <section class="table" aria-label="Position">
                <Board position=overlay.position() last_move=overlay.last_move(Signal::derive(move || shown.read().1)) bottom own on_move drawings=overlay.drawings() marks=overlay.marks() />
            </section>
            <aside class="panel" aria-label="The task">
                <header><h1>{title}</h1><p class="quiet aside">{aside}</p></header>
                <div class="coach" class:right=move || speech.read().mood == Mood::Right class:wrong=move || speech.read().mood == Mood::Wrong>
                    <div class="said" role="status" tabindex="0"><h2>{move || speech.read().heading}</h2><Saying overlay /></div>
                    <DemoButtons overlay back="Close" />
                </div>
                <MoveBox position=Signal::derive(move || own.get().map(|_| position.get())) on_move />
                {children()}
            </aside>
        </main>
    }
}
