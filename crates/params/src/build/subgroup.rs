//! The three subgroups, with a proof for each fast membership test that is used.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;
use pairkit_core::group::{Group, Subgroup};

use crate::lattice::{lattice, to_limbs};
use crate::recipe::{Recipe, compile, evaluate, expand};
use crate::recoding::{Costs, recode};
use crate::{InvalidCurve, Numbers, present, require};

/// What is known of a whole group and its endomorphism.
pub(super) struct Structure {
    order: BigInt,
    /// What the endomorphism multiplies the subgroup by.
    pub eigenvalue: BigInt,
    /// On a curve the endomorphism is a root of `X² − trace·X + norm`. On the cyclotomic subgroup
    /// it is multiplication by the eigenvalue.
    trace_and_norm: Option<(BigInt, BigInt)>,
}

impl Structure {
    pub fn curve(Numbers { p, trace, g1_eigenvalue, .. }: &Numbers) -> Self {
        let cube_root_of_unity = Some(((-1).into(), 1.into()));
        Self {
            order: p + 1 - trace,
            eigenvalue: g1_eigenvalue.clone(),
            trace_and_norm: cube_root_of_unity,
        }
    }

    /// The sextic twist over the field of `degree` whose order r divides.
    pub fn twist(
        Numbers { p, r, trace, .. }: &Numbers,
        degree: usize,
    ) -> Result<Self, InvalidCurve> {
        let q = p.pow(degree as u32);
        let lucas = |(before, t): (BigInt, BigInt), _| (t.clone(), trace * t - p * before);
        let (_, t) = (1..degree).fold((2.into(), trace.clone()), lucas);
        let f = BigInt::sqrt(&((4 * &q - &t * &t) / 3));
        let mut orders =
            [3, -3].into_iter().map(|sign| -> BigInt { &q + 1 - (&t + sign * &f) / 2 });
        let order =
            present(orders.find(|n| n.is_multiple_of(r)), "no twist has a subgroup of order r")?;
        Ok(Self { order, eigenvalue: p.clone(), trace_and_norm: Some((trace.clone(), p.clone())) })
    }

    pub fn cyclotomic(Numbers { p, cyclotomic_order, .. }: &Numbers) -> Self {
        Self { order: cyclotomic_order.clone(), eigenvalue: p.clone(), trace_and_norm: None }
    }

    /// Whether the kernel of `polynomial`, in the endomorphism, is exactly the subgroup. Its norm
    /// kills whatever it kills, so a norm prime to the cofactor leaves room for nothing else.
    fn has_kernel_of_order(&self, polynomial: &[BigInt], r: &BigInt) -> bool {
        let value = evaluate(polynomial, &self.eigenvalue);
        let norm = self.trace_and_norm.as_ref().map_or(value.clone(), |(trace, norm)| {
            // The remainder a + b·X, by Horner's rule.
            let step = |(a, b): (BigInt, BigInt), c: &BigInt| (c - &b * norm, a + b * trace);
            let (a, b) = polynomial.iter().rev().fold(Default::default(), step);
            &a * &a + &a * &b * trace + &b * &b * norm
        });
        value.is_multiple_of(r) && norm.gcd(&(&self.order / r)).is_one()
    }
}

/// What a subgroup is made from, besides the group itself.
pub(super) struct Blueprint<'a> {
    pub structure: Structure,
    pub membership: Recipe,
    pub costs: &'a Costs,
    pub seed: &'a BigInt,
    pub r: &'a BigInt,
}

impl Blueprint<'_> {
    pub fn subgroup<G: Group, const D: usize>(
        &self,
        group: G,
        generator: G::Elem,
    ) -> Result<Subgroup<G, D>, InvalidCurve> {
        let Self { structure, seed, r, .. } = self;
        require(structure.order.is_multiple_of(r), "r does not divide the order of a group")?;
        let is_exact = |chain: &_| structure.has_kernel_of_order(&expand(chain, seed), r);
        Ok(Subgroup {
            group,
            order: to_limbs(r),
            generator,
            lattice: lattice(&structure.eigenvalue.mod_floor(r), r),
            seed: recode(seed, self.costs)?,
            membership: Some(compile(self.membership)?).filter(is_exact),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalogue;

    #[test]
    fn a_test_that_lets_strangers_in_is_not_used() {
        let description = &catalogue::entries()[0].description;
        let (numbers, u) = (description.numbers().unwrap(), &description.seed.0);
        let twist = Structure::twist(&numbers, 2).unwrap();
        let scaled = |factor: i32| [u * factor, BigInt::from(-factor)];
        assert!(twist.has_kernel_of_order(&scaled(1), &numbers.r));
        // 13 divides the cofactor of BLS12-381's G2.
        assert!(!twist.has_kernel_of_order(&scaled(13), &numbers.r));
        assert!(!twist.has_kernel_of_order(&[1.into()], &numbers.r));
    }
}
