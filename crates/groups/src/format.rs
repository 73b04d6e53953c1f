//! The byte formats of elements.

use std::fmt;
use std::str::FromStr;

use pairkit_core::encoding::{FieldLayout, Form, PointLayout};

use crate::error::choose;
use crate::{Error, Result};

/// A way to write an element as bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A point's x and flags, as Zcash writes them on BLS12-381. An element of GT in torus form.
    #[default]
    Compressed,
    /// Both coordinates of a point, or all k coefficients of an element of GT.
    Uncompressed,
    /// Points of BLS12-381 for Ethereum's precompiles.
    Eip2537,
    /// Points of BN254 for Ethereum's precompiles.
    Eip197,
}

impl Format {
    pub(crate) const STANDARD: [Self; 2] = [Self::Compressed, Self::Uncompressed];
    pub(crate) const ALL: [Self; 4] =
        [Self::Compressed, Self::Uncompressed, Self::Eip2537, Self::Eip197];

    /// The name that Python and the command line use, which `parse` reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Compressed => "compressed",
            Self::Uncompressed => "uncompressed",
            Self::Eip2537 => "eip2537",
            Self::Eip197 => "eip197",
        }
    }

    /// The layout on a curve whose p takes `width` bytes.
    pub(crate) fn layout(self, width: usize) -> PointLayout {
        let (form, width, highest_first) = match self {
            Self::Compressed => (Form::Compressed, width, true),
            Self::Uncompressed => (Form::Uncompressed, width, true),
            Self::Eip2537 => (Form::Bare, 64, false),
            Self::Eip197 => (Form::Bare, width, true),
        };
        PointLayout { form, coordinates: FieldLayout { width, highest_first } }
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose(text, "a format", &Self::ALL, Self::name)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
