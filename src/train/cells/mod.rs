//! The part of a line network that works on every cell, as operations of candle.
//!
//! A batch has tens of thousands of cells. Built from candle's own operations, this part would make
//! a dozen tensors of that size, and take several times as long. So its gradients are written out.

mod convolution;

use std::sync::Arc;

use candle_core::{CpuStorage, CustomOp1, CustomOp2, Device, Layout, Result, Shape, Tensor};
use fearless_simd::{Level, dispatch};

use crate::filotto::bot::search::network::CHANNELS;
use convolution::Corrections;

type Row = [f32; CHANNELS];
const ZEROS: Row = [0.0; CHANNELS];

/// The active cells of one position.
pub struct Features {
    pub squares: Vec<u16>,
    /// For each cell in turn, its rows of the table.
    pub rows: Vec<u16>,
    /// Of the position's array.
    pub size: usize,
    pub width: usize,
}

impl Features {
    fn rows_by_cell(&self) -> impl Iterator<Item = &[u16]> {
        self.rows
            .chunks_exact((self.rows.len() / self.squares.len().max(1)).max(1))
    }
}

/// The cells of some positions, one after another, with their channels.
pub struct Cells {
    positions: Vec<Arc<Features>>,
    /// Where each position's cells start, and where the last ends.
    starts: Vec<usize>,
    channels: Vec<Row>,
    /// A row for each kind of line, and then the biases.
    table: Tensor,
}

#[inline(always)]
fn add(sums: &mut Row, terms: &Row, factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

#[inline(always)]
fn product(one: &Row, other: &Row) -> Row {
    let mut products = *one;
    for (product, factor) in products.iter_mut().zip(other) {
        *product *= factor;
    }
    products
}

/// It adds halves, which vector instructions can do.
#[inline(always)]
fn dot(one: &Row, other: &Row) -> f32 {
    let mut terms = product(one, other);
    for half in [16, 8, 4, 2, 1] {
        for index in 0..half {
            terms[index] += terms[index + half];
        }
    }
    terms[0]
}

/// The terms where the gate is above zero, which is both a ReLU and its gradient.
#[inline(always)]
fn gated(mut terms: Row, gate: &Row) -> Row {
    for (term, &gate) in terms.iter_mut().zip(gate) {
        *term = if gate > 0.0 { *term } else { 0.0 };
    }
    terms
}

fn rows_of(tensor: &Tensor) -> Result<Vec<Row>> {
    Ok(tensor
        .flatten_all()?
        .to_vec1::<f32>()?
        .as_chunks()
        .0
        .to_vec())
}

fn rows_in<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<&'a [Row]> {
    Ok(storage.as_slice::<f32>()?[layout.start_offset()..]
        .as_chunks()
        .0)
}

fn tensor_of(rows: Vec<Row>) -> Result<Option<Tensor>> {
    let shape = (rows.len(), CHANNELS);
    Tensor::from_vec(rows.into_flattened(), shape, &Device::Cpu).map(Some)
}

fn column(numbers: Vec<f32>) -> Result<(CpuStorage, Shape)> {
    let shape = (numbers.len(), 1).into();
    Ok((CpuStorage::F32(numbers), shape))
}

impl Cells {
    pub fn new(table: Tensor, positions: Vec<Arc<Features>>) -> Result<Arc<Self>> {
        let rows = rows_of(&table)?;
        let biases = rows[rows.len() - 1];
        let mut starts = vec![0];
        let mut channels = Vec::with_capacity(
            positions
                .iter()
                .map(|position| position.squares.len())
                .sum(),
        );
        dispatch!(Level::new(), _simd => for position in &positions {
            for cell in position.rows_by_cell() {
                let mut sums = biases;
                for &row in cell {
                    add(&mut sums, &rows[usize::from(row)], 1.0);
                }
                channels.push(gated(sums, &sums));
            }
            starts.push(channels.len());
        });
        Ok(Arc::new(Self {
            positions,
            starts,
            channels,
            table,
        }))
    }

    pub fn cells_of(&self, position: usize) -> std::ops::Range<usize> {
        self.starts[position]..self.starts[position + 1]
    }

    /// A row for each position: the sum of its cells' channels.
    pub fn pooled(self: &Arc<Self>) -> Result<Tensor> {
        self.table.apply_op1(Pool(Arc::clone(self)))
    }

    /// A row for each cell: the product of its channels with its position's query.
    pub fn products(self: &Arc<Self>, queries: &Tensor) -> Result<Tensor> {
        self.table.apply_op2(queries, Products(Arc::clone(self)))
    }

    /// The same for the convolution, on the listed cells of each position. The kernel's last row is its biases.
    pub fn corrections(
        self: &Arc<Self>,
        shortlists: Vec<Vec<usize>>,
        kernel: &Tensor,
        queries: &Tensor,
    ) -> Result<Tensor> {
        let cells = Arc::clone(self);
        self.table
            .apply_op3(kernel, queries, Corrections { cells, shortlists })
    }

    /// From the gradient of the channels, which is asked for by position and cell.
    #[inline(always)]
    fn gradient_of_table(
        &self,
        of_channels: impl Fn(usize, usize) -> Row,
    ) -> Result<Option<Tensor>> {
        let mut gradient = vec![ZEROS; self.table.dim(0)?];
        let mut of_biases = ZEROS;
        dispatch!(Level::new(), _simd => for (position, features) in self.positions.iter().enumerate() {
            for (cell, rows) in self.cells_of(position).zip(features.rows_by_cell()) {
                let of_sums = gated(of_channels(position, cell), &self.channels[cell]);
                add(&mut of_biases, &of_sums, 1.0);
                for &row in rows {
                    add(&mut gradient[usize::from(row)], &of_sums, 1.0);
                }
            }
        });
        gradient.pop();
        gradient.push(of_biases);
        tensor_of(gradient)
    }

    /// For each position, the sum of its cells' channels, each with its weight.
    #[inline(always)]
    fn weighted_sums(&self, weight_of: impl Fn(usize) -> f32) -> Vec<Row> {
        let mut sums = vec![ZEROS; self.positions.len()];
        dispatch!(Level::new(), _simd => for (position, stored) in sums.iter_mut().enumerate() {
            let mut sum = ZEROS;
            for cell in self.cells_of(position) {
                add(&mut sum, &self.channels[cell], weight_of(cell));
            }
            *stored = sum;
        });
        sums
    }
}

struct Pool(Arc<Cells>);

impl CustomOp1 for Pool {
    fn name(&self) -> &'static str {
        "pool"
    }

    fn cpu_fwd(&self, _: &CpuStorage, _: &Layout) -> Result<(CpuStorage, Shape)> {
        let sums = self.0.weighted_sums(|_| 1.0);
        let shape = (sums.len(), CHANNELS).into();
        Ok((CpuStorage::F32(sums.into_flattened()), shape))
    }

    fn bwd(&self, _: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        let gradient = rows_of(gradient)?;
        self.0.gradient_of_table(|position, _| gradient[position])
    }
}

struct Products(Arc<Cells>);

impl CustomOp2 for Products {
    fn name(&self) -> &'static str {
        "products"
    }

    fn cpu_fwd(
        &self,
        _: &CpuStorage,
        _: &Layout,
        queries: &CpuStorage,
        layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let cells = &self.0;
        let queries = rows_in(queries, layout)?;
        let mut products = Vec::with_capacity(cells.channels.len());
        dispatch!(Level::new(), _simd => for (position, query) in queries.iter().enumerate() {
            for channels in &cells.channels[cells.cells_of(position)] {
                products.push(dot(channels, query));
            }
        });
        column(products)
    }

    fn bwd(
        &self,
        _: &Tensor,
        queries: &Tensor,
        _: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>)> {
        let queries = rows_of(queries)?;
        let gradient = gradient.flatten_all()?.to_vec1::<f32>()?;
        let of_channels =
            |position: usize, cell: usize| product(&queries[position], &[gradient[cell]; CHANNELS]);
        let of_queries = self.0.weighted_sums(|cell| gradient[cell]);
        Ok((
            self.0.gradient_of_table(of_channels)?,
            tensor_of(of_queries)?,
        ))
    }
}

#[cfg(test)]
mod tests {
    use candle_core::Var;
    use fastrand::Rng;

    use super::*;
    use crate::filotto::bot::search::network::refinement::RINGS;

    #[test]
    fn the_gradients_are_the_slopes() {
        let mut rng = Rng::with_seed(1);
        let mut random =
            |rows: usize| Vec::from_iter((0..rows * CHANNELS).map(|_| rng.f32() - 0.4));
        let inputs = [random(5), random(RINGS.len() + 1), random(2)];
        let position = |squares: &[u16], rows: &[u16]| {
            Arc::new(Features {
                squares: squares.into(),
                rows: rows.into(),
                size: 49,
                width: 7,
            })
        };
        let positions = vec![
            position(&[16, 17, 25], &[0, 1, 1, 2, 3, 0]),
            position(&[18, 32], &[2, 2, 3, 1]),
        ];
        let loss_at = |inputs: &[Vec<f32>; 3]| {
            let variables = inputs.each_ref().map(|input| {
                Var::from_slice(input, (input.len() / CHANNELS, CHANNELS), &Device::Cpu).unwrap()
            });
            let [table, kernel, queries] = &variables;
            let cells = Cells::new(table.as_tensor().clone(), positions.clone()).unwrap();
            let corrections = cells.corrections(vec![vec![0, 2], vec![1]], kernel, queries);
            let outputs = [cells.pooled(), cells.products(queries), corrections];
            let [first, second, third] =
                outputs.map(|output| output.unwrap().sqr().unwrap().sum_all().unwrap());
            ((first + second + third).unwrap(), variables)
        };
        let (loss, variables) = loss_at(&inputs);
        let gradients = loss.backward().unwrap();
        for (input, variable) in variables.iter().enumerate() {
            let direction = random(inputs[input].len() / CHANNELS);
            let moved = |distance: f32| {
                let mut inputs = inputs.clone();
                inputs[input]
                    .iter_mut()
                    .zip(&direction)
                    .for_each(|(number, step)| *number += distance * step);
                loss_at(&inputs).0.to_scalar::<f32>().unwrap()
            };
            let slope = (moved(0.001) - moved(-0.001)) / 0.002;
            let gradient = rows_of(gradients.get(variable).unwrap())
                .unwrap()
                .into_flattened();
            let expected: f32 = gradient
                .iter()
                .zip(&direction)
                .map(|(one, other)| one * other)
                .sum();
            assert!(
                (slope / expected - 1.0).abs() < 0.02,
                "{input}: {slope} {expected}"
            );
        }
    }
}
