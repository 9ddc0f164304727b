//! The parts that every page has.

use super::library::{Library, LibraryEvent};
use super::pointer::Pointer;
use super::screen::Screen;
use super::search::Searches;
use super::viewport::{Point, Tiling, View};
use super::{Document, Outbox, ScreenAction, TextFile};
use crate::Cell;

pub struct Shell<D: Document> {
    pub library: Library<D>,
    pub view: View,
    pub pointer: Pointer,
    pub screen: Screen,
    pub searches: Searches,
    pub(super) out: Outbox,
    pub(super) is_hidden: bool,
    pub(super) utc_offset_ms: f64,
}

impl<D: Document> Shell<D> {
    pub(super) fn new(tiling: Tiling, seed: u64) -> Self {
        let mut out = Outbox::new(seed);
        Self {
            library: Library::new(&mut out),
            view: View::new(tiling),
            pointer: Pointer::default(),
            screen: Screen::default(),
            searches: Searches::default(),
            out,
            is_hidden: false,
            utc_offset_ms: 0.0,
        }
    }

    pub fn document(&self) -> &D {
        self.library.document()
    }

    pub fn now(&self) -> f64 {
        self.out.now
    }

    /// The library's next event, once the shell's other parts have had it. The screen also takes
    /// what the outbox has for it.
    pub(super) fn next_event(&mut self) -> Option<LibraryEvent> {
        let event = self.library.next_event();
        if let Some(LibraryEvent::Arrived(_)) = event {
            self.searches.cancel(&mut self.out);
            self.pointer.retain(|_| false);
        }
        for action in self.out.take_screen_actions() {
            self.screen.update(action);
        }
        event
    }

    /// Hands a file on, or says why it is of no use.
    pub(super) fn accept(&mut self, file: TextFile, max_bytes: usize) -> Option<TextFile> {
        let checked = file.checked(max_bytes);
        match &checked {
            // If the last file was refused, this one may be the mended one.
            Ok(_) => self.out.show(ScreenAction::DismissNotice),
            Err(why) => self.out.report(why),
        }
        checked.ok()
    }

    pub(super) fn cursor_in_view(&self) -> Option<Cell> {
        self.pointer.cursor_in_view(&self.view.camera())
    }

    /// Where the keyboard's cursor is, or would appear.
    pub(super) fn cell_for_cursor(&self) -> Cell {
        let camera = self.view.camera();
        let last_move = self.document().last_move();
        let last_move_in_view = last_move.filter(|&cell| camera.shows(cell.into()));
        let middle = camera.nearest_cell(camera.middle());
        self.cursor_in_view()
            .or(last_move_in_view)
            .unwrap_or(middle)
    }

    /// Where an arrow key takes the cursor. The first only makes it appear.
    pub(super) fn cell_toward(&self, direction: Point, cells: i64) -> Cell {
        let Some(from) = self.cursor_in_view() else {
            return self.cell_for_cursor();
        };
        let (along_x, along_y) = self.view.camera().step_toward(direction);
        let last = self.view.camera().side - 1;
        let moved = |at: u64, by: i64| at.saturating_add_signed(by).min(last);
        Cell::new(
            moved(from.x, along_x * cells),
            moved(from.y, along_y * cells),
        )
    }
}
