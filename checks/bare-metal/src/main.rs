//! Shows that `pairkit-core` pairs on a `static` curve with no allocator.
//!
//! The program defines no global allocator, so it would not compile if anything in it used `alloc`.
//! The host's C library only starts it, copies memory, prints and exits.

#![no_std]
#![no_main]

use core::ffi::{c_char, c_int};
use core::fmt::{self, Write};
use core::hint::black_box;

use pairkit_core::encoding::encode_target;
use pairkit_core::pairing::Curve12;

include!(concat!(env!("OUT_DIR"), "/curve.rs"));

/// The cube of the pairing of the generators in draft-irtf-cfrg-pairing-friendly-curves, in its
/// order of coefficients. blst, arkworks and mcl return this value.
const KNOWN_ANSWER: [u8; 576] = hex_literal::hex!(
    "1250ebd871fc0a92a7b2d83168d0d727272d441befa15c503dd8e90ce98db3e7b6d194f60839c508a84305aaca1789b6"
    "089a1c5b46e5110b86750ec6a532348868a84045483c92b7af5af689452eafabf1a8943e50439f1d59882a98eaa0170f"
    "1368bb445c7c2d209703f239689ce34c0378a68e72a6b3b216da0e22a5031b54ddff57309396b38c881c4c849ec23e87"
    "193502b86edb8857c273fa075a50512937e0794e1e65a7617c90d8bd66065b1fffe51d7a579973b1315021ec3c19934f"
    "01b2f522473d171391125ba84dc4007cfbf2f8da752f7c74185203fcca589ac719c34dffbbaad8431dad1c1fb597aaa5"
    "018107154f25a764bd3c79937a45b84546da634b8f6be14a8061e55cceba478b23f7dacaa35c8ca78beae9624045b4b6"
    "19f26337d205fb469cd6bd15c3d5a04dc88784fbb3d0b2dbdea54d43b2b73f2cbb12d58386a8703e0f948226e47ee89d"
    "06fba23eb7c5af0d9f80940ca771b6ffd5857baaf222eb95a7d2809d61bfe02e1bfd1b68ff02f0b8102ae1c2d5d5ab1a"
    "11b8b424cd48bf38fcef68083b0b0ec5c81a93b330ee1a677d0d15ff7b984e8978ef48881e32fac91b93b47333e2ba57"
    "03350f55a7aefcd3c31b4fcb6ce5771cc6a0e9786ab5973320c806ad360829107ba810c5a09ffdd9be2291a0c25a99a2"
    "04c581234d086a9902249b64728ffd21a189e87935a954051c7cdba7b3872629a4fafc05066245cb9108f0242d0fe3ef"
    "0f41e58663bf08cf068672cbd01a7ec73baca4d72ca93544deff686bfd6df543d48eaa24afe47e1efde449383b676631"
);

#[link(name = "c")]
unsafe extern "C" {
    safe fn putchar(byte: c_int) -> c_int;
    safe fn exit(status: c_int) -> !;
}

struct Console;

impl Write for Console {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().all(|byte| putchar(byte.into()) >= 0).then_some(()).ok_or(fmt::Error)
    }
}

#[unsafe(no_mangle)]
extern "C" fn main(_count: c_int, _arguments: *const *const c_char) -> c_int {
    // The optimiser must not work the answers out at compile time.
    let curve = black_box(&CURVE);
    let (g1, g2, gt) = (&curve.g1.subgroup, &curve.g2.subgroup, &curve.gt);
    let encode = |value| {
        let mut bytes = [0; KNOWN_ANSWER.len()];
        encode_target(&gt.group, &value, false, &mut bytes);
        bytes
    };
    let pair = |a, b| encode(curve.pair(&g1.mul(&g1.generator, a), &g2.mul(&g2.generator, b)));

    let (base, value) = (curve.pair(&g1.generator, &g2.generator), pair(A, B));
    let checks = [
        ("e(G1, G2) is the known answer", encode(base) == KNOWN_ANSWER),
        ("so is the stored generator of GT", encode(gt.generator) == KNOWN_ANSWER),
        ("so is e(a·G1, G2/a)", pair(A, A_INVERSE) == KNOWN_ANSWER),
        ("e(a·G1, b·G2) is not", value != KNOWN_ANSWER),
        ("e(a·G1, b·G2) = e(G1, G2)^(ab)", value == encode(gt.mul(&base, A_TIMES_B))),
    ];
    let failed = checks.iter().filter(|(_, holds)| !holds).count();
    for (claim, holds) in checks {
        let _ = writeln!(Console, "{:6} {claim}", if holds { "ok" } else { "FAILED" });
    }
    let _ = writeln!(Console, "{} passed, {failed} failed", checks.len() - failed);
    c_int::from(failed > 0)
}

/// The host's prebuilt `core` names this symbol. Panics abort here, so nothing calls it.
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(Console, "{info}");
    exit(101)
}
