//! The commands that are not part of UCI.

use super::inbox::{Listener, Work};
use super::{Port, Session, note};
use crate::board::{GameLine, Position, Square};
use crate::host::{Host, Signal, Untimed};
use crate::random::Random;
use crate::score::Score;
use crate::search::{Engine, Limits};
use crate::uci::{Message, excerpt};

const MAX_PERFT_DEPTH: u32 = 20;
/// Openings from `genfens` are at most this far from level.
const MAX_OPENING_CENTIPAWNS: i32 = 200;
const GENFENS_HASH_MEGABYTES: usize = 16;

pub(super) fn print(port: &dyn Port, text: impl Into<String>) {
    port.send(&Message::Other(text.into()));
}

impl Session {
    pub(super) fn extra(&mut self, words: &[String], port: &dyn Port) -> Result<(), String> {
        match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [] | ["debug" | "register", ..] => Ok(()),
            ["position", ..] => {
                self.game = None;
                Err(format!(
                    "'{}' is not of the form 'position startpos|fen FEN [moves MOVE...]'",
                    excerpt(&words.join(" "))
                ))
            }
            ["d"] => self.position().map(|position| draw(&position, port)),
            ["eval"] => self.print_evaluation(port),
            ["go", "perft", depth @ ..] => self.perft(depth.first().copied().unwrap_or_default(), port),
            ["bench", arguments @ ..] => self.bench(arguments, port),
            ["genfens", count, "seed", seed, "book", book, ..] => {
                self.generate_openings(count, seed, book, port)
            }
            ["genfens", ..] => Err("usage: genfens COUNT seed SEED book None|FILE".into()),
            #[cfg(feature = "tune")]
            ["spsa"] => {
                for crate::search::Parameter { name, default, min, max, step, .. } in
                    crate::search::PARAMETERS
                {
                    print(port, format!("{name}, int, {default}, {min}, {max}, {step}, 0.002"));
                }
                Ok(())
            }
            _ => Err(format!("unknown command '{}'", excerpt(&words.join(" ")))),
        }
    }

    fn print_evaluation(&mut self, port: &dyn Port) -> Result<(), String> {
        let position = self.position()?;
        self.prepare(port);
        let score = self.engine.evaluate(&position, &mut |warning| note(port, warning.to_string()));
        let pawns = f64::from(position.side_to_move().pick(score, -score).rank()) / 100.0;
        let source =
            self.engine.active_network().map_or("hand-written".into(), |network| format!("NNUE {network}"));
        let caveat = if position.in_check() { "; in check, so the search would not use it" } else { "" };
        print(port, format!("Static evaluation: {pawns:+.2} for White ({source}){caveat}"));
        Ok(())
    }

    fn perft(&mut self, depth: &str, port: &dyn Port) -> Result<(), String> {
        fn count(position: &Position, depth: u32, host: &dyn Host) -> Option<u64> {
            if depth <= 3 {
                return (host.poll() != Signal::Stop).then(|| position.perft(depth));
            }
            position.legal_moves().iter().map(|&mv| count(&position.after(mv), depth - 1, host)).sum()
        }
        let refusal =
            || format!("go perft needs a depth from 0 to {MAX_PERFT_DEPTH}, not '{}'", excerpt(depth));
        let depth: u32 = depth.parse().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH).ok_or_else(refusal)?;
        let (position, notation) = (self.position()?, self.notation());
        let listener = Listener::new(port, &mut self.inbox, Work::Batch, false);
        let mut total = u64::from(depth == 0);
        for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
            let nodes = count(&position.after(mv), depth - 1, &listener).ok_or("perft was stopped")?;
            print(port, format!("{}: {nodes}", mv.to_uci(notation)));
            total += nodes;
        }
        print(port, "");
        print(port, format!("Nodes searched: {total}"));
        Ok(())
    }

    /// OpenBench's `genfens`: random but playable openings.
    fn generate_openings(
        &mut self,
        count: &str,
        seed: &str,
        book: &str,
        port: &dyn Port,
    ) -> Result<(), String> {
        let number = |text: &str| {
            text.parse::<u64>().map_err(|_| format!("genfens needs a number, not '{}'", excerpt(text)))
        };
        let (count, mut random) = (number(count)?, Random::new(number(seed)?));
        let (starts, plies) =
            if book == "None" { (vec![Position::default()], 8) } else { (read_book(book, port)?, 4) };
        let network = self.engine.network(&mut |warning| note(port, warning.to_string()));
        let mut engine = Engine::new(network, GENFENS_HASH_MEGABYTES).map_err(|error| error.to_string())?;
        let listener = Listener::new(port, &mut self.inbox, Work::Batch, false);
        let (mut made, mut failures) = (0, 0);
        while made < count && listener.poll() != Signal::Stop {
            let mut game = GameLine::new(starts[random.below(starts.len())]);
            for _ in 0..plies + random.below(2) {
                random.choose(&game.position().legal_moves()).inspect(|&&mv| game.push(mv));
            }
            let score = engine.search(&game, &Limits::nodes(4000), &Untimed, &mut |_| ()).lines[0].score;
            if game.ending().is_none()
                && matches!(score, Score::Centipawns(value) if value.abs() <= MAX_OPENING_CENTIPAWNS)
            {
                note(port, format!("genfens {}", game.position().fen()));
                (made, failures) = (made + 1, 0);
            } else if failures == 1000 {
                return Err("genfens finds no balanced openings from this book".into());
            } else {
                failures += 1;
            }
        }
        Ok(())
    }
}

fn read_book(path: &str, port: &dyn Port) -> Result<Vec<Position>, String> {
    let refusal = |reason: String| format!("the book '{}' cannot be used: {reason}", excerpt(path));
    let bytes = port.read_file(path).map_err(refusal)?;
    let starts = Position::from_epd_lines(&String::from_utf8_lossy(&bytes))
        .map_err(|(line, error)| refusal(format!("line {line}: {error}")))?;
    if starts.is_empty() { Err(refusal("it holds no positions".into())) } else { Ok(starts) }
}

fn draw(position: &Position, port: &dyn Port) {
    for rank in (0..8).rev() {
        let letter = |file| position.piece_at(Square::new(file, rank)).map_or('.', |piece| piece.letter());
        print(
            port,
            format!("{} {}", rank + 1, (0..8).flat_map(|file| [' ', letter(file)]).collect::<String>()),
        );
    }
    print(port, "   a b c d e f g h");
    print(port, format!("Fen: {}", position.fen()));
    print(port, format!("Key: {:016X}", position.key()));
}
