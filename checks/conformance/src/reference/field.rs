//! F_p[w] modulo a polynomial.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

/// Coefficients, constant term first.
pub type Elem = Vec<BigUint>;

pub struct Field {
    pub p: BigUint,
    /// Monic and irreducible, constant term first.
    pub modulus: Vec<BigUint>,
}

impl Field {
    pub fn prime(p: BigUint) -> Self {
        Self { p, modulus: vec![0u8.into(), 1u8.into()] }
    }

    pub fn degree(&self) -> usize {
        self.modulus.len() - 1
    }

    fn size(&self) -> BigUint {
        self.p.pow(self.degree() as u32)
    }

    pub fn reduce(&self, mut polynomial: Vec<BigUint>) -> Elem {
        while polynomial.len() > self.degree() {
            let negated_top = &self.p - polynomial.pop().expect("it is not empty") % &self.p;
            let start = polynomial.len() - self.degree();
            for (coefficient, term) in polynomial[start..].iter_mut().zip(&self.modulus) {
                *coefficient += &negated_top * term;
            }
        }
        polynomial.resize(self.degree(), BigUint::ZERO);
        polynomial.into_iter().map(|coefficient| coefficient % &self.p).collect()
    }

    pub fn constant(&self, n: i64) -> Elem {
        self.reduce(vec![BigInt::from(n).mod_floor(&self.p.clone().into()).into_parts().1])
    }

    pub fn add(&self, a: &[BigUint], b: &[BigUint]) -> Elem {
        self.reduce(a.iter().zip(b).map(|(a, b)| a + b).collect())
    }

    pub fn neg(&self, a: &[BigUint]) -> Elem {
        self.reduce(a.iter().map(|a| &self.p - a).collect())
    }

    pub fn sub(&self, a: &[BigUint], b: &[BigUint]) -> Elem {
        self.add(a, &self.neg(b))
    }

    pub fn mul(&self, a: &[BigUint], b: &[BigUint]) -> Elem {
        let mut product = vec![BigUint::ZERO; a.len() + b.len() - 1];
        for (i, a) in a.iter().enumerate() {
            for (j, b) in b.iter().enumerate() {
                product[i + j] += a * b;
            }
        }
        self.reduce(product)
    }

    pub fn square(&self, a: &[BigUint]) -> Elem {
        self.mul(a, a)
    }

    pub fn times(&self, n: i64, a: &[BigUint]) -> Elem {
        self.mul(&self.constant(n), a)
    }

    pub fn pow(&self, a: &[BigUint], exponent: &BigUint) -> Elem {
        (0..exponent.bits()).rev().fold(self.constant(1), |power, bit| {
            let square = self.square(&power);
            if exponent.bit(bit) { self.mul(&square, a) } else { square }
        })
    }

    /// `a / b`, or 0 if `b` is 0. `b` lies in F_p, or in a field F_p(√n).
    pub fn div(&self, a: &[BigUint], b: &[BigUint]) -> Elem {
        let invert = |n: &BigUint| [n.modinv(&self.p).unwrap_or_default()];
        match b {
            [b] => self.mul(a, &invert(b)),
            [c0, c1] if self.modulus[1] == BigUint::ZERO => {
                let conjugate = [c0.clone(), &self.p - c1];
                self.mul(&self.mul(a, &conjugate), &invert(&self.mul(b, &conjugate)[0]))
            }
            _ => panic!("cannot divide by an element of this field"),
        }
    }

    pub fn is_square(&self, a: &[BigUint]) -> bool {
        self.pow(a, &(self.size() >> 1)) != self.constant(-1)
    }

    /// A root of a square, by Cipolla's method: `(t + √d)^((q + 1)/2)` with `d = t² − a` no square.
    pub fn sqrt(&self, a: &[BigUint]) -> Elem {
        if a == self.constant(0) {
            return a.to_vec();
        }
        let trials = (0u32..).map(|n| self.reduce(vec![n.into(), 1u8.into()]));
        let mut trials = trials.map(|t| (self.sub(&self.square(&t), a), t));
        let (d, t) = trials.find(|(d, _)| !self.is_square(d)).expect("half of them are not");
        let mul = |(a, b): &(Elem, Elem), (c, e): &(Elem, Elem)| {
            let first = self.add(&self.mul(a, c), &self.mul(&self.mul(b, e), &d));
            (first, self.add(&self.mul(a, e), &self.mul(b, c)))
        };
        let (base, exponent) = ((t, self.constant(1)), (self.size() + 1u8) / 2u8);
        let mut power = (self.constant(1), self.constant(0));
        for bit in (0..exponent.bits()).rev() {
            power = mul(&power, &power);
            if exponent.bit(bit) {
                power = mul(&power, &base);
            }
        }
        assert_eq!(self.square(&power.0), a, "not a square");
        power.0
    }
}
