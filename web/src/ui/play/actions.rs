//! What the player can do besides moving.

use super::aids::{Aids, Offer};
use super::state::State;
use crate::browser::files;
use crate::ui::controls::Icon;
use crate::ui::services;
use leptos::prelude::*;
use whiteout_game::contest::{Contest, Stop};
use whiteout_game::pgn;

const BULB: &str = "M9.5 18h5M10.5 21h3M12 3a6 6 0 0 0-3 11.2V15h6v-.8A6 6 0 0 0 12 3z";
const UNDO: &str = "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2";
const EQUALS: &str = "M5 9h14M5 15h14";
const FLAG: &str = "M6 21V4h12l-3 4.5 3 4.5H6";
const DOWNLOAD: &str = "M12 4v11M7 11l5 5 5-5M5 20h14";
const PLUS: &str = "M12 5v14M5 12h14";

#[component]
pub fn Actions(state: State, aids: Aids, setting_up: RwSignal<bool>) -> impl IntoView {
    let (contest, confirming) = (state.contest, RwSignal::new(false));
    let (is_over, has_moved, is_own_turn) =
        (move || state.is_over(), move || state.has_moved(), move || state.is_own_turn());
    let resign = move || {
        if confirming.get() {
            state.change(|contest| contest.stop = Some(Stop::Resigned));
        }
        confirming.set(!confirming.get());
    };
    let export = move || {
        files::download("Game against Whiteout", "pgn", &pgn::write(&state.game()))
            .unwrap_or_else(services::report)
    };
    let rematch = move |_| state.start(contest.get().rematch());
    let review = move || state.review().fragment();
    let tool = move |label: Signal<&'static str>, path, enabled: Signal<bool>, act: Callback<()>| {
        view! { <button disabled=move || !enabled.get() on:click=move |_| act.run(()) on:blur=move |_| confirming.set(false)><Icon path />{label}</button> }
    };
    let may_hint = move || services::settings().read().hints && is_own_turn() && aids.hint_step.get() < 2;
    view! {
        <Show when=move || is_over() && has_moved()>
            <div class="actions after">
                <a class="button primary" href=review>"Review this game"</a>
                <button on:click=rematch>"Rematch"</button>
            </div>
        </Show>
        <Show when=move || state.replaced.read().is_some()>
            <button on:click=move |_| state.bring_back_replaced()>"Back to my last game"</button>
        </Show>
        <div class="toolbar">
            {tool("Hint".into(), BULB, Signal::derive(may_hint), Callback::new(move |()| *aids.hint_step.write() += 1))}
            {tool("Take back".into(), UNDO, Signal::derive(has_moved), Callback::new(move |()| state.change(Contest::take_back)))}
            {tool("Draw".into(), EQUALS, Signal::derive(move || is_own_turn() && has_moved() && aids.offer.get() == Offer::None), Callback::new(move |()| aids.offer.set(Offer::Pending)))}
            {tool(Signal::derive(move || if confirming.get() { "Sure?" } else { "Resign" }), FLAG, Signal::derive(move || !is_over() && !contest.read().line.moves().is_empty()), Callback::new(move |()| resign()))}
            {tool("PGN".into(), DOWNLOAD, Signal::derive(has_moved), Callback::new(move |()| export()))}
            {tool("New game".into(), PLUS, true.into(), Callback::new(move |()| setting_up.set(true)))}
        </div>
    }
}
