//! A table's compressed values: Huffman codes for symbols, each of which is a value or a pair of symbols.

const CONSTANT_FLAG: u8 = 128;
/// Stands as the second half of a symbol that is a plain value.
const LEAF: usize = 0xFFF;
/// A signpost is a block's number and an offset in it.
const SIGNPOST_BYTES: usize = 6;

/// A place in a file. Numbers are little-endian.
pub struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl Cursor<'_> {
    pub fn number(&mut self, len: usize) -> Option<usize> {
        let start = self.skip(len)?;
        number_at(self.bytes, start, len)
    }

    /// Passes over `len` bytes, and returns where they began.
    pub fn skip(&mut self, len: usize) -> Option<usize> {
        let end = self.at.checked_add(len).filter(|&end| end <= self.bytes.len())?;
        Some(std::mem::replace(&mut self.at, end))
    }

    pub fn align(&mut self, multiple: usize) {
        self.at = self.at.next_multiple_of(multiple);
    }
}

pub fn number_at(bytes: &[u8], at: usize, len: usize) -> Option<usize> {
    Some(bytes.get(at..at + len)?.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// The codes of one length.
struct CodeLength {
    bits: u32,
    /// The least of them, shifted to the top of 64 bits, and its symbol.
    floor: u64,
    first_symbol: usize,
}

#[derive(Default)]
pub struct Pairs {
    pub flags: u8,
    /// The value of every position, if they are all the same.
    constant: Option<usize>,
    block_bytes: usize,
    /// Values between two signposts.
    span: usize,
    /// Shortest first.
    lengths: Vec<CodeLength>,
    symbols: Vec<[usize; 2]>,
    /// How many values each symbol stands for.
    runs: Vec<usize>,
    /// The sizes and the places of three areas: signposts, the values in each block, and the blocks.
    pub area_bytes: [usize; 3],
    pub areas: [usize; 3],
}

impl Pairs {
    /// Reads the description of `values` compressed values.
    pub fn read(cursor: &mut Cursor, values: usize) -> Option<Self> {
        let flags = cursor.number(1)? as u8;
        if flags & CONSTANT_FLAG != 0 {
            return Some(Self { flags, constant: Some(cursor.number(1)?), ..Self::default() });
        }
        let mut power = || cursor.number(1).filter(|&bits| bits < 32).map(|bits| 1_usize << bits);
        let (block_bytes, span) = (power()?, power()?);
        let (padding, blocks) = (cursor.number(1)?, cursor.number(4)?);
        let lengths = read_lengths(cursor)?;
        let count = cursor.number(2)?;
        let symbols: Vec<_> = (0..count)
            .map(|_| cursor.number(3).map(|both| [both & 0xFFF, both >> 12]))
            .collect::<Option<_>>()?;
        cursor.skip(count % 2)?;
        let area_bytes = [
            values.div_ceil(span) * SIGNPOST_BYTES,
            (blocks + padding) * 2,
            blocks.checked_mul(block_bytes)?,
        ];
        Some(Self {
            flags,
            block_bytes,
            span,
            lengths,
            runs: runs(&symbols)?,
            symbols,
            area_bytes,
            ..Self::default()
        })
    }

    /// The value number `index`.
    pub fn value(&self, bytes: &[u8], index: usize) -> Option<usize> {
        if self.constant.is_some() {
            return self.constant;
        }
        let (block, mut offset) = self.locate(bytes, index)?;
        let mut bit = (self.areas[2] + block * self.block_bytes) * 8;
        let mut symbol = loop {
            let window = window(bytes.get(bit / 8..)?) << (bit % 8);
            let length = self.lengths.iter().find(|length| window >= length.floor)?;
            let symbol = length.first_symbol + ((window - length.floor) >> (64 - length.bits)) as usize;
            let Some(rest) = offset.checked_sub(*self.runs.get(symbol)?) else { break symbol };
            (offset, bit) = (rest, bit + length.bits as usize);
        };
        loop {
            let [left, right] = self.symbols[symbol];
            if right == LEAF {
                return Some(left);
            }
            (symbol, offset) =
                offset.checked_sub(self.runs[left]).map_or((left, offset), |rest| (right, rest));
        }
    }

    /// The block that holds the value number `index`, and its place there.
    fn locate(&self, bytes: &[u8], index: usize) -> Option<(usize, usize)> {
        let signpost = self.areas[0] + index / self.span * SIGNPOST_BYTES;
        let values_in = |block: usize| number_at(bytes, self.areas[1] + 2 * block, 2).map(|last| last + 1);
        // A signpost points to the middle of its span.
        let (mut block, mut offset) =
            (number_at(bytes, signpost, 4)?, number_at(bytes, signpost + 4, 2)? + index % self.span);
        while offset < self.span / 2 {
            block = block.checked_sub(1)?;
            offset += values_in(block)?;
        }
        offset -= self.span / 2;
        while let Some(rest) = offset.checked_sub(values_in(block)?) {
            (block, offset) = (block + 1, rest);
        }
        Some((block, offset))
    }
}

/// The first 64 bits, with zeros beyond the end.
fn window(bytes: &[u8]) -> u64 {
    let padded = || std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
    u64::from_be_bytes(bytes.first_chunk().copied().unwrap_or_else(padded))
}

/// A canonical Huffman code, in which longer codes are smaller numbers.
fn read_lengths(cursor: &mut Cursor) -> Option<Vec<CodeLength>> {
    let (longest, shortest) =
        (cursor.number(1).filter(|&bits| bits <= 56)?, cursor.number(1).filter(|&bits| bits > 0)?);
    let read = |bits| Some(CodeLength { bits: bits as u32, floor: 0, first_symbol: cursor.number(2)? });
    let mut lengths: Vec<CodeLength> = (shortest..=longest).map(read).collect::<Option<_>>()?;
    let mut least = 0;
    for index in (1..lengths.len()).rev() {
        let longer_codes = lengths[index - 1].first_symbol.checked_sub(lengths[index].first_symbol)?;
        least = (least + longer_codes as u64) / 2;
        lengths[index - 1].floor = least << (64 - lengths[index - 1].bits);
    }
    Some(lengths)
}

/// How many values each symbol stands for; `None` if the pairs go round in a circle.
fn runs(symbols: &[[usize; 2]]) -> Option<Vec<usize>> {
    fn run(symbol: usize, symbols: &[[usize; 2]], runs: &mut [usize], depth: usize) -> Option<usize> {
        if *runs.get(symbol).filter(|_| depth <= 256)? == 0 {
            runs[symbol] = match symbols[symbol] {
                [_, LEAF] => 1,
                [left, right] => {
                    run(left, symbols, runs, depth + 1)?.checked_add(run(right, symbols, runs, depth + 1)?)?
                }
            };
        }
        Some(runs[symbol])
    }
    let mut runs = vec![0; symbols.len()];
    (0..symbols.len()).try_for_each(|symbol| run(symbol, symbols, &mut runs, 0).map(drop))?;
    Some(runs)
}
