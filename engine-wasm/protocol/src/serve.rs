//! Answering typed requests.

use crate::{Analysis, GameError, Line, Method, Request, Search, Update, write_move, write_moves};
use whiteout_core::facade::{self, Decision, Options, Whiteout};
use whiteout_core::{Clock, GameLine, Host, Limits, NetError};

/// What a move loses on its way out of the worker.
const OVERHEAD_MS: u64 = 10;
const WARM_UP_NODES: u64 = 8000;

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error(transparent)]
    Game(#[from] GameError),
    #[error("the policy net cannot be used: {0}")]
    Policy(#[from] NetError),
}

/// Answers `request`, on at most `max_threads` of the host's threads.
pub fn serve(
    engine: &mut Whiteout,
    request: &Request,
    host: &dyn Host,
    max_threads: usize,
    send: &mut dyn FnMut(Update),
) {
    let answer = match request {
        Request::Search(search) => decide(engine, search, host, max_threads, send),
        Request::Priors { game, rating } => game.read().map_err(Refusal::from).and_then(|game| {
            let priors = engine.priors(&game, *rating)?;
            Ok(Update::Priors(priors.into_iter().map(|(mv, chance)| (write_move(mv), chance)).collect()))
        }),
    };
    send(answer.unwrap_or_else(|refusal| Update::Refused(refusal.to_string())));
}

/// A short search on every thread, which leaves no trace. It unpacks the net, has the browser compile
/// the hot code well before a clock runs, and shows up threads that do not work.
pub fn warm_up(engine: &mut Whiteout, host: &dyn Host, threads: usize) {
    let mut options = Options::default();
    (options.threads, options.hash_megabytes) = (threads, 1);
    engine.configure(options);
    engine.search(&GameLine::default(), &Limits::nodes(WARM_UP_NODES), host, &mut |_| ());
    engine.clear();
}

fn decide(
    engine: &mut Whiteout,
    search: &Search,
    host: &dyn Host,
    max_threads: usize,
    send: &mut dyn FnMut(Update),
) -> Result<Update, Refusal> {
    let game = search.game.read()?;
    let limits = limits(search, &game)?;
    engine.configure(options(search, max_threads));
    if search.fresh {
        engine.clear();
    }
    let decision = engine.search(&game, &limits, host, &mut |update| match update {
        facade::Update::Analysis(analysis) if search.progress => send(Update::Analysis(write(analysis))),
        facade::Update::Warning(warning) => send(Update::Warning(warning.to_string())),
        _ => {}
    });
    match decision {
        Decision::Searched(analysis) => Ok(Update::Decision(write(&analysis))),
        _ => unreachable!("the default options search a book move too"),
    }
}

fn options(search: &Search, max_threads: usize) -> Options {
    let mut options = Options::default();
    options.method = match search.method {
        Method::AlphaBeta => facade::Method::AlphaBeta,
        Method::Tree => facade::Method::Tree,
    };
    options.threads = search.threads.min(max_threads).max(1);
    options.hash_megabytes = search.hash_megabytes.max(1);
    (options.rating, options.nnue, options.own_book) = (search.rating, search.nnue, search.book);
    options
}

fn limits(search: &Search, game: &GameLine) -> Result<Limits, GameError> {
    let mut limits = Limits::default();
    (limits.depth, limits.nodes, limits.move_time_ms) = (search.depth, search.nodes, search.move_time_ms);
    (limits.lines, limits.overhead_ms) = (search.lines, OVERHEAD_MS);
    limits.clock = search.clock.map(|given| {
        let mut clock = Clock::default();
        (clock.remaining_ms, clock.increment_ms) = (given.remaining_ms, given.increment_ms);
        clock
    });
    limits.moves =
        search.first_moves.iter().map(|text| game.position().parse_uci(text)).collect::<Result<_, _>>()?;
    Ok(limits)
}

fn write(analysis: &whiteout_core::Analysis) -> Analysis {
    let line = |line: &whiteout_core::Line| Line {
        score: line.score,
        wdl: [line.wdl.win, line.wdl.draw, line.wdl.loss],
        moves: write_moves(&line.moves),
    };
    Analysis {
        depth: analysis.depth,
        nodes: analysis.nodes,
        time_ms: analysis.time_ms,
        lines: analysis.lines.iter().map(line).collect(),
    }
}
