//! The worker's requests, as the JavaScript values that docs/browser.md shows.

use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use whiteout_core::facade::Whiteout;
use whiteout_core::uci::Session;
use whiteout_core::{GameLine, Host, Position, Signal, Untimed};
use whiteout_protocol::{Game, run_script, serve, warm_up};

fn engine() -> Whiteout {
    let engine = Whiteout::new(whiteout_nets::EVALUATION, 1).unwrap();
    engine.with_policy(whiteout_nets::POLICY).with_book(whiteout_book::MASTERS)
}

fn ask_on(engine: &mut Whiteout, host: &dyn Host, request: Value) -> Vec<Value> {
    let mut updates = Vec::new();
    let request = serde_json::from_value(request).unwrap();
    serve(engine, &request, host, 1, &mut |update| updates.push(serde_json::to_value(update).unwrap()));
    updates
}

fn ask(request: Value) -> Vec<Value> {
    ask_on(&mut engine(), &Untimed, request)
}

fn script(session: &mut Session, host: &dyn Host, lines: &[&str]) -> Vec<String> {
    let output = RefCell::new(Vec::new());
    let lines = lines.iter().map(ToString::to_string).collect();
    run_script(session, lines, host, 1, &|message| output.borrow_mut().push(message.to_string()));
    output.take()
}

/// Says to stop after this many polls.
struct Impatient(Cell<u32>);

impl Host for Impatient {
    fn now_ms(&self) -> u64 {
        0
    }

    fn poll(&self) -> Signal {
        if self.0.replace(self.0.get().saturating_sub(1)) == 0 { Signal::Stop } else { Signal::Continue }
    }
}

#[test]
fn a_search_ends_with_its_decision() {
    let updates = ask(json!({"search": {"game": {"moves": ["f2f3", "e7e5", "g2g4"]}, "depth": 4}}));
    let [update] = &updates[..] else { panic!("no progress was asked for: {updates:?}") };
    assert_eq!(
        update["decision"]["lines"],
        json!([{"score": {"mate": 1}, "wdl": [1000, 0, 0], "moves": ["d8h4"]}])
    );
}

#[test]
fn progress_comes_in_whole_sets_of_lines() {
    let updates = ask(json!({"search": {"depth": 5, "lines": 3, "progress": true}}));
    let (decision, analyses) = updates.split_last().unwrap();
    assert_eq!(analyses.len(), 5);
    assert!(analyses.iter().all(|update| update["analysis"]["lines"].as_array().unwrap().len() == 3));
    assert_eq!(decision["decision"], analyses[4]["analysis"]);
}

#[test]
fn every_way_of_choosing_gives_a_move() {
    for (name, value) in [("book", json!(true)), ("rating", json!(700)), ("method", json!("tree"))] {
        let updates = ask(json!({"search": {"nodes": 500, name: value}}));
        let best = updates[0]["decision"]["lines"][0]["moves"][0].as_str().unwrap();
        assert!(Position::default().parse_uci(best).is_ok(), "{name}");
    }
}

#[test]
fn a_search_without_limits_ends_when_it_is_stopped() {
    let updates = ask_on(&mut engine(), &Impatient(Cell::new(5)), json!({"search": {}}));
    assert!(updates[0]["decision"]["depth"].as_u64() > Some(0));
}

#[test]
fn priors_list_every_move_likeliest_first() {
    let updates = ask(json!({"priors": {"game": {"moves": ["e2e4"]}, "rating": 1200}}));
    let priors = updates[0]["priors"].as_array().unwrap();
    assert_eq!((priors.len(), &priors[0][0]), (20, &json!("e7e5")));
}

#[test]
fn a_faulty_request_is_refused_with_its_cause() {
    for (request, cause) in [
        (json!({"search": {"game": {"fen": "8/8 w"}}}), "invalid FEN"),
        (json!({"search": {"firstMoves": ["e2e5"]}}), "e2e5 is not a legal move"),
        (json!({"priors": {"game": {"moves": ["e7e5"]}, "rating": 1500}}), "e7e5 is not a legal move"),
    ] {
        let updates = ask(request);
        assert!(updates.len() == 1 && updates[0]["refused"].as_str().unwrap().contains(cause), "{updates:?}");
    }
}

#[test]
fn a_game_survives_the_trip_with_chess960_castling() {
    let mut line = GameLine::new(Position::from_fen("1r2k3/8/8/8/8/8/8/5KR1 w Gb - 3 20").unwrap());
    line.push(line.position().parse_uci("f1g1").unwrap());
    assert_eq!(Game::from(&line).read().unwrap(), line);
}

#[test]
fn neither_the_warm_up_nor_typed_requests_change_what_uci_lines_give() {
    let lines = ["setoption name Hash value 1", "ucinewgame", "go nodes 5000"];
    let mut used = Session::from(engine());
    warm_up(used.engine(), &Untimed, 2);
    let expected = script(&mut Session::from(engine()), &Untimed, &lines);
    assert_eq!(script(&mut used, &Untimed, &[lines[0], lines[2]]), expected);
    ask_on(used.engine(), &Untimed, json!({"search": {"nodes": 500, "rating": 400, "nnue": false}}));
    assert_eq!(script(&mut used, &Untimed, &lines[1..]), expected);
}

#[test]
fn uci_lines_run_one_after_the_other() {
    let lines = ["go depth 6", "stop", "go perft 2", "joho go depth 6", "go infinite depth 1", "isready"];
    let output = script(&mut Session::from(engine()), &Impatient(Cell::new(10_000)), &lines);
    let count = |start| output.iter().filter(|line| line.starts_with(start)).count();
    assert_eq!([count("info depth 6"), count("bestmove"), count("Nodes searched: 400")], [2, 3, 1]);
    assert_eq!(output.last().unwrap(), "readyok");
}
