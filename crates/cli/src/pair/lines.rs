//! Lines of text from any editor or shell, without their comments, in bounded memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most bytes that a line may have before its comment.
pub const LONGEST_LINE: usize = 65_536;
const BUFFER_BYTES: usize = 32_768;

pub enum Event {
    /// What a line holds before any `#`.
    Line(String),
    /// All that has arrived is used up, and the next call may wait for more.
    Drained,
    TooLong,
    End,
}

pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    content: Vec<u8>,
    number: u64,
    is_at_line_start: bool,
    is_in_comment: bool,
    /// A CR ends its line at once, so that nobody waits to see whether an LF follows.
    is_after_cr: bool,
    has_reported_drained: bool,
    /// A terminal can be read again after its end of input, and would wait.
    has_ended: bool,
}

impl Lines {
    /// Reads UTF-8, or UTF-16 that begins with a byte order mark.
    pub fn new(source: impl Read + 'static) -> Self {
        // The search for that mark may meet the end, after which a chain never reads again.
        let decoded = DecodeReaderBytesBuilder::new().build(source.chain(io::empty()));
        Self {
            reader: BufReader::with_capacity(BUFFER_BYTES, Box::new(decoded)),
            content: Vec::new(),
            number: 0,
            is_at_line_start: true,
            is_in_comment: false,
            is_after_cr: false,
            has_reported_drained: false,
            has_ended: false,
        }
    }

    /// The number of the line last returned or refused, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn next_event(&mut self) -> io::Result<Event> {
        while !self.has_ended {
            if self.reader.buffer().is_empty() && !self.has_reported_drained {
                self.has_reported_drained = true;
                return Ok(Event::Drained);
            }
            self.has_reported_drained = false;
            match self.reader.fill_buf().map(|bytes| bytes.first().copied()) {
                Ok(Some(byte)) => {
                    self.reader.consume(1);
                    if let Some(event) = self.take(byte) {
                        return Ok(event);
                    }
                }
                Ok(None) => self.has_ended = true,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(if self.content.is_empty() { Event::End } else { self.finish_line() })
    }

    fn take(&mut self, byte: u8) -> Option<Event> {
        if std::mem::replace(&mut self.is_after_cr, byte == b'\r') && byte == b'\n' {
            return None;
        }
        if std::mem::take(&mut self.is_at_line_start) {
            self.number += 1;
        }
        match byte {
            b'\n' | b'\r' => return Some(self.finish_line()),
            b'#' => self.is_in_comment = true,
            _ if self.is_in_comment => {}
            _ if self.content.len() == LONGEST_LINE => return Some(Event::TooLong),
            _ => self.content.push(byte),
        }
        None
    }

    fn finish_line(&mut self) -> Event {
        let line = String::from_utf8_lossy(&self.content).into_owned();
        self.content.clear();
        (self.is_at_line_start, self.is_in_comment) = (true, false);
        Event::Line(line)
    }
}
