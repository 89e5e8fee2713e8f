//! Words for a whole game.

use super::moves::number;
use super::{consequence, fault};
use crate::coach::{Case, Diagnosis, Kind, Part, Text, say};
use whiteout_core::Color;

/// What there is to tell of a game.
pub(crate) struct Outline<'a> {
    /// Whom the advice is for.
    pub side: Color,
    pub opening: Option<&'a str>,
    /// White's chances when the opening was over, or `None` if the game began after it or ended in it.
    pub after_opening: Option<f64>,
    /// The error that cost the most.
    pub turn: Option<(Part, Case<'a>, Diagnosis)>,
    /// What cost `side` the most, and in how many of its errors.
    pub practice: Option<(Kind, usize)>,
    pub errors: usize,
}

pub(crate) fn story(outline: Outline) -> Text {
    let opening = outline.after_opening.map(|chances| {
        let (leader, name) = (if chances >= 50.0 { Color::White } else { Color::Black }, outline.opening);
        let name = name.map_or("The opening".into(), |name| format!("The opening ({name})"));
        match (chances - 50.0).abs() {
            35.0.. => say!("{} left {} winning.", name, leader),
            17.0.. => say!("{} left {} clearly better.", name, leader),
            6.0.. => say!("{} left {} a little better.", name, leader),
            _ => say!("{} left the game level.", name),
        }
    });
    let opening =
        opening.or(outline.opening.map(|name| say!("The game did not leave the opening ({}).", name)));
    let turn = match outline.turn {
        Some((name, case, diagnosis)) => match diagnosis.reasons.first() {
            Some(reason) => say!("The biggest swing came with {}: it {}.", name, fault(&case, reason)),
            None => say!("The biggest swing came with {}. {}.", name, consequence(&case, &diagnosis.played)),
        },
        None => say!("No move gave much away."),
    };
    let side = outline.side;
    let advice = match (outline.practice, outline.errors) {
        (Some((kind, 1)), _) => {
            say!("For {} to practise: {}. {}", side, kind.title().to_lowercase(), kind.advice())
        }
        (Some((kind, count)), _) => say!(
            "For {} to practise: {}, behind {} errors here. {}",
            side,
            kind.title().to_lowercase(),
            number(count),
            kind.advice()
        ),
        (None, 0) => say!("{} made no errors.", side),
        (None, _) => say!("{}'s errors share no theme: replay them, and compare the better plans.", side),
    };
    Text::join(opening.into_iter().chain([turn, advice]), " ")
}
