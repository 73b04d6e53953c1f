//! Groth16's verifier, on the JSON that snarkjs writes.

use anyhow::{Context, Result, bail, ensure};
use pairkit::kind::PointKind;
use pairkit::num_bigint::BigUint;
use pairkit::{Curve, Element, Group, Scalar};
use serde::Deserialize;
use serde_json::Value;

use crate::common::{Verdict, trim};

const MOST_DIGITS: usize = 200;

/// `[x, y, 1]`, or `[0, 1, 0]` for the identity. On G2 each of the three is a list `[c0, c1]`.
type Point = [Value; 3];

/// `verification_key.json`.
#[derive(Deserialize)]
pub struct Key {
    protocol: Option<String>,
    curve: String,
    #[serde(rename = "nPublic")]
    input_count: Option<usize>,
    vk_alpha_1: Point,
    vk_beta_2: Point,
    vk_gamma_2: Point,
    vk_delta_2: Point,
    #[serde(rename = "IC")]
    input_bases: Vec<Point>,
}

/// `proof.json`.
#[derive(Deserialize)]
pub struct Proof {
    protocol: Option<String>,
    curve: Option<String>,
    pi_a: Point,
    pi_b: Point,
    pi_c: Point,
}

/// Whether `proof` holds for `inputs`, the list in `public.json`.
pub fn verify(key: &Key, proof: &Proof, inputs: &[Value]) -> Result<Verdict> {
    let curve = common_curve(key, proof)?;
    let (g1, g2) = (curve.g1(), curve.g2());
    let count = key.input_bases.len().checked_sub(1).context("the key's IC is empty")?;
    ensure!(key.input_count.is_none_or(|n| n == count), "the key's nPublic does not fit its IC");
    ensure!(inputs.len() == count, "got {} public inputs, but the key takes {count}", inputs.len());

    let (mut bases, mut scalars) = (Vec::new(), vec![curve.zr().scalar(1)]);
    for (index, input) in inputs.iter().enumerate() {
        scalars.push(scalar(&curve, input).with_context(|| format!("public input {}", index + 1))?);
    }
    for (index, base) in key.input_bases.iter().enumerate() {
        bases.push(point(&g1, base, &format!("IC[{index}]"))?);
    }
    // e(A, B) = e(α, β)·e(Σ inputᵢ·ICᵢ, γ)·e(C, δ)
    let ps = [
        -point(&g1, &proof.pi_a, "pi_a")?,
        point(&g1, &key.vk_alpha_1, "vk_alpha_1")?,
        g1.multi_exp_vartime(&bases, &scalars)?,
        point(&g1, &proof.pi_c, "pi_c")?,
    ];
    let qs = [
        point(&g2, &proof.pi_b, "pi_b")?,
        point(&g2, &key.vk_beta_2, "vk_beta_2")?,
        point(&g2, &key.vk_gamma_2, "vk_gamma_2")?,
        point(&g2, &key.vk_delta_2, "vk_delta_2")?,
    ];
    Ok(if curve.pairing_check(&ps, &qs)? {
        Verdict::Valid(format!("the proof holds on {curve}"))
    } else {
        Verdict::Invalid("the proof does not hold for this key and these public inputs".into())
    })
}

fn common_curve(key: &Key, proof: &Proof) -> Result<Curve> {
    for protocol in [&key.protocol, &proof.protocol].into_iter().flatten() {
        ensure!(trim(protocol).eq_ignore_ascii_case("groth16"), "{protocol:?} is not groth16");
    }
    let curve = pairkit::curve(&key.curve).context("the key's curve")?;
    if let Some(name) = &proof.curve {
        let other = pairkit::curve(name).context("the proof's curve")?;
        ensure!(other == curve, "the key is for {curve}, but the proof is for {other}");
    }
    Ok(curve)
}

/// Reducing an input instead would let one proof stand for many statements.
fn scalar(curve: &Curve, json: &Value) -> Result<Scalar> {
    let input = integer(json)?;
    ensure!(&input < curve.order(), "out of range: it must be below r");
    Ok(curve.zr().scalar(input))
}

fn point<K: PointKind>(group: &Group<K>, json: &Point, name: &str) -> Result<Element<K>> {
    let coefficients = |json: &Value| match json {
        Value::Array(list) => list.iter().map(integer).collect::<Result<Vec<_>>>(),
        number => Ok(vec![integer(number)?]),
    };
    let is = |list: &[BigUint], constant: u8| {
        list.first() == Some(&constant.into()) && list[1..].iter().all(|c| *c == BigUint::ZERO)
    };
    let read = || match json.each_ref().map(coefficients) {
        [Err(error), _, _] | [_, Err(error), _] | [_, _, Err(error)] => Err(error),
        [Ok(x), Ok(y), Ok(z)] if is(&z, 1) => Ok(group.from_coordinates(&x, &y)?),
        [Ok(x), Ok(y), Ok(z)] if is(&x, 0) && is(&y, 1) && is(&z, 0) => Ok(group.identity()),
        _ => bail!("expected [x, y, 1], or [0, 1, 0] for the identity"),
    };
    read().context(name.to_owned())
}

fn integer(json: &Value) -> Result<BigUint> {
    if let Some(small) = json.as_u64() {
        return Ok(small.into());
    }
    let text = trim(json.as_str().context("expected a whole number in quotes")?).to_lowercase();
    let (digits, radix) = text.strip_prefix("0x").map_or((&*text, 10), |digits| (digits, 16));
    ensure!(digits.len() <= MOST_DIGITS, "a number has more than {MOST_DIGITS} digits");
    let number = BigUint::parse_bytes(digits.as_bytes(), radix);
    number
        .with_context(|| format!("{text:?} is not a whole number from 0 up, in decimal or 0x hex"))
}
