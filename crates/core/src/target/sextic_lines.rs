//! Products with line values in a sextic extension.
//!
//! Untwisted, a line's value is `y + x·w + constant·w³` on a D twist. On an M twist it is
//! `y + x/w + constant/w³`, which we scale by w³ to `constant + x·w² + y·w³`. When the line is
//! monic we keep its 1, and write `1/w` as `w⁵/ξ`.

use pairkit_kernels::Pair;

use super::sextic::{Elem, Sextic};
use super::{Line, LineProducts, MonicLine, TwistType};
use crate::field::{Field, SquareRoots};

impl<F: SquareRoots, const D: usize> LineProducts for Sextic<F, D> {
    /// Karatsuba's product over the cubic step. Cost: 13M.
    #[inline(never)]
    fn mul_by_line(
        &self,
        Pair(a0, a1): &Elem<F>,
        line: &Line<F::Elem>,
        twist: TwistType,
    ) -> Elem<F> {
        let (f, half, Line { y, x, constant }) = (self.base(), &self.field.base, line);
        let (sum, y_plus_x) = (half.add(a0, a1), f.add(y, x));
        let combine = |low: &_, high: &_, all: &_| {
            Pair(
                half.reduce(&half.wide_add_linear(0, high, low)),
                half.reduce(&half.wide_sub(&half.wide_sub(all, low), high)),
            )
        };
        match twist {
            TwistType::D => {
                let (low, high) =
                    (half.mul_wide_by_base(a0, y), half.mul_wide_by_linear(a1, x, constant));
                combine(&low, &high, &half.mul_wide_by_linear(&sum, &y_plus_x, constant))
            }
            TwistType::M => {
                let (low, high) = (
                    half.mul_wide_by_linear(a0, constant, x),
                    half.mul_wide_by_base(&half.times_generator(a1), y),
                );
                combine(&low, &high, &half.mul_wide_by_linear(&sum, constant, &y_plus_x))
            }
        }
    }

    /// The product with `1 + g·w` is `(a0 + v·a1·g) + (a1 + a0·g)·w`. Cost: 10M.
    #[inline(never)]
    fn mul_by_monic_line(
        &self,
        Pair(a0, a1): &Elem<F>,
        MonicLine { x, constant }: &MonicLine<F::Elem>,
        twist: TwistType,
    ) -> Elem<F> {
        let half = &self.field.base;
        let times_g = |a| match twist {
            TwistType::D => half.reduce(&half.mul_wide_by_linear(a, x, constant)),
            TwistType::M => {
                half.times_generator(&half.reduce(&half.mul_wide_by_linear(a, constant, x)))
            }
        };
        Pair(half.add_linear(0, &times_g(a1), a0), half.add(a1, &times_g(a0)))
    }
}
