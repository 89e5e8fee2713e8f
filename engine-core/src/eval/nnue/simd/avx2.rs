//! AVX2.

use super::{Block, ByteBlock, Task, Vector, block_as_registers};
use std::arch::x86_64::*;

#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1"))
        .then_some(Self(()))
    }

    #[inline]
    pub(super) fn run(self, task: impl Task) -> i32 {
        #[target_feature(enable = "avx2,popcnt,bmi1")]
        fn widened(vector: Avx2, task: impl Task) -> i32 {
            task.run(vector)
        }
        // SAFETY: `self` proves that the CPU has these features.
        unsafe { widened(self, task) }
    }
}

impl Vector for Avx2 {
    type Words = __m256i;
    type Sums = __m256i;

    block_as_registers!([__m256i; 4]);

    #[inline(always)]
    fn widen(self, block: &ByteBlock, register: usize) -> __m256i {
        let bytes = &block.0.as_chunks::<16>().0[register];
        // SAFETY: `self` proves that the CPU has AVX2, and the load is of these 16 bytes.
        unsafe { _mm256_cvtepi8_epi16(_mm_loadu_si128(bytes.as_ptr().cast())) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_add_epi16(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_mullo_epi16(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_slli_epi16::<8>(a) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_srai_epi16::<8>(a) }
    }

    #[inline(always)]
    fn clamp(self, a: __m256i, max: i16) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_min_epi16(_mm256_max_epi16(a, _mm256_setzero_si256()), _mm256_set1_epi16(max)) }
    }

    #[inline(always)]
    fn zero(self) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_setzero_si256() }
    }

    #[inline(always)]
    fn dot(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves that the CPU has AVX2.
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn total(self, sums: __m256i) -> i32 {
        // SAFETY: both types are plain integers of one size.
        unsafe { std::mem::transmute::<__m256i, [i32; 8]>(sums) }.into_iter().fold(0, i32::wrapping_add)
    }
}
