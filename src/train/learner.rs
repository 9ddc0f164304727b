//! Gradient descent on a network's weights, by AdamW. They are real numbers here, and are rounded
//! when they are stored.

use std::fmt;
use std::marker::PhantomData;

use anyhow::{Result, ensure};
use candle_core::{Device, Tensor, Var};
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use fastrand::Rng;

use super::Task;
use crate::network::{Layer, WEIGHT_SCALE, Weights};

const WEIGHT_DECAY: f64 = 0.03;
/// A new optimiser knows nothing of the gradients' sizes, so its rate rises over this many steps.
const WARM_UP_STEPS: usize = 100;
/// The weights that play are a running mean of those that learn, which takes out the noise of
/// single steps. The mean reaches back about this many steps.
const STEPS_AVERAGED: usize = 300;

const ANNEALING_STAGES: usize = 30;

/// A network with random weights, and no biases.
pub fn untrained<S: Task>() -> Weights {
    let mut rng = Rng::with_seed(0);
    let mut reals = Vec::new();
    for &layer in S::ARCHITECTURE.layers {
        let range = S::initial_range(layer);
        let weights = 0..layer.inputs * layer.outputs;
        reals.extend(weights.map(|_| (2.0 * rng.f32() - 1.0) * range));
        reals.extend(std::iter::repeat_n(0.0, layer.outputs));
    }
    Weights::rounded(S::ARCHITECTURE, &reals)
}

/// The range of random weights with which a layer and its ReLU keep the size of their inputs.
pub fn he_uniform_bound(layer: Layer) -> f32 {
    (6.0 / layer.inputs as f32).sqrt()
}

struct LayerParameters {
    layer: Layer,
    /// A row for each input.
    weights: Var,
    biases: Var,
}

/// The weights as variables, whose gradients are tracked.
pub struct Parameters(Vec<LayerParameters>);

impl Parameters {
    pub fn new<S: Task>(stored: &Weights) -> Result<Self> {
        let mut layers = Vec::new();
        for &layer in S::ARCHITECTURE.layers {
            let real = |&number: &i16| f32::from(number) / WEIGHT_SCALE;
            let reals: Vec<f32> = stored.numbers_of(layer).iter().map(real).collect();
            let (weights, biases) = reals.split_at(layer.inputs * layer.outputs);
            layers.push(LayerParameters {
                layer,
                weights: Var::from_slice(weights, (layer.inputs, layer.outputs), &Device::Cpu)?,
                biases: Var::from_slice(biases, (1, layer.outputs), &Device::Cpu)?,
            });
        }
        Ok(Self(layers))
    }

    /// A fully connected layer, applied to each row of `inputs`.
    pub fn apply(&self, layer: Layer, inputs: &Tensor) -> Result<Tensor> {
        self.add_biases(layer, &inputs.matmul(self.weights_of(layer))?)
    }

    pub fn weights_of(&self, layer: Layer) -> &Tensor {
        &self.of(layer).weights
    }

    /// A row for each input, and then one of biases.
    pub fn with_biases_below(&self, layer: Layer) -> Result<Tensor> {
        let LayerParameters {
            weights, biases, ..
        } = self.of(layer);
        Ok(Tensor::cat(&[weights.as_tensor(), biases.as_tensor()], 0)?)
    }

    /// As a product with a column of ones, this is several times as fast as a broadcast sum.
    pub fn add_biases(&self, layer: Layer, sums: &Tensor) -> Result<Tensor> {
        let ones = Tensor::ones((sums.dim(0)?, 1), sums.dtype(), sums.device())?;
        Ok((sums + ones.matmul(&self.of(layer).biases)?)?)
    }

    fn of(&self, layer: Layer) -> &LayerParameters {
        let found = self.0.iter().find(|parameters| parameters.layer == layer);
        found.expect("a layer of the architecture")
    }

    /// In the order of a file of weights.
    fn variables(&self) -> impl Iterator<Item = &Var> {
        let layers = self.0.iter();
        layers.flat_map(|layer| [&layer.weights, &layer.biases])
    }

    fn reals(&self) -> Result<Vec<f32>> {
        let mut reals = Vec::new();
        for variable in self.variables() {
            reals.extend(variable.flatten_all()?.to_vec1::<f32>()?);
        }
        Ok(reals)
    }
}

#[derive(Default)]
pub struct MeanLosses {
    pub value: f32,
    pub policy: f32,
}

impl fmt::Display for MeanLosses {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { value, policy } = self;
        write!(formatter, "{value:.4} in value and {policy:.3} in policy")
    }
}

pub struct Learner<S> {
    parameters: Parameters,
    optimiser: AdamW,
    rate: f64,
    steps_done: usize,
    running_mean: Vec<f32>,
    subject: PhantomData<S>,
}

impl<S: Task> Learner<S> {
    pub fn new(stored: &Weights, rate: f64) -> Result<Self> {
        let parameters = Parameters::new::<S>(stored)?;
        let settings = ParamsAdamW {
            weight_decay: WEIGHT_DECAY,
            ..ParamsAdamW::default()
        };
        Ok(Self {
            optimiser: AdamW::new(parameters.variables().cloned().collect(), settings)?,
            running_mean: parameters.reals()?,
            parameters,
            rate,
            steps_done: 0,
            subject: PhantomData,
        })
    }

    /// Learns from so many samples, which are drawn at random.
    pub fn learn(
        &mut self,
        samples: &[S::Sample],
        draws: usize,
        rng: &mut Rng,
    ) -> Result<MeanLosses> {
        let steps = draws.div_ceil(S::BATCH);
        let mut mean = MeanLosses::default();
        for _ in 0..steps {
            let draw = |_| &samples[rng.usize(..samples.len())];
            let batch: Vec<&S::Sample> = (0..S::BATCH).map(draw).collect();
            let losses = S::losses(&self.parameters, &batch, rng)?;
            mean.value += losses.value.to_scalar::<f32>()? / steps as f32;
            mean.policy += losses.policy.to_scalar::<f32>()? / steps as f32;
            let weighted_value = (losses.value * S::VALUE_WEIGHT)?;
            self.step(&(weighted_value + losses.policy)?)?;
        }
        Ok(mean)
    }

    /// Draws each sample about so many times, while the rate falls evenly. Returns the last losses.
    pub fn anneal(
        &mut self,
        samples: &[S::Sample],
        epochs: usize,
        rng: &mut Rng,
    ) -> Result<MeanLosses> {
        let top_rate = self.rate;
        let mut losses = MeanLosses::default();
        for stages_left in (1..=ANNEALING_STAGES).rev() {
            self.rate = top_rate * stages_left as f64 / ANNEALING_STAGES as f64;
            losses = self.learn(
                samples,
                (epochs * samples.len()).div_ceil(ANNEALING_STAGES),
                rng,
            )?;
        }
        Ok(losses)
    }

    fn step(&mut self, loss: &Tensor) -> Result<()> {
        self.steps_done += 1;
        let warm_up_factor = self.steps_done.min(WARM_UP_STEPS) as f64 / WARM_UP_STEPS as f64;
        self.optimiser.set_learning_rate(warm_up_factor * self.rate);
        self.optimiser.backward_step(loss)?;
        let steps_averaged = self.steps_done.min(STEPS_AVERAGED) as f32;
        for (mean, real) in self.running_mean.iter_mut().zip(self.parameters.reals()?) {
            *mean += (real - *mean) / steps_averaged;
        }
        Ok(())
    }

    pub fn weights(&self) -> Result<Weights> {
        let can_be_stored = |real: &f32| real.abs() * WEIGHT_SCALE <= f32::from(i16::MAX);
        ensure!(
            self.running_mean.iter().all(can_be_stored),
            "the weights have diverged; try a lower --learning-rate"
        );
        Ok(Weights::rounded(S::ARCHITECTURE, &self.running_mean))
    }
}
