//! The `go` command.

use super::inbox::{Listener, Work};
use super::{Port, Session, note};
use crate::board::{CastlingNotation, Move, Position};
use crate::facade::Update;
use crate::search::{Analysis, Clock, Limits};
use crate::uci::{Go, Info, Message};

/// The depth for a `go` whose only limits could not be read.
const FALLBACK_DEPTH: u32 = 8;

impl Session {
    /// Answers with exactly one `bestmove`, whatever the position and the limits are.
    pub(super) fn go(&mut self, go: &Go, port: &dyn Port) {
        self.prepare(port);
        let position = self.position().map_err(|reason| note(port, reason)).ok();
        let limits = position.map(|position| self.limits(go, &position, port)).unwrap_or_default();
        let work = if limits.is_bounded() && !go.infinite { Work::Bounded } else { Work::Unbounded };
        let reporter = Reporter {
            port,
            notation: self.notation(),
            show_wdl: self.options.show_wdl,
            show_hits: self.tablebases.is_some(),
        };
        let listener = Listener::new(port, &mut self.inbox, work, go.ponder);
        let mut options = self.options.for_engine();
        options.own_book &= !go.infinite;
        self.engine.configure(options);
        let decision = self
            .game
            .as_ref()
            .map(|game| self.engine.search(game, &limits, &listener, &mut |update| reporter.tell(update)));
        listener.hold(go.infinite);
        let mut best = decision.iter().flat_map(|decision| reporter.spell(decision.moves()));
        port.send(&Message::BestMove { mv: best.next(), ponder: best.next() });
        self.configure();
    }

    fn limits(&self, go: &Go, position: &Position, port: &dyn Port) -> Limits {
        let small = |number: Option<u64>| number.map(|number| u32::try_from(number).unwrap_or(u32::MAX));
        let mover = position.side_to_move().index();
        // With only the opponent's clock given, that is the best guess at our own.
        let remaining = go.time[mover].or(go.time[1 - mover]).or(go.increment[mover]);
        let clock = remaining.map(|remaining_ms| Clock {
            remaining_ms,
            increment_ms: go.increment[mover].unwrap_or(0),
            moves_to_go: small(go.moves_to_go).filter(|&moves| moves > 0),
        });
        let read_move = |text: &String| {
            position.parse_uci(text).map_err(|error| note(port, format!("searchmoves: {error}"))).ok()
        };
        let mut limits = Limits {
            depth: small(go.depth),
            nodes: go.nodes,
            move_time_ms: go.move_time.filter(|_| !go.infinite),
            clock: clock.filter(|_| !go.infinite),
            mate: small(go.mate),
            moves: go.search_moves.iter().filter_map(read_move).collect(),
            lines: self.options.multi_pv,
            overhead_ms: self.options.move_overhead as u64,
            minimum_time_ms: self.options.minimum_time as u64,
            ..Limits::default()
        };
        for (name, text) in &go.unreadable {
            note(port, format!("go {name} needs a number, not '{text}'"));
        }
        if !go.unreadable.is_empty() && !limits.is_bounded() && !go.infinite {
            note(port, format!("searching to depth {FALLBACK_DEPTH} instead"));
            limits.depth = Some(FALLBACK_DEPTH);
        }
        limits
    }
}

struct Reporter<'a> {
    port: &'a dyn Port,
    notation: CastlingNotation,
    show_wdl: bool,
    show_hits: bool,
}

impl Reporter<'_> {
    fn tell(&self, update: Update<'_>) {
        match update {
            Update::Analysis(analysis) => self.report(analysis),
            Update::BookMove(mv) => note(self.port, format!("book move {}", mv.to_uci(self.notation))),
            Update::Warning(warning) => note(self.port, warning.to_string()),
        }
    }

    fn report(&self, analysis: &Analysis) {
        for (number, line) in (1..).zip(&analysis.lines) {
            self.port.send(&Message::Info(Info {
                depth: Some(analysis.depth.into()),
                selective_depth: Some(analysis.selective_depth.into()),
                line: Some(number),
                score: Some(line.score),
                wdl: self.show_wdl.then_some(line.wdl),
                nodes: Some(analysis.nodes),
                nodes_per_second: Some(analysis.nodes * 1000 / analysis.time_ms.max(1)),
                table_fullness: Some(analysis.table_fullness.into()),
                tablebase_hits: self.show_hits.then_some(analysis.tablebase_hits),
                time_ms: Some(analysis.time_ms),
                moves: self.spell(&line.moves),
            }));
        }
    }

    fn spell(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|mv| mv.to_uci(self.notation)).collect()
    }
}
