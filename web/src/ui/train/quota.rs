//! Ending a step of today's session after so many exercises.

use crate::model::route::Route;
use leptos::prelude::*;

/// The step is replaced in the history, so that Back does not begin it again.
pub fn back_to_session() {
    drop(window().location().replace(&Route::Train { cause: None }.fragment()));
}

/// Counts the exercises that are left behind, and returns to the session after `quota` of them.
pub fn turns(quota: Option<usize>) -> (RwSignal<usize>, Callback<()>) {
    let turn = RwSignal::new(0);
    let next = move |()| {
        if quota.is_some_and(|quota| turn.get_untracked() + 1 >= quota) {
            back_to_session();
        } else {
            *turn.write() += 1;
        }
    };
    (turn, Callback::new(next))
}
