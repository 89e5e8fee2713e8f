//! Runs a review's searches on several engines, one for each core.

use super::engine::{self, Engine};
use super::http;
use crate::model::{request, study::read_finding};
use futures::future::{Either, FutureExt, LocalBoxFuture, Shared, join_all, select};
use leptos::prelude::*;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use whiteout_core::uci::Message;
use whiteout_game::openings::Openings;
use whiteout_game::review::{Finding, Query, Search};

/// Each engine holds its own copy of the net, which a phone feels.
const MAX_ENGINES: usize = 4;

type Loading = Shared<LocalBoxFuture<'static, Option<Arc<Openings>>>>;

#[derive(Clone)]
pub struct Reviewer {
    main: Engine,
    engines: Rc<OnceCell<Vec<Engine>>>,
    openings: Rc<RefCell<Option<Loading>>>,
}

impl Reviewer {
    pub fn new(main: Engine) -> Self {
        Self { main, engines: Rc::default(), openings: Rc::default() }
    }

    /// The book, fetched when it is first wanted. After a failure the next call tries again.
    pub async fn openings(&self) -> Option<Arc<Openings>> {
        let load = || async {
            let (book, names) =
                futures::join!(http::bytes("book/masters.book", "*/*"), http::bytes("book/names.tsv", "*/*"));
            Openings::new(&book.ok()?, &String::from_utf8(names.ok()?).ok()?).ok().map(Arc::new)
        };
        let loading = self.openings.borrow_mut().get_or_insert_with(|| load().boxed_local().shared()).clone();
        loading.await.or_else(|| self.openings.take().and(None))
    }

    /// Runs `searches` in order, as many at a time as there are engines, and hands over each result.
    pub async fn run(&self, searches: Vec<(Query, Search)>, on_finding: impl Fn(Query, Finding)) {
        let more = || (1..engine::cores().min(MAX_ENGINES)).map(|_| Engine::start(1));
        let engines = self.engines.get_or_init(|| std::iter::once(self.main.clone()).chain(more()).collect());
        let waiting = RefCell::new(searches.into_iter());
        let serve = async |(index, engine): (usize, &Engine)| {
            loop {
                // A spare engine takes work only while it is up, so a slow start or a failure holds nothing back.
                while index > 0
                    && !matches!(engine.status.get_untracked(), engine::Status::Ready { .. })
                    && waiting.borrow().len() > 0
                {
                    gloo_timers::future::TimeoutFuture::new(30).await;
                }
                let Some((query, search)) = waiting.borrow_mut().next() else { break };
                let finding =
                    match select(find(engine, &search).boxed_local(), failure(engine, index).boxed_local())
                        .await
                    {
                        Either::Left((finding, _)) => finding,
                        Either::Right(_) => None,
                    };
                finding.into_iter().for_each(|finding| on_finding(query, finding));
            }
        };
        join_all(engines.iter().enumerate().map(serve)).await;
    }
}

/// Ends when a spare engine has given up, so that its search goes to another in the next round.
async fn failure(engine: &Engine, index: usize) {
    while index == 0 || !matches!(engine.status.get_untracked(), engine::Status::Failed(_)) {
        gloo_timers::future::TimeoutFuture::new(1000).await;
    }
}

async fn find(engine: &Engine, search: &Search) -> Option<Finding> {
    if let Some(finding) = search.foregone() {
        return Some(finding);
    }
    let (mut request, mut last) = (engine.ask(&request::for_review(search)), None);
    while let Some(message) = request.next().await {
        if let Message::Info(info) = message {
            last = Some(info);
        }
    }
    read_finding(search.line.position(), &last?)
        .map(|finding| Finding::new(search, finding.score, &finding.moves))
}
