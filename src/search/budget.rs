//! How long a search may go on.
//!
//! A meter checks its limits only every so many nodes, so a search may run a little past them.

/// Nodes between two readings of the clock.
const NODES_PER_CLOCK_CHECK: u64 = 128;

/// A limit on nodes, and perhaps on time. Without a clock, the same seed gives the same result.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub nodes: u64,
    /// Tells how much of the time is gone, from 0 to 1.
    pub clock: Option<&'a dyn Fn() -> f64>,
}

impl<'a> Budget<'a> {
    pub fn of_nodes(nodes: u64) -> Self {
        Self { nodes, clock: None }
    }

    /// As many nodes as the clock allows.
    pub fn timed(clock: &'a dyn Fn() -> f64) -> Self {
        Self {
            nodes: u64::MAX,
            clock: Some(clock),
        }
    }
}

/// A clock that reaches 1 after `time`. The browser has no `Instant`, and so makes its own.
pub fn stopwatch(time: std::time::Duration) -> impl Fn() -> f64 {
    let start = std::time::Instant::now();
    move || {
        if time.is_zero() {
            1.0
        } else {
            start.elapsed().div_duration_f64(time)
        }
    }
}

/// Counts a budget down.
pub struct Meter<'a> {
    budget: Budget<'a>,
    pub nodes: u64,
    /// The share of the budget at which the present task ends.
    until: f64,
    spent: bool,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Self {
            budget,
            nodes: 0,
            until: 1.0,
            spent: false,
        }
    }

    /// The share of the budget that is gone.
    pub fn used(&self) -> f64 {
        let of_time = self.budget.clock.map_or(0.0, |clock| clock());
        let of_nodes = self.nodes as f64 / self.budget.nodes.max(1) as f64;
        of_time.max(of_nodes)
    }

    /// Starts a task that may go on until this share of the budget is gone.
    pub fn allow_until(&mut self, share: f64) {
        self.until = share;
        self.spent = self.used() >= share;
    }

    /// Counts a node, and returns whether the task must end.
    #[inline]
    pub fn tick(&mut self) -> bool {
        self.spend(1)
    }

    /// Counts work that is worth this many nodes, and returns whether the task must end.
    #[inline]
    pub fn spend(&mut self, nodes: u64) -> bool {
        let checks_done = self.nodes / NODES_PER_CLOCK_CHECK;
        self.nodes += nodes;
        if self.nodes / NODES_PER_CLOCK_CHECK > checks_done {
            self.spent = self.used() >= self.until;
        }
        self.spent
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent
    }
}
