//! Whether the CPU can run the AVX2 build. `is_x86_feature_detected!` cannot tell: it says yes to
//! whatever the build assumes.

use std::arch::x86_64::__cpuid_count;

// `__cpuid_count` is safe in newer versions of Rust.
#[allow(unsafe_code, unused_unsafe)]
pub fn suits_this_build() -> bool {
    const SAVED_REGISTERS_AND_AVX: u32 = 1 << 27 | 1 << 28;
    const AVX2_AND_BMI2: u32 = 1 << 5 | 1 << 8;
    // SAFETY: every x86-64 CPU has CPUID, and answers for any leaf.
    let leaf = |number| unsafe { __cpuid_count(number, 0) };
    leaf(0).eax >= 7
        && leaf(1).ecx & SAVED_REGISTERS_AND_AVX == SAVED_REGISTERS_AND_AVX
        && leaf(7).ebx & AVX2_AND_BMI2 == AVX2_AND_BMI2
}
