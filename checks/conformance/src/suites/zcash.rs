//! Zcash's encodings of the first multiples of each generator.

use anyhow::Result;
use pairkit::kind::PointKind;
use pairkit::{Format, Group};

use crate::run::{Run, same, same_bytes};

pub fn run(run: &mut Run) -> Result<()> {
    let curve = pairkit::curve("bls12-381")?;
    for format in [Format::Compressed, Format::Uncompressed] {
        multiples(run, &curve.g1(), format)?;
        multiples(run, &curve.g2(), format)?;
    }
    Ok(())
}

fn multiples<K: PointKind>(run: &mut Run, group: &Group<K>, format: Format) -> Result<()> {
    let file = format!("{}_{format}_valid_test_vectors.dat", K::NAME.to_lowercase());
    let mut point = group.identity();
    for (index, record) in run.bytes(&file)?.chunks(group.byte_length(format)?).enumerate() {
        run.case(&format!("{file}, record {index}"), || {
            same_bytes("encoding", &point.to_bytes_as(format)?, record)?;
            same("decoding", &group.from_bytes_as(record, format)?, &point)?;
            same("decoding without a format", &group.from_bytes(record)?, &point)?;
            same("multiple", &(group.generator() * group.curve().zr().scalar(index)), &point)
        });
        point += group.generator();
    }
    Ok(())
}
