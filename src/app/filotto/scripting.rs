//! What the console's events mean for the rest of the page.

use super::console::{ConsoleEvent, MAX_SCRIPT_BYTES, Ran};
use super::{ConsoleAction, SettingsAction, Shell, Study, ViewTarget};
use crate::app::game::{GameAction, GameActionOf};
use crate::app::review::{Choice, ReviewAction};
use crate::app::work::Work;
use crate::filotto::Game;
use crate::play::{Deed, Rules, Terms};

/// In pixels. The console grows to this, to hold two outputs and the reasons.
const HEIGHT_TO_COMPARE: u32 = 340;

impl Study {
    pub(super) fn update_console(
        &mut self,
        shell: &mut Shell,
        mut action: ConsoleAction,
    ) -> Option<GameActionOf<Self>> {
        if let ConsoleAction::Compare(file) = action {
            action = ConsoleAction::Compare(shell.accept(file, MAX_SCRIPT_BYTES)?);
        }
        let is_opening = shell.library.is_opening();
        self.console.update(
            action,
            shell.library.document_mut(),
            is_opening,
            &mut shell.out,
        );
        self.route_console_events(shell)
    }

    pub(super) fn advance_run(&mut self, shell: &mut Shell) -> Work {
        let work = self
            .console
            .advance_run(shell.library.document_mut(), &mut shell.out);
        shell.view.set_side(shell.document().rules().size());
        self.route_console_events(shell);
        work
    }

    pub(super) fn advance_debugger(&mut self, shell: &mut Shell) -> Work {
        let work = self
            .console
            .advance_debugger(shell.library.document_mut(), &mut shell.out);
        self.route_console_events(shell);
        work
    }

    fn route_console_events(&mut self, shell: &mut Shell) -> Option<GameActionOf<Self>> {
        let mut left_to_do = None;
        for event in self.console.take_events() {
            match event {
                ConsoleEvent::Opened => self.set(shell, SettingsAction::ShowConsole(true)),
                ConsoleEvent::Comparing => {
                    self.set(shell, SettingsAction::GrowConsole(HEIGHT_TO_COMPARE))
                }
                ConsoleEvent::RecordTyped(file) => left_to_do = Some(GameAction::OpenRecord(file)),
                ConsoleEvent::NeedsGame(shape) => {
                    let game = Game::opened_by(Deed::Script, shape.into(), Terms::default());
                    shell.library.open_new(game, &mut shell.out);
                }
                // The rulers must agree with the script, which gives cells as numbers from 0.
                ConsoleEvent::MakesBoard => {
                    left_to_do = Some(GameAction::Review(ReviewAction::Set(Choice::CellNames(
                        false,
                    ))))
                }
                ConsoleEvent::Ran(ran) => self.on_ran(shell, ran),
                ConsoleEvent::GameAbandoned => shell.library.discard_open_document(&mut shell.out),
                ConsoleEvent::StepAbandoned => self.view_target = Some(ViewTarget::Stones),
                ConsoleEvent::Stepped(subject) => {
                    self.view_target = Some(ViewTarget::DebuggedLine(subject));
                    self.inspector.select(None);
                    shell.pointer.hide_cursor();
                }
            }
        }
        left_to_do
    }

    fn on_ran(&mut self, shell: &mut Shell, ran: Ran) {
        if ran.has_own_game {
            shell.library.identify_open_by_content();
        }
        if ran.has_edited {
            shell.library.note_new_step(&shell.out);
            self.on_board_changed(shell);
        }
        if ran.has_made_board {
            self.inspector.select(None);
            self.view_target = Some(ViewTarget::Stones);
        } else if let Some(placed) = ran.placed.filter(|&area| !shell.view.camera().shows(area)) {
            shell.view.fit(placed);
        }
    }
}
