//! Builds a curve over any implementation of its prime field, checking the description on the way.

mod points;
mod subgroup;
mod tower;

use num_integer::Integer;
use pairkit_core::Bounded;
use pairkit_core::field::IntegerOf;
use pairkit_core::group::Group;
use pairkit_core::pairing::{Ate, PairingCurve};
use pairkit_core::target::{Sextic, Target, TwistType};

use self::subgroup::{Blueprint, Structure};
pub use self::tower::Tower;
use self::tower::{element, multiplier, power};
use crate::lattice::to_limbs;
use crate::recipe::{compile, evaluate, expand};
use crate::recoding::{MILLER_LOOP, POINTS, SEXTIC, recode};
use crate::{Description, InvalidCurve, Numbers, Twist, present, require};

/// The curve of `description`, whose sextic twist lies over `F`. `prime_field` receives p.
pub fn build<F: Tower<Prime: Tower>, const D: usize>(
    description: &Description,
    prime_field: impl FnOnce(IntegerOf<F>) -> F::Prime,
) -> Result<PairingCurve<Sextic<F, D>, D>, InvalidCurve> {
    let (family, numbers, seed) =
        (description.family()?, description.numbers()?, &description.seed.0);
    let Numbers { p, r, .. } = &numbers;
    let modulus: IntegerOf<F> = to_limbs(p);
    require(
        p.bits() as usize <= 64 * modulus.as_ref().len(),
        "p is too large for this field type",
    )?;
    require(p.is_odd() && p.bits() > 2, "p is not prime")?;
    require(numbers.k == 6 * F::DEGREE, "the embedding degree does not fit this field type")?;

    let (target, gammas) = tower::sextic::<F, D>(prime_field(modulus), p, &description.tower)?;
    let (f, prime) = (target.twist_field(), target.twist_field().prime());
    let blueprint =
        |structure, membership, costs| Blueprint { structure, membership, costs, seed, r };
    let ([in_g1, in_g2, in_gt], [clear_g1, clear_g2]) =
        (family.membership, family.cofactor_clearing);

    let b = element(prime, std::slice::from_ref(&description.b))?;
    let plan = blueprint(Structure::curve(&numbers), in_g1, &POINTS);
    let curve = points::glv_curve(prime, p, b, &description.g1, &plan)?;
    let g1 = points::point_group(curve, p, &description.g1, &plan, clear_g1)?;

    // With ω = κ·w^±1, the twist has b/ω⁶, and ψ^j scales by ω^(p^j − 1).
    let twist_type = if description.twist == Twist::D { TwistType::D } else { TwistType::M };
    let signed = |a: &F::Elem| if twist_type == TwistType::D { *a } else { f.invert(a) };
    let given_kappa =
        description.twist_scale.as_ref().map(|scale| element(f, scale)).transpose()?;
    let kappa = given_kappa.unwrap_or(f.one());
    let xi = target.field.base.nonresidue.value(f);
    let loop_b = f.mul_by_prime(&f.invert(&signed(&xi)), &b);
    let twist_b = f.mul(&loop_b, &f.invert(&power(f, &kappa, &6.into())));
    let scale = |j| f.mul(&f.mul(&f.frobenius(&kappa, j), &f.invert(&kappa)), &signed(&gammas[j]));
    let curve = points::curve(f, twist_b, &(0..D).map(scale).collect::<Vec<_>>());
    let plan = blueprint(Structure::twist(&numbers, F::DEGREE)?, in_g2, &POINTS);
    let g2 = points::point_group(curve, p, &description.g2, &plan, clear_g2)?;

    let ate = Ate {
        twist_type,
        rescaling: given_kappa.map(|kappa| points::square_and_cube(f, &kappa)),
        three_b: multiplier(f, &f.times(3, &loop_b)),
        loop_count: recode(&numbers.loop_count, &MILLER_LOOP)?,
        closing_lines: present(
            Bounded::new(family.closing_lines, Default::default()),
            "too many lines",
        )?,
        hard_part: compile(family.hard_part)?,
    };
    let claimed = &numbers.pairing_power * (&numbers.cyclotomic_order / r);
    let excess = evaluate(&expand(&ate.hard_part, seed), p) - claimed;
    require(
        excess.is_multiple_of(&numbers.cyclotomic_order),
        "the hard part computes another power",
    )?;

    let one = target.identity();
    let gt =
        blueprint(Structure::cyclotomic(&numbers), in_gt, &SEXTIC).subgroup(target.clone(), one)?;
    let mut curve = PairingCurve { g1, g2, gt, ate };
    curve.gt.generator = curve.pair(&curve.g1.subgroup.generator, &curve.g2.subgroup.generator);
    Ok(curve)
}

/// A constant Rust expression for `curve`, which must be on the portable backend. It includes the
/// pairing of the generators, and needs nothing but `pairkit-core`.
pub fn rust_literal<T: Target, const D: usize>(curve: &PairingCurve<T, D>) -> String {
    format!("{{ use pairkit_core::literal::*; {curve:?} }}")
}
