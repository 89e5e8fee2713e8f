//! The coach's word on the current move.

use super::state::State;
use crate::ui::badge::Badge;
use leptos::prelude::*;
use whiteout_game::clock::{self, Thinking};
use whiteout_game::review::{Review, Verdict};
use whiteout_game::{san, tree::NodeId};

pub fn move_name(review: &Review, node: NodeId) -> String {
    format!("{} {}", san::number(review.game.before(node)), review.game.san(node))
}

#[component]
pub fn Coach(state: State) -> impl IntoView {
    // While a line is played out, the claim that it proves stays in view.
    let subject =
        Memo::new(move |_| state.replay.read().as_ref().map_or(state.current.get(), |replay| replay.origin));
    let verdict = Memo::new(move |_| state.review.read().verdict(subject.get()));
    let body = move || {
        let (node, review) = (subject.get(), state.review.read_untracked());
        let note = Some(visible_comment(&review.game[node].comment))
            .filter(|text| !text.is_empty())
            .map(|text| view! { <p class="note">{text}</p> });
        let word = match (review.game[node].parent, verdict.get()) {
            (Some(parent), Some(verdict)) => explained(state, &review, node, parent, verdict),
            (Some(_), None) => {
                let text = if review.game[node].mv.is_some() { "Looking at this move…" } else { "A null move, which is not graded." };
                view! { <h2>{move_name(&review, node)}</h2> <p class="quiet">{text}</p> }.into_any()
            }
            (None, _) if state.has_game() => view! { <Introduction state /> }.into_any(),
            (None, _) => view! { <h2>"Analysis board"</h2> <p>"Move either side, and each move is graded. To start elsewhere, paste a FEN under Review."</p> }.into_any(),
        };
        (word, note)
    };
    let back = move || {
        let node = state.way_back()?;
        let go_back = move |_| {
            state.replay.set(None);
            state.go_to(node);
        };
        Some(
            view! { <button class="primary back" on:click=go_back>{if state.has_game() && state.is_played(node) { "Back to the game" } else { "Back" }}</button> },
        )
    };
    view! { <div class="coach" role="status">{body} {back}</div> }
}

#[component]
fn Introduction(state: State) -> impl IntoView {
    let points =
        Memo::new(move |_| state.summary.read().as_ref().map(|summary| summary.turning_points.clone()));
    let point = move |node: NodeId| {
        let review = state.review.read_untracked();
        Some(
            view! { <button on:click=move |_| state.go_to(node)><Badge class=review.class(node)? />{move_name(&review, node)}</button> },
        )
    };
    let rest = move || {
        match points.get() {
        Some(nodes) if nodes.is_empty() => view! { <p>"Neither side made a costly error."</p> }.into_any(),
        Some(nodes) => view! { <p>"It turned here:"</p> <div class="proofs points">{nodes.into_iter().map(point).collect_view()}</div> }.into_any(),
        None => view! { <p class="quiet">"Labels appear as the engine finds them."</p> }.into_any(),
    }
    };
    view! { <h2>"Game review"</h2> <p>"Step through the game, or move a piece to try your own idea."</p> {rest} }
}

fn explained(state: State, review: &Review, node: NodeId, parent: NodeId, verdict: Verdict) -> AnyView {
    let spent = Thinking::of(&review.game, node)
        .map(|thinking| format!(" · took {}", clock::face(thinking.spent_ms)))
        .unwrap_or_default();
    let chances = format!(
        "{}'s chances {:.0}% → {:.0}%{spent}",
        review.game.before(node).side_to_move(),
        verdict.win_before,
        verdict.win_after
    );
    let proof = |proof: whiteout_game::coach::Proof| {
        let title = san::write_line(review.game.before(node), &proof.moves);
        view! { <button title=title on:click=move |_| state.show_line(node, parent, &proof.moves)>{proof.label}</button> }
    };
    view! {
        <h2><Badge class=verdict.class /> {move_name(review, node)} <span class="verdict">{verdict.class.title()}</span></h2>
        <p class="quiet">{chances}</p>
        <p class="comment">{verdict.comment}</p>
        <div class="proofs">
            {verdict.proofs.into_iter().map(proof).collect_view()}
            {verdict.class.is_error().then(|| view! { <button on:click=move |_| state.retrying.set(Some(node))>"Retry"</button> })}
        </div>
    }
    .into_any()
}

/// An imported comment without the commands that sites put in it, or an earlier review of ours.
fn visible_comment(comment: &str) -> String {
    let mut parts = comment.split(whiteout_game::review::COMMENT_MARK).next().unwrap_or_default().split("[%");
    let first = parts.next().unwrap_or_default();
    parts
        .fold(first.to_string(), |text, part| text + part.split_once(']').map_or(part, |(_, rest)| rest))
        .trim()
        .into()
}
