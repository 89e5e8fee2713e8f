//! What the player can do besides moving.

use super::aids::{Aids, Offer};
use super::state::State;
use crate::browser::files;
use crate::model::play::suggested_game;
use crate::ui::context;
use crate::ui::controls::is_fresh;
use crate::ui::icon::{Glyph, Icon, icons};
use leptos::{html, prelude::*};
use whiteout_game::contest::{Contest, Opponent, Stop};
use whiteout_game::pgn;

/// The ways on from a finished game.
#[component]
pub fn Afterwards(state: State) -> impl IntoView {
    let suggestion = move || {
        let next = suggested_game(&state.contest.read())?;
        let label = match next.opponent {
            Opponent::Rated(rating) => format!("Try {rating}"),
            level => format!("Try {level}"),
        };
        Some(view! { <button on:click=move |_| state.start(next.clone())>{label}</button> })
    };
    view! {
        <div class="afterwards" class:fresh=is_fresh(|| ())>
            <Show when=move || state.has_moved()>
                <a class="button primary" href=move || state.review().fragment()>"Review this game"</a>
            </Show>
            <button on:click=move |_| state.start(state.contest.get().rematch())>"Rematch"</button>
            {suggestion}
        </div>
    }
}

fn tool(
    label: impl IntoView + 'static,
    icon: Glyph,
    is_enabled: impl Fn() -> bool + Send + 'static,
    act: impl Fn() + 'static,
) -> AnyView {
    view! { <button disabled=move || !is_enabled() on:click=move |_| act()><Icon icon />{label}</button> }
        .into_any()
}

/// A small window has the rarer tools in a menu.
#[component]
pub fn Toolbar(state: State, aids: Aids, setting_up: RwSignal<bool>) -> impl IntoView {
    let (menu, resigning) = (NodeRef::<html::Div>::new(), NodeRef::<html::Dialog>::new());
    let may_offer = move || state.is_own_turn() && state.has_moved() && aids.offer.get() == Offer::None;
    let may_resign = move || !state.is_over() && !state.contest.read().line.moves().is_empty();
    let may_hint =
        move || context::settings().read().hints && state.is_own_turn() && aids.next_hint().is_some();
    let export = move || {
        files::download("Game against Whiteout", "pgn", &pgn::write(&state.game()))
            .unwrap_or_else(context::report)
    };
    // Until the first move, there is only the start of this game to take back.
    let has_replaced = move || state.replaced.read().is_some();
    let take_back =
        move || if has_replaced() { state.bring_back_replaced() } else { state.change(Contest::take_back) };
    let resign = move |_| {
        if !state.is_over() {
            state.change(|contest| contest.stop = Some(Stop::Resigned));
        }
    };
    let pressed = Trigger::new();
    view! {
        <div class="toolbar" class:fresh=is_fresh(move || pressed.track()) on:click=move |_| pressed.notify()>
            <button class="options" popovertarget="game-options"><Icon icon=icons::LuEllipsis />"Options"</button>
            <div id="game-options" popover="auto" node_ref=menu on:click=move |_| _ = menu.get().map(|menu| menu.hide_popover())>
                <button class="options" on:click=move |_| state.flipped.update(|flipped| *flipped = !*flipped)><Icon icon=icons::LuArrowUpDown />"Flip"</button>
                {tool("PGN", icons::LuDownload, move || state.has_moved(), export)}
                {tool("Draw", icons::LuHandshake, may_offer, move || aids.offer.set(Offer::Pending))}
                {tool("Resign", icons::LuFlag, may_resign, move || _ = resigning.get().map(|dialog| dialog.show_modal()))}
            </div>
            {tool("New game", icons::LuPlus, || true, move || setting_up.set(true))}
            {tool(move || if has_replaced() { "Last game" } else { "Take back" }, icons::LuUndo2, move || state.has_moved() || has_replaced(), take_back)}
            {tool("Hint", icons::LuLightbulb, may_hint, move || aids.next_hint().into_iter().for_each(|hint| aids.question.set(hint)))}
        </div>
        <dialog class="asking" node_ref=resigning aria-labelledby="resign-title">
            <form method="dialog">
                <h2 id="resign-title">"Resign this game?"</h2>
                <div class="actions"><button>"Play on"</button><button class="danger" on:click=resign>"Yes, resign"</button></div>
            </form>
        </dialog>
    }
}
