//! Towers of fields, and their constants.

use std::array::from_fn;

use num_bigint::BigInt;
use num_traits::{One, Signed};
use pairkit_core::field::{ByNorm, Condition, Cubic, Field, Multiplier, PrimeField, Quadratic};
use pairkit_core::field::{Counting, Fp, Lanes, SquareRoots, TonelliShanks, Triple};
use pairkit_core::target::Sextic;

use crate::lattice::to_limbs;
use crate::{Extension, InvalidCurve, Number, present, require};

/// Beyond this, a product is cheaper than the additions.
const LARGEST_SMALL: i32 = 32;

/// A field that can carry a twist.
pub trait Tower: SquareRoots {
    /// The field that `steps` build on `prime`, whose size is `p`.
    fn extend(prime: Self::Prime, p: &BigInt, steps: &[Extension]) -> Result<Self, InvalidCurve>;

    /// The constants for square roots, around the given non-square.
    fn roots(&self, p: &BigInt, nonsquare: &Self::Elem) -> Self::Roots;
}

const WRONG_SHAPE: &str = "the tower does not have the shape of this family";
const REDUCIBLE: &str = "a step of the tower is reducible";

macro_rules! prime_towers {
    ($([$($parameters:tt)*] $field:ty;)*) => {$(
        impl<$($parameters)*> Tower for $field {
            fn extend(prime: Self, _: &BigInt, steps: &[Extension]) -> Result<Self, InvalidCurve> {
                require(steps.is_empty(), WRONG_SHAPE).map(|()| prime)
            }

            fn roots(&self, p: &BigInt, nonsquare: &Self::Elem) -> Self::Roots {
                tonelli_shanks(self, p, nonsquare)
            }
        }
    )*};
}
prime_towers! {
    [const N: usize] Fp<N>;
    [F: PrimeField] Counting<'_, F>;
    [F: PrimeField, const L: usize] Lanes<F, L>;
}

fn tonelli_shanks<F: PrimeField>(f: &F, p: &BigInt, nonsquare: &F::Elem) -> TonelliShanks<F> {
    let two_adicity = (p - 1u8).trailing_zeros().unwrap_or_default() as usize;
    let exponent = p >> (two_adicity + 1);
    let nonsquare_power = power(f, nonsquare, &exponent);
    let root_of_unity = f.mul(nonsquare, &f.square(&nonsquare_power));
    TonelliShanks { two_adicity, exponent: to_limbs(&exponent), nonsquare_power, root_of_unity }
}

impl<F: Tower> Tower for Quadratic<F> {
    fn extend(prime: F::Prime, p: &BigInt, steps: &[Extension]) -> Result<Self, InvalidCurve> {
        let (top, below) =
            present(steps.split_last().filter(|(top, _)| top.degree == 2), WRONG_SHAPE)?;
        let base = F::extend(prime, p, below)?;
        let beta = element(&base, &top.nonresidue)?;
        require(is_nonresidue(&base, p, &beta, 2), REDUCIBLE)?;
        let frobenius = multiplier(&base, &power(&base, &beta, &(p / 2)));
        Ok(Self { nonresidue: multiplier(&base, &beta), frobenius, base })
    }

    fn roots(&self, p: &BigInt, nonsquare: &Self::Elem) -> ByNorm<F> {
        let (f, beta) = (&self.base, self.nonresidue.value(&self.base));
        let base = f.roots(p, &beta);
        let norm_correction = f.sqrt(&base, &f.mul(&beta, &f.invert(&self.norm(nonsquare)))).0;
        ByNorm { base, nonsquare: *nonsquare, norm_correction, half: f.invert(&integer(f, 2)) }
    }
}

/// The whole tower, and `w^(p^j − 1)` for each j up to `D`.
pub(super) fn sextic<F: Tower, const D: usize>(
    prime: F::Prime,
    p: &BigInt,
    steps: &[Extension],
) -> Result<(Sextic<F, D>, Vec<F::Elem>), InvalidCurve> {
    let (top, below) = present(steps.split_last().filter(|(top, _)| top.degree == 6), WRONG_SHAPE)?;
    let f = F::extend(prime, p, below)?;
    let xi = element(&f, &top.nonresidue)?;
    require((p % 6u8).is_one() && [2, 3].iter().all(|&n| is_nonresidue(&f, p, &xi, n)), REDUCIBLE)?;

    let first = power(&f, &xi, &(p / 6));
    let next = |gamma: &F::Elem| Some(f.mul(&f.frobenius(gamma, 1), &first));
    let gammas: Vec<_> = std::iter::successors(Some(f.one()), next).take(D + 1).collect();
    let frobenius: [[_; 5]; D] =
        from_fn(|j| from_fn(|i| multiplier(&f, &power(&f, &gammas[j + 1], &(i + 1).into()))));
    let cubic = Cubic {
        nonresidue: multiplier(&f, &xi),
        frobenius: [1, 3].map(|i| frobenius[0][i].clone()),
        base: f.clone(),
    };
    let field = Quadratic {
        nonresidue: Multiplier::Small { constant: 0, generator: 1 },
        frobenius: Multiplier::General(Triple(first, f.zero(), f.zero())),
        base: cubic,
    };
    Ok((Sextic { field, frobenius }, gammas))
}

/// Whether `a` is not an n-th power, for a prime n that divides the order of the units.
pub(super) fn is_nonresidue<F: Field>(f: &F, p: &BigInt, a: &F::Elem, n: u8) -> bool {
    let character = power(f, a, &(p.pow(F::DEGREE as u32) / n));
    !(f.is_zero(a) | f.equal(&character, &f.one())).any_vartime()
}

pub(super) fn power<F: Field>(f: &F, a: &F::Elem, exponent: &BigInt) -> F::Elem {
    f.pow_vartime(a, &exponent.to_u64_digits().1)
}

pub(super) fn integer<F: Field>(f: &F, n: i32) -> F::Elem {
    f.mul_by_prime(&f.one(), &residue(f.prime(), &n.into()))
}

pub(super) fn element<F: Field>(f: &F, coordinates: &[Number]) -> Result<F::Elem, InvalidCurve> {
    require(coordinates.len() <= F::DEGREE, "a field element has too many coordinates")?;
    let prime = f.prime();
    Ok(f.from_coefficients(&|index| {
        coordinates.get(index).map_or(prime.zero(), |n| residue(prime, &n.0))
    }))
}

fn residue<P: PrimeField>(prime: &P, n: &BigInt) -> P::Elem {
    prime.neg_if(&prime.reduce_be_bytes(&n.to_bytes_be().1), Condition::constant(n.is_negative()))
}

/// The form of `a` that is cheapest to multiply by.
pub(super) fn multiplier<F: Field>(f: &F, a: &F::Elem) -> Multiplier<F> {
    let prime = f.prime();
    let small = |index: usize| {
        let coefficient = f.coefficient(a, index);
        let mut candidate = integer(prime, -LARGEST_SMALL - 1);
        (-LARGEST_SMALL..=LARGEST_SMALL).find(|_| {
            candidate = prime.add(&candidate, &prime.one());
            prime.equal(&candidate, &coefficient).all_vartime()
        })
    };
    let top = f.times_generator(&f.one());
    let top_index = (1..F::DEGREE).find(|&i| !prime.is_zero(&f.coefficient(&top, i)).all_vartime());
    let pair = small(0).zip(top_index.map_or(Some(0), small));
    let cheap = pair.map(|(constant, generator)| Multiplier::Small { constant, generator });
    let mut forms = cheap.into_iter().chain([Multiplier::Prime(f.coefficient(a, 0))]);
    forms.find(|form| f.equal(&form.value(f), a).all_vartime()).unwrap_or(Multiplier::General(*a))
}

#[cfg(test)]
mod tests {
    use pairkit_core::group::{Exponent, Group, Term};
    use pairkit_core::target::Target;
    use pairkit_core::{Bounded, Modulus};

    use super::*;

    /// Karabina's decompression divides by a coefficient that is rarely 0, except in a tiny field.
    /// This walks the whole cyclotomic subgroup over F_7, of order 7⁴ − 7² + 1.
    #[test]
    fn compressed_forms_survive_their_degenerate_cases() {
        let step = |degree, coordinates: &[i32]| Extension {
            degree,
            nonresidue: coordinates.iter().map(|&n| Number(n.into())).collect(),
        };
        let (prime, steps) = (Fp(Modulus::portable([7])), [step(2, &[-1]), step(6, &[2, 1])]);
        let (target, _) = sextic::<Quadratic<Fp<1>>, 4>(prime, &7.into(), &steps).unwrap();
        let f = target.field();
        let generator = target.to_cyclotomic(&f.add(&f.times_generator(&f.one()), &integer(f, 1)));
        let terms =
            [(5, 3), (3, 1), (1, -1), (0, 1)].map(|(position, digit)| Term { position, digit });
        let exponent =
            Exponent { terms: Bounded::new(&terms, Term::default()).unwrap(), compressed_terms: 3 };

        let (mut a, mut degenerate) = (f.one(), 0);
        for _ in 0..2353 {
            let expected = f.pow_vartime(&a, &[3 * 32 + 8 - 2 + 1]);
            assert!(f.equal(&target.times_constant(&a, &exponent), &expected).all_vartime());
            let (decompressed, is_valid) = target.decompress(&target.compress(&a));
            assert!((f.equal(&decompressed, &a) & is_valid).all_vartime());
            degenerate += usize::from(target.twist_field().is_zero(&a.1.0).all_vartime());
            a = f.mul(&a, &generator);
        }
        assert!(degenerate > 1, "only the identity was degenerate");
    }
}
