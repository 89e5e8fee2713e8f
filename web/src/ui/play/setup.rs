//! The dialog that sets up a new game.

use super::state::State;
use crate::browser::fresh_random;
use crate::model::play::adaptive_opponent;
use crate::ui::{context, controls::choices};
use leptos::{ev, html, prelude::*};
use whiteout_core::{Color, GameLine, Level, Position};
use whiteout_game::clock::TimeControl;
use whiteout_game::contest::{Contest, Opponent, level_title};

const LEVELS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"];
const OPPONENTS: [&str; 4] = ["Levels", "Rating", "Adaptive", "Tree search"];
const BY_LEVEL: usize = 0;
const BY_RATING: usize = 1;
const ADAPTIVE: usize = 2;
const TREE_SEARCH: usize = 3;
const SIDES: [&str; 3] = ["White", "Black", "Random"];
const TIMES: [&str; 6] = ["None", "1+0", "3+2", "5+0", "15+10", "Custom"];
const CUSTOM: usize = 5;
const STARTS: [&str; 3] = ["Standard", "Chess960", "Position"];
const FROM_FEN: usize = 2;

/// It begins with the choices of the game in progress.
#[component]
pub fn Setup(
    state: State,
    open: RwSignal<bool>,
    from: Option<Position>,
    own: Option<Color>,
) -> impl IntoView {
    let (dialog, last) = (NodeRef::<html::Dialog>::new(), state.contest.get_untracked());
    let control = last.control.map_or(TIMES[0].into(), |control| control.to_string());
    let [opponent, level, side, time, start] = [
        match last.opponent {
            Opponent::Level(_) => BY_LEVEL,
            Opponent::Rated(_) => BY_RATING,
            Opponent::Adaptive(_) => ADAPTIVE,
            Opponent::TreeSearch => TREE_SEARCH,
        },
        last.opponent.nearest_level().number() - 1,
        own.or(from.map(|position| position.side_to_move())).unwrap_or(last.player).index(),
        TIMES.iter().position(|&name| name == control).unwrap_or(CUSTOM),
        from.map_or(last.line.positions()[0].has_chess960_castling().into(), |_| FROM_FEN),
    ]
    .map(RwSignal::new);
    let (minutes, increment) = control.split_once('+').unwrap_or(("10", "5"));
    let [minutes, increment, fen, problem] = [
        minutes.into(),
        increment.into(),
        from.map(|position| position.fen()).unwrap_or_default(),
        String::new(),
    ]
    .map(RwSignal::new);
    Effect::new(move || match dialog.get() {
        Some(dialog) if open.get() => drop(dialog.show_modal()),
        Some(dialog) => dialog.close(),
        None => {}
    });

    let chosen_level = move || Level::new(level.get() + 1).unwrap_or(Level::FULL_STRENGTH);
    let rating = RwSignal::new(last.opponent.rating().unwrap_or(*Opponent::RATINGS.end()));
    let adaptive = move || adaptive_opponent(&context::library().games.read());
    let read = move || -> Result<Contest, String> {
        let mut random = fresh_random();
        let control = match TIMES[time.get()].split_once('+') {
            Some((minutes, seconds)) => Some(TimeControl::from_input(minutes, seconds)?),
            None => (time.get() == CUSTOM)
                .then(|| TimeControl::from_input(&minutes.get(), &increment.get()))
                .transpose()?,
        };
        let position = match start.get() {
            0 => Position::default(),
            1 => Position::chess960(random.below(960)),
            _ => Position::from_fen(fen.get().trim())
                .map_err(|error| format!("the FEN is not valid: {error}"))?,
        };
        if GameLine::new(position).ending().is_some() {
            return Err("the game is already over in that position".into());
        }
        let player = *Color::ALL.get(side.get()).unwrap_or(&Color::ALL[random.below(2)]);
        let opponent = match opponent.get() {
            BY_LEVEL => chosen_level().into(),
            BY_RATING => Opponent::Rated(rating.get()),
            ADAPTIVE => adaptive(),
            _ => Opponent::TreeSearch,
        };
        Ok(Contest::new(position, player, opponent, control))
    };
    let submit = move |event: ev::SubmitEvent| match read() {
        Ok(contest) => {
            problem.set(String::new());
            state.start(contest);
        }
        Err(reason) => {
            event.prevent_default();
            problem.set(format!("This game cannot start: {reason}."));
        }
    };
    let close = move |_| {
        open.try_set(false);
        // Otherwise a reload would ask again.
        if window().location().hash().is_ok_and(|hash| hash.starts_with("#/play?")) {
            drop(window().history().and_then(|history| {
                history.replace_state_with_url(&wasm_bindgen::JsValue::NULL, "", Some("#/play"))
            }));
        }
    };
    let field = |label: &'static str, text: RwSignal<String>| view! { <label class="field">{label}<input type="text" autocapitalize="off" spellcheck="false" bind:value=text /></label> };
    let abandons =
        move || state.contest.with(|contest| contest.turn().is_some() && contest.last_own_ply().is_some());
    view! {
        <dialog node_ref=dialog aria-label="New game" on:close=close>
            <form method="dialog" on:submit=submit>
                <h2>"New game"</h2>
                {choices("Opponent", &OPPONENTS, opponent)}
                <p class="quiet" hidden=move || opponent.get() != TREE_SEARCH>
                    "It follows the moves that a master would think of first, in the style of AlphaZero. Very strong, but short of level 10."
                </p>
                <Show when=move || opponent.get() == ADAPTIVE>
                    <p class="quiet">{move || format!("It gets stronger when you win, and weaker when you lose. This game is against {}.", adaptive())}</p>
                </Show>
                <div hidden=move || opponent.get() != BY_RATING>
                    <input type="range" aria-label="The opponent's rating" min=*Opponent::RATINGS.start() max=*Opponent::RATINGS.end() step="10" prop:value=move || rating.get()
                        on:input=move |event| _ = event_target_value(&event).parse().map(|value| rating.set(value)) />
                    <p class="scale"><b>{move || format!("About {}", rating.get())}</b><span>"An estimate, on lichess's scale"</span></p>
                </div>
                <div hidden=move || opponent.get() != BY_LEVEL>
                    {choices("Level", &LEVELS, level)}
                    <p class="scale"><b>{move || level_title(chosen_level())}</b><span>"Estimates, on lichess's scale"</span></p>
                </div>
                {choices("You play", &SIDES, side)}
                {choices("Clock", &TIMES, time)}
                <Show when=move || time.get() == CUSTOM><div class="actions">{field("Minutes", minutes)} {field("Seconds added a move", increment)}</div></Show>
                {choices("Start", &STARTS, start)}
                <Show when=move || start.get() == FROM_FEN>{field("FEN", fen)}</Show>
                <p class="notice" role="alert">{problem}</p>
                <Show when=abandons><p class="quiet">"This replaces the game in progress."</p></Show>
                <div class="actions pinned">
                    <button type="button" on:click=move |_| open.set(false)>"Cancel"</button>
                    <button class="primary" type="submit">"Start game"</button>
                </div>
            </form>
        </dialog>
    }
}
