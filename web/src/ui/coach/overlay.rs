//! What the coach puts on the board. None of it enters a game.

use crate::model::board::circle;
use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::Element;
use whiteout_core::{Color, Move, Position, Square};
use whiteout_game::coach::{Demo, Line, Mark, Part, Remark, Tone};
use whiteout_game::tree::{Brush, Drawing};

/// A line that is being stepped through.
#[derive(Clone, PartialEq)]
pub(super) struct Playback {
    pub demo: Demo,
    /// The step whose move was made last.
    pub index: usize,
}

#[derive(Clone, Copy)]
pub struct Overlay {
    pub(super) remark: Memo<Option<Remark>>,
    pub(super) playback: RwSignal<Option<Playback>>,
    /// The part of a sentence under the mouse, and the one that was tapped.
    pub(super) hovered: RwSignal<Option<Part>>,
    pub(super) pinned: RwSignal<Option<Part>>,
    /// The screen's own position.
    home: Memo<Position>,
}

impl Overlay {
    /// `remark`'s marks are drawn on `position`. When that changes, a line that was being shown ends.
    pub fn new(remark: Signal<Option<Remark>>, position: Signal<Position>) -> Self {
        let overlay = Self {
            remark: Memo::new(move |_| remark.get()),
            playback: RwSignal::new(None),
            hovered: RwSignal::new(None),
            pinned: RwSignal::new(None),
            home: Memo::new(move |_| position.get()),
        };
        let is_silent = Memo::new(move |_| overlay.remark.read().is_none());
        Effect::watch(move || (overlay.home.get(), is_silent.get()), move |_, _, _| overlay.close(), false);
        Effect::watch(move || overlay.remark.with(|_| ()), move |_, _, _| overlay.stop_pointing(), false);
        let taps = window_event_listener(ev::pointerdown, move |event| {
            let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
            let is_elsewhere = !target.is_some_and(|target| target.matches(".mention").unwrap_or(false));
            if is_elsewhere && overlay.pinned.read_untracked().is_some() {
                overlay.pinned.set(None);
            }
        });
        let keys = window_event_listener(ev::keydown, move |event| {
            if event.key() == "Escape" {
                overlay.close();
            }
        });
        on_cleanup(move || {
            taps.remove();
            keys.remove();
        });
        overlay
    }

    /// Starts `demo` at the first move that the board does not show already.
    pub fn play(self, demo: Demo) {
        let Some(first) = demo.steps.first() else { return };
        let index =
            usize::from(demo.steps.len() > 1 && demo.start.after(first.mv) == self.home.get_untracked());
        self.stop_pointing();
        self.playback.set(Some(Playback { demo, index }));
    }

    /// Steps through the line that is being shown, and says whether there is one. Past either end it closes.
    pub fn step(self, by: isize) -> bool {
        let Some(Playback { demo, index }) = self.playback.get_untracked() else { return false };
        let index = index.checked_add_signed(by).filter(|&index| index < demo.steps.len());
        self.stop_pointing();
        self.playback.set(index.map(|index| Playback { demo, index }));
        true
    }

    /// Gives the board back to the screen.
    pub fn close(self) {
        self.stop_pointing();
        self.playback.set(None);
    }

    fn stop_pointing(self) {
        self.hovered.set(None);
        self.pinned.set(None);
    }

    fn pointed(self) -> Option<Part> {
        self.hovered.get().or_else(|| self.pinned.get())
    }

    /// The line whose end the board shows in place of the screen's own position.
    pub fn line(self) -> Option<Line> {
        if let Some(Part::Move { mut line, .. }) = self.pointed() {
            line.moves.pop();
            return (line.end() != self.home.get()).then_some(line);
        }
        let Playback { demo, index } = self.playback.get()?;
        Some(Line { start: demo.start, moves: demo.moves()[..=index].to_vec() })
    }

    /// The board's `position`.
    pub fn position(self) -> Signal<Position> {
        Signal::derive(move || self.line().map_or_else(|| self.home.get(), |line| line.end()))
    }

    /// The board's `last_move`, given the screen's own.
    pub fn last_move(self, own: Signal<Option<Move>>) -> Signal<Option<Move>> {
        Signal::derive(move || match (self.line(), self.pointed()) {
            (None, _) => own.get(),
            (Some(_), Some(Part::Move { .. })) => None,
            (Some(line), _) => line.moves.last().copied(),
        })
    }

    /// The board's `own`: nobody moves while the coach has the board.
    pub fn own(self, own: Signal<Option<Color>>) -> Signal<Option<Color>> {
        Signal::derive(move || own.get().filter(|_| self.line().is_none()))
    }

    /// The board's `drawings`.
    pub fn drawings(self) -> Signal<Vec<Drawing>> {
        Signal::derive(move || {
            if let Some(Part::Square(square)) = self.pointed() {
                return vec![circle(square, Brush::Blue)];
            }
            let arrow = |mark| match mark {
                Mark::Arrow { from, to, tone } => Some(Drawing { brush: brush(tone), from, to }),
                Mark::Square { .. } => None,
            };
            self.shown_marks().into_iter().filter_map(arrow).collect()
        })
    }

    /// The board's `marks`.
    pub fn marks(self) -> Signal<Vec<(Square, Brush)>> {
        let tint = |mark| match mark {
            Mark::Square { square, tone } => Some((square, brush(tone))),
            Mark::Arrow { .. } => None,
        };
        Signal::derive(move || self.shown_marks().into_iter().filter_map(tint).collect())
    }

    fn shown_marks(self) -> Vec<Mark> {
        match (self.pointed(), self.playback.get()) {
            (Some(Part::Move { line, .. }), _) => {
                line.moves.last().map(|&mv| Mark::of_move(mv, Tone::Note)).into_iter().collect()
            }
            (Some(Part::Square(square)), _) => vec![Mark::Square { square, tone: Tone::Note }],
            (_, Some(Playback { mut demo, index })) => demo.steps.swap_remove(index).marks,
            (_, None) => {
                self.remark.with(|remark| remark.iter().flat_map(|remark| remark.marks.clone()).collect())
            }
        }
    }
}

fn brush(tone: Tone) -> Brush {
    match tone {
        Tone::Danger => Brush::Red,
        Tone::Good => Brush::Green,
        Tone::Note => Brush::Blue,
    }
}
