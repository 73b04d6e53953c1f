//! Products with a small constant, which arrives in `rdx`.

use crate::assembler::{Address, Assembler, MODULUS, Register, emit};
use crate::linear::Sign;
use crate::products::ACCUMULATORS;

/// The limb above the accumulators.
const TOP: Register = "rbp";

/// What may be added to a scaled value: `± other + sum`.
#[derive(Clone, Copy)]
pub struct Addends {
    pub sign: Sign,
    pub other: Address,
    pub sum: Address,
}

impl Assembler {
    /// `out = rdx·x + addend` as integers that are `width` elements long. The result must fit.
    pub fn scale_exact(&mut self, width: usize, out: Address, x: Address, addend: Option<Address>) {
        emit!(self, "xor r8d, r8d");
        for index in 0..width * self.limbs {
            let (carry, high) = if index % 2 == 0 { ("r8", "r9") } else { ("r9", "r8") };
            emit!(self, "mulx {high}, rax, {}", self.wide_limb(x, index));
            emit!(self, "adcx rax, {carry}");
            if let Some(addend) = addend {
                emit!(self, "adox rax, {}", self.wide_limb(addend, index));
            }
            emit!(self, "mov {}, rax", self.wide_limb(out, index));
        }
    }

    /// Stores `rdx·x` plus the addends, mod p or p·R. The values are `width` elements long.
    pub fn combine(&mut self, width: usize, out: Address, x: Address, addends: Option<Addends>) {
        let t = &ACCUMULATORS[..self.limbs];
        let subtracts = matches!(addends, Some(Addends { sign: Sign::Minus, .. }));
        for half in 0..width {
            self.scale_into(t, self.after(x, half), half > 0);
            if let Some(Addends { sign, other, sum }) = addends {
                // The low half borrows 1 from the high one, so that its carry is never negative.
                let (borrows, lends) = (subtracts && half + 1 < width, subtracts && half > 0);
                if lends {
                    emit!(self, "stc");
                }
                self.chain_from(lends.into(), t, sign, self.after(other, half));
                emit!(self, "{} {TOP}, {}", sign.instruction(1), -i32::from(borrows));
                self.chain(t, Sign::Plus, self.after(sum, half));
                emit!(self, "adc {TOP}, 0");
            }
            if half + 1 < width {
                self.store(out, t);
                self.pad(out);
            }
        }
        if subtracts {
            self.chain(t, Sign::Plus, MODULUS);
            emit!(self, "adc {TOP}, 0");
        }
        self.subtract_quotient(t);
        self.store_reduced(self.after(out, width - 1), t, Sign::Plus);
    }

    /// `t` and `TOP` become `rdx·x`, plus the old `TOP` if it is a `carry`.
    fn scale_into(&mut self, t: &[Register], x: Address, carry: bool) {
        let above = |j: usize| t.get(j + 1).copied().unwrap_or(TOP);
        emit!(self, "mulx {}, {}, {x}", above(0), t[0]);
        if carry {
            emit!(self, "add {}, {TOP}", t[0]);
        }
        for (j, limb) in t.iter().enumerate().skip(1) {
            emit!(self, "mulx {}, rax, {}", above(j), x.limb(j));
            emit!(self, "{} {limb}, rax", Sign::Plus.instruction(j - usize::from(!carry)));
        }
        emit!(self, "adc {TOP}, 0");
    }

    /// Brings a small multiple of p below 2p, by Barrett's estimate from its top two limbs.
    fn subtract_quotient(&mut self, t: &[Register]) {
        emit!(self, "mov rdx, {}", self.reciprocal());
        emit!(self, "mulx rax, rax, {}", t[self.limbs - 1]);
        emit!(self, "imul rdx, {TOP}");
        emit!(self, "add rdx, rax");
        emit!(self, "shr rdx, 8");
        emit!(self, "xor eax, eax");
        for j in 0..self.limbs {
            emit!(self, "mulx {TOP}, rax, {}", self.complement().limb(j));
            emit!(self, "adox {}, rax", t[j]);
            if let Some(next) = t.get(j + 1) {
                emit!(self, "adcx {next}, {TOP}");
            }
        }
    }
}
