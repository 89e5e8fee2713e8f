//! A review's searches as text, so that it need not be run again. docs/improve.md gives the format.

use super::{Effort, Finding, Probe, Query, Review};
use whiteout_core::{CastlingNotation, Score};

const PROBES: [(Probe, &str); 6] = [
    (Probe::Scan, "scan"),
    (Probe::Deep, "deep"),
    (Probe::Glance, "glance"),
    (Probe::Alternative, "alternative"),
    (Probe::Acceptance, "acceptance"),
    (Probe::Threat, "threat"),
];

fn header(effort: Effort) -> String {
    format!("review 1 {}\n", effort.name())
}

impl Review {
    /// The searches of the game itself.
    pub fn save(&self) -> String {
        let mut text = header(self.effort);
        for (ply, node) in self.main_nodes().into_iter().enumerate() {
            for (probe, name) in PROBES {
                if let Some(Finding { score, moves }) = self.evidence.get(node, probe) {
                    let moves: String = moves
                        .iter()
                        .map(|mv| format!(" {}", mv.to_uci(CastlingNotation::KingTakesRook)))
                        .collect();
                    text += &format!("{ply} {name} {score}{moves}\n");
                }
            }
        }
        text
    }

    /// The effort of a saved review.
    pub fn saved_effort(text: &str) -> Option<Effort> {
        Effort::ALL.into_iter().find(|&effort| text.starts_with(&header(effort)))
    }

    /// Takes the searches of a review that was saved at this effort. Any that do not fit stay pending.
    pub fn restore(&mut self, text: &str) {
        let nodes = self.main_nodes();
        for line in text.strip_prefix(&header(self.effort)).unwrap_or_default().lines() {
            let read = || {
                let [ply, name, unit, number, moves @ ..] = &line.split(' ').collect::<Vec<_>>()[..] else {
                    return None;
                };
                let query = Query {
                    node: *nodes.get(ply.parse::<usize>().ok()?)?,
                    probe: PROBES.iter().find(|probe| probe.1 == *name)?.0,
                };
                let number = number.parse::<i16>().ok()?.into();
                let score = if *unit == "mate" { Score::Mate(number) } else { Score::Centipawns(number) };
                let mut position = *self.search(query).line.position();
                let is_over = position.legal_moves().is_empty();
                let play =
                    |text: &&str| position.parse_uci(text).ok().inspect(|&mv| position = position.after(mv));
                let moves: Vec<_> = moves.iter().map(play).collect::<Option<_>>()?;
                (moves.is_empty() == is_over).then_some((query, Finding { score, moves }))
            };
            if let Some((query, finding)) = read() {
                self.record(query, finding);
            }
        }
    }
}
