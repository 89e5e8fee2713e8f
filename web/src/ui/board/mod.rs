//! The chess board. [`BoardView`] only draws, and [`Board`] adds the rules of a position to it.

mod pieces;
mod promotion;
mod shapes;
mod styles;
mod view;

pub use pieces::{PieceImage, place};
pub use styles::PieceChoices;
pub use view::{BoardView, Gesture};

use super::context;
use crate::browser::{attention, site_file, sound};
use crate::model::board::{Highlight, Promotion, arrow, rules, toggle};
use crate::model::{diagram::Diagram, text};
use leptos::prelude::*;
use promotion::PromotionPicker;
use whiteout_core::{Color, Move, Position, Square};
use whiteout_game::san;
use whiteout_game::tree::{Brush, Drawing};

/// What the player has begun. It lasts until the position changes.
#[derive(Default)]
struct Pending {
    promotion: Promotion,
    /// A move to be made as soon as the opponent has made theirs.
    premove: Option<(Square, Square)>,
    drawings: Vec<Drawing>,
}

#[component]
pub fn Board(
    #[prop(into)] position: Signal<Position>,
    #[prop(into)] last_move: Signal<Option<Move>>,
    /// The side that plays up the screen.
    #[prop(into)]
    bottom: Signal<Color>,
    /// The side whose pieces may be handled. Out of turn, that makes premoves.
    #[prop(into)]
    own: Signal<Option<Color>>,
    on_move: Callback<Move>,
    /// Shown as a green arrow.
    #[prop(into, optional)]
    suggestion: Signal<Option<Move>>,
    #[prop(into, optional)] drawings: Signal<Vec<Drawing>>,
    /// Squares to tint.
    #[prop(into, optional)]
    marks: Signal<Vec<(Square, Brush)>>,
    /// Takes what the player draws. Without it the board keeps that until the next move.
    #[prop(optional)]
    on_draw: Option<Callback<Drawing>>,
    /// Drawn above the pieces.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let (position, own) = (Memo::new(move |_| position.get()), Memo::new(move |_| own.get()));
    let pending = RwSignal::new(Pending::default());
    let follow = move |(position, own): &(Position, Option<Color>), _: Option<&_>, _| {
        let premove = std::mem::take(&mut *pending.write()).premove;
        if let Some((from, to)) = premove.filter(|_| *own == Some(position.side_to_move())) {
            rules::premove(position, from, to).into_iter().for_each(|mv| on_move.run(mv));
        }
    };
    Effect::watch(move || (position.get(), own.get()), follow, false);

    // A tapped move is drawn first, and only then does the rest of the screen hear of it.
    let unreported = RwSignal::new(None::<(Position, Move)>);
    let shown = Memo::new(move |_| {
        let now = position.get();
        unreported.get().filter(|made| made.0 == now).map(|made| made.1)
    });
    let report = move || {
        if let Some(mv) = shown.try_get_untracked().flatten() {
            on_move.run(mv);
        }
        unreported.try_set(None);
    };
    let make = move |mv| {
        unreported.set(Some((position.get_untracked(), mv)));
        attention::once_drawn(report);
    };

    let is_own_turn = move || own.get_untracked() == Some(position.get_untracked().side_to_move());
    let on_choice = Callback::new(move |choice: Option<Move>| {
        pending.set(Pending::default());
        choice.into_iter().for_each(make);
    });
    let on_gesture = Callback::new(move |gesture| match gesture {
        Gesture::Reset => pending.set(Pending::default()),
        // The other button first takes a premove back.
        Gesture::Draw(_) if pending.read_untracked().premove.is_some() => pending.write().premove = None,
        Gesture::Draw(drawing) => match on_draw {
            Some(on_draw) => on_draw.run(drawing),
            None => toggle(&mut pending.write().drawings, drawing),
        },
        Gesture::Slide { held, square } if is_own_turn() => {
            pending.write().promotion.slide(&position.get_untracked(), held, square);
        }
        Gesture::Slide { .. } | Gesture::Press(_) => {}
        Gesture::Drop { from, to } if !is_own_turn() => pending.write().premove = Some((from, to)),
        Gesture::Drop { from, to } => match rules::moves_between(&position.get_untracked(), from, to)[..] {
            [mv] => make(mv),
            ref moves => pending.write().promotion.offer(moves),
        },
        Gesture::Lift => {
            context::wake_sound();
            if let choice @ Some(_) = pending.with_untracked(|pending| pending.promotion.pointed) {
                on_choice.run(choice);
            }
        }
    });

    let drawn = Memo::new(move |_| {
        let now = position.get();
        shown.get().map_or(now, |mv| now.after(mv))
    });
    let highlights = Memo::new(move |_| {
        let last_move = shown.get().or(last_move.get());
        let mut all = rules::highlights(&drawn.get(), last_move);
        let premove = pending.read().premove.into_iter().flat_map(<[Square; 2]>::from);
        all.extend(premove.map(|square| (square, Highlight::Premove)));
        all.extend(marks.get().into_iter().map(|(square, brush)| (square, Highlight::Tint(brush))));
        all
    });
    let drawings = Memo::new(move |_| {
        let suggested = suggestion.get().map(|mv| arrow(mv, Brush::Green));
        suggested.into_iter().chain(drawings.get()).chain(pending.read().drawings.clone()).collect::<Vec<_>>()
    });
    let pieces = Signal::derive(move || drawn.get().placement().collect::<Vec<_>>());
    let destinations = Memo::new(move |_| {
        rules::destinations(&position.get(), own.get().filter(|_| shown.read().is_none()))
    });
    let promotion = Memo::new(move |_| pending.read().promotion.clone());
    let announcement = announce(position, last_move);
    view! {
        <BoardView pieces bottom highlights drawings destinations on_gesture fen=Signal::derive(move || Some(drawn.get().fen()))>
            <p class="hidden">{move || text::placement(&position.read())}</p>
            <p class="hidden" aria-live="polite">{announcement}</p>
            {children.map(|children| children())}
            <PromotionPicker promotion bottom on_choice />
        </BoardView>
    }
}

/// A small board that is only a picture.
#[component]
pub fn Thumbnail(position: Position, #[prop(default = Color::White)] bottom: Color) -> impl IntoView {
    let diagram = Diagram { position, bottom, last_move: None, drawings: Vec::new() };
    let svg = move || diagram.inline(&site_file(context::settings().read().pieces.file()));
    view! { <span class="thumbnail" aria-hidden="true" inner_html=svg></span> }
}

/// Sounds each move, and returns it in words for a screen reader.
fn announce(position: Memo<Position>, last_move: Signal<Option<Move>>) -> RwSignal<String> {
    let announcement = RwSignal::new(String::new());
    let announced = StoredValue::new(None);
    let on_change = move |position: &Position, before: Option<&Position>, _| {
        let Some(mv) = last_move.get_untracked() else { return };
        // Coming back from a preview of another position is no move.
        let is_step = before.is_some_and(|before| before.is_legal(mv) && before.after(mv) == *position);
        if announced.write_value().replace((*position, mv)) == Some((*position, mv)) && !is_step {
            return;
        }
        announcement.set(san::spoken(position, mv));
        context::sound(match (position.in_check(), mv.is_capture()) {
            (true, _) => sound::CHECK,
            (false, true) => sound::CAPTURE,
            (false, false) => sound::MOVE,
        });
    };
    Effect::watch(move || position.get(), on_change, false);
    announcement
}
