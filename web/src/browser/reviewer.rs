//! Runs a review's searches on several engines, one for each core.

use super::engine::{self, Engine, EngineError, Role};
use super::{attention, http, site_file};
use crate::model::request;
use futures::future::{FutureExt, LocalBoxFuture, Shared, join_all, try_join};
use gloo_timers::future::TimeoutFuture;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use whiteout_game::openings::Openings;
use whiteout_game::review::{Answer, Finding, Query, Search};

/// Each engine holds its own copy of the net, which a phone feels.
const MAX_ENGINES: usize = 4;
/// Less work than this is done before another worker could start.
const NODES_WORTH_A_WORKER: u64 = 500_000;

type Loading = Shared<LocalBoxFuture<'static, Option<Arc<Openings>>>>;

#[derive(Clone)]
pub struct Reviewer {
    main: Engine,
    spares: Rc<[Engine]>,
    openings: Rc<RefCell<Option<Loading>>>,
}

impl Reviewer {
    pub fn new(main: Engine) -> Self {
        let spares = (1..engine::cores().min(MAX_ENGINES)).map(|_| main.sibling(Role::Spare)).collect();
        Self { main, spares, openings: Rc::default() }
    }

    /// The book, fetched when it is first wanted. After a failure the next call tries again.
    pub async fn openings(&self) -> Option<Arc<Openings>> {
        let load = || async {
            let [book, names] = ["book/masters.book", "book/names.tsv"].map(site_file);
            let (book, names) = futures::join!(http::bytes(&book, "*/*"), http::bytes(&names, "*/*"));
            Openings::new(&book.ok()?, &String::from_utf8(names.ok()?).ok()?).ok().map(Arc::new)
        };
        let loading = self.openings.borrow_mut().get_or_insert_with(|| load().boxed_local().shared()).clone();
        loading.await.or_else(|| self.openings.take().and(None))
    }

    /// Runs `searches` in order, as many at a time as there are engines, and hands over each result.
    pub async fn run(
        &self,
        searches: impl Iterator<Item = (Query, Search)> + Clone,
        on_answer: impl Fn(Query, Answer),
    ) -> Result<(), EngineError> {
        // None is kept until its turn: each holds the game so far.
        let mut nodes = 0;
        let is_long = searches.clone().any(|(_, search)| {
            nodes += search.nodes;
            nodes >= NODES_WORTH_A_WORKER
        });
        let (waiting, failed) = (RefCell::new(searches.peekable()), RefCell::new(Vec::new()));
        let next = || failed.borrow_mut().pop().or_else(|| waiting.borrow_mut().next());
        let has_work = || waiting.borrow_mut().peek().is_some();
        // The last spare leaves its core to the page between a player's taps.
        let rests = |engine: &Engine| {
            self.spares.last().is_some_and(|last| std::ptr::eq(last, engine))
                && attention::is_touched(attention::BETWEEN_TAPS_MS)
        };
        let serve = async |engine: &Engine| {
            loop {
                while rests(engine) && has_work() {
                    TimeoutFuture::new(50).await;
                }
                let Some((query, search)) = next() else { return Ok(()) };
                attention::let_page_draw().await;
                let answered = answer(engine, &search).await;
                attention::let_page_draw().await;
                match answered {
                    Ok(answer) => on_answer(query, answer),
                    Err(error) => {
                        failed.borrow_mut().push((query, search));
                        return Err(error);
                    }
                }
            }
        };
        // A spare takes work only once it is up, so that a slow start or a failure holds nothing back.
        let help = async |spare: &Engine| {
            if is_long {
                spare.wake(1);
            }
            while is_long && !spare.is_up() && has_work() {
                TimeoutFuture::new(30).await;
            }
            if spare.is_up() {
                drop(serve(spare).await);
            }
        };
        try_join(serve(&self.main), join_all(self.spares.iter().map(help)).map(Ok)).await?;
        // What a spare failed at.
        serve(&self.main).await
    }
}

async fn answer(engine: &Engine, search: &Search) -> Result<Answer, EngineError> {
    if let Some(finding) = search.foregone() {
        return Ok(finding.into());
    } else if let Some(rating) = search.rating {
        return Ok(Answer::people(&engine.priors(&search.line, rating).await?));
    }
    let analysis = engine.search(request::for_review(search), |_| ()).await?;
    Ok(Finding::new(search, analysis.lines[0].score, &analysis.lines[0].moves).into())
}
