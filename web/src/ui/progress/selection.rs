//! Which games the insights are of, and whom they are compared with.

use super::figures::band;
use crate::ui::context;
use leptos::prelude::*;
use whiteout_game::baselines::Baseline;
use whiteout_game::import::{Site, Speed};
use whiteout_library::{Row, progress::latest_rating};

/// It outlives the screen, so that going back from a position finds it as it was. An empty choice is any.
#[derive(Clone, Copy, Default)]
pub struct Selection {
    speed: RwSignal<String>,
    colour: RwSignal<String>,
    rating: RwSignal<String>,
}

fn speed(row: &Row) -> &'static str {
    row.entry.summary.speed.map_or("", Speed::name)
}

fn colour(row: &Row) -> &'static str {
    row.side.map_or("", |side| side.pick("White", "Black"))
}

impl Selection {
    /// The reviewed games that fit, newest first.
    pub(super) fn rows(self) -> Vec<Row> {
        let fits = |choice: RwSignal<String>, name: &str| {
            choice.with(|chosen| chosen.is_empty() || chosen.eq_ignore_ascii_case(name))
        };
        let games = context::library().games.read();
        games
            .iter()
            .filter(|row| {
                row.own().is_some() && fits(self.speed, speed(row)) && fits(self.colour, colour(row))
            })
            .cloned()
            .collect()
    }

    pub(super) fn baseline(self, rows: &[Row]) -> Option<Baseline> {
        Baseline::near(self.rating.read().parse().ok().or(latest_rating(rows))?)
    }

    /// Such as "blitz games as White".
    pub(super) fn describe(self) -> String {
        let colour =
            Some(self.colour.get()).filter(|name| !name.is_empty()).map(|name| format!(" as {name}"));
        format!("{} games{}", self.speed.read().to_lowercase(), colour.unwrap_or_default()).trim().into()
    }

    /// Whom the figures are compared with.
    pub(super) fn peers_note(self, rows: &[Row]) -> String {
        let Some(baseline) = self.baseline(rows) else {
            return "These games give no rating. Choose one to compare yourself with.".into();
        };
        let is_other_scale = self.rating.read().is_empty()
            && rows.first().is_some_and(|row| row.entry.summary.site == Some(Site::ChessCom));
        let warning = if is_other_scale {
            " chess.com's ratings run lower, so a higher band may be fairer."
        } else {
            ""
        };
        format!("Compared with lichess players rated {}, in rapid games.{warning}", band(&baseline))
    }

    pub(super) fn controls(self) -> impl IntoView {
        let select = |label: &'static str,
                      any: &'static str,
                      choice: RwSignal<String>,
                      options: Vec<(String, String)>| {
            let option = move |(value, name): (String, String)| view! { <option selected=choice.get_untracked() == value value=value.clone()>{name}</option> };
            view! {
                <select aria-label=label on:change=move |event| choice.set(event_target_value(&event))>
                    <option value="">{any}</option>{options.into_iter().map(option).collect_view()}
                </select>
            }
        };
        let named = |names: &[&str]| names.iter().map(|&name| (name.into(), name.into())).collect();
        let bands = Baseline::all().map(|baseline| (baseline.rating.to_string(), band(&baseline))).collect();
        view! {
            <div class="selection">
                {select("Speed", "Any speed", self.speed, named(&crate::ui::filters::SPEEDS))}
                {select("Colour", "Any colour", self.colour, named(&["White", "Black"]))}
                {select("Compare with", "My rating", self.rating, bands)}
            </div>
        }
    }
}
