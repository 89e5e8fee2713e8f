//! The list of games to choose from.

use super::importer::{Importer, open};
use crate::model::games::GameList;
use crate::ui::{context, filters::Filters, sync};
use leptos::prelude::*;
use whiteout_core::Color;
use whiteout_game::import::View;
use whiteout_library::Account;

const PAGE: usize = 50;

#[component]
pub fn Games(importer: Importer) -> impl IntoView {
    let (filter, limit) = (importer.filter, move || PAGE * (1 + importer.more_pages.get()));
    let (list, saver, only_flagged) = (importer.list, importer.saver, RwSignal::new(false));
    let matching = Memo::new(move |_| {
        list.read().as_ref().map(|list| list.matching(&filter.read(), only_flagged.get())).unwrap_or_default()
    });
    let (title, owner) = list
        .read_untracked()
        .as_ref()
        .map(|list| (list.title.clone(), list.owner.clone()))
        .unwrap_or_default();
    let is_player = owner.is_some();
    let add_all = move |_| {
        let rows = |list: &GameList| matching.read().iter().map(|&index| list.rows[index].clone()).collect();
        saver.start(list.read().as_ref().map(rows).unwrap_or_default(), !is_player);
    };
    let has = move |test: fn(&GameList) -> bool| Memo::new(move |_| list.read().as_ref().is_some_and(test));
    let (has_older, is_partial) = (has(|list| list.older.is_some()), has(|list| list.is_partial));
    let has_flagged =
        has(|list| list.rows.len() > PAGE && list.rows.iter().any(|row| GameList::is_flagged(row)));
    let more = move |_| {
        if matching.read().len() <= limit() {
            importer.load_older();
        }
        *importer.more_pages.write() += 1;
    };
    let has_more = move || matching.read().len() > limit() || has_older.get();
    let claim = move |name: String| {
        view! {
            <p class="row heading">
                <span>{format!("Are you {name}? Then these games count in your insights and training.")}</span>
                <button on:click=move |_| saver.claim()>"This is me"</button>
            </p>
        }
    };
    view! {
        <section class="card games" aria-label="Games">
            <div class="row">
                <h2>{title}</h2>
                <span class="quiet">{move || list.read().as_ref().map(|list| list.tally(matching.read().len()))}</span>
            </div>
            <Show when=move || is_partial.get()><p class="quiet">"The reading was stopped, so these are only the first games."</p></Show>
            <div class="row heading">
                <span class="quiet">"Nothing here is saved until you add it."</span>
                <div class="row">
                    {owner.map(|account| view! { <Mine account /> })}
                    <button disabled=move || saver.progress.read().is_some() || matching.read().is_empty() on:click=add_all>"Add these to my library"</button>
                </div>
            </div>
            <p role="status">{saver.outcome}</p>
            {move || saver.candidate.read().as_ref().map(|(name, _)| claim(name.clone()))}
            <Filters filter own=is_player />
            <Show when=move || has_flagged.get()>
                <label class="switch"><input type="checkbox" bind:checked=only_flagged />"Only games with an error or a warning"</label>
            </Show>
            <ul>
                <For each=move || { matching.read().iter().copied().take(limit()).collect::<Vec<_>>() } key=|index| *index let:index>
                    {list.read_untracked().as_ref().and_then(|list| row(list, index))}
                </For>
            </ul>
            <Show when=move || matching.read().is_empty()><p class="quiet">"No game loaded so far matches."</p></Show>
            <Show when=has_more><button disabled=move || importer.progress.read().is_some() on:click=more>"More games"</button></Show>
        </section>
    }
}

/// Links the account that was looked up, on the player's word.
#[component]
fn Mine(account: Account) -> impl IntoView {
    let (context, account) = (context::library(), StoredValue::new(account));
    let is_linked =
        move || account.with_value(|Account { site, name }| context.profile.read().has_account(*site, name));
    let link = move |_| context.run(async move |_, _| sync::link(vec![account.get_value()]).await);
    view! { <button hidden=is_linked on:click=link>"This is me"</button> }
}

fn row(list: &GameList, index: usize) -> Option<AnyView> {
    let game = list.rows.get(index)?.clone();
    let (side, result) = (list.own_side(&game), list.result(&game));
    let player = |color: Color| {
        let name = &game.players[color.index()];
        game.ratings[color.index()].map_or(name.clone(), |rating| format!("{name} ({rating})"))
    };
    let names = side
        .map_or_else(|| format!("{} – {}", player(Color::White), player(Color::Black)), |side| player(!side));
    let pace = format!("{} {}", game.time_control, game.speed.map_or("", |speed| speed.name()));
    let warnings: Vec<String> = game.warnings.iter().map(ToString::to_string).collect();
    let detail = match &game.refusal {
        Some(reason) => format!("Cannot be reviewed: {reason}"),
        None if warnings.is_empty() => game.opening.clone(),
        None => format!("Warning: {}", warnings.join("; ")),
    };
    let (refused, date) = (game.refusal.is_some(), game.date.clone());
    let choose = move |_| _ = context::notices().check(open(&game, View { bottom: side, ply: None }));
    let entry = view! {
        <li>
            <button class="game-row" class:warned=!warnings.is_empty() disabled=refused on:click=choose>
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
