//! blst's operations on random inputs.

use std::ptr::null;

use blst::*;

use crate::timing::{POOL, Timer, timer};
use crate::{DST, TERMS};

const SCALAR_BITS: usize = 255;

pub struct Blst {
    /// Little-endian.
    scalars: Vec<[u8; 32]>,
    ps: Vec<blst_p1>,
    qs: Vec<blst_p2>,
    affine_ps: Vec<blst_p1_affine>,
    affine_qs: Vec<blst_p2_affine>,
    values: Vec<blst_fp12>,
}

/// Calls a function of blst that writes its first argument, and gives what it wrote.
macro_rules! result {
    ($function:ident($($argument:expr),*)) => {{
        let mut output = Default::default();
        // SAFETY: the output has the function's own type, and every caller passes pointers to
        // live values with their true lengths.
        unsafe { $function(&raw mut output, $($argument),*) };
        output
    }};
}

impl Blst {
    pub fn new(random_scalar: impl Fn() -> [u8; 32]) -> Self {
        let g1 =
            |_| result!(blst_p1_mult(blst_p1_generator(), random_scalar().as_ptr(), SCALAR_BITS));
        let g2 =
            |_| result!(blst_p2_mult(blst_p2_generator(), random_scalar().as_ptr(), SCALAR_BITS));
        let (ps, qs): (Vec<_>, Vec<_>) =
            ((0..TERMS).map(g1).collect(), (0..POOL).map(g2).collect());
        let affine_ps: Vec<_> = ps.iter().map(|p| result!(blst_p1_to_affine(p))).collect();
        let affine_qs: Vec<_> = qs.iter().map(|q| result!(blst_p2_to_affine(q))).collect();
        let values = affine_qs.iter().zip(&affine_ps).map(|(q, p)| pair(p, q)).collect();
        let scalars = (0..TERMS).map(|_| random_scalar()).collect();
        Self { scalars, ps, qs, affine_ps, affine_qs, values }
    }

    pub fn pairing(&self) -> Timer<'_> {
        timer(|i| pair(&self.affine_ps[i], &self.affine_qs[i]))
    }

    pub fn product(&self) -> Timer<'_> {
        // A null second pointer tells blst that the first is a whole array.
        let (ps, qs) = ([self.affine_ps.as_ptr(), null()], [self.affine_qs.as_ptr(), null()]);
        timer(move |_| {
            blst_fp12::final_exp(&result!(blst_miller_loop_n(qs.as_ptr(), ps.as_ptr(), POOL)))
        })
    }

    pub fn g1_multiple(&self) -> Timer<'_> {
        timer(|i| result!(blst_p1_mult(&self.ps[i], self.scalars[i].as_ptr(), SCALAR_BITS)))
    }

    pub fn g2_multiple(&self) -> Timer<'_> {
        timer(|i| result!(blst_p2_mult(&self.qs[i], self.scalars[i].as_ptr(), SCALAR_BITS)))
    }

    pub fn hash_to_g1(&self) -> Timer<'_> {
        timer(|i| {
            result!(blst_hash_to_g1(
                self.scalars[i].as_ptr(),
                32,
                DST.as_ptr(),
                DST.len(),
                null(),
                0
            ))
        })
    }

    pub fn hash_to_g2(&self) -> Timer<'_> {
        timer(|i| {
            result!(blst_hash_to_g2(
                self.scalars[i].as_ptr(),
                32,
                DST.as_ptr(),
                DST.len(),
                null(),
                0
            ))
        })
    }

    pub fn in_g1(&self) -> Timer<'_> {
        // SAFETY: the point is live.
        timer(|i| unsafe { blst_p1_affine_in_g1(&self.affine_ps[i]) })
    }

    pub fn in_g2(&self) -> Timer<'_> {
        // SAFETY: the point is live.
        timer(|i| unsafe { blst_p2_affine_in_g2(&self.affine_qs[i]) })
    }

    pub fn in_gt(&self) -> Timer<'_> {
        timer(|i| self.values[i].in_group())
    }

    pub fn sum(&self) -> Timer<'_> {
        timer(|_| self.affine_ps.mult(self.scalars.as_flattened(), SCALAR_BITS))
    }
}

fn pair(p: &blst_p1_affine, q: &blst_p2_affine) -> blst_fp12 {
    blst_fp12::miller_loop(q, p).final_exp()
}
