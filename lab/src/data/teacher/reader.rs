//! The arrays of a network file.

use anyhow::{Context, Result, ensure};

pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    fn bytes(&mut self, count: usize) -> Result<&[u8]> {
        self.0.split_off(..count).context("the network ends too early")
    }

    pub fn plain<T, const SIZE: usize>(
        &mut self,
        count: usize,
        convert: impl Fn([u8; SIZE]) -> T,
    ) -> Result<Vec<T>> {
        Ok(self.bytes(count * SIZE)?.as_chunks().0.iter().copied().map(convert).collect())
    }

    pub fn word(&mut self) -> Result<u32> {
        Ok(self.plain(1, u32::from_le_bytes)?[0])
    }

    /// An array of signed LEB128 numbers.
    pub fn packed<T: TryFrom<i64>>(&mut self, count: usize) -> Result<Vec<T>> {
        const MARK: &[u8] = b"COMPRESSED_LEB128";
        ensure!(self.bytes(MARK.len())? == MARK, "a packed array is missing");
        let len = self.word()? as usize;
        let mut bytes = self.bytes(len)?;
        let mut number =
            || T::try_from(leb128::read::signed(&mut bytes)?).ok().context("a weight is too large");
        (0..count).map(|_| number()).collect()
    }

    /// Skips the version, the hashes and the description.
    pub fn skip_header(&mut self) -> Result<()> {
        self.bytes(8)?;
        let description = self.word()? as usize;
        self.bytes(description + 4).map(drop)
    }
}

pub fn rows<T: Copy, const LEN: usize>(values: Vec<T>) -> Vec<[T; LEN]> {
    values.as_chunks().0.to_vec()
}
