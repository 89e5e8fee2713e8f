//! The words for a step of today's session.

use super::text::count;
use whiteout_game::puzzle::Theme;
use whiteout_library::exercises::Ending;
use whiteout_library::plan::{Step, Why, Work};

pub fn title(step: &Step) -> String {
    match &step.work {
        Work::Cards => "Your mistakes".into(),
        Work::Returning => "Puzzles that you missed".into(),
        Work::Puzzles(theme) => format!("Puzzles: {}", theme.map_or("Mixed", Theme::title)),
        Work::Defence => "Defence".into(),
        Work::Repertoire(side) => format!("Your repertoire as {side}"),
        Work::Ending(ending) => format!("Endgame: {}", ending.title()),
    }
}

pub fn why(step: &Step) -> String {
    match (step.why, &step.work) {
        (Why::Errors(errors), _) => format!("It was behind {} in your games.", count(errors, "error")),
        (Why::Weak([own, overall]), _) => format!("You are rated {own} in it, and {overall} overall."),
        (Why::Mixed, _) => "At your level, to find out which themes need work.".into(),
        (_, Work::Returning) => "They return until you solve them.".into(),
        (Why::Waiting { due, new }, Work::Defence) => {
            format!("You overlooked {} in your games.", count(due + new, "blow"))
        }
        (Why::Waiting { due: 1.., .. }, Work::Ending(_)) => "It is due again, before you forget it.".into(),
        (_, Work::Ending(Ending::Own(_))) => "It was won, and got away.".into(),
        (_, Work::Ending(_)) => "It is next in the course.".into(),
        (Why::Waiting { due: 0, new }, _) => {
            format!("{} that you have not tried yet.", count(new, "position"))
        }
        (Why::Waiting { due, .. }, _) => format!("{} due again, before you forget.", count(due, "position")),
    }
}
