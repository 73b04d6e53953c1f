//! Short rounds of one operation, here or in a child process, and their statistics.

use std::hint::black_box;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{cell::RefCell, rc::Rc};

const ROUND: Duration = Duration::from_millis(4);

/// Runs one round, and gives the microseconds of one call.
pub type Timer<'a> = Box<dyn FnMut() -> f64 + 'a>;

/// How many different inputs an operation cycles through.
pub const POOL: usize = 100;

/// Times `operation`, which receives the index of the input to use.
pub fn timer<'a, T>(mut operation: impl FnMut(usize) -> T + 'a) -> Timer<'a> {
    let mut index = 0;
    Box::new(move || {
        let (start, mut calls) = (Instant::now(), 0);
        while start.elapsed() < ROUND {
            black_box(operation(black_box(index)));
            (index, calls) = ((index + 1) % POOL, calls + 1);
        }
        start.elapsed().as_secs_f64() * 1e6 / f64::from(calls)
    })
}

/// A program that answers each line that names an operation with the time of one round.
/// It inherits this process's core.
#[derive(Clone)]
pub struct Remote(Rc<RefCell<(Child, BufReader<ChildStdout>)>>);

impl Remote {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().expect("it was piped"));
        Ok(Self(Rc::new(RefCell::new((child, answers)))))
    }

    pub fn timer(&self, operation: &'static str) -> Timer<'static> {
        let remote = self.clone();
        Box::new(move || {
            let (child, answers) = &mut *remote.0.borrow_mut();
            let mut answer = String::new();
            writeln!(child.stdin.as_ref().expect("it was piped"), "{operation}")
                .and_then(|()| answers.read_line(&mut answer))
                .expect("the peer runs");
            answer.trim().parse().expect("the peer answers with a time")
        })
    }
}

/// The median, and the interquartile range as a fraction of it.
pub fn median_and_spread(samples: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let mut sorted: Vec<_> = samples.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    let quartile = |n: usize| sorted[(sorted.len() - 1) * n / 4];
    (quartile(2), (quartile(3) - quartile(1)) / quartile(2))
}
