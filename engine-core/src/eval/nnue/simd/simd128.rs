//! WebAssembly SIMD128.

use super::{Block, ByteBlock, Vector, block_as_registers};
use std::arch::wasm32::*;

#[derive(Clone, Copy)]
pub(super) struct Simd128;

impl Vector for Simd128 {
    type Words = v128;
    type Sums = v128;

    block_as_registers!([v128; 8]);

    #[inline(always)]
    fn widen(self, block: &ByteBlock, register: usize) -> v128 {
        let bytes = &block.0.as_chunks::<8>().0[register];
        // SAFETY: the load is of these 8 bytes.
        unsafe { i16x8_load_extend_i8x8(bytes.as_ptr()) }
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        i16x8_add(a, b)
    }

    #[inline(always)]
    fn sub(self, a: v128, b: v128) -> v128 {
        i16x8_sub(a, b)
    }

    #[inline(always)]
    fn mul(self, a: v128, b: v128) -> v128 {
        i16x8_mul(a, b)
    }

    #[inline(always)]
    fn shift_left(self, a: v128) -> v128 {
        i16x8_shl(a, 8)
    }

    #[inline(always)]
    fn shift_right(self, a: v128) -> v128 {
        i16x8_shr(a, 8)
    }

    #[inline(always)]
    fn clamp(self, a: v128, max: i16) -> v128 {
        i16x8_min(i16x8_max(a, i16x8_splat(0)), i16x8_splat(max))
    }

    #[inline(always)]
    fn zero(self) -> v128 {
        i32x4_splat(0)
    }

    #[inline(always)]
    fn dot(self, sums: v128, a: v128, b: v128) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(a, b))
    }

    #[inline(always)]
    fn total(self, sums: v128) -> i32 {
        let halves = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
        i32x4_extract_lane::<0>(halves).wrapping_add(i32x4_extract_lane::<1>(halves))
    }

    #[inline(always)]
    fn totals(self, [a, b, c, d]: [v128; 4]) -> [i32; 4] {
        let pairs = |a, b| i32x4_add(i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<2, 6, 3, 7>(a, b));
        let (low, high) = (pairs(a, b), pairs(c, d));
        let totals = i32x4_add(i64x2_shuffle::<0, 2>(low, high), i64x2_shuffle::<1, 3>(low, high));
        // SAFETY: both types are plain integers of one size.
        unsafe { std::mem::transmute::<v128, [i32; 4]>(totals) }
    }

    /// In straight code V8 does all loads first and moves most to the stack. A bound that the compiler
    /// cannot know keeps a branch between the steps.
    #[inline(always)]
    fn steps(self) -> usize {
        std::hint::black_box(8)
    }
}
