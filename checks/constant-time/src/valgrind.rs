//! Client requests, with the codes and the calling sequence of `valgrind.h` and `memcheck.h`.

const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const MEMCHECK: usize = (b'M' as usize) << 24 | (b'C' as usize) << 16;
const MAKE_MEM_UNDEFINED: usize = MEMCHECK + 1;
const MAKE_MEM_DEFINED: usize = MEMCHECK + 2;
const GET_VBITS: usize = MEMCHECK + 8;

/// Gives 0 where there is no Valgrind.
///
/// # Safety
/// The arguments must be what the request expects, since Valgrind may write through them.
#[cfg(target_arch = "x86_64")]
unsafe fn request(code: usize, [first, second, third]: [usize; 3]) -> usize {
    let (block, mut answer) = ([code, first, second, third, 0, 0], 0);
    // SAFETY: the rotations add up to 128 bits, so a real CPU changes only its flags. Valgrind
    // reads the block and answers in rdx.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") block.as_ptr(),
            inout("rdx") answer,
            options(nostack),
        );
    }
    answer
}

#[cfg(not(target_arch = "x86_64"))]
unsafe fn request(_code: usize, _arguments: [usize; 3]) -> usize {
    0
}

pub fn is_running() -> bool {
    // SAFETY: the request takes no arguments.
    unsafe { request(RUNNING_ON_VALGRIND, [0; 3]) != 0 }
}

/// The errors so far, repeats included.
pub fn error_count() -> usize {
    // SAFETY: the request takes no arguments.
    unsafe { request(COUNT_ERRORS, [0; 3]) }
}

/// Makes Memcheck object to any branch or address that depends on `bytes`.
pub fn conceal(bytes: &mut [u8]) {
    // SAFETY: the request changes only Memcheck's record of this range.
    unsafe { request(MAKE_MEM_UNDEFINED, [bytes.as_mut_ptr() as usize, bytes.len(), 0]) };
}

/// Undoes [`conceal`].
pub fn reveal(bytes: &mut [u8]) {
    // SAFETY: the request changes only Memcheck's record of this range.
    unsafe { request(MAKE_MEM_DEFINED, [bytes.as_mut_ptr() as usize, bytes.len(), 0]) };
}

/// How many of `bytes` hold a bit that depends on concealed ones.
pub fn tainted_bytes(bytes: &[u8]) -> usize {
    let mut validity = vec![0u8; bytes.len()];
    let arguments = [bytes.as_ptr() as usize, validity.as_mut_ptr() as usize, bytes.len()];
    // SAFETY: the request writes as many bytes as `validity` holds.
    let status = unsafe { request(GET_VBITS, arguments) };
    assert_eq!(status, 1, "Memcheck gave no validity bits");
    validity.iter().filter(|&&bits| bits != 0).count()
}
