//! The values that vector files hold.

use anyhow::{Context, Result};
use num_bigint::{BigInt, BigUint};
use serde_json::Value;

use crate::common::from_hex;

/// Coefficients of x and of y.
pub type Coordinates = (Vec<BigUint>, Vec<BigUint>);

pub trait Json {
    fn text(&self) -> Result<&str>;
    fn list(&self) -> Result<&[Value]>;
    fn flag(&self) -> Result<bool>;
    fn bytes(&self) -> Result<Vec<u8>>;
    /// A number, or a string in decimal or `0x` hex.
    fn integer(&self) -> Result<BigInt>;
    fn natural(&self) -> Result<BigUint>;
    /// A list of numbers, or a string of them between commas.
    fn coefficients(&self) -> Result<Vec<BigUint>>;
    /// `[x, y]` or `{"x": …, "y": …}`.
    fn point(&self) -> Result<Coordinates>;
}

impl Json for Value {
    fn text(&self) -> Result<&str> {
        self.as_str().with_context(|| format!("{self} is not a string"))
    }

    fn list(&self) -> Result<&[Value]> {
        Ok(self.as_array().context("not a list")?)
    }

    fn flag(&self) -> Result<bool> {
        self.as_bool().with_context(|| format!("{self} is not true or false"))
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        from_hex(self.text()?)
    }

    fn integer(&self) -> Result<BigInt> {
        let text = self.as_str().map_or_else(|| self.to_string(), String::from);
        let (digits, radix) = text.strip_prefix("0x").map_or((&*text, 10), |digits| (digits, 16));
        BigInt::parse_bytes(digits.as_bytes(), radix)
            .with_context(|| format!("{self} is no integer"))
    }

    fn natural(&self) -> Result<BigUint> {
        Ok(self.integer()?.try_into()?)
    }

    fn coefficients(&self) -> Result<Vec<BigUint>> {
        match self {
            Value::Array(list) => list.iter().map(Json::natural).collect(),
            _ => self.text()?.split(',').map(|part| Value::from(part).natural()).collect(),
        }
    }

    fn point(&self) -> Result<Coordinates> {
        let (x, y) = if self.is_array() { (&self[0], &self[1]) } else { (&self["x"], &self["y"]) };
        Ok((x.coefficients()?, y.coefficients()?))
    }
}
