//! mcl's operations on random inputs. Its powers are variable time.

use mcl_rust::{CurveType, Fr, G1, G2, GT};

use crate::timing::{POOL, Timer, timer};

// SAFETY: this is the declaration in mcl's `bn.h`, which the crate links but does not wrap.
unsafe extern "C" {
    fn mclBnGT_powVec(product: *mut GT, bases: *const GT, exponents: *const Fr, count: usize);
}

pub struct Mcl {
    scalars: Vec<Fr>,
    ps: Vec<G1>,
    qs: Vec<G2>,
    values: Vec<GT>,
}

/// Gives what `write` leaves in `output`.
fn written<T, R>(mut output: T, write: impl FnOnce(&mut T) -> R) -> T {
    write(&mut output);
    output
}

impl Mcl {
    pub fn new(random_scalar: impl Fn() -> [u8; 32]) -> Self {
        assert!(mcl_rust::init(CurveType::BLS12_381));
        let seeds = || (0..POOL).map(|_| random_scalar());
        let scalars =
            seeds().map(|s| written(Fr::zero(), |k| k.set_little_endian_mod(&s))).collect();
        let ps: Vec<_> = seeds().map(|s| written(G1::zero(), |p| p.set_hash_of(&s))).collect();
        let qs: Vec<_> = seeds().map(|s| written(G2::zero(), |q| q.set_hash_of(&s))).collect();
        let values = ps.iter().zip(&qs).map(|(p, q)| pair(p, q)).collect();
        Self { scalars, ps, qs, values }
    }

    pub fn pairing(&self) -> Timer<'_> {
        timer(|i| pair(&self.ps[i], &self.qs[i]))
    }

    pub fn g1_multiple(&self) -> Timer<'_> {
        timer(|i| written(G1::zero(), |out| G1::mul(out, &self.ps[i], &self.scalars[i])))
    }

    pub fn g2_multiple(&self) -> Timer<'_> {
        timer(|i| written(G2::zero(), |out| G2::mul(out, &self.qs[i], &self.scalars[i])))
    }

    pub fn gt_power(&self) -> Timer<'_> {
        timer(|i| written(GT::zero(), |out| GT::pow(out, &self.values[i], &self.scalars[i])))
    }

    pub fn gt_product(&self) -> Timer<'_> {
        let (bases, exponents) = (self.values.as_ptr(), self.scalars.as_ptr());
        // SAFETY: both lists hold `POOL` values.
        let write = move |out: &mut GT| unsafe { mclBnGT_powVec(out, bases, exponents, POOL) };
        timer(move |_| written(GT::zero(), write))
    }
}

fn pair(p: &G1, q: &G2) -> GT {
    written(GT::zero(), |out| mcl_rust::pairing(out, p, q))
}
