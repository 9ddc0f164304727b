//! A board of either game, by the rules' plain definitions. It shares no code with the product.

use serde_json::Value;

const FREE: usize = 0;
const BLACK: usize = 1;
const DIRECTIONS: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
const HEX_STEPS: [(i64, i64); 6] = [(1, 0), (0, 1), (1, 1), (-1, 0), (0, -1), (-1, -1)];

/// A cell is `y * n + x`, and players count from 1.
pub struct Table {
    n: usize,
    pub k: usize,
    h: usize,
    /// It is empty for Hex.
    rule: String,
    pub owners: Vec<u8>,
    /// Every h cells in a line.
    windows: Vec<Vec<usize>>,
    windows_through: Vec<Vec<usize>>,
    /// For each player, their stones in each window. The free cells stand first.
    counts: Vec<Vec<u8>>,
}

pub fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

impl Table {
    pub fn of(item: &Value) -> Self {
        let (n, k) = (number(&item["n"]), item["k"].as_u64().unwrap_or(2) as usize);
        let mut table = Self {
            n,
            k,
            h: item["h"].as_u64().unwrap_or(0) as usize,
            rule: item["rule"].as_str().unwrap_or_default().into(),
            owners: vec![0; n * n],
            windows: Vec::new(),
            windows_through: vec![Vec::new(); n * n],
            counts: Vec::new(),
        };
        for (start, direction) in
            (0..n * n).flat_map(|start| DIRECTIONS.map(|direction| (start, direction)))
        {
            let window: Option<Vec<usize>> = (0..table.h as i64)
                .map(|steps| table.step(start, direction, steps))
                .collect();
            if let Some(window) = window.filter(|window| !window.is_empty()) {
                window
                    .iter()
                    .for_each(|&cell| table.windows_through[cell].push(table.windows.len()));
                table.windows.push(window);
            }
        }
        table.counts = vec![vec![0; table.windows.len()]; k + 1];
        table.counts[FREE].fill(table.h as u8);
        for stone in item["stones"].as_array().unwrap() {
            let cell = table.cell(&stone[1], &stone[2]);
            assert_eq!(table.owner(cell), FREE);
            table.set(cell, number(&stone[0]));
        }
        table
    }

    pub fn cell(&self, x: &Value, y: &Value) -> usize {
        number(y) * self.n + number(x)
    }

    pub fn owner(&self, cell: usize) -> usize {
        self.owners[cell].into()
    }

    pub fn free_cells(&self) -> Vec<usize> {
        (0..self.owners.len())
            .filter(|&cell| self.owner(cell) == FREE)
            .collect()
    }

    fn set(&mut self, cell: usize, owner: usize) {
        let before = self.owner(cell);
        for &window in &self.windows_through[cell] {
            self.counts[before][window] -= 1;
            self.counts[owner][window] += 1;
        }
        self.owners[cell] = owner as u8;
    }

    pub fn place(&mut self, cell: usize, player: usize) {
        self.set(cell, player);
    }

    pub fn lift(&mut self, cell: usize) {
        self.set(cell, FREE);
    }

    fn step(&self, cell: usize, (right, up): (i64, i64), steps: i64) -> Option<usize> {
        let n = self.n as i64;
        let (x, y) = (
            cell as i64 % n + right * steps,
            cell as i64 / n + up * steps,
        );
        ((0..n).contains(&x) && (0..n).contains(&y)).then(|| (y * n + x) as usize)
    }

    /// Of the row that the player's stone on a cell is in, or would be.
    fn length(&self, cell: usize, player: usize, direction: (i64, i64)) -> usize {
        let beyond = |sign: i64| {
            let cells = (1..).map_while(|steps| self.step(cell, direction, sign * steps));
            cells.take_while(|&next| self.owner(next) == player).count()
        };
        beyond(1) + 1 + beyond(-1)
    }

    fn makes_winning_row(&self, cell: usize, player: usize) -> bool {
        let is_exact = self.rule == "exact" || (self.rule == "renju" && player == BLACK);
        let mut lengths = DIRECTIONS
            .iter()
            .map(|&direction| self.length(cell, player, direction));
        lengths.any(|length| length == self.h || (length > self.h && !is_exact))
    }

    /// The free cells on which the player wins at once.
    pub fn wins(&self, player: usize) -> Vec<usize> {
        let mut cells = self.within_reach(player, 1);
        cells.retain(|&cell| self.rule.is_empty() || self.makes_winning_row(cell, player));
        cells
    }

    /// The free cells of every window or chain that the player could fill with so many stones.
    pub fn within_reach(&self, player: usize, stones: usize) -> Vec<usize> {
        if self.rule.is_empty() {
            let [near, far] = [0, self.n - 1].map(|edge| self.hex_distances(player, edge, stones));
            return self
                .free_cells()
                .into_iter()
                .filter(|&cell| near[cell] + far[cell] <= stones + 1)
                .collect();
        }
        let mut cells = Vec::new();
        let least = (self.h - stones) as u8;
        for (window, &own) in self.counts[player].iter().enumerate() {
            if own >= least && usize::from(own + self.counts[FREE][window]) == self.h {
                cells.extend(
                    self.windows[window]
                        .iter()
                        .filter(|&&cell| self.owner(cell) == FREE),
                );
            }
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The stones that join each cell to an edge, up to a limit. Player 1 crosses x, and player 2 y.
    fn hex_distances(&self, player: usize, edge: usize, most: usize) -> Vec<usize> {
        let mut distances = vec![most + 1; self.owners.len()];
        let on_edge = (0..self.n).map(|along| {
            if player == 1 {
                along * self.n + edge
            } else {
                edge * self.n + along
            }
        });
        let mut queue = std::collections::VecDeque::from_iter(on_edge.map(|cell| (cell, 0)));
        while let Some((cell, before)) = queue.pop_front() {
            let distance = before + usize::from(self.owner(cell) == FREE);
            if [FREE, player].contains(&self.owner(cell)) && distance < distances[cell] {
                distances[cell] = distance;
                queue.extend(
                    HEX_STEPS
                        .iter()
                        .filter_map(|&step| Some((self.step(cell, step, 1)?, distance))),
                );
            }
        }
        distances
    }

    pub fn is_foul(&mut self, cell: usize, player: usize) -> bool {
        let own_nearby = || {
            self.windows_through[cell]
                .iter()
                .filter(|&&window| self.counts[BLACK][window] >= 2)
                .count()
        };
        if self.rule != "renju"
            || player != BLACK
            || own_nearby() < 2
            || self.makes_winning_row(cell, BLACK)
        {
            return false;
        }
        self.place(cell, BLACK);
        let is_overline = DIRECTIONS
            .iter()
            .any(|&direction| self.length(cell, BLACK, direction) > 5);
        let fours: usize = DIRECTIONS
            .iter()
            .map(|&direction| self.fours(cell, direction))
            .sum();
        let is_foul = is_overline
            || fours > 1
            || DIRECTIONS
                .iter()
                .filter(|&&direction| self.has_three(cell, direction))
                .count()
                > 1;
        self.lift(cell);
        is_foul
    }

    /// How many steps from a black stone the free cells lie that make exactly five with it.
    fn fives_along(&mut self, stone: usize, direction: (i64, i64)) -> Vec<i64> {
        let mut found = Vec::new();
        for steps in -4..=4 {
            if let Some(cell) = self
                .step(stone, direction, steps)
                .filter(|&cell| self.owner(cell) == FREE)
            {
                self.owners[cell] = BLACK as u8;
                found.extend((self.length(stone, BLACK, direction) == 5).then_some(steps));
                self.owners[cell] = FREE as u8;
            }
        }
        found
    }

    fn is_straight_four(&mut self, stone: usize, direction: (i64, i64)) -> bool {
        matches!(self.fives_along(stone, direction)[..], [one, other] if other - one == 5)
    }

    fn fours(&mut self, stone: usize, direction: (i64, i64)) -> usize {
        self.fives_along(stone, direction).len()
            - usize::from(self.is_straight_four(stone, direction))
    }

    /// Whether a legal stone that is no five would make a straight four of the line.
    fn has_three(&mut self, stone: usize, direction: (i64, i64)) -> bool {
        self.fours(stone, direction) == 0
            && (-3..=3).any(|steps| {
                let Some(cell) = self
                    .step(stone, direction, steps)
                    .filter(|&cell| self.owner(cell) == FREE)
                else {
                    return false;
                };
                self.owners[cell] = BLACK as u8;
                let makes_four = self.is_straight_four(stone, direction);
                self.owners[cell] = FREE as u8;
                makes_four && !self.makes_winning_row(cell, BLACK) && !self.is_foul(cell, BLACK)
            })
    }
}
