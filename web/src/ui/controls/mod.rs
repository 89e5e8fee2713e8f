//! The controls that several screens use.

mod gestures;
mod stepper;

pub use gestures::is_fresh;
pub use stepper::{Step, Stepper};

use leptos::{ev, prelude::*};
use whiteout_core::{Move, Position};
use whiteout_game::san;

/// A row of radio buttons.
#[component]
pub fn Choices(
    legend: &'static str,
    names: &'static [&'static str],
    #[prop(into)] chosen: Signal<usize>,
    choose: Callback<usize>,
) -> impl IntoView {
    let choice = move |(index, &name): (usize, &&'static str)| {
        view! {
            <label>
                <input type="radio" name=legend prop:checked=move || chosen.get() == index on:change=move |_| choose.run(index) />
                <span>{name}</span>
            </label>
        }
    };
    view! { <fieldset><legend>{legend}</legend><div class="choices" data-count=names.len()>{names.iter().enumerate().map(choice).collect_view()}</div></fieldset> }
}

/// [`Choices`] that set a signal.
pub fn choices(
    legend: &'static str,
    names: &'static [&'static str],
    chosen: RwSignal<usize>,
) -> impl IntoView {
    view! { <Choices legend names chosen choose=Callback::new(move |index| chosen.set(index)) /> }
}

/// A box for typing moves. `position` is `None` while no move may be made.
#[component]
pub fn MoveBox(position: Signal<Option<Position>>, on_move: Callback<Move>) -> impl IntoView {
    let (text, advice) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let submit = move |event: ev::SubmitEvent| {
        event.prevent_default();
        let read = |text: &str| san::read_typed(&position.get().ok_or("You cannot move now.")?, text);
        let (typed, mut result) = (text.get(), Ok(()));
        // Several moves may come at once, as from a score sheet. From a wrong one on, they stay in the box.
        let is_number =
            |word: &&str| word.ends_with('.') && word.trim_end_matches('.').parse::<u32>().is_ok();
        let mut moves: Vec<&str> = typed.split_whitespace().filter(|word| !is_number(word)).collect();
        if moves.len() < 2 || read(&typed).is_ok() {
            moves = vec![&typed];
        }
        while result.is_ok() && !moves.is_empty() {
            result = read(moves[0]).map(|mv| on_move.run(mv));
            moves.drain(..usize::from(result.is_ok()));
        }
        text.set(moves.join(" "));
        advice.set(result.err().unwrap_or_default());
    };
    view! {
        <form class="move-box" on:submit=submit>
            <input class="typed" type="text" aria-label="Type a move" placeholder="Type a move, such as Nf3" autocomplete="off" autocapitalize="off" spellcheck="false" bind:value=text />
            <p aria-live="assertive">{advice}</p>
        </form>
    }
}

/// Scrolls the move list, and not the page, so that its current move shows.
pub fn reveal_current_move() {
    request_animation_frame(|| {
        let find = |selector| document().query_selector(selector).ok().flatten();
        let Some(list) = find(".moves") else { return };
        let frame = list.get_bounding_client_rect();
        let (top, left) = find(".moves [aria-current]").map_or((0, 0), |current| {
            let place = current.get_bounding_client_rect();
            let down = place.top() - frame.top() + (place.height() - frame.height()) / 2.0;
            let across = place.left() - frame.left() + (place.width() - frame.width()) / 2.0;
            (list.scroll_top() + down as i32, list.scroll_left() + across as i32)
        });
        list.set_scroll_top(top);
        list.set_scroll_left(left);
    });
}
