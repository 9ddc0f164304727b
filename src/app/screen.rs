//! What lies over the board: a dialog, a notice, a phone's sheet, and what a screen reader hears.

use std::ops::RangeInclusive;

use super::storage::DocumentId;
use super::{Sharing, TextFile};
use crate::notation::{GameList, Reading};
use crate::text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Goes with the next move.
    Remark(String),
    /// Stays until it is dismissed.
    Problem(String),
    /// Stays too, and offers the other ways to read a record.
    Readings(Readings),
}

/// A record that can be read in several ways, and what it takes to open it in another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Readings {
    /// All that is said of the record.
    pub remarks: String,
    /// How it was read. Its size and its rule are there only if they can be chosen.
    pub reading: Reading,
    pub sizes: RangeInclusive<u64>,
    pub games: GameList,
    pub(super) file: TextFile,
    pub(super) opened: DocumentId,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dialog {
    Welcome,
    New,
    Library,
    Share(Sharing),
    Help,
    GoTo,
    Compare,
    EarlierScripts,
    /// The seats and the invitation of a live game.
    Table,
    /// What can be said or offered at a table.
    Talk,
    /// The form for a new game, for the same people and their match.
    ChangeGame,
    /// The preview of a spreadsheet, in which its columns are chosen.
    Columns,
}

/// A phone shows one at a time, in its bottom sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Players,
    Highlights,
    Inspector,
    Moves,
    Review,
    Console,
    Answer,
    Map,
    City,
    Point,
    History,
}

impl Panel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Players => text::players(),
            Self::Highlights => text::highlights(),
            Self::Inspector => text::inspector(),
            Self::Moves => text::moves(),
            Self::Review => text::review(),
            Self::Console => text::console(),
            Self::Answer => text::answer(),
            Self::Map => text::map(),
            Self::City => text::city(),
            Self::Point => text::point(),
            Self::History => text::move_list(),
        }
    }
}

pub enum ScreenAction {
    /// Opens a panel of the sheet on a phone, or closes it if it is open.
    TogglePanel(Panel),
    SetPanel(Option<Panel>),
    /// Closes the sheet if it has this panel.
    ClosePanel(Panel),
    OpenDialog(Dialog),
    CloseDialog,
    /// Closes the dialog if it is this one.
    CloseIfOpen(Dialog),
    /// A letter for the dialog that is opening.
    TypeAhead(char),
    Notify(Notice),
    DismissNotice,
    ClearRemark,
    /// Takes the notice away if it is this one.
    Withdraw(Notice),
    Announce(String),
    /// Says why a request has failed, where its sender is looking.
    Fail(String),
    ClearFault,
    /// With whether the browser allowed it.
    Copied(bool),
}

#[derive(Default)]
pub struct Screen {
    panel: Option<Panel>,
    dialog: Option<Dialog>,
    notice: Option<Notice>,
    copy_outcome: Option<&'static str>,
    fault: Option<String>,
    typed_ahead: String,
    announcement: String,
}

impl Screen {
    pub fn update(&mut self, action: ScreenAction) {
        match action {
            ScreenAction::TogglePanel(panel) if self.panel == Some(panel) => self.panel = None,
            ScreenAction::TogglePanel(panel) => self.panel = Some(panel),
            ScreenAction::SetPanel(panel) => self.panel = panel,
            ScreenAction::ClosePanel(panel) => _ = self.panel.take_if(|open| *open == panel),
            ScreenAction::OpenDialog(dialog) => self.set_dialog(Some(dialog)),
            ScreenAction::CloseDialog => self.set_dialog(None),
            ScreenAction::CloseIfOpen(dialog) if self.shows(&dialog) => self.set_dialog(None),
            ScreenAction::CloseIfOpen(_) => {}
            ScreenAction::TypeAhead(letter) => self.typed_ahead.push(letter),
            ScreenAction::Notify(notice) => self.notify(notice),
            ScreenAction::DismissNotice => self.notice = None,
            ScreenAction::ClearRemark => {
                _ = self
                    .notice
                    .take_if(|notice| matches!(notice, Notice::Remark(_)))
            }
            ScreenAction::Withdraw(outdated) => {
                _ = self.notice.take_if(|notice| *notice == outdated)
            }
            ScreenAction::Announce(sentence) => self.announcement = sentence,
            ScreenAction::Fail(why) if self.dialog.is_some() => self.fault = Some(why),
            ScreenAction::Fail(why) => self.notify(Notice::Remark(why)),
            ScreenAction::ClearFault => self.fault = None,
            ScreenAction::Copied(was_allowed) => self.on_copied(was_allowed),
        }
    }

    fn set_dialog(&mut self, dialog: Option<Dialog>) {
        if dialog != self.dialog {
            self.dialog = dialog;
            self.copy_outcome = None;
            self.fault = None;
            self.typed_ahead.clear();
        }
    }

    fn notify(&mut self, notice: Notice) {
        // A dialog would hide a problem.
        if let Notice::Problem(_) = notice {
            self.set_dialog(None);
        }
        self.notice = Some(notice);
    }

    fn on_copied(&mut self, was_allowed: bool) {
        let outcome = if was_allowed {
            text::copied()
        } else {
            text::cannot_copy()
        };
        match self.dialog {
            Some(Dialog::Share(_) | Dialog::Table) => self.copy_outcome = Some(outcome),
            _ if was_allowed => self.notify(Notice::Remark(outcome.into())),
            _ => self.notify(Notice::Problem(outcome.into())),
        }
    }

    /// The panel that a phone shows in its bottom sheet.
    pub fn panel(&self) -> Option<Panel> {
        self.panel
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.dialog.as_ref()
    }

    pub fn shows(&self, dialog: &Dialog) -> bool {
        self.dialog() == Some(dialog)
    }

    pub fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    /// What came of copying a link in the open dialog.
    pub fn copy_outcome(&self) -> Option<&'static str> {
        self.copy_outcome
    }

    /// Why the open dialog's last request has failed.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// What was typed for a dialog's field before the dialog had the focus.
    pub fn typed_ahead(&self) -> &str {
        &self.typed_ahead
    }

    /// What a screen reader last heard.
    pub fn announcement(&self) -> &str {
        &self.announcement
    }
}
