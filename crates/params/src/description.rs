//! What it takes to name a curve exactly. Everything else is derived.

use num_bigint::BigInt;
use num_traits::Num;
use serde::Deserialize;

/// A curve `y² = x³ + b` or `y² = x³ + ax` of a known family.
///
/// An element of an extension is a list of coordinates with the first generator varying fastest.
/// Those left out at the end are 0.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    /// The name of the family.
    pub family: String,
    /// The argument of the family's polynomials.
    pub seed: Number,
    /// The coefficient of x.
    #[serde(default)]
    pub a: Number,
    /// The constant term.
    #[serde(default)]
    pub b: Number,
    /// The steps from F_p to the twist's field, and then the one to F_{p^k}.
    pub tower: Vec<Extension>,
    /// Whether coordinates in F_{p^k} take `v = −w²` rather than `v = w²`.
    #[serde(default)]
    pub negated_v: bool,
    /// With `twist_scale`, the ω of the map `(x, y) ↦ (x·ω², y·ω³)` from the twist to the curve.
    pub twist: Twist,
    /// The κ of `ω = κ·w^±1`, in the twist's field, if it is not 1.
    pub twist_scale: Option<Vec<Number>>,
    /// The first group.
    pub g1: GroupDescription,
    /// The second group.
    pub g2: GroupDescription,
}

/// A step of a tower, whose generator is a root of `X^degree − nonresidue`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extension {
    /// The last step has coordinates as if it were one to v and then a quadratic one to w.
    pub degree: usize,
    /// An element of the field below.
    pub nonresidue: Vec<Number>,
}

/// Whether ω is a multiple of the top generator w, or of its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Twist {
    /// Of w.
    D,
    /// Of 1/w.
    M,
}

/// The choices that go with a group of points.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupDescription {
    /// The generator's x.
    pub x: Vec<Number>,
    /// The generator's y.
    pub y: Vec<Number>,
    /// The name of its SSWU suite. Without one, the group hashes by SVDW.
    pub sswu: Option<String>,
}

/// An integer, written as a string: decimal, or hexadecimal after `0x`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Number(pub BigInt);

impl TryFrom<String> for Number {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (sign, magnitude) = text.strip_prefix('-').map_or((1, &*text), |rest| (-1, rest));
        let (radix, digits) =
            magnitude.strip_prefix("0x").map_or((10, magnitude), |rest| (16, rest));
        let value = BigInt::from_str_radix(digits, radix);
        value.map(|value| Self(value * sign)).map_err(|_| format!("{text:?} is not an integer"))
    }
}
