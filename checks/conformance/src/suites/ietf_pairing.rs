//! The pairing of the generators, from the CFRG draft on pairing-friendly curves.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use pairkit::{Algorithm, Curve};
use serde_json::Value;

use super::element;
use crate::json::Json;
use crate::run::{Run, same, same_bytes};

pub fn run(run: &mut Run) -> Result<()> {
    let (draft, computed) = (run.json("pairing.json")?, run.json("computed_values.json")?);
    let specs = run.curve_specs()?;
    let mut entries = BTreeMap::new();
    for file in [&computed, &draft] {
        entries.extend(file.as_object().context("not an object")?);
    }
    for (key, entry) in entries {
        let name = key.to_lowercase().replace('_', "-");
        if pairkit::curves().contains(&name.as_str()) {
            run.case(key, || check(&pairkit::curve(&name)?, entry, &computed[key]));
        } else {
            ensure!(specs.iter().any(|spec| spec["name"] == name), "{key} is no known curve");
            run.leave_for_other_curve(1);
        }
    }
    Ok(())
}

fn check(curve: &Curve, entry: &Value, computed: &Value) -> Result<()> {
    same("p", curve.p(), &entry["p"].natural()?)?;
    same("r", curve.order(), &entry["r"].natural()?)?;
    same("seed", curve.seed(), Some(&entry["t"].integer()?))?;
    let (p, q) = (element(&curve.g1(), &entry["P"])?, element(&curve.g2(), &entry["Q"])?);
    same("generators", (&p, &q), (&curve.g1().generator(), &curve.g2().generator()))?;
    for (key, bytes) in [("P_compressed", p.to_bytes()), ("Q_compressed", q.to_bytes())] {
        if let Some(expected) = entry.get(key) {
            same_bytes(key, &bytes, &expected.bytes()?)?;
        }
    }

    let textbook = curve.pair_with(&p, &q, Algorithm::OptimalAte)?;
    let power =
        entry.get("e_is_textbook_pairing_to_the_power").map_or(Ok(1.into()), Json::integer)?;
    same("e", textbook.pow(&curve.zr().scalar(power))?.coordinates(), entry["e"].coefficients()?)?;
    if let Some(expected) = computed.get("e") {
        same("the textbook value", textbook.coordinates(), expected.coefficients()?)?;
    }

    let value = curve.pair(&p, &q)?;
    same("the generator of GT", &curve.gt().generator(), &value)?;
    for (key, power) in [("e_cubed", &Value::from(3)), ("e_to_the_m", &computed["m"])] {
        if let Some(expected) = computed.get(key) {
            same("pairing_power", curve.pairing_power(), &power.integer()?)?;
            same(key, value.coordinates(), expected.coefficients()?)?;
        }
    }
    same("pair", value, textbook.pow(&curve.zr().scalar(curve.pairing_power().clone()))?)
}
