//! The small set of 16-bit vector operations over which the net's passes are written.
//!
//! Every operation wraps, so all instruction sets give the same bits in any order of summing.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "aarch64")]
mod neon;
mod passes;
mod scalar;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;

pub(super) use passes::{Rows, Tables, apply, dense, partial_sums, product, weighted_sum};

const BLOCK_LEN: usize = 64;

/// The unit in which weights and accumulators are stored.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Block(pub [i16; BLOCK_LEN]);

/// A block of small weights, which take half the room in the cache.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct ByteBlock(pub [i8; BLOCK_LEN]);

/// A block of small weights, two to a word, so that several rows can be summed before they are widened.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct PackedBlock([i16; BLOCK_LEN / 2]);

impl PackedBlock {
    /// The first half goes into the low bytes, raised by 128 so that they count as unsigned.
    pub fn new(weights: [i8; BLOCK_LEN]) -> Self {
        Self(std::array::from_fn(|at| {
            i16::from(weights[at + BLOCK_LEN / 2]) << 8 | (i16::from(weights[at]) + 128)
        }))
    }
}

/// An instruction set. Holding a value proves that the CPU has it.
pub trait Vector: Copy {
    /// 16-bit lanes.
    type Words: Copy;
    /// 32-bit lanes.
    type Sums: Copy;

    fn words(self, block: &Block) -> &[Self::Words];
    fn words_mut(self, block: &mut Block) -> &mut [Self::Words];
    fn packed(self, block: &PackedBlock) -> &[Self::Words];
    /// Loads one register's worth of `block`, widened to 16 bits.
    fn widen(self, block: &ByteBlock, register: usize) -> Self::Words;
    fn add(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn sub(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn mul(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// Shifts each lane left by a byte.
    fn shift_left(self, a: Self::Words) -> Self::Words;
    /// Shifts each lane right by a byte, and keeps its sign.
    fn shift_right(self, a: Self::Words) -> Self::Words;
    /// Clamps each lane to `0..=max`.
    fn clamp(self, a: Self::Words, max: i16) -> Self::Words;
    fn zero(self) -> Self::Sums;
    /// Adds the 32-bit product of each pair of lanes to some lane of `sums`.
    fn dot(self, sums: Self::Sums, a: Self::Words, b: Self::Words) -> Self::Sums;
    fn total(self, sums: Self::Sums) -> i32;

    /// Four totals at once.
    #[inline(always)]
    fn totals(self, [a, b, c, d]: [Self::Sums; 4]) -> [i32; 4] {
        [self.total(a), self.total(b), self.total(c), self.total(d)]
    }

    /// How many registers make a block, for the bound of a loop with many loads.
    #[inline(always)]
    fn steps(self) -> usize {
        size_of::<Block>() / size_of::<Self::Words>()
    }
}

/// Implements [`Vector::words`], [`Vector::words_mut`] and [`Vector::packed`].
macro_rules! block_as_registers {
    ($registers:ty) => {
        #[inline(always)]
        fn words(self, block: &Block) -> &[Self::Words] {
            // SAFETY: both types are 128 bytes of plain integers, and a block is aligned for any vector.
            unsafe { &*std::ptr::from_ref(block).cast::<$registers>() }
        }

        #[inline(always)]
        fn words_mut(self, block: &mut Block) -> &mut [Self::Words] {
            // SAFETY: as above.
            unsafe { &mut *std::ptr::from_mut(block).cast::<$registers>() }
        }

        #[inline(always)]
        fn packed(self, block: &super::PackedBlock) -> &[Self::Words] {
            let len = size_of_val(block) / size_of::<Self::Words>();
            // SAFETY: as above, for 64 bytes.
            unsafe { std::slice::from_raw_parts(std::ptr::from_ref(block).cast(), len) }
        }
    };
}
use block_as_registers;

/// Work that is compiled once for each instruction set. `run` must be `#[inline(always)]`, and so
/// must all that it passes the vector to, or the wider instructions are not inlined.
pub(crate) trait Task {
    fn run<V: Vector>(self, vector: V) -> i32;
}

/// An instruction set that this CPU can run the net on.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Choice);

#[derive(Clone, Copy, Debug)]
enum Choice {
    Scalar,
    #[cfg(target_arch = "x86_64")]
    Sse2,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

impl Kernel {
    /// The kernels that run here, slowest first.
    pub fn available() -> Vec<Self> {
        let choices = [
            Some(Choice::Scalar),
            #[cfg(target_arch = "x86_64")]
            Some(Choice::Sse2),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Choice::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "aarch64")]
            Some(Choice::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Choice::Simd128),
        ];
        choices.into_iter().flatten().map(Self).collect()
    }

    /// The fastest kernel that runs here.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(Self(Choice::Scalar))
    }

    /// The instruction set's name, in lower case.
    pub fn name(self) -> &'static str {
        match self.0 {
            Choice::Scalar => "scalar",
            #[cfg(target_arch = "x86_64")]
            Choice::Sse2 => "sse2",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Choice::Neon => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Choice::Simd128 => "simd128",
        }
    }

    #[inline]
    pub(crate) fn run(self, task: impl Task) -> i32 {
        match self.0 {
            Choice::Scalar => run_apart(scalar::Scalar, task),
            #[cfg(target_arch = "x86_64")]
            Choice::Sse2 => run_apart(sse2::Sse2, task),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(vector) => vector.run(task),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(vector) => vector.run(task),
            #[cfg(target_arch = "aarch64")]
            Choice::Neon => run_apart(neon::Neon, task),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Choice::Simd128 => run_apart(simd128::Simd128, task),
        }
    }
}

/// Keeps the kernels that are not in use out of the search's code.
#[inline(never)]
fn run_apart(vector: impl Vector, task: impl Task) -> i32 {
    task.run(vector)
}
