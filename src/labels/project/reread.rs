//! Reading a chart's table in another way, and keeping what was done to the chart by hand.

use foldhash::HashMap;

use super::{Change, Draft};
use crate::labels::chart::{Chart, Point};
use crate::labels::table::Table;

impl Draft {
    /// The step to `fresh`, which is the table as it is now read. `None` if it is read as before.
    pub fn rereading(&self, table: &Table, mut fresh: Chart) -> Option<Change> {
        let shown = self.source.chart()?;
        let old_reading = shown.provenance?.reading;
        let new_reading = fresh.provenance?.reading;
        // A record from elsewhere may name columns that its table lacks.
        if new_reading == old_reading || old_reading.columns.last() >= table.headings.len() {
            return None;
        }
        let unedited = table.import(old_reading).ok()?.chart;
        let [unedited_by_row, shown_by_row] = [&unedited, shown].map(index_by_row);
        let has_same_axes = old_reading.columns.axes() == new_reading.columns.axes()
            && old_reading.columns.is_map == new_reading.columns.is_map;

        let mut pinned_points = Vec::new();
        for mut point in std::mem::take(&mut fresh.points) {
            match (
                unedited_by_row.get(&point.row),
                shown_by_row.get(&point.row),
            ) {
                (Some(&before), Some(&index)) => {
                    keep_edits(
                        &mut point,
                        &unedited.points[before],
                        &shown.points[index],
                        has_same_axes,
                    );
                    pinned_points.push((point, self.pins[index]));
                }
                // It was removed by hand.
                (Some(_), None) => {}
                (None, _) => pinned_points.push((point, None)),
            }
        }
        let shown_points = shown.points.iter().cloned().zip(self.pins.iter().copied());
        pinned_points
            .extend(shown_points.filter(|(point, _)| point.row.is_none() && fresh.admits(point)));

        let pins;
        (fresh.points, pins) = pinned_points.into_iter().unzip();
        let suggested = std::mem::replace(&mut fresh.style, shown.style);
        if !has_same_axes {
            fresh.style.scales = suggested.scales;
            fresh.style.one_scale = suggested.one_scale;
            fresh.style.top = shown.style.top.or(suggested.top);
        }
        if new_reading.columns.named_if != old_reading.columns.named_if {
            fresh.style.top = suggested.top;
        }
        Some(Change::Reread {
            chart: fresh.into(),
            pins,
        })
    }
}

fn index_by_row(chart: &Chart) -> HashMap<Option<usize>, usize> {
    chart
        .points
        .iter()
        .map(|point| point.row)
        .zip(0..)
        .collect()
}

fn keep_edits(fresh: &mut Point, unedited: &Point, shown: &Point, has_same_axes: bool) {
    if shown.name != unedited.name {
        fresh.name.clone_from(&shown.name);
    }
    if shown.priority != unedited.priority {
        fresh.priority = shown.priority;
    }
    if shown.is_named != unedited.is_named {
        fresh.is_named = shown.is_named;
    }
    if has_same_axes && [shown.x, shown.y] != [unedited.x, unedited.y] {
        fresh.x = shown.x;
        fresh.y = shown.y;
    }
}
