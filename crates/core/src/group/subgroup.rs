//! The subgroups of order r.

use super::{Chain, Exponent, Group, Jacobian, Weierstrass};
use crate::field::SquareRoots;
use crate::hash::Map;
use crate::power::{Lattice, times_integer};

/// The subgroup of order r in `G`, where the endomorphism splits a scalar into `D` parts.
#[derive(Clone, Debug)]
pub struct Subgroup<G: Group, const D: usize> {
    /// The whole group.
    pub group: G,
    /// r.
    pub order: G::Integer,
    /// The standard generator.
    pub generator: G::Elem,
    /// Splits scalars by the endomorphism's eigenvalue.
    pub lattice: Lattice<G::Integer, D>,
    /// The curve's seed, recoded for this group.
    pub seed: Exponent,
    /// Sends exactly the members to the identity. Without it, multiplication by r does.
    pub membership: Option<Chain>,
}

impl<G: Group, const D: usize> Subgroup<G, D> {
    /// Whether an element of the whole group lies in the subgroup.
    pub fn contains(&self, a: &G::Elem) -> G::Mask {
        self.group.is_identity(&match &self.membership {
            Some(chain) => self.run(chain, a),
            None => times_integer(&self.group, a, self.order.as_ref()),
        })
    }

    /// Runs a chain on any element of the whole group.
    pub fn run(&self, chain: &Chain, a: &G::Elem) -> G::Elem {
        chain.run(&self.group, &self.seed, a)
    }
}

/// G1 or G2, with what it takes to reach it from field elements.
#[derive(Clone, Debug)]
pub struct PointGroup<F: SquareRoots, const D: usize> {
    /// The points of order r.
    pub subgroup: Subgroup<Weierstrass<F, D>, D>,
    /// Constants for square roots in `F`.
    pub roots: F::Roots,
    /// The map of RFC 9380 from `F` to the curve.
    pub map: Map<F, D>,
    /// Sends the curve onto the subgroup.
    pub cofactor_clearing: Chain,
}

impl<F: SquareRoots, const D: usize> PointGroup<F, D> {
    /// The whole curve.
    pub fn curve(&self) -> &Weierstrass<F, D> {
        &self.subgroup.group
    }

    /// Sends any point of the curve into the subgroup.
    pub fn clear_cofactor(&self, point: &Jacobian<F::Elem>) -> Jacobian<F::Elem> {
        self.subgroup.run(&self.cofactor_clearing, point)
    }
}
