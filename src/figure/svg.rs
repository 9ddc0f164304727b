//! Drawing a figure. No meaning rests on a colour: stones carry numbers, and marks differ in shape.

use super::{Figure, Whose, sides};
use crate::escape::xml::escaped;
use crate::play::{Colour, Seats};
use crate::sorting::distinct;
use crate::text;
use crate::{Cell, Player, Row};

/// These lengths are in pixels.
const CELL: i64 = 40;
const HALF: i64 = CELL / 2;
const MARGIN: i64 = 16;
/// A digit's width on the axes.
const DIGIT: i64 = 9;
/// Enough for the widest letters of the legend.
const LETTER: i64 = 10;
/// A longer number on the x axis is set upright.
const DIGITS_ACROSS: i64 = 4;
/// The widths of a block around a stone, and between two.
const BLOCK_DISC: f64 = 38.0;
const BLOCK_LINK: f64 = 18.0;
const PLAYERS_IN_LEGEND: usize = 12;
const CHARACTERS_IN_LEGEND: usize = 48;

const INK: &str = "#1a1a1a";
const GRID: &str = "#c4c4c4";
const BLOCK_SHADE: &str = "#e4e4e4";
const CHOSEN_BLOCK_SHADE: &str = "#9c9c9c";

/// What can stand on a cell, and beside a line of the legend.
#[derive(Clone, Copy)]
enum Symbol {
    Stone(Player, Colour),
    Good,
    Bad,
    BlockGood,
    Threat,
    Block,
    ChosenBlock,
    WinningRow,
}

impl Symbol {
    /// Its elements, around the origin.
    fn shape(self) -> String {
        match self {
            Self::Stone(player, colour) => stone(player, colour),
            Self::Good => format!(r#"<path d="M0-7 7 0 0 7-7 0z" fill="{INK}"/>"#),
            Self::Bad => format!(
                r#"<path d="M0-13 13 0 0 13-13 0z" fill="none" stroke="{INK}" stroke-width="2"/>"#
            ),
            Self::BlockGood => format!(
                r#"<path d="M-17-9v-8h8M9-17h8v8M17 9v8h-8M-9 17h-8v-8" fill="none" stroke="{INK}" stroke-width="2.5"/>"#
            ),
            Self::Threat => format!(
                r#"<circle r="16.5" fill="none" stroke="{INK}" stroke-width="2" stroke-dasharray="3 3.48"/>"#
            ),
            Self::Block => block_shape("M0 0h0", "", BLOCK_SHADE),
            Self::ChosenBlock => block_shape("M0 0h0", "", CHOSEN_BLOCK_SHADE),
            Self::WinningRow => heavy_line((-HALF, 0), (HALF, 0)),
        }
    }

    fn at(self, (x, y): (i64, i64)) -> String {
        format!("<g transform=\"translate({x} {y})\">{}</g>\n", self.shape())
    }
}

fn stone(player: Player, colour: Colour) -> String {
    let number = player.to_string();
    // The number shrinks to fit, and stays whole for whoever zooms in.
    let size = 17.min(48 / number.len());
    let (baseline, ink) = (size / 3 + 1, colour.ink());
    format!(
        r#"<circle r="15" fill="{colour}" stroke="{INK}" stroke-width="1.5"/><text y="{baseline}" font-size="{size}" font-weight="bold" text-anchor="middle" fill="{ink}">{number}</text>"#
    )
}

fn heavy_line((x1, y1): (i64, i64), (x2, y2): (i64, i64)) -> String {
    format!(r#"<path d="M{x1} {y1}L{x2} {y2}" stroke="{INK}" stroke-width="9"/>"#)
}

fn stroked(path: &str, colour: &str, width: u32) -> String {
    format!(
        "<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linecap=\"square\"/>\n"
    )
}

/// The steps to a cell's eight neighbours, to the right and up.
const AROUND: [(i64, i64); 8] = [
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
    (-1, 0),
    (-1, -1),
    (0, -1),
    (1, -1),
];

/// A shaded shape with one outline: a disc for each stone, and a band for each link.
fn block_shape(discs: &str, links: &str, shade: &str) -> String {
    let layer = |colour: &str, extra: f64| {
        let stroke = |path: &str, width: f64| {
            format!(
                r#"<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>"#
            )
        };
        stroke(discs, BLOCK_DISC + extra) + &stroke(links, BLOCK_LINK + extra)
    };
    layer(INK, 2.0) + &layer(shade, 0.0)
}

pub fn document(figure: &Figure, seats: &Seats) -> String {
    let (width, height) = figure.size();
    let digits = |number: u64| number.to_string().len() as i64;
    let x_digits = digits(figure.area.max().x);
    let is_upright = x_digits > DIGITS_ACROSS;
    let left = MARGIN + DIGIT * digits(figure.area.max().y) + 8;
    let top = MARGIN + 16;
    let below = MARGIN + 8 + if is_upright { DIGIT * x_digits } else { 16 };

    let entries = figure.legend(seats);
    let longest = entries.iter().map(|(_, words)| words.chars().count()).max();
    let legend_left = width + CELL;
    let legend_width = longest.map_or(0, |characters| CELL + 8 + LETTER * characters as i64);
    let full_width = left + legend_left + legend_width;
    let full_height = top + (height + below).max(entries.len() as i64 * (CELL + 4) + MARGIN);

    let title = text::figure_title(figure.area.min(), figure.area.max());
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{full_width}\" height=\"{full_height}\" \
         viewBox=\"0 0 {full_width} {full_height}\" font-family=\"Helvetica, Arial, sans-serif\" role=\"img\">\n\
         <title>{title}</title>\n\
         <rect width=\"{full_width}\" height=\"{full_height}\" fill=\"#fff\"/>\n\
         <g transform=\"translate({left} {top})\">\n"
    );
    svg += &figure.position(seats);
    svg += &figure.axes(is_upright);
    svg += &legend(&entries, legend_left);
    svg + "</g>\n</svg>\n"
}

fn legend(entries: &[(Option<Symbol>, String)], left: i64) -> String {
    let mut svg = String::from("<g id=\"legend\">\n");
    for (index, (symbol, words)) in (0..).zip(entries) {
        let (x, y) = (left + HALF, HALF + index * (CELL + 4));
        svg.extend(symbol.map(|symbol| symbol.at((x, y))));
        let words = escaped(words);
        svg += &format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"17\" fill=\"{INK}\">{words}</text>\n",
            x + HALF + 8,
            y + 6
        );
    }
    svg + "</g>\n"
}

impl Figure {
    /// Of the grid.
    fn size(&self) -> (i64, i64) {
        let (columns, rows) = sides(self.area);
        (columns as i64 * CELL, rows as i64 * CELL)
    }

    fn centre(&self, cell: Cell) -> (i64, i64) {
        let column = cell.x - self.area.min().x;
        let row = self.area.max().y - cell.y;
        (column as i64 * CELL + HALF, row as i64 * CELL + HALF)
    }

    /// A group with this id and a symbol on each of the cells, unless there are none.
    fn layer(&self, id: &str, symbols: impl Iterator<Item = (Cell, Symbol)>) -> String {
        let elements: String = symbols
            .map(|(cell, symbol)| symbol.at(self.centre(cell)))
            .collect();
        if elements.is_empty() {
            elements
        } else {
            format!("<g id=\"{id}\">\n{elements}</g>\n")
        }
    }

    fn marks(&self, id: &str, cells: &[Cell], symbol: Symbol) -> String {
        self.layer(id, cells.iter().map(|&cell| (cell, symbol)))
    }

    fn position(&self, seats: &Seats) -> String {
        let stone_cells: Vec<Cell> = self.stones.iter().map(|&(cell, _)| cell).collect();
        let in_blocks = if self.highlights.blocks {
            &stone_cells[..]
        } else {
            &[]
        };
        let mut threats: Vec<Cell> = self.threats.iter().map(|&(cell, _)| cell).collect();
        threats.dedup();
        let stones = self
            .stones
            .iter()
            .map(|&(cell, player)| (cell, Symbol::Stone(player, seats.colour(player))));
        [
            self.grid(),
            self.blocks("blocks", in_blocks, BLOCK_SHADE),
            self.blocks("block", &self.block_stones, CHOSEN_BLOCK_SHADE),
            self.winning_rows
                .iter()
                .map(|&row| self.winning_row(row))
                .collect(),
            self.layer("stones", stones),
            self.marks("good", &self.good, Symbol::Good),
            self.marks("bad", &self.bad, Symbol::Bad),
            self.marks("block-good", &self.block_good, Symbol::BlockGood),
            self.marks("threats", &threats, Symbol::Threat),
        ]
        .concat()
    }

    /// The board's own edges are heavy, so that they are told from the edges of the crop.
    fn grid(&self) -> String {
        let (width, height) = self.size();
        let vertical = |x: i64| format!("M{x} 0v{height}");
        let horizontal = |y: i64| format!("M0 {y}h{width}");
        let verticals = (0..=width).step_by(CELL as usize).map(vertical);
        let lines: String = verticals
            .chain((0..=height).step_by(CELL as usize).map(horizontal))
            .collect();
        let (area, board) = (self.area, self.board);
        let edges = [
            (area.min().x == board.min().x).then(|| vertical(0)),
            (area.max().x == board.max().x).then(|| vertical(width)),
            (area.max().y == board.max().y).then(|| horizontal(0)),
            (area.min().y == board.min().y).then(|| horizontal(height)),
        ];
        stroked(&lines, GRID, 1) + &stroked(&String::from_iter(edges.into_iter().flatten()), INK, 4)
    }

    /// Each stone reaches halfway to its neighbours, so a block is seen to run out of the area too.
    fn blocks(&self, id: &str, stones: &[Cell], shade: &str) -> String {
        let mut discs = String::new();
        let mut links = String::new();
        for &cell in stones {
            let (x, y) = self.centre(cell);
            discs += &format!("M{x} {y}h0");
            for (right, up) in AROUND {
                let neighbour = cell
                    .x
                    .checked_add_signed(right)
                    .zip(cell.y.checked_add_signed(up));
                if neighbour
                    .is_some_and(|(x, y)| self.taken.binary_search(&Cell::new(x, y)).is_ok())
                {
                    links += &format!("M{x} {y}l{} {}", right * HALF, -up * HALF);
                }
            }
        }
        if stones.is_empty() {
            String::new()
        } else {
            format!(
                "<g id=\"{id}\">{}</g>\n",
                block_shape(&discs, &links, shade)
            )
        }
    }

    /// As much of it as lies in the area.
    fn winning_row(&self, row: Row) -> String {
        let is_on_row = |cell: &Cell| {
            let offset = |from: u64, to: u64| i128::from(to) - i128::from(from);
            let across = offset(row.first.x, row.last.x).signum();
            let up = offset(row.first.y, row.last.y).signum();
            let is_on_line =
                offset(row.first.x, cell.x) * up == offset(row.first.y, cell.y) * across;
            is_on_line && (row.first..=row.last).contains(cell)
        };
        let cells = self.stones.iter().map(|&(cell, _)| cell).filter(is_on_row);
        match (cells.clone().min(), cells.max()) {
            (Some(first), Some(last)) => heavy_line(self.centre(first), self.centre(last)) + "\n",
            _ => String::new(),
        }
    }

    fn axes(&self, is_upright: bool) -> String {
        let (width, height) = self.size();
        let (min, max) = (self.area.min(), self.area.max());
        let mut svg =
            format!("<g id=\"axes\" font-size=\"15\" fill=\"{INK}\" text-anchor=\"end\">\n");
        for x in min.x..=max.x {
            let (centre, _) = self.centre(Cell::new(x, min.y));
            svg += &if is_upright {
                format!(
                    "<text transform=\"translate({} {}) rotate(-90)\">{x}</text>\n",
                    centre + 5,
                    height + 8
                )
            } else {
                format!(
                    "<text x=\"{centre}\" y=\"{}\" text-anchor=\"middle\">{x}</text>\n",
                    height + 20
                )
            };
        }
        for y in min.y..=max.y {
            let (_, centre) = self.centre(Cell::new(min.x, y));
            svg += &format!("<text x=\"-8\" y=\"{}\">{y}</text>\n", centre + 5);
        }
        svg += &format!(
            "<text x=\"{}\" y=\"{}\" font-style=\"italic\">x</text>\n",
            width + 16,
            height + 20
        );
        svg + "<text x=\"-8\" y=\"-8\" font-style=\"italic\">y</text>\n</g>\n"
    }

    fn legend(&self, seats: &Seats) -> Vec<(Option<Symbol>, String)> {
        let name_of = |player: Player| match seats.name(player.number()).trim() {
            "" => text::player(player),
            name => name.chars().take(CHARACTERS_IN_LEGEND).collect(),
        };
        let players = distinct(self.stones.iter().map(|&(_, player)| player));
        let mut entries = Vec::new();
        for &player in players.iter().take(PLAYERS_IN_LEGEND) {
            entries.push((
                Some(Symbol::Stone(player, seats.colour(player))),
                name_of(player),
            ));
        }
        if players.len() > PLAYERS_IN_LEGEND {
            entries.push((
                None,
                text::more_players_in_figure(players.len() - PLAYERS_IN_LEGEND),
            ));
        }
        let highlights = &self.highlights;
        let mut explain = |symbol, words| entries.push((Some(symbol), words));
        if !self.winning_rows.is_empty() {
            explain(Symbol::WinningRow, text::legend_winning_row().into());
        }
        match highlights.good {
            Some(Whose::Of(player)) => explain(Symbol::Good, text::legend_good(name_of(player))),
            Some(Whose::Everyone) => explain(Symbol::Good, text::legend_good_for_someone().into()),
            None => {}
        }
        if let Some(player) = highlights.bad {
            explain(Symbol::Bad, text::legend_bad(name_of(player)));
        }
        if !self.threats.is_empty() {
            explain(Symbol::Threat, text::legend_threat().into());
        }
        if highlights.blocks {
            explain(Symbol::Block, text::blocks().into());
        }
        if let Some(stone) = highlights.block {
            explain(Symbol::ChosenBlock, text::legend_block(stone));
            explain(Symbol::BlockGood, text::legend_block_good(stone.x, stone.y));
        }
        entries
    }
}
