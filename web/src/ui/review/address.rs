//! Keeping the player's place in the browser's history, so that a reload or Back returns to it.
//!
//! Stepping replaces the current entry. A guided review or the sheet of details gets a second entry
//! with the same address, so that Back closes it and stays on the screen.

use super::guide;
use super::place::Place;
use super::state::{Mode, Progress, State};
use crate::browser::uptime_ms;
use crate::model::route::{Carried, Route, Source};
use crate::ui::task;
use gloo_timers::future::TimeoutFuture;
use leptos::{ev, prelude::*};
use wasm_bindgen::JsValue;
use whiteout_core::{CastlingNotation, Color};
use whiteout_game::tree::Game;
use whiteout_game::{pgn, share};

/// Browsers refuse a stream of changes to the history, as from a held key, so only its last is made.
const STREAM_MS: u32 = 120;
const RETRY_MS: u32 = 2000;

/// Which of the screen's entries the browser is at.
#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Base,
    Layer,
    /// On the way back to the base, because the player has closed the layer on the screen.
    Closing,
}

impl Entry {
    fn of(place: &Place) -> Self {
        if place.is_layer() { Self::Layer } else { Self::Base }
    }
}

fn hash() -> String {
    window().location().hash().unwrap_or_default()
}

/// `as_opened` is the game that the address carries while it is only viewed.
pub fn follow(state: State, as_opened: &Game) {
    let (ours, last_change) = (StoredValue::new(hash()), StoredValue::new(0));
    let (entry, arrived) = (StoredValue::new(Entry::of(&Place::read())), Trigger::new());
    let arrivals = window_event_listener(ev::popstate, move |_| {
        if hash() == ours.get_value() {
            let place = Place::read();
            if std::mem::replace(&mut *entry.write_value(), Entry::of(&place)) != Entry::Closing {
                untrack(|| return_to(state, place));
            }
            arrived.notify();
        }
    });
    on_cleanup(move || arrivals.remove());

    let carried = Carried::Packed(share::pack_whole(as_opened));
    // An analysis has its last address from the start, so that both entries lead to it once it is stored.
    let analysis = state.keeper.analysis.get_value().map(|id| {
        let is_new = !state.keeper.is_saved.get_untracked() && id.repertoire_side().is_none();
        let source = Source::Stored(id, is_new.then(|| Box::new(as_opened[Game::ROOT].position)));
        Route::Analysis { source, black: false, line: Vec::new() }
    });
    let unsaved = Memo::new(move |_| {
        let is_changed = state.edits.get() > 0 && !state.keeper.is_settled();
        is_changed.then(|| pgn::write(&state.review.read_untracked().game))
    });
    let searches = Memo::new(move |_| {
        let is_wanted = state.has_game() && state.progress.get() == Progress::Done;
        (is_wanted && !state.keeper.is_saved.get()).then(|| state.review.read_untracked().save())
    });
    task::follow(move || {
        arrived.track();
        let is_saving = state.keeper.is_saved.get() && unsaved.read().is_some();
        let place = Place { unsaved: unsaved.get(), is_saving, searches: searches.get(), ..place_of(state) };
        let ply = place.ply.filter(|&ply| ply > 0);
        let black = state.bottom.get() == Color::Black;
        let fragment = match (state.keeper.id.get().filter(|_| state.keeper.is_saved.get()), &analysis) {
            _ if place.is_layer() => ours.get_value(),
            (_, Some(route)) => route.fragment(),
            (Some(id), _) => Route::Stored { id, ply }.fragment(),
            (None, _) => Route::Game { game: carried.clone(), black, ply, line: Vec::new() }.fragment(),
        };
        let is_stream = uptime_ms() < last_change.get_value() + u64::from(STREAM_MS);
        last_change.set_value(uptime_ms());
        async move {
            if is_stream && Entry::of(&place) == entry.get_value() {
                TimeoutFuture::new(STREAM_MS).await;
            }
            // If the address is no longer ours, the player has left, and it belongs to the next screen.
            while hash() == ours.get_value() {
                match write(entry.get_value(), &place, &fragment) {
                    Ok(now) => {
                        entry.set_value(now);
                        return ours.set_value(hash());
                    }
                    Err(_) => TimeoutFuture::new(RETRY_MS).await,
                }
            }
        }
    });
}

fn write(entry: Entry, place: &Place, fragment: &str) -> Result<Entry, JsValue> {
    let (history, text) = (window().history()?, serde_json::to_string(place).unwrap_or_default().into());
    match (entry, Entry::of(place)) {
        (Entry::Closing, _) => Ok(entry),
        (Entry::Layer, Entry::Base) => history.back().map(|()| Entry::Closing),
        (Entry::Base, Entry::Layer) => history.push_state(&text, "").map(|()| Entry::Layer),
        _ => history.replace_state_with_url(&text, "", Some(fragment)).map(|()| entry),
    }
}

pub fn place_of(state: State) -> Place {
    let (node, ply) = (state.current.get(), state.ply());
    let (game, start) = (&state.review.read_untracked().game, state.played.read_value()[ply]);
    let moves = game.ancestors(node).take_while(|&node| node != start).filter_map(|node| game[node].mv);
    let mut line: Vec<String> = moves.map(|mv| mv.to_uci(CastlingNotation::KingTakesRook)).collect();
    line.reverse();
    Place {
        ply: Some(ply),
        line,
        flipped: Some(state.flipped.get()),
        shows_lines: Some(state.shows_lines.get()),
        shows_details: state.shows_details.get(),
        tab: Some(state.tab.get()),
        guide: if let Mode::Guided(guide) = state.mode.get() { Some(guide) } else { None },
        ..Place::default()
    }
}

/// Follows Back or Forward between the screen's two entries.
fn return_to(state: State, place: Place) {
    match place.guide.clone() {
        Some(guide) => guide::ask(state, guide),
        None if state.is_guided() => {
            let node = place.node(&mut state.review.write_untracked().game, &state.played.read_value());
            state.go_to(node);
            state.flipped.set(place.flipped.unwrap_or(state.flipped.get()));
        }
        None => {}
    }
    state.shows_details.set(place.shows_details);
}
