//! A whole curve: its three groups, and pairings in batches of bounded size.

use pairkit_core::Mask;
use pairkit_core::field::{Field, Fp, batch_invert};
use pairkit_core::group::Group;
use pairkit_core::pairing::{G1Point, G2Point, MillerPair, PairingCurve, StoredLine};
use pairkit_core::target::{LineProducts, MonicLine};
use zeroize::Zeroizing;

use super::{Arithmetic, Bytes, CurveMaps, GroupId, Shared, Value};

/// Enough pairs to make the shared squarings negligible, and few enough to stay in cache.
const CHUNK: usize = 128;

/// The arguments of one pairing.
pub(crate) struct Operands<'a> {
    pub p: &'a Value,
    pub q: &'a Value,
    /// The stored lines of q, if it has them.
    pub lines: Option<&'a Value>,
}

pub(crate) trait Engine: Send + Sync {
    fn backend(&self) -> &'static str;
    fn arithmetic(&self, group: GroupId) -> &dyn Arithmetic;
    fn bytes(&self, group: GroupId) -> &dyn Bytes;
    /// Those of G1, or else of G2.
    fn curve_maps(&self, group: GroupId) -> &dyn CurveMaps;
    fn stored_lines(&self, q: &Value) -> Value;
    fn pair_many(&self, pairs: &[Operands]) -> Vec<Value>;
    fn pair_product(&self, pairs: &[Operands]) -> Value;
}

impl<T, const N: usize, const D: usize> Engine for PairingCurve<T, D>
where
    Self: Send + Sync,
    T: LineProducts<Mask = Mask, Elem: Shared, Entry: Shared> + Shared,
    T::Twist: Field<Prime = Fp<N>, Elem: Shared> + Shared,
{
    fn backend(&self) -> &'static str {
        self.g1.curve().field.0.backend().name()
    }

    fn arithmetic(&self, group: GroupId) -> &dyn Arithmetic {
        match group {
            GroupId::G1 => &self.g1.subgroup,
            GroupId::G2 => &self.g2.subgroup,
            GroupId::Gt => &self.gt,
        }
    }

    fn bytes(&self, group: GroupId) -> &dyn Bytes {
        match group {
            GroupId::G1 => &self.g1,
            GroupId::G2 => &self.g2,
            GroupId::Gt => self,
        }
    }

    fn curve_maps(&self, group: GroupId) -> &dyn CurveMaps {
        if group == GroupId::G1 { &self.g1 } else { &self.g2 }
    }

    fn stored_lines(&self, q: &Value) -> Value {
        let q = self.g2.curve().to_entry(q.get());
        // The exact capacity, so that growing leaves no copy behind.
        let mut lines = Zeroizing::new(Vec::with_capacity(self.line_count()));
        lines.extend(self.lines(&q));
        let blank = MonicLine { x: q.x, constant: q.x };
        let mut stored = vec![blank; lines.len()];
        self.store_lines(&lines, &mut stored);
        Value::new(stored)
    }

    fn pair_many(&self, pairs: &[Operands]) -> Vec<Value> {
        let mut values = Vec::with_capacity(pairs.len());
        for chunk in pairs.chunks(CHUNK) {
            for pair in prepare(self, chunk).chunks_mut(1) {
                values.push(Value::new(self.final_exponentiation(&self.miller_loop(pair))));
            }
        }
        values
    }

    fn pair_product(&self, pairs: &[Operands]) -> Value {
        let values = pairs.chunks(CHUNK).map(|chunk| self.miller_loop(&mut prepare(self, chunk)));
        let product = values.reduce(|a, b| self.gt.group.field().mul(&a, &b));
        Value::new(
            product.map_or(self.gt.group.identity(), |value| self.final_exponentiation(&value)),
        )
    }
}

/// Readies pairs for the Miller loop, with one inversion in each field.
fn prepare<'a, T, const N: usize, const D: usize>(
    curve: &PairingCurve<T, D>,
    pairs: &[Operands<'a>],
) -> Vec<MillerPair<'a, T>>
where
    T: LineProducts<Twist: Field<Prime = Fp<N>, Elem: Shared>>,
{
    let (g1, g2) = (curve.g1.curve(), curve.g2.curve());
    let p_of = |pair: &Operands<'a>| pair.p.get::<G1Point<T>>();
    let q_of = |pair: &Operands<'a>| pair.q.get::<G2Point<T>>();
    // Stored lines need 1/y of the G1 point, and fresh ones 1/z of both points.
    let p_denominators: Vec<_> = pairs
        .iter()
        .map(|pair| if pair.lines.is_some() { &p_of(pair).y } else { &p_of(pair).z })
        .collect();
    let q_denominators: Vec<_> =
        pairs.iter().filter(|pair| pair.lines.is_none()).map(|pair| &q_of(pair).z).collect();
    let (p_inverses, q_inverses) =
        (inverses(&g1.field, &p_denominators), inverses(&g2.field, &q_denominators));

    let mut fresh = 0;
    let ready = pairs.iter().zip(p_inverses.iter()).map(|(pair, p_inverse)| match pair.lines {
        Some(lines) => curve.stored_pair(p_of(pair), p_inverse, lines.get::<Vec<StoredLine<T>>>()),
        None => {
            let q = g2.to_affine_with(q_of(pair), &q_inverses[fresh]);
            fresh += 1;
            curve.miller_pair(&g1.to_affine_with(p_of(pair), p_inverse), &q)
        }
    });
    ready.collect()
}

fn inverses<F: Field>(f: &F, values: &[&F::Elem]) -> Zeroizing<Vec<F::Elem>> {
    let mut inverses = Zeroizing::new(vec![f.zero(); values.len()]);
    batch_invert(f, values, |value| value, &mut inverses, |slot| slot);
    inverses
}
