//! `lab zero` in a build without candle.

/// Trains and plays policy and value nets (needs a build with `--features deep`)
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Args {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, hide = true)]
    ignored: Vec<String>,
}

pub fn run(_: &Args) -> anyhow::Result<()> {
    anyhow::bail!(
        "this lab was built without deep nets: use `cargo build --release -p whiteout-lab --features deep`"
    )
}
