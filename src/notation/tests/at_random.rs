//! Whatever a record holds, the moves that are read and those that are reported add up to it.

use fastrand::Rng;

use super::*;

const SIZE: u8 = 6;

/// A record in the making, which never uses a cell twice.
struct Writer {
    random: Rng,
    free: Vec<(u8, u8)>,
    /// The cells, passes and swaps that have been written.
    moves: usize,
}

impl Writer {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut free = Vec::from_iter((0..SIZE * SIZE).map(|cell| (cell % SIZE, cell / SIZE)));
        random.shuffle(&mut free);
        free.truncate(random.usize(2..=free.len()));
        Self {
            random,
            free,
            moves: 0,
        }
    }

    fn cell(&mut self) -> Option<(u8, u8)> {
        let cell = self.free.pop()?;
        self.moves += 1;
        Some(cell)
    }

    /// `root` has the properties of the first node.
    fn sgf(&mut self, root: &str, knows_quest: bool) -> String {
        let mut text = format!("(;{root}SZ[{SIZE}]");
        let mut open_brackets = 1;
        while let Some((x, y)) = self.cell() {
            let cell = String::from_iter([x, y].map(|index| char::from(b'a' + index)));
            let colour = ["W", "B"][self.moves % 2];
            text += &match self.random.u8(..40) {
                0 => format!(";ZZ[{cell}]"),
                1 if knows_quest => format!(";QPR[{cell}]"),
                2 => format!(";{colour}[]"),
                3 => format!(";{colour}[{cell}];{colour}[resign]"),
                4..8 => {
                    open_brackets += 1;
                    format!("(;{colour}[{cell}]")
                }
                8..11 if open_brackets > 1 => format!(")\n(;C[;B[aa\\])]{colour} [{cell}]"),
                _ => format!(";{colour}[{cell}]"),
            };
        }
        text + &")".repeat(open_brackets)
    }

    fn list(&mut self, separators: &[&str], [pass, resign]: [&str; 2]) -> String {
        let mut text = String::new();
        while let Some((x, y)) = self.cell() {
            let cell = format!("{}{}", char::from(b'a' + x), y + 1);
            text += &match self.random.u8(..30) {
                0 if self.moves > 1 => pass.into(),
                1 => cell + resign,
                _ => cell,
            };
            text += self.random.choice(separators).unwrap();
        }
        text
    }

    fn psq(&mut self) -> String {
        let mut lines = vec![format!("Piskvorky {SIZE}x{SIZE}, 1:1, 0")];
        while let Some((x, y)) = self.cell() {
            lines.push(format!("{},{},0", x + 1, y + 1));
        }
        if self.random.bool() {
            lines.push(lines[1].clone());
            self.moves += 1;
        }
        lines.join("\r\n") + "\r\na.exe\r\nb.exe\r\n-1\r\n"
    }
}

/// How many moves the game has, and how many the remarks tell of.
fn read_and_reported<R: play::Rules + TryFrom<Heading, Error = Error>>(
    text: &str,
    kind: Kind,
) -> (usize, usize) {
    let reading = Reading {
        kind: Some(kind),
        size: Some(SIZE.into()),
        ..Reading::default()
    };
    let opened = read(text, reading)
        .and_then(|mut transcript| Ok((replay::<R>(&mut transcript)?, transcript)));
    let (game, transcript) = opened.unwrap_or_else(|error| panic!("{error:?} in {text}"));
    let moves = game
        .history()
        .ids()
        .filter(|&id| game.history().step(id).made().is_some());
    let reported = transcript.remarks.iter().map(|remark| match *remark {
        Remark::MovesAfterEnd(count) | Remark::Passes(count) | Remark::UnreadCells(_, count) => {
            count
        }
        Remark::LastMoveOnStone => 1,
        _ => 0,
    });
    (moves.count(), reported.sum())
}

#[test]
fn the_moves_read_and_the_moves_reported_are_the_files() {
    const SEPARATORS: &[&str] = &["", " ", ", ", "\r\n", " {h8} "];
    let gomoku = |text: &str| read_and_reported::<Variant>(text, Kind::Gomoku);
    let hex = |text: &str| read_and_reported::<Hex>(text, Kind::Hex);
    let mut reports = [0; 8];
    for seed in 0..1600 {
        let mut writer = Writer::new(seed);
        let form = seed as usize % reports.len();
        let text = match form {
            0 => writer.sgf("GM[4]", true),
            1 => writer.list(SEPARATORS, ["pass", " resign "]),
            2 => format!(
                "https://gomocalc.com/#/{}",
                writer.list(&[""], ["pass", "resign"])
            ),
            3 => writer.psq(),
            4 => writer.sgf("GM[11]", false),
            5 => writer.sgf("EV[hex.ch]", false),
            6 => writer.list(SEPARATORS, ["pass", " resign "]),
            _ => format!(
                "https://hexworld.org/board/#{SIZE}c1,{}",
                writer.list(&[""], [":p", ":rb"])
            ),
        };
        let (read, reported) = if form < 4 { gomoku(&text) } else { hex(&text) };
        assert_eq!(read + reported, writer.moves, "{text}");
        reports[form] += reported;
    }
    assert!(!reports.contains(&0), "{reports:?}");
}
