//! Talking to the binary. A script's `@wait PREFIX` reads on to a line with that prefix.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

pub fn converse(script: &[&str]) -> Vec<String> {
    let mut engine = Command::new(env!("CARGO_BIN_EXE_whiteout"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut lines) =
        (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
    let mut output: Vec<String> = Vec::new();
    for step in [&["uci", "@wait uciok"], script, &["isready", "@wait readyok", "quit"]].concat() {
        if let Some(prefix) = step.strip_prefix("@wait ") {
            output.push(lines.next().unwrap().unwrap());
            while !output[output.len() - 1].starts_with(prefix) {
                output.push(lines.next().unwrap().unwrap());
            }
        } else if let Some(ms) = step.strip_prefix("@sleep ") {
            std::thread::sleep(std::time::Duration::from_millis(ms.parse().unwrap()));
        } else {
            writeln!(input, "{step}").unwrap();
        }
    }
    output.extend(lines.map(Result::unwrap));
    assert!(engine.wait().unwrap().success());
    output
}
