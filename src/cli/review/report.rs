//! A review as text and as JSON.

use crate::play::Ending;
use serde_json::{Map, Value, json};

use crate::cli::terminal::printable;
use crate::play::analysis::{Evaluation, Slip};
use crate::play::{Game, Move, Placing, Rules};
use crate::review::{Entry, LosingMove, Mark, Mistake, PlayedMove, Review};
use crate::text::review::Told;
use crate::text::{self, place};
use crate::{Cell, Player};

/// A row of the table has room for this many players' chances.
const MAX_COLUMNS: usize = 8;

const ABOUT_PLACES: &str = "Each player has their place, or until then their chance of taking the best place that is left.";

pub struct Report<'a, R: Rules> {
    pub game: &'a Game<R>,
    pub review: &'a Review,
    pub is_evaluated: bool,
    /// For a player who has none of their own.
    pub default_name: fn(Player) -> String,
}

impl<R: Rules> Report<'_, R> {
    fn name_of_player(&self, player: Player) -> String {
        let name = text::name_of_player(self.game, player, self.default_name);
        if self.game.teams().is_none() {
            return name;
        }
        let members = self.game.seats_of(player).into_iter();
        let members = members.map(|seat| text::name_of_seat(self.game, seat, self.default_name));
        format!("{name} ({})", Vec::from_iter(members).join(", "))
    }

    /// In a team, the member who made the move.
    fn name_of_mover(&self, played: &PlayedMove) -> String {
        let seat = self.game.seat_that_made(played.step).unwrap_or_default();
        text::name_of_seat(self.game, seat, self.default_name)
    }

    fn name_of(&self, action: Move) -> String {
        let rules = self
            .game
            .history()
            .step(self.game.history().main_end())
            .rules;
        let name_of_cell = |cell: Cell| rules.cell_name(cell).unwrap_or_else(|| cell.to_string());
        action.cell().map_or(text::swap_move().into(), name_of_cell)
    }

    fn losing_moves(&self) -> Vec<LosingMove<'_>> {
        if self.is_evaluated {
            self.review.losing_moves()
        } else {
            Vec::new()
        }
    }

    fn winner(&self) -> Option<Player> {
        self.game.outcome()?.winner()
    }

    fn is_draw(&self) -> bool {
        self.game.outcome().is_some() && self.winner().is_none()
    }

    pub fn to_text(&self) -> String {
        let players = self.review.players();
        let legend = players
            .iter()
            .map(|&player| format!("{player}: {}", self.name_of_player(player)));
        let parts = [
            legend.collect(),
            self.table(&players[..players.len().min(MAX_COLUMNS)]),
            self.conclusion(),
        ];
        let as_text = |lines: Vec<String>| {
            String::from_iter(lines.iter().map(|line| printable(line.trim_end()) + "\n"))
        };
        parts.map(as_text).join("\n")
    }

    /// `columns` are the players whose chances it has.
    fn table(&self, columns: &[Player]) -> Vec<String> {
        let mut headings = String::from("move  player  cell      ");
        if self.is_evaluated {
            headings.extend(
                columns
                    .iter()
                    .map(|player| format!("{:>5}:", player.number())),
            );
        }
        let rows = self
            .review
            .moves()
            .map(|(entry, played)| self.row(entry, played, columns));
        let about = (self.is_evaluated && self.review.is_for_places()).then(|| ABOUT_PLACES.into());
        about.into_iter().chain([headings]).chain(rows).collect()
    }

    fn conclusion(&self) -> Vec<String> {
        let ending = self.game.outcome().map(|outcome| outcome.ending);
        let mut lines = Vec::from_iter(match ending {
            Some(Ending::Exit(player, exit)) => Some(format!(
                "{}.",
                text::exit(&self.name_of_player(player), exit)
            )),
            Some(Ending::Points) => Some("The last stone is played, and the points decide.".into()),
            _ => None,
        });
        lines.extend(
            self.winner()
                .map(|winner| format!("{} wins.", self.name_of_player(winner))),
        );
        lines.extend(self.is_draw().then(|| "The game is a draw.".into()));
        if self.review.is_for_places() || ending == Some(Ending::Points) {
            let describe = |placing: &Placing| {
                let name = self.name_of_player(placing.player);
                format!("{name} is {}.", place(placing.place))
            };
            let places = self.review.final_places().iter();
            let others = places.filter(|placing| Some(placing.player) != self.winner());
            lines.extend(others.map(describe));
        }
        lines.extend(
            self.review
                .mistakes()
                .filter_map(|mistake| self.describe_slip(mistake)),
        );
        lines.extend(
            self.losing_moves()
                .into_iter()
                .map(|losing| self.describe(losing)),
        );
        if self.is_evaluated && self.losing_moves().is_empty() {
            lines.push(text::review::no_losing_move(self.review).into());
        }
        lines
    }

    /// The position after a move of a game for places, where a winner's chances have passed on.
    fn places_after(&self, played: &PlayedMove) -> Option<&Entry> {
        let mut entries = self.review.entries.iter();
        let after = entries.find(|entry| entry.step == played.step);
        after.filter(|_| self.is_evaluated && self.review.is_for_places())
    }

    /// With the chances after the move.
    fn row(&self, entry: &Entry, played: &PlayedMove, columns: &[Player]) -> String {
        let mover = entry.mover.number();
        let mut row = format!(
            "{:>4}  {mover:>6}  {:<10}",
            played.number,
            self.name_of(played.action)
        );
        if let Some(evaluation) = &played.evaluation {
            let after = self.places_after(played);
            let standing = |player: Player| match after {
                Some(after) => text::review::standing(after, player),
                None => entry
                    .chance_in(evaluation, player)
                    .map(text::review::percent),
            };
            let cells = columns
                .iter()
                .map(|&player| standing(player).unwrap_or_default());
            row.extend(cells.map(|cell| format!("{cell:>6}")));
            let is_proven = after.map_or(evaluation.is_proven(), Entry::is_proven);
            row += &format!("  {:8}", if is_proven { "proven" } else { "" });
        }
        if let Some(mistake) = entry.mistake() {
            let better = mistake
                .better_move()
                .map(|better| text::better_was(self.name_of(better)));
            row += &format!(
                "{}. {}",
                text::review::mark(mistake.mark),
                better.unwrap_or_default()
            );
        }
        row
    }

    fn describe(&self, losing: LosingMove) -> String {
        let name = self.name_of_mover(losing.played);
        text::review::losing_move(
            losing,
            &name,
            losing.played.number,
            &self.name_of(losing.played.action),
        )
    }

    /// `None` for a mistake in a duel.
    fn describe_slip(&self, mistake: Mistake) -> Option<String> {
        let told = Told {
            name: self.name_of_mover(mistake.played),
            number: mistake.played.number,
            action: self.name_of(mistake.played.action),
            better: self.name_of(mistake.better_move()?),
        };
        Some(text::review::slip(mistake.slip?, told, |rival| {
            self.name_of_player(rival)
        }))
    }

    /// `json` has the rules already.
    pub fn to_json(&self, mut json: Value, remarks: &[String]) -> Value {
        let losing_moves = self.losing_moves();
        let of_loser = |losing: &LosingMove| json!({ "player": losing.entry.mover.number(), "move": losing.played.number, "proven": losing.is_proven });
        let of_player = |player: Player| json!({ "player": player.number(), "name": self.name_of_player(player) });
        json["players"] = self.review.players().into_iter().map(of_player).collect();
        json["winner"] = json!(self.winner().map(Player::number));
        json["draw"] = json!(self.is_draw());
        let of_placing = |placing: &Placing| json!({ "player": placing.player.number(), "place": placing.place });
        json["places"] = self.review.final_places().iter().map(of_placing).collect();
        json["remarks"] = json!(remarks);
        json["networks"] = json!(self.game.analyses.networks());
        json["moves"] = self
            .review
            .moves()
            .map(|(entry, played)| self.move_as_json(entry, played))
            .collect();
        json["losing_move"] = json!(losing_moves.last().map(|losing| losing.played.number));
        json["losing_moves"] = losing_moves.iter().map(of_loser).collect();
        json
    }

    fn move_as_json(&self, entry: &Entry, played: &PlayedMove) -> Value {
        let mistake = entry.mistake();
        let slip = mistake.and_then(|mistake| mistake.slip);
        let better_line = mistake.map(|mistake| {
            Vec::from_iter(mistake.better.iter().map(|&action| self.name_of(action)))
        });
        json!({
            "number": played.number,
            "player": entry.mover.number(),
        "seat": self.game.seat_that_made(played.step),
        "move": self.name_of(played.action),
            "chances": played.evaluation.as_ref().map(|evaluation| self.by_player(|player| entry.chance_in(evaluation, player))),
            "for_place": entry.contested_place(),
            "expected_places": self.places_after(played).map(|after| self.by_player(|player| after.expected_place_of(player))),
            "proven": played.evaluation.as_ref().is_some_and(Evaluation::is_proven),
            "mark": mistake.map(|mistake| match mistake.mark {
                Mark::Inaccuracy => "inaccuracy",
                Mark::Blunder => "blunder",
                Mark::MissedWin => "missed_win",
            }),
            "slip": slip.map(|slip| match slip {
                Slip::MissedWin => "missed_win",
                Slip::MissedBlock { .. } => "missed_block",
                Slip::Gift { .. } => "gift",
            }),
            "rival": slip.and_then(Slip::rival).map(Player::number),
            "better_move": better_line.as_ref().and_then(|line| line.first()),
            "better_line": better_line,
        })
    }

    fn by_player(&self, number_of: impl Fn(Player) -> Option<f32>) -> Map<String, Value> {
        let of_player = |player: Player| {
            // Widening alone would print 0.1 as 0.10000000149.
            let thousandths = (f64::from(number_of(player)?) * 1000.0).round();
            Some((player.to_string(), json!(thousandths / 1000.0)))
        };
        self.review
            .players()
            .into_iter()
            .filter_map(of_player)
            .collect()
    }
}
