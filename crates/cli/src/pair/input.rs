//! The pairs of a file, a batch at a time.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;

use pairkit::{G1, G2};

use super::lines::{Event, LONGEST_LINE, Lines};
use super::points::Parser;
use crate::messages;
use crate::outcome::{Failure, Result};

/// Enough for a product to spread the cost of its final exponentiation thinly.
const LARGEST_BATCH: usize = 128;

pub struct Input {
    name: String,
    lines: Lines,
    parser: Parser,
}

/// When a batch that is not full is handed on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// Before waiting for input, because its writer may be waiting for our answer.
    Prompt,
    /// At the end of the input.
    Patient,
}

impl Input {
    /// No path, or `-`, is standard input.
    pub fn open(path: Option<&Path>, parser: Parser) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                messages::note(&format!(
                    "Type a G1 and a G2 point in hex on each line. {end} ends."
                ));
            }
            return Ok(Self {
                name: "standard input".into(),
                lines: Lines::new(io::stdin()),
                parser,
            });
        };
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| cannot_read(&name, &error))?;
        Ok(Self { name, lines: Lines::new(file), parser })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Hands on every pair before the first bad line, in order, in batches that are never empty.
    pub fn for_each_batch(
        &mut self,
        pace: Pace,
        mut handle: impl FnMut(&[G1], &[G2]) -> Result<()>,
    ) -> Result<()> {
        loop {
            let mut batch = (Vec::new(), Vec::new());
            let has_more = self.fill(&mut batch, pace);
            if !batch.0.is_empty() {
                handle(&batch.0, &batch.1)?;
            }
            if !has_more? {
                return Ok(());
            }
        }
    }

    /// Returns whether the input goes on.
    fn fill(&mut self, batch: &mut (Vec<G1>, Vec<G2>), pace: Pace) -> Result<bool> {
        while batch.0.len() < LARGEST_BATCH {
            match self.lines.next_event().map_err(|error| cannot_read(&self.name, &error))? {
                Event::Line(line) => {
                    batch.extend(self.parser.parse(&line).map_err(|reason| self.refuse(&reason))?);
                }
                Event::Drained if pace == Pace::Prompt => break,
                Event::Drained => {}
                Event::TooLong => {
                    let reason = format!("too long: the limit on length is {LONGEST_LINE} bytes");
                    return Err(self.refuse(&reason));
                }
                Event::End => return Ok(false),
            }
        }
        Ok(true)
    }

    fn refuse(&self, reason: &str) -> Failure {
        Failure::new(format!("{}, line {}: {reason}", self.name, self.lines.number()))
    }
}

fn cannot_read(name: &str, error: &io::Error) -> Failure {
    Failure::new(format!("cannot read {name}: {error}"))
}
