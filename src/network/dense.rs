//! A fully connected layer, in floating point.

use super::{Layer, WEIGHT_SCALE, Weights};

pub struct Dense<const INPUTS: usize, const OUTPUTS: usize> {
    /// A row for each input.
    pub weights: [[f32; OUTPUTS]; INPUTS],
    pub biases: [f32; OUTPUTS],
}

impl<const INPUTS: usize, const OUTPUTS: usize> Dense<INPUTS, OUTPUTS> {
    pub fn new(weights: &Weights, layer: Layer) -> Self {
        let (rows, biases) = weights.rows_and_biases::<OUTPUTS>(layer);
        let real = |row: &[i16; OUTPUTS]| row.map(|weight| f32::from(weight) / WEIGHT_SCALE);
        Self {
            weights: std::array::from_fn(|input| real(&rows[input])),
            biases: real(biases),
        }
    }

    /// Each output is summed in the order of the inputs, so vector instructions of any width give
    /// the same result.
    #[inline(always)]
    pub fn apply(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        let mut outputs = self.biases;
        for (input, row) in inputs.iter().zip(&self.weights) {
            for (output, weight) in outputs.iter_mut().zip(row) {
                *output += input * weight;
            }
        }
        outputs
    }
}

#[inline(always)]
pub fn relu<const UNITS: usize>(mut units: [f32; UNITS]) -> [f32; UNITS] {
    for unit in &mut units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
    units
}
