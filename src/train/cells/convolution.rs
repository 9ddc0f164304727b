//! The convolution, which corrects the policy of a few listed cells from those round them.

use std::sync::Arc;

use candle_core::{CpuStorage, CustomOp3, Layout, Result, Shape, Tensor};
use fearless_simd::{Level, dispatch};

use super::{Cells, Row, ZEROS, add, column, dot, gated, product, rows_in, rows_of, tensor_of};
use crate::filotto::bot::search::network::CHANNELS;
use crate::filotto::bot::search::network::refinement::{RINGS, ring_round};

/// In a position's array, a square that has no channels.
const NO_CELL: u32 = u32::MAX;

pub struct Corrections {
    pub cells: Arc<Cells>,
    /// By each cell's index in its position.
    pub shortlists: Vec<Vec<usize>>,
}

/// One listed cell, as the convolution sees it.
struct Neighbourhood<'a> {
    position: usize,
    square: usize,
    width: usize,
    /// For each square of the position's array, its cell.
    cell_at: &'a [u32],
    /// The sum of the channels in each ring.
    rings: [Row; RINGS.len()],
    /// After the ReLU.
    convolved: Row,
}

impl Neighbourhood<'_> {
    #[inline(always)]
    fn cells_in(&self, ring: usize) -> impl Iterator<Item = usize> {
        let cells = ring_round(self.square, ring, self.width).map(|square| self.cell_at[square]);
        cells
            .filter(|&cell| cell != NO_CELL)
            .map(|cell| cell as usize)
    }
}

impl Corrections {
    #[inline(always)]
    fn for_each_listed(&self, kernel: &[Row], mut visit: impl FnMut(&Neighbourhood)) {
        let cells = &self.cells;
        for (position, (features, shortlist)) in
            cells.positions.iter().zip(&self.shortlists).enumerate()
        {
            let mut cell_at = vec![NO_CELL; features.size];
            for (cell, &square) in cells.cells_of(position).zip(&features.squares) {
                cell_at[usize::from(square)] = cell as u32;
            }
            for &index in shortlist {
                let square = features.squares[index].into();
                let mut near = Neighbourhood {
                    position,
                    square,
                    width: features.width,
                    cell_at: &cell_at,
                    rings: [ZEROS; _],
                    convolved: ZEROS,
                };
                let mut sums = kernel[RINGS.len()];
                for (ring, weights) in kernel[..RINGS.len()].iter().enumerate() {
                    let mut sum = ZEROS;
                    for cell in near.cells_in(ring) {
                        add(&mut sum, &cells.channels[cell], 1.0);
                    }
                    add(&mut sums, &product(&sum, weights), 1.0);
                    near.rings[ring] = sum;
                }
                near.convolved = gated(sums, &sums);
                visit(&near);
            }
        }
    }
}

impl CustomOp3 for Corrections {
    fn name(&self) -> &'static str {
        "corrections"
    }

    fn cpu_fwd(
        &self,
        _: &CpuStorage,
        _: &Layout,
        kernel: &CpuStorage,
        kernel_layout: &Layout,
        queries: &CpuStorage,
        query_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let (kernel, queries) = (
            rows_in(kernel, kernel_layout)?,
            rows_in(queries, query_layout)?,
        );
        let mut corrections = Vec::new();
        dispatch!(Level::new(), _simd => self.for_each_listed(kernel, #[inline(always)] |near| {
            corrections.push(dot(&near.convolved, &queries[near.position]));
        }));
        column(corrections)
    }

    fn bwd(
        &self,
        _: &Tensor,
        kernel: &Tensor,
        queries: &Tensor,
        _: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        let (kernel, queries) = (rows_of(kernel)?, rows_of(queries)?);
        let mut gradient = gradient.flatten_all()?.to_vec1::<f32>()?.into_iter();
        let mut of_channels = vec![ZEROS; self.cells.channels.len()];
        let mut of_kernel = vec![ZEROS; kernel.len()];
        let mut of_queries = vec![ZEROS; queries.len()];
        dispatch!(Level::new(), _simd => self.for_each_listed(&kernel, #[inline(always)] |near| {
            let of_correction = gradient.next().unwrap_or_default();
            add(&mut of_queries[near.position], &near.convolved, of_correction);
            let of_sums = gated(product(&queries[near.position], &[of_correction; CHANNELS]), &near.convolved);
            add(&mut of_kernel[RINGS.len()], &of_sums, 1.0);
            for (ring, sum) in near.rings.iter().enumerate() {
                add(&mut of_kernel[ring], &product(&of_sums, sum), 1.0);
                let of_ring = product(&of_sums, &kernel[ring]);
                for cell in near.cells_in(ring) {
                    add(&mut of_channels[cell], &of_ring, 1.0);
                }
            }
        }));
        let of_table = self.cells.gradient_of_table(|_, cell| of_channels[cell])?;
        Ok((of_table, tensor_of(of_kernel)?, tensor_of(of_queries)?))
    }
}
