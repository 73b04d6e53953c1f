//! A quadratic step of a tower.

use pairkit_kernels::Pair;

use super::{Field, Multiplier, PrimeElem, Reduced, Unreduced, Width, repeat};

/// `F[u] / (u² − β)`. An element is `Pair(a0, a1)`, which stands for `a0 + a1·u`.
#[derive(Clone, Debug)]
pub struct Quadratic<F: Field> {
    /// F.
    pub base: F,
    /// β.
    pub nonresidue: Multiplier<F>,
    /// `u^(p−1)`.
    pub frobenius: Multiplier<F>,
}

type Elem<F> = Pair<<F as Field>::Elem>;
type Wide<F> = Pair<<F as Field>::Wide>;
type Unary<F, In, Out> = fn(&F, &In) -> Out;
type Binary<F, In, Out> = fn(&F, &In, &In) -> Out;

/// Faster forms of the [`Field`] methods of a [`Quadratic`] over `F`. Those named `complex` serve
/// only where β = −1.
pub struct PairKernels<F: Field> {
    pub(super) add: Binary<F, Elem<F>, Elem<F>>,
    pub(super) sub: Binary<F, Elem<F>, Elem<F>>,
    pub(super) wide_add: Binary<F, Wide<F>, Wide<F>>,
    pub(super) wide_sub: Binary<F, Wide<F>, Wide<F>>,
    pub(super) reduce: Unary<F, Wide<F>, Elem<F>>,
    pub(super) complex_add_lazy: Binary<F, Elem<F>, Elem<F>>,
    pub(super) complex_mul: Binary<F, Elem<F>, Elem<F>>,
    pub(super) complex_mul_wide: Binary<F, Elem<F>, Wide<F>>,
    pub(super) complex_square: Unary<F, Elem<F>, Elem<F>>,
    pub(super) complex_square_wide: Unary<F, Elem<F>, Wide<F>>,
    pub(super) complex_rotate: Unary<F, Elem<F>, Elem<F>>,
    pub(super) complex_wide_rotate: Unary<F, Wide<F>, Wide<F>>,
}

impl<F: Field> Quadratic<F> {
    /// `a0 − a1·u`.
    pub fn conjugate(&self, Pair(a0, a1): &Elem<F>) -> Elem<F> {
        Pair(*a0, self.base.neg(a1))
    }

    /// `a0² − β·a1²`. Cost: 2S.
    pub fn norm(&self, Pair(a0, a1): &Elem<F>) -> F::Elem {
        let f = &self.base;
        let twisted = self.nonresidue.mul_in(Unreduced(f), &f.square_wide(a1));
        f.reduce(&wide!(f, a0 ^ 2 - twisted))
    }

    /// `a·b` for `b` in the base field.
    pub fn mul_by_base(&self, Pair(a0, a1): &Elem<F>, b: &F::Elem) -> Elem<F> {
        Pair(self.base.mul(a0, b), self.base.mul(a1, b))
    }

    #[inline(always)]
    fn complex_kernels(&self) -> Option<PairKernels<F>> {
        F::PAIR_KERNELS.filter(|_| self.nonresidue.is(-1))
    }

    /// Karatsuba's product. Cost: 3M.
    #[inline(never)]
    fn karatsuba(&self, Pair(a0, a1): &Elem<F>, Pair(b0, b1): &Elem<F>) -> Wide<F> {
        let f = &self.base;
        let (low, high) = (f.mul_wide(a0, b0), f.mul_wide(a1, b1));
        Pair(
            self.nonresidue.mul_add(Unreduced(f), &high, &low),
            wide!(f, [a0 + a1] * [b0 + b1] - low - high),
        )
    }

    /// The square, from `(a0 + a1)(a0 + β·a1) = a0² + β·a1² + (1 + β)·a0·a1`. Cost: 2M.
    #[inline(never)]
    fn square_in<W: Width<F>>(&self, w: W, Pair(a0, a1): &Elem<F>) -> Pair<W::Value> {
        let (f, beta) = (&self.base, &self.nonresidue);
        let cross = w.mul(a0, a1);
        let all = w.mul(&f.add_lazy(a0, a1), &beta.mul_add(Reduced(f), a1, a0));
        Pair(w.sub(&all, &beta.mul_add(w, &cross, &cross)), w.add(&cross, &cross))
    }
}

/// Methods that act on each coefficient alone, unless a kernel takes both.
macro_rules! coefficientwise {
    ($($name:ident($($argument:ident),*): $operand:ident -> $result:ident;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($argument: &$operand<F>),*) -> $result<F> {
            match F::PAIR_KERNELS {
                Some(kernels) => (kernels.$name)(&self.base, $($argument),*),
                None => Pair(self.base.$name($(&$argument.0),*), self.base.$name($(&$argument.1),*)),
            }
        }
    )*};
}

/// Methods with a kernel where β = −1, and a general formula.
macro_rules! complex_or {
    ($self:ident; $($name:ident($($argument:ident),*): $operand:ident -> $result:ident
        = $kernel:ident, $general:expr;)*) => {$(
        #[inline(always)]
        fn $name(&$self, $($argument: &$operand<F>),*) -> $result<F> {
            match $self.complex_kernels() {
                Some(kernels) => (kernels.$kernel)(&$self.base, $($argument),*),
                None => $general,
            }
        }
    )*};
}

impl<F: Field> Field for Quadratic<F> {
    type Elem = Elem<F>;
    type Wide = Wide<F>;
    type Mask = F::Mask;
    type Prime = F::Prime;

    const DEGREE: usize = 2 * F::DEGREE;

    coefficientwise! {
        add(a, b): Elem -> Elem;
        sub(a, b): Elem -> Elem;
        wide_add(a, b): Wide -> Wide;
        wide_sub(a, b): Wide -> Wide;
        reduce(a): Wide -> Elem;
    }

    complex_or! {
        self;
        add_lazy(a, b): Elem -> Elem = complex_add_lazy, self.add(a, b);
        mul(a, b): Elem -> Elem = complex_mul, self.reduce(&self.karatsuba(a, b));
        mul_wide(a, b): Elem -> Wide = complex_mul_wide, self.karatsuba(a, b);
        square(a): Elem -> Elem = complex_square, self.square_in(Reduced(&self.base), a);
        square_wide(a): Elem -> Wide = complex_square_wide, self.square_in(Unreduced(&self.base), a);
        rotate(a): Elem -> Elem = complex_rotate, self.add(a, &self.times_generator(a));
        wide_rotate(a): Wide -> Wide
            = complex_wide_rotate, self.wide_add(a, &self.wide_times_generator(a));
    }

    #[inline(always)]
    fn prime(&self) -> &F::Prime {
        self.base.prime()
    }

    #[inline(always)]
    fn zero(&self) -> Elem<F> {
        Pair(self.base.zero(), self.base.zero())
    }

    #[inline(always)]
    fn wide_zero(&self) -> Wide<F> {
        Pair(self.base.wide_zero(), self.base.wide_zero())
    }

    fn one(&self) -> Elem<F> {
        Pair(self.base.one(), self.base.zero())
    }

    fn coefficient(&self, Pair(a0, a1): &Elem<F>, index: usize) -> PrimeElem<F> {
        self.base.coefficient([a0, a1][index / F::DEGREE], index % F::DEGREE)
    }

    fn from_coefficients(&self, coefficient: &dyn Fn(usize) -> PrimeElem<F>) -> Elem<F> {
        let part =
            |n: usize| self.base.from_coefficients(&|index| coefficient(n * F::DEGREE + index));
        Pair(part(0), part(1))
    }

    #[inline]
    fn mul_by_prime(&self, Pair(a0, a1): &Elem<F>, b: &PrimeElem<F>) -> Elem<F> {
        Pair(self.base.mul_by_prime(a0, b), self.base.mul_by_prime(a1, b))
    }

    #[inline(never)]
    fn times_generator(&self, Pair(a0, a1): &Elem<F>) -> Elem<F> {
        Pair(self.nonresidue.mul(&self.base, a1), *a0)
    }

    #[inline(never)]
    fn wide_times_generator(&self, Pair(a0, a1): &Wide<F>) -> Wide<F> {
        Pair(self.nonresidue.mul_in(Unreduced(&self.base), a1), *a0)
    }

    #[inline(never)]
    fn invert(&self, a: &Elem<F>) -> Elem<F> {
        self.mul_by_base(&self.conjugate(a), &self.base.invert(&self.norm(a)))
    }

    fn frobenius(&self, a: &Elem<F>, power: usize) -> Elem<F> {
        let f = &self.base;
        repeat(power % Self::DEGREE, a, |Pair(a0, a1)| {
            Pair(f.frobenius(a0, 1), self.frobenius.mul(f, &f.frobenius(a1, 1)))
        })
    }

    #[inline]
    fn is_zero(&self, Pair(a0, a1): &Elem<F>) -> F::Mask {
        self.base.is_zero(a0) & self.base.is_zero(a1)
    }

    #[inline]
    fn assign_if(&self, a: &mut Elem<F>, b: &Elem<F>, condition: F::Mask) {
        self.base.assign_if(&mut a.0, &b.0, condition);
        self.base.assign_if(&mut a.1, &b.1, condition);
    }
}
