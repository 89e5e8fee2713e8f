//! SSE2.

use super::{Block, ByteBlock, Vector, block_as_registers};
use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(super) struct Sse2;

impl Vector for Sse2 {
    type Words = __m128i;
    type Sums = __m128i;

    block_as_registers!([__m128i; 8]);

    #[inline(always)]
    fn widen(self, block: &ByteBlock, register: usize) -> __m128i {
        let bytes = &block.0.as_chunks::<8>().0[register];
        // SAFETY: every x86-64 CPU has SSE2, and the load is of these 8 bytes.
        unsafe {
            let low = _mm_loadl_epi64(bytes.as_ptr().cast());
            _mm_srai_epi16(_mm_unpacklo_epi8(low, low), 8)
        }
    }

    #[inline(always)]
    fn add(self, a: __m128i, b: __m128i) -> __m128i {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { _mm_add_epi16(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m128i, b: __m128i) -> __m128i {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { _mm_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: __m128i, b: __m128i) -> __m128i {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { _mm_mullo_epi16(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: __m128i) -> __m128i {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { _mm_slli_epi16::<8>(a) }
    }

    #[inline(always)]
    fn shift_right(self, a: __m128i) -> __m128i {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { _mm_srai_epi16::<8>(a) }
    }

    #[inline(always)]
    fn clamp(self, a: __m128i, max: i16) -> __m128i {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { _mm_min_epi16(_mm_max_epi16(a, _mm_setzero_si128()), _mm_set1_epi16(max)) }
    }

    #[inline(always)]
    fn zero(self) -> __m128i {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { _mm_setzero_si128() }
    }

    #[inline(always)]
    fn dot(self, sums: __m128i, a: __m128i, b: __m128i) -> __m128i {
        // SAFETY: every x86-64 CPU has SSE2.
        unsafe { _mm_add_epi32(sums, _mm_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn total(self, sums: __m128i) -> i32 {
        // SAFETY: both types are plain integers of one size.
        unsafe { std::mem::transmute::<__m128i, [i32; 4]>(sums) }.into_iter().fold(0, i32::wrapping_add)
    }
}
