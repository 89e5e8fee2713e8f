//! White's winning chances over the game.

use super::state::State;
use crate::ui::graph::Area;
use leptos::{html, prelude::*};
use web_sys::PointerEvent;
use whiteout_game::chances::win_percent;
use whiteout_game::review::Class;

#[component]
pub fn Graph(state: State) -> impl IntoView {
    let element = NodeRef::<html::Div>::new();
    let last = (state.played.read_value().len() - 1) as f64;
    let points = Memo::new(move |_| {
        let review = state.review.read();
        let point = |(ply, &node)| {
            Some((100.0 * ply as f64 / last, 100.0 - win_percent(review.white_centipawns(node)?)))
        };
        state.played.read_value().iter().enumerate().map_while(point).collect::<Vec<(f64, f64)>>()
    });
    let dots = move || {
        let (classes, played) = (state.classes.read(), state.played.read_value());
        let dot = |(node, (x, y)): (_, &(f64, f64))| {
            let class =
                classes.get(node).filter(|class| class.sign().is_some() && **class != Class::Inaccuracy)?;
            Some(
                view! { <i class=format!("dot {}", class.name()) style=format!("left: {x:.2}%; top: {y:.1}%")></i> },
            )
        };
        played.iter().zip(points.read().iter()).filter_map(dot).collect_view()
    };
    let cursor = move || format!("left: {:.2}%", 100.0 * state.ply() as f64 / last);
    let seek = move |event: PointerEvent| {
        if let Some(area) = element
            .get_untracked()
            .filter(|_| event.buttons() == 1)
            .map(|element| element.get_bounding_client_rect())
        {
            let share = ((f64::from(event.client_x()) - area.left()) / area.width()).clamp(0.0, 1.0);
            state.go_to(state.played.read_value()[(share * last).round() as usize]);
        }
    };
    view! {
        <div class="graph" node_ref=element role="img" aria-label="White's winning chances over the game" on:pointerdown=seek on:pointermove=seek>
            <Area points />
            <b class="cursor" style=cursor></b>
            {dots}
        </div>
    }
}
