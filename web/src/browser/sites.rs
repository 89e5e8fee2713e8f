//! The browser's way to lichess and chess.com.

use super::{http, meta, uptime_ms};
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use gloo_timers::future::sleep;
use std::time::Duration;
use whiteout_game::import::Site;
use whiteout_library::sync::{Failure, Network, Request};

pub struct Sites;

/// The addresses stand in index.html, so that tests can point them at a mock.
fn address(site: Site) -> Option<String> {
    meta(match site {
        Site::Lichess => "lichess-api",
        Site::ChessCom => "chesscom-api",
    })
}

impl Network for Sites {
    fn get<'a>(&'a self, request: &'a Request) -> LocalBoxFuture<'a, Result<String, Failure>> {
        async move {
            let url = address(request.site).ok_or(Failure::NoReply)? + &request.path;
            Ok(String::from_utf8_lossy(&http::bytes(&url, request.accept).await?).into_owned())
        }
        .boxed_local()
    }

    fn uptime_ms(&self) -> u64 {
        uptime_ms()
    }

    fn sleep(&self, ms: u64) -> LocalBoxFuture<'_, ()> {
        sleep(Duration::from_millis(ms)).boxed_local()
    }
}
