//! Operations on tensors that the networks need, and that candle lacks.
//!
//! The positions of a batch have different numbers of cells. So all their cells are the rows of one
//! matrix, and [`Bags`] say which rows belong together.

use std::sync::Arc;

use anyhow::Result;
use candle_core::{CpuStorage, CustomOp1, Device, Layout, Shape, Tensor};

/// A logit is capped, so that its odds stay finite.
const HIGHEST_LOGIT: f32 = 40.0;

/// Lists of the rows of a matrix. A row may be in any number of them.
#[derive(Default)]
pub struct Bags {
    rows: Vec<u32>,
    /// Where each bag ends in `rows`.
    ends: Vec<usize>,
}

impl Bags {
    /// Adds a whole bag.
    pub fn push(&mut self, rows: impl IntoIterator<Item = usize>) {
        self.extend(rows);
        self.close();
    }

    /// Adds rows to the bag that is being filled.
    pub fn extend(&mut self, rows: impl IntoIterator<Item = usize>) {
        self.rows.extend(rows.into_iter().map(|row| row as u32));
    }

    pub fn close(&mut self) {
        self.ends.push(self.rows.len());
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// Calls `visit` with the index of each bag and each of its rows.
    #[inline]
    fn for_each_entry(&self, mut visit: impl FnMut(usize, usize)) {
        let mut start = 0;
        for (bag, &end) in self.ends.iter().enumerate() {
            for &row in &self.rows[start..end] {
                visit(bag, row as usize);
            }
            start = end;
        }
    }
}

/// A matrix with a row for each bag: the sum of its rows of `matrix`.
pub fn sum_bags(matrix: &Tensor, bags: &Arc<Bags>) -> Result<Tensor> {
    Ok(matrix.contiguous()?.apply_op1(SumBags(Arc::clone(bags)))?)
}

struct SumBags(Arc<Bags>);

impl CustomOp1 for SumBags {
    fn name(&self) -> &'static str {
        "sum-bags"
    }

    fn cpu_fwd(
        &self,
        storage: &CpuStorage,
        layout: &Layout,
    ) -> candle_core::Result<(CpuStorage, Shape)> {
        let (_, width) = layout.shape().dims2()?;
        let matrix = &storage.as_slice::<f32>()?[layout.start_offset()..];
        let mut sums = vec![0.0; self.0.count() * width];
        self.0
            .for_each_entry(|bag, row| add_row(&mut sums, bag, matrix, row, width));
        Ok((CpuStorage::F32(sums), (self.0.count(), width).into()))
    }

    /// A row's gradient is the sum of those of the bags that it is in.
    fn bwd(
        &self,
        matrix: &Tensor,
        _sums: &Tensor,
        output_gradient: &Tensor,
    ) -> candle_core::Result<Option<Tensor>> {
        let (_, width) = matrix.dims2()?;
        let output_gradient = output_gradient.flatten_all()?.to_vec1::<f32>()?;
        let mut input_gradient = vec![0.0; matrix.elem_count()];
        self.0.for_each_entry(|bag, row| {
            add_row(&mut input_gradient, row, &output_gradient, bag, width)
        });
        Tensor::from_vec(input_gradient, matrix.shape(), &Device::Cpu).map(Some)
    }
}

#[inline]
fn add_row(sums: &mut [f32], sum_row: usize, terms: &[f32], term_row: usize, width: usize) {
    let sums = &mut sums[sum_row * width..][..width];
    for (sum, term) in sums.iter_mut().zip(&terms[term_row * width..][..width]) {
        *sum += term;
    }
}

/// The numbers, row by row, as a matrix of this width.
pub fn matrix(numbers: Vec<f32>, width: usize) -> Result<Tensor> {
    let rows = numbers.len() / width;
    Ok(Tensor::from_vec(numbers, (rows, width), &Device::Cpu)?)
}

/// What a column of logits should give, when a softmax is taken within each of some bags.
#[derive(Default)]
pub struct Targets {
    bags: Bags,
    /// For each row. A bag's add up to 1.
    chances: Vec<f32>,
}

impl Targets {
    /// Adds so many rows. The first of them are a bag, with chances in proportion to `weights`,
    /// unless those are all 0.
    pub fn push(&mut self, weights: &[f32], rows: usize) {
        self.push_some(weights.iter().copied().enumerate(), rows);
    }

    /// The same for a bag of any of the rows, each with its weight.
    pub fn push_some(&mut self, weights: impl Iterator<Item = (usize, f32)> + Clone, rows: usize) {
        let start = self.chances.len();
        self.chances.resize(start + rows, 0.0);
        let total: f32 = weights.clone().map(|(_, weight)| weight).sum();
        if total > 0.0 {
            for (row, weight) in weights {
                self.chances[start + row] = weight / total;
                self.bags.extend([start + row]);
            }
            self.bags.close();
        }
    }
}

/// The mean over the bags.
pub fn cross_entropy(logits: &Tensor, targets: Targets) -> Result<Tensor> {
    let count = targets.bags.count().max(1) as f64;
    let logits = logits.clamp(-HIGHEST_LOGIT, HIGHEST_LOGIT)?;
    let totals = sum_bags(&logits.exp()?, &Arc::new(targets.bags))?;
    let of_targets = (logits * matrix(targets.chances, 1)?)?;
    Ok(((totals.log()?.sum_all()? - of_targets.sum_all()?)? / count)?)
}

/// The mean cross-entropy of a column of log odds against some chances.
pub fn binary_cross_entropy(logits: &Tensor, chances: Vec<f32>) -> Result<Tensor> {
    let logits = logits.clamp(-HIGHEST_LOGIT, HIGHEST_LOGIT)?;
    let log_totals = (logits.exp()? + 1.0)?.log()?;
    let of_targets = (logits * matrix(chances, 1)?)?;
    Ok((log_totals - of_targets)?.mean_all()?)
}
