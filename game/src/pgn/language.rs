//! Chooses the language of a game's piece letters: the one in which the whole game is legal.

use super::builder::{Reading, build};
use super::error::{Fault, Placed, Warning, excerpt};
use super::movetext::Movetext;
use crate::san::{ENGLISH, Language, OTHER_LANGUAGES, Pattern, Usage};
use crate::tree::Game;
use std::cmp::Reverse;

/// The game that `movetext` makes of `start`.
pub(super) fn read(start: &Game, movetext: &Movetext) -> Result<Reading, Placed> {
    let unreadable =
        |language| movetext.moves().filter(move |(_, text)| Pattern::parse_in(text, language).is_none());
    let english = build(start, movetext, &ENGLISH);
    let looks_english = english.is_ok() || unreadable(&ENGLISH).next().is_none();
    // A mistake in an English game must not pass for a rare language, or for an electronic board's doing.
    let mut readings = OTHER_LANGUAGES
        .iter()
        .filter(|language| !looks_english || language.usage == Usage::Common)
        .filter(|language| unreadable(language).next().is_none())
        .filter(|language| first_difference(movetext, language, &ENGLISH).is_some())
        .filter_map(|language| Some((language, build(start, movetext, language).ok()?)))
        .filter(|(_, reading)| !(looks_english && reading.is_cut));

    let (mut taken, mut best) = match english {
        Ok(reading) => (&ENGLISH, reading),
        Err(fault) => match readings.next() {
            Some(first) => first,
            None if looks_english => return Err(fault),
            None => {
                let missing = |language| unreadable(language).count();
                let fewest =
                    OTHER_LANGUAGES.iter().map(missing).min().filter(|&fewest| fewest < missing(&ENGLISH));
                let nearest = OTHER_LANGUAGES.iter().filter(|language| Some(missing(language)) == fewest);
                let faults = nearest.filter_map(|language| build(start, movetext, language).err());
                return Err([fault]
                    .into_iter()
                    .chain(faults)
                    .min_by_key(|&(at, _)| Reverse(at))
                    .expect("English is among them"));
            }
        },
    };
    let rank = |language: &Language, reading: &Reading| (reading.is_cut, language.usage);
    // The likeliest language that gives another game, and whether it is as likely as the one taken.
    let mut rival: Option<(&Language, bool)> = None;
    for (language, reading) in readings {
        if rank(language, &reading) < rank(taken, &best) {
            (taken, best, rival) = (language, reading, None);
        } else if reading.game != best.game && reading.is_cut == best.is_cut {
            rival = rival.or(Some((language, language.usage == taken.usage)));
        }
    }
    match rival {
        Some((other, true)) => {
            let (at, text) = first_difference(movetext, taken, other).unwrap_or_default();
            return Err((
                at,
                Fault::AmbiguousLanguage { written: excerpt(text), languages: [taken.name, other.name] },
            ));
        }
        Some((other, false)) => {
            best.warnings.push(Warning::OtherLanguage { taken: taken.name, other: other.name })
        }
        None if looks_english && taken.usage != Usage::Standard => {
            best.warnings.push(Warning::NotEnglish(taken.name))
        }
        None => {}
    }
    Ok(best)
}

/// The first move that says different things in two languages, with its offset.
fn first_difference<'a>(
    movetext: &Movetext<'a>,
    one: &Language,
    other: &Language,
) -> Option<(usize, &'a str)> {
    movetext.moves().find(|(_, text)| Pattern::parse_in(text, one) != Pattern::parse_in(text, other))
}
