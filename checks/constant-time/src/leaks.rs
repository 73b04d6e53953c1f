//! Leaks that the check must catch, or its silence elsewhere would mean nothing.

use std::hint::black_box;

use pairkit::{Curve, Result};

use crate::probe::Probe;
use crate::{secrets, valgrind};

#[inline(never)]
fn branch_on(byte: u8) {
    if byte & 1 == 1 {
        black_box(());
    }
}

#[inline(never)]
fn index_by(byte: u8) -> u8 {
    black_box(&[0; 256])[usize::from(byte)]
}

pub fn check(probe: &mut Probe, curve: &Curve) -> Result<()> {
    let (g1, g2, k) = (curve.g1().generator(), curve.g2().generator(), secrets::scalar(curve, 0));
    // This byte has come through a power and a pairing, so the taint survives the kernels.
    let mut bytes = curve.pair(&(&g1 * &k), &g2)?.to_bytes();
    probe.leaky("a secret branch", || branch_on(bytes[9]));
    probe.leaky("a secret index", || index_by(bytes[9]));
    probe.leaky("G1 mul_vartime", || g1.mul_vartime(&k));
    probe.leaky("G2 mul_vartime", || g2.mul_vartime(&k));
    probe.leaky("GT pow_vartime", || curve.gt().generator().pow_vartime(&k));
    probe.leaky("multi_exp_vartime", || curve.g1().multi_exp_vartime(&[&g1], &[&k]));

    valgrind::reveal(&mut bytes);
    let (g1, k) = (curve.g1(), curve.zr().from_bytes_reduced(&bytes));
    let tainted = valgrind::tainted_bytes(&(g1.generator() * k).to_bytes());
    assert_eq!(tainted, 0, "a result of public values is tainted, so taint proves nothing");
    Ok(())
}
