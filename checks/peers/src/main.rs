//! Times pairkit beside other libraries. Run it as `cargo xtask peers [ROW]…`, which builds them.
//!
//! A time alone means little on a shared machine. So ours and each peer take turns in short rounds
//! on one pinned core, and each line gives the median of the rounds' ratios.

mod blst_peer;
mod mcl_peer;
mod rows;
mod timing;

use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use rows::{B, Libraries, OTHER_CURVES, Ours, Row};
use timing::{POOL, Remote, median_and_spread};

const DST: &[u8] = b"PAIRKIT-PEERS";
const TERMS: usize = 1 << 14;
const LEAST_ROUNDS: usize = 11;
const TIME_FOR_EACH_PEER: Duration = Duration::from_secs(1);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [gnark, python, filters @ ..] = &arguments[..] else {
        return Err("usage: peers GNARK_PROGRAM PYTHON [ROW]...".into());
    };
    let core = core_affinity::get_core_ids().and_then(|cores| cores.into_iter().next());
    if !core.is_some_and(core_affinity::set_for_current) {
        eprintln!("warning: could not pin to one core, so expect more spread");
    }

    let curve = pairkit::curve("bls12-381")?;
    let random_scalar = || {
        let big_endian = curve.zr().random().to_bytes();
        std::array::from_fn(|index| big_endian[31 - index])
    };
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/from_python.py");
    let libraries = Libraries {
        gnark: Remote::start(Command::new(gnark).env("GOMAXPROCS", "1"))?,
        python: Remote::start(Command::new(python).arg(script))?,
        bls12_381: Ours::new("bls12-381", TERMS)?,
        others: OTHER_CURVES
            .iter()
            .map(|curve| Ours::new(curve.0, POOL))
            .collect::<Result<_, _>>()?,
        blst: blst_peer::Blst::new(random_scalar),
        mcl: mcl_peer::Mcl::new(random_scalar),
    };
    let mut rows = libraries.rows();
    rows.retain(|row| filters.is_empty() || filters.iter().any(|filter| row.name.contains(filter)));
    if rows.is_empty() {
        return Err(format!("no row's name contains any of {filters:?}").into());
    }

    println!(
        "Backend {}. BLS12-381 unless named. B is one blst BLS12-381 pairing.",
        curve.backend()
    );
    println!("Spread is the interquartile range of the ratio. * marks a row's fastest peer.\n");
    print_line([
        "operation",
        "ours µs",
        "peer",
        "peer µs",
        "ratio",
        "spread",
        "first target",
        "final target",
    ]);
    rows.into_iter().for_each(measure);
    Ok(())
}

fn measure(Row { mut name, items, mut ours, mut peers }: Row) {
    let (start, budget) = (Instant::now(), TIME_FOR_EACH_PEER * peers.len() as u32);
    let mut rounds: Vec<(f64, Vec<f64>)> = Vec::new();
    while rounds.len() < LEAST_ROUNDS || start.elapsed() < budget {
        let time_peers = peers
            .iter_mut()
            .map(|peer| (peer.timer)() / if peer.name == B { 1.0 } else { items as f64 });
        rounds.push((ours() / items as f64, time_peers.collect()));
    }
    let peer_time = |index: usize| median_and_spread(rounds.iter().map(|round| round.1[index])).0;
    let libraries = (0..peers.len()).filter(|&index| peers[index].name != B);
    let fastest = libraries.min_by(|&a, &b| peer_time(a).total_cmp(&peer_time(b)));
    let mut our_time = format!("{:.1}", median_and_spread(rounds.iter().map(|round| round.0)).0);
    for (index, peer) in peers.iter().enumerate() {
        let (ratio, spread) =
            median_and_spread(rounds.iter().map(|round| round.0 / round.1[index]));
        let verdict = |target: f64| {
            format!("{target:.2} {:6}", if ratio <= target { "met" } else { "missed" })
        };
        let [first, last] = peer.targets.map(|target| target.map(verdict).unwrap_or_default());
        print_line([
            &std::mem::take(&mut name),
            &std::mem::take(&mut our_time),
            &format!("{}{}", peer.name, if fastest == Some(index) { " *" } else { "" }),
            &format!("{:.1}", peer_time(index)),
            &format!("{ratio:.3}"),
            &format!("{:.1}%", 100.0 * spread),
            &first,
            &last,
        ]);
    }
}

fn print_line([operation, ours, peer, theirs, ratio, spread, first, last]: [&str; 8]) {
    let line = format!(
        "{operation:28} {ours:>9}  {peer:10} {theirs:>9} {ratio:>6} {spread:>6}  {first:12}  {last}"
    );
    println!("{}", line.trim_end());
}
