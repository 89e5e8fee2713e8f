//! Opening a game of the library.

use super::ReviewScreen;
use crate::model::study::Opened;
use crate::ui::{services, task};
use leptos::prelude::*;

#[component]
pub fn StoredReview(id: whiteout_library::GameId, ply: Option<usize>) -> impl IntoView {
    let (library, game) = (services::library(), RwSignal::new(None));
    let black = library.row(&id).is_some_and(|row| row.side == Some(whiteout_core::Color::Black));
    task::follow(move || {
        let id = id.clone();
        async move { game.set(Some(async { library.ready().await?.0.game(&id).await }.await)) }
    });
    move || {
        match game.get() {
        None => view! { <main></main> }.into_any(),
        Some(Ok(game)) => {
            untrack(|| view! { <ReviewScreen opened=Opened { game, black, ply } /> }.into_any())
        }
        Some(Err(reason)) => {
            view! { <main class="page"><h1>"Library"</h1><p class="notice" role="alert">{reason.to_string()}</p></main> }
                .into_any()
        }
    }
    }
}
