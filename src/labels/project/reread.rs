//! Reading a chart's table in another way, and keeping what was done to the chart by hand.

use foldhash::HashMap;

use super::{Change, Draft, Project};
use crate::labels::Position;
use crate::labels::chart::{Chart, Point};
use crate::labels::table::{Columns, Table};

/// A row's point as it was read, and as someone has left it.
struct Kept {
    unedited: Point,
    edited: Point,
    pin: Option<Position>,
    columns: Columns,
}

/// By row. It is `None` for a point that was removed by hand.
type Fates = HashMap<Option<usize>, Option<Kept>>;

impl Project {
    /// The step to `fresh`, which is the table as it is now read. `None` if it is read as before.
    pub fn rereading(&self, table: &Table, mut fresh: Chart) -> Option<Change> {
        let shown = self.draft.source.chart()?;
        let [old, new] = [shown.provenance?.reading, fresh.provenance?.reading];
        if new == old {
            return None;
        }
        // Some columns leave a row out, and it comes back as it last was.
        let steps = self.steps_back().map(|id| self.history.step(id));
        let earlier = steps.filter_map(|step| step.overwritten.draft());
        let mut fates = Fates::default();
        for draft in std::iter::once(&self.draft).chain(earlier) {
            if fresh
                .points
                .iter()
                .all(|point| fates.contains_key(&point.row))
            {
                break;
            }
            add_fates(draft, table, &mut fates);
        }

        let mut pinned_points = Vec::new();
        for mut point in std::mem::take(&mut fresh.points) {
            match fates.get(&point.row) {
                Some(Some(Kept {
                    unedited,
                    edited,
                    pin,
                    columns,
                })) => {
                    keep_edits(
                        &mut point,
                        unedited,
                        edited,
                        columns.has_axes_of(new.columns),
                    );
                    pinned_points.push((point, *pin));
                }
                Some(None) => {}
                None => pinned_points.push((point, None)),
            }
        }
        let shown_points = shown
            .points
            .iter()
            .cloned()
            .zip(self.draft.pins.iter().copied());
        pinned_points
            .extend(shown_points.filter(|(point, _)| point.row.is_none() && fresh.admits(point)));
        let (points, pins) = pinned_points.into_iter().unzip();
        fresh.points = points;

        let suggested = std::mem::replace(&mut fresh.style, shown.style);
        if !new.columns.has_axes_of(old.columns) {
            fresh.style.scales = suggested.scales;
            fresh.style.one_scale = suggested.one_scale;
            fresh.style.outlines = suggested.outlines;
            fresh.style.top = shown.style.top.or(suggested.top);
        }
        if new.columns.named_if != old.columns.named_if {
            fresh.style.top = suggested.top;
        }
        Some(Change::Reread {
            chart: fresh.into(),
            pins,
        })
    }
}

/// For the rows that a draft was read from, unless they have a fate already.
fn add_fates(draft: &Draft, table: &Table, fates: &mut Fates) -> Option<()> {
    let chart = draft.source.chart()?;
    // A record from elsewhere may name columns that its table lacks.
    let reading = Some(chart.provenance?.reading)
        .filter(|reading| reading.columns.last() < table.headings.len())?;
    let index_by_row: HashMap<_, usize> = chart
        .points
        .iter()
        .map(|point| point.row)
        .zip(0..)
        .collect();
    for unedited in table.import(reading).ok()?.chart.points {
        let row = unedited.row;
        let kept = index_by_row.get(&row).map(|&index| Kept {
            unedited,
            edited: chart.points[index].clone(),
            pin: draft.pins[index],
            columns: reading.columns,
        });
        fates.entry(row).or_insert(kept);
    }
    Some(())
}

fn keep_edits(fresh: &mut Point, unedited: &Point, edited: &Point, has_same_axes: bool) {
    if edited.name != unedited.name {
        fresh.name.clone_from(&edited.name);
    }
    if edited.priority != unedited.priority {
        fresh.priority = edited.priority;
    }
    if edited.is_named != unedited.is_named {
        fresh.is_named = edited.is_named;
    }
    if has_same_axes && [edited.x, edited.y] != [unedited.x, unedited.y] {
        fresh.x = edited.x;
        fresh.y = edited.y;
    }
}
