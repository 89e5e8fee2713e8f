//! Rows of weights as Rice codes, which take up to a third less room than gzipped bytes.

use super::file::NetError;

/// What [`Bits::peek`] is sure to hold of a number's run of zeros, with room for its other bits.
const LONGEST_PEEK: u32 = 32;

/// Reads bits, the lowest of each byte first.
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    place: usize,
}

impl<'a> Bits<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, place: 0 }
    }

    /// The bytes after the last one that was read from.
    pub(super) fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.place.div_ceil(8)..).unwrap_or_default()
    }

    /// `count` rows. Each has a step, which is 0 for a row of zeros, a number of low bits, and its multiples.
    pub(super) fn rows<T>(&mut self, count: usize, width: usize) -> Result<Vec<T>, NetError>
    where
        T: TryFrom<i64> + Default + Clone,
    {
        let mut values = vec![T::default(); count * width];
        for row in values.chunks_mut(width) {
            let header = self.peek()?;
            let (step, low_bits) = (header as i64 & 0xFF, header as u32 >> 8 & 7);
            self.place += 11;
            for value in if step == 0 { &mut [] } else { row } {
                *value = (step * self.number(low_bits)?).try_into().map_err(|_| NetError::WeightRange)?;
            }
        }
        Ok(values)
    }

    /// A zigzag number: as many zeros as its high bits count, a one, and its low bits.
    #[inline(always)]
    fn number(&mut self, low_bits: u32) -> Result<i64, NetError> {
        let (mut bits, mut high) = (self.peek()?, 0);
        while bits.trailing_zeros() >= LONGEST_PEEK {
            high += u64::from(LONGEST_PEEK);
            self.place += LONGEST_PEEK as usize;
            bits = self.peek()?;
        }
        let zeros = bits.trailing_zeros();
        self.place += (zeros + 1 + low_bits) as usize;
        let zigzag = ((high + u64::from(zeros)) << low_bits | bits >> (zeros + 1) & !(!0 << low_bits)) as i64;
        Ok((zigzag >> 1) ^ -(zigzag & 1))
    }

    /// The next 57 bits or more. In a whole file, other weights follow the last row.
    #[inline(always)]
    fn peek(&self) -> Result<u64, NetError> {
        let bytes = self.bytes.get(self.place / 8..).and_then(<[u8]>::first_chunk).ok_or(NetError::Length)?;
        Ok(u64::from_le_bytes(*bytes) >> (self.place % 8))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bytes of these bits, in the order of reading, and eight more.
    fn bytes(text: &str) -> Vec<u8> {
        let bits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        let byte = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| 2 * byte + bit);
        bits.chunks(8).map(byte).chain([9; 8]).collect()
    }

    #[test]
    fn rows_are_their_steps_times_their_numbers() {
        let long = "0".repeat(70);
        let bytes = bytes(&format!("11000000 010 1,10 001,01 00000000 000 10000000 000 {long}1 1"));
        let mut bits = Bits::new(&bytes);
        assert_eq!(bits.rows::<i8>(3, 2), Ok(vec![-3, 15, 0, 0, 35, 0]));
        assert_eq!(bits.rest(), [9; 8]);
    }

    #[test]
    fn a_weight_out_of_range_and_a_row_without_an_end_are_refused() {
        assert_eq!(Bits::new(&bytes("11111111 000 001")).rows::<i8>(1, 1), Err(NetError::WeightRange));
        assert_eq!(Bits::new(&[&[1][..], &[0; 99]].concat()).rows::<i8>(1, 1), Err(NetError::Length));
    }
}
