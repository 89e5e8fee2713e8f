//! The net file. docs/nets.md gives the layout.

use super::head;
use super::rice::Bits;
use super::shape::{Activation, FEATURES_PER_BUCKET, Shape};

const MAGIC: &[u8; 8] = b"WOUTNNUE";
/// A net is written in the first version that can hold it, so that older engines read it.
const VERSION: u16 = 4;
const HEADER_LEN: usize = 46;

/// Why bytes are not a usable net.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NetError {
    #[error("it is not a Whiteout net")]
    NotANet,
    #[error("it has format version {0}, and this engine reads versions up to {VERSION}")]
    Version(u16),
    #[error("it is damaged or cut short: its checksum does not match")]
    Checksum,
    #[error("its width, bucket counts or activation are not supported")]
    Shape,
    #[error("the number of its weights does not match its shape")]
    Length,
    #[error("it has weights so large that 16-bit sums could overflow")]
    WeightRange,
}

/// The contents of a net file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// The dimensions.
    pub shape: Shape,
    /// By king bucket, feature and neuron.
    pub input: Vec<i16>,
    /// By relation and neuron.
    pub relations: Vec<i8>,
    /// By neuron.
    pub input_bias: Vec<i16>,
    /// By output bucket, view (the mover's first), row and neuron.
    pub output: Vec<i16>,
    /// By output bucket, in units of `1 / (ACTIVATION_ONE * OUTPUT_ONE)`.
    pub output_bias: Vec<i32>,
    /// By output bucket, if the shape has a head.
    pub head: Vec<i16>,
}

impl Weights {
    /// A bias and 32 weights of this size still fit 16 bits.
    pub const MAX_INPUT: i16 = 990;
    /// A saturated neuron times this still fits 16 bits.
    pub const MAX_OUTPUT: i16 = 127;
    const MAX_OUTPUT_BIAS: u32 = 1 << 24;

    /// Reads and checks a net file.
    pub fn decode(bytes: &[u8]) -> Result<Self, NetError> {
        let (version, shape, payload) = read_header(bytes)?;
        let (width, bucket_len) = (shape.width, FEATURES_PER_BUCKET * shape.width);
        let (pieces, relations) = (shape.king_buckets() * FEATURES_PER_BUCKET, shape.relation_count());
        let (mut bits, mut numbers) = (Bits::new(payload), Numbers(payload.iter()));
        let (mut input, relations): (Vec<i16>, _) = if version >= 4 {
            let rows = (bits.rows(pieces, width)?, bits.rows(relations, width)?);
            numbers = Numbers(bits.rest().iter());
            rows
        } else {
            (numbers.take_small(pieces * width)?, numbers.take_small(relations * width)?)
        };
        for index in bucket_len..input.len() {
            input[index] = input[index].saturating_add(input[index - bucket_len]);
        }
        let weights = Self {
            shape,
            input,
            relations,
            input_bias: numbers.take_small(shape.width)?,
            output: numbers.take_small(shape.output_buckets * 2 * shape.output_rows() * shape.width)?,
            output_bias: (0..shape.output_buckets).map(|_| numbers.next()).collect::<Result<_, _>>()?,
            head: numbers.take_small(usize::from(shape.head) * shape.output_buckets * head::LEN)?,
        };
        if numbers.0.len() > 0 {
            return Err(NetError::Length);
        }
        let within = |values: &[i16], limit: i16| {
            values.iter().map(|value| value.unsigned_abs()).max() <= Some(limit as u16)
        };
        let in_range = within(&weights.input, Self::MAX_INPUT)
            && within(&weights.input_bias, Self::MAX_INPUT)
            && within(&weights.output, Self::MAX_OUTPUT)
            && weights.output_bias.iter().all(|bias| bias.unsigned_abs() <= Self::MAX_OUTPUT_BIAS);
        if in_range { Ok(weights) } else { Err(NetError::WeightRange) }
    }

    /// Writes a net file.
    #[cfg(any(test, feature = "internals"))]
    pub fn encode(&self) -> Vec<u8> {
        let shape = &self.shape;
        let mut bytes = MAGIC.to_vec();
        bytes.extend((1 + u16::from(shape.relations) + u16::from(shape.head)).to_le_bytes());
        bytes.extend((shape.width as u16).to_le_bytes());
        bytes.extend([shape.output_buckets as u8, u8::from(shape.activation == Activation::Squared)]);
        bytes.extend(shape.king_map);

        // Neighbouring buckets are alike, so their differences are small and compress well.
        let earlier = std::iter::repeat_n(&0, FEATURES_PER_BUCKET * shape.width).chain(&self.input);
        let differences =
            self.input.iter().zip(earlier).map(|(&weight, &earlier)| i32::from(weight) - i32::from(earlier));
        let rest = self.input_bias.iter().chain(&self.output).map(|&weight| i32::from(weight));
        let relations = self.relations.iter().map(|&weight| i32::from(weight));
        let last = self.output_bias.iter().copied().chain(self.head.iter().map(|&weight| i32::from(weight)));
        for number in differences.chain(relations).chain(rest).chain(last) {
            let mut zigzag = ((number << 1) ^ (number >> 31)) as u32;
            while zigzag >= 0x80 {
                bytes.push(zigzag as u8 | 0x80);
                zigzag >>= 7;
            }
            bytes.push(zigzag as u8);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

fn read_header(bytes: &[u8]) -> Result<(u16, Shape, &[u8]), NetError> {
    if !bytes.starts_with(MAGIC) {
        return Err(NetError::NotANet);
    }
    let (body, checksum) = bytes.split_last_chunk().ok_or(NetError::Checksum)?;
    let (header, payload) = body.split_first_chunk::<HEADER_LEN>().ok_or(NetError::Checksum)?;
    let version = u16::from_le_bytes([header[8], header[9]]);
    if !(1..=VERSION).contains(&version) {
        return Err(NetError::Version(version));
    }
    if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
        return Err(NetError::Checksum);
    }
    let shape = Shape {
        width: u16::from_le_bytes([header[10], header[11]]).into(),
        output_buckets: header[12].into(),
        activation: *[Activation::Clipped, Activation::Squared]
            .get(usize::from(header[13]))
            .ok_or(NetError::Shape)?,
        king_map: std::array::from_fn(|square| header[14 + square]),
        relations: version >= 2,
        head: version >= 3,
    };
    if shape.is_supported() { Ok((version, shape, payload)) } else { Err(NetError::Shape) }
}

/// Signed numbers in zigzag LEB128.
struct Numbers<'a>(std::slice::Iter<'a, u8>);

impl Numbers<'_> {
    #[inline]
    fn next(&mut self) -> Result<i32, NetError> {
        let mut zigzag = 0;
        for shift in [0, 7, 14, 21] {
            let byte = *self.0.next().ok_or(NetError::Length)?;
            zigzag |= i32::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Ok((zigzag >> 1) ^ -(zigzag & 1));
            }
        }
        Err(NetError::WeightRange)
    }

    fn take_small<T: TryFrom<i32> + Default + Clone>(&mut self, count: usize) -> Result<Vec<T>, NetError> {
        if count > self.0.len() {
            return Err(NetError::Length);
        }
        let mut values = vec![T::default(); count];
        for value in &mut values {
            *value = self.next()?.try_into().map_err(|_| NetError::WeightRange)?;
        }
        Ok(values)
    }
}
