//! The charts. Each of their numbers opens the list of what is behind it.

use crate::model::{route::Route, text};
use leptos::prelude::*;
use whiteout_library::insights::{Bar, Place};

const MOST_LINKS: usize = 30;

#[derive(Clone)]
pub struct Link {
    pub route: Route,
    pub label: String,
}

impl Link {
    pub fn all(places: &[Place]) -> Vec<Self> {
        places
            .iter()
            .map(|place| Self {
                route: Route::Stored { id: place.id.clone(), ply: place.ply },
                label: place.label.clone(),
            })
            .collect()
    }
}

pub fn list(links: &[Link]) -> AnyView {
    let item = |link: &Link| view! { <li><a href=link.route.fragment()>{link.label.clone()}</a></li> };
    let rest = (links.len() > MOST_LINKS)
        .then(|| view! { <li class="quiet">{format!("and {} more", links.len() - MOST_LINKS)}</li> });
    view! { <ul class="places">{links.iter().take(MOST_LINKS).map(item).collect_view()}{rest}</ul> }
        .into_any()
}

/// `summary`, which unfolds into `places`.
pub fn folded(summary: impl IntoView + 'static, places: &[Place]) -> AnyView {
    let (links, is_open) = (Link::all(places), RwSignal::new(false));
    view! { <details on:toggle=move |_| is_open.set(true)><summary>{summary}</summary>{move || is_open.get().then(|| list(&links))}</details> }.into_any()
}

/// Accuracies, or else counts of errors. `empty` says why there may be none.
pub fn bars(title: &'static str, bars: Vec<Bar>, is_accuracy: bool, empty: &'static str) -> AnyView {
    let most = if is_accuracy { 100.0 } else { bars.iter().map(|bar| bar.value).fold(1.0, f64::max) };
    let note = bars.is_empty().then(|| view! { <p class="quiet">{empty}</p> });
    let row = |bar: Bar| {
        let games = is_accuracy.then(|| text::count(bar.places.len(), "game"));
        let summary = view! {
            <span class="label">{bar.label} " " <span class="quiet">{games}</span></span>
            <b>{format!("{:.0}{}", bar.value, if is_accuracy { "%" } else { "" })}</b>
            <i style=format!("--share: {:.0}%", 100.0 * bar.value / most)></i>
        };
        folded(summary, &bar.places)
    };
    view! { <section class="card"><h2>{title}</h2><div class="bars" class:errors=!is_accuracy>{bars.into_iter().map(row).collect_view()}</div>{note}</section> }.into_any()
}

#[derive(Clone)]
pub struct Point {
    pub value: f64,
    pub text: String,
    /// Those of its first and its last game or puzzle.
    pub dates: [String; 2],
    /// What it rests on, such as "6 games".
    pub basis: String,
    pub links: Vec<Link>,
}

/// A line through `points`, oldest first, with a dashed one at `peers`. Without points it says `too_few`.
pub fn line(points: Vec<Point>, peers: Option<(f64, String)>, too_few: String) -> AnyView {
    let (Some(first), Some(last)) = (points.first(), points.last()) else {
        return view! { <p class="quiet">{too_few}</p> }.into_any();
    };
    let dates = [first.dates[0].clone(), last.dates[1].clone()];
    let values = || points.iter().map(|point| point.value).chain(peers.as_ref().map(|peers| peers.0));
    let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    // A small change should look small.
    let span = (high - low).max(high / 8.0).max(0.5);
    let top = |value: f64| 56.0 - 64.0 * (value - (low + high) / 2.0) / span;
    let step = |(index, point): (usize, &Point)| {
        format!(
            "{}{:.1} {:.1}",
            if index == 0 { 'M' } else { 'L' },
            100.0 * (index as f64 + 0.5) / points.len() as f64,
            top(point.value)
        )
    };
    let (path, chosen) = (points.iter().enumerate().map(step).collect::<String>(), RwSignal::new(None));
    let dashes =
        peers.as_ref().map(|peers| view! { <path class="peers" d=format!("M0 {:.1}H100", top(peers.0)) /> });
    let caption = |point: &Point| match &point.dates {
        [first, last] if first == last => format!("{}, {first}", point.basis),
        [first, last] => format!("{}, {first} to {last}", point.basis),
    };
    let column = |(index, point): (usize, &Point)| {
        let is_chosen = move || chosen.get() == Some(index);
        view! {
            <button aria-label=format!("{}: {}", caption(point), point.text) aria-expanded=move || is_chosen().to_string() style=format!("--top: {:.1}%", top(point.value))
                on:click=move |_| chosen.set((!is_chosen()).then_some(index))><span>{point.text.clone()}</span></button>
        }
    };
    let columns = points.iter().enumerate().map(column).collect_view();
    let legend = peers.map(|peers| view! { <span class="legend">{peers.1}</span> });
    let behind = move || {
        chosen.get().map(|index| view! { <div><p class="quiet">{caption(&points[index])}</p>{list(&points[index].links)}</div> })
    };
    view! {
        <div class="chart"><svg class="plot" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">{dashes}<path d=path /></svg>{columns}</div>
        <p class="scale"><span>{dates[0].clone()}</span>{legend}<span>{dates[1].clone()}</span></p>
        {behind}
    }
    .into_any()
}
