//! The state of a page, and its one reducer.

use std::rc::Rc;

use super::library::Library;
use super::searcher::Inquiry;
use super::{Action, Arrival, Document, Errand, Page, Popup, Saved, Travel, text};
use crate::Cell;
use crate::web::language::Language;
use crate::web::viewport::View;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Goes with the next move.
    Remark(String),
    /// Stays until it is dismissed.
    Problem(String),
}

pub struct State<P: Page> {
    pub page: P,
    pub document: Document<P::Game>,
    pub library: Library<P::Game>,
    pub view: View,
    pub hover: Option<Cell>,
    /// The keyboard's cell, or the one that a finger has previewed.
    pub cursor: Option<Cell>,
    /// The panel that a phone shows in its bottom sheet.
    pub panel: Option<&'static str>,
    pub popup: Option<Popup>,
    pub notice: Option<Notice>,
    /// What a screen reader last heard.
    pub announcement: String,
    /// What the worker should be working on. Taking it away cancels the search.
    pub inquiry: Option<Inquiry>,
    inquiries_made: u64,
}

impl<P: Page> State<P> {
    pub(super) fn new() -> Self {
        let mut state = Self {
            page: P::default(),
            document: Document::new(P::Game::first()),
            library: Library::new(),
            view: View::new(P::TILING),
            hover: None,
            cursor: None,
            panel: None,
            popup: None,
            notice: None,
            announcement: String::new(),
            inquiry: None,
            inquiries_made: 0,
        };
        P::arrived(&mut state, Arrival::Instead(None));
        state
    }

    pub(super) fn apply(&mut self, action: Action<P::Action>) {
        match action {
            Action::Own(action) => P::apply(self, action),
            Action::Touch(touch) if self.is_ready() => P::touch(self, touch),
            Action::Touch(_) => {}
            Action::Travel(travel) => self.travel(travel),
            Action::Open {
                json,
                chunks,
                origin,
            } => {
                self.popup = None;
                P::open(self, &json, chunks, origin);
            }
            Action::Library(errand) => self.send_errand(errand),
            Action::Answer { id, .. }
                if self.inquiry.as_ref().is_none_or(|inquiry| inquiry.id != id) => {}
            Action::Answer {
                text: Some(text),
                is_last,
                ..
            } => {
                self.inquiry.take_if(|_| is_last);
                P::hear(self, &text);
            }
            Action::Answer { text: None, .. } => {
                self.apply(Action::Stop);
                self.report(text::worker_failed());
            }
            Action::Stop => {
                self.inquiry = None;
                P::stop(self);
            }
            Action::Hover(cell) => self.hover = cell,
            Action::Cursor(dx, dy) => self.move_cursor(dx, dy),
            Action::Deselect => {
                self.cursor = None;
                self.forget_remark();
                P::deselect(self);
            }
            Action::Fit => P::fit(self),
            Action::Panel(panel) => {
                self.panel = Some(panel).filter(|&panel| self.panel != Some(panel))
            }
            Action::Popup(popup) => {
                if popup == Some(Popup::Library) {
                    self.send_errand(Errand::List);
                }
                self.popup = popup;
            }
            Action::Notify(notice) => {
                // A dialog would hide a problem, but for Share, which shows its own.
                self.popup.take_if(|popup| {
                    matches!(notice, Some(Notice::Problem(_))) && !matches!(popup, Popup::Share(_))
                });
                self.notice = notice;
            }
            Action::SwitchLanguage => {
                Language::current().other().choose();
                self.forget_remark();
            }
        }
    }

    pub fn game(&self) -> &P::Game {
        &self.document.game
    }

    /// Whether the open game is on its way somewhere, and cannot be edited yet.
    pub fn is_busy(&self) -> bool {
        let fetching = self
            .library
            .errands
            .iter()
            .any(|errand| matches!(errand, Errand::Fetch(..)));
        self.has_job() || !self.game().is_settled() || fetching
    }

    fn has_job(&self) -> bool {
        self.page.is_changing() || self.page.opening().is_some()
    }

    /// Whether it can be edited now. If not, it says so.
    pub fn is_ready(&mut self) -> bool {
        if self.is_busy() {
            self.remark(text::busy())
        } else {
            self.forget_remark()
        }
        !self.is_busy()
    }

    pub fn can_undo(&self) -> bool {
        self.game().shown() > 0 || !self.library.trail.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        self.game().shown() < self.game().last_step() || !self.library.ahead.is_empty()
    }

    /// Undo and Redo pass over the bots' replies, and at the ends of the history go on to other games.
    fn travel(&mut self, travel: Travel) {
        let only_moves_in_history = matches!(travel, Travel::To(_)) && !self.has_job();
        if !only_moves_in_history && !self.is_ready() {
            return;
        }
        self.forget_remark();
        let (game, shown) = (self.game(), self.game().shown());
        let by_hand = |step: &usize| *step > game.last_step() || !game.is_bots_move(*step);
        let step = match (travel, self.library.trail.last(), self.library.ahead.last()) {
            (Travel::Undo, Some(id), _) if shown == 0 => {
                return self.send_errand(Errand::Fetch(id.clone(), Arrival::Undo));
            }
            (Travel::Redo, _, Some((id, from))) if shown == *from => {
                return self.send_errand(Errand::Fetch(id.clone(), Arrival::Redo));
            }
            (Travel::Undo, ..) => (1..=shown)
                .rev()
                .find(by_hand)
                .unwrap_or(shown)
                .saturating_sub(1),
            (Travel::Redo, ..) => (shown + 2..)
                .find(by_hand)
                .filter(|_| by_hand(&(shown + 1)))
                .map_or(shown + 1, |next| next - 1),
            (Travel::To(step), ..) => step,
        };
        P::show(self, step.min(game.last_step()));
    }

    fn move_cursor(&mut self, dx: i64, dy: i64) {
        let camera = self.view.camera();
        let start = self
            .game()
            .last_cell()
            .filter(|&cell| camera.shows(cell.into()))
            .unwrap_or(camera.nearest_cell(camera.middle()));
        let moved = |at: u64, by: i64| at.saturating_add_signed(by).min(camera.side - 1);
        let cell = self.cursor.map_or(start, |cell| {
            Cell::new(moved(cell.x, dx), moved(cell.y, dy))
        });
        if (dx, dy) != (0, 0) {
            self.view.reveal(cell);
        }
        self.put_cursor(cell);
    }

    pub fn put_cursor(&mut self, cell: Cell) {
        (self.cursor, self.hover) = (Some(cell), None);
        let (name, contents) = P::describe(self, cell);
        self.announcement = format!("{name}: {contents}");
    }

    /// Whether a tap counts. An `unsure` one only previews its cell, unless that is previewed already.
    pub fn confirms(&mut self, cell: Cell, unsure: bool) -> bool {
        if unsure && self.cursor != Some(cell) {
            self.cursor = Some(cell);
            self.remark(text::tap_again(P::describe(self, cell).0));
            return false;
        }
        self.cursor = self.cursor.filter(|&cursor| cursor == cell && !unsure);
        true
    }

    /// Gives the worker a question, in place of any other. Its last answer is held back until `least_ms` have passed.
    pub fn ask(&mut self, question: String, least_ms: f64) {
        self.inquiries_made += 1;
        self.inquiry = Some(Inquiry {
            id: self.inquiries_made,
            question: Rc::from(question),
            least_ms,
        });
    }

    pub fn remark(&mut self, remark: impl Into<String>) {
        self.notice = Some(Notice::Remark(remark.into()));
    }

    pub fn report(&mut self, problem: impl Into<String>) {
        self.notice = Some(Notice::Problem(problem.into()));
    }

    pub fn forget_remark(&mut self) {
        self.notice
            .take_if(|notice| matches!(notice, Notice::Remark(_)));
    }
}
