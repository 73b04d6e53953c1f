//! `pairkit bench`.

mod machine;
mod operations;
mod timing;

use std::io::Write;
use std::time::Duration;

use clap::Args;
use pairkit::Curve;
use wildmatch::WildMatch;

use self::operations::Operation;
use crate::outcome::{Failure, Result, Status};
use crate::table::{Axes, Cell, FormatOption, PlotOption, Table, field};
use crate::{curve_option, messages};

const MOST_SECONDS: f64 = 3600.0;
const AXES: Axes = Axes { label: "operation", series: "curve", time: "microseconds" };

const EXAMPLES: &str = "\
Examples:
  pairkit bench
  pairkit bench --curve all --plot timings.svg
  pairkit bench --curve bn254 --operation pairing --operation 'g1-*' --format csv";

/// Time each operation on this machine
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A curve to time, or all; repeat it or use commas for several
    #[arg(long, default_value = curve_option::DEFAULT, value_delimiter = ',')]
    curve: Vec<String>,

    /// Time only this operation, where * stands for any text; repeat it or use commas for several
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    operation: Vec<String>,

    /// About how long to spend on each curve
    #[arg(long, default_value = "3", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Duration,

    #[command(flatten)]
    format: FormatOption,

    #[command(flatten)]
    plot: PlotOption,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<Status> {
    let curves = curve_option::several(&options.curve)?;
    let operations = select(&options.operation)?;
    options.plot.check()?;
    if cfg!(debug_assertions) {
        messages::warning("this is a debug build, so its times are too long: build with --release");
    }

    let cases: Vec<_> =
        curves.iter().flat_map(|curve| operations.iter().map(move |op| (curve, op))).collect();
    let tasks = cases.iter().map(|(curve, operation)| (operation.prepare)(curve));
    let (timings, rounds) = timing::measure(tasks, options.seconds * curves.len() as u32)?;
    let rows = cases.iter().zip(timings).map(|((curve, operation), timing)| {
        vec![
            field(AXES.series, curve.name()),
            field(AXES.label, operation.name.as_str()),
            field(AXES.time, Cell::Real(timing.microseconds)),
            field("spread", Cell::Fraction(timing.spread)),
        ]
    });
    let table = Table::new(rows).with_context(context(&curves, rounds));

    // Neither result is lost because the other cannot be written.
    let printed = table.print(&options.format, out);
    options.plot.draw(&table, &AXES)?;
    printed.map(|()| Status::Done)
}

fn context(curves: &[Curve], rounds: usize) -> Vec<String> {
    let first = curves.first().map(Curve::backend);
    let backends: Vec<_> = if curves.iter().all(|curve| Some(curve.backend()) == first) {
        first.into_iter().map(String::from).collect()
    } else {
        curves.iter().map(|curve| format!("{} on {curve}", curve.backend())).collect()
    };
    let build = if cfg!(debug_assertions) { ", debug build" } else { "" };
    vec![
        format!("backend: {} (pairkit {}{build})", backends.join(", "), env!("CARGO_PKG_VERSION")),
        format!("machine: {}", machine::describe()),
        format!("microseconds: the median of {rounds} interleaved rounds, on random inputs"),
        "spread: the interquartile range of the rounds, divided by their median".into(),
    ]
}

/// The operations that match any pattern, or all if there is no pattern.
fn select(patterns: &[String]) -> Result<Vec<Operation>> {
    let matches = |pattern: &str, operation: &Operation| {
        WildMatch::new(&pattern.trim().to_lowercase().replace('_', "-")).matches(&operation.name)
    };
    let mut operations = operations::all();
    if let Some(unknown) = patterns.iter().find(|p| !operations.iter().any(|op| matches(p, op))) {
        let names: Vec<_> = operations.iter().map(|operation| operation.name.as_str()).collect();
        let names = names.join(", ");
        return Err(Failure::new(format!("{unknown:?} is not an operation: choose from {names}")));
    }
    operations.retain(|op| patterns.is_empty() || patterns.iter().any(|p| matches(p, op)));
    Ok(operations)
}

fn seconds(text: &str) -> std::result::Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("give a number from 0 to {MOST_SECONDS}"))
}
