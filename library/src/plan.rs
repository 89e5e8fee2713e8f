//! Today's session. Nothing of it is stored: it follows from the history as the day began, so it stays the
//! same all day, and what is done is what has been tried since.

use crate::cards::DAY_MS;
use crate::drill::{self, Standing};
use crate::exercises::{DEFENCE, ENDING, Ending};
use crate::insights::Insights;
use crate::{Catalog, Profile, ProfileId, Row};
use std::collections::BTreeSet;
use whiteout_core::{Color, Position};
use whiteout_game::puzzle::Theme;

/// The seconds that one exercise takes.
const CARD_S: usize = 45;
const PUZZLE_S: usize = 50;
const MOVE_S: usize = 12;
const ENDING_S: usize = 120;
/// A session with so many puzzles has two themes.
const PUZZLES_FOR_TWO_THEMES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    Cards,
    /// Those that were failed on an earlier day.
    Returning,
    Puzzles(Option<Theme>),
    Defence,
    Repertoire(Color),
    Ending(Ending),
}

/// Why a step is in the session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    /// So many are due again, and so many are new.
    Waiting { due: usize, new: usize },
    /// It caused so many errors in the player's games.
    Errors(usize),
    /// Its rating, and the overall one.
    Weak([i32; 2]),
    /// Nothing is known of the player's weaknesses yet.
    Mixed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub work: Work,
    pub why: Why,
    pub count: usize,
    pub done: usize,
}

impl Step {
    pub fn left(&self) -> usize {
        self.count.saturating_sub(self.done)
    }

    pub fn seconds(&self) -> usize {
        self.count
            * match self.work {
                Work::Cards | Work::Defence => CARD_S,
                Work::Returning | Work::Puzzles(_) => PUZZLE_S,
                Work::Repertoire(_) => MOVE_S,
                Work::Ending(_) => ENDING_S,
            }
    }
}

fn waiting(standings: impl Iterator<Item = Standing>) -> (usize, usize) {
    standings.fold((0, 0), |(due, new), its| {
        (due + usize::from(its == Standing::Due), new + usize::from(its == Standing::New))
    })
}

impl Catalog {
    /// The session of about `minutes` for the day that began at `dawn`.
    pub fn plan(&self, profile: &Profile, minutes: usize, dawn: u64) -> Vec<Step> {
        let mut earlier = self.clone();
        earlier.cards.values_mut().for_each(|history| history.attempts.retain(|attempt| attempt.0 < dawn));
        earlier.cards.retain(|_, history| history.schedule().is_some() || !history.lapses.is_empty());
        earlier.solvers.values_mut().for_each(|solver| solver.attempts.retain(|attempt| attempt.at < dawn));
        let mut steps = earlier.steps(profile, 60 * minutes, dawn);
        self.count_done(&profile.id, &mut steps, dawn);
        steps
    }

    /// Each kind of work gets up to its share of the time, and puzzles get the rest.
    fn steps(&self, profile: &Profile, seconds: usize, dawn: u64) -> Vec<Step> {
        let (mut steps, dusk) = (Vec::new(), dawn + DAY_MS - 1);
        let mut offer = |work: Work, (due, new): (usize, usize), percent: usize| {
            let mut step = Step { work, why: Why::Waiting { due, new }, count: 1, done: 0 };
            step.count = (due + new).min((seconds * percent / 100 / step.seconds()).max(1));
            steps.extend((step.count > 0).then_some(step));
        };
        let deck = self.deck(profile, None, dusk);
        offer(Work::Cards, (deck.due, deck.new), 25);
        offer(Work::Returning, (self.solver(&profile.id).returning(dawn).len(), 0), 12);
        if seconds > 600 {
            offer(Work::Defence, waiting(self.defences(profile, dusk).iter().map(|entry| entry.1)), 10);
        }
        let repertoires = Color::ALL.map(|side| {
            let questions =
                self.repertoire(&profile.id, side).map(|found| found.questions(&Position::default()));
            (
                waiting(
                    questions
                        .unwrap_or_default()
                        .iter()
                        .map(|position| self.standing(&profile.id, position, dusk)),
                ),
                side,
            )
        });
        if let Some((counts, side)) = repertoires.into_iter().max_by_key(|entry| entry.0) {
            offer(Work::Repertoire(side), counts, 12);
        }
        if let Some((ending, standing)) = self.endings(profile, dusk).into_iter().min_by_key(|entry| entry.1)
        {
            offer(Work::Ending(ending), waiting([standing].into_iter()), 0);
        }

        let puzzles = (seconds.saturating_sub(steps.iter().map(Step::seconds).sum()) / PUZZLE_S).max(1);
        let mut themes = self.themes_to_practise(profile);
        // Otherwise the costliest theme would be set day after day.
        let turn = (dusk / DAY_MS) as usize % themes.len();
        themes.rotate_left(turn);
        themes.truncate(1 + usize::from(puzzles >= PUZZLES_FOR_TWO_THEMES));
        let (shares, place) = (
            themes.len(),
            steps.iter().take_while(|step| matches!(step.work, Work::Cards | Work::Returning)).count(),
        );
        let step = |(index, (theme, why))| Step {
            work: Work::Puzzles(theme),
            why,
            count: (puzzles + index) / shares,
            done: 0,
        };
        steps.splice(place..place, (0..).zip(themes).map(step));
        steps
    }

    /// The two themes that the games call for most, and the two weakest in puzzles; or else no theme.
    fn themes_to_practise(&self, profile: &Profile) -> Vec<(Option<Theme>, Why)> {
        let solver = self.solver(&profile.id);
        let overall = solver.rating().value();
        let missed = missed_themes(&self.games(profile))
            .into_iter()
            .take(2)
            .map(|(theme, errors)| (theme, Why::Errors(errors)));
        let weak = solver.ranked_themes().into_iter().filter(|entry| entry.1.value() < overall).take(2);
        let mut seen = BTreeSet::new();
        let all = missed.chain(weak.map(|(theme, rating)| (theme, Why::Weak([rating.value(), overall]))));
        let mut themes: Vec<_> =
            all.filter(|entry| seen.insert(entry.0)).map(|(theme, why)| (Some(theme), why)).collect();
        // Mixed puzzles are how other themes come to be rated.
        themes.extend((themes.len() < 3).then_some((None, Why::Mixed)));
        themes
    }

    /// How many of the profile's exercises, whose names pass `fits`, have been tried since `dawn`.
    pub(crate) fn tried_since(&self, profile: &ProfileId, dawn: u64, fits: &dyn Fn(&str) -> bool) -> usize {
        let tried = self
            .cards
            .iter()
            .filter(|(_, history)| history.attempts.last().is_some_and(|last| last.0 >= dawn));
        tried
            .map(|(key, _)| ProfileId::split(key))
            .filter(|(owner, name)| owner == profile && fits(name))
            .count()
    }

    fn count_done(&self, profile: &ProfileId, steps: &mut [Step], dawn: u64) {
        let solver = self.solver(profile);
        let (earlier, mut today): (Vec<_>, Vec<_>) =
            solver.attempts.iter().partition(|attempt| attempt.at < dawn);
        // A puzzle counts for one step, and those with a theme choose first.
        let mut order: Vec<&mut Step> = steps.iter_mut().collect();
        order.sort_by_key(|step| step.work == Work::Puzzles(None));
        for step in order {
            let tried = |fits: &dyn Fn(&str) -> bool| self.tried_since(profile, dawn, fits);
            step.done = match &step.work {
                Work::Cards => tried(&|name| name.contains(':')),
                Work::Defence => tried(&|name| name.starts_with(DEFENCE)),
                Work::Repertoire(_) => tried(&|name| name.starts_with(drill::PREFIX)),
                Work::Ending(ending) => tried(&|name| name.strip_prefix(ENDING) == Some(&ending.key())),
                Work::Returning => today
                    .extract_if(.., |attempt| earlier.iter().any(|old| old.puzzle == attempt.puzzle))
                    .count(),
                Work::Puzzles(theme) => {
                    let fitting = today.extract_if(.., |attempt| {
                        !attempt.is_unrated && theme.is_none_or(|theme| attempt.has(theme))
                    });
                    fitting.take(step.count).count()
                }
            }
            .min(step.count);
        }
    }
}

/// The themes that caused errors in `rows`, with the number of errors. The costliest comes first.
pub fn missed_themes(rows: &[Row]) -> Vec<(Theme, usize)> {
    Insights::weaknesses(rows)
        .into_iter()
        .filter_map(|weakness| Some((weakness.cause.theme()?, weakness.places.len())))
        .collect()
}
