//! The endgame course. `scripts/check-endgames.py` checks the result of each of its positions.

mod trial;

pub use trial::{Goal, Trial, Verdict};

use whiteout_core::{Position, Random};

/// A line `# Title` begins a chapter. A lesson is three lines: its key, goal and title between bars,
/// its explanation, and its positions between bars, in which the pupil has White and the move.
const COURSE: &str = include_str!("course.txt");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// Its name in addresses and in stored data.
    pub key: &'static str,
    pub chapter: &'static str,
    pub title: &'static str,
    pub goal: Goal,
    /// It names no square or colour, since the positions are turned and mirrored.
    pub text: &'static str,
    fens: &'static str,
}

impl Lesson {
    /// Easiest first.
    pub fn all() -> impl Iterator<Item = Self> {
        COURSE.split("# ").skip(1).flat_map(|part| {
            let mut lines = part.lines().filter(|line| !line.is_empty());
            let chapter = lines.next().unwrap_or_default();
            std::iter::from_fn(move || {
                let [key, goal, title] = lines.next()?.split(" | ").collect::<Vec<_>>()[..] else {
                    return None;
                };
                let goal =
                    [Goal::Mate, Goal::Win, Goal::Hold].into_iter().find(|known| known.name() == goal)?;
                Some(Self { key, chapter, title, goal, text: lines.next()?, fens: lines.next()? })
            })
        })
    }

    pub fn find(key: &str) -> Option<Self> {
        Self::all().find(|lesson| lesson.key == key)
    }

    /// Each of its positions, on both wings and for both colours.
    pub fn positions(self) -> Vec<Position> {
        let boards = self.fens.split(" | ").flat_map(|board| [board.to_string(), mirrored(board)]);
        let fens = boards.flat_map(|board| [format!("{board} w"), format!("{} b", colours_swapped(&board))]);
        fens.filter_map(|fen| Position::from_fen(&fen).ok()).collect()
    }

    pub fn deal(self, random: &mut Random) -> Option<Position> {
        random.choose(&self.positions()).copied()
    }
}

fn mirrored(board: &str) -> String {
    board.split('/').map(|rank| rank.chars().rev().collect::<String>()).collect::<Vec<_>>().join("/")
}

fn colours_swapped(board: &str) -> String {
    let swap = |letter: char| {
        if letter.is_uppercase() { letter.to_ascii_lowercase() } else { letter.to_ascii_uppercase() }
    };
    board.split('/').rev().collect::<Vec<_>>().join("/").chars().map(swap).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lesson_is_read_with_all_its_positions_under_a_key_of_its_own() {
        let lines = COURSE.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).count();
        assert!(3 * Lesson::all().count() == lines && lines >= 3 * 40);
        for lesson in Lesson::all() {
            assert_eq!(Lesson::find(lesson.key), Some(lesson));
            assert_eq!(lesson.positions().len(), 4 * lesson.fens.split('|').count(), "{}", lesson.key);
        }
    }
}
