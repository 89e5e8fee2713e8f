//! The list of stored games. Only the rows in view exist, so that thousands scroll smoothly.

use super::edits;
use crate::model::games::{Filter, result_for};
use crate::model::{route::Route, shelf, text};
use crate::ui::context::{self, IndexContext};
use crate::ui::icon::{Icon, icons};
use crate::ui::{board::Thumbnail, collect::CollectDialog, filters::Filters};
use leptos::{html, prelude::*};
use std::collections::BTreeSet;
use std::sync::Arc;
use web_sys::Element;
use whiteout_core::Position;
use whiteout_game::explorer::Key;
use whiteout_library::collections::Item;
use whiteout_library::{GameId, Row, Side, SideChoice};

/// As in the style sheet.
const ROW_PIXELS: usize = 58;
const ROWS_IN_VIEW: usize = 12;
const SPARE_ROWS: usize = 8;
const SIDES: [(&str, Side); 3] =
    [("I was White", Side::White), ("I was Black", Side::Black), ("Neither", Side::Neither)];

/// How the list was left.
#[derive(Clone, Copy, Default)]
pub struct Shelf {
    filter: RwSignal<Filter>,
    scroll: RwSignal<i32>,
}

/// `None` unless games are being selected.
type Selection = RwSignal<Option<BTreeSet<GameId>>>;

#[component]
pub fn Games(position: Option<Position>) -> impl IntoView {
    let (games, Shelf { filter, scroll }) = (context::library().games, expect_context());
    let wanted = position.as_ref().map(Key::of);
    let is_searching = Signal::derive(move || wanted.is_some() || !filter.read().text.trim().is_empty());
    let IndexContext { index, reading } = context::index(is_searching);
    let is_reading = move || is_searching.get() && reading.read().is_some();
    let matching = Memo::new(move |_| shelf::matching(&games.read(), &filter.read(), wanted, &index.read()));
    let ply = move |game: &Row| index.read_untracked().find(game, wanted?);
    let first = Memo::new(move |_| scroll.get().max(0) as usize / ROW_PIXELS);
    let visible = move || {
        let matching = matching.read();
        let start = first.get().min(matching.len().saturating_sub(ROWS_IN_VIEW)).saturating_sub(SPARE_ROWS);
        (start..)
            .zip(matching[start..].iter().take(ROWS_IN_VIEW + 2 * SPARE_ROWS).cloned())
            .collect::<Vec<_>>()
    };
    let count = move || match (games.read().len(), matching.read().len()) {
        _ if is_reading() => "Searching…".into(),
        (all, shown) if shown == all => text::count(all, "game"),
        (all, shown) => format!("{shown} of {all} games"),
    };
    let (editing, selection, shelf) =
        (RwSignal::new(None), Selection::default(), NodeRef::<html::Div>::new());
    let is_selecting = Memo::new(move |_| selection.read().is_some());
    shelf.on_load(move |shelf| shelf.set_scroll_top(scroll.get_untracked()));
    // An entry that changes is a new allocation, and the row holds on to the old one.
    let key = |(place, game): &(usize, Row)| {
        (*place, Arc::as_ptr(&game.entry) as usize, game.side.map(|side| side.index()))
    };
    view! {
        <section class="card games" aria-label="Games">
            <div class="row">
                <h2>"Your games"</h2>
                <span class="quiet">{count}</span>
                <button on:click=move |_| selection.set((!is_selecting.get()).then(BTreeSet::new))>{move || if is_selecting.get() { "Done" } else { "Select" }}</button>
            </div>
            <Filters filter own=true hint="Player, opening, date or note" />
            <ByPosition position />
            <Show when=move || is_selecting.get()><Selected matching selection /></Show>
            <div class="shelf" node_ref=shelf on:scroll=move |event| scroll.set(event_target::<Element>(&event).scroll_top())>
                <ul style=move || format!("height: {}px", matching.read().len() * ROW_PIXELS)>
                    <For each=visible key children=move |(place, game)| row(place, ply(&game), game, editing, selection) />
                </ul>
            </div>
            <Show when=move || matching.read().is_empty() && !is_reading()><p class="quiet">"No game matches."</p></Show>
        </section>
    }
}

#[component]
fn ByPosition(position: Option<Position>) -> impl IntoView {
    let editor = Route::Editor { fen: position.map(|position| position.fen()) }.fragment();
    let Some(position) = position else {
        return view! { <a class="quiet-link" href=editor>"Search by position"</a> }.into_any();
    };
    view! {
        <div class="by-position">
            <Thumbnail position />
            <p>"Games that reached this position."</p>
            <div class="row"><a class="button" href=editor>"Change it"</a><a class="button" href="#/library">"Show all"</a></div>
        </div>
    }
    .into_any()
}

/// What can be done to all selected games. Those that the filters hide are left alone.
#[component]
fn Selected(matching: Memo<Vec<Row>>, selection: Selection) -> impl IntoView {
    let rows = Memo::new(move |_| {
        let selection = selection.read();
        let is_selected = |row: &&Row| selection.as_ref().is_some_and(|ids| ids.contains(&row.entry.id));
        matching.read().iter().filter(is_selected).cloned().collect::<Vec<_>>()
    });
    let ids = move || rows.read().iter().map(|row| row.entry.id.clone()).collect::<Vec<_>>();
    let is_collecting = RwSignal::new(false);
    let is_all = move || matching.read().len() == rows.read().len() && !rows.read().is_empty();
    let toggle_all = move |_| {
        let all = matching.get().into_iter().map(|row| row.entry.id.clone());
        selection.set(Some(if is_all() { BTreeSet::new() } else { all.collect() }));
    };
    let side = move |(label, side): (&'static str, Side)| {
        view! { <button on:click=move |_| edits::set_sides(ids(), SideChoice::Side(side))>{label}</button> }
    };
    let player = move || {
        let name = shelf::commonest_player(&rows.read())?;
        let label = format!("I am {name}");
        Some(
            view! { <button class="player-choice" on:click=move |_| edits::set_sides(ids(), SideChoice::Player(name.clone()))><span>{label}</span></button> },
        )
    };
    view! {
        <div class="selected">
            <div class="row heading">
                <label class="switch"><input type="checkbox" prop:checked=is_all on:change=toggle_all />"Select all"</label>
                <span class="quiet" role="status">{move || format!("{} selected", rows.read().len())}</span>
            </div>
            <fieldset class="row" aria-label="For the selected games" disabled=move || rows.read().is_empty()>
                {SIDES.map(side)}
                <button on:click=move |_| edits::export(ids())>"Export"</button>
                <button on:click=move |_| is_collecting.set(true)>"Collect"</button>
                <button class="danger" on:click=move |_| edits::delete(ids())>"Delete"</button>
                {player}
            </fieldset>
            <CollectDialog open=is_collecting items=Signal::derive(move || ids().into_iter().map(Item::Game).collect()) />
        </div>
    }
}

fn row(
    place: usize,
    ply: Option<usize>,
    game: Row,
    editing: RwSignal<Option<GameId>>,
    selection: Selection,
) -> impl IntoView {
    let game = StoredValue::new(game);
    let id = move || game.read_value().entry.id.clone();
    let is_selecting = Memo::new(move |_| selection.read().is_some());
    let is_editing = move || editing.get() == Some(id());
    let side = move |(label, side): (&'static str, Side)| {
        let choose = move |_| {
            editing.set(None);
            edits::set_sides(vec![id()], SideChoice::Side(side));
        };
        view! { <button on:click=choose>{label}</button> }
    };
    let delete = move |_| {
        editing.set(None);
        edits::delete(vec![id()]);
    };
    let toggle = move |_| {
        if let Some(ids) = selection.write().as_mut()
            && !ids.remove(&id())
        {
            ids.insert(id());
        }
    };
    let content = move || {
        let facts = game_facts(&game.read_value());
        if is_selecting.get() {
            let is_selected = move || selection.read().as_ref().is_some_and(|ids| ids.contains(&id()));
            return view! { <label class="switch"><input type="checkbox" prop:checked=is_selected on:change=toggle /><span class="game-row">{facts}</span></label> }.into_any();
        }
        view! {
            <a class="button game-row" hidden=is_editing href=Route::Stored { id: id(), ply }.fragment()>{facts}</a>
            {move || is_editing().then(|| view! { <div class="actions">{SIDES.map(side)} <button class="danger" on:click=delete>"Delete"</button></div> })}
            <button class="plain" aria-label="Change or delete" aria-expanded=move || is_editing().to_string() on:click=move |_| editing.set((!is_editing()).then(id))><Icon icon=icons::LuEllipsisVertical /></button>
        }
        .into_any()
    };
    view! { <li style=format!("top: {}px", place * ROW_PIXELS)>{content}</li> }
}

/// The inside of a `.game-row`.
pub fn game_facts(game: &Row) -> impl IntoView + use<> {
    let summary = &game.entry.summary;
    let player = |index: usize| match summary.ratings[index] {
        Some(rating) => format!("{} ({rating})", summary.players[index]),
        None => summary.players[index].clone(),
    };
    let names =
        game.side.map_or_else(|| format!("{} – {}", player(0), player(1)), |side| player((!side).index()));
    let accuracy = game.own().and_then(|own| own.accuracy).map(|accuracy| format!("{accuracy}%"));
    let pace: Vec<String> =
        accuracy.into_iter().chain(Some(summary.control.clone()).filter(|text| !text.is_empty())).collect();
    let result = result_for(game.side, summary.outcome);
    view! {
        <span class="result" data-result=result>{result}</span>
        <span class="names">{game.side.map(|side| view! { <span class=format!("disc {side}") role="img" aria-label=format!("As {side} against")></span> })} {names}</span>
        <span class="pace">{pace.join(" · ")}</span>
        <span class="detail">{game.entry.opening().to_string()}</span>
        <span class="date">{summary.date.clone()}</span>
    }
}
