//! The vector passes of the net, written once over a small set of 16-bit operations.
//!
//! Every operation wraps, so all instruction sets give the same bits in any order of summing.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
mod scalar;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod sse2;

use super::shape::ACTIVATION_ONE;

const BLOCK_LEN: usize = 64;

/// The unit in which weights and accumulators are stored.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Block(pub [i16; BLOCK_LEN]);

/// A block of small weights, which take half the room in the cache.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct ByteBlock(pub [i8; BLOCK_LEN]);

/// The weights of all inputs, row after row.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    pub pieces: &'a [Block],
    pub relations: &'a [ByteBlock],
}

/// Where some rows of the [`Tables`] begin, for each side.
#[derive(Default)]
pub(super) struct Rows {
    pub pieces: Vec<[usize; 2]>,
    pub relations: Vec<[usize; 2]>,
}

/// An instruction set. Holding a value proves that the CPU has it.
pub(super) trait Vector: Copy {
    /// 16-bit lanes.
    type Words: Copy;
    /// 32-bit lanes.
    type Sums: Copy;
    /// One [`Block`] in registers.
    type Registers: Copy + AsRef<[Self::Words]> + AsMut<[Self::Words]>;

    fn load(self, block: &Block) -> Self::Registers;
    fn store(self, registers: Self::Registers) -> Block;
    /// Loads one register's worth of `block`, widened to 16 bits.
    fn widen(self, block: &ByteBlock, register: usize) -> Self::Words;
    fn add(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn sub(self, a: Self::Words, b: Self::Words) -> Self::Words;
    fn mul(self, a: Self::Words, b: Self::Words) -> Self::Words;
    /// Clamps each lane to `0..=max`.
    fn clamp(self, a: Self::Words, max: i16) -> Self::Words;
    fn zero(self) -> Self::Sums;
    /// Adds the 32-bit product of each pair of lanes to some lane of `sums`.
    fn dot(self, sums: Self::Sums, a: Self::Words, b: Self::Words) -> Self::Sums;
    fn total(self, sums: Self::Sums) -> i32;
}

/// Implements [`Vector::load`] and [`Vector::store`].
macro_rules! block_as_registers {
    ($registers:ty) => {
        type Registers = $registers;

        #[inline(always)]
        fn load(self, block: &Block) -> $registers {
            // SAFETY: both types are 128 bytes of plain integers.
            unsafe { std::mem::transmute::<Block, $registers>(*block) }
        }

        #[inline(always)]
        fn store(self, registers: $registers) -> Block {
            // SAFETY: both types are 128 bytes of plain integers.
            unsafe { std::mem::transmute::<$registers, Block>(registers) }
        }
    };
}
use block_as_registers;

/// Work that is compiled once for each instruction set. `run` must be `#[inline(always)]`, and so
/// must all that it passes the vector to, or the wider instructions are not inlined.
pub(super) trait Task {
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
            #[cfg(target_arch = "aarch64")]
            Choice::Neon => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Choice::Simd128 => "simd128",
        }
    }

    #[inline]
    pub(super) fn run(self, task: impl Task) -> i32 {
        match self.0 {
            Choice::Scalar => run_apart(scalar::Scalar, task),
            #[cfg(target_arch = "x86_64")]
            Choice::Sse2 => run_apart(sse2::Sse2, task),
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(vector) => vector.run(task),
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

#[inline(always)]
fn combine<V: Vector, const ADD: bool>(
    vector: V,
    sums: &mut V::Registers,
    tables: Tables,
    rows: &Rows,
    (side, block): (usize, usize),
) {
    for row in &rows.pieces {
        let weights = vector.load(&tables.pieces[row[side] + block]);
        for (sum, &weight) in sums.as_mut().iter_mut().zip(weights.as_ref()) {
            *sum = if ADD { vector.add(*sum, weight) } else { vector.sub(*sum, weight) };
        }
    }
    for row in &rows.relations {
        let weights = &tables.relations[row[side] + block];
        for (register, sum) in sums.as_mut().iter_mut().enumerate() {
            let weight = vector.widen(weights, register);
            *sum = if ADD { vector.add(*sum, weight) } else { vector.sub(*sum, weight) };
        }
    }
}

/// `target = source + added - removed`, for one side.
#[inline(always)]
pub(super) fn apply<V: Vector>(
    vector: V,
    tables: Tables,
    [added, removed]: &[Rows; 2],
    side: usize,
    source: &[Block],
    target: &mut [Block],
) {
    for (block, (target, source)) in target.iter_mut().zip(source).enumerate() {
        let mut sums = vector.load(source);
        combine::<V, true>(vector, &mut sums, tables, added, (side, block));
        combine::<V, false>(vector, &mut sums, tables, removed, (side, block));
        *target = vector.store(sums);
    }
}

/// The activated neurons of both perspectives times their output weights, summed.
#[inline(always)]
pub(super) fn weighted_sum<V: Vector, const SQUARED: bool>(
    vector: V,
    perspectives: [&[Block]; 2],
    weights: [&[Block]; 2],
) -> i32 {
    let mut sums = [vector.zero(); 2];
    for index in 0..perspectives[0].len() {
        for side in 0..2 {
            let (values, factors) =
                (vector.load(&perspectives[side][index]), vector.load(&weights[side][index]));
            for (&value, &factor) in values.as_ref().iter().zip(factors.as_ref()) {
                let active = vector.clamp(value, ACTIVATION_ONE as i16);
                // (value * weight) * value keeps the first product within 16 bits.
                let factor = if SQUARED { vector.mul(active, factor) } else { factor };
                sums[side] = vector.dot(sums[side], active, factor);
            }
        }
    }
    vector.total(sums[0]).wrapping_add(vector.total(sums[1]))
}
