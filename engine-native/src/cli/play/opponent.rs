//! The engine's side of a terminal game.

use super::Args;
use super::keyboard::Keyboard;
use anyhow::{Context, Result, anyhow};
use std::io::IsTerminal;
use std::{sync::Arc, time::Duration};
use whiteout::host::NativeHost;
use whiteout::reviewer::{Knowledge, Reviewer};
use whiteout::syzygy::Syzygy;
use whiteout_core::{
    Book, Clock, Engine, Host, Job, Level, Limits, Move, Player, Policy, Probing, Random, Signal, Tablebases,
    TreeEngine,
};
use whiteout_game::contest::{self, Contest};

const HASH_MEGABYTES: usize = 64;
const OVERHEAD_MS: u64 = 20;

pub struct Opponent {
    engine: Engine,
    tree: TreeEngine,
    player: Player,
    policy: Arc<Policy>,
    book: Book,
    /// For hints and draw offers, always at full strength.
    pub adviser: Reviewer,
    random: Random,
    move_time_ms: u64,
    tags: Vec<(&'static str, String)>,
}

impl Opponent {
    pub fn new(args: &Args, mut random: Random) -> Result<Self> {
        let knowledge = Knowledge::built_in()?;
        let network = (!args.hand_written).then(|| knowledge.network.clone());
        let policy = Arc::new(
            Policy::from_bytes(whiteout_nets::POLICY).context("the built-in policy net cannot be used")?,
        );
        let [table_size, tree_size] =
            if args.tree_search { [1, HASH_MEGABYTES] } else { [HASH_MEGABYTES, 1] };
        let mut engine = Engine::new(network.clone(), table_size)?;
        let mut tree = TreeEngine::new(network.clone(), policy.clone(), tree_size)?;
        engine.set_threads(args.threads.into());
        let mut tables = "none".to_string();
        if let Some(paths) = &args.syzygy {
            anyhow::ensure!(
                args.level == Level::FULL_STRENGTH || args.tree_search,
                "only level 10 uses tablebases: add --level 10"
            );
            let syzygy = Syzygy::open(paths, &|note| eprintln!("Syzygy: {note}"))
                .map_err(|reason| anyhow!("--syzygy: {reason}"))?;
            tables = format!("Syzygy, up to {} men", syzygy.max_men());
            let probing = Probing::new(Arc::new(syzygy), usize::MAX, 1);
            tree.set_probing(probing.clone());
            engine.set_probing(probing);
        }
        let evaluation = network.as_ref().map_or("hand-written".into(), |network| format!("NNUE {network}"));
        Ok(Self {
            engine,
            tree,
            player: Player::new(network, policy.clone(), random.next_u64())?,
            policy,
            book: Book::from_bytes(whiteout_book::MASTERS)?,
            adviser: Reviewer::new(&knowledge)?,
            random,
            move_time_ms: args.move_time,
            tags: vec![("Evaluation", evaluation), ("Tablebases", tables)],
        })
    }

    /// What the PGN is to say about the engine.
    pub fn tags(&self) -> Vec<(&'static str, String)> {
        self.tags.clone()
    }

    /// The reply and the time that it took. `None` after Ctrl-C.
    pub fn reply(&mut self, contest: &Contest, keyboard: &Keyboard) -> Option<(Move, u64)> {
        let (host, line) = (Interruptible(NativeHost::default(), keyboard), &contest.line);
        let (limits, book) = (self.limits(contest), self.book.moves(line.position()));
        let mv = match contest.opponent.rating() {
            Some(rating) => self.player.choose(rating, line, &limits, &host).best_move(),
            None => match self.random.weighted(book.iter().map(|entry| entry.1.into())) {
                Some(index) if line.position().halfmove_clock() < 8 => Some(book[index].0),
                _ if contest.opponent == contest::Opponent::TreeSearch => {
                    self.tree.search(line, &limits, &host, &mut |_| ()).ok()?.best_move()
                }
                _ => self.engine.search(line, &limits, &host, &mut |_| ()).best_move(),
            },
        };
        let chances = contest.opponent.rating().map(|rating| self.policy.chances(line, rating));
        let pause_ms = contest
            .natural_pause_ms(chances.as_deref(), &mut self.random)
            .min(limits.move_time_ms.unwrap_or(u64::MAX));
        while host.now_ms() < pause_ms && std::io::stdout().is_terminal() && !keyboard.is_interrupted() {
            std::thread::sleep(Duration::from_millis(5));
        }
        mv.filter(|_| !keyboard.is_interrupted()).map(|mv| (mv, host.now_ms()))
    }

    fn limits(&self, contest: &Contest) -> Limits {
        let mut limits = Limits::default();
        limits.overhead_ms = OVERHEAD_MS;
        match contest.control.zip(contest.remaining_ms(!contest.player, 0)) {
            Some((control, remaining_ms)) => {
                let clock = limits.clock.insert(Clock::default());
                (clock.remaining_ms, clock.increment_ms) = (remaining_ms, control.increment_ms);
            }
            None => limits.move_time_ms = Some(self.move_time_ms),
        }
        limits
    }
}

struct Interruptible<'a>(NativeHost, &'a Keyboard);

impl Host for Interruptible<'_> {
    fn now_ms(&self) -> u64 {
        self.0.now_ms()
    }

    fn poll(&self) -> Signal {
        if self.1.is_interrupted() { Signal::Stop } else { Signal::Continue }
    }

    fn run_with_helpers(&self, main: &mut dyn FnMut(), helpers: Vec<Job<'_>>) {
        self.0.run_with_helpers(main, helpers);
    }
}
