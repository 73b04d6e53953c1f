//! Field formulas with operators, so that they can be checked against a paper line by line.
//!
//! An element does not know its field, so Rust's operators cannot apply to it, and wrappers that
//! carry the field cost a copy for each result. These macros only rewrite operators as calls:
//!
//! | Written | Means |
//! | --- | --- |
//! | `a + b`, `a - b`, `a * b`, `a^2` | `f.add(&a, &b)`, and so on |
//! | `3 * a` | `f.times(3, &a)` |
//! | `[a + b] * c` | the sum is left unreduced where the field has the headroom |

/// Evaluates a formula in the field `f`.
macro_rules! calc {
    ($f:ident, $($formula:tt)+) => { formula!(@sum $f $f [] [] $($formula)+) };
}

/// Like `calc!`, but the outermost products are double-width, as are their sums.
macro_rules! wide {
    ($f:ident, $($formula:tt)+) => {{
        let outer = $crate::field::Unreduced($f);
        formula!(@sum outer $f [] [] $($formula)+)
    }};
}

/// `$outer` computes the result, and `$f` the factors of its products.
macro_rules! formula {
    (@sum $outer:ident $f:ident $left:tt [$($term:tt)+] + $($rest:tt)+) => {
        formula!(@sum $outer $f [add (formula!(@sum $outer $f $left [$($term)+]))] [] $($rest)+)
    };
    (@sum $outer:ident $f:ident $left:tt [$($term:tt)+] - $($rest:tt)+) => {
        formula!(@sum $outer $f [sub (formula!(@sum $outer $f $left [$($term)+]))] [] $($rest)+)
    };
    (@sum $outer:ident $f:ident $left:tt [$($term:tt)*] $next:tt $($rest:tt)*) => {
        formula!(@sum $outer $f $left [$($term)* $next] $($rest)*)
    };
    (@sum $outer:ident $f:ident [] [$($term:tt)+]) => {
        formula!(@term $outer $f [] $($term)+)
    };
    (@sum $outer:ident $f:ident [$operator:ident $left:tt] [$($term:tt)+]) => {
        $outer.$operator(&$left, &formula!(@term $outer $f [] $($term)+))
    };

    (@term $outer:ident $f:ident [] $count:literal * $($rest:tt)+) => {
        $outer.times($count, &formula!(@term $outer $f [] $($rest)+))
    };
    (@term $outer:ident $f:ident [$($factor:tt)+] * $($rest:tt)+) => {
        $outer.mul(&formula!(@term $f $f [] $($factor)+), &formula!(@term $f $f [] $($rest)+))
    };
    (@term $outer:ident $f:ident [$($factor:tt)+] ^ 2) => {
        $outer.square(&formula!(@term $f $f [] $($factor)+))
    };
    (@term $outer:ident $f:ident [$($factor:tt)*] $next:tt $($rest:tt)*) => {
        formula!(@term $outer $f [$($factor)* $next] $($rest)*)
    };
    (@term $outer:ident $f:ident [($($inner:tt)+)]) => {
        formula!(@sum $outer $f [] [] $($inner)+)
    };
    (@term $outer:ident $f:ident [[$a:ident + $b:ident]]) => { $f.add_lazy(&$a, &$b) };
    (@term $outer:ident $f:ident [$($value:tt)+]) => { $($value)+ };
}
