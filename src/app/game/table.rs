//! Keeps the open game a picture of its table, and keeps others' hands off it.

use super::{GamePage, GameShell, Intent, PageRules, PlayEvent, Specifics};
use crate::app::live::{LiveAction, LiveEvent, Session};
use crate::app::storage::DocumentId;
use crate::app::{Event, Facts, Page, Travel};
use crate::play::Game;
use crate::text;

impl<S: Specifics> GamePage<S> {
    /// Whether an action may go ahead. One that leads to Study gets a copy of a finished game.
    pub(super) fn admit(&mut self, shell: &mut GameShell<S>, intent: Intent) -> bool {
        let control = self.control(shell);
        let refusal = match intent {
            _ if !control.is_live() => return true,
            Intent::Harmless => return true,
            Intent::Assist if control.may_assist() => return true,
            Intent::Study if control.has_table_ended() => {
                self.open_copy(shell);
                return true;
            }
            Intent::Assist => text::no_assist(),
            Intent::Study => text::study_later(),
            Intent::Alter => text::only_the_server(),
        };
        shell.out.remark(refusal);
        false
    }

    fn open_copy(&mut self, shell: &mut GameShell<S>) {
        shell.library.open_copy(&mut shell.out);
        self.live
            .remember_original_of(shell.library.open().id.clone());
        self.catch_up(shell);
        shell.out.remark(text::studying_a_copy());
    }

    pub(super) fn update_live(&mut self, shell: &mut GameShell<S>, action: LiveAction) {
        for event in self
            .live
            .update(action, &shell.library, &shell.screen, &mut shell.out)
        {
            match event {
                LiveEvent::Opened(table) => {
                    self.make_way(shell);
                    shell
                        .library
                        .open_stored_or_stand_in(DocumentId::of_table(&table), &mut shell.out);
                }
                LiveEvent::Changed => self.show_table(shell),
                LiveEvent::LatestWanted => self.travel(shell, Travel::ToEnd),
                LiveEvent::Pointed(seat, cell) => {
                    let names = self.names(shell);
                    let remark = text::points_at(names.seat(seat), names.cell(cell));
                    shell.out.remark(remark);
                }
                // The server has gone back to a backup, so this browser may have the only copy of some moves.
                LiveEvent::Lost(position) => {
                    shell.library.keep_copy_with(position);
                    let list = <S::Rules as PageRules>::Facts::list_name();
                    shell.out.report(text::server_has_lost_moves(list));
                }
            }
        }
    }

    /// Someone who is looking at an earlier move stays there, unless it has been withdrawn.
    fn show_table(&mut self, shell: &mut GameShell<S>) {
        let Some(mut game): Option<Game<S::Rules>> = self.live.game() else {
            return;
        };
        let old = shell.document().history();
        let has_moved_on = old.position_id(old.tip()) != game.history().shown_position();
        let looked_at = game
            .history()
            .find(old.shown_position())
            .filter(|_| old.shown() != old.tip());
        game.go_to(looked_at.unwrap_or(game.history().shown()));
        game.title.clone_from(&shell.document().title);
        let before = std::mem::replace(shell.library.edit(&shell.out), game);
        shell.library.set_has_guests(true);

        self.own.on_play(shell, PlayEvent::BoardChanged);
        let game = shell.document();
        let is_looking_back = game.history().shown() != game.history().tip();
        if game.rules() != before.rules() {
            self.own.on(shell, Event::Fit, self.cell_names());
        } else if has_moved_on
            && !is_looking_back
            && let Some((_, cell)) = game.shown().stone()
        {
            shell.view.reveal(cell);
            self.on_moved(shell);
        }
        if has_moved_on && is_looking_back {
            shell.out.announce(text::new_move());
        } else if let Some(question) = self.live.session().and_then(Session::question) {
            shell.out.announce(question.sentence);
        } else if self.is_abandoned() {
            shell.out.announce(text::abandoned());
        } else {
            let announcement = self.names(shell).announcement();
            shell.out.announce(announcement);
        }
    }
}
