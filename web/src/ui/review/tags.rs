//! Editing who played, where and when.

use super::state::State;
use crate::ui::context;
use leptos::{ev, prelude::*};
use whiteout_core::Color;
use whiteout_game::tree::{Edit, Game, Outcome};

const LONGEST_VALUE: usize = 255;
/// The tags that always have a field, with its label.
const USUAL: [(&str, &str); 8] = [
    ("ChapterName", "Title"),
    ("White", "White"),
    ("WhiteElo", "White's rating"),
    ("Black", "Black"),
    ("BlackElo", "Black's rating"),
    ("Event", "Event"),
    ("Round", "Round"),
    ("Date", "Date"),
];
/// These follow from the game.
const RESERVED: [&str; 4] = ["Result", "FEN", "SetUp", "Variant"];
const OUTCOMES: [Outcome; 4] =
    [Outcome::Unknown, Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)];

fn is_reserved(name: &str) -> bool {
    RESERVED.iter().any(|reserved| reserved.eq_ignore_ascii_case(name))
}

#[component]
pub fn TagEditor(state: State) -> impl IntoView {
    let added = RwSignal::new(Vec::<String>::new());
    let fields = Memo::new(move |_| {
        let usual = USUAL.into_iter().skip(state.has_game().into());
        let mut fields: Vec<(String, String)> =
            usual.map(|(name, label)| (name.into(), label.into())).collect();
        let present: Vec<String> = state.game(|game| game.tags.iter().map(|tag| tag.0.clone()).collect());
        for name in present.into_iter().chain(added.get()).filter(|name| !is_reserved(name)) {
            if !fields.iter().any(|field| field.0.eq_ignore_ascii_case(&name)) {
                fields.push((name.clone(), name));
            }
        }
        fields
    });
    let choose_result = move |event| {
        let chosen = OUTCOMES.into_iter().find(|outcome| outcome.text() == event_target_value(&event));
        state.edit(Game::ROOT, Edit::Result(chosen.unwrap_or_default()));
    };
    let name = RwSignal::new(String::new());
    let add = move |event: ev::SubmitEvent| {
        event.prevent_default();
        let wanted = name.get().trim().to_string();
        if wanted.is_empty() || !wanted.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            context::notices().info("A tag's name is one word of letters and digits, such as Annotator.");
        } else if is_reserved(&wanted) {
            context::notices().info(format!("The {wanted} tag follows from the game itself."));
        } else {
            added.write().push(wanted);
            name.set(String::new());
        }
    };
    view! {
        <details class="tags tag-editor">
            <summary>"Players, event and result"</summary>
            <label class="field">
                "Result"
                <select prop:value=move || state.game(|game| game.outcome.text()) on:change=choose_result>
                    {OUTCOMES.map(|outcome| view! { <option value=outcome.text()>{outcome.text().replace("1/2", "½").replace('*', "None")}</option> })}
                </select>
            </label>
            <For each=move || fields.get() key=Clone::clone children=move |(name, label)| field(state, name, label) />
            <form class="line-form" on:submit=add>
                <label class="field">"Another tag"<input type="text" maxlength="40" autocapitalize="words" bind:value=name /></label>
                <button>"Add"</button>
            </form>
        </details>
    }
}

fn field(state: State, name: String, label: String) -> impl IntoView {
    // PGN writes a date with full stops, and the browser's field with hyphens.
    let (is_date, name) = (name == "Date", StoredValue::new(name));
    let value = Memo::new(move |_| {
        let value = state.game(|game| game.tag(&name.read_value()).unwrap_or_default().to_string());
        if is_date { value.replace('.', "-") } else { value }
    });
    let change = move |event| {
        let typed = event_target_value(&event).trim().to_string();
        state.edit(
            Game::ROOT,
            Edit::Tag(name.get_value(), if is_date { typed.replace('-', ".") } else { typed }),
        );
    };
    view! {
        <label class="field">{label}<input type=if is_date { "date" } else { "text" } maxlength=LONGEST_VALUE prop:value=value on:change=change /></label>
    }
}
