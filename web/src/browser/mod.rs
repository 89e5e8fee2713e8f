//! The browser's services, wrapped for the screens.

pub mod engine;
pub mod storage;
mod worker;
