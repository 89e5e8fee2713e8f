//! Stands in for wasm-bindgen's command line where its makers' build cannot be downloaded.
//!
//! The whole tool also holds a test runner with an HTTP client and server, which take most of its build time.

use anyhow::{Context, Result};
use lexopt::prelude::*;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let (mut arguments, mut bindgen, mut out_dir) = (lexopt::Parser::from_env(), Bindgen::new(), None);
    bindgen.typescript(true).omit_default_module_path(false);
    while let Some(argument) = arguments.next()? {
        match argument {
            Long("version") => {
                println!("wasm-bindgen {}", env!("CARGO_PKG_VERSION"));
                return Ok(());
            }
            Long("target") => {
                anyhow::ensure!(arguments.value()? == "web", "only --target=web is supported");
                bindgen.web(true)?
            }
            Long("out-dir") => {
                out_dir = Some(arguments.value()?);
                continue;
            }
            Long("out-name") => bindgen.out_name(&arguments.value()?.string()?),
            Long("no-typescript") => bindgen.typescript(false),
            Long("no-demangle") => bindgen.demangle(false),
            Long("keep-lld-exports") => bindgen.keep_lld_exports(true),
            Long("keep-debug") => bindgen.keep_debug(true),
            Long("remove-name-section") => bindgen.remove_name_section(true),
            Value(input) => bindgen.input_path(input),
            _ => return Err(argument.unexpected().into()),
        };
    }
    bindgen.generate(out_dir.context("--out-dir is missing")?)
}
