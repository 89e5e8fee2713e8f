//! What insights and cards need of a review.

use serde::{Deserialize, Serialize};
use whiteout_game::baselines::{BLUNDER, WON};
use whiteout_game::clock::Thinking;
use whiteout_game::coach::{Kind, Role};
use whiteout_game::review::accuracy::Phase;
use whiteout_game::review::{Class, Review};
use whiteout_game::san;

/// One side's play in a reviewed game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest {
    pub accuracy: Option<u8>,
    pub phases: [Option<u8>; 3],
    #[serde(alias = "slips")]
    pub mistakes: Vec<Mistake>,
    /// The ply of the first move made from a won position.
    pub won_at: Option<u32>,
    /// The winning chances when the opening was over, if the game got that far.
    #[serde(default)]
    pub after_opening: Option<u8>,
    /// The version of the saved review that it was made from.
    #[serde(default = "first_version")]
    version: u32,
}

fn first_version() -> u32 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Mistake,
    Miss,
    Blunder,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// From 1.
    pub ply: u32,
    /// Such as "12... Nf6".
    pub name: String,
    pub class: Severity,
    /// The winning chances before and after it.
    pub chances: [u8; 2],
    phase: u8,
    /// The name of the coach's leading reason. One that this version does not know stays stored.
    /// Version 1 knew only the tactic that was allowed, under the same names.
    #[serde(alias = "motif")]
    reason: Option<String>,
    /// Whether the reason is what the better move would have done, rather than what this one allowed.
    #[serde(default)]
    pub is_missed: bool,
    /// The time left, in percent of the starting time.
    pub clock: Option<u8>,
}

impl Digest {
    /// White's and Black's, if the review is finished.
    pub(crate) fn of(review: &Review) -> Option<[Self; 2]> {
        let percent = |value: Option<f64>| value.map(|value| value.round() as u8);
        let mut digests = review.summary()?.sides.map(|side| Self {
            accuracy: percent(side.accuracy),
            phases: side.phase_accuracy.map(percent),
            mistakes: Vec::new(),
            won_at: None,
            after_opening: None,
            version: Review::SAVED_VERSION,
        });
        for ((ply, node), phase) in (1..).zip(review.game.main_line()).zip(review.phases()) {
            let Some(verdict) = review.verdict(node) else { continue };
            let before = review.game.before(node);
            let digest = &mut digests[before.side_to_move().index()];
            let chances = [verdict.win_before, verdict.win_after].map(|chances| chances.round() as u8);
            digest.won_at = digest.won_at.or((chances[0] >= WON).then_some(ply));
            digest.after_opening = digest.after_opening.or((phase != Phase::Opening).then_some(chances[0]));
            let class = match verdict.class {
                Class::Mistake => Severity::Mistake,
                Class::Miss => Severity::Miss,
                Class::Blunder => Severity::Blunder,
                _ => continue,
            };
            let reason = verdict.reasons.first();
            digest.mistakes.push(Mistake {
                ply,
                name: format!("{} {}", san::number(before), review.game.san(node)),
                class,
                chances,
                phase: phase as u8,
                reason: reason.map(|reason| reason.kind.name().into()),
                is_missed: reason.is_some_and(|reason| reason.role == Role::Missed),
                clock: Thinking::of(&review.game, node)
                    .map(|thinking| (100 * thinking.had_ms / thinking.control.base_ms.max(1)).min(100) as u8),
            });
        }
        Some(digests)
    }

    /// Whether today's coach would say more.
    pub fn is_outdated(&self) -> bool {
        self.version < Review::SAVED_VERSION
    }
}

impl Mistake {
    /// In points of winning chances.
    pub fn loss(&self) -> u32 {
        self.chances[0].saturating_sub(self.chances[1]).into()
    }

    /// As the baselines count: a miss that loses as much is one too.
    pub fn is_blunder(&self) -> bool {
        self.class == Severity::Blunder || self.class == Severity::Miss && self.loss() >= BLUNDER.into()
    }

    pub fn phase(&self) -> Phase {
        Phase::ALL[usize::from(self.phase).min(2)]
    }

    pub fn reason(&self) -> Option<Kind> {
        Kind::from_name(self.reason.as_deref()?)
    }
}
