//! The binary under the UCI scripts in `cases/`, which are modelled on real bug reports.
//!
//! A case's `within_ms` gets ample slack for a busy machine. It catches a limit that is ignored; the exact
//! times are tested on a fake clock in `whiteout-core`.

use serde_json::Value;
use std::time::Duration;
use whiteout_core::uci::Message;
use whiteout_core::{CastlingNotation, Position};

mod support;
use support::{PATIENCE, converse, converse_within};

const SLACK: Duration = Duration::from_secs(5);

fn check(case: &Value, threads: usize) {
    let setting = format!("setoption name Threads value {threads}");
    let script: Vec<&str> = [&setting[..]]
        .into_iter()
        .chain(case["send"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()))
        .collect();
    let limit = case["expect"]["within_ms"].as_u64().map_or(PATIENCE, |ms| Duration::from_millis(ms) + SLACK);
    let output = converse_within(&script, limit);
    let messages = || output.iter().map(|line| Message::parse(line));
    let answers: Vec<Option<String>> = messages()
        .filter_map(|message| if let Message::BestMove { mv, .. } = message { Some(mv) } else { None })
        .collect();
    let score = messages()
        .filter_map(|message| {
            if let Message::Info(info) = message { info.score.filter(|_| info.line == Some(1)) } else { None }
        })
        .next_back();
    let mv: Value = answers.last().cloned().flatten().into();
    let notation = if case["expect"]["chess960"] == true {
        CastlingNotation::KingTakesRook
    } else {
        CastlingNotation::Standard
    };
    for (key, wanted) in case["expect"].as_object().unwrap() {
        let holds = match key.as_str() {
            "bestmoves" => *wanted == answers.len(),
            "bestmove_none" => mv.is_null(),
            "bestmove_in" => wanted.as_array().unwrap().contains(&mv),
            "bestmove_not_in" => !wanted.as_array().unwrap().contains(&mv),
            "legal_in" => Position::from_fen(wanted.as_str().unwrap())
                .unwrap()
                .legal_moves()
                .iter()
                .any(|legal| mv == legal.to_uci(notation)),
            "score" => *wanted == score.unwrap().to_string(),
            "says" => output.iter().any(|line| line.contains(wanted.as_str().unwrap())),
            "chess960" | "within_ms" => continue,
            unknown => panic!("unknown expectation {unknown}"),
        };
        assert!(holds, "{}: {key} with {threads} threads: {output:?}", case["name"]);
    }
}

#[test]
fn the_scripts_pass_on_one_thread_and_on_three() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("cases/uci.json")).unwrap();
    cases.iter().for_each(|case| [1, 3].into_iter().for_each(|threads| check(case, threads)));
}

#[test]
fn the_scripts_on_endings_pass() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("cases/uci-endings.json")).unwrap();
    cases.iter().for_each(|case| check(case, 1));
}

#[test]
fn a_net_of_version_1_loads_and_a_bad_file_leaves_it_in_place() {
    let output = converse(&[
        "setoption name EvalFile value tests/cases/version-1.nnue",
        "setoption name EvalFile value Cargo.toml",
        "setoption name EvalFile value tests",
        "eval",
    ])
    .join("\n");
    assert!(
        output.contains("it is not a Whiteout net")
            && output.contains("it is not a file")
            && output.contains("(768x1 -> 64)"),
        "{output}"
    );
}

/// A change to what the engine computes changes this count, and must update the file.
#[test]
fn the_bench_gives_its_signature() {
    let output = converse(&["bench"]);
    let nodes = output.iter().rfind(|line| line.ends_with(" nps")).unwrap().split(' ').next();
    assert_eq!(nodes, Some(include_str!("../../bench.txt").trim()), "bench.txt holds another count");
}

#[test]
fn quit_ends_a_threaded_search_with_success() {
    let output = converse(&["setoption name Threads value 2", "go infinite", "@wait info depth 4"]);
    assert!(output.last().unwrap().starts_with("bestmove"));
}
