//! NEON.

use super::{Block, ByteBlock, Vector, block_as_registers};
use std::arch::aarch64::*;

#[derive(Clone, Copy)]
pub(super) struct Neon;

impl Vector for Neon {
    type Words = int16x8_t;
    type Sums = int32x4_t;

    block_as_registers!([int16x8_t; 8]);

    #[inline(always)]
    fn widen(self, block: &ByteBlock, register: usize) -> int16x8_t {
        let bytes = &block.0.as_chunks::<8>().0[register];
        // SAFETY: every AArch64 CPU has NEON, and the load is of these 8 bytes.
        unsafe { vmovl_s8(vld1_s8(bytes.as_ptr())) }
    }

    #[inline(always)]
    fn add(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: every AArch64 CPU has NEON.
        unsafe { vaddq_s16(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: every AArch64 CPU has NEON.
        unsafe { vsubq_s16(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: every AArch64 CPU has NEON.
        unsafe { vmulq_s16(a, b) }
    }

    #[inline(always)]
    fn shift_left(self, a: int16x8_t) -> int16x8_t {
        // SAFETY: every AArch64 CPU has NEON.
        unsafe { vshlq_n_s16::<8>(a) }
    }

    #[inline(always)]
    fn shift_right(self, a: int16x8_t) -> int16x8_t {
        // SAFETY: every AArch64 CPU has NEON.
        unsafe { vshrq_n_s16::<8>(a) }
    }

    #[inline(always)]
    fn clamp(self, a: int16x8_t, max: i16) -> int16x8_t {
        // SAFETY: every AArch64 CPU has NEON.
        unsafe { vminq_s16(vmaxq_s16(a, vdupq_n_s16(0)), vdupq_n_s16(max)) }
    }

    #[inline(always)]
    fn zero(self) -> int32x4_t {
        // SAFETY: every AArch64 CPU has NEON.
        unsafe { vdupq_n_s32(0) }
    }

    #[inline(always)]
    fn dot(self, sums: int32x4_t, a: int16x8_t, b: int16x8_t) -> int32x4_t {
        // SAFETY: every AArch64 CPU has NEON.
        unsafe { vaddq_s32(sums, vmlal_high_s16(vmull_s16(vget_low_s16(a), vget_low_s16(b)), a, b)) }
    }

    #[inline(always)]
    fn total(self, sums: int32x4_t) -> i32 {
        // SAFETY: every AArch64 CPU has NEON.
        unsafe { vaddvq_s32(sums) }
    }
}
