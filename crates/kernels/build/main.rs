//! Generates the MULX/ADX kernels: one module of naked functions for each limb count.

mod assembler;
mod kernels;
mod linear;
mod products;
mod scaling;

use std::fmt::Write;
use std::{env, fs, path::Path};

use assembler::{Assembler, Layout};

/// Limb counts that get kernels, each with the capacity that stores it.
const LAYOUTS: [(usize, usize); 6] = [(3, 4), (4, 4), (5, 6), (6, 6), (7, 8), (8, 8)];

fn main() {
    let layouts = LAYOUTS.map(|(limbs, capacity)| Layout { limbs, capacity });
    let mut source: String = layouts.into_iter().map(module).collect();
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
    for (name, emit) in products::ROUTINES {
        let mut asm = Assembler::new(layout);
        emit(&mut asm);
        source += &asm.into_routine(name);
    }
    let mut table = String::new();
    for (name, signature, emit) in kernels::KERNELS {
        let mut asm = Assembler::new(layout);
        emit(&mut asm);
        source += &asm.into_kernel(name, signature);
        write!(table, "{name}, ").unwrap();
    }
    source + &format!("pub(super) const TABLE: Kernels<N> = Kernels {{ {table} }};\n}}\n")
}
