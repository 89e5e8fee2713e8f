//! The list of games to choose from.

use super::importer::{Importer, open};
use crate::model::games::{Filter, GameList};
use crate::model::text;
use crate::ui::{filters::Filters, services};
use leptos::{prelude::*, task::spawn_local};
use whiteout_core::Color;

const PAGE: usize = 50;

#[component]
pub fn Games(importer: Importer) -> impl IntoView {
    let (filter, limit) = (RwSignal::new(Filter::default()), RwSignal::new(PAGE));
    let list = importer.list;
    let matching = Memo::new(move |_| {
        list.read().as_ref().map(|list| list.matching(&filter.read())).unwrap_or_default()
    });
    let (title, is_player) = list
        .read_untracked()
        .as_ref()
        .map(|list| (list.title.clone(), list.owner.is_some()))
        .unwrap_or_default();
    let library = services::library();
    let added = RwSignal::new(None);
    let add_all = move |_| {
        let rows: Vec<_> = list
            .read()
            .iter()
            .flat_map(|list| matching.get().into_iter().map(|index| list.rows[index].clone()))
            .collect();
        added.set(Some("Adding…".to_string()));
        spawn_local(async move {
            let new = services::notices().check(library.add_listed(&rows).await);
            added.try_set(new.map(|new| format!("{} added to your library.", text::count(new, "game"))));
        });
    };
    let count = move || {
        let (total, refused) = list
            .read()
            .as_ref()
            .map(|list| (list.rows.len(), list.rows.iter().filter(|row| row.refusal.is_some()).count()))
            .unwrap_or_default();
        let shown = matching.read().len();
        let refused = if refused == 0 { String::new() } else { format!(", {refused} cannot be reviewed") };
        if shown == total { format!("{total} games{refused}") } else { format!("{shown} of {total} games") }
    };
    let has_more = move || {
        matching.read().len() > limit.get() || list.read().as_ref().is_some_and(|list| list.older.is_some())
    };
    let more = move |_| {
        if matching.read().len() <= limit.get() {
            importer.load_older();
        }
        *limit.write() += PAGE;
    };
    view! {
        <section class="card games" aria-label="Games">
            <div class="row"><h2>{title}</h2><span class="quiet">{count}</span></div>
            <Filters filter own=is_player />
            <ul>
                <For each=move || { matching.read().iter().copied().take(limit.get()).collect::<Vec<_>>() } key=|index| *index let:index>
                    {list.read_untracked().as_ref().and_then(|list| row(importer, list, index))}
                </For>
            </ul>
            <Show when=move || matching.read().is_empty()><p class="quiet">"No game loaded so far matches."</p></Show>
            <div class="actions">
                <Show when=has_more><button disabled=move || importer.progress.read().is_some() on:click=more>"More games"</button></Show>
                <button on:click=add_all>"Add these to my library"</button>
            </div>
            <p class="quiet" aria-live="polite">{move || added.get()}</p>
        </section>
    }
}

fn row(importer: Importer, list: &GameList, index: usize) -> Option<AnyView> {
    let game = list.rows.get(index)?.clone();
    let (side, result) = (list.own_side(&game), list.result(&game));
    let player = |color: Color| {
        game.ratings[color.index()].map_or(game.players[color.index()].clone(), |rating| {
            format!("{} ({rating})", game.players[color.index()])
        })
    };
    let names = side
        .map_or_else(|| format!("{} – {}", player(Color::White), player(Color::Black)), |side| player(!side));
    let pace = format!("{} {}", game.time_control, game.speed.map_or("", |speed| speed.name()));
    let detail =
        game.refusal.as_ref().map_or(game.opening.clone(), |reason| format!("Cannot be reviewed: {reason}"));
    let (refused, date) = (game.refusal.is_some(), game.date.clone());
    let choose = move |_| open(&game, side, None).unwrap_or_else(|problem| importer.report(problem.text));
    let entry = view! {
        <li>
            <button class="game-row" disabled=refused on:click=choose>
                <span class="result" data-result=result>{result}</span>
                <span class="names">
                    {side.map(|side| view! { <span class=format!("disc {side}") role="img" aria-label=format!("As {side} against")></span> })} {names}
                </span>
                <span class="pace">{pace}</span>
                <span class="detail">{detail}</span>
                <span class="date">{date}</span>
            </button>
        </li>
    };
    Some(entry.into_any())
}
