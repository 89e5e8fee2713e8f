//! The `go` command.

use super::inbox::{Listener, Work};
use super::options::Method;
use super::{Port, Session, note};
use crate::board::{CastlingNotation, GameLine, Move, Position};
use crate::search::{Analysis, Clock, Limits};
use crate::uci::{Go, Info, Message};

/// The depth for a `go` whose only limits could not be read.
const FALLBACK_DEPTH: u32 = 8;

impl Session {
    /// Answers with exactly one `bestmove`, whatever the position and the limits are.
    pub(super) fn go(&mut self, go: &Go, port: &dyn Port) {
        self.prepare(port);
        let position = self.position().map_err(|reason| note(port, reason)).ok();
        let mut limits = position.map(|position| self.limits(go, &position, port)).unwrap_or_default();
        let work = if limits.is_bounded() && !go.infinite { Work::Bounded } else { Work::Unbounded };
        let reporter = Reporter {
            port,
            notation: self.notation(),
            lines: limits.lines,
            show_wdl: self.options.show_wdl,
            show_hits: self.tablebases.is_some(),
        };
        let Some(game) = &self.game.clone() else {
            Listener::new(port, &mut self.inbox, work, go.ponder).hold(go.infinite);
            return port.send(&Message::BestMove { mv: None, ponder: None });
        };
        let book_move = if go.infinite { None } else { self.book_move(game, &limits) };
        let listener = Listener::new(port, &mut self.inbox, work, go.ponder);
        if let Some(mv) = book_move {
            let (text, depth) = (mv.to_uci(reporter.notation), self.options.book_info_depth as u32);
            note(port, format!("book move {text}"));
            if depth == 0 {
                listener.hold(false);
                return port.send(&Message::BestMove { mv: Some(text), ponder: None });
            }
            (limits.depth, limits.moves) =
                (Some(limits.depth.map_or(depth, |asked| asked.min(depth))), vec![mv]);
            // On a clock, a single move would be played after the first iteration.
            (limits.move_time_ms, limits.clock) = (limits.fair_time_ms(), None);
        }

        let mut reported = Analysis::default();
        let report = &mut |analysis: &Analysis| {
            reporter.report(game, analysis);
            reported.clone_from(analysis);
        };
        let tree = self.tree.as_mut().filter(|_| self.options.method == Method::Tree);
        let analysis = match (self.options.rating().filter(|_| book_move.is_none()), &mut self.player, tree) {
            (Some(rating), Some(player), _) => player.choose(rating, game, &limits, &listener),
            (_, _, Some(tree)) => tree.search(game, &limits, &listener, report).unwrap_or_else(|reason| {
                note(port, format!("MCTS failed: {reason}; this move is AlphaBeta's"));
                self.engine.search(game, &limits, &listener, report)
            }),
            _ => self.engine.search(game, &limits, &listener, report),
        };
        if (&analysis.lines, analysis.nodes) != (&reported.lines, reported.nodes) {
            reporter.report(game, &analysis);
        }
        listener.hold(go.infinite);
        let mut best = reporter.spell(game, &analysis.lines[0].moves).into_iter();
        port.send(&Message::BestMove { mv: best.next(), ponder: best.next() });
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
    lines: usize,
    show_wdl: bool,
    show_hits: bool,
}

impl Reporter<'_> {
    fn report(&self, game: &GameLine, analysis: &Analysis) {
        for (number, line) in (1..).zip(analysis.lines.iter().take(self.lines)) {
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
                moves: self.spell(game, &line.moves),
            }));
        }
    }

    /// The moves as text, cut where the rules end the game: match runners object to more.
    fn spell(&self, game: &GameLine, moves: &[Move]) -> Vec<String> {
        let mut game = game.repeatable_part();
        let mut words = Vec::new();
        for &mv in moves {
            words.push(mv.to_uci(self.notation));
            game.push(mv);
            if game.position().halfmove_clock() >= 8 && game.ending().is_some() {
                break;
            }
        }
        words
    }
}
