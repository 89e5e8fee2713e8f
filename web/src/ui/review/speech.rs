//! What the coach says about the board's position.

use super::guide;
use super::state::{Mode, Progress, State};
use crate::model::move_list::move_name;
use crate::ui::coach::Speech;
use leptos::prelude::*;
use whiteout_core::Color;
use whiteout_game::coach::Remark;
use whiteout_game::review::Story;
use whiteout_game::tree::{Game, NodeId};

pub fn of(state: State, story: Memo<Option<Story>>) -> Speech {
    let node = state.current.get();
    match state.mode.get() {
        Mode::Guided(guide) => guide::speech(state, &guide),
        Mode::WhyNot(other) => {
            let name = state.game(|game| move_name(game, other));
            Speech::plain("Why not this?", format!("Play the move that you had in mind in place of {name}."))
        }
        Mode::Correcting(wrong) => {
            let name = state.game(|game| move_name(game, wrong));
            Speech::plain(
                "Correct a move",
                format!("Play the move that belongs in place of {name}. The later moves stay."),
            )
        }
        Mode::Threat => {
            let (review, asking) = (state.review.read(), Speech::plain("What is the threat?", "Looking…"));
            match review.threat(node).filter(|_| review.pending_threat(node).is_empty()) {
                Some(remark) => Speech { remark, ..asking },
                None => asking.pending(),
            }
        }
        Mode::Browsing if node != Game::ROOT => of_move(state, node),
        Mode::Browsing if state.has_game() => of_game(state, story.get()),
        Mode::Browsing => match state.repertoire_side() {
            Some(side) => Speech::plain(
                format!("Your repertoire as {side}"),
                "Play your moves, and the replies that you want to be ready for. Each is saved, and yours become cards to drill.",
            ),
            None => Speech::plain(
                state.game(|game| game.tag("ChapterName").unwrap_or("Analysis board").to_string()),
                "Move either side, and each move is graded. Moves and notes are saved as you go.",
            ),
        },
    }
}

fn of_move(state: State, node: NodeId) -> Speech {
    let (verdict, game) = (state.verdict.get(), &state.review.read_untracked().game);
    let name = move_name(game, node);
    let Some(verdict) = verdict else {
        return match game[node].mv {
            Some(_) => Speech::plain(name, "Looking at this move…").pending(),
            None => Speech::plain(name, "A null move, which is not graded."),
        };
    };
    Speech {
        class: Some(verdict.class),
        heading: format!("{name} · {}", verdict.class.title()),
        aside: format!("Chances {:.0}→{:.0}%", verdict.win_before, verdict.win_after),
        remark: verdict.remark,
        is_pending: !verdict.is_final,
    }
}

fn of_game(state: State, story: Option<Story>) -> Speech {
    let (Some(story), Some(summary)) = (story, state.summary.get()) else {
        return match state.progress.get() {
            Progress::Stopped => {
                Speech::plain("Game review", "The review has stopped, because the engine failed.")
            }
            _ => {
                Speech::plain("Game review", "Reviewing… You can step through the game meanwhile.").pending()
            }
        };
    };
    let accuracy = |color: Color| Some(format!("{color} {:.0}", summary.sides[color.index()].accuracy?));
    let figures: Vec<String> = Color::ALL.into_iter().filter_map(accuracy).collect();
    Speech {
        class: None,
        heading: "Game review".into(),
        aside: format!("Accuracy: {}", figures.join(", ")),
        remark: Remark { text: story.text, ..Remark::default() },
        is_pending: state.progress.get() != Progress::Done,
    }
}
