//! From a tower's coordinates to the flat field F_p[w], by the formulas of `curves.json`.

use anyhow::{Context, Result, ensure};
use num_bigint::BigUint;
use serde_json::Value;

use super::field::{Elem, Field};
use crate::json::{Coordinates, Json};

pub struct FlatTower {
    pub field: Field,
    /// The products of the tower's generators, with the first varying fastest.
    basis: Vec<Elem>,
    /// ω² and ω³, which move a point from the twist to the curve.
    untwisting: [Elem; 2],
}

impl FlatTower {
    pub fn new(spec: &Value) -> Result<Self> {
        let (p, flat) = (spec["p"].natural()?, &spec["flat"]);
        let modulus = polynomial(flat["modulus"].text().context("it has no flat form")?, &p)?;
        let field = Field { p, modulus };
        let generator = |name: &str| {
            let formula = if name == "w" { name } else { flat[name].text()? };
            anyhow::Ok(field.reduce(polynomial(formula, &field.p)?))
        };

        let mut basis = vec![field.constant(1)];
        for step in spec["tower"].list()? {
            let left_side = step.text()?.split([' ', '=', '+', '-']).next();
            let (name, degree) =
                left_side.and_then(|side| side.split_once('^')).context("no power")?;
            let (root, below) = (generator(name)?, basis.len());
            for index in below..below * degree.parse::<usize>()? {
                basis.push(field.mul(&basis[index - below], &root));
            }
        }
        ensure!(basis.len() == field.degree(), "the tower and the flat form differ in degree");

        let omega = match spec["twist"]["omega"].text()? {
            // m(w) = 0 gives 1/w = −(m₁ + m₂·w + …)/m₀.
            "1/w" => field.neg(&field.div(&field.modulus[1..], &field.modulus[..1])),
            product => product.split('*').try_fold(field.constant(1), |omega, name| {
                anyhow::Ok(field.mul(&omega, &generator(name)?))
            })?,
        };
        let untwisting = [2u8, 3].map(|exponent| field.pow(&omega, &exponent.into()));
        Ok(Self { field, basis, untwisting })
    }

    /// The element with these coordinates in the tower, or in one of its lower floors.
    pub fn flatten(&self, coordinates: &[BigUint]) -> Elem {
        let f = &self.field;
        assert!(coordinates.len() <= self.basis.len(), "too many coordinates");
        let terms = coordinates.chunks(1).zip(&self.basis).map(|(c, vector)| f.mul(c, vector));
        terms.fold(f.constant(0), |sum, term| f.add(&sum, &term))
    }

    pub fn untwist(&self, (x, y): &Coordinates) -> Coordinates {
        let [square, cube] = &self.untwisting;
        (self.field.mul(&self.flatten(x), square), self.field.mul(&self.flatten(y), cube))
    }
}

/// Reads text such as `w^12-2*w^6+2`.
fn polynomial(text: &str, p: &BigUint) -> Result<Vec<BigUint>> {
    let mut coefficients = Vec::new();
    for term in text.replace('-', "+-").split('+').filter(|term| !term.is_empty()) {
        let (mut factor, mut degree) =
            (if term.starts_with('-') { p - 1u8 } else { 1u8.into() }, 0);
        for part in term.trim_start_matches('-').split('*') {
            match part.strip_prefix('w') {
                Some("") => degree += 1,
                Some(power) => degree += power.trim_start_matches('^').parse::<usize>()?,
                None => factor *= part.parse::<BigUint>()?,
            }
        }
        coefficients.resize(coefficients.len().max(degree + 1), BigUint::ZERO);
        coefficients[degree] = (&coefficients[degree] + factor) % p;
    }
    Ok(coefficients)
}
