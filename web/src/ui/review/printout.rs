//! The game on paper, with its notes and a diagram at each key moment.

use super::share::{diagram, title};
use super::state::State;
use crate::browser::site_file;
use crate::model::move_list::{self, Cell, Word, move_name};
use crate::ui::context;
use leptos::{ev, portal::Portal, prelude::*};
use whiteout_core::Color;
use whiteout_game::review::Class;
use whiteout_game::san;
use whiteout_game::tree::{Game, NodeId};

/// It exists only while the browser prints, and the style sheet then hides all else.
#[component]
pub fn Printout(state: State) -> impl IntoView {
    let is_printing = RwSignal::new(false);
    let listeners = [
        window_event_listener(ev::beforeprint, move |_| is_printing.set(true)),
        window_event_listener(ev::afterprint, move |_| is_printing.set(false)),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    view! { <Portal>{move || is_printing.get().then(|| untrack(|| page(state)))}</Portal> }
}

fn page(state: State) -> impl IntoView {
    let review = state.review.get();
    let game = &review.game;
    let result = game.outcome.text().replace("1/2", "½").replace('*', "");
    let rating = |color: Color| Some(format!("{color} {}", game.tag(&format!("{color}Elo"))?));
    let facts = ["Event", "Date"].into_iter().filter_map(|name| game.tag(name).map(String::from));
    let opening = review.opening(game.end()).map(|(eco, name)| format!("{eco} {name}"));
    let facts: Vec<String> = facts.chain(Color::ALL.into_iter().filter_map(rating)).chain(opening).collect();
    let story = review.story(Some(state.bottom.get())).filter(|_| state.has_game());
    let turning_points = state.summary.get().map(|summary| summary.turning_points).unwrap_or_default();

    let figure = |node: NodeId| {
        let svg = diagram(state, node).inline(&site_file(context::settings().read().pieces.file()));
        let caption =
            if node == Game::ROOT { "The start".into() } else { format!("After {}", move_name(game, node)) };
        view! { <figure><span inner_html=svg></span><figcaption>{caption}</figcaption></figure> }
    };
    let cell = |cell: Cell| match cell {
        Cell::Number(node, _) => view! { <b>{san::number(game.before(node))} "\u{a0}"</b> }.into_any(),
        Cell::Gap(_) => ().into_any(),
        Cell::Move { node, text, .. } => {
            let verdict = review
                .verdict(node)
                .filter(|verdict| verdict.class.is_serious() || verdict.class == Class::Brilliant);
            let notes = &game[node].notes;
            let is_key = turning_points.contains(&node)
                || !notes.drawings().is_empty()
                || matches!(notes.assessment(), Some(3 | 4))
                || verdict.as_ref().is_some_and(|verdict| verdict.class == Class::Brilliant)
                || node == game.end();
            let sign =
                verdict.as_ref().filter(|_| notes.glyphs.is_empty()).and_then(|verdict| verdict.class.sign());
            let words = verdict
                .map(|verdict| view! { <i>{format!("{}. {} ", verdict.class.title(), verdict.comment)}</i> });
            view! { <b>{text} {sign.map(|sign| sign.0)}</b> " " {words} {is_key.then(|| figure(node))} }
                .into_any()
        }
        Cell::Note(_, text) => format!("{text} ").into_any(),
        Cell::Variation(words) => {
            let word = |word| match word {
                Word::Open => "(".into(),
                Word::Close => ")".into(),
                Word::Move(_, text) | Word::Note(text) => text,
            };
            let text = words.into_iter().map(word).collect::<Vec<String>>().join(" ");
            format!("[{}] ", text.replace("( ", "(").replace(" )", ")")).into_any()
        }
    };
    let has_own_start = game[Game::ROOT].position != Default::default() || game.end() == Game::ROOT;
    view! {
        <article class="printout">
            <h1>{title(state)} " " {result.clone()}</h1>
            <p>{facts.join(" · ")}</p>
            {story.map(|story| view! { <p>{story.text.to_string()}</p> })}
            <div class="columns">{has_own_start.then(|| figure(Game::ROOT))} {move_list::cells(game).into_iter().map(cell).collect_view()} <b>{result}</b></div>
        </article>
    }
}
