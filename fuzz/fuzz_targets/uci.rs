//! Any lines as UCI, in both directions. The engine must answer every `go` once.

#![cfg_attr(fuzzing, no_main)]

use whiteout_core::uci::{Command, Message};

whiteout_fuzz::target!(check);

fn check(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    let mut lines: Vec<&str> = text.lines().collect();
    for line in &lines {
        Command::parse(&Command::parse(line).to_string());
        Message::parse(&Message::parse(line).to_string());
    }
    // These are meant to take long.
    lines.retain(|line| !line.contains("bench") && !line.contains("genfens"));
    let commands =
        lines.iter().map(|line| Command::parse(line)).take_while(|command| *command != Command::Quit);
    let searches = commands.filter(|command| matches!(command, Command::Go(_))).count();
    let answers = whiteout_fuzz::converse(&lines, data);
    assert_eq!(answers.iter().filter(|answer| matches!(answer, Message::BestMove { .. })).count(), searches);
}
