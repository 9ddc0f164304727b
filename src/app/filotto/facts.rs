//! What the list of games says of one.

use serde::{Deserialize, Serialize};

use crate::app::Facts;
use crate::app::game::PageRules;
use crate::app::preview::{NamedPlayer, Preview, Thumbnail, stones_for_thumbnail};
use crate::filotto::{Game, Preset, RowRule, Variant};
use crate::play::{Step, Teams};
use crate::{Cell, Rect, Rules, text};

/// A thumbnail shows a board of up to this size whole, and of a larger one a part.
const LARGEST_SHOWN_WHOLE: u64 = 32;
const SIDE_OF_A_PART: u64 = 15;

/// Version 1 has stored the first four fields as a list, so they keep their places.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameFacts {
    size: u64,
    players: u64,
    win_length: u64,
    stones: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    teams: Option<Teams>,
    /// Version 1 had none.
    #[serde(default)]
    preview: Option<Preview>,
    #[serde(default, skip_serializing_if = "RowRule::is_freestyle")]
    rule: RowRule,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    swap2: bool,
}

impl GameFacts {
    pub(super) fn of(game: &Game) -> Self {
        let step = game.history().step(game.played_end());
        let shape = step.rules.shape;
        Self {
            size: shape.size(),
            players: shape.players(),
            win_length: shape.win_length(),
            rule: step.rules.row_rule,
            swap2: step.rules.has_swap2,
            stones: step.stone_count,
            teams: game.teams().cloned(),
            preview: Some(Preview::of(game, thumbnail(game, thumbnail_area(step)))),
        }
    }

    fn rules(&self) -> Option<Variant> {
        let shape = Rules::new(self.size, self.players, self.win_length).ok()?;
        Variant::new(shape, self.rule, self.swap2).ok()
    }
}

impl Facts for GameFacts {
    fn list_name() -> &'static str {
        text::games()
    }

    fn default_title(&self) -> &'static str {
        // A group's game is called by its size, whatever its board.
        match (self.players, self.teams.is_some()) {
            (2, true) => text::two_teams(),
            (3, true) => text::three_teams(),
            (3, _) => text::three_players(),
            (4, _) => text::four_players(),
            (5, _) => text::five_players(),
            (6, _) => text::six_players(),
            _ => text::filotto::preset(self.rules().and_then(|rules| Preset::of(rules, false))),
        }
    }

    fn description(&self) -> String {
        let describe = |rules| text::filotto::rules_with(rules, self.teams.as_ref());
        let rules = self.rules().map(describe).unwrap_or_default();
        format!("{rules} · {}", text::stones(self.stones))
    }

    fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref()
    }

    fn name_of(player: &NamedPlayer) -> String {
        let level = player.bot.and_then(Variant::level_name);
        match (player.name.trim(), level) {
            ("", Some(level)) => format!("{level} {}", player.number),
            ("", None) => text::player(player.number),
            (name, _) => name.into(),
        }
    }
}

fn thumbnail(game: &Game, area: Rect) -> Thumbnail {
    let spot_of = |cell: Cell| {
        area.contains(cell)
            .then(|| ((cell.x - area.min().x) as u8, (area.max().y - cell.y) as u8))
    };
    Thumbnail {
        side: (area.max().x - area.min().x + 1) as u8,
        is_hex: false,
        stones: stones_for_thumbnail(game, spot_of, |owner| Variant::colour_of(game, owner)),
    }
}

/// The whole board, or a square around the last stone.
fn thumbnail_area(step: &Step<Variant>) -> Rect {
    let size = step.rules.shape.size();
    if size <= LARGEST_SHOWN_WHOLE {
        return step.rules.shape.area();
    }
    let centre = step.last_placed.map(|(_, cell)| cell).unwrap_or_default();
    let start = |middle: u64| {
        let centred = middle.saturating_sub(SIDE_OF_A_PART / 2);
        centred.min(size - SIDE_OF_A_PART)
    };
    let corner = Cell::new(start(centre.x), start(centre.y));
    Rect::spanning(corner, corner.step((1, 1), SIDE_OF_A_PART - 1))
}
