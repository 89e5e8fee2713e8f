//! Driving a UCI engine in another process.

use super::revision;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::io::{BufRead, BufReader, Write};
use std::process::{self, Child, ChildStdin, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use whiteout_core::uci::{Command, Go, Message};
use whiteout_core::{CastlingNotation, GameLine, Move, Score};

/// How long an engine may take over anything that has no time limit of its own.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The help text on naming an engine.
pub const SPEC_HELP: &str = "An ENGINE is a command or git:REVISION, then any UCI options after commas:
  target/release/whiteout,Threads=2    git:HEAD~1    \"node dist/engine/whiteout-uci.mjs,Hash=16\"";

/// How to start an engine.
#[derive(Clone, Debug)]
pub struct Spec {
    /// As the user wrote it.
    pub name: String,
    words: Vec<String>,
    options: Vec<(String, String)>,
}

impl Spec {
    /// Reads a specification, and builds the engine if it names a revision.
    pub fn resolve(text: &str) -> Result<Self> {
        let mut parts = text.split(',');
        let command = parts.next().unwrap_or_default();
        let words = match command.strip_prefix("git:") {
            Some(name) => vec![revision::build(name)?.to_string_lossy().into()],
            None if std::path::Path::new(command).is_file() => vec![command.into()],
            None => shell_words::split(command)?,
        };
        ensure!(!words.is_empty(), "'{text}' names no engine");
        let option = |part: &str| {
            let (name, value) = part
                .split_once('=')
                .with_context(|| format!("'{part}' in '{text}' is not of the form Option=Value"))?;
            Ok((name.trim().into(), value.trim().into()))
        };
        Ok(Self { name: text.into(), words, options: parts.map(option).collect::<Result<_>>()? })
    }

    /// The command that starts the engine.
    pub fn command(&self) -> process::Command {
        let mut command = process::Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }
}

/// An engine's answer to `go`.
pub struct Reply {
    pub mv: Move,
    pub score: Option<Score>,
    pub took: Duration,
}

pub struct Client {
    name: String,
    child: Child,
    input: ChildStdin,
    output: Receiver<Message>,
    declared: Vec<String>,
    notation: CastlingNotation,
}

impl Client {
    pub fn start(spec: &Spec) -> Result<Self> {
        let spawned =
            spec.command().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut child = spawned.with_context(|| format!("cannot start '{}'", spec.words[0]))?;
        let (input, pipe) = child.stdin.take().zip(child.stdout.take()).context("the engine has no pipes")?;
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
            lines
                .map(|line| Message::parse(&String::from_utf8_lossy(&line)))
                .try_for_each(|message| sender.send(message).ok())
        });
        let mut client = Self {
            name: spec.name.clone(),
            child,
            input,
            output,
            declared: Vec::new(),
            notation: CastlingNotation::Standard,
        };
        client.send(&Command::Uci)?;
        let deadline = Instant::now() + PATIENCE;
        loop {
            match client.receive(deadline)? {
                Message::Option { name, .. } => client.declared.push(name),
                Message::UciOk => break,
                _ => {}
            }
        }
        spec.options.iter().try_for_each(|(name, value)| client.set_option(name, value))?;
        // A refused value would quietly turn the experiment into another one.
        let refusal = client
            .synchronise()?
            .into_iter()
            .find(|note| note.ends_with("unchanged") || note.starts_with("Hash:"));
        refusal.map_or(Ok(client), |note| bail!("'{}' says: {note}", spec.name))
    }

    pub fn set_option(&mut self, name: &str, value: impl ToString) -> Result<()> {
        ensure!(
            self.declared.iter().any(|known| known.eq_ignore_ascii_case(name)),
            "'{}' has no option {name}",
            self.name
        );
        self.send(&Command::set_option(name, value))
    }

    pub fn new_game(&mut self, chess960: bool) -> Result<()> {
        if chess960 && self.notation == CastlingNotation::Standard {
            self.set_option("UCI_Chess960", true)?;
            self.notation = CastlingNotation::KingTakesRook;
        }
        self.send(&Command::NewGame)?;
        self.synchronise().map(drop)
    }

    /// Asks for a move. It fails if none comes within `patience`, or an illegal one does.
    pub fn search(&mut self, game: &GameLine, go: Go, patience: Duration) -> Result<Reply> {
        self.send(&Command::position(game, self.notation))?;
        let (started, mut score) = (Instant::now(), None);
        self.send(&Command::Go(go))?;
        loop {
            match self.receive(started + patience)? {
                Message::Info(info) if info.line.unwrap_or(1) == 1 => score = info.score.or(score),
                Message::BestMove { mv, .. } => {
                    let mv = game.position().parse_uci(mv.as_deref().unwrap_or("(none)"))?;
                    return Ok(Reply { mv, score, took: started.elapsed() });
                }
                _ => {}
            }
        }
    }

    /// Waits until the engine is ready, and returns what it had to say.
    fn synchronise(&mut self) -> Result<Vec<String>> {
        self.send(&Command::IsReady)?;
        let (deadline, mut notes) = (Instant::now() + PATIENCE, Vec::new());
        loop {
            match self.receive(deadline)? {
                Message::ReadyOk => return Ok(notes),
                Message::Note(note) => notes.push(note),
                _ => {}
            }
        }
    }

    fn send(&mut self, command: &Command) -> Result<()> {
        self.input
            .write_all(format!("{command}\n").as_bytes())
            .map_err(|_| anyhow!("'{}' has exited", self.name))
    }

    fn receive(&mut self, deadline: Instant) -> Result<Message> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
        left.and_then(|left| self.output.recv_timeout(left)).map_err(|error| match error {
            RecvTimeoutError::Timeout => anyhow!("'{}' does not answer", self.name),
            RecvTimeoutError::Disconnected => anyhow!("'{}' has exited", self.name),
        })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // It may have exited already, which is just as good.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
