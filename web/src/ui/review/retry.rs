//! Trying again at one of the game's errors, before seeing the answer.

use super::coach::move_name;
use super::state::State;
use crate::ui::train::{Exercise, Task};
use leptos::prelude::*;
use whiteout_game::tree::NodeId;

#[component]
pub fn Retry(state: State, node: NodeId) -> impl IntoView {
    let review = state.review.read_untracked();
    let mover = review.game.before(node).side_to_move();
    let task = Task::improve(
        review.game.line_to(node),
        format!("In the game, {mover} played {}.", move_name(&review, node)),
    );
    let leave = Callback::new(move |()| {
        state.go_to(node);
        state.retrying.set(None);
    });
    view! { <Exercise task on_result=Callback::new(|_| ()) next=("Back to the review", leave) aside=String::new() /> }
}
