//! The game at a glance: its turning points, accuracy and classes.

use super::guide;
use super::state::State;
use crate::model::guide::Guide;
use crate::model::move_list::move_name;
use crate::ui::badge::Badge;
use leptos::{html, prelude::*};
use whiteout_core::Color;
use whiteout_game::review::accuracy::Phase;
use whiteout_game::review::{Class, Effort, SideSummary};
use whiteout_game::tree::NodeId;

#[component]
pub fn Overview(state: State) -> impl IntoView {
    let opening = Memo::new(move |_| {
        state
            .review
            .with(|review| review.opening(review.game.end()).map(|(eco, name)| format!("{eco} {name}")))
    });
    let result = state.review.read_untracked().game.outcome.text().replace("1/2", "½").replace('*', "");
    let turning_points =
        Memo::new(move |_| state.summary.read().as_ref().map(|summary| summary.turning_points.clone()));
    let points = move || match turning_points.get() {
        None => view! { <p class="quiet">"They appear once every move has its label."</p> }.into_any(),
        Some(nodes) if nodes.is_empty() => {
            view! { <p class="quiet">"Neither side made a costly error."</p> }.into_any()
        }
        Some(nodes) => nodes.into_iter().map(|node| turning_point(state, node)).collect_view().into_any(),
    };
    let effort = move |effort: Effort| {
        view! {
            <label>
                <input type="radio" name="effort" prop:checked=move || state.effort.get() == effort on:change=move |_| state.effort.set(effort) />
                <span>{effort.name()}</span>
            </label>
        }
    };
    let tag = |(name, value): &(String, String)| view! { <dt>{name.clone()}</dt> <dd>{value.clone()}</dd> };
    view! {
        <div class="summary">
            <p class="opening"><b>{result}</b> " " {opening}</p>
            <Show when=move || state.lacks_book.get()>
                <p class="notice">"The opening book could not be loaded, so book moves are not marked."</p>
            </Show>
            <h2>"Turning points"</h2>
            <div class="turning-points">{points}</div>
            <Figures state />
            <Rules />
            <details class="tags"><summary>"About this game"</summary><dl>{move || state.game(|game| game.tags.iter().map(tag).collect_view())}</dl></details>
            <div class="choices" role="radiogroup" aria-label="Depth of the review">{Effort::ALL.map(effort)}</div>
        </div>
    }
}

fn turning_point(state: State, node: NodeId) -> Option<impl IntoView> {
    let review = state.review.read_untracked();
    let (verdict, ply) =
        (review.verdict(node)?, state.played.read_value().iter().position(|&other| other == node)?);
    let show = move |_| {
        state.go_to(node);
        state.shows_details.set(false);
    };
    Some(view! {
        <button aria-current=move || (state.current.get() == node).then_some("step") on:click=show>
            <Badge class=verdict.class />
            {move_name(&review.game, node)}
            <span class="quiet">{format!("{:.0}→{:.0}%", verdict.win_before, verdict.win_after)}</span>
        </button>
        <button class="retry" aria-label=format!("Retry move {}", review.game.before(node).fullmove_number()) title="Find a better move before seeing the answer" on:click=move |_| guide::ask(state, Guide::new(vec![ply]))>"Retry"</button>
    })
}

#[component]
fn Figures(state: State) -> impl IntoView {
    let figures = move |label: String,
                        class: &'static str,
                        figure: &'static (dyn Fn(&SideSummary) -> Option<f64> + Sync)| {
        let show = move |value: f64| {
            if class == "loss" { format!("{:.2}", value / 100.0) } else { format!("{value:.0}") }
        };
        let cell = move |color: Color| {
            let value = move || {
                state.summary.read().as_ref().and_then(|summary| figure(&summary.sides[color.index()]))
            };
            view! { <td>{move || value().map_or("–".into(), show)}</td> }
        };
        view! { <tr class=class><th scope="row">{label}</th>{Color::ALL.map(cell)}</tr> }
    };
    let counts = move |class: Class| {
        let count = move |color: Color| {
            let (review, classes) = (state.review.read_untracked(), state.classes.read());
            state
                .played
                .read_value()
                .iter()
                .filter(|&&node| {
                    classes.get(&node) == Some(&class) && review.game.before(node).side_to_move() == color
                })
                .count()
        };
        let cell =
            move |color| view! { <td class:none=move || count(color) == 0>{move || count(color)}</td> };
        view! { <tr><th scope="row"><span aria-hidden="true"><Badge class /></span>{class.title()}</th>{Color::ALL.map(cell)}</tr> }
    };
    let heading = |color: Color| view! { <th scope="col"><span class=format!("disc {color}")></span>{color.to_string()}</th> };
    view! {
        <table class="figures">
            <thead><tr><td></td>{Color::ALL.map(heading)}</tr></thead>
            <tbody>
                {figures("Accuracy".into(), "accuracy", &|side| side.accuracy)}
                {figures("Opening".into(), "phase", &|side| side.phase_accuracy[Phase::Opening as usize])}
                {figures("Middlegame".into(), "phase", &|side| side.phase_accuracy[Phase::Middlegame as usize])}
                {figures("Endgame".into(), "phase", &|side| side.phase_accuracy[Phase::Endgame as usize])}
                {figures("Pawns lost a move".into(), "loss", &|side| side.average_loss)}
            </tbody>
            <tbody>{Class::ALL.map(counts)}</tbody>
        </table>
    }
}

#[component]
fn Rules() -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    let rule = |class: Class| view! { <dt><span aria-hidden="true"><Badge class /></span>{class.title()}</dt> <dd>{class.rule()}</dd> };
    view! {
        <button class="link" on:click=move |_| drop(dialog.get().map(|dialog| dialog.show_modal()))>"How moves are graded"</button>
        <dialog class="rules" node_ref=dialog aria-labelledby="rules-title">
            <form method="dialog">
                <h2 id="rules-title" tabindex="-1" autofocus>"How moves are graded"</h2>
                <p>
                    "Points are winning chances from 0 to 100, on the curve that lichess fitted to games between people. "
                    "Allowing mate or letting one's own mate slip is an error too, graded by the advantage outside the mate. "
                    "Errors and brilliant moves are searched a second time, deeper."
                </p>
                <dl>{Class::ALL.map(rule)}</dl>
                <button>"Close"</button>
            </form>
        </dialog>
    }
}
