//! Assist's sentence: who needs one more stone, and whose block it is.

use super::{Highlight, Scene};
use crate::play::Rules;
use crate::{Cell, Player, text};

/// A game with more stones than this was made by a script, and is not read again at each render.
const MOST_STONES_READ: u64 = 2000;
/// Threats by those who move later than this are not told.
const PLAYERS_AHEAD: u64 = 64;

impl Scene<'_> {
    /// `None` unless someone can win with one stone.
    pub fn describe_threat(&self) -> Option<String> {
        let (game, names) = (self.game, self.names);
        if !self.shows(Highlight::Threats)
            || game.is_over()
            || game.board().stone_count() > MOST_STONES_READ
        {
            return None;
        }
        let threats = game.rules().threats_in(game.board(), game.shape().area());
        let is_own = |player| names.own_player() == Some(player);
        let in_turn = self.players_in_turn();
        // Every win so far in the round. With moves to spare, the last before a threat must block it.
        let mut to_block: Vec<Cell> = Vec::new();
        let mut first_threat = None;
        for (moves_before, &player) in in_turn.iter().enumerate() {
            let wins = threats.iter().filter(|&&(_, winner)| winner == player);
            let wins = Vec::from_iter(wins.map(|&(cell, _)| cell));
            if wins.is_empty() {
                continue;
            }
            let Some(last_before) = moves_before.checked_sub(1).map(|index| in_turn[index]) else {
                return Some(if is_own(player) {
                    text::you_can_win().into()
                } else {
                    text::can_win(names.player(player))
                });
            };
            let threat = if is_own(player) {
                text::you_need_one().into()
            } else {
                text::needs_one(names.player(player))
            };
            to_block.retain(|cell| !wins.contains(cell));
            to_block.extend(wins);
            if to_block.len() > moves_before {
                return Some(text::too_many_to_block(threat));
            }
            if to_block
                .iter()
                .any(|&block| game.rules().is_foul(game.position(), last_before, block))
            {
                return Some(text::block_is_a_foul(threat));
            }
            // With as many blocks to make as moves before the threat, the mover cannot leave theirs.
            if to_block.len() == moves_before {
                return Some(self.with_blocker(threat, in_turn[0]));
            }
            first_threat.get_or_insert((threat, last_before));
        }
        first_threat.map(|(threat, blocker)| self.with_blocker(threat, blocker))
    }

    /// A blocker who is not to move can still be spared the block by someone before them.
    fn with_blocker(&self, threat: String, blocker: Player) -> String {
        let name = self.names.player(blocker);
        match (
            blocker == self.game.turn(),
            self.names.own_player() == Some(blocker),
        ) {
            (true, true) => text::your_block(threat),
            (true, false) => text::block_is_for(threat, name),
            (false, true) => text::you_block_last(threat),
            (false, false) => text::last_to_block(threat, name),
        }
    }

    /// From the mover on, without those who have retired.
    fn players_in_turn(&self) -> Vec<Player> {
        let rules = self.game.rules();
        let everyone =
            std::iter::successors(Some(self.game.turn()), |&player| Some(rules.after(player)));
        let one_round = everyone.take(rules.players().min(PLAYERS_AHEAD) as usize);
        one_round
            .filter(|&player| self.game.standings().is_playing(player))
            .collect()
    }
}
