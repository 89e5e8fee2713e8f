//! The effort setting, and ways to take the game along.

use super::state::State;
use crate::browser::files;
use crate::model::route::Route;
use leptos::prelude::*;
use leptos::task::spawn_local;
use whiteout_core::Color;
use whiteout_game::pgn;
use whiteout_game::review::Effort;

#[component]
pub fn Tools(state: State, bottom: Memo<Color>) -> impl IntoView {
    let message = RwSignal::new("");
    let export = move |_| {
        let game = state.review.read().annotated();
        let name = format!("{} vs {}", game.player(Color::White), game.player(Color::Black));
        files::download(&name, "pgn", &pgn::write(&game)).unwrap_or_else(|reason| message.set(reason));
    };
    let share = move |_| {
        let game = &state.review.read().game;
        let ply = game.main_line().position(|node| node == state.current.get()).map(|index| index + 1);
        let fragment = Route::of_game(game, bottom.get(), ply).fragment();
        // This changes the address without opening the game anew.
        let shown = window().history().and_then(|history| {
            history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some(&fragment))
        });
        let link = shown.and_then(|()| window().location().href());
        spawn_local(async move {
            let text = match link {
                Ok(link) if files::copy(&link).await => "Link copied. It holds the whole game.",
                Ok(_) => "Copy the link from the address bar: it holds the whole game.",
                Err(_) => "This game is too long for a link. Export it instead.",
            };
            message.try_set(text);
        });
    };
    let effort = move |effort: Effort| {
        view! {
            <label>
                <input type="radio" name="effort" prop:checked=move || state.effort.get() == effort on:change=move |_| state.effort.set(effort) />
                <span>{effort.name()}</span>
            </label>
        }
    };
    view! {
        <div class="tools">
            {state.has_game().then(|| view! { <div class="choices" role="radiogroup" aria-label="Depth of the review">{Effort::ALL.map(effort)}</div> })}
            <div class="actions">
                <button disabled=move || state.progress.read().is_some() on:click=export>"Export PGN"</button>
                <button on:click=share>"Copy link"</button>
                <a class="button" title="Play from this position" href=move || Route::play_from(&state.review.read_untracked().game[state.current.get()].position).fragment()>"Play on"</a>
            </div>
            <p class="quiet" aria-live="polite">{message}</p>
        </div>
    }
}
