//! `lab train`: a CPU trainer for the evaluation net.

pub mod adam;
mod batch;
mod checkpoint;
mod head;
mod model;
mod slab;

use crate::data::{Record, shards};
use crate::plot::Chart;
use crate::{files, progress};
use anyhow::{Context, Result, ensure};
use batch::{Batch, Order};
use checkpoint::{History, Report};
use model::Model;
use std::path::PathBuf;
use std::time::Instant;
use whiteout_core::internals::{Activation, Shape, Weights};

const REPORTS: u64 = 50;
const WARM_UP_STEPS: f64 = 200.0;

/// Trains a net on data from `lab datagen`.
///
/// The first shard is held out for validation. The folder gets net.nnue, loss.svg and a checkpoint:
/// run the same command again to resume, if you like with more data.
#[derive(clap::Args, serde::Serialize)]
#[command(after_help = "Examples:
  lab train runs/first --data data/first --samples 200M --width 256 --king-buckets 1
  lab train runs/tuned --data data/own --samples 50M --start runs/first/net.nnue --rate 0.0002 --result-share 0.3")]
pub struct Args {
    /// Folder for the results
    #[serde(skip)]
    folder: PathBuf,
    /// Folders of shards, or single shards
    #[arg(long, required = true, num_args = 1..)]
    #[serde(skip)]
    data: Vec<PathBuf>,
    /// How many positions to train on, counting repeats, such as 2G
    #[arg(long, value_parser = progress::parse_count)]
    samples: u64,
    /// Neurons for each side: a multiple of 64, up to 4096
    #[arg(long, default_value_t = 512)]
    width: usize,
    /// 1, 2, 4, 8, 16 or 32
    #[arg(long, default_value_t = 8)]
    king_buckets: usize,
    /// 1 to 32
    #[arg(long, default_value_t = 8)]
    output_buckets: usize,
    /// What a neuron does after clamping
    #[arg(long, default_value = "screlu", value_parser = ["screlu", "crelu"])]
    activation: String,
    /// Give the net inputs for threats and pawn pairs; with --start, they are added to it
    #[arg(long)]
    relations: bool,
    /// Give the net relations and a head: small layers that also see mobility, king safety and tactics
    #[arg(long)]
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    head: bool,
    /// Go on from this net, in its shape
    #[arg(long, value_name = "FILE", conflicts_with_all = ["width", "king_buckets", "output_buckets", "activation"])]
    start: Option<PathBuf>,
    /// The peak learning rate, which falls linearly to zero
    #[arg(long, default_value_t = 0.0015, value_parser = progress::parse_share)]
    rate: f64,
    /// The weight of the game result in the target, where the data has one
    #[arg(long, default_value_t = 0.0, value_parser = progress::parse_share)]
    result_share: f64,
    /// Positions in each step
    #[arg(long, default_value = "16384", value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    batch: u32,
    /// For the first weights and the order of the data
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The result does not depend on this [default: all cores]
    #[arg(long)]
    #[serde(skip)]
    threads: Option<usize>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut model = match &args.start {
        Some(path) => {
            let mut weights = Weights::decode(&files::read(path)?)
                .with_context(|| format!("cannot use {}", path.display()))?;
            weights.shape.relations |= args.relations || args.head;
            weights.relations.resize(weights.shape.relation_count() * weights.shape.width, 0);
            Model::from_weights(&weights)
        }
        None => Model::random(shape(args)?, args.seed),
    };
    if args.head && !model.shape.head {
        model.add_head(args.seed);
        ensure!(model.shape.is_supported(), "--head needs the screlu activation");
    }
    let shards = shards::list(&args.data)?;
    ensure!(
        shards.len() >= 2,
        "training needs two shards or more, since the first is held out for validation"
    );
    let (validation, training) = (shards::read(&shards[..1])?, shards::read(&shards[1..])?);
    files::claim_folder(&args.folder, args)?;
    let history = checkpoint::load(&args.folder, &mut model)?;
    eprintln!("{} positions to train on, {} to validate", training.len(), validation.len());
    progress::thread_pool(args.threads)?.install(|| train(args, model, history, &training, &validation))?;
    println!("{}", args.folder.join("net.nnue").display());
    Ok(())
}

fn train(
    args: &Args,
    mut model: Model,
    mut history: History,
    training: &[Record],
    validation: &[Record],
) -> Result<()> {
    let (size, share) = (u64::from(args.batch), args.result_share as f32);
    let steps = args.samples.div_ceil(size);
    let order = Order::new(training.len(), args.seed);
    let bar = progress::bar(history.step * size, steps * size);
    let (shape, mut records) = (model.shape, Vec::new());
    let mut prepare = |batch: &mut Batch, step: u64| {
        order.gather(training, step * size, size as usize, &mut records);
        batch::fill(batch, &shape, &records, share);
    };
    let (mut batch, mut next) = (Batch::default(), Batch::default());
    prepare(&mut next, history.step);
    while history.step < steps {
        let (started, span) =
            (Instant::now(), history.step..(history.step + steps.div_ceil(REPORTS)).min(steps));
        let (count, mut loss) = ((span.end - span.start) as f64, 0.0);
        for step in span.clone() {
            std::mem::swap(&mut batch, &mut next);
            let rate =
                args.rate * ((step + 1) as f64 / WARM_UP_STEPS).min(1.0) * (1.0 - step as f64 / steps as f64);
            let learn = || model.learn(&batch, adam::Step::new(rate, step));
            loss += rayon::join(learn, || prepare(&mut next, step + 1)).0 / count;
            bar.inc(size);
        }
        let speed = count * size as f64 / started.elapsed().as_secs_f64();
        let held_out = validation.chunks(size as usize).map(|records| {
            batch::fill(&mut batch, &model.shape, records, share);
            model.loss(&batch) * records.len() as f64 / validation.len() as f64
        });
        let report = Report { samples: span.end * size, training: loss, validation: held_out.sum() };
        let Report { samples, training, validation } = report;
        progress::note(
            &bar,
            &format!(
                "{samples} samples: loss {training:.6}, validation {validation:.6}, {speed:.0} a second"
            ),
        );
        history.step = span.end;
        history.reports.push(report);
        files::write(&args.folder.join("net.nnue"), &model.weights().encode())?;
        plot_loss(args, &history)?;
        checkpoint::save(&args.folder, &mut model, &history)?;
    }
    bar.finish_and_clear();
    Ok(())
}

fn plot_loss(args: &Args, history: &History) -> Result<()> {
    // The first report is mostly the random start, and would flatten the rest.
    let reports = &history.reports[usize::from(history.reports.len() > 2)..];
    let curve = |loss: fn(&Report) -> f64| {
        reports.iter().map(|report| (report.samples as f64 / 1e6, 1000.0 * loss(report))).collect()
    };
    let series =
        [("training", curve(|report| report.training)), ("validation", curve(|report| report.validation))];
    Chart { title: "Loss", x_label: "million samples", y_label: "squared error x 1000" }
        .lines(&args.folder.join("loss.svg"), &series)
}

fn shape(args: &Args) -> Result<Shape> {
    // Kings spend most of the game near home, so that is where the buckets are finest.
    let bucket: fn(u8, u8) -> u8 = match args.king_buckets {
        1 => |_, _| 0,
        2 => |_, rank| rank.min(2) / 2,
        4 => |file, rank| if rank == 0 { file / 2 } else { rank.min(2) + 1 },
        8 => |file, rank| {
            [[0, 0, 1, 2], [3, 3, 4, 4], [5, 5, 6, 6], [5, 5, 6, 6], [7; 4]][usize::from(rank.min(4))]
                [usize::from(file)]
        },
        16 => |file, rank| {
            if rank < 2 { 4 * rank + file } else { [8, 10, 12, 12, 14, 14][usize::from(rank - 2)] + file / 2 }
        },
        32 => |file, rank| 4 * rank + file,
        other => anyhow::bail!("--king-buckets must be 1, 2, 4, 8, 16 or 32, not {other}"),
    };
    let shape = Shape {
        width: args.width,
        king_map: std::array::from_fn(|square| bucket(square as u8 % 4, square as u8 / 4)),
        output_buckets: args.output_buckets,
        activation: if args.activation == "crelu" { Activation::Clipped } else { Activation::Squared },
        relations: args.relations || args.head,
        head: false,
    };
    ensure!(
        shape.is_supported(),
        "--width must be a multiple of 64 up to 4096, and --output-buckets from 1 to 32"
    );
    Ok(shape)
}
