//! A review's searches as text, so that it need not be run again. docs/review.md gives the format.

use super::evidence::CAREFUL;
use super::{Answer, Effort, Finding, Probe, Query, Review};
use crate::chances::{ScoreMap, rescaled};
use crate::coach::{Question, Want};
use crate::tree::NodeId;
use whiteout_core::{CastlingNotation, Move, Position, Score, Square};

/// UCI's null move.
const PASS: &str = "0000";

/// What the scores of version 1 meant. They came from another net.
const SCORE_MAP_1: ScoreMap = [
    (0, 0),
    (25, 33),
    (50, 78),
    (100, 193),
    (150, 288),
    (200, 368),
    (300, 479),
    (450, 612),
    (650, 748),
    (1000, 951),
    (2000, 1951),
];

fn write_move(mv: Move) -> String {
    mv.to_uci(CastlingNotation::KingTakesRook)
}

/// The version, the effort, and the engine's name, which version 1 lacks.
fn header(text: &str) -> Option<(u32, Effort, Option<&str>)> {
    let mut words = text.split_once('\n')?.0.strip_prefix("review ")?.splitn(3, ' ');
    let version =
        words.next()?.parse().ok().filter(|version| (1..=Review::SAVED_VERSION).contains(version))?;
    let name = words.next()?;
    Some((version, Effort::ALL.into_iter().find(|effort| effort.name() == name)?, words.next()))
}

fn write_probe(probe: Probe) -> String {
    let Probe::Ask(question) = probe else {
        return if probe == Probe::Scan { "scan" } else { "deep" }.into();
    };
    let want = match question.want {
        Want::Best => "best".into(),
        Want::People => "people".into(),
        Want::Without(mv) => format!("without:{}", write_move(mv)),
        Want::CaptureOn(square) => format!("capture:{square}"),
    };
    let path = question.path().iter().map(|step| format!("/{}", step.map_or(PASS.into(), write_move)));
    format!("{want}/{}{}", question.sixths, path.collect::<String>())
}

fn read_question(mut position: Position, text: &str) -> Option<Question> {
    let [want, sixths, steps @ ..] = &text.split('/').collect::<Vec<_>>()[..] else { return None };
    let mut path = Vec::new();
    for &step in steps {
        let mv = if step == PASS { None } else { Some(position.parse_uci(step).ok()?) };
        position = mv.map_or_else(|| position.after_pass(), |mv| Some(position.after(mv)))?;
        path.push(mv);
    }
    let want = match want.split_once(':').unwrap_or((want, "")) {
        ("best", _) => Want::Best,
        ("people", _) => Want::People,
        ("without", mv) => Want::Without(position.parse_uci(mv).ok()?),
        ("capture", square) => Want::CaptureOn(Square::parse(square)?),
        _ => return None,
    };
    Question::new(&path, want, sixths.parse().ok()?)
}

fn write_answer(answer: &Answer) -> String {
    let words: Vec<String> = match answer {
        Answer::Line(Finding { score, moves }) => {
            std::iter::once(score.to_string()).chain(moves.iter().copied().map(write_move)).collect()
        }
        Answer::People(shares) => {
            shares.iter().map(|&(mv, share)| format!("{}:{share}", write_move(mv))).collect()
        }
    };
    words.join(" ")
}

fn read_finding(mut position: Position, words: &[&str]) -> Option<Answer> {
    let [unit, number, moves @ ..] = words else { return None };
    let number = number.parse::<i16>().ok()?.into();
    let score = if *unit == "mate" { Score::Mate(number) } else { Score::Centipawns(number) };
    let is_over = position.legal_moves().is_empty();
    let play = |text: &&str| position.parse_uci(text).ok().inspect(|&mv| position = position.after(mv));
    let moves: Vec<_> = moves.iter().map(play).collect::<Option<_>>()?;
    (moves.is_empty() == is_over).then_some(Finding { score, moves }.into())
}

fn read_people(position: Position, words: &[&str]) -> Option<Answer> {
    let share = |word: &&str| {
        let (mv, percent) = word.split_once(':')?;
        Some((position.parse_uci(mv).ok()?, percent.parse().ok().filter(|&percent| percent <= 100)?))
    };
    words.iter().map(share).collect::<Option<_>>().map(Answer::People)
}

impl Review {
    /// The version that [`Self::save`] writes.
    pub const SAVED_VERSION: u32 = 2;

    /// The searches of the game itself.
    pub fn save(&self) -> String {
        let engine = self.engine.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut text = format!("review {} {} {engine}\n", Self::SAVED_VERSION, self.effort.name());
        for (ply, node) in self.main_nodes().into_iter().enumerate() {
            let write = |(probe, answer): &(Probe, Answer)| {
                format!("{ply} {} {}", write_probe(*probe), write_answer(answer))
            };
            // Sorted, so that the text does not depend on which search finished first.
            let mut lines: Vec<String> = self.evidence.at(node).iter().map(write).collect();
            lines.sort();
            text.extend(lines.iter().flat_map(|line| [line.trim_end(), "\n"]));
        }
        text
    }

    pub fn saved_version(text: &str) -> Option<u32> {
        Some(header(text)?.0)
    }

    pub fn saved_effort(text: &str) -> Option<Effort> {
        Some(header(text)?.1)
    }

    pub fn saved_engine(text: &str) -> Option<&str> {
        header(text)?.2
    }

    /// Takes the searches of a review that was saved at this effort. Any that do not fit stay pending.
    pub fn restore(&mut self, text: &str) {
        let Some((version, _, engine)) = header(text).filter(|header| header.1 == self.effort) else {
            return;
        };
        // The only release that wrote version 1 did not name itself.
        self.engine = engine.unwrap_or("Whiteout 0.1.0").into();
        let nodes = self.main_nodes();
        for line in text.lines().skip(1) {
            if let Some((query, mut answer)) = self.read_line(&nodes, line) {
                if let (1, Answer::Line(finding)) = (version, &mut answer) {
                    finding.score = rescaled(finding.score, &SCORE_MAP_1);
                }
                self.record(query, answer);
            }
        }
    }

    fn read_line(&self, nodes: &[NodeId], line: &str) -> Option<(Query, Answer)> {
        let [ply, name, words @ ..] = &line.split(' ').collect::<Vec<_>>()[..] else { return None };
        let node = *nodes.get(ply.parse::<usize>().ok()?)?;
        let alternative =
            |sixths| Some(Query::alternative(self.game[node].parent?, self.game[node].mv?, sixths));
        let ask =
            |text| Some(Query { node, probe: Probe::Ask(read_question(self.game[node].position, text)?) });
        let query = match *name {
            "scan" => Query { node, probe: Probe::Scan },
            "deep" => Query { node, probe: Probe::Deep },
            // Version 1's names. Its `acceptance` searched other moves than today's, and is left out.
            "glance" => alternative(1)?,
            "alternative" => alternative(CAREFUL)?,
            "threat" => ask("best/1/0000")?,
            name => ask(name)?,
        };
        let search = self.search(query);
        let read = if search.rating.is_some() { read_people } else { read_finding };
        Some((query, read(*search.line.position(), words)?))
    }
}
