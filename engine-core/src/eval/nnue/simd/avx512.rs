//! AVX-512.

use super::{Block, ByteBlock, Task, Vector, block_as_registers};
use std::arch::x86_64::*;

#[derive(Clone, Copy, Debug)]
pub(super) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1"))
        .then_some(Self(()))
    }

    #[inline]
    pub(super) fn run(self, task: impl Task) -> i32 {
        #[target_feature(enable = "avx512bw,popcnt,bmi1")]
        fn widened(vector: Avx512, task: impl Task) -> i32 {
            task.run(vector)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { widened(self, task) }
    }
}

impl Vector for Avx512 {
    type Words = __m512i;
    type Sums = __m512i;

    block_as_registers!([__m512i; 2]);

    #[inline(always)]
    fn widen(self, block: &ByteBlock, register: usize) -> __m512i {
        let bytes = &block.0.as_chunks::<32>().0[register];
        // SAFETY: `self` proves that the CPU has AVX-512, and the load is of these 32 bytes.
        unsafe { _mm512_cvtepi8_epi16(_mm256_loadu_si256(bytes.as_ptr().cast())) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_add_epi16(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_mullo_epi16(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_slli_epi16::<8>(a) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_srai_epi16::<8>(a) }
    }

    #[inline(always)]
    fn clamp(self, a: __m512i, max: i16) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_min_epi16(_mm512_max_epi16(a, _mm512_setzero_si512()), _mm512_set1_epi16(max)) }
    }

    #[inline(always)]
    fn zero(self) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_setzero_si512() }
    }

    #[inline(always)]
    fn dot(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the CPU has AVX-512.
        unsafe { _mm512_add_epi32(sums, _mm512_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn total(self, sums: __m512i) -> i32 {
        // SAFETY: both types are plain integers of one size.
        unsafe { std::mem::transmute::<__m512i, [i32; 16]>(sums) }.into_iter().fold(0, i32::wrapping_add)
    }
}
