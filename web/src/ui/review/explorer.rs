//! What masters, club players or the player have played in the board's position.

use super::state::State;
use crate::browser::storage;
use crate::model::{route::Route, text};
use crate::ui::coach::Overlay;
use crate::ui::context::{self, IndexContext};
use crate::ui::{results::ResultBar, task};
use leptos::prelude::*;
use std::sync::Arc;
use whiteout_core::{Color, Move, Position};
use whiteout_game::explorer::{self, CLUB_BANDS, Key, MASTERS, Results};
use whiteout_game::{openings::Openings, san};
use whiteout_library::Row;

const SOURCE_KEY: &str = "explorer";
const LISTED_GAMES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    File(&'static str),
    Own(Color),
}

const SOURCES: [(&str, Source); 7] = [
    ("Masters", Source::File(MASTERS)),
    ("Club players under 1200", Source::File(CLUB_BANDS[0].0)),
    ("Club players, 1200 to 1599", Source::File(CLUB_BANDS[1].0)),
    ("Club players, 1600 to 1999", Source::File(CLUB_BANDS[2].0)),
    ("Club players from 2000", Source::File(CLUB_BANDS[3].0)),
    ("My games as White", Source::Own(Color::White)),
    ("My games as Black", Source::Own(Color::Black)),
];

#[derive(Clone)]
enum File {
    Loading,
    Failed,
    Loaded(Arc<explorer::Explorer>),
}

#[component]
pub fn Explorer(state: State, overlay: Overlay) -> impl IntoView {
    let chosen = RwSignal::new(storage::load(SOURCE_KEY).unwrap_or_default());
    let entry = move || SOURCES.into_iter().find(|source| source.0 == *chosen.read()).unwrap_or(SOURCES[0]);
    let source = Memo::new(move |_| entry().1);
    let (file, retry, names) =
        (RwSignal::new(File::Loading), Trigger::new(), RwSignal::new(Arc::<Openings>::default()));
    task::follow(move || {
        retry.track();
        file.set(File::Loading);
        let source = source.get();
        async move {
            if let Source::File(name) = source {
                file.set(context::explorer(name).await.map_or(File::Failed, File::Loaded));
            }
        }
    });
    task::follow(move || async move { names.set(context::reviewer().openings().await.unwrap_or_default()) });

    let (games, position) =
        (context::library().games, Memo::new(move |_| state.game(|game| game[state.current.get()].position)));
    let IndexContext { index, reading } =
        context::index(Signal::derive(move || matches!(source.get(), Source::Own(_))));
    let own = Memo::new(move |_| {
        let Source::Own(side) = source.get() else { return Vec::new() };
        let (key, index) = (Key::of(&position.read()), index.read());
        let is_found = |row: &&Row| row.counts() && row.side == Some(side) && index.find(row, key).is_some();
        games.read().iter().filter(is_found).cloned().collect()
    });
    let play = Callback::new(move |mv| {
        overlay.close();
        state.try_move(mv);
    });
    let moves = move || {
        let position = position.get();
        let moves = match (source.get(), file.get()) {
            (Source::Own(_), _) if reading.read().is_some() => {
                return view! { <progress aria-label="Reading your games" value=reading></progress> }
                    .into_any();
            }
            (Source::Own(_), _) => index.read().moves(&own.read(), &position),
            (_, File::Loaded(explorer)) => explorer.moves(&position),
            (_, File::Loading) => {
                return view! { <p class="quiet" role="status">"Loading the games…"</p> }.into_any();
            }
            (_, File::Failed) => {
                return view! {
                    <p class="notice" role="alert">"These games could not be loaded. They need a connection the first time, and then work offline."</p>
                    <button on:click=move |_| retry.notify()>"Try again"</button>
                }
                .into_any();
            }
        };
        match (moves.is_empty(), source.get()) {
            (false, _) => table(&position, &moves, &names.read(), play),
            (true, Source::File(_)) => {
                view! { <p class="quiet">"Fewer than five of these games went on from here."</p> }.into_any()
            }
            (true, Source::Own(_)) => {
                view! { <p class="quiet">"None of your finished games went on from here."</p> }.into_any()
            }
        }
    };
    let opening = move || {
        let name = state.game(|game| {
            names.read().name(game, state.current.get()).map(|(eco, name)| format!("{eco} {name}"))
        });
        name.map(|name| view! { <p class="opening">{name}</p> })
    };
    let listed = move || {
        let (position, rows) = (position.get(), own.read());
        let link = |row: &Row| game_link(row, index.read_untracked().find(row, Key::of(&position)));
        let all = Route::Library { position: Some(Box::new(position)) }.fragment();
        (!rows.is_empty()).then(|| view! {
            <h2>{format!("{} of yours", text::count(rows.len(), "game"))}</h2>
            {rows.iter().take(LISTED_GAMES).map(link).collect_view()}
            {(rows.len() > LISTED_GAMES).then(|| view! { <a class="quiet-link" href=all>"See all in the library"</a> })}
        })
    };
    let choose = move |event| {
        chosen.set(event_target_value(&event));
        storage::save(SOURCE_KEY, &chosen.get());
    };
    view! {
        <div class="explorer">
            <select aria-label="Whose games" on:change=choose>
                {SOURCES.map(|(name, _)| view! { <option selected=move || entry().0 == name>{name}</option> })}
            </select>
            {opening} {moves} {listed}
        </div>
    }
}

fn table(position: &Position, moves: &[(Move, Results)], names: &Openings, play: Callback<Move>) -> AnyView {
    let row = |&(mv, results): &(Move, Results)| {
        let name = names
            .name_of(&position.after(mv))
            .map(|(_, name)| view! { <span class="name">{name.to_string()}</span> });
        view! {
            // The second click would land on a move of the next position.
            <button class="explored" on:click=move |event| if event.detail() < 2 { play.run(mv) }>
                <b>{san::write(position, mv)}</b>
                <span class="games">{results.games()}<span class="hidden">" games"</span></span>
                <ResultBar results />
                {name}
            </button>
        }
    };
    view! {
        <p class="explored heads" aria-hidden="true"><span>"Move"</span><span class="games">"Games"</span><span>"White, draw, Black %"</span></p>
        {moves.iter().map(row).collect_view()}
    }
    .into_any()
}

fn game_link(row: &Row, ply: Option<usize>) -> impl IntoView + use<> {
    let (summary, address) = (&row.entry.summary, Route::Stored { id: row.entry.id.clone(), ply }.fragment());
    let result = crate::model::games::result_for(row.side, summary.outcome);
    view! {
        <a class="button own-game" href=address>
            <span class="result" data-result=result>{result}</span>
            <span class="name">{row.opponent().map(String::from)}</span>
            <span class="quiet">{summary.date.clone()}</span>
        </a>
    }
}
