//! One lane at a time: the reference for the other kernels, and the fallback for other CPUs.

use super::{Block, ByteBlock, Vector, block_as_registers};

#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Vector for Scalar {
    type Words = i16;
    type Sums = i32;

    block_as_registers!([i16; 64]);

    #[inline(always)]
    fn widen(self, block: &ByteBlock, register: usize) -> i16 {
        block.0[register].into()
    }

    #[inline(always)]
    fn add(self, a: i16, b: i16) -> i16 {
        a.wrapping_add(b)
    }

    #[inline(always)]
    fn sub(self, a: i16, b: i16) -> i16 {
        a.wrapping_sub(b)
    }

    #[inline(always)]
    fn mul(self, a: i16, b: i16) -> i16 {
        a.wrapping_mul(b)
    }

    #[inline(always)]
    fn shift_left(self, a: i16) -> i16 {
        a << 8
    }

    #[inline(always)]
    fn shift_right(self, a: i16) -> i16 {
        a >> 8
    }

    #[inline(always)]
    fn clamp(self, a: i16, max: i16) -> i16 {
        a.clamp(0, max)
    }

    #[inline(always)]
    fn zero(self) -> i32 {
        0
    }

    #[inline(always)]
    fn dot(self, sums: i32, a: i16, b: i16) -> i32 {
        sums.wrapping_add(i32::from(a) * i32::from(b))
    }

    #[inline(always)]
    fn total(self, sums: i32) -> i32 {
        sums
    }
}
