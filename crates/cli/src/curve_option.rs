//! What `--curve` means, for every command.

use pairkit::Curve;

use crate::outcome::Result;

pub const DEFAULT: &str = "bls12-381";

pub fn one(name: &str) -> Result<Curve> {
    Ok(pairkit::curve(name.trim())?)
}

pub fn all() -> Result<Vec<Curve>> {
    pairkit::curves().into_iter().map(one).collect()
}

/// The named curves in order, each once. `all` stands for the catalogue.
pub fn several(names: &[String]) -> Result<Vec<Curve>> {
    let mut curves = Vec::new();
    for name in names {
        let named = if name.trim().eq_ignore_ascii_case("all") { all()? } else { vec![one(name)?] };
        for curve in named {
            if !curves.contains(&curve) {
                curves.push(curve);
            }
        }
    }
    Ok(curves)
}
