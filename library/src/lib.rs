//! A player's games, reviews and training, over any key-value store.

pub mod versioned;
