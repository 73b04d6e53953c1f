//! `pairkit curves`.

use std::fmt::LowerHex;
use std::io::Write;

use clap::Args;
use pairkit::kind::Kind;
use pairkit::{Curve, Format, Group};

use crate::curve_option;
use crate::outcome::{Result, Status};
use crate::table::{Cell, FormatOption, Row, Table, field};

const EXAMPLES: &str = "\
Examples:
  pairkit curves
  pairkit curves bn254
  pairkit curves --format latex > curves.tex";

/// List the curves, or describe one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The name or an alias of the curve to describe
    name: Option<String>,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<Status> {
    let table = match &options.name {
        Some(name) => description(&curve_option::one(name)?)?,
        None => list()?,
    };
    table.print(&options.format, out)?;
    Ok(Status::Done)
}

fn list() -> Result<Table> {
    let rows = curve_option::all()?.iter().map(summary).collect::<Result<Vec<_>>>()?;
    Ok(Table::new(rows)
        .with_hint("Sizes are of the compressed forms. Security is a published estimate.")
        .with_hint("`pairkit curves NAME` gives its source, and the rest of a curve's facts."))
}

fn summary(curve: &Curve) -> Result<Row> {
    Ok(vec![
        field("name", curve.name()),
        field("p_bits", curve.p().bits()),
        field("r_bits", curve.order().bits()),
        field("k", curve.k()),
        field("security_bits", curve.security_bits().map(u64::from)),
        size(&curve.g1(), Format::Compressed)?,
        size(&curve.g2(), Format::Compressed)?,
        size(&curve.gt(), Format::Compressed)?,
        field("zr_bytes", curve.zr().byte_length()),
    ])
}

fn description(curve: &Curve) -> Result<Table> {
    let algorithms: Vec<_> = curve.algorithms().iter().map(|algorithm| algorithm.name()).collect();
    let mut row = summary(curve)?;
    row.extend(other_sizes(&curve.g1())?);
    row.extend(other_sizes(&curve.g2())?);
    row.extend(other_sizes(&curve.gt())?);
    row.extend([
        field("aliases", curve.aliases().join(", ")),
        field("origin", curve.origin()),
        field("security_source", curve.security_source()),
        field("family", curve.family()),
        field("seed", curve.seed().map(in_hex)),
        field("p", in_hex(curve.p())),
        field("r", in_hex(curve.order())),
        field("pairing_power", Cell::BigInteger(curve.pairing_power().to_string())),
        field("algorithms", algorithms.join(", ")),
        field("backend", curve.backend()),
        generator(&curve.g1()),
        generator(&curve.g2()),
    ]);
    let hint =
        format!("To pair the generators, give both on one line to `pairkit pair --curve {curve}`.");
    Ok(Table::record(row).with_hint(hint))
}

fn size<K: Kind>(group: &Group<K>, format: Format) -> Result<(String, Cell)> {
    let column = match format {
        Format::Compressed => format!("{}_bytes", K::NAME),
        _ => format!("{}_{format}_bytes", K::NAME),
    };
    Ok(field(column.to_lowercase().replace('-', "_"), group.byte_length(format)?))
}

fn other_sizes<K: Kind>(group: &Group<K>) -> Result<Row> {
    let formats = group.formats().into_iter().filter(|&format| format != Format::Compressed);
    formats.map(|format| size(group, format)).collect()
}

fn generator<K: Kind>(group: &Group<K>) -> (String, Cell) {
    let hex = base16ct::lower::encode_string(&group.generator().to_bytes());
    field(format!("{}_generator", K::NAME.to_lowercase()), hex)
}

fn in_hex(number: &impl LowerHex) -> Cell {
    Cell::BigInteger(format!("{number:#x}"))
}
