//! Telling the player, whatever the screen.

use crate::model::notices::{Kind, Queue};
use leptos::prelude::*;
use std::fmt::Display;
use std::rc::Rc;
use std::time::Duration;

const PASSING: Duration = Duration::from_secs(12);

type Action = Rc<dyn Fn()>;

#[derive(Clone, Copy)]
pub struct Notices(pub RwSignal<Queue<Action>, LocalStorage>);

pub(super) fn provide() {
    provide_context(Notices(RwSignal::new_local(Queue::default())));
}

pub fn notices() -> Notices {
    expect_context()
}

pub fn report(error: impl Display) {
    notices().error(error);
}

impl Notices {
    /// It stays until it is dismissed.
    pub fn error(self, error: impl Display) {
        self.0.write().push(Kind::Error, error.to_string(), None);
    }

    /// Reports the error, if `result` is one.
    pub fn check<T>(self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.error(error)).ok()
    }

    /// A message with a way on. It stays until it is used, or dismissed by the id that is returned.
    pub fn offer(self, text: impl Display, label: &'static str, action: impl Fn() + 'static) -> usize {
        self.0.write().push(Kind::Advice, text.to_string(), Some((label, Rc::new(action))))
    }

    /// It goes by itself.
    pub fn info(self, text: impl Display) {
        self.pass(text.to_string(), None);
    }

    /// Says what was done, and offers to undo it for a while.
    pub fn undoable(self, text: impl Display, undo: impl Fn() + 'static) {
        self.pass(text.to_string(), Some(("Undo", Rc::new(undo))));
    }

    fn pass(self, text: String, action: Option<(&'static str, Action)>) {
        let id = self.0.write().push(Kind::Passing, text, action);
        set_timeout(move || self.dismiss(id), PASSING);
    }

    pub fn dismiss(self, id: usize) {
        self.0.write().remove(id);
    }

    /// Dismisses a notice, and does what it offers.
    pub fn accept(self, id: usize) {
        let notice = self.0.write().remove(id);
        if let Some((_, action)) = notice.and_then(|notice| notice.action) {
            action();
        }
    }
}
