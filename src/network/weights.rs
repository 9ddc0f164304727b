//! A network's weights, and their file.
//!
//! The file starts with a line that gives the format, and the architecture's version and name, such as
//! `filotto-weights 1 hex`. Each layer follows in the architecture's order: a row of weights for
//! each input, and then a row of biases. Every number has 16 bits, with the low byte first.

use crate::play::history::Fingerprint;

const FORMAT: &str = "filotto-weights";

/// A stored weight has this many bits after the binary point.
pub const WEIGHT_BITS: u32 = 11;
/// What a weight of 1 is stored as.
pub const WEIGHT_SCALE: f32 = (1 << WEIGHT_BITS) as f32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub name: &'static str,
    pub inputs: usize,
    pub outputs: usize,
}

impl Layer {
    pub const fn new(name: &'static str, inputs: usize, outputs: usize) -> Self {
        Self {
            name,
            inputs,
            outputs,
        }
    }

    /// How many numbers it has, with its biases.
    pub fn size(self) -> usize {
        (self.inputs + 1) * self.outputs
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Architecture {
    pub name: &'static str,
    /// It rises when the layers change.
    pub version: u32,
    pub layers: &'static [Layer],
}

impl Architecture {
    fn header(self) -> String {
        format!("{FORMAT} {} {}\n", self.version, self.name)
    }

    fn size(self) -> usize {
        self.layers.iter().map(|layer| layer.size()).sum()
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadWeights {
    #[error("its first line is not {0:?}")]
    Header(String),
    #[error("it has {found} bytes of weights; expected {expected}")]
    Length { found: usize, expected: usize },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    architecture: Architecture,
    numbers: Vec<i16>,
}

impl Weights {
    pub fn read(architecture: Architecture, file: &[u8]) -> Result<Self, BadWeights> {
        let header = architecture.header();
        let Some(bytes) = file.strip_prefix(header.as_bytes()) else {
            return Err(BadWeights::Header(header.trim_end().into()));
        };
        let expected = architecture.size() * size_of::<i16>();
        if bytes.len() != expected {
            let found = bytes.len();
            return Err(BadWeights::Length { found, expected });
        }
        let (pairs, _) = bytes.as_chunks();
        Ok(Self {
            architecture,
            numbers: pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect(),
        })
    }

    /// Tells these weights from any others, as in `hex-3fa91c07`.
    pub fn name(&self) -> String {
        let mix_in = |hash: Fingerprint, &number: &i16| hash.with(number as u64);
        let fingerprint = self.numbers.iter().fold(Fingerprint::default(), mix_in);
        format!("{}-{:08x}", self.architecture.name, fingerprint.short())
    }

    /// The numbers of one of the architecture's layers.
    pub fn numbers_of(&self, layer: Layer) -> &[i16] {
        let layers = self.architecture.layers.iter();
        let earlier = layers.take_while(|earlier| earlier.name != layer.name);
        let start: usize = earlier.map(|earlier| earlier.size()).sum();
        &self.numbers[start..start + layer.size()]
    }

    /// The same as a row for each input, and the row of biases.
    pub fn rows_and_biases<const OUTPUTS: usize>(
        &self,
        layer: Layer,
    ) -> (&[[i16; OUTPUTS]], &[i16; OUTPUTS]) {
        assert_eq!(layer.outputs, OUTPUTS, "the width of {}", layer.name);
        let (rows, _) = self.numbers_of(layer).as_chunks();
        (&rows[..layer.inputs], &rows[layer.inputs])
    }
}

#[cfg(feature = "train")]
impl Weights {
    /// Rounds the real numbers of all the layers, in their order.
    pub fn rounded(architecture: Architecture, reals: &[f32]) -> Self {
        assert_eq!(reals.len(), architecture.size());
        let round = |real: &f32| (real * WEIGHT_SCALE).round() as i16;
        Self {
            architecture,
            numbers: reals.iter().map(round).collect(),
        }
    }

    /// These in place of the first layers of another network, which must be as wide. Where that has
    /// more rows, these repeat.
    pub fn laid_over(&self, other: &Self) -> Self {
        let mut numbers = Vec::new();
        for (&own, layer) in self
            .architecture
            .layers
            .iter()
            .zip(other.architecture.layers)
        {
            let (rows, biases) = self.numbers_of(own).split_at(own.inputs * own.outputs);
            numbers.extend(rows.iter().cycle().take(layer.inputs * layer.outputs));
            numbers.extend(biases);
        }
        numbers.extend_from_slice(&other.numbers[numbers.len()..]);
        Self { numbers, ..*other }
    }

    pub fn to_file(&self) -> Vec<u8> {
        let mut file = self.architecture.header().into_bytes();
        file.extend(self.numbers.iter().flat_map(|number| number.to_le_bytes()));
        file
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAYERS: [Layer; 2] = [Layer::new("first", 1, 2), Layer::new("second", 1, 1)];
    const TINY: Architecture = Architecture {
        name: "tiny",
        version: 1,
        layers: &LAYERS,
    };
    const FILE: &[u8] = b"filotto-weights 1 tiny\n\x01\0\x02\0\x03\0\xff\xff\0\x01\x06\0";

    #[test]
    fn a_file_holds_each_layers_rows_and_then_its_biases() {
        let weights = Weights::read(TINY, FILE).unwrap();
        let (rows, biases) = weights.rows_and_biases(LAYERS[0]);
        assert_eq!((rows, biases), (&[[1, 2]][..], &[3, -1]));
        assert_eq!(weights.numbers_of(LAYERS[1]), [256, 6]);
    }

    #[test]
    fn another_version_or_a_cut_file_is_refused() {
        let newer = [b"filotto-weights 2", &FILE[17..]].concat();
        let why = |file: &[u8]| Weights::read(TINY, file).unwrap_err().to_string();
        assert_eq!(
            why(&newer),
            "its first line is not \"filotto-weights 1 tiny\""
        );
        assert_eq!(
            why(&FILE[..FILE.len() - 1]),
            "it has 11 bytes of weights; expected 12"
        );
    }

    #[test]
    fn the_name_changes_with_any_weight() {
        let name = |file: &[u8]| Weights::read(TINY, file).unwrap().name();
        let mut changed = FILE.to_vec();
        changed[FILE.len() - 2] += 1;
        assert!(name(FILE).starts_with("tiny-"));
        assert_ne!(name(FILE), name(&changed));
    }
}
