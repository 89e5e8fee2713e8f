#!/usr/bin/env bash
# Checks the formatting, lints each configuration that compiles different code, and builds the API docs.
set -euo pipefail
cd "$(dirname "$0")/.."
. scripts/common.sh

clippy() { cargo clippy --locked --target-dir target "$@" -- -D warnings; }
wasm=(--target wasm32-unknown-unknown)
everything=(--workspace --features "whiteout/tune,whiteout-lab/deep")

rustc --version
cargo fmt --all --check
step "Lint the workspace" clippy "${everything[@]}" --all-targets
step "Lint without the optional features" clippy --workspace
step "Lint the page" clippy -p whiteout-web "${wasm[@]}"
# Nothing is linked, so the standard library need not be rebuilt with atomics.
RUSTC_BOOTSTRAP=1 RUSTFLAGS=-Ctarget-feature=+atomics,+bulk-memory,+simd128 \
  step "Lint the threaded engine" clippy -p whiteout-wasm --features threads "${wasm[@]}"
cargo fmt --manifest-path scripts/wasm-bindgen/Cargo.toml --check
step "Lint our wasm-bindgen" clippy --manifest-path scripts/wasm-bindgen/Cargo.toml
RUSTDOCFLAGS="-D warnings" step "Build the API docs" cargo doc --locked --no-deps "${everything[@]}"
