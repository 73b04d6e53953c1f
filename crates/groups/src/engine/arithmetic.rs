//! The group law and powers of any one group.

use pairkit_core::Mask;
use pairkit_core::group::{Group, Subgroup};
use pairkit_core::power::Window;

use super::{Shared, Value};

/// Whether the inputs of an operation may show in its time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Timing {
    Constant,
    Variable,
}

/// Written additively. A scalar is the limbs of an integer below r.
pub(crate) trait Arithmetic {
    fn identity(&self) -> Value;
    fn generator(&self) -> Value;
    fn add(&self, a: &Value, b: &Value) -> Value;
    fn neg(&self, a: &Value) -> Value;
    fn equal(&self, a: &Value, b: &Value) -> bool;
    fn is_identity(&self, a: &Value) -> bool;
    fn is_in_subgroup(&self, a: &Value) -> bool;
    fn mul(&self, a: &Value, scalar: &[u64], timing: Timing) -> Value;
    fn multi_exp(&self, multiples: &[(&Value, &[u64])], timing: Timing) -> Value;
    fn fixed_base_table(&self, a: &Value) -> Value;
    fn mul_fixed(&self, table: &Value, scalar: &[u64], timing: Timing) -> Value;
}

impl<G, const D: usize> Arithmetic for Subgroup<G, D>
where
    G: Group<Mask = Mask, Elem: Shared, Entry: Shared> + Shared,
{
    fn identity(&self) -> Value {
        Value::new(self.group.identity())
    }

    fn generator(&self) -> Value {
        Value::new(self.generator)
    }

    fn add(&self, a: &Value, b: &Value) -> Value {
        Value::new(self.group.add(a.get(), b.get()))
    }

    fn neg(&self, a: &Value) -> Value {
        Value::new(self.group.neg(a.get()))
    }

    fn equal(&self, a: &Value, b: &Value) -> bool {
        self.group.equal(a.get(), b.get()).reveal_vartime()
    }

    fn is_identity(&self, a: &Value) -> bool {
        self.group.is_identity(a.get()).reveal_vartime()
    }

    fn is_in_subgroup(&self, a: &Value) -> bool {
        self.contains(a.get()).reveal_vartime()
    }

    fn mul(&self, a: &Value, scalar: &[u64], timing: Timing) -> Value {
        Value::new(match timing {
            Timing::Constant => self.mul(a.get(), scalar),
            Timing::Variable => self.mul_vartime(a.get(), scalar),
        })
    }

    fn multi_exp(&self, multiples: &[(&Value, &[u64])], timing: Timing) -> Value {
        let multiples: Vec<_> =
            multiples.iter().map(|&(base, scalar)| (base.get(), scalar)).collect();
        Value::new(match timing {
            Timing::Constant => self.multi_exp(&multiples),
            Timing::Variable => self.multi_exp_vartime(&multiples),
        })
    }

    fn fixed_base_table(&self, a: &Value) -> Value {
        Value::new(self.fixed_base_table(a.get()).collect::<Vec<_>>())
    }

    fn mul_fixed(&self, table: &Value, scalar: &[u64], timing: Timing) -> Value {
        let table: &Vec<Window<G>> = table.get();
        Value::new(match timing {
            Timing::Constant => self.mul_fixed(table, scalar),
            Timing::Variable => self.mul_fixed_vartime(table, scalar),
        })
    }
}
