//! The exponential function in integers, because `exp` is not the same on every platform.

/// What [`decay`] gives for 0.
pub(crate) const ONE: i64 = 1 << 30;

/// `exp(-numerator / denominator)`, for numbers that are not negative.
pub(crate) fn decay(numerator: i64, denominator: i64) -> i64 {
    const SQUARINGS: u32 = 12;
    let exponent = numerator.min(16 * denominator) * ONE / denominator;
    (0..SQUARINGS).fold(ONE - (exponent >> SQUARINGS), |power, _| power * power / ONE)
}
