//! A game of Filotto, as it is stored, listed and opened.

use super::facts::GameFacts;
use crate::app::Form;
use crate::app::document::Loader;
use crate::app::game::{Character, PageRules, name_in};
use crate::filotto::bot::Level;
use crate::filotto::record::{self, Record};
use crate::filotto::{self, Game, Preset, Variant, points};
use crate::notation::Kind;
use crate::play::history::StepId;
use crate::play::{Chunk, Deed, EDITS_AT_ONCE, Edit, Outcome};
use crate::text::{self, grouped};
use crate::{Cell, Player};

const ROUNDS_COUNTED_DOWN: u64 = 10;

impl Default for Variant {
    fn default() -> Self {
        Preset::Gomoku.rules()
    }
}

impl PageRules for Variant {
    const FORMAT: &str = record::FORMAT;
    const KIND: Kind = Kind::Gomoku;
    const CHARACTERS: &[(u8, Character)] = &[
        (Level::Beginner.number(), Character::Beginner),
        (Level::Novice.number(), Character::Novice),
        (Level::Learner.number(), Character::Learner),
        (Level::Casual.number(), Character::Casual),
        (Level::Keen.number(), Character::Keen),
        (Level::Sharp.number(), Character::Sharp),
        (Level::Strong.number(), Character::Strong),
        (Level::Expert.number(), Character::Expert),
        (Level::Veteran.number(), Character::Veteran),
        (Level::Master.number(), Character::Master),
    ];
    /// The Master waits at the top.
    const LADDER: &[u8] = &{
        let mut numbers = [Level::Master.number(); Level::LADDER.len() + 1];
        let mut rung = 0;
        while rung < Level::LADDER.len() {
            numbers[rung] = Level::LADDER[rung].number();
            rung += 1;
        }
        numbers
    };

    type Facts = GameFacts;

    fn has_ladder(self) -> bool {
        let gomoku = Preset::Gomoku.shape();
        let is_as_roomy = self.shape.size() >= gomoku.size();
        is_as_roomy
            && self.shape.players() == gomoku.players()
            && self.shape.win_length() == gomoku.win_length()
    }

    fn facts(game: &Game) -> GameFacts {
        GameFacts::of(game)
    }

    fn colour_of(game: &Game, player: Player) -> String {
        game.seats.colour(player).to_string()
    }

    fn write(game: &Game, form: Form) -> String {
        let mut record = match form {
            Form::Whole => Record::of(game),
            Form::Outline => Record::outline(game),
            Form::File(scope) | Form::Link(scope) => Record::shared(game, scope),
        };
        if let Form::Link(_) = form {
            record.review = Default::default();
        }
        record.to_json()
    }

    fn read(json: &str, chunks: Vec<String>) -> Result<Box<dyn Loader<Game>>, String> {
        let loader = Record::from_json(json).and_then(|mut record| {
            record.script.extend(chunks);
            filotto::load::Loader::new(record)
        });
        let loader = loader.map_err(|error| text::filotto::open_error(&error))?;
        Ok(Box::new(GameLoader(Some(loader))))
    }

    fn chunks(game: &Game) -> Vec<Chunk> {
        game.log().chunks()
    }

    fn default_name(player: Player) -> String {
        text::player(player)
    }

    fn describe(game: &Game) -> String {
        let rules = text::filotto::rules_with(game.rules(), game.teams());
        match &game.terms.other_rules {
            Some(other) => format!("{rules} · {}", text::played_as(other)),
            None => rules,
        }
    }

    fn how_to_win(self) -> String {
        let by_a_row = text::first_to_a_row(grouped(self.shape.win_length()));
        match text::filotto::special_rules(self) {
            Some(special) => format!("{by_a_row} {special}"),
            None => by_a_row,
        }
    }

    fn what_has_won(game: &Game, name_cell: &dyn Fn(Cell) -> String) -> String {
        let winner = game.outcome().and_then(Outcome::winner);
        let rows = game
            .rules()
            .winning_rows_in(game.board(), game.shape().area());
        match rows.iter().find(|row| Some(row.player) == winner) {
            Some(row) => text::winning_row(
                grouped(row.length()),
                name_cell(row.first),
                name_cell(row.last),
            ),
            None => text::in_a_row(grouped(game.shape().win_length())),
        }
    }

    fn foul_at(game: &Game, player: Player, cell: Cell) -> Option<&'static str> {
        game.rules()
            .foul_at(game.board(), player, cell)
            .map(text::filotto::foul)
    }

    fn countdown(game: &Game) -> Option<String> {
        let shown = game.shown();
        let left = game
            .rules()
            .stones_left(shown.stone_count, &shown.standings)?;
        if left > ROUNDS_COUNTED_DOWN * game.shape().players() || game.is_over() {
            return None;
        }
        let everyone = (1..)
            .filter_map(Player::new)
            .zip(points::of_everyone(game.board()));
        let counts =
            everyone.map(|(player, points)| format!("{}\u{a0}({points})", name_in(game, player)));
        Some(text::stones_left(
            left,
            points::row_length(game.shape()),
            Vec::from_iter(counts).join(", "),
        ))
    }

    fn describe_edit(game: &Game, id: StepId) -> String {
        let step = game.history().step(id);
        match (step.edits.len(), game.edits_of(id).next()) {
            (1, Some(Edit::Create(_))) => text::new_game().into(),
            (1, Some(Edit::Place(player, cell))) => {
                format!("{} {cell}", name_in(game, player))
            }
            (1, Some(Edit::Erase(_, cell))) => text::erased_cell(cell),
            (count, _) if step.deed == Deed::Script => text::script_step(grouped(count as u64)),
            (count, _) => text::stroke_step(grouped(count as u64)),
        }
    }
}

/// It is empty once it has given its game away.
struct GameLoader(Option<filotto::load::Loader>);

impl Loader<Game> for GameLoader {
    fn advance(&mut self) -> Result<Option<Game>, String> {
        let Some(loader) = &mut self.0 else {
            return Ok(None);
        };
        match loader.advance(EDITS_AT_ONCE) {
            Ok(false) => Ok(None),
            Ok(true) => Ok(self.0.take().map(filotto::load::Loader::finish)),
            Err(error) => Err(text::filotto::open_error(&error)),
        }
    }

    fn progress(&self) -> f64 {
        self.0.as_ref().map_or(1.0, filotto::load::Loader::progress)
    }
}
