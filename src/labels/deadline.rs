//! A time limit for the work that comes before the first answer.
//!
//! On nearly every map that work is short, and cutting it would only spoil the answer. So the clock
//! is ignored until a good deal has been done. A budget's nodes are not counted here at all.

/// About a tenth of a second's worth of visits to the boxes of a spatial index.
const FREE_VISITS: usize = 6_000_000;
/// What a query visits besides the boxes that it finds.
const VISITS_PER_QUERY: usize = 200;
const VISITS_PER_CLOCK_CHECK: usize = 4_000;

pub struct Deadline<'a> {
    clock: Option<&'a dyn Fn() -> f64>,
    /// The share of the time at which it passes.
    share: f64,
    visits_until_check: usize,
    has_passed: bool,
}

impl<'a> Deadline<'a> {
    pub fn new(clock: Option<&'a dyn Fn() -> f64>, share: f64) -> Self {
        Self {
            clock,
            share,
            visits_until_check: FREE_VISITS,
            has_passed: false,
        }
    }

    pub fn never() -> Self {
        Self::new(None, 1.0)
    }

    pub fn count_query(&mut self, boxes_found: usize) {
        let visits = VISITS_PER_QUERY + boxes_found;
        self.visits_until_check = self.visits_until_check.saturating_sub(visits);
        if self.visits_until_check == 0 {
            self.visits_until_check = VISITS_PER_CLOCK_CHECK;
            self.has_passed = self.clock.is_some_and(|clock| clock() >= self.share);
        }
    }

    pub fn has_passed(&self) -> bool {
        self.has_passed
    }
}
