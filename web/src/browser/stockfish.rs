//! Stockfish, a separate GPL program, in a worker of its own. It is spoken to only by UCI.

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver};
use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};
use whiteout_core::uci::{Command, Message};

const SILENCE_MS: u32 = 60_000;

pub struct Stockfish {
    worker: Worker,
    /// `None` stands for a failure.
    lines: UnboundedReceiver<Option<String>>,
    _listener: Closure<dyn Fn(JsValue)>,
}

impl Stockfish {
    /// A copy of the site may be built without it.
    pub fn is_included() -> bool {
        super::meta("stockfish").as_deref() != Some("no")
    }

    /// `None` if it cannot be fetched.
    pub async fn start() -> Option<Self> {
        let (worker, (sender, lines)) =
            (Worker::new("stockfish/stockfish-19-lite-single.js").ok()?, mpsc::unbounded());
        let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
            drop(sender.unbounded_send(
                event.dyn_ref::<MessageEvent>().map(|event| event.data().as_string().unwrap_or_default()),
            ));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        let mut stockfish = Self { worker, lines, _listener: listener };
        stockfish.send(&[Command::Uci, Command::IsReady])?;
        while stockfish.next().await? != Message::ReadyOk {}
        Some(stockfish)
    }

    pub fn send(&self, commands: &[Command]) -> Option<()> {
        commands.iter().try_for_each(|command| self.worker.post_message(&command.to_string().into()).ok())
    }

    /// `None` if it has failed.
    pub async fn next(&mut self) -> Option<Message> {
        match select(self.lines.next(), TimeoutFuture::new(SILENCE_MS)).await {
            Either::Left((line, _)) => Some(Message::parse(&line??)),
            Either::Right(_) => None,
        }
    }
}

impl Drop for Stockfish {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
