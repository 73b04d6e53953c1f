//! Timing in short interleaved rounds, so that a busy moment falls on all tasks alike and the
//! median can discard it.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pairkit::Result;

/// Long beside a reading of the clock, and short beside a scheduler's time slice.
const TURN: Duration = Duration::from_millis(1);
/// Quartiles of fewer would mean nothing.
const FEWEST_ROUNDS: usize = 5;

pub struct Task {
    /// Makes this many calls.
    pub repeat: Box<dyn FnMut(u32) -> Result<()>>,
    /// The time of a call is divided by this.
    pub items_per_call: usize,
}

pub struct Timing {
    pub microseconds: f64,
    /// The interquartile range over the median.
    pub spread: f64,
}

struct Trial {
    task: Task,
    calls_per_turn: u32,
    microseconds: Vec<f64>,
}

/// The timing of each task, and the number of rounds behind them.
pub fn measure(
    tasks: impl ExactSizeIterator<Item = Result<Task>>,
    budget: Duration,
) -> Result<(Vec<Timing>, usize)> {
    let preparing = progress("preparing", tasks.len() as u64);
    let trials = preparing.wrap_iter(tasks).map(|task| Trial::warmed_up(task?));
    let mut trials = trials.collect::<Result<Vec<_>>>()?;

    let bar = progress("timing", budget.as_millis() as u64);
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < FEWEST_ROUNDS || start.elapsed() < budget {
        for trial in &mut trials {
            trial.take_turn()?;
            bar.set_position(start.elapsed().as_millis() as u64);
        }
        rounds += 1;
    }
    Ok((trials.into_iter().map(|trial| summarise(trial.microseconds)).collect(), rounds))
}

/// A bar on standard error, if that is a terminal.
fn progress(stage: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg:9} [{bar:40}] {percent}%");
    ProgressBar::new(length)
        .with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_message(stage)
        .with_finish(ProgressFinish::AndClear)
}

impl Trial {
    fn warmed_up(task: Task) -> Result<Self> {
        let mut trial = Self { task, calls_per_turn: 1, microseconds: Vec::new() };
        while trial.time_calls()? < TURN {
            trial.calls_per_turn *= 2;
        }
        Ok(trial)
    }

    fn time_calls(&mut self) -> Result<Duration> {
        let start = Instant::now();
        (self.task.repeat)(self.calls_per_turn)?;
        Ok(start.elapsed())
    }

    fn take_turn(&mut self) -> Result<()> {
        let items = f64::from(self.calls_per_turn) * self.task.items_per_call as f64;
        let microseconds = 1e6 * self.time_calls()?.as_secs_f64();
        self.microseconds.push(microseconds / items);
        Ok(())
    }
}

fn summarise(mut samples: Vec<f64>) -> Timing {
    samples.sort_by(f64::total_cmp);
    let quantile = |share: f64| {
        let rank = share * (samples.len() - 1) as f64;
        let (below, above) = (samples[rank.floor() as usize], samples[rank.ceil() as usize]);
        below + (above - below) * rank.fract()
    };
    let median = quantile(0.5);
    Timing { microseconds: median, spread: (quantile(0.75) - quantile(0.25)) / median }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_outlier_moves_neither_median_nor_spread() {
        // Python's statistics.quantiles(method="inclusive") gives 2.25, 3.5 and 4.75.
        let timing = super::summarise(vec![4.0, 1000.0, 1.0, 3.0, 2.0, 5.0]);
        assert_eq!((timing.microseconds, timing.spread), (3.5, 2.5 / 3.5));
    }
}
