//! Where taps, drags and edits go, and how the view follows them.

use super::selection::NameDrag;
use super::{Edit, Labels, OpenMap, Shell, ShownAnswer, cell_of};
use crate::app::{BoardInput, ScreenAction};
use crate::labels::chart::Style;
use crate::labels::project::{Change, Refusal};
use crate::{Cell, text};

/// A label of this many pixels' height can be read.
const READABLE_HEIGHT: f64 = 12.0;
/// How many letters' heights are shown around a city that is zoomed in on.
const LETTERS_OF_CONTEXT: u64 = 6;

impl Labels {
    pub(super) fn on_board(&mut self, shell: &mut Shell, input: BoardInput) {
        match input {
            BoardInput::Activate { cell, .. } if self.selection.is_adding() => {
                self.add_city(shell, cell)
            }
            BoardInput::Activate { cell, .. } => self.tap(shell, cell),
            BoardInput::Stroke { cells, .. } if cells.is_empty() => {}
            BoardInput::Stroke { cells, is_first } => {
                if is_first {
                    self.grab_name(shell, cells[0]);
                }
                self.drag_to(shell, cells[cells.len() - 1]);
            }
            BoardInput::CancelStroke => {
                self.selection.drag(None);
                self.selection.drag_name(None);
            }
            BoardInput::EndStroke => {
                if let Some(NameDrag { city, position, .. }) = self.selection.drag_name(None)
                    && shell.document().draft().pins.get(city) != Some(&Some(position))
                {
                    self.edit(shell, Edit::TogglePin(city, position));
                }
                if let Some((city, to)) = self.selection.drag(None) {
                    self.edit(shell, Edit::Move(city, to));
                }
            }
            BoardInput::Erase(cell) => {
                if let Some(city) = OpenMap::of(self, shell).city_near(cell) {
                    self.edit(shell, Edit::Make(Change::Remove(city)));
                }
            }
        }
    }

    fn grab_name(&mut self, shell: &mut Shell, cell: Cell) {
        let open = OpenMap::of(self, shell);
        let city = open.name_at(cell).filter(|_| !open.grabs_dot(cell));
        let drag = city.and_then(|city| open.start_name_drag(city, cell));
        if let Some(drag) = drag {
            self.selection.select(Some(drag.city));
            shell.pointer.hide_cursor();
        }
        self.selection.drag_name(drag);
    }

    fn drag_to(&mut self, shell: &Shell, cell: Cell) {
        match self.selection.name_drag() {
            Some(drag) => {
                let position =
                    OpenMap::of(self, shell).dragged_position(drag.city, cell, drag.grip);
                self.selection
                    .drag_name(Some(NameDrag { position, ..drag }));
            }
            None => _ = self.selection.drag(Some(cell)),
        }
    }

    /// A tap on one of the selected city's places pins its label there. Any other selects, and so
    /// does one on another city's name.
    fn tap(&mut self, shell: &mut Shell, cell: Cell) {
        let open = OpenMap::of(self, shell);
        if let (Some(city), None) = (self.selection.city(), open.city_near(cell))
            && open.city_at(cell).is_none_or(|owner| owner == city)
            && let Some(position) = open.place_holding(city, cell)
        {
            return self.edit(shell, Edit::TogglePin(city, position));
        }
        self.selection.select(open.city_at(cell));
        self.selection.drag(None);
        match self.selection.city() {
            Some(city) => {
                shell.pointer.put_cursor(self.scene.cell_of_city(city));
                // A phone shows one panel at a time.
                if shell.screen.panel().is_some() {
                    let panel = OpenMap::of(self, shell).words().panel;
                    shell.out.show(ScreenAction::SetPanel(Some(panel)));
                }
            }
            None => shell.pointer.retain(|kept| kept == cell),
        }
    }

    fn add_city(&mut self, shell: &mut Shell, cell: Cell) {
        let draft = shell.library.document().draft();
        let index = draft.source.city_count();
        let Some(change) = Edit::Add(cell).change(draft, &self.scene, &mut shell.out) else {
            return;
        };
        self.edit(shell, Edit::Make(change));
        let open = OpenMap::of(self, shell);
        let added = (index < open.source.city_count()).then_some(index);
        let panel = open.words().panel;
        self.selection = Default::default();
        self.selection.select(added);
        self.selection.toggle_moving();
        self.keep_cursor_on_selection(shell);
        shell.out.show(ScreenAction::SetPanel(Some(panel)));
    }

    pub(super) fn edit(&mut self, shell: &mut Shell, edit: Edit) {
        let project = shell.library.document_mut();
        if let Some(change) = edit.change(project.draft(), &self.scene, &mut shell.out) {
            let removes_a_city = matches!(change, Change::Remove(_) | Change::Reread { .. });
            let outcome = project.make(change);
            if removes_a_city && outcome.is_ok() {
                self.selection.select(None);
            }
            self.follow_step(shell, outcome);
        }
    }

    pub(super) fn restyle(&mut self, shell: &mut Shell, style: Style) {
        let chart = shell.document().draft().source.chart();
        if chart.is_some_and(|chart| chart.style != style) {
            let outcome = shell.library.document_mut().restyle(style);
            self.follow_step(shell, outcome);
        }
    }

    fn follow_step(&mut self, shell: &mut Shell, outcome: Result<(), Refusal>) {
        match outcome {
            Err(Refusal::HistoryIsFull) => return shell.out.report(text::history_is_full()),
            Err(Refusal::Illegal) => return shell.out.remark(text::place_not_possible()),
            Ok(()) => shell.library.note_new_step(&shell.out),
        }
        let step = shell.library.document().history().shown_step();
        if step.released_a_pin() {
            shell.out.remark(text::pin_released());
        }
        shell.out.announce(text::labels::step(step));
        self.picture.choose(ShownAnswer::Ours);
        self.on_map_changed(shell);
    }

    pub(super) fn on_map_changed(&mut self, shell: &mut Shell) {
        self.refresh_scene(shell);
        self.keep_cursor_on_selection(shell);
        self.selection.drag_name(None);
        self.search.refresh(&shell.document().draft().source);
        shell.searches.cancel(&mut shell.out);
        self.solver.on_map_changed(shell.document());
        self.picture.on_map_changed();
    }

    pub(super) fn refresh_scene(&mut self, shell: &mut Shell) {
        if self.scene.follow(shell.document()) {
            let instance = self.scene.instance();
            shell
                .view
                .set_side(instance.width.max(instance.height).into());
            shell.view.fit(self.scene.extent());
        }
    }

    /// Delete removes the city at the cursor, which must never be left on a neighbour.
    fn keep_cursor_on_selection(&self, shell: &mut Shell) {
        match shell.pointer.cursor().and(self.selection.city()) {
            Some(city) => shell.pointer.put_cursor(self.scene.cell_of_city(city)),
            None => shell.pointer.hide_cursor(),
        }
    }

    /// Selects a city, and brings it into view, close enough to read.
    pub(super) fn go_to_city(&mut self, shell: &mut Shell, index: usize) {
        let instance = self.scene.instance();
        let Some(&city) = instance.features.get(index) else {
            return;
        };
        let cell = cell_of(&city);
        if f64::from(city.height) * shell.view.camera().zoom < READABLE_HEIGHT {
            let context = u64::from(city.height) * LETTERS_OF_CONTEXT;
            let reach = self.scene.rect_of(instance.reach_of(&[city]));
            shell.view.fit(reach.widened(context));
        }
        self.selection.select(Some(index));
        shell.view.reveal(cell);
        shell.pointer.read_out(cell);
    }

    /// Shows a city's label too, however far away that is.
    pub(super) fn go_to_label(&mut self, shell: &mut Shell, index: usize) {
        self.go_to_city(shell, index);
        if let Some(label) = OpenMap::of(self, shell).label_of(index) {
            let city = self.scene.instance().features[index];
            let both = self.scene.rect_of(label.union(city.dot()));
            if !shell.view.camera().shows(both) {
                shell.view.fit(both.widened(city.height.into()));
            }
        }
    }
}
