//! The engines.

use crate::browser::engine::Engine;
use crate::browser::reviewer::Reviewer;
use leptos::prelude::*;

type Engines = StoredValue<(Engine, Reviewer), LocalStorage>;

pub(super) fn provide() {
    let engine = Engine::start();
    provide_context::<Engines>(StoredValue::new_local((engine.clone(), Reviewer::new(engine))));
}

pub fn engine() -> Engine {
    expect_context::<Engines>().read_value().0.clone()
}

pub fn reviewer() -> Reviewer {
    expect_context::<Engines>().read_value().1.clone()
}
