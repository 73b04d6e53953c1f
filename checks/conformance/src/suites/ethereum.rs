//! Ethereum's precompiles: EIP-2537 on BLS12-381, and EIP-196 and EIP-197 on BN254.

use anyhow::{Result, bail, ensure};
use num_bigint::BigUint;
use pairkit::kind::{InG1, InG2, PointKind};
use pairkit::{Curve, Element, Error, Format, Invalid};
use serde_json::Value;

use crate::json::Json;
use crate::run::{Run, same, same_bytes};

const WORD: usize = 32;
/// How a precompile refuses an input that it cannot cut into arguments.
const BAD_FRAMING: &str = "invalid input length";

struct Precompiles {
    curve: Curve,
    format: Format,
}

type Precompile = fn(&Precompiles, &[u8]) -> Result<Vec<u8>>;

pub fn eip2537(run: &mut Run) -> Result<()> {
    let host = Precompiles { curve: pairkit::curve("bls12-381")?, format: Format::Eip2537 };
    let precompiles: [(&str, Option<&str>, Precompile); 9] = [
        ("add_G1", Some("G1Add"), Precompiles::add::<InG1>),
        ("add_G2", Some("G2Add"), Precompiles::add::<InG2>),
        ("mul_G1", None, Precompiles::mul::<InG1>),
        ("mul_G2", None, Precompiles::mul::<InG2>),
        ("msm_G1", Some("G1MultiExp"), Precompiles::msm::<InG1>),
        ("msm_G2", Some("G2MultiExp"), Precompiles::msm::<InG2>),
        ("map_fp_to_G1", Some("MapG1"), Precompiles::map::<InG1>),
        ("map_fp2_to_G2", Some("MapG2"), Precompiles::map::<InG2>),
        ("pairing_check", Some("Pairing"), |host, input| {
            ensure!(!input.is_empty(), BAD_FRAMING);
            host.pairing_check(input)
        }),
    ];
    for (name, geth_name, precompile) in precompiles {
        // Only geth has valid cases of an MSM in G2.
        let valid = (name != "msm_G2").then(|| format!("{name}_bls.json"));
        for file in valid.into_iter().chain(geth_name.map(|name| format!("geth/bls{name}.json"))) {
            run.file(&file, |case| host.succeeds(precompile, case))?;
        }
        run.file(&format!("fail-{name}_bls.json"), |case| host.fails(precompile, case))?;
    }
    host.check_lengths::<InG1>(run)?;
    host.check_lengths::<InG2>(run)
}

pub fn eip197(run: &mut Run) -> Result<()> {
    fn padded(input: &[u8], words: usize) -> Vec<u8> {
        input.iter().copied().chain(std::iter::repeat(0)).take(words * WORD).collect()
    }
    let host = Precompiles { curve: pairkit::curve("bn254")?, format: Format::Eip197 };
    let precompiles: [(&str, Precompile); 3] = [
        ("bn256Add.json", |host, input| host.add::<InG1>(&padded(input, 4))),
        ("bn256ScalarMul.json", |host, input| host.mul::<InG1>(&padded(input, 3))),
        ("bn256Pairing.json", Precompiles::pairing_check),
    ];
    for (file, precompile) in precompiles {
        run.file(file, |case| host.succeeds(precompile, case))?;
    }
    host.check_lengths::<InG1>(run)?;
    host.check_lengths::<InG2>(run)
}

fn reason(error: &anyhow::Error) -> Option<Invalid> {
    match error.downcast_ref() {
        Some(Error::Decode(error)) => Some(error.reason()),
        _ => None,
    }
}

impl Precompiles {
    fn succeeds(&self, precompile: Precompile, case: &Value) -> Result<()> {
        same_bytes(
            "output",
            &precompile(self, &case["Input"].bytes()?)?,
            &case["Expected"].bytes()?,
        )
    }

    fn fails(&self, precompile: Precompile, case: &Value) -> Result<()> {
        let expected = case["ExpectedError"].text()?;
        let Err(error) = precompile(self, &case["Input"].bytes()?) else {
            bail!("accepted, but expected {expected:?}");
        };
        let (expected_reason, words) = match expected {
            BAD_FRAMING => (None, BAD_FRAMING),
            // To pairkit, padding that is not zero makes a number above p.
            "invalid fp.Element encoding" | "invalid field element top bytes" => {
                (Some(Invalid::Range), "out of range")
            }
            "invalid point: not on curve" => (Some(Invalid::NotOnCurve), "not on the curve"),
            "g1 point is not in the correct subgroup" => (Some(Invalid::NotInSubgroup), "G1 point"),
            "g2 point is not in the correct subgroup" => (Some(Invalid::NotInSubgroup), "G2 point"),
            _ => bail!("unknown reason {expected:?}"),
        };
        let agrees = reason(&error) == expected_reason && error.to_string().contains(words);
        ensure!(agrees, "refused with \"{error}\", but expected {expected:?}");
        Ok(())
    }

    /// The vectors' wrong lengths stop at the framing here, so the decoder gets its own.
    fn check_lengths<K: PointKind>(&self, run: &mut Run) -> Result<()> {
        for length in [0, self.size::<K>()? - 1, self.size::<K>()? + 1] {
            run.further_check(&format!("{length} bytes as {}", K::NAME), || {
                let refusal = self.decode::<K>(&vec![0; length]).err();
                same("reason", refusal.as_ref().and_then(reason), Some(Invalid::Length))
            });
        }
        Ok(())
    }

    fn size<K: PointKind>(&self) -> Result<usize> {
        Ok(self.curve.group::<K>().byte_length(self.format)?)
    }

    fn decode<K: PointKind>(&self, bytes: &[u8]) -> Result<Element<K>> {
        Ok(self.curve.group().from_bytes_as(bytes, self.format)?)
    }

    fn add<K: PointKind>(&self, input: &[u8]) -> Result<Vec<u8>> {
        ensure!(input.len() == 2 * self.size::<K>()?, BAD_FRAMING);
        let decode =
            |bytes| self.curve.group::<K>().curve_point_from_bytes(bytes, Some(self.format));
        let (left, right) = input.split_at(input.len() / 2);
        Ok((decode(left)? + decode(right)?).to_bytes_as(self.format)?)
    }

    fn mul<K: PointKind>(&self, input: &[u8]) -> Result<Vec<u8>> {
        ensure!(input.len() == self.size::<K>()? + WORD, BAD_FRAMING);
        self.msm::<K>(input)
    }

    /// Takes every route that pairkit has to the sum.
    fn msm<K: PointKind>(&self, input: &[u8]) -> Result<Vec<u8>> {
        let (group, size) = (self.curve.group::<K>(), self.size::<K>()?);
        ensure!(!input.is_empty() && input.len().is_multiple_of(size + WORD), BAD_FRAMING);
        let (mut points, mut scalars) = (Vec::new(), Vec::new());
        for term in input.chunks(size + WORD) {
            points.push(self.decode::<K>(&term[..size])?);
            scalars.push(self.curve.zr().from_bytes_reduced(&term[size..]));
        }
        let sum = group.multi_exp(&points, &scalars)?;
        for points in [points.iter().map(Element::precompute).collect(), points] {
            same("multi_exp", &group.multi_exp(&points, &scalars)?, &sum)?;
            same("multi_exp_vartime", &group.multi_exp_vartime(&points, &scalars)?, &sum)?;
            for multiply in [Element::<K>::try_mul, Element::<K>::mul_vartime] {
                let mut terms = points.iter().zip(&scalars).map(|(point, k)| multiply(point, k));
                let total =
                    terms.try_fold(group.identity(), |total, term| total.try_add(&term?))?;
                same("sum of multiples", &total, &sum)?;
            }
        }
        Ok(sum.to_bytes_as(self.format)?)
    }

    fn map<K: PointKind>(&self, input: &[u8]) -> Result<Vec<u8>> {
        ensure!(input.len() == self.size::<K>()? / 2, BAD_FRAMING);
        let coefficients: Vec<_> = input.chunks(2 * WORD).map(BigUint::from_bytes_be).collect();
        let point = self.curve.group::<K>().map_to_curve(&coefficients)?;
        Ok(point.clear_cofactor().to_bytes_as(self.format)?)
    }

    fn pairing_check(&self, input: &[u8]) -> Result<Vec<u8>> {
        let (g1_size, g2_size) = (self.size::<InG1>()?, self.size::<InG2>()?);
        ensure!(input.len().is_multiple_of(g1_size + g2_size), BAD_FRAMING);
        let (mut ps, mut qs) = (Vec::new(), Vec::new());
        for pair in input.chunks(g1_size + g2_size) {
            ps.push(self.decode::<InG1>(&pair[..g1_size])?);
            qs.push(self.decode::<InG2>(&pair[g1_size..])?);
        }
        let product = self.curve.pair_product(&ps, &qs)?;
        let stored: Vec<_> = qs.iter().map(Element::precompute).collect();
        same("stored lines", &self.curve.pair_product(&ps, &stored)?, &product)?;
        let values = self.curve.pair_many(&ps, &qs)?;
        same("pair_many", values.iter().fold(self.curve.gt().identity(), |a, b| a * b), product)?;

        let mut output = vec![0; WORD];
        output[WORD - 1] = self.curve.pairing_check(&ps, &qs)?.into();
        Ok(output)
    }
}
