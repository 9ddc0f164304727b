//! What the list of games says of one. It describes the end of its line, whichever step is shown.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::app::Facts;
use crate::app::preview::{
    NamedPlayer, PLAYERS_NAMED, Preview, Progress, StonesOfOneColour, Thumbnail,
};
use crate::filotto::bot::Level;
use crate::filotto::{Edit, Game, Outcome, Preset, Step};
use crate::text;
use crate::{Cell, Player, Rect, Rules};

/// A thumbnail shows a board of up to this size whole, and of a larger one a part.
const LARGEST_SHOWN_WHOLE: u64 = 32;
const SIDE_OF_A_PART: u64 = 15;
/// A thumbnail is drawn from this many of the last edits, since the board may be at another step.
const EDITS_DRAWN: usize = 5000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameFacts {
    size: u64,
    players: u64,
    win_length: u64,
    stones: u64,
    /// Version 1 had none.
    #[serde(default)]
    preview: Option<Preview>,
}

impl GameFacts {
    pub(super) fn of(game: &Game) -> Self {
        let step = game.history().step(game.history().tip());
        let players = step.rules.players();
        let named = (1..=players.min(PLAYERS_NAMED)).filter_map(Player::new);
        Self {
            size: step.rules.size(),
            players,
            win_length: step.rules.win_length(),
            stones: step.stone_count,
            preview: Some(Preview {
                players: named.map(|player| named_player(game, player)).collect(),
                other_players: players.saturating_sub(PLAYERS_NAMED),
                progress: progress(game, step),
                thumbnail: thumbnail(game, step),
            }),
        }
    }

    fn rules(&self) -> Option<Rules> {
        Rules::new(self.size, self.players, self.win_length).ok()
    }
}

impl Facts for GameFacts {
    fn list_name() -> &'static str {
        text::games()
    }

    fn default_title(&self) -> &'static str {
        // A game keeps its title when the preset for its number of players changes.
        let preset = self.rules().and_then(Preset::of);
        text::filotto::preset(preset.or(Preset::for_a_group_of(self.players)))
    }

    fn description(&self) -> String {
        let rules = self.rules().map(text::filotto::rules).unwrap_or_default();
        format!("{rules} · {}", text::stones(self.stones))
    }

    fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref()
    }

    fn name_of(player: &NamedPlayer) -> String {
        let level = player.bot.and_then(Level::numbered);
        match (player.name.trim(), level) {
            ("", Some(level)) => format!("{} {}", text::filotto::level(level), player.number),
            ("", None) => text::player(player.number),
            (name, _) => name.into(),
        }
    }
}

fn named_player(game: &Game, player: Player) -> NamedPlayer {
    NamedPlayer {
        number: player.number(),
        name: game.seats.name(player).into(),
        bot: game.seats.bot(player).map(Level::number),
    }
}

fn progress(game: &Game, step: &Step) -> Option<Progress> {
    // Only a contest's steps know their winners.
    if !step.standings.is_contest() {
        return None;
    }
    Some(match step.outcome(step.standings.winners().to_vec()) {
        Some(Outcome::Won(winners)) => Progress::Won(named_player(game, *winners.first()?)),
        Some(Outcome::Drawn) => Progress::Drawn,
        None => Progress::ToMove(named_player(game, step.turn)),
    })
}

fn thumbnail(game: &Game, step: &Step) -> Thumbnail {
    let area = thumbnail_area(step);
    let mut cells_by_owner: BTreeMap<Player, Vec<(u8, u8)>> = BTreeMap::new();
    for (cell, owner) in latest_owners_in(game, area) {
        if let Some(owner) = owner {
            let column = (cell.x - area.min().x) as u8;
            let row = (area.max().y - cell.y) as u8;
            cells_by_owner.entry(owner).or_default().push((column, row));
        }
    }
    let coloured = |(owner, cells)| StonesOfOneColour {
        colour: game.seats.colour(owner).to_string(),
        cells,
    };
    Thumbnail {
        side: (area.max().x - area.min().x + 1) as u8,
        is_hex: false,
        stones: cells_by_owner.into_iter().map(coloured).collect(),
    }
}

/// The whole board, or a square around the last stone.
fn thumbnail_area(step: &Step) -> Rect {
    let size = step.rules.size();
    if size <= LARGEST_SHOWN_WHOLE {
        return step.rules.area();
    }
    let centre = step.last_placed.map(|(_, cell)| cell).unwrap_or_default();
    let start = |middle: u64| {
        let centred = middle.saturating_sub(SIDE_OF_A_PART / 2);
        centred.min(size - SIDE_OF_A_PART)
    };
    let corner = Cell::new(start(centre.x), start(centre.y));
    Rect::spanning(corner, corner.step((1, 1), SIDE_OF_A_PART - 1))
}

/// What the last edits have left on the cells of an area.
fn latest_owners_in(game: &Game, area: Rect) -> BTreeMap<Cell, Option<Player>> {
    let history = game.history();
    let steps_back = history.back_from(history.tip());
    let edits_back = steps_back.flat_map(|id| history.step(id).edits.clone().rev());
    let mut owners = BTreeMap::new();
    for index in edits_back.take(EDITS_DRAWN) {
        let (cell, owner) = match game.log().get(index) {
            Edit::Create(_) => break,
            Edit::Place(player, cell) => (cell, Some(player)),
            Edit::Erase(_, cell) => (cell, None),
        };
        if area.contains(cell) {
            owners.entry(cell).or_insert(owner);
        }
    }
    owners
}
