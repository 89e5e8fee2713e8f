//! Lichess and chess.com in memory, with the faults that the real ones have. Waiting takes no time.

#![allow(dead_code, reason = "each test file uses a part")]

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use serde_json::{Value, json};
use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::task::Poll;
use whiteout_game::import::Site;
use whiteout_library::sync::{Client, Failure, Network, Request};

/// The player whose games both sites have.
pub const PLAYER: &str = "Owl";
const MOVES: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#";

/// What becomes of a request in place of its right answer.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Fail(Failure),
    /// The body ends in the middle of a line, with no error.
    Torn,
    /// The body ends after so many lines, with no error.
    Short(usize),
    Html,
}

/// Faults to draw from at random. None of them makes a wrong answer look right.
pub const FAULTS: [Fault; 10] = [
    Fault::Fail(Failure::Status(404)),
    Fault::Fail(Failure::Status(410)),
    Fault::Fail(Failure::Status(429)),
    Fault::Fail(Failure::Status(500)),
    Fault::Fail(Failure::NoReply),
    Fault::Fail(Failure::Offline),
    Fault::Fail(Failure::Cut),
    Fault::Torn,
    Fault::Short(7),
    Fault::Html,
];

type Faults = Box<dyn FnMut(&Request) -> Option<Fault>>;

/// Clones are the same sites.
#[derive(Clone, Default)]
pub struct Service(Rc<RefCell<State>>);

#[derive(Default)]
pub struct State {
    pub lichess: Vec<Value>,
    /// By "YYYY/MM".
    pub chess_com: BTreeMap<String, Vec<Value>>,
    /// Whether lichess leaves out the games at exactly `since` and `until`.
    pub has_open_limits: bool,
    /// Each path with the time at which it was asked for.
    pub asked: Vec<(u64, String)>,
    pub most_at_once: usize,
    open: Rc<()>,
    now: u64,
    faults: Option<Faults>,
}

impl Service {
    pub fn state(&self) -> RefMut<'_, State> {
        self.0.borrow_mut()
    }

    /// For one tab.
    pub fn client(&self) -> Client {
        Client::new(self.clone())
    }

    /// [`PLAYER`] wins a game on lichess, a second after the last. Returns its index in [`State::lichess`].
    pub fn play_lichess(&self) -> usize {
        self.play_lichess_with(json!({}))
    }

    pub fn play_lichess_with(&self, changes: Value) -> usize {
        let games = &mut self.state().lichess;
        let game = json!({
            "id": format!("sync{:04}", games.len()), "createdAt": 1_700_000_000_000 + 1000 * games.len() as u64,
            "variant": "standard", "speed": "blitz", "status": "mate", "winner": "white", "moves": MOVES,
            "players": { "white": { "user": { "name": PLAYER } }, "black": { "user": { "name": "Fox" } } },
        });
        games.push(changed(game, changes));
        games.len() - 1
    }

    /// [`PLAYER`] wins a game on chess.com in `month`, such as "2024/03".
    pub fn play_chess_com(&self, month: &str) {
        self.play_chess_com_with(month, json!({}));
    }

    pub fn play_chess_com_with(&self, month: &str, changes: Value) {
        let months = &mut self.state().chess_com;
        let number = 100_000 + months.values().map(Vec::len).sum::<usize>();
        let (url, date) = (format!("https://www.chess.com/game/live/{number}"), month.replace('/', "."));
        let event = changes["event"].as_str().unwrap_or("Live Chess");
        let game = json!({
            "pgn": format!("[Event \"{event}\"]\n[Date \"{date}.01\"]\n[Link \"{url}\"]\n\n1. {MOVES} 1-0"),
            "url": url, "end_time": number, "rules": "chess", "time_class": "rapid",
            "white": { "username": PLAYER }, "black": { "username": "Fox" },
        });
        months.entry(month.into()).or_default().push(changed(game, changes));
    }

    /// From now on `choose` decides the fate of each request.
    pub fn set_faults(&self, choose: impl FnMut(&Request) -> Option<Fault> + 'static) {
        self.state().faults = Some(Box::new(choose));
    }

    /// Of the requests whose path has `part`, lets `spared` pass and spoils the next `count`.
    pub fn fail(&self, part: &'static str, spared: usize, count: usize, fault: Fault) {
        let mut seen = 0;
        self.set_faults(move |request| {
            let index = request.path.contains(part).then_some(seen)?;
            seen += 1;
            (index >= spared && index - spared < count).then_some(fault)
        });
    }

    pub fn mend(&self) {
        self.state().faults = None;
    }

    /// The paths asked for since the last call.
    pub fn take_asked(&self) -> Vec<String> {
        self.state().asked.drain(..).map(|(_, path)| path).collect()
    }
}

fn changed(mut game: Value, changes: Value) -> Value {
    game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    game
}

impl State {
    fn reply(&mut self, request: &Request) -> Result<String, Failure> {
        self.asked.push((self.now, request.path.clone()));
        let fault = self.faults.as_mut().and_then(|choose| choose(request));
        let body = self.answer(request);
        match fault {
            None => body,
            Some(Fault::Fail(failure)) => Err(failure),
            Some(Fault::Torn) => body.map(|body| body[..body.len().saturating_sub(10)].into()),
            Some(Fault::Short(lines)) => body.map(|body| body.split_inclusive('\n').take(lines).collect()),
            Some(Fault::Html) => Ok("<html>Maintenance</html>".into()),
        }
    }

    fn answer(&self, request: &Request) -> Result<String, Failure> {
        let (path, query) = request.path.split_once('?').unwrap_or((&request.path, ""));
        let is_player = |name: &str| name.eq_ignore_ascii_case(PLAYER);
        let found = match (request.site, &path.split('/').skip(1).collect::<Vec<_>>()[..]) {
            (Site::Lichess, ["api", "games", "user", name]) if is_player(name) => {
                return Ok(self.export(query));
            }
            (Site::Lichess, ["api", "user", "closed"]) => Some(json!({ "disabled": true })),
            (Site::Lichess, ["api", "user", name]) => {
                (is_player(name) || *name == "lichess").then(|| json!({}))
            }
            // This address has CORS headers only on success.
            (Site::Lichess, ["game", "export", id]) => {
                Some(self.lichess.iter().find(|game| game["id"] == *id).ok_or(Failure::NoReply)?.clone())
            }
            (Site::ChessCom, ["pub", "country", _] | ["pub", "player", "owl"]) => Some(json!({})),
            (Site::ChessCom, ["pub", "player", "owl", "games", "archives"]) => {
                let url = |month| format!("https://api.chess.com/pub/player/owl/games/{month}");
                Some(json!({ "archives": self.chess_com.keys().map(url).collect::<Vec<_>>() }))
            }
            (Site::ChessCom, ["pub", "player", "owl", "games", year, month]) => {
                self.chess_com.get(&format!("{year}/{month}")).map(|games| json!({ "games": games }))
            }
            _ => None,
        };
        found.map(|body| body.to_string()).ok_or(Failure::Status(404))
    }

    /// By time of creation, newest first, and without running games unless they are asked for.
    fn export(&self, query: &str) -> String {
        let fields: BTreeMap<&str, &str> = query.split('&').filter_map(|pair| pair.split_once('=')).collect();
        let number = |name| fields.get(name).map(|text| text.parse::<u64>().unwrap());
        let (margin, time) =
            (u64::from(self.has_open_limits), |game: &Value| game["createdAt"].as_u64().unwrap());
        let is_listed = |game: &&Value| {
            let is_wanted = match game["status"] == "started" {
                true => fields.get("ongoing") == Some(&"true"),
                false => fields.get("finished") != Some(&"false"),
            };
            is_wanted
                && number("since").is_none_or(|since| time(game) >= since + margin)
                && number("until").is_none_or(|until| time(game) + margin <= until)
        };
        let mut games: Vec<&Value> = self.lichess.iter().filter(is_listed).collect();
        games.sort_by_key(|game| time(game));
        let max = number("max").unwrap_or(u64::MAX) as usize;
        games.iter().rev().take(max).map(|game| game.to_string() + "\n").collect()
    }
}

/// Lets other futures run, as a real request does.
async fn yield_once() {
    let mut has_yielded = false;
    std::future::poll_fn(|context| {
        context.waker().wake_by_ref();
        if std::mem::replace(&mut has_yielded, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await
}

pub async fn yield_times(count: usize) {
    for _ in 0..count {
        yield_once().await;
    }
}

impl Network for Service {
    fn get<'a>(&'a self, request: &'a Request) -> LocalBoxFuture<'a, Result<String, Failure>> {
        async move {
            let open = self.state().open.clone();
            yield_once().await;
            let mut state = self.state();
            state.most_at_once = state.most_at_once.max(Rc::strong_count(&open) - 1);
            state.reply(request)
        }
        .boxed_local()
    }

    fn uptime_ms(&self) -> u64 {
        self.state().now
    }

    fn sleep(&self, ms: u64) -> LocalBoxFuture<'_, ()> {
        yield_once().map(move |()| self.state().now += ms).boxed_local()
    }
}
