//! The list of stored games. Only the rows in view exist, so that thousands scroll smoothly.

use crate::model::entry::Entry;
use crate::model::games::Filter;
use crate::model::{route::Route, text};
use crate::ui::controls::Icon;
use crate::ui::{filters::Filters, services};
use leptos::{prelude::*, task::spawn_local};
use web_sys::Element;

/// As in the style sheet.
const ROW_PIXELS: usize = 58;
const ROWS_IN_VIEW: usize = 12;
const SPARE_ROWS: usize = 8;
const DOTS: &str = "M12 5v.5M12 12v.5M12 19v.5";

#[component]
pub fn Games() -> impl IntoView {
    let (entries, filter, first) =
        (services::library().entries, RwSignal::new(Filter::default()), RwSignal::new(0_usize));
    let matching = Memo::new(move |_| {
        let filter = filter.read();
        entries
            .read()
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.passes(&filter))
            .map(|(index, _)| index)
            .collect::<Vec<_>>()
    });
    let visible = move || {
        let (matching, entries) = (matching.read(), entries.read());
        let start = first.get().min(matching.len().saturating_sub(ROWS_IN_VIEW)).saturating_sub(SPARE_ROWS);
        let rows = matching.iter().enumerate().skip(start).take(ROWS_IN_VIEW + 2 * SPARE_ROWS);
        rows.filter_map(|(place, &index)| Some((place, entries.get(index)?.clone()))).collect::<Vec<_>>()
    };
    let count = move || match (matching.read().len(), entries.read().len()) {
        (shown, all) if shown == all => text::count(all, "game"),
        (shown, all) => format!("{shown} of {all} games"),
    };
    let editing = RwSignal::new(None);
    view! {
        <section class="card games" aria-label="Games">
            <div class="row"><h2>"Your games"</h2><span class="quiet">{count}</span></div>
            <Filters filter own=true />
            <div class="shelf" on:scroll=move |event| first.set(event_target::<Element>(&event).scroll_top().max(0) as usize / ROW_PIXELS)>
                <ul style=move || format!("height: {}px", matching.read().len() * ROW_PIXELS)>
                    <For each=visible key=|(place, entry)| format!("{place} {} {:?} {:?}", entry.id, entry.white, entry.own().map(|own| own.accuracy)) children=move |(place, entry)| row(place, &entry, editing) />
                </ul>
            </div>
            <Show when=move || matching.read().is_empty()><p class="quiet">"No game matches."</p></Show>
        </section>
    }
}

fn row(place: usize, entry: &Entry, editing: RwSignal<Option<String>>) -> impl IntoView + use<> {
    let player = |index: usize| {
        entry.ratings[index]
            .map_or(entry.players[index].clone(), |rating| format!("{} ({rating})", entry.players[index]))
    };
    let names =
        entry.side().map_or_else(|| format!("{} – {}", player(0), player(1)), |side| player((!side).index()));
    let accuracy = entry
        .own()
        .and_then(|own| own.accuracy)
        .map(|accuracy| format!("{accuracy}% · "))
        .unwrap_or_default();
    let (id, library) = (StoredValue::new(entry.id.clone()), services::library());
    let is_editing = move || editing.get() == Some(id.get_value());
    let act = move |white: Option<Option<bool>>| {
        let id = id.get_value();
        editing.set(None);
        spawn_local(async move {
            match white {
                Some(white) => library.set_side(&id, white).await,
                None => library.delete(&id).await,
            };
        });
    };
    let choices = [
        ("I was White", Some(Some(true))),
        ("I was Black", Some(Some(false))),
        ("Neither", Some(None)),
        ("Delete", None),
    ];
    let choice = move |(label, white): (&'static str, Option<Option<bool>>)| view! { <button class:danger=white.is_none() on:click=move |_| act(white)>{label}</button> };
    let (result, side) = (entry.verdict(), entry.side());
    view! {
        <li style=format!("top: {}px", place * ROW_PIXELS)>
            <a class="button game-row" hidden=is_editing href=Route::Stored { id: entry.id.clone(), ply: None }.fragment()>
                <span class="result" data-result=result>{result}</span>
                <span class="names">{side.map(|side| view! { <span class=format!("disc {side}") role="img" aria-label=format!("As {side} against")></span> })} {names}</span>
                <span class="pace">{format!("{accuracy}{}", entry.control).trim_end_matches([' ', '·']).to_string()}</span>
                <span class="detail">{entry.opening.clone()}</span>
                <span class="date">{entry.date.clone()}</span>
            </a>
            {move || is_editing().then(|| view! { <div class="actions">{choices.map(choice)}</div> })}
            <button class="plain" aria-label="Change or delete" aria-expanded=move || is_editing().to_string() on:click=move |_| editing.set((!is_editing()).then(|| id.get_value()))><Icon path=DOTS /></button>
        </li>
    }
}
