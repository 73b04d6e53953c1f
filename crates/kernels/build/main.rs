//! Generates the MULX/ADX kernels: one module of naked functions for each limb count.

mod assembler;
mod kernels;
mod linear;
mod long_products;
mod products;
mod scaling;

use std::fmt::Write;
use std::{env, fs, path::Path};

use assembler::{Assembler, Layout};

/// Every limb count from 3 up gets kernels, in the smallest capacity that holds it.
const CAPACITIES: [usize; 5] = [4, 6, 8, 12, 18];

fn main() {
    let layout =
        |limbs| Some(Layout { limbs, capacity: CAPACITIES.into_iter().find(|&c| c >= limbs)? });
    let layouts: Vec<_> = (3..).map_while(layout).collect();
    let mut source: String = layouts.iter().copied().map(module).collect();
    source += "const TABLES: &[(usize, &dyn Any)] = &[";
    for Layout { limbs, .. } in layouts {
        write!(source, "({limbs}, &limbs{limbs}::TABLE),").unwrap();
    }
    source += "];\n";
    let directory = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&directory).join("adx.rs"), source).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build");
}

fn module(layout: Layout) -> String {
    let Layout { limbs, capacity } = layout;
    let mut source = format!("mod limbs{limbs} {{\nuse super::*;\nconst N: usize = {capacity};\n");
    for (name, short, long) in products::ROUTINES {
        let emit = if layout.is_short() { short } else { long };
        let mut asm = Assembler::new(layout);
        emit(&mut asm);
        source += &asm.into_routine(name);
    }
    let mut table = String::new();
    for (name, signature, emit) in kernels::KERNELS {
        if !layout.is_short() && kernels::SHORT_ONLY.contains(&name) {
            write!(table, "{name}: Kernels::PORTABLE.{name}, ").unwrap();
            continue;
        }
        let mut asm = Assembler::new(layout);
        emit(&mut asm);
        source += &asm.into_kernel(name, signature);
        write!(table, "{name}, ").unwrap();
    }
    source + &format!("pub(super) const TABLE: Kernels<N> = Kernels {{ {table} }};\n}}\n")
}
